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

  /// What finishing some lines above one another loads.
  struct Operands {
    ir::Values bias, ofColumns, ofElements;

    ir::Values words() const;
    /// The inverse, for other operands of the same sizes.
    Operands like(llvm::ArrayRef<ir::Value> words) const;
  };
  using Ahead = std::vector<Operands>;

  /// Starts as many of a tile's loads as the registers hold beside its
  /// accumulators, so that they arrive during the main loop.
  Ahead fetchAhead(const WorkTile &work) const;
  /// `acc` has the accumulators of each 64-row block, one after the other.
  void write(const WorkTile &work, const ir::Values &acc,
             const Ahead &ahead) const;
  /// Waits for the TMA stores that still read the strip.
  void finish() const;

private:
  /// Lines above one another. Past the edges they repeat the last one, so that
  /// no load is behind a branch.
  struct Stack {
    ir::Value column;
    Line line;
    ir::Values rowStarts;
  };
  Stack stackAt(const WorkTile &work, llvm::ArrayRef<ir::Value> rows,
                ir::Value column, Line line) const;
  Operands fetch(const Stack &stack) const;
  size_t wordsOf(const Stack &stack) const;
  /// The words of each line.
  std::vector<ir::Values> finishStack(const WorkTile &work, const Stack &stack,
                                      const Operands &operands,
                                      llvm::ArrayRef<ir::Value> acc) const;

  void relay(const WorkTile &work, const ir::Values &acc,
             const Ahead &ahead) const;
  void store(const WorkTile &work, llvm::ArrayRef<ir::Value> acc,
             const Ahead &ahead) const;

  /// With TMA, a stack is the two pairs from accumulator `4 index` on.
  Stack pairsAt(const WorkTile &work, uint32_t index) const;
  /// Adds to `ahead`, once the first `done` stacks have left their registers.
  void fetchPairs(const WorkTile &work, Ahead &ahead, uint32_t done) const;
  void storeByTma(const WorkTile &work, llvm::ArrayRef<ir::Value> acc,
                  Ahead ahead) const;

  /// Without TMA, it is a thread's lines of a strip.
  Stack linesAt(const WorkTile &work, ir::Value strip) const;
  ir::Value columnInStrip() const;
  ir::Values rowsInStrip() const;
  void storeLines(const WorkTile &work, ir::Value strip,
                  const Operands &operands) const;
  /// For a strip whose rows are not aligned: see `resultAlignment`.
  void storeElements(const WorkTile &work, ir::Value strip) const;

  /// The line of shared memory that holds a result, when threads store.
  ir::Value lineOf(ir::Value row, ir::Value column) const;
  /// Of the warp's rows in a 64-row block.
  ir::Value topOf(const WorkTile &work, ir::Operand block) const;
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
