//===- TileScheduler.cpp - Who does which steps of a GEMM -----------------===//

#include "Kernels/Matmul/TileScheduler.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

TileScheduler::TileScheduler(Builder &k, const WarpgroupGemm &gemm,
                             const WarpgroupGemm::Constants<Value> &c,
                             Value allSteps)
    : rank(k.workgroupId() % gemm.tiling.cluster), gemm(gemm), c(c),
      steps(divideCeil(allSteps, c.splits)),
      down(divideCeil(c.m, gemm.tiling.tileM * gemm.tiling.cluster)),
      across(divideCeil(c.n, gemm.tiling.tileN)),
      clusters(gemm.elastic ? k.leaf(Opcode::WorkgroupCount, Type::U32) /
                                  gemm.tiling.cluster
                            : c.clusters),
      cluster(k.workgroupId() / gemm.tiling.cluster) {
  Value tasks = down * across * c.batch * c.splits;
  if (!gemm.streamK) {
    waves = divideCeil(tasks - cluster, clusters);
    positions = waves * steps;
    return;
  }
  wholeWaves = max(tasks / clusters, 1) - 1;
  Value shared = (tasks - wholeWaves * clusters) * steps;
  auto startOf = [&](Value index) {
    return shared / clusters * index + min(index, shared % clusters);
  };
  begin = startOf(cluster);
  end = startOf(cluster + 1);
  waves = wholeWaves + divideCeil(end, steps) - begin / steps;
  positions = wholeWaves * steps + (end - begin);
}

WorkTile TileScheduler::locate(Value task, Value wave) const {
  const WarpgroupTiling &tiling = gemm.tiling;
  Values at = unflatten(task, {down * across, c.splits});
  constexpr uint32_t kBandRows = 2048;
  auto [row, column] = inBands(
      at[0], down, across,
      gemm.stationaryRhs ? 1 : kBandRows / (tiling.tileM * tiling.cluster));
  Value split = at[1], tile = at[2] * (down * across) + at[0];
  return {.batch = at[2],
          .split = split,
          .top = (row * tiling.cluster + rank) * tiling.tileM,
          .left = column * tiling.tileN,
          .firstStep = split * steps,
          .steps = steps,
          .position = wave * steps,
          .taken = {split > 0, tile, split},
          .given = {split + 1 < c.splits, tile, split + 1}};
}

WorkTile TileScheduler::tileOf(Value wave) const {
  if (!gemm.streamK)
    return locate(wave * clusters + cluster, wave);
  Value isWhole = wave < wholeWaves,
        tile = (end - 1) / steps - (wave - wholeWaves),
        from = max(begin, tile * steps), to = min(end, (tile + 1) * steps);
  WorkTile work = locate(
      select(isWhole, wave * clusters + cluster, wholeWaves * clusters + tile),
      wave);
  work.firstStep = select(isWhole, 0, from - tile * steps);
  work.steps = select(isWhole, steps, to - from);
  work.position =
      select(isWhole, work.position, wholeWaves * steps + (end - to));
  Builder &k = wave.builder();
  work.taken = {work.firstStep > 0, k.workgroupId() - gemm.tiling.cluster,
                k.u32(1)};
  work.given = {work.firstStep + work.steps < steps, k.workgroupId(), k.u32(1)};
  return work;
}
