//===- BlockScaled.h - Questions about block scaling ------------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_RULES_BLOCKSCALED_H
#define TOSAGPU_TRANSFORMS_RULES_BLOCKSCALED_H

#include "mlir/IR/Operation.h"

namespace tosagpu {

class Selector;

/// MATMUL_T_BLOCK_SCALED, or the custom operator for NVFP4.
bool isBlockScaledMatmul(mlir::Operation *op);

/// The type, if `op` would compute on one that only serves in blocks.
mlir::Type misusedBlockType(mlir::Operation *op);

/// TOSA bounds the length of a list, so many experts come as a CONCAT of
/// CONCATs. If `op` is the outer one, it takes over the inner ones' parts.
void flattenExperts(mlir::Operation *op);

/// Lowers a CONCAT of the arguments or constants of several experts by laying
/// them end to end in memory. Returns false if it has to be a copy.
bool joinExperts(Selector &s, mlir::Operation *concat);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_RULES_BLOCKSCALED_H
