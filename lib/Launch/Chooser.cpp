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

static uint32_t loopDepth(const ir::Region &region) {
  uint32_t depth = 0;
  for (const ir::Instruction &inst : region.instructions)
    depth = std::max(depth,
                     (inst.opcode == ir::Opcode::For) + loopDepth(inst.body));
  return depth;
}

uint32_t tosagpu::excessRegisters(const ir::Kernel &kernel,
                                  const Target &target) {
  if (!target.maxRegisters)
    return 0;
  // By Mesa's compilers. They need a few for addresses, and more for what they
  // hoist out of nested loops.
  constexpr uint32_t kUsualSpare = 4, kSpareInNestedLoops = 20;
  uint32_t needed =
      ir::liveRegisters(kernel) +
      (loopDepth(kernel.body) > 1 ? kSpareInNestedLoops : kUsualSpare);
  return needed - std::min(needed, target.maxRegisters);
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
    entry.excessRegisters = excessRegisters(kernel, target);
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

uint32_t Chooser::excessOf(const Candidate &candidate) const {
  uint32_t excess = 0;
  if (target.maxRegisters)
    for (const Launch &launch : candidate.launches)
      excess = std::max(excess, built.at(launch.key->str()).excessRegisters);
  return excess;
}

Candidate Chooser::choosePart(Candidates candidates) {
  // Checking builds kernels, so it goes from the best down, and stops early.
  std::multimap<double, Candidate *> ranked;
  for (Candidate &candidate : candidates)
    ranked.emplace(candidate.estimate, &candidate);
  Candidate none, *best = nullptr;
  for (Candidate *candidate : llvm::make_second_range(ranked)) {
    if (accepts(*candidate)) {
      if (!best || excessOf(*candidate) < excessOf(*best))
        best = candidate;
      if (excessOf(*best) == 0)
        break;
    }
    for (const Refusal &refusal : candidate->refusals)
      if (!llvm::is_contained(none.refusals, refusal))
        none.refusals.push_back(refusal);
  }
  return std::move(best ? *best : none);
}

Candidate Chooser::choose(Candidates candidates) {
  if (tuner) {
    Candidates accepted;
    llvm::copy_if(candidates, std::back_inserter(accepted),
                  [&](Candidate &candidate) {
                    return accepts(candidate) && excessOf(candidate) == 0;
                  });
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
