//===- WarpgroupEpilogue.h - Storing the results of wgmma -------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_WARPGROUPEPILOGUE_H
#define TOSAGPU_KERNELS_MATMUL_WARPGROUPEPILOGUE_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Matmul/GemmOperands.h"
#include "Kernels/Matmul/WarpgroupGemm.h"

namespace tosagpu {

/// The rows that a warp holds of each wgmma's accumulators.
constexpr uint32_t kWarpRows = 16;

/// Partial accumulators on their way from one workgroup to another.
struct Handover {
  ir::Value happens;
  /// Their place, and what its semaphores say once they are there.
  ir::Value slot, turn;
};

/// Some steps along k of one tile of a WarpgroupGemm.
struct WorkTile {
  ir::Value batch, split, top, left;
  ir::Value firstStep, steps;
  /// How many steps the workgroup makes before these.
  ir::Value position;
  /// Only in a relay.
  Handover taken, given;
};

/// A thread's accumulators are scattered pairs, so each warp gathers them into
/// lines in a strip of shared memory. No warp waits for another of its
/// workgroup.
class WarpgroupEpilogue {
public:
  WarpgroupEpilogue(ir::Builder &k, const WarpgroupGemm &gemm,
                    const WarpgroupGemm::Constants<ir::Value> &c,
                    const Output &output);

  /// `acc` has the accumulators of each 64-row block, one after the other.
  void write(const WorkTile &work, const ir::Values &acc) const;
  /// Waits for the TMA stores that still read the strip.
  void finish() const;

private:
  void relay(const WorkTile &work, const ir::Values &acc) const;
  void store(const WorkTile &work, llvm::ArrayRef<ir::Value> acc) const;
  void storeByTma(const WorkTile &work, llvm::ArrayRef<ir::Value> acc) const;
  /// The words of each pair of a strip, in the order of `forEachPair`.
  std::vector<ir::Values> finishPairs(const WorkTile &work,
                                      llvm::ArrayRef<ir::Value> acc,
                                      uint32_t strip) const;
  /// Where a thread's lines start, when it stores them itself.
  ir::Value columnInStrip() const;
  ir::Value clamped(ir::Value column) const;
  /// Those of a strip whose rows are not aligned: see `resultAlignment`.
  void storeElements(const WorkTile &work, ir::Value strip) const;
  void storeLines(const WorkTile &work, ir::Value strip, BiasLine bias) const;
  /// Calls `use` with a row of the strip, a column, and the two results there.
  void forEachPair(
      llvm::ArrayRef<ir::Value> acc, uint32_t strip,
      llvm::function_ref<void(ir::Value, ir::Value, llvm::ArrayRef<ir::Value>)>
          use) const;
  /// The line of shared memory that holds a result, when threads store.
  ir::Value lineOf(ir::Value row, ir::Value column) const;
  ir::Value topOf(const WorkTile &work, ir::Value strip) const;
  ir::Value leftOf(const WorkTile &work, ir::Value strip) const;
  ir::Value matrixOf(const WorkTile &work) const;

  ir::Builder &k;
  const WarpgroupGemm &gemm;
  const WarpgroupGemm::Constants<ir::Value> &c;
  const Output &output;
  std::optional<TmaMatrices> tma;
  ir::Shared memory;
  uint32_t columns, stripsAcross, strips, warpsPerConsumer;
  ir::Value lane, warpInConsumer, firstLine;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WARPGROUPEPILOGUE_H
