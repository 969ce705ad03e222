//===- Pipelines.cpp - Choosing a warpgroup product's tiles ---------------===//

#include "Launch/Pipelines.h"

#include "Kernels/Library/Formats.h"
#include "Launch/Boxes.h"

using namespace tosagpu;

/// Rows, columns, groups, teams, stages (still open) and cluster.
static constexpr PipelineTiling kTilings[] = {
    {128, 256, 2, 1, 0, 2}, {128, 256, 2, 1},       {192, 192, 3, 1},
    {128, 192, 2, 1},       {128, 128, 1, 2, 0, 2}, {128, 128, 1, 2},
    {128, 128, 2, 2},       {128, 128, 2, 1, 0, 2}, {128, 128, 2, 1},
    {128, 96, 2, 2},        {128, 64, 2, 2},        {128, 64, 2, 1},
    {64, 128, 1, 3},        {64, 128, 1, 2},        {128, 32, 2, 2},
    {64, 64, 1, 4},         {64, 128, 1, 1},        {64, 64, 1, 1},
    {64, 32, 1, 1}};

/// In cycles of one core. The constants are fitted to an H100.
static double estimate(const PipelinePlan &plan, const PipelineWork &work) {
  const PipelineTiling &t = plan.pipeline.tiling;
  double area = t.tileM * t.tileN,
         rounds = static_cast<double>(
             ceilDiv(plan.tiles * plan.slices, plan.clusters));

  // A step takes as long as the tensor cores, shared memory or the cache needs.
  double step = std::max({area / 32, t.tileM * (64.0 + t.tileN) / 64 * 1.1,
                          (t.tileM + 1.0 * t.tileN / t.cluster) * 2.2});
  if (plan.pipeline.drain && t.groups == 1)
    step += 200;
  double loop = step * static_cast<double>(ceilDiv(work.steps, plan.slices));

  double perElement =
      plan.pipeline.destination == SumDestination::Boxes
          ? 3
          : 6.0 + static_cast<double>(work.epilogueInstructions);
  double busy = area * perElement / 128,
         alone = 800 + busy * (1 + 0.7 / t.groups);
  double turns = std::ceil(rounds / t.teams);
  double time = std::max(
      {rounds * loop + alone, turns * (loop + alone), loop + rounds * busy});
  if (plan.slices > 1)
    time += plan.pipeline.relay
                ? 3000 + static_cast<double>(plan.slices) * (1500 + area / 8)
                : 5000 + static_cast<double>(plan.slices) * area / 16;
  return time;
}

/// As many as there are steps to fill, up to those that hide memory's latency.
/// A small workgroup leaves room for the next kernel to start beside it.
static uint32_t stagesFor(const PipelinePlan &plan, const PipelineWork &work,
                          const Target &target) {
  constexpr int64_t kMostStages = 8;
  int64_t steps = ceilDiv(work.steps, plan.slices) *
                  ceilDiv(plan.tiles * plan.slices, plan.clusters);
  uint32_t room =
      target.maxSharedBytes / (plan.pipeline.tiling.consumers() == 1 ? 2 : 1);
  return std::min<int64_t>(plan.pipeline.mostStages(room),
                           std::clamp<int64_t>(steps, 2, kMostStages));
}

std::optional<PipelinePlan> tosagpu::choosePipeline(const Pipeline &pipeline,
                                                    const PipelineWork &work,
                                                    const Target &target) {
  std::optional<PipelinePlan> best;
  double least = 0;
  auto consider = [&](PipelinePlan plan) {
    Pipeline &chosen = plan.pipeline;
    bool parts = plan.slices > 1 && !chosen.relay;
    if (parts) {
      chosen.types.output = wideType(chosen.types.output);
      chosen.destination = chosen.types.bias == Bias::None
                               ? SumDestination::Boxes
                               : SumDestination::Threads;
    }
    if (!canStoreBoxes(work.n, chosen.types.output) ||
        chosen.tiling.tileN % chosen.stripColumns())
      chosen.destination = SumDestination::Threads;
    chosen.tiling.stages = stagesFor(plan, work, target);
    if (chosen.flaw(target.features))
      return;
    if (double time = estimate(plan, work); !best || time < least) {
      best = plan;
      least = time;
    }
  };

  for (const PipelineTiling &tiling : kTilings) {
    PipelinePlan plan{
        pipeline,
        work.batch * ceilDiv(work.m, int64_t{tiling.tileM} * tiling.cluster) *
            ceilDiv(work.n, tiling.tileN),
        1};
    plan.pipeline.tiling = tiling;
    int64_t room = target.computeUnits / tiling.cluster;
    plan.clusters = std::min(plan.tiles, room);
    if (room == 0)
      continue;
    consider(plan);

    // Each slice has a core of its own, as a relay needs.
    constexpr int64_t kFewestSteps = 4;
    for (int64_t most = std::min(room / plan.tiles, work.steps / kFewestSteps);
         most > 1 && tiling.teams == 1; most /= 2) {
      plan.slices = ceilDiv(work.steps, ceilDiv(work.steps, most));
      plan.clusters = plan.tiles * plan.slices;
      for (bool relay : {false, true}) {
        plan.pipeline.relay = relay;
        if (!relay || target.residentGrids)
          consider(plan);
      }
    }
  }
  return best;
}
