//===- SplitK.h - Splitting a contraction among workgroups ------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_SPLITK_H
#define TOSAGPU_LAUNCH_SPLITK_H

#include "Launch/Geometry.h"

namespace tosagpu {

/// How the partial results of a split-K are added. Floats always add up in the
/// order of the splits, so results repeat bit for bit.
enum class SplitKReduction : uint8_t {
  /// The kernel writes [batch, splits, m, n], and a reduction follows.
  SecondPass,
  /// Each split stores its partial tile, and counts itself. The last to arrive
  /// adds them all, so no workgroup waits for another.
  LastArrival,
  /// Atomic adds into a zeroed output. Only for i32, whose order is free.
  Atomic,
  /// Each split waits for the one before, and adds to its accumulators: serial
  /// split-K. All workgroups must be resident at once.
  Relay,
};

struct SplitK {
  int64_t splits = 1;
  /// Of the main loop, in each split. The last split may have fewer.
  int64_t steps = 1;
  SplitKReduction reduction = SplitKReduction::SecondPass;
};

struct SplitKProblem {
  /// The workgroups without splitting, and the steps that each would make.
  int64_t tiles, steps;
  /// How many such workgroups it takes to fill the device.
  int64_t slots;
  /// What the kernel can do in place of a second pass.
  std::optional<SplitKReduction> inKernel;
  int64_t maxSteps = kMaxIterations;
};

/// The splits that are worth an estimate. The first has the fewest.
llvm::SmallVector<SplitK> splitKChoices(const SplitKProblem &problem,
                                        const Target &target);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_SPLITK_H
