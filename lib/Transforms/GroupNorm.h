//===- GroupNorm.h - Group norms with channels last -------------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_GROUPNORM_H
#define TOSAGPU_TRANSFORMS_GROUPNORM_H

#include "Target/Target.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace tosagpu {

/// `entry` reshapes the result of `transpose`. If that starts a norm over
/// groups of channels that are stored last, moves the transpose to the norm's
/// end.
bool sinkPastGroupNorm(mlir::tosa::TransposeOp transpose,
                       mlir::tosa::ReshapeOp entry, const Target &target);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_GROUPNORM_H
