//===- Lowering.cpp - The entry point, control flow and registers ---------===//

#include "Ptx/Lowering.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using ir::Opcode;
using llvm::ArrayRef;

static bool has(const ir::Region &region, Opcode opcode) {
  return llvm::any_of(region.instructions, [&](const ir::Instruction &inst) {
    return inst.opcode == opcode || has(inst.body, opcode);
  });
}

bool ptx::canLower(const ir::Kernel &kernel) {
  return llvm::is_contained({0u, kWarpSize}, kernel.features.subgroupSize) &&
         (!kernel.matrixUnit ||
          llvm::is_contained(kPtxMatrixUnits, *kernel.matrixUnit));
}

Function ptx::lower(const ir::Kernel &kernel, ArrayRef<uint32_t> constants,
                    std::string name) {
  assert(canLower(kernel) && constants.size() == kernel.constantCount);
  Function function = Lowering(kernel, constants).run();
  function.name = std::move(name);
  return function;
}

PtxCode tosagpu::writePtx(const ir::Kernel &kernel,
                          ArrayRef<uint32_t> constants, std::string title) {
  Function function = lower(kernel, constants, "kernel");
  function.body.insert(function.body.begin(), {Comment{std::move(title)}});
  return {print(function), function.maps,
          /*resident=*/has(kernel.body, Opcode::SemaphoreWait),
          /*startsEarly=*/kernel.features.capabilities().earlyStart,
          /*elastic=*/has(kernel.body, Opcode::WorkgroupCount)};
}

Function Lowering::run() && {
  function.parameters = kernel.buffers.total();
  function.threads = kernel.localSize;
  function.cluster = kernel.cluster;
  function.registersPerThread = kernel.registers;
  wgmmaAccumulators.resize(kernel.wgmmaShapes.size());
  for (uint32_t i = 0; i < function.parameters; ++i) {
    Registers pair = newRegisters(Type::B64, 2);
    emit(Memory{memory::kLoad,
                Type::U64,
                {Space::Param, Symbol{Space::Param, i}},
                {pair[0]}});
    emit(Move{move::kToGlobal, Type::U64, pair[1], pair[0]});
    buffers.push_back(pair[1]);
  }
  layOutSharedMemory();
  thread = copy(Special::Thread);
  if (kernel.features.capabilities().earlyStart &&
      !has(kernel.body, Opcode::GridDependencyWait))
    gridDependencyWait();
  lowerRegion(kernel.body);
  emit(Control{control::kReturn});
  return std::move(function);
}

/// Places the best aligned sizes first, so that the arrays need no padding.
void Lowering::layOutSharedMemory() {
  auto bytesOf = [&](size_t i) {
    return kernel.sharedArrays[i].lines * kernel.sharedArrays[i].wordsPerLine *
           4;
  };
  auto order = llvm::to_vector(llvm::seq(kernel.sharedArrays.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    return std::pair(llvm::countr_zero(bytesOf(a)), a) >
           std::pair(llvm::countr_zero(bytesOf(b)), b);
  });
  Register start = copy(Symbol{Space::Shared, 0});
  sharedArrays.resize(order.size());
  uint32_t offset = 0;
  for (size_t i : order)
    sharedArrays[i] =
        compute(arithmetic::kAdd, Type::U32,
                {start, word(std::exchange(offset, offset + bytesOf(i)))});
}

void Lowering::lowerRegion(const ir::Region &region) {
  for (const ir::Instruction &inst : region.instructions) {
    if (inst.opcode == Opcode::If)
      lowerIf(inst);
    else if (inst.opcode == Opcode::For)
      lowerFor(inst);
    else if (inst.opcode > Opcode::For)
      lowerAsync(inst);
    else if (!isPure(inst.opcode))
      lowerEffect(inst);
    else
      values[inst.results[0]] =
          inst.operands.empty() ? Parts{lowerLeaf(inst)} : lowerPure(inst);
  }
}

Operand Lowering::lowerLeaf(const ir::Instruction &inst) {
  switch (inst.opcode) {
  case Opcode::Literal:
    switch (kernel.types[inst.results[0]]) {
    case ir::Type::Bool:
      return copy(Immediate{Type::Pred, inst.detail});
    case ir::Type::F32:
      return Immediate{Type::F32, inst.detail};
    default:
      return word(inst.detail);
    }
  case Opcode::Constant:
    return word(constants[inst.detail]);
  case Opcode::ThreadId:
    return thread;
  case Opcode::WorkgroupCount:
    return copy(Special::GridX);
  case Opcode::SubgroupId: {
    Register shared = function.newRegister(Type::B32);
    emit(Move{move::kBroadcast, Type::B32, shared, divide(thread, kWarpSize)});
    return shared;
  }
  case Opcode::WorkgroupId: {
    Register linear = copy(Special::BlockZ);
    for (auto [extent, position] : {std::pair{Special::GridY, Special::BlockY},
                                    {Special::GridX, Special::BlockX}}) {
      Registers pair = inRegisters({extent, position});
      linear = mulAdd(linear, pair[0], pair[1]);
    }
    return linear;
  }
  default:
    llvm_unreachable("not a leaf");
  }
}

void Lowering::lowerIf(const ir::Instruction &inst) {
  Label after{labels++};
  declare(inst.results, ArrayRef(inst.operands).drop_front());
  emit(Control{control::kBranch, after}, inRegister(operand(inst, 0)));
  lowerRegion(inst.body);
  assign(inst.results, inst.body.yields);
  emit(after);
}

void Lowering::unroll(const ir::Instruction &inst, uint32_t iterations) {
  ArrayRef<ir::ValueId> state = ArrayRef(inst.operands).drop_front();
  auto rename = [&](ArrayRef<ir::ValueId> names) {
    auto parts =
        llvm::map_to_vector(state, [&](ir::ValueId id) { return values[id]; });
    for (auto [name, part] : llvm::zip_equal(names, parts))
      values[name] = std::move(part);
  };
  for (uint32_t i = 0; i < iterations; ++i) {
    rename(ArrayRef(inst.body.arguments).drop_front());
    values[inst.body.arguments[0]] = {word(i)};
    lowerRegion(inst.body);
    state = inst.body.yields;
  }
  rename(inst.results);
}

void Lowering::lowerFor(const ir::Instruction &inst) {
  // PTX can forbid unrolling, but cannot ask for it.
  constexpr uint32_t kMostUnrolled = 16;
  if (uint32_t iterations = number(inst, 0);
      iterations == 1 || (iterations && iterations <= kMostUnrolled &&
                          inst.detail == llvm::to_underlying(ir::Unroll::Yes)))
    return unroll(inst, iterations);

  Label head{labels++}, after{labels++};
  Register iteration = copy(word(0));
  values[inst.body.arguments[0]] = {iteration};
  ArrayRef<ir::ValueId> state = ArrayRef(inst.body.arguments).drop_front();
  declare(state, ArrayRef(inst.operands).drop_front());

  emit(head);
  if (inst.detail == llvm::to_underlying(ir::Unroll::No))
    emit(Control{control::kNoUnroll});
  emit(Control{control::kBranch, after},
       compute(arithmetic::kLess, Type::U32, {iteration, operand(inst, 0)}));
  lowerRegion(inst.body);
  assign(state, inst.body.yields);
  emit(
      Arithmetic{arithmetic::kAdd, Type::U32, iteration, {iteration, word(1)}});
  emit(Control{control::kBranch, head});
  emit(after);
  for (auto [result, last] : llvm::zip_equal(inst.results, state))
    values[result] = values[last];
}

void Lowering::declare(ArrayRef<ir::ValueId> ids,
                       ArrayRef<ir::ValueId> initial) {
  for (auto [id, first] : llvm::zip_equal(ids, initial)) {
    values[id] = values[first];
    for (Operand &part : values[id])
      part = copy(part);
  }
}

void Lowering::assign(ArrayRef<ir::ValueId> to, ArrayRef<ir::ValueId> from) {
  // A loop may yield its own state in another order. The assembler drops the
  // copies that were not needed.
  std::vector<Move> moves;
  for (auto [target, source] : llvm::zip_equal(to, from))
    for (auto [slot, part] : llvm::zip_equal(values[target], values[source]))
      moves.push_back({move::kCopy, typeOf(slot), slot, copy(part)});
  for (Move &move : moves)
    emit(std::move(move));
}

Type Lowering::typeOf(const Operand &operand) {
  if (const auto *reg = std::get_if<Register>(&operand))
    return reg->type;
  const auto *number = std::get_if<Immediate>(&operand);
  return number ? number->type : Type::B32;
}

Register Lowering::copy(const Operand &operand) {
  Register result = function.newRegister(typeOf(operand));
  emit(Move{move::kCopy, result.type, result, operand});
  return result;
}

Register Lowering::inRegister(const Operand &operand) {
  const auto *reg = std::get_if<Register>(&operand);
  return reg ? *reg : copy(operand);
}

Registers Lowering::inRegisters(ArrayRef<Operand> operands) {
  Registers all;
  for (const Operand &operand : operands)
    all.push_back(inRegister(operand));
  return all;
}

Registers Lowering::newRegisters(Type type, size_t count) {
  Registers all;
  while (all.size() < count)
    all.push_back(function.newRegister(type));
  return all;
}

Register Lowering::compute(ArithmeticOp op, Type type,
                           ArrayRef<Operand> operands) {
  Type held = type == Type::F32 || type == Type::Pred ? type : Type::B32;
  if (op.text.starts_with("setp"))
    held = Type::Pred;
  else if (op == arithmetic::kMulAddWide)
    held = Type::B64;
  Register result = function.newRegister(held);
  emit(Arithmetic{op, type, result, llvm::to_vector<3>(operands)});
  return result;
}
