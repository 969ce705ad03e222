//===- Cleanups.h - Removing work that selection left -----------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_CLEANUPS_H
#define TOSAGPU_TRANSFORMS_CLEANUPS_H

#include "Dialect/TosaGpu.h"

#include "mlir/IR/BuiltinOps.h"

namespace tosagpu {

class Chooser;

/// Removes what no result depends on, in this run or a later one, such as
/// constants that became numbers in a dispatch.
void eraseUnused(ProgramOp program);

/// Removes those of `copies` whose two buffers can be one. Each is a dispatch
/// that copies all of its input to all of its output.
void elideCopies(ProgramOp program,
                 const llvm::DenseSet<mlir::Operation *> &copies);

/// Whether `buffer` may be computed on loading, provided that its inputs are.
/// `body` is its program's.
bool mayHoist(mlir::Value buffer, mlir::Block &body);

/// Moves the dispatches that depend on constants alone into a `tosagpu.setup`.
void hoistConstantWork(ProgramOp program);

/// Merges GEMVs that read the same buffer, and do not depend on one another,
/// into one dispatch.
void mergeDispatches(ProgramOp program, Chooser &chooser);

/// Replaces each matmul, softmax and matmul by a `tosagpu.attention`.
void formAttention(mlir::ModuleOp module);

/// Spells a CONCAT of two halves, which are computed from the same tensor, as a
/// SELECT. A rotary embedding is then elementwise.
void selectHalves(mlir::ModuleOp module);

/// Moves transposes towards the results, and cancels those that meet. It leaves
/// the old ones unused.
void sinkTransposes(mlir::ModuleOp module, const Target &target);

/// Moves a cast to a wider type past the views after it, where all that reads
/// those can cast for itself.
void widenLate(mlir::ModuleOp module);

/// Makes one matmul of those that share their lhs.
void mergeProjections(mlir::Operation *function, const Target &target,
                      bool mayCopyWeights);

/// Whether `module` shows no sign that another program will share its weights,
/// and those are few enough to be held twice if one does.
bool mayCopyWeights(mlir::ModuleOp module);

/// Spells slices and CONCATs that only permute a tensor's rows as a SCATTER.
void scatterRows(mlir::Operation *function);

/// Makes one CONV2D of the groups of a convolution. Its weights then have fewer
/// channels than its input, which TOSA does not allow, so only selection may
/// follow.
void joinGroups(mlir::Operation *function);

/// Folds constant scales and shifts per channel into the bias of the
/// convolution before them. That bias becomes a Bias::Scaled, which TOSA does
/// not have, so only selection may follow.
void foldScales(mlir::Operation *function);

/// Orders the dispatches of `block` and the regions in it, and puts barriers
/// between those that conflict.
void scheduleDispatches(mlir::Block &block);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_CLEANUPS_H
