//===- Pipelines.cpp - Choosing a warpgroup product's tiles ---------------===//

#include "Launch/Pipelines.h"

#include "Kernels/Common/Formats.h"
#include "Launch/Boxes.h"

using namespace tosagpu;

/// Rows, columns, groups, teams, stages (still open) and cluster.
static constexpr PipelineTiling kTilings[] = {
    {128, 256, 2, 1, 0, 2}, {128, 256, 2, 1},       {192, 192, 3, 1},
    {128, 192, 2, 1},       {128, 128, 2, 1, 0, 2}, {128, 128, 2, 1},
    {128, 128, 1, 2, 0, 2}, {128, 128, 1, 2},       {128, 96, 2, 2},
    {128, 64, 2, 2},        {128, 64, 2, 1},        {64, 128, 1, 2},
    {64, 128, 1, 3},        {128, 32, 2, 2},        {64, 64, 1, 4},
    {64, 128, 1, 1},        {64, 64, 1, 1},         {64, 32, 1, 1}};

/// In cycles of one core. The constants are fitted to a thousand timings on an
/// H100, of the layers of ResNet-50, MobileNetV2 and ViT and of large squares.
static double estimate(const PipelinePlan &plan, const PipelineWork &work) {
  const PipelineTiling &t = plan.pipeline.tiling;
  double area = t.tileM * t.tileN, slices = static_cast<double>(plan.slices),
         rounds = static_cast<double>(plan.rounds());

  // The tensor cores, the loads or the signals set the pace of a step.
  double step = std::max({area / 32, 3.2 * t.tileM + 2.0 * t.tileN, 300.0});
  double loop = step * static_cast<double>(ceilDiv(work.steps, plan.slices)) *
                (t.cluster > 1 ? 0.97 : 1);
  double store =
      area / (plan.pipeline.destination == SumDestination::Boxes ? 40 : 3.75);
  double finish = 370 + store;

  // A team's epilogue hides behind the loops of the others.
  double time = std::max({rounds * loop + finish,
                          std::ceil(rounds / t.teams) * (loop + finish),
                          loop + rounds * store});
  if (t.cluster > 1)
    time += 1000;
  if (plan.slices > 1)
    time += plan.pipeline.relay ? slices * (2000 + area / 37)
                                : 7600 + slices * area / 13;
  return time;
}

/// As many as there are steps to fill, up to those that hide memory's latency.
/// A small workgroup leaves room for the next kernel to start beside it.
static uint32_t stagesFor(const PipelinePlan &plan, const PipelineWork &work,
                          const Target &target) {
  constexpr int64_t kMostStages = 8;
  int64_t steps = ceilDiv(work.steps, plan.slices) * plan.rounds();
  uint32_t room =
      target.maxSharedBytes / (plan.pipeline.tiling.consumers() == 1 ? 2 : 1);
  return std::min<int64_t>(plan.pipeline.mostStages(room),
                           std::clamp<int64_t>(steps, 2, kMostStages));
}

/// Cores that all load the same small rhs again and again queue for its few
/// lines of the cache. It can stay in the stages if a workgroup keeps to one
/// column of tiles, and a stage to one step.
static void keepRhs(PipelinePlan &plan, const PipelineWork &work) {
  PipelineTiling &tiling = plan.pipeline.tiling;
  int64_t across = ceilDiv(work.n, tiling.tileN);
  PipelinePlan kept = plan;
  kept.clusters = plan.clusters / across * across;
  kept.pipeline.keepsRhs = true;
  kept.pipeline.tiling.stages = tiling.stages / work.steps * work.steps;
  constexpr int64_t kFewStages = 3;
  if (work.batch == 1 && tiling.cluster == 1 && plan.rounds() > 1 &&
      kept.pipeline.tiling.stages >= kFewStages && kept.clusters &&
      kept.rounds() * 16 <= plan.rounds() * 17)
    plan = kept;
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
    keepRhs(plan, work);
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
