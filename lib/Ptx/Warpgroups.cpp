//===- Warpgroups.cpp - Products of a whole warpgroup ---------------------===//

#include "Ptx/Lowering.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using Op = ArithmeticOp;

/// A matrix descriptor counts in lines. The low word has the start and the
/// distance between blocks, and the high one that between groups of eight rows,
/// and the swizzle.
Register Lowering::describeTile(uint32_t array, const Operand &line,
                                uint32_t blockLines) {
  constexpr uint32_t kStartMask = 0x3fff, kEightRows = 64,
                     kSwizzle128 = 1 << 30;
  Register first =
      compute(Op::ShiftRight, Type::U32, {sharedArrays[array], word(4)});
  // The address also says which workgroup of a cluster this is.
  first = compute(Op::And, Type::B32, {first, word(kStartMask)});
  first = compute(Op::Or, Type::B32, {first, word(blockLines << 16)});
  Register descriptor = function.newRegister(Type::B64);
  emit(Move{MoveOp::Copy, Type::B64, descriptor,
            inRegisters({compute(Op::Add, Type::U32, {first, line}),
                         word(kEightRows | kSwizzle128)})});
  return descriptor;
}

void Lowering::lowerGroupSums(const ir::Instruction &inst) {
  const ir::GroupProduct &product = kernel.groupProducts[inst.detail];
  Registers &sums = groupSums[inst.detail];
  if (sums.empty())
    sums = newRegisters(isFloat(product.lhs) ? Type::F32 : Type::B32,
                        product.sumsPerThread());

  if (inst.opcode == ir::Opcode::GroupSet) {
    for (auto [i, sum] : llvm::enumerate(sums))
      emit(Move{MoveOp::Copy, sum.type, sum, operand(inst, i)});
    return;
  }
  if (inst.opcode == ir::Opcode::GroupRead) {
    for (auto [id, sum] : llvm::zip_equal(inst.results, sums))
      values[id] = {copy(sum)};
    return;
  }

  constexpr size_t kLhs = 3;
  uint32_t array = number(inst, 0);
  Registers lhs;
  if (inst.operands.size() == kLhs + 1)
    lhs = {describeTile(array, operand(inst, kLhs), 0)};
  else
    for (size_t i = kLhs; i < inst.operands.size(); ++i)
      lhs.push_back(inRegister(operand(inst, i)));
  Register rhs = describeTile(array, operand(inst, 2), product.rhsBlockLines);
  emit(GroupTensorCore{sums, factorType(product.lhs), factorType(product.rhs),
                       lhs, rhs, inRegister(operand(inst, 1)),
                       product.rhsBlockLines != 0});
}
