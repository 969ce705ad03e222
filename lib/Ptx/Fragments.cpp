//===- Fragments.cpp - Matrices in a warp's registers ---------------------===//

#include "Ptx/Lowering.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using llvm::ArrayRef;
using namespace tosagpu::ptx::arithmetic;

// `mma.sync` takes eight columns, so a rhs or an accumulator is its left half
// and then its right. Each register is part of a block of eight rows (of a rhs,
// columns) by 16 bytes: a thread has the row lane / 4, and the word lane % 4.
static constexpr size_t kOperandRegisters = 4, kAccumulatorRegisters = 8;

Type ptx::factorType(ElementType type) {
  switch (type) {
  case ElementType::F16:
    return Type::F16;
  case ElementType::BF16:
    return Type::BF16;
  case ElementType::F8E4M3:
    return Type::E4M3;
  case ElementType::F8E5M2:
    return Type::E5M2;
  default:
    return Type::S8;
  }
}

Register Lowering::laneBits(uint32_t first, uint32_t count) {
  Register shifted = compute(kShiftRight, Type::U32, {thread, word(first)});
  return compute(kAnd, Type::B32, {shifted, word((1 << count) - 1)});
}

Parts Lowering::splatFragment(const ir::Instruction &inst) {
  if (kernel.types[inst.results[0]] == ir::Type::MatrixAccumulator)
    return Parts(kAccumulatorRegisters, operand(inst, 0));
  Register byte = compute(kAnd, Type::B32, {operand(inst, 0), word(0xff)});
  return Parts(kOperandRegisters,
               compute(kMul, Type::U32, {byte, word(0x01010101)}));
}

Parts Lowering::multiplyFragments(const ir::Instruction &inst) {
  Registers lhs = inRegisters(values[inst.operands[0]]);
  ArrayRef<Operand> rhs = values[inst.operands[1]],
                    addend = values[inst.operands[2]];
  Parts acc;
  for (size_t half : {0, 1}) {
    Registers results =
        newRegisters(typeOf(addend[0]), kAccumulatorRegisters / 2);
    emit(TensorCore{.op = TensorCoreOp::MulAdd,
                    .results = results,
                    .factor = factorType(kernel.matrixUnit->operand),
                    .lhs = lhs,
                    .rhs = inRegisters(rhs.slice(2 * half, 2)),
                    .addend = inRegisters(addend.slice(4 * half, 4))});
    acc.append(results.begin(), results.end());
  }
  return acc;
}

Parts Lowering::loadFragment(const ir::Instruction &inst) {
  bool isRhs = kernel.types[inst.results[0]] == ir::Type::MatrixRhs;
  bool rowsRunAlongK =
      !isRhs || inst.opcode == ir::Opcode::MatrixLoadTransposed;
  assert(isRhs || inst.opcode == ir::Opcode::MatrixLoad);
  if (!rowsRunAlongK && accumulatorType() != Type::F32)
    return gatherBytes(inst);

  // Without a stride, each thread has named its line as `loadMatrixLines` does.
  Operand start = sharedArrays[inst.detail];
  if (inst.operands.size() > 1) {
    bool acrossFirst = isRhs && rowsRunAlongK;
    Register within = laneBits(0, 3);
    Register row = mulAdd(laneBits(acrossFirst ? 4 : 3, 1), word(8), within);
    Register line =
        mulAdd(row, operand(inst, 1), laneBits(acrossFirst ? 3 : 4, 1));
    start = sharedAddress(inst.detail, line).base;
  }
  // Added last, a fragment's place becomes an offset in the instruction.
  Address address{Space::Shared,
                  mulAdd(operand(inst, 0), word(kLineBytes), start)};
  Registers results = newRegisters(Type::B32, kOperandRegisters);
  emit(TensorCore{rowsRunAlongK ? TensorCoreOp::LoadMatrices
                                : TensorCoreOp::LoadMatricesTransposed,
                  results, address});
  return {results.begin(), results.end()};
}

/// Loads an i8 rhs byte by byte, since `ldmatrix` transposes only pairs.
Parts Lowering::gatherBytes(const ir::Instruction &inst) {
  uint32_t stride = std::get<Immediate>(operand(inst, 1)).bits;
  Address first = sharedAddress(
      inst.detail, mulAdd(laneBits(0, 2), word(4 * stride), operand(inst, 0)));
  Register base = compute(kAdd, Type::U32, {first.base, laneBits(2, 3)});
  Parts words;
  for (uint32_t i = 0; i < kOperandRegisters; ++i) {
    Operand packed = word(0);
    for (uint32_t byte = 0; byte < 4; ++byte) {
      uint32_t row = i % 2 * 16 + byte, column = i / 2 * 8;
      Register loaded = function.newRegister(Type::B32);
      emit(Memory{memory::kLoad,
                  Type::U8,
                  {Space::Shared, base, row * stride * kLineBytes + column},
                  {loaded}});
      packed = mulAdd(loaded, word(1 << (8 * byte)), packed);
    }
    words.push_back(packed);
  }
  return words;
}

/// A thread has two neighbouring accumulators in each 8 x 8 block.
void Lowering::storeFragment(const ir::Instruction &inst) {
  uint32_t stride = std::get<Immediate>(operand(inst, 1)).bits;
  Address row = sharedAddress(
      inst.detail, mulAdd(laneBits(2, 3), word(stride), operand(inst, 0)));
  Register base = mulAdd(laneBits(0, 2), word(8), row.base);
  ArrayRef<Operand> acc = values[inst.operands[2]];
  for (uint32_t block = 0; block < 4; ++block) {
    uint32_t offset = (block % 2 * 8 * stride + block / 2 * 2) * kLineBytes;
    emit(Memory{memory::kStore,
                Type::B32,
                {Space::Shared, base, offset},
                {},
                inRegisters(acc.slice(size_t{2} * block, 2))});
  }
}
