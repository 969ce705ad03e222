//===- Rewrites.h - From what exporters write to TOSA -----------*- C++ -*-===//
//
// What a current exporter writes, with one obvious meaning, runs. These
// rewrites spell it with operators and types that have kernels, so nothing
// after import knows of it. docs/inputs.md lists what they accept.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_IMPORT_REWRITES_REWRITES_H
#define TOSAGPU_IMPORT_REWRITES_REWRITES_H

#include "Import/Findings.h"

#include "mlir/IR/BuiltinOps.h"

namespace tosagpu {

//===----------------------------------------------------------------------===//
// Before shapes are inferred
//===----------------------------------------------------------------------===//

/// Turns each `ml_program.global` into a variable if it is mutable, and else
/// into constants.
void rewriteGlobals(mlir::ModuleOp module, Findings &findings);

/// Replaces f64 by f32 throughout, and remarks on the first place.
void narrowDoubles(mlir::ModuleOp module);

//===----------------------------------------------------------------------===//
// On checked operations with static shapes, in this order
//===----------------------------------------------------------------------===//

/// Cuts each large table of a GATHER, and operand of a MATMUL, into pieces.
void splitLargeWeights(mlir::ModuleOp module);
/// Whether `use` may be of a tensor past `kMaxTensorBytes`, because
/// `splitLargeWeights` can follow it, or it may be an attention's scores.
bool admitsLargeTensor(mlir::OpOperand &use);

/// Leaves no empty tensor but the functions' arguments and results. A result is
/// an argument or an `arith.constant`, since TOSA's operators take none.
void eraseEmptyTensors(mlir::ModuleOp module, Findings &findings);

// These three take one operation, and leave it if it is not theirs.

/// Elementwise `arith` and `math` operations.
void rewriteArithmetic(mlir::Operation *op);
/// `tensor.extract_slice`.
void rewriteSlice(mlir::Operation *op);
/// Arithmetic on booleans, and integer GEMMs whose types have no kernel.
void rewriteTypes(mlir::Operation *op);

/// Reports each tensor that is still past `kMaxTensorBytes`.
void reportLargeTensors(mlir::ModuleOp module, Findings &findings);

/// Brings each operator within `kMaxRank`, between reshapes.
void mergeAxes(mlir::ModuleOp module, Findings &findings);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_REWRITES_REWRITES_H
