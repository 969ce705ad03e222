//===- ScoreRegion.h - Building the regions of an attention -----*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_SCOREREGION_H
#define TOSAGPU_TRANSFORMS_SCOREREGION_H

#include "Transforms/Views.h"

#include "mlir/IR/Region.h"

namespace tosagpu {

/// An elementwise operation on the scores, and which of its operands they are.
struct ScoreStep {
  mlir::Operation *op;
  unsigned operand;
};

/// Whether the step only adds to the scores, or hides some of them.
bool onlyMasks(ScoreStep step);

/// Copies steps on whole tensors into a region that works on one score.
class ScoreRegion {
public:
  /// The steps come first to last.
  ScoreRegion(mlir::OpBuilder given, llvm::ArrayRef<ScoreStep> steps,
              int64_t keys);

  /// Null if a term lies in a way that kernels cannot follow.
  std::unique_ptr<mlir::Region> region;
  /// For each argument after the score, its elements by the scores' flat
  /// indices.
  llvm::SmallVector<View> terms;

private:
  /// Each returns null on failure. `path` leads from the value to the scores.
  mlir::Value element(mlir::Value value, Path path);
  mlir::Value copy(mlir::Operation *op, const Path &path,
                   ScoreStep *given = nullptr, mlir::Value score = {});

  mlir::OpBuilder builder;
  int64_t keys;
  size_t copied = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_SCOREREGION_H
