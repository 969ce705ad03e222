//===- Planner.h - What families build their candidates with ----*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_PLANNER_H
#define TOSAGPU_KERNELS_PLANNER_H

#include "Kernels/Common/Fusion.h"
#include "Launch/Chooser.h"

#include <any>

namespace tosagpu {

/// The launch that would write the tensor `source` passes it through `fusion`,
/// and writes `result` instead.
struct Epilogue {
  Fusion fusion;
  Tensor result;
  std::optional<uint32_t> source;
};

/// The context of one operation: its target, its tensors and its epilogue.
class Planner {
public:
  explicit Planner(Chooser &chooser)
      : target(chooser.target), chooser(chooser) {}

  /// Declares an operand, a result, or scratch memory between two launches.
  Tensor add(const TensorSpec &spec);

  /// A candidate of one launch, with its estimate.
  template <typename Key>
  Candidate launch(const Key &key,
                   const typename Key::template Constants<uint32_t> &constants,
                   uint64_t workgroups, llvm::ArrayRef<Tensor> operands,
                   const LaunchOptions &options = {}) const {
    return launchAny(key, flattenConstants(key, constants), workgroups,
                     operands, options);
  }
  /// Settles a part of a candidate, such as the copy before a GEMM.
  Candidate best(Candidates candidates) const {
    assert(!candidates.empty() && "a part needs a candidate or a refusal");
    return chooser.choosePart(std::move(candidates));
  }

  /// The size of a workgroup when nothing speaks for another.
  uint32_t workgroupSize() const;
  bool mayCopyWeights() const { return chooser.mayCopyWeights; }
  /// Enough threads to hide the latency of memory on the whole device.
  int64_t busyThreads() const { return int64_t{target.computeUnits} * 1024; }
  /// For a kernel that moves bits. Its epilogue only places the result, and so
  /// can take bits too.
  Tensor resultAsBits(const Tensor &result);

  const Target &target;
  std::optional<Epilogue> epilogue;
  /// By their ids.
  std::vector<TensorSpec> tensors;

private:
  /// `family` is a key. It is erased so that no family needs the list of all.
  Candidate launchAny(const std::any &family, std::vector<uint32_t> constants,
                      uint64_t workgroups, llvm::ArrayRef<Tensor> given,
                      const LaunchOptions &options) const;

  Chooser &chooser;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_PLANNER_H
