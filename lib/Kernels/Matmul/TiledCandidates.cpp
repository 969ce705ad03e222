//===- TiledCandidates.cpp - Tilings for a TiledGemm ----------------------===//

#include "Kernels/Matmul/TiledGemm.h"

#include "Kernels/Matmul/FragmentGemm.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using enum ElementType;

std::vector<MatrixUnit> tosagpu::matrixUnitsFor(const GemmTypes &types,
                                                const Target &target) {
  std::vector<MatrixUnit> units = target.matrixUnits;
  std::erase_if(units, [&](const MatrixUnit &unit) {
    return unit.operand != types.matrixOperand(target.features);
  });
  llvm::sort(units, [](const MatrixUnit &a, const MatrixUnit &b) {
    return std::tuple(a.m * a.n * a.k, a.m, a.n) >
           std::tuple(b.m * b.n * b.k, b.m, b.n);
  });
  return units;
}

Packing tosagpu::packingFor(const GemmProblem &problem, const Target &target) {
  GemmTypes types = problem.types();
  if (types.lhs != types.rhs || problem.narrow)
    return Packing::None;
  if (types.lhs == I8 && types.output == I32 && target.features.dotProducts)
    return target.mixedDotsOnly ? Packing::MixedBytes : Packing::Bytes;
  // Matrix units are faster still, and accumulate in f32.
  if (types.lhs == F16 && problem.accumulatesHalves && target.features.half &&
      target.packedHalves && !target.features.isPtx() &&
      matrixUnitsFor(types, target).empty())
    return Packing::Halves;
  return Packing::None;
}

Tiling FragmentTiling::on(const MatrixUnit &unit, const Target &target) const {
  return {down * workersM * unit.m,
          across * workersN * unit.n,
          alongK * unit.k,
          workersM,
          workersN,
          workersM * workersN * target.features.subgroupSize,
          std::min({16 / byteSize(unit.operand), unit.n, unit.k}),
          unit.m,
          unit.n,
          unit.k,
          prefetch};
}

bool tosagpu::isWorthTrying(const GemmShape &shape, const Tiling &tiling) {
  constexpr int64_t kFewTiles = 48;
  int64_t tiles = shape.tiles(tiling.tileM, tiling.tileN);
  return tiles >= kFewTiles && tiles * tiling.tileM * tiling.tileN <
                                   2 * shape.batch * shape.m * shape.n;
}

Gemm tosagpu::gemmFor(const GemmTypes &types, const Tiling &tiling,
                      const GemmShape &shape, bool transposed, bool promote) {
  return {.types = types,
          .tiling = tiling,
          .transposed = transposed,
          .promote = promote && tiling.cooperative(),
          .alignmentK = alignmentOf(shape.channels, tiling.line),
          .alignmentN = tiling.rhsFragments
                            ? resultAlignment(shape.n, tiling.resultLine())
                            : alignmentOf(shape.n, tiling.resultLine()),
          .edges = std::max(boundaryFor(shape.m, tiling.tileM),
                            boundaryFor(shape.n, tiling.tileN)),
          .boundaryK = boundaryFor(shape.k, tiling.tileK),
          .grouped = shape.grouped};
}

Work tosagpu::workOf(const Gemm &gemm, int64_t tiles, const SplitK &split,
                     const Target &target) {
  const Tiling &t = gemm.tiling;
  int64_t area = t.tileM * t.tileN, lhs = t.tileM * t.tileK,
          rhs = t.tileN * t.tileK, staged = byteSize(gemm.stagedType());
  Engine engine = !t.cooperative() ? Engine::Simt
                  : t.lhsFragments ? Engine::Direct
                  : t.rhsFragments ? Engine::Fragments
                  : t.isAsync()    ? Engine::MmaAsync
                                   : Engine::Mma;
  Work work{engine, tiles * split.splits, t.workgroup, 1, split, t.lookahead()};
  work.multiplyAdds = area * t.tileK /
                      (t.isPacked()  ? 4 / staged
                       : staged == 1 ? 2
                                     : 1);
  work.loadedBytes =
      lhs * byteSize(gemm.types.lhs) + rhs * byteSize(gemm.types.rhs);
  work.loads = lhs / gemm.alignmentK +
               rhs / (gemm.transposed ? gemm.alignmentK : gemm.alignmentN);
  work.sharedBytes = (lhs * t.workersN + rhs * t.workersM) * staged;
  work.instructions =
      (gemm.stagedType() != gemm.types.lhs ? 2 * (lhs + rhs) : 0) +
      (gemm.promote ? 2 * area * t.tileK / Gemm::kPromotionInterval : 0);
  work.stored = area;
  if (t.rhsFragments) {
    work.instructions = gemm.promote ? area : 0;
    work.loads = lhs / gemm.alignmentK + rhs * t.workersM / t.line;
    work.sharedBytes = t.lhsFragments ? 0 : lhs * (t.workersN + 1) * staged;
    int64_t words = area + (lhs + rhs * t.workersM) / 2;
    // Vulkan's driver copies the words of the rhs before it multiplies them.
    int64_t others = target.features.isPtx() ? 56 : 74;
    // Three subgroups take as long as one on each of an SM's four schedulers.
    int64_t subgroups = t.workersM * t.workersN;
    work.multiplyAdds =
        work.multiplyAdds * llvm::alignTo(subgroups, 4) / subgroups;
    work.occupancy = occupancyFor(t.workgroup, words / t.workgroup + others,
                                  t.lhsFragments ? 0 : lhs * staged, target);
    return work;
  }
  // Registers hold the accumulators, a step's fragments, the loads in flight,
  // and some addresses.
  int64_t words = area * (gemm.promote ? 2 : 1) +
                  (t.cooperative() ? work.sharedBytes / 4 : area / 2) +
                  (t.isAsync() ? 0 : work.loadedBytes / 4 * t.prefetch);
  work.occupancy = occupancyFor(t.workgroup, words / t.workgroup + 48,
                                (lhs + rhs) * staged * t.stages, target);
  return work;
}

static std::vector<Tiling> mmaTilings(const GemmShape &shape,
                                      const GemmTypes &types, bool promote,
                                      const MatrixUnit &unit,
                                      const Target &target) {
  // Fragments down and across, subgroups down and across, fragments along k. A
  // step waits for memory however small it is, so small tiles come deep too.
  std::vector<FragmentTiling> tilings{
      {4, 2, 2, 4, 4}, {4, 2, 2, 4, 2}, {2, 4, 4, 1, 2}, {2, 2, 2, 2, 4},
      {2, 2, 2, 2, 2}, {1, 1, 2, 2, 8}, {1, 1, 2, 2, 4}, {1, 1, 2, 2, 2}};
  // Promotion and zero points need more accumulators, so an SM holds only one
  // large tile. It must then hide its own loads, by prefetching.
  if (promote)
    tilings.push_back({4, 2, 2, 4, 4, /*prefetch=*/2});
  else if (!types.lhsZeroPoint && !types.rhsZeroPoint)
    tilings.push_back({4, 4, 2, 2, 2});
  // Layers that fill the device only once or twice have no other workgroups to
  // hide their loads either.
  if (!promote && isFloat(types.lhs) && shape.channels == shape.k &&
      !target.features.capabilities().asyncCopies)
    tilings.insert(tilings.end(), {{2, 2, 4, 2, 4, /*prefetch=*/2},
                                   {2, 2, 2, 2, 4, /*prefetch=*/2}});
  // A tile of one row of fragments only streams its rhs, and needs many bytes
  // in flight. They wait in registers: deeper shared tiles gained nothing.
  for (uint32_t prefetch : {1, 2, 4})
    if (shape.m <= unit.m &&
        (prefetch == 1 || (isFloat(types.rhs) && shape.k >= 512 * prefetch)))
      tilings.push_back({1, 2, 1, 4, 2, prefetch});

  std::vector<Tiling> kept;
  for (const FragmentTiling &fragments : tilings)
    if (Tiling tiling = fragments.on(unit, target);
        (fragments.down == 1 || isWorthTrying(shape, tiling)) &&
        (fragments.alongK == 2 || shape.k >= 4 * tiling.tileK))
      kept.push_back(tiling);
  return kept;
}

static std::vector<Tiling> simtTilings(const GemmShape &shape,
                                       const GemmTypes &types, Packing packing,
                                       const Target &target) {
  std::vector<Tiling> tilings{{128, 128, 32, 16, 16, 256},
                              {128, 128, 16, 16, 16, 256},
                              {64, 64, 16, 16, 8, 128}};
  // Blocks of 4 x 4, for those who have no registers for more.
  if (target.maxRegisters)
    tilings.insert(tilings.end(),
                   {{64, 64, 16, 16, 16, 256}, {64, 32, 16, 16, 8, 128}});
  // Accumulators of i64 take two registers each.
  std::erase_if(tilings, [&](const Tiling &tiling) {
    return !isWorthTrying(shape, tiling) ||
           (types.output == I64 && tiling.tileM > 64);
  });
  tilings.push_back({32, 32, 16, 16, 8, 128});
  if (packing == Packing::None)
    return tilings;
  for (Tiling &tiling : tilings) {
    tiling.packing = packing;
    tiling.tileK *= 2;
    tiling.line =
        std::max(alignmentOf(shape.channels, 16 / byteSize(types.lhs)), 4u);
  }
  return tilings;
}

/// Switches to asynchronous copies where the target and the operands allow it.
/// Three stages hide a copy behind two steps. A fourth is worth its memory
/// while two workgroups still fit a compute unit.
static Gemm withBestDelivery(Gemm gemm, const GemmShape &shape,
                             const Target &target) {
  constexpr int64_t kStagedBytes = 64 << 10;
  const Tiling &t = gemm.tiling;
  int64_t bytes =
      int64_t{t.tileM + t.tileN} * t.tileK * byteSize(gemm.types.lhs);
  Gemm copying = gemm;
  copying.tiling =
      t.withStages(std::min(std::clamp<int64_t>(kStagedBytes / bytes, 3, 4),
                            ceilDiv(shape.k, t.tileK) + 1));
  bool fits =
      t.prefetch == 1 && bytes * copying.tiling.stages <= target.maxSharedBytes;
  return fits && !copying.whyInvalid(target.features) ? copying : gemm;
}

void tosagpu::addTiledGemm(Candidates &candidates, Planner &planner, Gemm gemm,
                           const GemmProblem &problem, const GemmShape &shape,
                           const Tensor &rhs, const Candidate &preparation,
                           GemmLauncher<Gemm> launch) {
  const Tiling &tiling = gemm.tiling;
  SplitKReduction inKernel = gemm.types.output == I32 && !planner.epilogue
                                 ? SplitKReduction::Atomic
                                 : SplitKReduction::LastArrival;
  int64_t tiles = shape.tiles(tiling.tileM, tiling.tileN);
  for (const SplitK &split :
       splitKChoices({tiles, ceilDiv(shape.k, tiling.tileK),
                      planner.busyThreads() / tiling.workgroup /
                          (tiling.rhsFragments ? 2 : 1),
                      inKernel},
                     planner.target)) {
    int64_t workgroups = tiles * split.splits;
    auto multiply = [&](llvm::ArrayRef<Tensor> written) {
      gemm.splitK = split.reduction;
      gemm.types.output = written.back().type;
      return launch(gemm,
                    {u32(shape.batch), u32(shape.m), u32(shape.n), u32(shape.k),
                     u32(split.steps)},
                    workgroups,
                    problem.buffers(problem.lhsRows.tensor, rhs, written),
                    {.subgroups = tiling.cooperative(),
                     .dotProducts = tiling.usesDots(),
                     .knownFragments = tiling.rhsFragments,
                     .flops = shape.flops(),
                     .work = workOf(gemm, tiles, split, planner.target),
                     .columns = shape.grouped ? 0 : shape.n});
    };
    candidates.push_back(preparation +
                         withSplitK(planner, split, shape, problem.result,
                                    workgroups * tiling.tileM * tiling.tileN,
                                    tiles, multiply));
  }
}

Candidates tosagpu::tiledGemmCandidates(Planner &planner,
                                        const GemmProblem &problem,
                                        const GemmShape &shape,
                                        GemmLauncher<Gemm> launch) {
  const Target &target = planner.target;
  GemmTypes types = problem.types();
  bool promote = needsPromotion(planner, types.output, shape.k);
  std::vector<Tiling> tilings = simtTilings(
      shape, types,
      problem.rhsRows.transposed ? packingFor(problem, target) : Packing::None,
      target);
  // Smaller units of the same type are slower, so one serves.
  if (std::vector<MatrixUnit> units = matrixUnitsFor(types, target);
      !units.empty())
    llvm::append_range(
        tilings, mmaTilings(shape, types, promote, units.front(), target));

  Candidates candidates =
      fragmentGemmCandidates(planner, problem, shape, launch);
  for (const Tiling &tiling : tilings) {
    Gemm gemm =
        gemmFor(types, tiling, shape, problem.rhsRows.transposed, promote);
    addTiledGemm(candidates, planner,
                 problem.narrow ? gemm : withBestDelivery(gemm, shape, target),
                 problem, shape, problem.rhsRows.tensor, {}, launch);
  }
  return candidates;
}
