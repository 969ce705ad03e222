//===- Operator.h - Operators on single elements ----------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_OPERATOR_H
#define TOSAGPU_KERNELS_COMMON_OPERATOR_H

#include "Kernels/Family.h"

namespace tosagpu {

/// And, Or, Xor and Not are logical on Bool and bitwise on integers.
enum class ElementwiseOp : uint8_t {
  // One operand.
  Abs,
  Negate,
  Not,
  Cast,
  Clz,
  Ceil,
  Floor,
  Reciprocal,
  Rsqrt,
  Exp,
  Log,
  Sigmoid,
  Tanh,
  Erf,
  Sin,
  Cos,
  // Two.
  Table, ///< The second is indexed by the first, and not broadcast.
  Add,
  Sub,
  Mul,
  Divide,
  Pow,
  Maximum,
  Minimum,
  And,
  Or,
  Xor,
  Pair, ///< The bits of two elements, as an integer of twice their size.
  ShiftLeft,
  ShiftRight,
  ShiftRightRounded,
  ShiftRightLogical,
  Equal,
  Greater,
  GreaterEqual,
  // Three.
  Select,
  Clamp,           ///< With the least and the greatest value.
  MulShifted,      ///< The third is the shift.
  NegateSaturated, ///< With the zero points of the input and the result.
  // Five: the input, the multiplier, the shift, and the two zero points.
  Rescale,
};

struct RescaleMode {
  /// Whether the multiplier has 16 bits rather than 32.
  bool scale16 = false;
  bool doubleRound = false;
  /// Whether every shift is known to be at least 32, which saves a third of the
  /// instructions.
  bool longShift = false;

  bool operator==(const RescaleMode &) const = default;
};

struct Operator {
  ElementwiseOp op = ElementwiseOp::Add;
  /// Of the first operand that is not a select's condition.
  ElementType type = ElementType::F32;
  ElementType result = usualResult();
  bool ignoreNan = false;
  RescaleMode rescale;
  /// Whether an f32 result is soon rounded to 16 bits, and so may come from one
  /// of the rough functions in Math.h.
  bool rough = false;

  uint32_t arity() const;
  ElementType operandType(uint32_t operand) const;
  /// Only Cast, Mul and Rescale may have another result type.
  ElementType usualResult() const;
  const char *whyInvalid() const;
  bool operator==(const Operator &) const = default;
};

class Input;

/// Only Table reads `table`. Abs and Negate also take a float's bits, as an
/// integer.
ir::Value applyOperator(const Operator &key, llvm::ArrayRef<ir::Value> x,
                        const Input &table);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_OPERATOR_H
