//===- Value.h - Arithmetic on the values of a kernel -----------*- C++ -*-===//
//
// An expression over Values appends instructions to their Builder.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELIR_VALUE_H
#define TOSAGPU_KERNELIR_VALUE_H

#include "KernelIR/IR.h"

#include <concepts>
#include <variant>

namespace tosagpu::ir {

class Builder;

/// An immutable, typed value on the device.
class Value {
public:
  Value() = default;
  Value(Builder &builder, ValueId id) : owner(&builder), number(id) {}

  Builder &builder() const { return *owner; }
  ValueId id() const { return number; }
  Type type() const;

  /// The same bits as another 32-bit type.
  Value as(Type to) const;
  /// The same number as another type. Integers wrap, and a float must be whole
  /// and fit. Zero is false, and true is one.
  Value to(Type to) const;

private:
  Builder *owner = nullptr;
  ValueId number = 0;
};

using Values = llvm::SmallVector<Value, 8>;

/// A Value, or a number that takes the type of the Value beside it.
class Operand {
public:
  Operand(Value value) : held(value) {}
  Operand(std::integral auto number) : held(static_cast<int64_t>(number)) {}
  Operand(std::floating_point auto number) : held(static_cast<float>(number)) {}

  const Value *value() const { return std::get_if<Value>(&held); }
  Value resolve(Builder &builder, Type type) const;

private:
  std::variant<Value, int64_t, float> held;
};

Value operator+(Operand lhs, Operand rhs);
Value operator-(Operand lhs, Operand rhs);
Value operator*(Operand lhs, Operand rhs);
Value operator/(Operand lhs, Operand rhs);
Value operator%(Operand lhs, Operand rhs);
Value operator&(Operand lhs, Operand rhs);
Value operator|(Operand lhs, Operand rhs);
Value operator^(Operand lhs, Operand rhs);
Value operator==(Operand lhs, Operand rhs);
Value operator!=(Operand lhs, Operand rhs);
Value operator<(Operand lhs, Operand rhs);
Value operator<=(Operand lhs, Operand rhs);
inline Value operator>(Operand lhs, Operand rhs) { return rhs < lhs; }
inline Value operator>=(Operand lhs, Operand rhs) { return rhs <= lhs; }
/// The distance has the type of the shifted value.
Value operator<<(Operand lhs, Operand rhs);
Value operator>>(Operand lhs, Operand rhs);
Value operator!(Value condition);
/// Flips the sign bit of a float, also of zero and NaN.
Value operator-(Value value);

/// At least one of the alternatives is a Value.
Value select(Value condition, Operand ifTrue, Operand ifFalse);
Value min(Operand lhs, Operand rhs);
Value max(Operand lhs, Operand rhs);
/// See Opcode::Uniform.
Value sameInWorkgroup(Value value);
Value sameInSubgroup(Value value);
Value abs(Value value);
Value mulHigh(Operand lhs, Operand rhs);
Value mulAdd(Value lhs, Operand rhs, Operand addend);
inline Value divideCeil(Value lhs, Operand rhs) {
  return (lhs + rhs - 1) / rhs;
}

Value floor(Value value);
Value ceil(Value value);
Value roundEven(Value value);
Value nativeRsqrt(Value value);
inline Value isNan(Value value) { return value != value; }

/// A fragment full of `value`: an I32 for an integer unit, else an F32.
Value splat(Type matrix, Value value);

/// These five need Features::half.
Value unpackHalf(Value word, uint32_t which);
Value packHalves(Value low, Value high);
Value addHalves(Value lhs, Value rhs);
Value mulHalves(Value lhs, Value rhs);
Value mulAddHalves(Value lhs, Value rhs, Value addend);

/// A thread's registers of a 16 x 16 fragment: four words of an operand, or
/// eight accumulators. See Features::knowsFragmentsOf.
///
/// They hold a pair of neighbours in each 8 x 8 block: of row lane / 4, from
/// column lane % 4 * 2 on. The blocks are listed column by column. In a rhs,
/// pairs run down column lane / 4 instead.
Values partsOf(Value fragment);
Value joinParts(Type fragment, llvm::ArrayRef<Value> parts);
/// See Opcode::DotBytes, which needs Features::dotProducts.
Value dotBytes(Value lhs, Value rhs, bool rhsIsUnsigned);

/// Between I64 and its U32 words.
Value join(Value low, Value high);
Value lowWord(Value wide);
Value highWord(Value wide);

/// The binary instruction `opcode` on I64 operands.
Value expandWide(Opcode opcode, Value lhs, Value rhs);

/// Converts an I64 to F32, rounding once.
Value wideToFloat(Value wide);

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_VALUE_H
