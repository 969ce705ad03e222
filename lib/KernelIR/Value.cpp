//===- Value.cpp - Arithmetic on the values of a kernel -------------------===//

#include "KernelIR/Value.h"

#include "KernelIR/Builder.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static constexpr uint32_t kSignBit = 0x80000000;

Type Value::type() const { return owner->typeOf(number); }

Value Value::as(Type to) const {
  return type() == to ? *this : owner->compute(Opcode::Bitcast, to, {*this});
}

Value Value::to(Type to) const {
  Type from = type();
  if (from == to)
    return *this;
  if (to == Type::Bool)
    return *this != 0;
  if (from == Type::Bool)
    return select(*this, owner->number(to, 1), 0);
  if (from == Type::I64)
    return to == Type::F32 ? wideToFloat(*this) : lowWord(*this).as(to);
  if (to == Type::I64) {
    assert(from != Type::F32 && "no conversion from F32 to I64");
    Value high =
        from == Type::I32 ? (*this >> 31).as(Type::U32) : owner->u32(0);
    return join(as(Type::U32), high);
  }
  if (from == Type::F32 || to == Type::F32)
    return owner->compute(Opcode::Convert, to, {*this});
  return as(to);
}

Value Operand::resolve(Builder &builder, Type type) const {
  if (const Value *given = value()) {
    assert(given->type() == type && "operands differ in type");
    return *given;
  }
  if (const int64_t *integer = std::get_if<int64_t>(&held))
    return builder.number(type, *integer);
  assert(type == Type::F32 && "a fraction beside an integer");
  return builder.f32(std::get<float>(held));
}

static std::pair<Value, Value> resolve(Operand lhs, Operand rhs) {
  const Value *model = lhs.value() ? lhs.value() : rhs.value();
  return {lhs.resolve(model->builder(), model->type()),
          rhs.resolve(model->builder(), model->type())};
}

/// Folds index arithmetic, so that kernels need no cases for sizes of one.
static std::optional<Value> fold(Opcode opcode, Value lhs, Value rhs) {
  if (lhs.type() != Type::U32)
    return std::nullopt;
  Builder &builder = lhs.builder();
  std::optional<uint32_t> left = builder.literalBits(lhs);
  std::optional<uint32_t> right = builder.literalBits(rhs);
  if (left && right)
    if (std::optional<uint32_t> result = evaluate(opcode, *left, *right))
      return builder.u32(*result);

  switch (opcode) {
  case Opcode::Add:
  case Opcode::Or:
    if (left == 0u)
      return rhs;
    [[fallthrough]];
  case Opcode::Sub:
  case Opcode::ShiftLeft:
  case Opcode::ShiftRight:
    return right == 0u ? std::optional(lhs) : std::nullopt;
  case Opcode::Mul:
    if (left == 0u || right == 0u)
      return builder.u32(0);
    [[fallthrough]];
  case Opcode::Div:
    return right == 1u ? std::optional(lhs) : std::nullopt;
  case Opcode::Rem:
    return right == 1u ? std::optional(builder.u32(0)) : std::nullopt;
  default:
    return std::nullopt;
  }
}

static Value binary(Opcode opcode, Operand left, Operand right) {
  auto [lhs, rhs] = resolve(left, right);
  if (lhs.type() == Type::I64)
    return expandWide(opcode, lhs, rhs);
  if (std::optional<Value> folded = fold(opcode, lhs, rhs))
    return *folded;
  bool compares = opcode >= Opcode::Equal && opcode <= Opcode::LessEqual;
  return lhs.builder().compute(opcode, compares ? Type::Bool : lhs.type(),
                               {lhs, rhs});
}

static Value unary(Opcode opcode, Value value) {
  return value.builder().compute(opcode, value.type(), {value});
}

namespace tosagpu::ir {

#define BINARY(NAME, OPCODE)                                                   \
  Value NAME(Operand lhs, Operand rhs) {                                       \
    return binary(Opcode::OPCODE, lhs, rhs);                                   \
  }
BINARY(operator+, Add)
BINARY(operator-, Sub)
BINARY(operator*, Mul)
BINARY(operator/, Div)
BINARY(operator%, Rem)
BINARY(operator&, And)
BINARY(operator|, Or)
BINARY(operator^, Xor)
BINARY(operator==, Equal)
BINARY(operator!=, NotEqual)
BINARY(operator<, Less)
BINARY(operator<=, LessEqual)
BINARY(operator<<, ShiftLeft)
BINARY(operator>>, ShiftRight)
BINARY(min, Min)
BINARY(max, Max)
BINARY(mulHigh, MulHigh)
#undef BINARY

Value operator!(Value condition) { return condition ^ true; }

Value operator-(Value value) {
  if (value.type() == Type::F32)
    return (value.as(Type::U32) ^ kSignBit).as(Type::F32);
  return 0 - value;
}

Value abs(Value value) {
  if (value.type() == Type::F32)
    return (value.as(Type::U32) & ~kSignBit).as(Type::F32);
  return max(value, -value);
}

Value select(Value condition, Operand ifTrue, Operand ifFalse) {
  auto [yes, no] = resolve(ifTrue, ifFalse);
  if (yes.type() == Type::I64)
    return join(select(condition, lowWord(yes), lowWord(no)),
                select(condition, highWord(yes), highWord(no)));
  return yes.builder().compute(Opcode::Select, yes.type(),
                               {condition, yes, no});
}

Value mulAdd(Value lhs, Operand rhs, Operand addend) {
  Builder &builder = lhs.builder();
  if (lhs.type() == Type::MatrixLhs)
    return builder.compute(Opcode::MatrixMulAdd, Type::MatrixAccumulator,
                           {lhs, *rhs.value(), *addend.value()});
  if (lhs.type() != Type::F32)
    return lhs * rhs + addend;
  return builder.compute(Opcode::MulAdd, Type::F32,
                         {lhs, rhs.resolve(builder, Type::F32),
                          addend.resolve(builder, Type::F32)});
}

Value floor(Value value) { return unary(Opcode::Floor, value); }
Value ceil(Value value) { return unary(Opcode::Ceil, value); }
Value roundEven(Value value) { return unary(Opcode::RoundEven, value); }
Value nativeRsqrt(Value value) { return unary(Opcode::Rsqrt, value); }

Value splat(Type matrix, Value value) {
  return value.builder().compute(Opcode::MatrixSplat, matrix, {value});
}

Value unpackHalf(Value word, uint32_t which) {
  return word.builder().compute(Opcode::UnpackHalf, Type::F32, {word}, which);
}

Value packHalves(Value low, Value high) {
  return low.builder().compute(Opcode::PackHalves, Type::U32, {low, high});
}

Value addHalves(Value lhs, Value rhs) {
  return lhs.builder().compute(Opcode::AddHalves, Type::U32, {lhs, rhs});
}

Value mulHalves(Value lhs, Value rhs) {
  return lhs.builder().compute(Opcode::MulHalves, Type::U32, {lhs, rhs});
}

Value mulAddHalves(Value lhs, Value rhs, Value addend) {
  return lhs.builder().compute(Opcode::MulAddHalves, Type::U32,
                               {lhs, rhs, addend});
}

Value dotBytes(Value lhs, Value rhs, bool rhsIsUnsigned) {
  return lhs.builder().compute(Opcode::DotBytes, Type::I32, {lhs, rhs},
                               rhsIsUnsigned);
}

Value join(Value low, Value high) {
  return low.builder().compute(Opcode::Join, Type::I64, {low, high});
}

Value lowWord(Value wide) {
  return wide.builder().compute(Opcode::Low, Type::U32, {wide});
}

Value highWord(Value wide) {
  return wide.builder().compute(Opcode::High, Type::U32, {wide});
}

Value sameInWorkgroup(Value value) {
  return value.builder().compute(Opcode::Uniform, value.type(), {value});
}

Value sameInSubgroup(Value value) {
  return value.builder().compute(Opcode::Uniform, value.type(), {value}, 1);
}

} // namespace tosagpu::ir

Values ir::partsOf(Value fragment) {
  bool accumulates = fragment.type() == Type::MatrixAccumulator;
  Values parts;
  for (uint32_t i = 0; i < (accumulates ? 8 : 4); ++i)
    parts.push_back(fragment.builder().compute(
        Opcode::MatrixPart, accumulates ? Type::F32 : Type::U32, fragment, i));
  return parts;
}

Value ir::joinParts(Type fragment, llvm::ArrayRef<Value> parts) {
  return parts[0].builder().compute(Opcode::MatrixJoin, fragment, parts);
}
