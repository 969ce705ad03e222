//===- ScoreExpression.h - Changing attention's scores ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_SCOREEXPRESSION_H
#define TOSAGPU_KERNELS_ATTENTION_SCOREEXPRESSION_H

#include "Kernels/Common/Evaluator.h"

namespace tosagpu {

/// An expression whose source is the f32 scores, as FlexAttention's score_mod
/// is. The scores may be too many for a flat index. So the walk of a load leads
/// to the start of a row, and a Run adds the column to that.
class ScoreExpression {
public:
  ScoreExpression(const Evaluator &evaluator, ir::Value keys)
      : evaluator(evaluator), keys(keys) {}

  /// `scores` has lines of `length` that start at `columns`, end to end. The
  /// results past the last key are garbage.
  ir::Values apply(ir::Value row, llvm::ArrayRef<ir::Value> columns,
                   uint32_t length, llvm::ArrayRef<ir::Value> scores) const;

  static const char *whyInvalid(const Expression &expression);
  /// For `variants`.
  static Expression sampleMask();

private:
  Evaluator evaluator;
  ir::Value keys;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_SCOREEXPRESSION_H
