//===- GemmOperands.h - The operands of a sum of products -------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_GEMMOPERANDS_H
#define TOSAGPU_KERNELS_MATMUL_GEMMOPERANDS_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

/// One side of the products.
struct Factor {
  ElementType type;
  std::optional<ir::Value> zeroPoint;
  ir::Builder &k;

  /// A word full of elements that stand for zero.
  ir::Value zeroWord() const;
  /// The first `count` elements in `words`, less the zero point.
  ir::Values values(llvm::ArrayRef<ir::Value> words, uint32_t count) const;
};

/// Binds the buffers that DotTypes lists after the lhs and the rhs.
class DotOperands {
public:
  DotOperands(ir::Builder &k, const DotTypes &types);

  /// An empty sum.
  ir::Value zero() const { return lhs.k.number(computeType(types.output), 0); }
  /// Empty if there is no bias.
  ir::Values loadBias(ir::Value column, Line line) const;

  const DotTypes &types;
  const Factor lhs, rhs;
};

/// `sum` may be wider than the factors, if their product is not.
ir::Value addProduct(ir::Value sum, ir::Value a, ir::Value b);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_GEMMOPERANDS_H
