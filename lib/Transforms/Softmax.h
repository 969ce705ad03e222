//===- Softmax.h - Recognising a softmax ------------------------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_SOFTMAX_H
#define TOSAGPU_TRANSFORMS_SOFTMAX_H

#include "Launch/Geometry.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace tosagpu {

struct Softmax {
  mlir::Value input;
  /// Whether a row of minus infinity gives zeros, as in PyTorch's attention.
  bool zeroIfHidden = false;
  /// All that lead from the input to the result.
  llvm::SetVector<mlir::Operation *> operations;
};

/// Matches exp(x - max(x)) / sum(exp(...)) along innermost rows of `length`,
/// with or without the maximum. Reshapes and casts between floats may stand
/// anywhere.
std::optional<Softmax> matchSoftmax(mlir::Value result, int64_t length);

/// Whether `op` casts among f16, bf16 and f32.
bool castsFloats(mlir::Operation *op);
/// The value of a splat constant, also through casts and a reciprocal.
std::optional<double> numberOf(mlir::Value value);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_SOFTMAX_H
