//===- GemmOperands.h - A GEMM's zero points and bias -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_GEMMOPERANDS_H
#define TOSAGPU_KERNELS_MATMUL_GEMMOPERANDS_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

/// The lhs or the rhs.
struct GemmOperand {
  ElementType type;
  std::optional<ir::Value> zeroPoint;
  ir::Builder &k;

  /// A word full of elements that stand for zero.
  ir::Value zeroWord() const;
  /// The first `count` elements in `words`, less the zero point.
  ir::Values values(llvm::ArrayRef<ir::Value> words, uint32_t count) const;
};

/// The bias of a line of columns. Either part may be empty.
struct BiasLine {
  ir::Values scales, addends;

  /// Every split of a split-K is scaled, but only the first takes the addends.
  BiasLine forSplit(ir::Value split) const;
  ir::Values apply(ir::Values acc) const;
};

/// Binds the buffers that GemmTypes lists after the lhs and the rhs.
class GemmOperands {
public:
  GemmOperands(ir::Builder &k, const GemmTypes &types);

  /// An accumulator's initial value.
  ir::Value zero() const { return lhs.k.number(computeType(types.output), 0); }
  BiasLine loadBias(ir::Value column, Line line) const {
    return decodeBias(fetchBias(column, line), column, line);
  }
  /// Its two halves, as in an Input.
  ir::Values fetchBias(ir::Value column, Line line) const;
  BiasLine decodeBias(llvm::ArrayRef<ir::Value> words, ir::Value column,
                      Line line) const;

  const GemmTypes &types;
  const GemmOperand lhs, rhs;
};

/// `sum` may be wider than the factors, if their product is not.
ir::Value addProduct(ir::Value sum, ir::Value a, ir::Value b);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_GEMMOPERANDS_H
