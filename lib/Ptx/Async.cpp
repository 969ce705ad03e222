//===- Async.cpp - cp.async, TMA, mbarriers and semaphores ----------------===//

#include "KernelIR/Async.h"
#include "Ptx/Lowering.h"

using namespace tosagpu;
using namespace tosagpu::ptx;
using ir::Opcode;

static constexpr uint32_t kMBarrierBytes = 8;

/// The opcodes that become one instruction, with `detail` as its count.
static constexpr std::pair<Opcode, ControlOp> kControls[] = {
    {Opcode::CopyCommit, control::kCopyCommit},
    {Opcode::CopyWait, control::kCopyWait},
    {Opcode::TmaStoreWait, control::kTmaWait},
    {Opcode::AsyncFence, control::kAsyncFence},
    {Opcode::WgmmaBegin, control::kWgmmaFence},
    {Opcode::WgmmaCommit, control::kWgmmaCommit},
    {Opcode::WgmmaWait, control::kWgmmaWait}};

/// The next kernel is started only after the wait, so that no more than one
/// sits idle on the SMs.
void Lowering::gridDependencyWait() {
  emit(Control{control::kAwaitGrids});
  emit(Control{control::kStartGrids});
}

void Lowering::spin(llvm::function_ref<Register()> attempt) {
  Label again{labels++};
  emit(again);
  Register done = attempt();
  emit(Control{control::kBranch, again}, done);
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

void Lowering::lowerMBarrier(const ir::Instruction &inst) {
  Address address =
      sharedAddress(inst.detail, operand(inst, 0), kMBarrierBytes);
  const Operand &value = operand(inst, inst.operands.size() - 1);
  switch (inst.opcode) {
  case Opcode::MBarrierInit:
    return emit(MBarrier{mbarrier::kInitialize, address, value});
  case Opcode::MBarrierExpect:
    return emit(MBarrier{mbarrier::kArriveExpecting, address, value});
  case Opcode::MBarrierWait:
    return spin([&] {
      Register ended = function.newRegister(Type::Pred);
      emit(MBarrier{mbarrier::kTryWait, address, value, ended});
      return ended;
    });
  default:
    if (inst.operands.size() == 2) {
      Register remote = function.newRegister(Type::B32);
      emit(Move{move::kToPeer, Type::U32, remote, address.base, value});
      address = {Space::Cluster, remote};
    }
    emit(MBarrier{mbarrier::kArrive, address});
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
  map.box[1] = number(inst, next);
  map.steps.resize(shape.rank, 1);
  function.maps.push_back(std::move(map));

  Registers pair = newRegisters(Type::B64, 2);
  emit(Move{move::kCopy, Type::B64, pair[0],
            Symbol{Space::Param, function.parameters + inst.detail}});
  emit(Move{move::kFromParam, Type::U64, pair[1], pair[0]});
  maps.push_back(pair[1]);
  Register others =
      compute(arithmetic::kNotEqual, Type::U32, {thread, word(0)});
  emit(TmaCopy{TmaOp::PrefetchMap, pair[1]}, others);
}

void Lowering::copyByTma(const ir::Instruction &inst) {
  bool loads = inst.opcode == Opcode::TmaLoad;
  TmaCopy tma{.op = loads ? TmaOp::Load : TmaOp::Store,
              .map = maps[inst.detail],
              .tile = tileAddress(inst, 0)};
  for (size_t i = loads ? 5 : 2; i < inst.operands.size(); ++i) {
    if (tma.coordinates.size() < kernel.maps[inst.detail].rank)
      tma.coordinates.push_back(inRegister(operand(inst, i)));
    else
      tma.offsets.push_back(narrow(operand(inst, i)));
  }
  if (loads) {
    tma.mbarrier = tileAddress(inst, 2, kMBarrierBytes);
    if (number(inst, 4))
      tma.receivers = narrow(word((1 << kernel.cluster) - 1));
  }
  emit(std::move(tma));
  if (!loads)
    emit(Control{control::kTmaCommit});
}

void Lowering::lowerAsync(const ir::Instruction &inst) {
  for (auto [opcode, op] : kControls)
    if (opcode == inst.opcode)
      return emit(Control{.op = op, .count = inst.detail});

  switch (inst.opcode) {
  case Opcode::CopyAsync:
    return emit(
        LineCopy{tileAddress(inst, 1), globalAddress(inst, kLineBytes),
                 compute(arithmetic::kNot, Type::Pred, operand(inst, 3))});
  case Opcode::DeclareTensorMap:
    return declareMap(inst);
  case Opcode::TmaLoad:
  case Opcode::TmaStore:
    return copyByTma(inst);
  case Opcode::MBarrierInit:
  case Opcode::MBarrierArrive:
  case Opcode::MBarrierExpect:
  case Opcode::MBarrierWait:
    return lowerMBarrier(inst);
  case Opcode::GridDependencyWait:
    return gridDependencyWait();
  case Opcode::SemaphoreWait:
    return spin([&] {
      Register seen = function.newRegister(Type::B32);
      emit(Memory{
          memory::kLoadAcquire, Type::B32, globalAddress(inst, 4), {seen}});
      return compute(arithmetic::kEqual, Type::U32, {seen, operand(inst, 1)});
    });
  case Opcode::SemaphoreRelease:
    return emit(Memory{memory::kStoreRelease,
                       Type::B32,
                       globalAddress(inst, 4),
                       {},
                       {inRegister(operand(inst, 1))}});
  case Opcode::ClusterBarrier:
    emit(Control{control::kInitFence});
    if (kernel.cluster == 1)
      return emit(Control{control::kBarrier});
    emit(Control{control::kClusterArrive});
    return emit(Control{control::kClusterWait});
  case Opcode::Elect:
    values[inst.results[0]] = {function.newRegister(Type::Pred)};
    return emit(Move{move::kElect, Type::Pred, values[inst.results[0]][0]});
  case Opcode::SetMaxRegisters:
    return emit(Control{.op = inst.detail < kernel.registers
                                  ? control::kFewerRegs
                                  : control::kMoreRegs,
                        .count = inst.detail});
  default:
    return lowerWgmma(inst);
  }
}
