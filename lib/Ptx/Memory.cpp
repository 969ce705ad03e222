//===- Memory.cpp - Loads, stores and barriers ----------------------------===//

#include "Ptx/Lowering.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using ir::Opcode;

Address Lowering::globalAddress(const ir::Instruction &inst,
                                uint32_t lineBytes) {
  auto advance = [&](const Operand &address, const Operand &lines) {
    return compute(arithmetic::kMulAddWide, Type::U32,
                   {lines, word(lineBytes), address});
  };
  Register address = advance(buffers[inst.detail], operand(inst, 0));
  if (inst.opcode != Opcode::Load || inst.operands.size() == 1)
    return {Space::Global, address};
  if (const auto *lines = std::get_if<Immediate>(&operand(inst, 1)))
    return {Space::Global, address, lines->bits * lineBytes};
  return {Space::Global, advance(address, operand(inst, 1))};
}

Address Lowering::sharedAddress(uint32_t array, const Operand &line,
                                uint32_t lineBytes) {
  return {Space::Shared, mulAdd(line, word(lineBytes), sharedArrays[array])};
}

void Lowering::lowerEffect(const ir::Instruction &inst) {
  auto results = [&] {
    Registers all = newRegisters(Type::B32, inst.results.size());
    for (auto [id, reg] : llvm::zip_equal(inst.results, all))
      values[id] = {reg};
    return all;
  };
  auto stored = [&] {
    Registers all;
    for (size_t i = 1; i < inst.operands.size(); ++i)
      all.push_back(inRegister(operand(inst, i)));
    return all;
  };
  auto write = [&](MemoryOp op, Type type, uint32_t bytes) {
    uint32_t lineBytes = bytes * (inst.operands.size() - 1);
    emit(Memory{op, type, globalAddress(inst, lineBytes), results(), stored()});
  };

  switch (inst.opcode) {
  case Opcode::Load:
    // A kernel that starts early lives while its inputs are still written.
    return emit(Memory{inst.detail < kernel.buffers.reads &&
                               !kernel.features.capabilities().earlyStart
                           ? memory::kLoadConstant
                           : memory::kLoad,
                       Type::B32, globalAddress(inst, inst.results.size() * 4),
                       results()});
  case Opcode::Store:
    return write(memory::kStore, Type::B32, 4);
  case Opcode::StoreByte:
    return write(memory::kStore, Type::U8, 1);
  case Opcode::StoreShort:
    return write(memory::kStore, Type::U16, 2);
  case Opcode::AtomicAnd:
    return write(memory::kAtomicAnd, Type::B32, 4);
  case Opcode::AtomicOr:
    return write(memory::kAtomicOr, Type::B32, 4);
  case Opcode::AtomicMax:
    return write(memory::kAtomicMax, Type::U32, 4);
  case Opcode::AtomicAdd:
    return write(memory::kAtomicAdd, Type::U32, 4);
  case Opcode::LoadShared:
  case Opcode::StoreShared:
    return emit(Memory{
        inst.opcode == Opcode::LoadShared ? memory::kLoad : memory::kStore,
        Type::B32,
        sharedAddress(inst.detail, operand(inst, 0),
                      (inst.results.size() + inst.operands.size() - 1) * 4),
        results(), stored()});
  case Opcode::ShuffleXor: {
    Register mine = inRegister(operand(inst, 0)),
             theirs = function.newRegister(mine.type);
    values[inst.results[0]] = {theirs};
    return emit(
        Move{move::kShuffleXor, Type::B32, theirs, mine, word(inst.detail)});
  }
  case Opcode::MatrixLoad:
  case Opcode::MatrixLoadTransposed:
    values[inst.results[0]] = loadFragment(inst);
    return;
  case Opcode::MatrixStore:
    return storeFragment(inst);
  case Opcode::SubgroupBarrier:
    return emit(Control{control::kWarpBarrier});
  case Opcode::ExchangeBarrier:
    // One fence releases what the first barrier collected, and acquires for
    // all who pass the second.
    for (ControlOp op : {control::kBarrier, control::kFence, control::kBarrier})
      emit(Control{op});
    return;
  case Opcode::Barrier:
    return emit(Control{control::kBarrier});
  default:
    llvm_unreachable("not a memory instruction");
  }
}
