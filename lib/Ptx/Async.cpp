//===- Async.cpp - Copies, signals and turns ------------------------------===//

#include "KernelIR/Async.h"
#include "Ptx/Lowering.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using ir::Opcode;

static constexpr uint32_t kSignalBytes = 8;

/// Those that are one instruction, with `detail` as its count.
static constexpr std::pair<Opcode, ControlOp> kControls[] = {
    {Opcode::CopyCommit, ControlOp::CopyCommit},
    {Opcode::CopyWait, ControlOp::CopyWait},
    {Opcode::BoxStoreWait, ControlOp::BoxWait},
    {Opcode::AsyncFence, ControlOp::AsyncFence},
    {Opcode::GroupBegin, ControlOp::GroupFence},
    {Opcode::GroupCommit, ControlOp::GroupCommit},
    {Opcode::GroupWait, ControlOp::GroupWait}};

/// The next kernel is started only after the wait, so that no more than one
/// sits idle on the cores.
void Lowering::awaitInputs() {
  emit(Control{ControlOp::AwaitGrids});
  emit(Control{ControlOp::StartGrids});
}

void Lowering::spin(llvm::function_ref<Register()> attempt) {
  Label again{labels++};
  emit(again);
  Register done = attempt();
  emit(Control{ControlOp::Branch, again}, done);
}

Address Lowering::tileAddress(const ir::Instruction &inst, size_t i,
                              uint32_t lineBytes) {
  return sharedAddress(number(inst, i), operand(inst, i + 1), lineBytes);
}

Register Lowering::narrow(const Operand &operand) {
  Register wide = inRegister(operand), result = function.newRegister(Type::B16);
  emit(Convert{Rounding::Exact, Type::U16, Type::U32, result, {wide}});
  return result;
}

void Lowering::lowerSignal(const ir::Instruction &inst) {
  Address address = sharedAddress(inst.detail, operand(inst, 0), kSignalBytes);
  const Operand &value = operand(inst, inst.operands.size() - 1);
  switch (inst.opcode) {
  case Opcode::SignalInit:
    return emit(Signal{SignalOp::Initialize, address, value});
  case Opcode::SignalExpect:
    return emit(Signal{SignalOp::ArriveExpecting, address, value});
  case Opcode::SignalWait:
    return spin([&] {
      Register ended = function.newRegister(Type::Pred);
      emit(Signal{SignalOp::TryWait, address, value, ended});
      return ended;
    });
  default:
    if (inst.operands.size() == 2) {
      Register remote = function.newRegister(Type::B32);
      emit(Move{MoveOp::ToPeer, Type::U32, remote, address.base, value});
      address = {Space::Cluster, remote};
    }
    emit(Signal{SignalOp::Arrive, address});
  }
}

void Lowering::declareMap(const ir::Instruction &inst) {
  const ir::MapShape &shape = kernel.maps[inst.detail];
  TensorMap map{.buffer = shape.buffer,
                .elementBytes = shape.elementBytes,
                .offset = number(inst, 0),
                .box = {shape.box.begin(), shape.box.end()},
                .steps = {1},
                .swizzle = ir::kTileRowBytes};
  size_t next = 1;
  auto take = [&]<typename T>(std::vector<T> &list, uint32_t count) {
    while (count--)
      list.push_back(static_cast<T>(number(inst, next++)));
  };
  uint32_t spatial = shape.gathers ? shape.rank - 2 : 0;
  take(map.extents, shape.rank);
  take(map.strides, shape.rank - 1);
  take(map.steps, spatial);
  take(map.lowerCorner, spatial);
  take(map.upperCorner, spatial);
  map.steps.resize(shape.rank, 1);
  function.maps.push_back(std::move(map));

  Registers pair = newRegisters(Type::B64, 2);
  emit(Move{MoveOp::Copy, Type::B64, pair[0],
            Symbol{Space::Param, function.parameters + inst.detail}});
  emit(Move{MoveOp::FromParam, Type::U64, pair[1], pair[0]});
  maps.push_back(pair[1]);
  Register others =
      compute(ArithmeticOp::NotEqual, Type::U32, {thread, word(0)});
  emit(BoxCopy{BoxOp::PrefetchMap, pair[1]}, others);
}

void Lowering::copyBox(const ir::Instruction &inst) {
  bool loads = inst.opcode == Opcode::BoxLoad;
  BoxCopy box{.op = loads ? BoxOp::Load : BoxOp::Store,
              .map = maps[inst.detail],
              .tile = tileAddress(inst, 0)};
  for (size_t i = loads ? 5 : 2; i < inst.operands.size(); ++i) {
    if (box.coordinates.size() < kernel.maps[inst.detail].rank)
      box.coordinates.push_back(inRegister(operand(inst, i)));
    else
      box.offsets.push_back(narrow(operand(inst, i)));
  }
  if (loads) {
    box.signal = tileAddress(inst, 2, kSignalBytes);
    if (number(inst, 4))
      box.receivers = narrow(word((1 << kernel.cluster) - 1));
  }
  emit(std::move(box));
  if (!loads)
    emit(Control{ControlOp::BoxCommit});
}

void Lowering::lowerAsync(const ir::Instruction &inst) {
  for (auto [opcode, op] : kControls)
    if (opcode == inst.opcode)
      return emit(Control{.op = op, .count = inst.detail});

  switch (inst.opcode) {
  case Opcode::CopyAsync:
    return emit(
        LineCopy{tileAddress(inst, 1), globalAddress(inst, kLineBytes),
                 compute(ArithmeticOp::Not, Type::Pred, operand(inst, 3))});
  case Opcode::DeclareMap:
    return declareMap(inst);
  case Opcode::BoxLoad:
  case Opcode::BoxStore:
    return copyBox(inst);
  case Opcode::SignalInit:
  case Opcode::SignalArrive:
  case Opcode::SignalExpect:
  case Opcode::SignalWait:
    return lowerSignal(inst);
  case Opcode::AwaitInputs:
    return awaitInputs();
  case Opcode::AwaitWord:
    return spin([&] {
      Register seen = function.newRegister(Type::B32);
      emit(Memory{
          MemoryOp::LoadAcquire, Type::B32, globalAddress(inst, 4), {seen}});
      return compute(ArithmeticOp::Equal, Type::U32, {seen, operand(inst, 1)});
    });
  case Opcode::ReleaseWord:
    return emit(Memory{MemoryOp::StoreRelease,
                       Type::B32,
                       globalAddress(inst, 4),
                       {},
                       {inRegister(operand(inst, 1))}});
  case Opcode::ClusterBarrier:
    emit(Control{ControlOp::SignalFence});
    if (kernel.cluster == 1)
      return emit(Control{ControlOp::Barrier});
    emit(Control{ControlOp::ClusterArrive});
    return emit(Control{ControlOp::ClusterWait});
  case Opcode::Elect:
    values[inst.results[0]] = {function.newRegister(Type::Pred)};
    return emit(Move{MoveOp::Elect, Type::Pred, values[inst.results[0]][0]});
  case Opcode::KeepRegisters:
    return emit(Control{.op = inst.detail < kernel.registers
                                  ? ControlOp::LowerRegisters
                                  : ControlOp::RaiseRegisters,
                        .count = inst.detail});
  default:
    return lowerGroupSums(inst);
  }
}
