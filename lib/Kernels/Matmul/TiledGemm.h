//===- TiledGemm.h - The pipelined loop of a product ------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_TILEDGEMM_H
#define TOSAGPU_KERNELS_MATMUL_TILEDGEMM_H

#include "Kernels/Matmul/TileLoader.h"

namespace tosagpu {

/// The whole kernel of a Product, except for where its lhs comes from.
class Contraction {
public:
  /// Finds this workgroup's tile.
  Contraction(ir::Builder &k, const Product &product,
              const Product::Constants<ir::Value> &c, const Output &output);

  ir::Value batch() const { return batchIndex; }
  const DotOperands &operands() const { return dot; }
  /// The rhs is a StoredMatrix with that walk.
  void run(const MatrixSource &lhs, llvm::ArrayRef<ir::Value> rhsWalk = {});
  void run(const MatrixSource &lhs, const MatrixSource &rhs);

private:
  void multiply(const MatrixSource &lhs, const MatrixSource &rhs);
  /// The sums of so many `steps` from the `first` on, for each Delivery.
  ir::Values sumFetched(const TileEngine &engine, const Stager &lhs,
                        const Stager &rhs, ir::Value first,
                        ir::Value steps) const;
  ir::Values sumCopied(const TileEngine &engine, const Stager &lhs,
                       const Stager &rhs, ir::Value first,
                       ir::Value steps) const;
  /// These count rows and columns within the tile.
  void whenInside(ir::Value row, ir::Value column,
                  llvm::function_ref<void()> body) const;
  void store(ir::Value row, ir::Value column, ir::Values line) const;
  ir::Value parkedAt(ir::Value part, ir::Value row, ir::Value column) const;
  void addParkedIfLast() const;

  ir::Builder &k;
  const Product &product;
  const Product::Constants<ir::Value> &c;
  const Output &output;
  DotOperands dot;
  ir::Value allSteps, slices;
  ir::Value batchIndex, slice, top, left;
  /// Counted through all batches.
  ir::Value tileIndex;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_TILEDGEMM_H
