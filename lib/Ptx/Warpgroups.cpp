//===- Warpgroups.cpp - Lowering wgmma ------------------------------------===//

#include "Ptx/Lowering.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using namespace tosagpu::ptx::arithmetic;

/// A matrix descriptor counts in lines. The low word has the start and the
/// distance between blocks, and the high one that between groups of eight rows,
/// and the swizzle.
Register Lowering::describeTile(uint32_t array, const Operand &line,
                                uint32_t blockLines) {
  constexpr uint32_t kStartMask = 0x3fff, kEightRows = 64,
                     kSwizzle128 = 1 << 30;
  Register first =
      compute(kShiftRight, Type::U32, {sharedArrays[array], word(4)});
  // The address also says which workgroup of a cluster this is.
  first = compute(kAnd, Type::B32, {first, word(kStartMask)});
  first = compute(kOr, Type::B32, {first, word(blockLines << 16)});
  Register descriptor = function.newRegister(Type::B64);
  emit(Move{move::kCopy, Type::B64, descriptor,
            inRegisters({compute(kAdd, Type::U32, {first, line}),
                         word(kEightRows | kSwizzle128)})});
  return descriptor;
}

void Lowering::lowerWgmma(const ir::Instruction &inst) {
  const ir::WgmmaShape &shape = kernel.wgmmaShapes[inst.detail];
  Registers &acc = wgmmaAccumulators[inst.detail];
  if (acc.empty())
    acc = newRegisters(isFloat(shape.lhs) ? Type::F32 : Type::B32,
                       shape.accumulatorsPerThread());

  if (inst.opcode == ir::Opcode::WgmmaSet) {
    for (auto [i, reg] : llvm::enumerate(acc))
      emit(Move{move::kCopy, reg.type, reg, operand(inst, i)});
    return;
  }
  if (inst.opcode == ir::Opcode::WgmmaRead) {
    for (auto [id, reg] : llvm::zip_equal(inst.results, acc))
      values[id] = {copy(reg)};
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
  Register rhs = describeTile(array, operand(inst, 2), shape.rhsBlockLines);
  emit(Wgmma{acc, factorType(shape.lhs), factorType(shape.rhs), lhs, rhs,
             inRegister(operand(inst, 1)), shape.rhsBlockLines != 0});
}
