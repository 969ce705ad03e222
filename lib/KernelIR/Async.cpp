//===- Async.cpp - cp.async, TMA, mbarriers and wgmma ---------------------===//

#include "KernelIR/Async.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;
using llvm::to_underlying;

Value ir::elect(Builder &k) {
  Value chosen = k.define(Type::Bool);
  k.effect(Opcode::Elect, 0, {}, chosen);
  return chosen;
}

void ir::setMaxRegisters(Builder &k, uint32_t initial, uint32_t count) {
  k.declarations().registers = initial;
  k.effect(Opcode::SetMaxRegisters, count, {});
}

Value ir::loadMatrixLines(
    Builder &k, Type type, Shared array, bool transposed,
    llvm::function_ref<Value(Value row, Value line)> lineAt) {
  // For `ldmatrix`, eight threads address the rows of each 8 x 8 block. The
  // blocks go down and then across, unless the rows are a rhs's columns.
  Value lane = k.threadId() % kWarp;
  Value line = transposed ? lineAt(lane / 16 * 8 + lane % 8, lane / 8 % 2)
                          : lineAt(lane % 16, lane / 16);
  Value result = k.define(type);
  k.effect(transposed ? Opcode::MatrixLoadTransposed : Opcode::MatrixLoad,
           to_underlying(array), line, result);
  return result;
}

void ir::copyAsync(Shared to, Value line, uint32_t buffer, Value from,
                   Value inside) {
  Builder &k = line.builder();
  k.effect(Opcode::CopyAsync, buffer,
           {from, k.u32(to_underlying(to)), line, inside});
}

void ir::semaphoreWait(uint32_t buffer, Value index, Value word) {
  index.builder().effect(Opcode::SemaphoreWait, buffer, {index, word});
}

void ir::semaphoreRelease(uint32_t buffer, Value index, Value word) {
  index.builder().effect(Opcode::SemaphoreRelease, buffer, {index, word});
}

void MBarriers::initialize(Value index, uint32_t arrivals) const {
  k.effect(Opcode::MBarrierInit, to_underlying(array),
           {index, k.u32(arrivals)});
}

void MBarriers::arrive(Value index) const {
  k.effect(Opcode::MBarrierArrive, to_underlying(array), index);
}

void MBarriers::arriveAt(Value index, Value peer) const {
  k.effect(Opcode::MBarrierArrive, to_underlying(array), {index, peer});
}

void MBarriers::arriveExpecting(Value index, Operand bytes) const {
  k.effect(Opcode::MBarrierExpect, to_underlying(array),
           {index, bytes.resolve(k, Type::U32)});
}

void MBarriers::wait(Value index, Value phases) const {
  // An mbarrier knows only the parity of the last phase that ended.
  k.effect(Opcode::MBarrierWait, to_underlying(array),
           {index, (phases + 1) & 1});
}

TmaDescriptor::TmaDescriptor(Builder &k, const MapShape &shape,
                             const Numbers &numbers, Value rows)
    : k(k), shape(shape), numbers(numbers),
      number(k.declarations().maps.size()) {
  k.declarations().maps.push_back(shape);
  Values all{numbers.offset};
  for (const Values &list : {numbers.extents, numbers.strides, numbers.steps,
                             numbers.lowerCorner, numbers.upperCorner})
    all.append(list);
  all.push_back(rows);
  k.effect(Opcode::DeclareTensorMap, number, all);
}

void TmaDescriptor::load(Tile to, ArrayRef<Value> at, const MBarriers &barriers,
                         Value barrier, bool broadcast) const {
  Values all{k.u32(to_underlying(to.array)), to.line,
             k.u32(to_underlying(barriers.array)), barrier, k.u32(broadcast)};
  llvm::append_range(all, at);
  k.effect(Opcode::TmaLoad, number, all);
}

void TmaDescriptor::store(Tile from, ArrayRef<Value> at) const {
  Values all{k.u32(to_underlying(from.array)), from.line};
  llvm::append_range(all, at);
  k.effect(Opcode::TmaStore, number, all);
}

static Type accumulatorType(const WgmmaShape &shape) {
  return isFloat(shape.lhs) ? Type::F32 : Type::I32;
}

WgmmaAccumulators::WgmmaAccumulators(Builder &k, const WgmmaShape &shape)
    : k(k), shape(shape), number(k.declarations().wgmmaShapes.size()) {
  k.declarations().wgmmaShapes.push_back(shape);
  set(Values(shape.accumulatorsPerThread(),
             k.number(accumulatorType(shape), 0)));
}

void WgmmaAccumulators::multiply(Shared array, ArrayRef<Value> lhs, Value rhs,
                                 bool add) const {
  Values all{k.u32(to_underlying(array)), k.number(Type::Bool, add), rhs};
  llvm::append_range(all, lhs);
  k.effect(Opcode::WgmmaMulAdd, number, all);
}

Values WgmmaAccumulators::read() const {
  Values acc;
  while (acc.size() < shape.accumulatorsPerThread())
    acc.push_back(k.define(accumulatorType(shape)));
  k.effect(Opcode::WgmmaRead, number, {}, acc);
  return acc;
}

void WgmmaAccumulators::set(ArrayRef<Value> acc) const {
  k.effect(Opcode::WgmmaSet, number, acc);
}
