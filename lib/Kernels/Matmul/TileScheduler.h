//===- TileScheduler.h - Who does which steps of a GEMM ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_TILESCHEDULER_H
#define TOSAGPU_KERNELS_MATMUL_TILESCHEDULER_H

#include "Kernels/Matmul/WarpgroupEpilogue.h"

namespace tosagpu {

/// Deals a WarpgroupGemm out to persistent clusters, each of which takes one
/// WorkTile in each wave.
///
/// With stream-K, the tiles of the last two waves are laid end to end, and each
/// cluster gets an equal stretch of their steps. It goes through that
/// backwards. So the head of a tile is done first, long before the next cluster
/// needs it for the tail, and all clusters read the same part of k at a time.
class TileScheduler {
public:
  TileScheduler(ir::Builder &k, const WarpgroupGemm &gemm,
                const WarpgroupGemm::Constants<ir::Value> &c,
                ir::Value allSteps);

  WorkTile tileOf(ir::Value wave) const;

  /// This workgroup's place in its cluster.
  ir::Value rank;
  /// How many waves and how many steps it makes.
  ir::Value waves, positions;

private:
  /// The whole of a task: a split of a tile, counted through all batches.
  WorkTile locate(ir::Value task, ir::Value wave) const;

  const WarpgroupGemm &gemm;
  const WarpgroupGemm::Constants<ir::Value> &c;
  /// Of a task.
  ir::Value steps;
  /// In tiles of a whole cluster.
  ir::Value down, across;
  ir::Value clusters, cluster;
  /// For stream-K: the waves of whole tiles, and this cluster's stretch.
  ir::Value wholeWaves, begin, end;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_TILESCHEDULER_H
