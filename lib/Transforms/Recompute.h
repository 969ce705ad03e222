//===- Recompute.h - Repeating cheap work in its readers --------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_RECOMPUTE_H
#define TOSAGPU_TRANSFORMS_RECOMPUTE_H

#include "Transforms/Groups.h"

namespace tosagpu {

/// Clones cheap work for each of the groups that read its result, where that
/// moves fewer bytes than storing it. Returns whether it has cloned any, which
/// outdates `groups`.
bool recompute(mlir::Operation *function,
               const llvm::DenseMap<mlir::Operation *, Group> &groups,
               const llvm::DenseSet<mlir::Operation *> &constants);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_RECOMPUTE_H
