//===- Arithmetic.cpp - Instructions without effects ----------------------===//

#include "KernelIR/IR.h"
#include "Ptx/Lowering.h"

#include "llvm/Support/DivisionByConstantInfo.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using ir::Opcode;
using namespace tosagpu::ptx::arithmetic;

static constexpr std::pair<Opcode, ArithmeticOp> kOperators[] = {
    {Opcode::Add, kAdd},
    {Opcode::Sub, kSub},
    {Opcode::Mul, kMul},
    {Opcode::MulHigh, kMulHigh},
    {Opcode::MulAdd, kMulAdd},
    {Opcode::Div, kDiv},
    {Opcode::Rem, kRem},
    {Opcode::Min, kMin},
    {Opcode::Max, kMax},
    {Opcode::And, kAnd},
    {Opcode::Or, kOr},
    {Opcode::Xor, kXor},
    {Opcode::ShiftLeft, kShiftLeft},
    {Opcode::ShiftRight, kShiftRight},
    {Opcode::Rsqrt, kRsqrt},
    {Opcode::Exp2, kExp2},
    {Opcode::Tanh, kTanh},
    {Opcode::AddHalves, kAdd},
    {Opcode::SubHalves, kSub},
    {Opcode::MulHalves, kMul},
    {Opcode::Equal, kEqual},
    {Opcode::NotEqual, kNotEqual},
    {Opcode::Less, kLess},
    {Opcode::LessEqual, kLessEqual}};

static ArithmeticOp operatorFor(Opcode opcode) {
  const auto *row = llvm::find_if(
      kOperators, [&](const auto &pair) { return pair.first == opcode; });
  assert(row != std::end(kOperators));
  return row->second;
}

static Type numberType(ir::Type type) {
  if (type == ir::Type::F32)
    return Type::F32;
  return type == ir::Type::I32 ? Type::S32 : Type::U32;
}

/// The assembler spends some twenty instructions on any division, even by one.
Register Lowering::divide(const Operand &dividend, uint32_t divisor) {
  auto shift = [&](const Operand &value, uint32_t places) {
    return compute(kShiftRight, Type::U32, {value, word(places)});
  };
  if (llvm::isPowerOf2_32(divisor))
    return shift(dividend, llvm::Log2_32(divisor));

  auto plan = llvm::UnsignedDivisionByConstantInfo::get({32, divisor});
  Register quotient = compute(
      kMulHigh, Type::U32,
      {shift(dividend, plan.PreShift), word(plan.Magic.getZExtValue())});
  // The reciprocal has a 33rd bit, whose product must not overflow.
  if (plan.IsAdd)
    quotient = compute(
        kAdd, Type::U32,
        {shift(compute(kSub, Type::U32, {dividend, quotient}), 1), quotient});
  return shift(quotient, plan.PostShift);
}

Register Lowering::remainder(const Operand &dividend, uint32_t divisor) {
  if (llvm::isPowerOf2_32(divisor))
    return compute(kAnd, Type::B32, {dividend, word(divisor - 1)});
  return mulAdd(divide(dividend, divisor), word(-divisor), dividend);
}

Operand Lowering::lowerOperator(const ir::Instruction &inst) {
  ir::Type from = kernel.types[inst.operands[0]];
  ArithmeticOp op = operatorFor(inst.opcode);
  if (inst.detail && (op == kMin || op == kMax))
    op = op == kMin ? kMinOrNan : kMaxOrNan;
  llvm::SmallVector<Operand, 3> operands;
  for (ir::ValueId id : inst.operands)
    operands.push_back(values[id].front());

  // Predicates have no comparisons.
  if (from == ir::Type::Bool) {
    Register result =
        compute(op == kAnd || op == kOr ? op : kXor, Type::Pred, operands);
    return op == kEqual ? compute(kNot, Type::Pred, {result}) : result;
  }
  // Sizes that follow from the constants then divide as immediates.
  const auto *lhs = std::get_if<Immediate>(&operands.front()),
             *rhs = std::get_if<Immediate>(&operands.back());
  if (std::optional<uint32_t> known =
          from == ir::Type::U32 && lhs && rhs
              ? ir::evaluate(inst.opcode, lhs->bits, rhs->bits)
              : std::nullopt)
    return word(*known);
  if (from == ir::Type::U32 && rhs && rhs->bits) {
    if (op == kDiv)
      return divide(operands[0], rhs->bits);
    if (op == kRem)
      return remainder(operands[0], rhs->bits);
  }
  bool onBits = llvm::is_contained({kAnd, kOr, kXor, kShiftLeft}, op);
  return compute(op, onBits ? Type::B32 : numberType(from), operands);
}

Register Lowering::select(const Operand &condition, const Operand &yes,
                          const Operand &no) {
  if (typeOf(yes) != Type::Pred)
    return compute(kSelect, typeOf(yes), {yes, no, condition});
  Register result = copy(yes);
  emit(Move{move::kCopy, Type::Pred, result, no}, inRegister(condition));
  return result;
}

Register Lowering::convert(Rounding rounding, Type to, Type from,
                           llvm::ArrayRef<Operand> operands) {
  Registers sources = inRegisters(operands);
  Register result = function.newRegister(to == Type::F32 ? to : Type::B32);
  emit(Convert{rounding, to, from, result, {sources.begin(), sources.end()}});
  return result;
}

Parts Lowering::lowerPure(const ir::Instruction &inst) {
  ir::Type from = kernel.types[inst.operands[0]],
           to = kernel.types[inst.results[0]];
  const Operand &first = operand(inst, 0);
  auto round = [&](Rounding rounding) {
    return Parts{convert(rounding, numberType(to), numberType(from), first)};
  };
  Parts parts;
  switch (inst.opcode) {
  case Opcode::Floor:
    return round(Rounding::Floor);
  case Opcode::Ceil:
    return round(Rounding::Ceil);
  case Opcode::RoundEven:
    return round(Rounding::NearestInteger);
  case Opcode::Convert:
    return round(to == ir::Type::F32 ? Rounding::Nearest : Rounding::Truncate);
  case Opcode::Select:
    for (auto [yes, no] :
         llvm::zip_equal(values[inst.operands[1]], values[inst.operands[2]]))
      parts.emplace_back(select(first, yes, no));
    return parts;
  case Opcode::Uniform:
    return {first};
  case Opcode::Bitcast: {
    Type held = to == ir::Type::F32 ? Type::F32 : Type::B32;
    if (const auto *number = std::get_if<Immediate>(&first))
      return {Immediate{held, number->bits}};
    if (held == typeOf(first))
      return {first};
    Register result = function.newRegister(held);
    emit(Move{move::kCopy, Type::B32, result, first});
    return {result};
  }
  case Opcode::UnpackHalf: {
    Registers halves = newRegisters(Type::B16, 2);
    emit(Move{move::kCopy, Type::B32, halves, inRegister(first)});
    return {
        convert(Rounding::Exact, Type::F32, Type::F16, {halves[inst.detail]})};
  }
  case Opcode::PackHalves:
    return {convert(Rounding::Nearest, inst.detail ? Type::BF16x2 : Type::F16x2,
                    Type::F32, {operand(inst, 1), first})};
  case Opcode::AddHalves:
  case Opcode::SubHalves:
  case Opcode::MulHalves: {
    Registers pair = inRegisters({first, operand(inst, 1)});
    return {compute(operatorFor(inst.opcode),
                    inst.detail ? Type::BF16x2 : Type::F16x2,
                    {pair[0], pair[1]})};
  }
  case Opcode::Join:
    return {first, operand(inst, 1)};
  case Opcode::Low:
  case Opcode::High:
    return {values[inst.operands[0]][inst.opcode == Opcode::High]};
  case Opcode::MatrixSplat:
    return splatFragment(inst);
  case Opcode::MatrixPart:
    return {values[inst.operands[0]][inst.detail]};
  case Opcode::MatrixJoin:
    for (ir::ValueId part : inst.operands)
      parts.push_back(values[part].front());
    return parts;
  case Opcode::MatrixMulAdd:
    return multiplyFragments(inst);
  default:
    if (from != ir::Type::MatrixAccumulator)
      return {lowerOperator(inst)};
    for (auto [lhs, rhs] :
         llvm::zip_equal(values[inst.operands[0]], values[inst.operands[1]]))
      parts.emplace_back(
          compute(operatorFor(inst.opcode), accumulatorType(), {lhs, rhs}));
    return parts;
  }
}
