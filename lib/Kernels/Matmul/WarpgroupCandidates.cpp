//===- WarpgroupCandidates.cpp - Tilings for a WarpgroupGemm --------------===//

#include "Kernels/Matmul/WarpgroupGemm.h"

#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using enum ElementType;

/// Rows, columns, warpgroups, ping-pong consumers, stages (set later), cluster.
static constexpr WarpgroupTiling kTilings[] = {
    {128, 256, 2, 1, 0, 2}, {128, 256, 2, 1},       {192, 192, 3, 1},
    {128, 192, 2, 1, 0, 2}, {192, 128, 3, 1, 0, 2}, {192, 128, 3, 1},
    {128, 192, 2, 1},       {128, 128, 2, 1, 0, 2}, {128, 128, 2, 1},
    {128, 128, 1, 2, 0, 2}, {128, 128, 1, 2},       {128, 96, 2, 2},
    {128, 64, 2, 2},        {128, 64, 2, 1},        {64, 256, 1, 2},
    {64, 128, 1, 2},        {64, 128, 1, 3},        {128, 32, 2, 2},
    {64, 64, 1, 4},         {64, 128, 1, 1},        {64, 64, 1, 1},
    {64, 32, 1, 1}};

/// A decoded weight should serve many rows.
static constexpr WarpgroupTiling kDecodingTilings[] = {
    {256, 128, 2, 1}, {128, 256, 2, 1}, {128, 128, 2, 1}, {128, 128, 1, 2},
    {128, 64, 2, 1},  {64, 128, 1, 1},  {64, 64, 1, 1}};

std::optional<WarpgroupGemm>
tosagpu::warpgroupGemmFor(const Planner &planner, const GemmProblem &problem,
                          const GemmShape &shape) {
  // f32 (as bf16x3) and fp8 lose accuracy on wgmma, so only large GEMMs use it.
  constexpr uint64_t kFewFlops = 1 << 20, kFlopsWorthBits = 1 << 29;
  bool losesBits = problem.lhs.type == F32 || isFloat8(problem.lhs.type);
  if (!planner.target.features.capabilities().warpgroupMma ||
      shape.flops() < (losesBits ? kFlopsWorthBits : kFewFlops) ||
      std::min(shape.n, shape.k) < 16)
    return std::nullopt;

  WarpgroupGemm gemm{.types = problem.types(),
                     .transposed = true,
                     .alignment =
                         resultAlignment(shape.n, WarpgroupGemm::kLine)};
  GemmTypes &types = gemm.types;
  if (types.lhs == F32 && types.rhs == F32) {
    // TOSA's error bound grows with k, and that of the bf16x3 split does not.
    constexpr int64_t kShortestK = 256;
    if (shape.k < kShortestK)
      return std::nullopt;
    types.lhs = types.rhs = BF16;
    gemm.bf16x3 = true;
  }
  // wgmma keeps only about 14 bits of an fp8 dot product.
  if (isFloat8(types.lhs) && wantsF32(planner, types.output))
    return std::nullopt;
  gemm.promote = gemm.bf16x3 || isFloat8(types.lhs) ||
                 needsPromotion(planner, types.output, shape.k);
  gemm.tmaType = types.output;
  // Longer runs keep the tensor cores busier. Their error grows with their own
  // length, and TOSA's bound with k.
  if (gemm.promote && !gemm.bf16x3 && !isFloat8(types.lhs))
    gemm.promotionSteps = std::clamp<int64_t>(shape.k / 256, 1, 4);
  return gemm.whyInvalid(planner.target.features) ? std::nullopt
                                                  : std::optional(gemm);
}

/// Gives `gemm` as many stages as a workgroup has `steps` to fill, up to those
/// that hide memory's latency. A small workgroup leaves half of the shared
/// memory, so that the next kernel can start beside it.
static void setStages(WarpgroupGemm &gemm, int64_t steps,
                      const Target &target) {
  constexpr int64_t kMaxStages = 8;
  uint32_t room =
      target.maxSharedBytes / (gemm.tiling.consumers() == 1 ? 2 : 1);
  gemm.tiling.stages = std::min<int64_t>(
      gemm.maxStages(room), std::clamp<int64_t>(steps, 2, kMaxStages));
}

/// SMs that all load the same small rhs again and again queue for its few cache
/// lines. It can stay in the stages if each workgroup keeps to one column of
/// tiles, and each stage to one step. That may idle a few of the `clusters`.
static void makeRhsStationary(WarpgroupGemm &gemm, const GemmShape &shape,
                              int64_t tiles, int64_t steps, int64_t &clusters) {
  constexpr int64_t kFewStages = 3;
  int64_t across = ceilDiv(shape.n, gemm.tiling.tileN),
          fewer = clusters / across * across,
          stages = gemm.tiling.stages / steps * steps;
  if (shape.batch == 1 && gemm.tiling.cluster == 1 && tiles > clusters &&
      (!gemm.elastic || kElasticStep % across == 0) && stages >= kFewStages &&
      fewer && ceilDiv(tiles, fewer) * 16 <= ceilDiv(tiles, clusters) * 17) {
    gemm.stationaryRhs = true;
    gemm.tiling.stages = stages;
    clusters = fewer;
  }
}

static Work workOf(const WarpgroupGemm &gemm, int64_t tasks,
                   const SplitK &split) {
  const WarpgroupTiling &t = gemm.tiling;
  int64_t area = t.tileM * t.tileN, rhsRows = gemm.stationaryRhs ? 0 : t.tileN;
  // Ping-pong consumers overlap their tiles, as resident workgroups would.
  Work work{t.decodes ? Engine::WgmmaDecode : Engine::Wgmma,
            tasks * t.cluster,
            t.warpgroups * ir::kWarpgroup,
            t.pingPong,
            split,
            t.stages};
  work.multiplyAdds = area * ir::kTileRowBytes / 2;
  work.loadedBytes = (t.tileM + rhsRows / t.cluster) * ir::kTileRowBytes;
  work.loads = t.tileM + rhsRows;
  work.sharedBytes =
      (t.tileM + t.tileM / ir::kWgmmaRows * t.tileN) * ir::kTileRowBytes;
  work.instructions = (gemm.promote ? area / gemm.promotionSteps : 0) +
                      (t.decodes ? t.tileN * gemm.tileK() : 0);
  work.stored = t.tileM * llvm::alignTo(t.tileN, gemm.stripColumns());
  work.storesByTma = gemm.destination == StoreDestination::Tma;
  work.clustered = t.cluster > 1;
  return work;
}

/// The GEMM with each way to store its results that is worth an estimate.
static llvm::SmallVector<WarpgroupGemm, 2>
withDestinations(WarpgroupGemm gemm, const Epilogue *epilogue,
                 const GemmShape &shape) {
  gemm.tmaType = gemm.types.output;
  WarpgroupGemm byTma = gemm;
  byTma.destination = StoreDestination::Tma;
  if (epilogue)
    byTma.tmaType = epilogue->fusion.expression.resultType();
  bool computes = epilogue || gemm.types.bias != Bias::None;
  // The cost model has no figures for an epilogue by pairs after decoding.
  if (shape.n * byteSize(byTma.tmaType) % kTmaAlignment ||
      gemm.tiling.tileN < byTma.stripColumns() ||
      (computes && gemm.tiling.decodes) ||
      (epilogue &&
       epilogue->fusion.expression.steps.back().kind == Step::Kind::Store))
    return {gemm};
  if (computes)
    return {byTma, gemm};
  return {byTma};
}

namespace {

/// How the tiles of a GEMM are dealt out to persistent clusters.
struct Schedule {
  SplitK split;
  int64_t clusters = 0;
  bool streamK = false;
};

} // namespace

static llvm::SmallVector<Schedule> schedulesFor(const WarpgroupTiling &tiling,
                                                int64_t tiles, int64_t steps,
                                                const Target &target) {
  int64_t slots = target.computeUnits / tiling.cluster;
  if (slots == 0)
    return {};
  SplitKProblem splitting{tiles, steps, tiling.pingPong == 1 ? slots : 0};
  if (target.residentGrids && tiling.cluster == 1)
    splitting.inKernel = SplitKReduction::Relay;
  llvm::SmallVector<Schedule> schedules;
  for (const SplitK &split : splitKChoices(splitting, target))
    schedules.push_back({split, std::min(tiles * split.splits, slots)});

  // A handover takes about as long as this many steps.
  constexpr int64_t kHandoverSteps = 6;
  int64_t waves = ceilDiv(tiles, slots), each = ceilDiv(tiles * steps, slots);
  if (target.residentGrids && 2 * tiles > slots &&
      each + kHandoverSteps < waves * steps)
    schedules.push_back({{2, ceilDiv(each, waves), SplitKReduction::Relay},
                         slots,
                         /*streamK=*/true});
  return schedules;
}

/// Each tiling, and beside it the narrowest that takes no more waves. Those
/// fill the last of a few waves. Of many, stream-K deals it out.
static std::vector<WarpgroupTiling> tilingsFor(const WarpgroupGemm &gemm,
                                               const GemmShape &shape,
                                               const Target &target) {
  if (gemm.tiling.decodes)
    return {std::begin(kDecodingTilings), std::end(kDecodingTilings)};
  constexpr uint32_t kNarrowest = 64, kFewWaves = 4;
  std::vector<WarpgroupTiling> tilings(std::begin(kTilings),
                                       std::end(kTilings));
  for (WarpgroupTiling tiling : kTilings) {
    int64_t slots = std::max(target.computeUnits / tiling.cluster, 1u),
            down = shape.tiles(tiling.tileM * tiling.cluster, shape.n),
            waves = ceilDiv(down * ceilDiv(shape.n, tiling.tileN), slots);
    if (waves > kFewWaves)
      continue;
    // Threads store in wider strips than TMA does.
    for (uint32_t step : {32, 16}) {
      tiling.tileN = std::min<int64_t>(
          llvm::alignTo(ceilDiv(shape.n, waves * slots / down), step),
          tiling.tileN);
      if (tiling.tileN >= kNarrowest && !llvm::is_contained(tilings, tiling))
        tilings.push_back(tiling);
    }
  }
  return tilings;
}

Candidates tosagpu::warpgroupGemmCandidates(
    Planner &planner, const WarpgroupGemm &untiled, const GemmProblem &problem,
    const GemmShape &shape, const TmaOperand &lhs, const TmaOperand &rhs,
    GemmLauncher<WarpgroupGemm> launch) {
  const Target &target = planner.target;
  int64_t taps = shape.k / shape.channels;
  int64_t steps = taps * ceilDiv(shape.channels, untiled.tileK()) *
                  (untiled.bf16x3 ? Bf16x3SplitKey::kProducts : 1);

  Candidates candidates;
  auto add = [&](WarpgroupGemm gemm, int64_t tiles, Schedule schedule) {
    const WarpgroupTiling &tiling = gemm.tiling;
    const SplitK &split = schedule.split;
    int64_t splits = schedule.streamK ? 1 : split.splits;
    setStages(gemm, split.steps * ceilDiv(tiles * splits, schedule.clusters),
              target);
    if (split.splits == 1 && !tiling.decodes)
      makeRhsStationary(gemm, shape, tiles, steps, schedule.clusters);
    if (gemm.whyInvalid(target.features))
      return;

    int64_t workgroups = schedule.clusters * tiling.cluster;
    Work work = workOf(gemm, tiles * splits, split);
    auto multiply = [&](llvm::ArrayRef<Tensor> written) {
      return launch(
          gemm,
          {u32(shape.batch), u32(shape.m), u32(shape.n), u32(shape.channels),
           u32(taps), u32(splits), u32(schedule.clusters), rhs.layout},
          workgroups, problem.buffers(lhs.tensor, rhs.tensor, written),
          {.subgroups = true,
           .flops = shape.flops(),
           .work = work,
           .columns = shape.n});
    };
    int64_t slots = gemm.streamK ? workgroups : tiles;
    candidates.push_back(
        rhs.preparation + lhs.preparation +
        withSplitK(planner, split, shape, problem.result,
                   slots * tiling.tileM * tiling.tileN,
                   slots * tiling.warpgroups * ir::kWarpsPerGroup, multiply));
    // Shared loads save power, which keeps the clocks up in a long run. The
    // timings behind the cost model are too short to show that.
    if (tiling.cluster > 1)
      candidates.back().estimate *= 0.99;
  };

  for (WarpgroupTiling tiling : tilingsFor(untiled, shape, target)) {
    tiling.decodes = untiled.tiling.decodes;
    // Here a tile is that of a whole cluster.
    int64_t tiles = shape.tiles(tiling.tileM * tiling.cluster, tiling.tileN);
    for (const Schedule &schedule :
         schedulesFor(tiling, tiles, steps, target)) {
      WarpgroupGemm gemm = untiled;
      gemm.tiling = tiling;
      gemm.splitK = schedule.split.reduction;
      gemm.streamK = schedule.streamK;
      gemm.shortLhs = shape.m % tiling.tileM;
      gemm.shortRhs =
          shape.n % tiling.tileN && gemm.transposed && !tiling.decodes;
      // On a card with fewer SMs than the target assumes, the other workgroups
      // would wait for a second wave, and double the time.
      gemm.elastic = !target.residentGrids;
      bool writesPartials = schedule.split.splits > 1 && !gemm.relays();
      if (writesPartials)
        gemm.types.output = wideType(gemm.types.output);
      bool hasEpilogue = planner.epilogue && !writesPartials &&
                         planner.epilogue->source == problem.result.id;
      for (const WarpgroupGemm &each : withDestinations(
               gemm, hasEpilogue ? &*planner.epilogue : nullptr, shape))
        add(each, tiles, schedule);
    }
  }
  return candidates;
}
