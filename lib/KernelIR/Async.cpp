//===- Async.cpp - Work that goes on beside the threads -------------------===//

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

void ir::keepRegisters(Builder &k, uint32_t initial, uint32_t count) {
  k.declarations().registers = initial;
  k.effect(Opcode::KeepRegisters, count, {});
}

Value ir::loadMatrixLines(
    Builder &k, Type type, Shared array, bool transposed,
    llvm::function_ref<Value(Value row, Value line)> lineAt) {
  // Eight threads name the rows of each block. The blocks go down and then
  // across, unless the rows are a rhs's columns.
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

void ir::awaitWord(uint32_t buffer, Value index, Value word) {
  index.builder().effect(Opcode::AwaitWord, buffer, {index, word});
}

void ir::releaseWord(uint32_t buffer, Value index, Value word) {
  index.builder().effect(Opcode::ReleaseWord, buffer, {index, word});
}

void Signals::initialize(Value index, uint32_t arrivals) const {
  k.effect(Opcode::SignalInit, to_underlying(array), {index, k.u32(arrivals)});
}

void Signals::arrive(Value index) const {
  k.effect(Opcode::SignalArrive, to_underlying(array), index);
}

void Signals::arriveAt(Value index, Value peer) const {
  k.effect(Opcode::SignalArrive, to_underlying(array), {index, peer});
}

void Signals::arriveExpecting(Value index, uint32_t bytes) const {
  k.effect(Opcode::SignalExpect, to_underlying(array), {index, k.u32(bytes)});
}

void Signals::wait(Value index, Value phases) const {
  // A barrier knows only the parity of the last phase that ended.
  k.effect(Opcode::SignalWait, to_underlying(array), {index, (phases + 1) & 1});
}

BoxMap::BoxMap(Builder &k, const MapShape &shape, const Numbers &numbers)
    : k(k), number(k.declarations().maps.size()) {
  k.declarations().maps.push_back(shape);
  Values all{numbers.offset};
  for (const Values &list : {numbers.extents, numbers.strides, numbers.steps,
                             numbers.lowerCorner, numbers.upperCorner})
    all.append(list);
  k.effect(Opcode::DeclareMap, number, all);
}

void BoxMap::load(Tile to, ArrayRef<Value> at, const Signals &signals,
                  Value signal, bool broadcast) const {
  Values all{k.u32(to_underlying(to.array)), to.line,
             k.u32(to_underlying(signals.array)), signal, k.u32(broadcast)};
  llvm::append_range(all, at);
  k.effect(Opcode::BoxLoad, number, all);
}

void BoxMap::store(Tile from, ArrayRef<Value> at) const {
  Values all{k.u32(to_underlying(from.array)), from.line};
  llvm::append_range(all, at);
  k.effect(Opcode::BoxStore, number, all);
}

static Type sumType(const GroupProduct &product) {
  return isFloat(product.lhs) ? Type::F32 : Type::I32;
}

GroupSums::GroupSums(Builder &k, const GroupProduct &product)
    : k(k), product(product), number(k.declarations().groupProducts.size()) {
  k.declarations().groupProducts.push_back(product);
  set(Values(product.sumsPerThread(), k.number(sumType(product), 0)));
}

void GroupSums::multiply(Shared array, ArrayRef<Value> lhs, Value rhs,
                         bool add) const {
  Values all{k.u32(to_underlying(array)), k.number(Type::Bool, add), rhs};
  llvm::append_range(all, lhs);
  k.effect(Opcode::GroupMulAdd, number, all);
}

Values GroupSums::read() const {
  Values sums;
  while (sums.size() < product.sumsPerThread())
    sums.push_back(k.define(sumType(product)));
  k.effect(Opcode::GroupRead, number, {}, sums);
  return sums;
}

void GroupSums::set(ArrayRef<Value> sums) const {
  k.effect(Opcode::GroupSet, number, sums);
}
