//===- WarpgroupEpilogue.h - From a warp's sums to the output ---*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_WARPGROUPEPILOGUE_H
#define TOSAGPU_KERNELS_MATMUL_WARPGROUPEPILOGUE_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Matmul/Matrices.h"

namespace tosagpu {

/// A warp has so many rows of each block of a warpgroup's sums.
constexpr uint32_t kWarpRows = 16;

/// One slice of one tile of a Pipeline.
struct Job {
  ir::Value batch, slice, top, left;
  /// Counted through all batches.
  ir::Value tile;
};

/// A thread's sums are scattered in pairs, so each warp turns them into lines
/// in a strip of shared memory. No warp waits for another of its workgroup.
class SumWriter {
public:
  SumWriter(ir::Builder &k, const Pipeline &pipeline,
            const Pipeline::Constants<ir::Value> &c, const Output &output);

  /// `sums` are those of each block in turn.
  void write(const Job &job, const ir::Values &sums) const;
  /// The strip must outlive what reads it.
  void finish() const;

private:
  void relay(const Job &job, const ir::Values &sums) const;
  void store(const Job &job, llvm::ArrayRef<ir::Value> sums) const;
  void storeBoxes(const Job &job, llvm::ArrayRef<ir::Value> sums) const;
  void storeLines(const Job &job, ir::Value strip) const;
  /// Calls `use` with a row of the strip, a column, and the two sums there.
  void forEachPair(
      llvm::ArrayRef<ir::Value> sums, uint32_t strip,
      llvm::function_ref<void(ir::Value, ir::Value, llvm::ArrayRef<ir::Value>)>
          use) const;
  /// The line of shared memory that holds a sum, when threads store.
  ir::Value lineOf(ir::Value row, ir::Value column) const;
  ir::Value topOf(const Job &job, ir::Value strip) const;
  ir::Value leftOf(const Job &job, ir::Value strip) const;
  ir::Value matrixOf(const Job &job) const;

  ir::Builder &k;
  const Pipeline &pipeline;
  const Pipeline::Constants<ir::Value> &c;
  const Output &output;
  std::optional<Matrices> boxes;
  ir::Shared memory;
  uint32_t columns, stripsAcross, strips, warpsPerTeam;
  ir::Value lane, warpInTeam, firstLine;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WARPGROUPEPILOGUE_H
