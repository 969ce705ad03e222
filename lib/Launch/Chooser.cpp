//===- Chooser.cpp - Picking one of several candidates --------------------===//

#include "Launch/Chooser.h"

#include "Support/Failure.h"

#include "llvm/Support/Regex.h"

#include <map>

using namespace tosagpu;

Candidate tosagpu::operator+(Candidate first, const Candidate &second) {
  llvm::append_range(first.launches, second.launches);
  llvm::append_range(first.refusals, second.refusals);
  first.estimate += second.estimate;
  return first;
}

std::optional<Refusal> Chooser::check(const Launch &launch) {
  if (const char *reason = launch.key->whyInvalid())
    return Refusal{.reason = Refusal::Reason::NotServed, .detail = reason};
  for (const Tensor &tensor : launch.tensors) {
    if (tensor.bytes() > kMaxTensorBytes)
      return Refusal{Refusal::Reason::Allocation, tensor.bytes(),
                     kMaxTensorBytes, tensor.str()};
    if (checkAllocation(tensor.bytes(), "", target))
      return checkAllocation(tensor.bytes(), tensor.str(), target);
  }

  auto [found, isNew] = built.try_emplace(launch.key->str());
  Built &entry = found->second;
  if (isNew) {
    ir::Kernel kernel = launch.key->build();
    entry.requirements = requirementsOf(kernel);
    if (target.maxLoopIterations)
      entry.kernel = std::move(kernel);
  }
  if (auto refusal = checkKernel(entry.requirements, target))
    return refusal;
  return checkDispatch(
      launch.grid,
      entry.kernel ? loopIterations(*entry.kernel, launch.constants) : 0,
      target);
}

bool Chooser::accepts(Candidate &candidate) {
  for (const Launch &launch : candidate.launches)
    if (auto refusal =
            candidate.refusals.empty() ? check(launch) : std::nullopt)
      candidate.refusals.push_back(*refusal);
  return candidate.refusals.empty();
}

Candidate Chooser::choosePart(Candidates candidates) {
  // Checking builds kernels, so it goes from the best down, and stops early.
  std::multimap<double, Candidate *> ranked;
  for (Candidate &candidate : candidates)
    ranked.emplace(candidate.estimate, &candidate);
  Candidate none;
  for (Candidate *candidate : llvm::make_second_range(ranked)) {
    if (accepts(*candidate))
      return std::move(*candidate);
    for (const Refusal &refusal : candidate->refusals)
      if (!llvm::is_contained(none.refusals, refusal))
        none.refusals.push_back(refusal);
  }
  return none;
}

Candidate Chooser::choose(Candidates candidates) {
  if (tuner) {
    Candidates accepted;
    llvm::copy_if(candidates, std::back_inserter(accepted),
                  [&](Candidate &candidate) { return accepts(candidate); });
    tuner(accepted);
    if (!accepted.empty())
      candidates = std::move(accepted);
  }
  return choosePart(std::move(candidates));
}

llvm::Expected<Tuner> tosagpu::preferKeys(llvm::StringRef pattern) {
  if (pattern.empty())
    return Tuner();
  auto regex = std::make_shared<llvm::Regex>(pattern);
  if (std::string why; !regex->isValid(why))
    return fail(FailureKind::BadInput, "--prefer={0}: {1}", pattern, why);
  return [regex](llvm::MutableArrayRef<Candidate> candidates) {
    auto matches = [&](const Launch &launch) {
      return regex->match(launch.key->str());
    };
    for (Candidate &candidate : candidates)
      if (llvm::none_of(candidate.launches, matches))
        candidate.estimate = (candidate.estimate + 1) * 1e9;
  };
}
