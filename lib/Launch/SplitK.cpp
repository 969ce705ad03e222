//===- SplitK.cpp - Splitting a contraction among workgroups --------------===//

#include "Launch/SplitK.h"

using namespace tosagpu;

llvm::SmallVector<SplitK> tosagpu::splitKChoices(const SplitKProblem &problem,
                                                 const Target &target) {
  llvm::SmallVector<SplitK> choices;
  auto add = [&](int64_t wanted) {
    int64_t steps = ceilDiv(problem.steps, wanted),
            splits = ceilDiv(problem.steps, steps);
    if (!choices.empty() && choices.back().splits == splits)
      return;
    choices.push_back({splits, steps});
    // Within the kernel, a tile's splits are added one after the other. That
    // saves a dispatch, which pays only while there are few.
    if (problem.inKernel && splits > 1 &&
        problem.tiles * splits <=
            std::min(problem.slots, int64_t{2} * target.computeUnits))
      choices.push_back({splits, steps, *problem.inKernel});
  };
  int64_t fewest = ceilDiv(problem.steps, problem.maxSteps);
  add(fewest);
  // As many as fill the device, then halves of that. A split of one step would
  // have no loads to overlap.
  int64_t most = std::min(problem.slots / problem.tiles, problem.steps / 2);
  for (int64_t share = 1; share <= 8 && most / share > fewest; share *= 2)
    add(most / share);
  return choices;
}
