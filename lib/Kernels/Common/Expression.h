//===- Expression.h - Several operators in one kernel -----------*- C++ -*-===//
//
// Every value of an expression is addressed by the flat index of the result, so
// reshapes between the operators do not matter. Each step rounds to its type,
// and so gives the bits that a kernel of its own would.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_COMMON_EXPRESSION_H
#define TOSAGPU_KERNELS_COMMON_EXPRESSION_H

#include "Kernels/Common/Operator.h"

#include "llvm/Support/Error.h"

namespace tosagpu {

enum class ReduceOp : uint8_t { Sum, Product, Max, Min, All, Any, Argmax };

constexpr bool isDefinedOn(ReduceOp op, ElementType type) {
  return (op == ReduceOp::All || op == ReduceOp::Any) ==
         (type == ElementType::Bool);
}

/// A line of four-bit weights, which is longer than any other.
constexpr uint32_t kMaxGroup = 2 * kMaxLine;

struct Step {
  enum class Kind : uint8_t {
    Source, ///< The next of what the kernel itself supplies, such as its
            ///< result.
    Load,   ///< From the next buffer.
    Table,  ///< The next buffer, for a table operator to index.
    Number, ///< The next constant, or the next two: an element's bits.
    Apply,
    Reduce, ///< Along the rows of a row kernel.
    Store,  ///< The last step, if the result does not lie in order.
  };

  Kind kind = Kind::Load;
  ElementType type = ElementType::F32;
  /// Earlier steps.
  llvm::SmallVector<uint32_t, 3> operands;

  ElementwiseOp op = ElementwiseOp::Add;
  ReduceOp reduction = ReduceOp::Sum;
  bool ignoreNan = false;
  RescaleMode rescale;
  bool rough = false;

  /// A load that is not Linear finds each aligned `group` of elements as a Run
  /// or a Splat, by a walk of `rank` axes. A store places Runs alike.
  Access access = Access::Linear;
  uint32_t group = 0, rank = 0;
  /// Whether a load is addressed by the row, in a row kernel.
  bool perRow = false;
  /// Whether a load finds the same in every row, in a GEMM's epilogue.
  bool perColumn = false;
  /// Whether a store's walk leads into the input of a SCATTER. The next buffer
  /// then has the i32 indices, and three more constants are those of a
  /// Output::Scatter.
  bool scatters = false;

  uint32_t constantCount() const;
  bool operator==(const Step &) const = default;
};

/// Where an expression stands, which decides the steps that it may have.
enum class ExpressionUse : uint8_t {
  Elementwise,
  Epilogue,
  Row,
  Operand,  ///< It computes what another kernel would load.
  Prologue, ///< Likewise, and may reduce the rows of that operand.
  Modifier, ///< It changes values within a kernel, such as attention's scores.
};

/// The last step is the result.
struct Expression {
  static constexpr size_t kMaxSteps = 256;

  std::vector<Step> steps;

  bool empty() const { return steps.empty(); }
  ElementType resultType() const { return steps.back().type; }
  std::optional<ElementType> sourceType() const;
  Operator operatorOf(const Step &step) const;
  /// Whether the steps only move floats, or change their signs. They then work
  /// on integers, which keep subnormals and the payloads of NaNs.
  bool movesBits() const;
  /// TOSA wants a cast to keep f16's subnormals. Those of bf16 are kept where
  /// no arithmetic could flush them anyway.
  bool keepsHalfSubnormals() const;
  uint32_t widestBytes() const;
  uint32_t bufferCount() const;
  /// The first constant is the number of elements.
  uint32_t constantCount() const;
  const char *whyInvalid(ExpressionUse use) const;

  /// As in `load f32; load f32 run 4 rank 2; add f32 %0 %1`.
  std::string str() const;
  static std::optional<Expression> parse(llvm::StringRef text);

  /// Each operator alone, and some of them together.
  static std::vector<Expression> variants();
  bool operator==(const Expression &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_EXPRESSION_H
