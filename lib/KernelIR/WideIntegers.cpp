//===- WideIntegers.cpp - I64 in 32-bit instructions ----------------------===//

#include "KernelIR/Value.h"

#include "KernelIR/Builder.h"

#include "llvm/Support/ErrorHandling.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Value ir::expandWide(Opcode opcode, Value lhs, Value rhs) {
  Value a0 = lowWord(lhs), a1 = highWord(lhs);
  Value b0 = lowWord(rhs), b1 = highWord(rhs);
  // The bits that a shift moves between the words travel 32 - distance places,
  // in two steps because a shift by 32 is undefined.
  Value distance = b0 & 31, crossesWord = (b0 & 32) != 0;

  switch (opcode) {
  case Opcode::Add:
    return join(a0 + b0, a1 + b1 + (a0 + b0 < a0).to(Type::U32));
  case Opcode::Sub:
    return join(a0 - b0, a1 - b1 - (a0 < b0).to(Type::U32));
  case Opcode::Mul:
    return join(a0 * b0, mulHigh(a0, b0) + a0 * b1 + a1 * b0);
  case Opcode::Min:
    return select(lhs < rhs, lhs, rhs);
  case Opcode::Max:
    return select(lhs < rhs, rhs, lhs);
  case Opcode::And:
    return join(a0 & b0, a1 & b1);
  case Opcode::Or:
    return join(a0 | b0, a1 | b1);
  case Opcode::Xor:
    return join(a0 ^ b0, a1 ^ b1);
  case Opcode::ShiftLeft: {
    Value low = a0 << distance;
    Value high = (a1 << distance) | ((a0 >> 1) >> (31 - distance));
    return join(select(crossesWord, 0, low), select(crossesWord, low, high));
  }
  case Opcode::ShiftRight: {
    Value low = (a0 >> distance) | ((a1 << 1) << (31 - distance));
    Value high = a1.as(Type::I32) >> distance.as(Type::I32);
    return select(crossesWord, high.to(Type::I64),
                  join(low, high.as(Type::U32)));
  }
  case Opcode::Equal:
    return (a0 == b0) & (a1 == b1);
  case Opcode::NotEqual:
    return !(lhs == rhs);
  case Opcode::Less:
    return select(a1 == b1, a0 < b0, a1.as(Type::I32) < b1.as(Type::I32));
  case Opcode::LessEqual:
    return !(rhs < lhs);
  default:
    llvm_unreachable("not an instruction on I64");
  }
}

Value ir::wideToFloat(Value wide) {
  // Drop digits until the number fits a word. They leave a trace in the lowest
  // bit, which lies far enough below the place where the conversion rounds.
  Value scale = wide.builder().f32(1);
  for (int digit = 0; digit < 8; ++digit) {
    Value fits = wide.to(Type::I32).to(Type::I64) == wide;
    Value sticky = ((wide & 15) != 0).to(Type::I64);
    wide = select(fits, wide, (wide >> 4) | sticky);
    scale = select(fits, scale, scale * 16);
  }
  return wide.to(Type::I32).to(Type::F32) * scale;
}
