//===- Pipelines.h - Choosing a warpgroup product's tiles -------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_PIPELINES_H
#define TOSAGPU_LAUNCH_PIPELINES_H

#include "Launch/Planner.h"

namespace tosagpu {

/// What a product asks of a Pipeline.
struct PipelineWork {
  int64_t batch, m, n;
  /// Along the whole of k.
  int64_t steps;
};

struct PipelinePlan {
  Pipeline pipeline;
  int64_t tiles, slices, clusters;

  /// How many slices of tiles a workgroup takes at most.
  int64_t rounds() const { return ceilDiv(tiles * slices, clusters); }
};

/// Completes `pipeline` with the tiling, the slices of k and the destination
/// that promise the least time. Its own destination is the best that it may
/// have.
std::optional<PipelinePlan> choosePipeline(const Pipeline &pipeline,
                                           const PipelineWork &work,
                                           const Target &target);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_PIPELINES_H
