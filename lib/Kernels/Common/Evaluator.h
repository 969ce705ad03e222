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
  /// The values of each Source step, one step after the other.
  llvm::ArrayRef<ir::Value> source;
  /// For a row kernel: the row, and how to fold all of it from this portion.
  ir::Value row;
  Reducer reduce;
  /// Whether lines run across rows: each place in a line then belongs to a row
  /// of its own, from `row` on.
  bool across = false;
  /// If given, likewise those of each Load step, which then reads no memory.
  llvm::ArrayRef<ir::Value> loaded;
  /// Whether the source needs no rounding to its type.
  bool exact = false;
  Fetched fetched;
};

struct Evaluator {
  ir::Builder &k;
  const Expression &expression;
  llvm::ArrayRef<ir::Value> constants;
  uint32_t firstBuffer = 0;
  /// Whether the result is stored, and so should keep its bits where it can.
  bool isStored = true;

  ir::Value count() const { return constants[0]; }
  /// The type that encodes what `evaluate` returns.
  ElementType storedType() const { return storage(expression.resultType()); }
  struct Load {
    const Step &step;
    uint32_t buffer;
    llvm::ArrayRef<ir::Value> walk;
  };
  std::vector<Load> loads() const;

  /// Two halves that give `Portion::loaded`. Nothing in `fetch` waits for
  /// memory, so work placed between them hides its latency.
  /// With `ofColumns`, it gives only that part of `Portion::fetched`.
  ir::Values fetch(const Portion &portion,
                   std::optional<bool> ofColumns = std::nullopt) const;
  ir::Values decodeFetched(const Portion &portion,
                           llvm::ArrayRef<ir::Value> words) const;
  /// For each line of a portion.
  uint32_t fetchedWords(Line line) const;

  /// The portion's lines, end to end. The last step is not yet rounded.
  ir::Values evaluate(const Portion &portion) const;
  /// As `evaluate`, but as if the lines had been stored and loaded again.
  ir::Values evaluateRounded(const Portion &portion) const;
  /// The kernel's last buffer, which takes the result where the expression
  /// places it.
  Output output(Output::Epilogue epilogue = {}) const;
  /// Refers to this evaluator.
  Output::Epilogue asEpilogue() const;

private:
  ElementType storage(ElementType type) const;
  /// Whether a step's values may not be those that its type can store.
  bool needsRounding(const Step &step, const Portion &portion) const;
  /// Calls `visit` with each place that `load` reads, how much it reads there,
  /// and how often the values repeat.
  void forEachPiece(
      const Load &load, const Portion &portion,
      llvm::function_ref<void(const Input &, ir::Value, Line, uint32_t)> visit)
      const;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_EVALUATOR_H
