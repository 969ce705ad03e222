//===- Operator.cpp - Operators on single elements ------------------------===//

#include "Kernels/Common/Operator.h"

#include "Kernels/Common/Formats.h"
#include "Kernels/Common/Integers.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Common/Storage.h"

#include "llvm/Support/ErrorHandling.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Op = ElementwiseOp;

static bool isInteger(ElementType type) {
  return !isFloat(type) && type != ElementType::Bool;
}

static bool isDefinedOn(Op op, ElementType type) {
  if (op == Op::Select || op == Op::Cast || op == Op::Equal)
    return true;
  if (op == Op::Pair)
    return byteSize(type) <= 2;
  if (op == Op::Table)
    return type == ElementType::I8 || type == ElementType::I16;
  if (op == Op::MulShifted || op == Op::NegateSaturated)
    return computeType(type) == Type::I32;
  if (llvm::is_contained({Op::Not, Op::And, Op::Or, Op::Xor}, op))
    return !isFloat(type);
  if (llvm::is_contained({Op::Clz, Op::Divide, Op::Rescale}, op) ||
      (op >= Op::ShiftLeft && op <= Op::ShiftRightLogical))
    return isInteger(type);
  if (op == Op::Pow || (op >= Op::Ceil && op <= Op::Cos))
    return isFloat(type);
  return type != ElementType::Bool;
}

uint32_t Operator::arity() const {
  return op < Op::Table ? 1 : op < Op::Select ? 2 : op < Op::Rescale ? 3 : 5;
}

ElementType Operator::operandType(uint32_t operand) const {
  using enum ElementType;
  switch (op) {
  case Op::Select:
    return std::array{Bool, type, type}[operand];
  case Op::MulShifted:
    return std::array{type, type, I8}[operand];
  case Op::Rescale:
    return std::array{type, rescale.scale16 ? I16 : I32, I8, type,
                      result}[operand];
  default:
    return type;
  }
}

ElementType Operator::usualResult() const {
  if (op >= Op::Equal && op <= Op::GreaterEqual)
    return ElementType::Bool;
  if (op == Op::Pair)
    return byteSize(type) == 1 ? ElementType::I16 : ElementType::I32;
  bool widens =
      op == Op::MulShifted || (op == Op::Table && type == ElementType::I16);
  return widens ? ElementType::I32 : type;
}

const char *Operator::whyInvalid() const {
  if (!isDefinedOn(op, type))
    return "the operator is not defined on this type";
  bool converts = op == Op::Mul || op == Op::Rescale;
  if (op != Op::Cast && result != usualResult() &&
      !(converts && isInteger(type) && isInteger(result)))
    return "the operator does not give this type";
  return nullptr;
}

static Value rescale(const Operator &key, llvm::ArrayRef<Value> x) {
  Value input = x[0], inputZero = x[3], resultZero = x[4];
  Type type = key.result == ElementType::I64 ? Type::I64 : input.type();
  Value scaled =
      integers::scale((input - inputZero).to(type), {x[1], x[2]},
                      {key.rescale.doubleRound, key.rescale.longShift});
  return integers::saturate(scaled + resultZero.to(type), key.result);
}

static Value lookUp(const Operator &key, Value x, const Input &table) {
  if (key.type == ElementType::I8)
    return table.load((x + 128).as(Type::U32));
  return integers::interpolate(x, [&](Value index) {
    return table.load(index, {.length = 2, .alignment = 1});
  });
}

static Value pairOf(const Operator &key, Value first, Value second) {
  Value low = encode(key.type, first)[0], high = encode(key.type, second)[0];
  uint32_t bits = byteSize(key.type) * 8;
  return decode(key.result, (low & ((1 << bits) - 1)) | (high << bits), 1)[0];
}

Value tosagpu::applyOperator(const Operator &key, llvm::ArrayRef<Value> x,
                             const Input &table) {
  bool onBits = isFloat(key.type) && x[0].type() != Type::F32;
  bool isNarrow = key.result != ElementType::F32;
  uint64_t signBit = uint64_t{1} << (byteSize(key.type) * 8 - 1);
  switch (key.op) {
  case Op::Abs:
    return onBits ? x[0] & ~signBit : abs(x[0]);
  case Op::Negate:
    return onBits ? x[0] ^ signBit : -x[0];
  case Op::Not:
    return key.type == ElementType::Bool ? !x[0] : x[0] ^ -1;
  case Op::Cast:
    return convert(x[0], key.result);
  case Op::Clamp:
    return math::clamp(x[0], x[1], x[2], key.ignoreNan);
  case Op::Clz:
    return integers::countLeadingZeros(x[0], key.type);
  case Op::Ceil:
    return math::ceil(x[0]);
  case Op::Floor:
    return math::floor(x[0]);
  case Op::Reciprocal:
    return math::reciprocal(x[0]);
  case Op::Rsqrt:
    return math::rsqrt(x[0]);
  case Op::Exp:
    return math::exp(x[0]);
  case Op::Log:
    return math::log(x[0]);
  case Op::Sigmoid:
    return (isNarrow || key.rough ? math::roughSigmoid : math::sigmoid)(x[0]);
  case Op::Tanh:
    return (isNarrow    ? math::halfTanh
            : key.rough ? math::roughTanh
                        : math::tanh)(x[0]);
  case Op::Erf:
    return (isNarrow    ? math::halfErf
            : key.rough ? math::roughErf
                        : math::erf)(x[0]);
  case Op::Sin:
    return math::sin(x[0]);
  case Op::Cos:
    return math::cos(x[0]);
  case Op::Table:
    return lookUp(key, x[0], table);
  case Op::Add:
    return x[0] + x[1];
  case Op::Sub:
    return x[0] - x[1];
  case Op::Mul:
    return x[0].to(computeType(key.result)) * x[1].to(computeType(key.result));
  case Op::Divide:
    return integers::divide(x[0], x[1]);
  case Op::Pow:
    return math::pow(x[0], x[1]);
  case Op::Maximum:
    return math::maximum(x[0], x[1], key.ignoreNan);
  case Op::Minimum:
    return math::minimum(x[0], x[1], key.ignoreNan);
  case Op::And:
    return x[0] & x[1];
  case Op::Or:
    return x[0] | x[1];
  case Op::Xor:
    return x[0] ^ x[1];
  case Op::Pair:
    return pairOf(key, x[0], x[1]);
  case Op::ShiftLeft:
    return integers::shiftLeft(x[0], x[1]);
  case Op::ShiftRight:
    return integers::shiftRight(x[0], x[1]);
  case Op::ShiftRightRounded:
    return integers::shiftRightRounded(x[0], x[1]);
  case Op::ShiftRightLogical:
    return integers::shiftRightLogical(x[0], x[1], key.type);
  case Op::Equal:
    return x[0] == x[1];
  case Op::Greater:
    return x[0] > x[1];
  case Op::GreaterEqual:
    return x[0] >= x[1];
  case Op::Select:
    return select(x[0], x[1], x[2]);
  case Op::MulShifted:
    return integers::multiplyShifted(x[0], x[1], x[2]);
  case Op::NegateSaturated:
    return integers::saturate(x[2] - (x[0] - x[1]), key.type);
  case Op::Rescale:
    return rescale(key, x);
  }
  llvm_unreachable("unknown operator");
}
