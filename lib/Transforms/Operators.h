//===- Operators.h - What TOSA operations compute ---------------*- C++ -*-===//
//
// What simplification, fusion and selection all ask about an operation.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_TRANSFORMS_OPERATORS_H
#define TOSAGPU_TRANSFORMS_OPERATORS_H

#include "Dialect/TosaGpu.h"
#include "Kernels/Common/Expression.h"

namespace tosagpu {

/// Describes an elementwise operation on storable types. The operator may still
/// have no kernel: see `whyUnsupported`.
std::optional<Operator> operatorOf(mlir::Operation *op);
/// Why `op`, whose operator is `described`, has no kernel; or else empty.
std::string whyUnsupported(mlir::Operation *op, const Operator &described);

/// The operands of an elementwise operation that broadcast to its result, and
/// none for any other.
llvm::MutableArrayRef<mlir::OpOperand> broadcastOperands(mlir::Operation *op);

/// Whether `op` is a CAST that has a kernel, to a type of more bytes.
bool isWidening(mlir::Operation *op);

struct Reduction {
  ReduceOp op;
  uint32_t axis;
  bool ignoreNan;
};
std::optional<Reduction> reductionOf(mlir::Operation *op);

bool ignoresNan(mlir::Operation *op);

/// i4 and i48 are computed in the wider types that store them, so nothing would
/// wrap or saturate at their width.
bool hasSpareBits(mlir::Value tensor);

/// The operations in `root` whose results follow from constants alone.
llvm::DenseSet<mlir::Operation *> findConstantOps(mlir::Operation *root);

/// The integers of a constant tensor or shape, if `value` is one.
std::optional<Shape> constantIntegers(mlir::Value value);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_OPERATORS_H
