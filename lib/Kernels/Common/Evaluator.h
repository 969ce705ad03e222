//===- Evaluator.h - Computing an expression --------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_EVALUATOR_H
#define TOSAGPU_KERNELS_COMMON_EVALUATOR_H

#include "Kernels/Common/Expression.h"
#include "Kernels/Common/Storage.h"

namespace tosagpu {

/// Carries out a Reduce step on its operand. Returns a total for each row.
using Reducer =
    llvm::function_ref<ir::Values(const Step &, llvm::ArrayRef<ir::Value>)>;

/// The part of an expression's result that one thread computes.
struct Portion {
  /// Where each of its lines starts.
  llvm::ArrayRef<ir::Value> firsts;
  Line line;
  /// For an expression with a source.
  llvm::ArrayRef<ir::Value> source;
  /// For a row kernel: the row, and how to fold all of it from this portion.
  ir::Value row;
  Reducer reduce;
  /// Whether lines run across rows: each place in a line then belongs to a row
  /// of its own, from `row` on.
  bool across = false;
};

struct Evaluator {
  ir::Builder &k;
  const Expression &expression;
  llvm::ArrayRef<ir::Value> constants;
  uint32_t firstBuffer = 0;

  ir::Value count() const { return constants[0]; }
  /// The type that encodes what `evaluate` returns.
  ElementType storedType() const { return storage(expression.resultType()); }
  /// The portion's lines, end to end. The last step is not yet rounded.
  ir::Values evaluate(const Portion &portion) const;
  /// As `evaluate`, but as if the lines had been stored and loaded again.
  ir::Values evaluateRounded(const Portion &portion) const;
  /// The kernel's last buffer, which takes the result where the expression
  /// places it.
  Output output(Output::Epilogue epilogue = {}) const;

private:
  ElementType storage(ElementType type) const;
  ir::Values load(const Step &step, const Input &input,
                  llvm::ArrayRef<ir::Value> walk, ir::Value first,
                  Line line) const;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_EVALUATOR_H
