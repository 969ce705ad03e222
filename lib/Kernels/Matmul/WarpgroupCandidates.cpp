//===- WarpgroupCandidates.cpp - Tilings for a WarpgroupGemm --------------===//

#include "Kernels/Matmul/WarpgroupGemm.h"

#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using enum ElementType;

/// Rows, columns, warpgroups, ping-pong consumers, stages (set later), cluster.
static constexpr WarpgroupTiling kTilings[] = {
    {128, 256, 2, 1, 0, 2}, {128, 256, 2, 1},       {192, 192, 3, 1},
    {128, 192, 2, 1},       {128, 128, 2, 1, 0, 2}, {128, 128, 2, 1},
    {128, 128, 1, 2, 0, 2}, {128, 128, 1, 2},       {128, 96, 2, 2},
    {128, 64, 2, 2},        {128, 64, 2, 1},        {64, 128, 1, 2},
    {64, 128, 1, 3},        {128, 32, 2, 2},        {64, 64, 1, 4},
    {64, 128, 1, 1},        {64, 64, 1, 1},         {64, 32, 1, 1}};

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
                     .alignment = alignmentOf(shape.n, WarpgroupGemm::kLine)};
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

static Work workOf(const WarpgroupGemm &gemm, int64_t tiles,
                   const SplitK &split) {
  const WarpgroupTiling &t = gemm.tiling;
  int64_t area = t.tileM * t.tileN, rhsRows = gemm.stationaryRhs ? 0 : t.tileN;
  // Ping-pong consumers overlap their tiles, as resident workgroups would.
  Work work{t.decodes ? Engine::WgmmaDecode : Engine::Wgmma,
            tiles * t.cluster * split.splits,
            t.warpgroups * ir::kWarpgroup,
            t.pingPong,
            split,
            t.stages};
  work.multiplyAdds = area * ir::kTileRowBytes / 2;
  work.loadedBytes = (t.tileM + rhsRows / t.cluster) * ir::kTileRowBytes;
  work.loads = t.tileM + rhsRows;
  work.sharedBytes =
      (t.tileM + t.tileM / ir::kWgmmaRows * t.tileN) * ir::kTileRowBytes;
  work.instructions =
      (gemm.promote ? area : 0) + (t.decodes ? t.tileN * gemm.tileK() : 0);
  work.stored = area;
  work.storesByTma = gemm.destination == StoreDestination::Tma;
  work.clustered = t.cluster > 1;
  return work;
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
  bool decodes = untiled.tiling.decodes;
  for (WarpgroupTiling tiling :
       decodes ? llvm::ArrayRef(kDecodingTilings) : llvm::ArrayRef(kTilings)) {
    tiling.decodes = decodes;
    // Workgroups are persistent: one for each compute unit, which takes tile
    // after tile. Here a tile is that of a whole cluster.
    int64_t tiles = shape.tiles(tiling.tileM * tiling.cluster, tiling.tileN),
            slots = target.computeUnits / tiling.cluster;
    if (slots == 0)
      continue;
    SplitKProblem splitting{tiles, steps, tiling.pingPong == 1 ? slots : 0};
    if (target.residentGrids && tiling.cluster == 1)
      splitting.inKernel = SplitKReduction::Relay;

    for (const SplitK &split : splitKChoices(splitting, target)) {
      WarpgroupGemm gemm = untiled;
      gemm.tiling = tiling;
      gemm.splitK = split.reduction;
      // On a card with fewer SMs than the target assumes, the other workgroups
      // would wait for a second wave, and double the time.
      gemm.elastic = !target.residentGrids;
      bool writesPartials = split.splits > 1 && !gemm.relays();
      if (writesPartials)
        gemm.types.output = wideType(gemm.types.output);
      // TMA can store the results, but compute nothing on the way.
      gemm.destination = StoreDestination::Tma;
      if (problem.bias ||
          (planner.epilogue && planner.epilogue->source == problem.result.id &&
           !writesPartials) ||
          tiling.tileN % gemm.stripColumns() ||
          shape.n * byteSize(gemm.types.output) % kTmaAlignment)
        gemm.destination = StoreDestination::Threads;
      int64_t clusters = std::min(tiles * split.splits, slots);
      setStages(gemm, split.steps * ceilDiv(tiles * split.splits, clusters),
                target);
      if (split.splits == 1 && !decodes)
        makeRhsStationary(gemm, shape, tiles, steps, clusters);
      if (gemm.whyInvalid(target.features))
        continue;

      auto multiply = [&](llvm::ArrayRef<Tensor> written) {
        return launch(gemm,
                      {u32(shape.batch), u32(shape.m), u32(shape.n),
                       u32(shape.channels), u32(taps), u32(split.splits),
                       u32(clusters), rhs.layout},
                      clusters * tiling.cluster,
                      problem.buffers(lhs.tensor, rhs.tensor, written),
                      {.subgroups = true,
                       .flops = shape.flops(),
                       .work = workOf(gemm, tiles, split)});
      };
      int64_t warps = tiling.warpgroups * ir::kWarpsPerGroup;
      candidates.push_back(rhs.preparation + lhs.preparation +
                           withSplitK(planner, split, shape, problem.result,
                                      tiles * tiling.tileM * tiling.tileN,
                                      tiles * warps, multiply));
    }
  }
  return candidates;
}
