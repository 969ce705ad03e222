//===- Builder.h - Building a kernel ----------------------------*- C++ -*-===//
//
// C++ `if` and `for` run while the kernel is built; `when` and `fold` run on
// the device. C++ leaves the order of a call's operands open, so an expression
// holds at most one call with effects (a load, say). Pure instructions may be
// built in any order: `finish` sorts them.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELIR_BUILDER_H
#define TOSAGPU_KERNELIR_BUILDER_H

#include "KernelIR/Value.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>

namespace tosagpu::ir {

/// Names an array in the workgroup's shared memory.
enum class Shared : uint32_t {};

class Builder {
public:
  Builder(Features features, uint32_t localSize, BufferCounts buffers);
  Builder(const Builder &) = delete;

  /// Drops unused instructions and puts the rest in a reproducible order.
  Kernel finish() &&;

  const Features &features() const { return kernel.features; }
  uint32_t localSize() const { return kernel.localSize; }
  BufferCounts buffers() const { return kernel.buffers; }

  /// Rules out conversions of 16-bit floats that may flush subnormals.
  void keepHalfSubnormals() { mayFlushHalves = false; }
  bool keepsHalfSubnormals() const { return !mayFlushHalves; }
  bool convertsHalves() const {
    return mayFlushHalves ? features().half : features().halfSubnormals;
  }

  /// Where a 16-bit float lay before it was widened.
  struct Half {
    ElementType type;
    Value word;
    uint32_t slot;
  };
  /// Returns `value`.
  Value noteOrigin(Value value, const Half &origin) {
    origins.emplace(value.id(), origin);
    return value;
  }
  /// Null unless one was noted for this `type`.
  const Half *originOf(Value value, ElementType type) const;

  Value number(Type type, int64_t value);
  Value u32(uint32_t value) { return number(Type::U32, value); }
  Value f32(float value);
  /// Declares the next specialization constant, a U32.
  Value constant();
  Value threadId() { return leaf(Opcode::ThreadId, Type::U32); }
  Value workgroupId() { return leaf(Opcode::WorkgroupId, Type::U32); }

  /// `line` counts runs of 1, 2 or 4 words, as many as are moved. A
  /// `displacement` is added to it without wrapping around, so loads from one
  /// `line` share their address.
  Values load(uint32_t buffer, Value line, uint32_t words,
              std::optional<Value> displacement = std::nullopt);
  void store(uint32_t buffer, Value line, llvm::ArrayRef<Value> words);
  /// StoreByte, StoreShort or an atomic.
  void update(Opcode opcode, uint32_t buffer, Value index, Value word);
  Value atomicAdd(uint32_t buffer, Value index, Value word);
  /// Lets a written buffer be loaded too, after an `exchangeBarrier`.
  void exchange(uint32_t buffer) { kernel.exchanged.push_back(buffer); }
  void exchangeBarrier() { effect(Opcode::ExchangeBarrier, 0, {}); }

  Shared shared(uint32_t lines, uint32_t wordsPerLine = 1);
  /// Makes `array` at least `lines` long.
  void reserve(Shared array, uint32_t lines);
  Values load(Shared array, Value line);
  void store(Shared array, Value line, llvm::ArrayRef<Value> words);
  /// PTX only: 1, 2 or 4 words, at an `index` that counts runs of as many.
  Values loadPart(Shared array, Value index, uint32_t words);
  void storePart(Shared array, Value index, llvm::ArrayRef<Value> words);
  /// These two barriers order accesses to shared memory only.
  void barrier() { effect(Opcode::Barrier, 0, {}); }
  void subgroupBarrier() { effect(Opcode::SubgroupBarrier, 0, {}); }
  Value shuffleXor(Value word, uint32_t mask);

  void useMatrixUnit(MatrixUnit unit) { kernel.matrixUnit = unit; }

  Value loadMatrix(Type type, Shared array, Value line, uint32_t stride,
                   bool transposed);
  void storeMatrix(Shared array, Value line, uint32_t stride, Value matrix);

  /// Builds `body` only to learn from it, and keeps none of its instructions.
  void rehearse(llvm::function_ref<void()> body);
  void when(Value condition, llvm::function_ref<void()> body);
  /// What `body` returns where `condition` holds, and `otherwise` elsewhere.
  Values choose(Value condition, llvm::function_ref<Values()> body,
                llvm::ArrayRef<Value> otherwise);
  /// Passes `state` through `body(i, state)` for each i below `iterations`,
  /// which should follow from constants alone, or be the `min` of anything and
  /// such a number, so that it is bounded before a launch.
  Values fold(Value iterations, llvm::ArrayRef<Value> state,
              llvm::function_ref<Values(Value, Values)> body,
              Unroll unroll = Unroll::Auto);

  /// Appends a pure instruction. Kernels use the operators in Value.h.
  Value compute(Opcode opcode, Type type, llvm::ArrayRef<Value> operands,
                uint32_t detail = 0);
  Type typeOf(ValueId value) const { return kernel.types[value]; }
  std::optional<uint32_t> literalBits(Value value) const;

  // For instructions that have their own interface, as those in Async.h do.
  Value define(Type type);
  Value leaf(Opcode opcode, Type type, uint32_t detail = 0);
  void effect(Opcode opcode, uint32_t detail, llvm::ArrayRef<Value> operands,
              llvm::ArrayRef<Value> results = {}, Region body = {});
  Kernel &declarations() { return kernel; }

private:
  Values defineLike(llvm::ArrayRef<Value> models);
  Values loadWords(Opcode opcode, uint32_t source, llvm::ArrayRef<Value> place,
                   uint32_t words);
  Region nest(llvm::ArrayRef<Value> arguments,
              llvm::function_ref<Values()> body);

  Kernel kernel;
  bool mayFlushHalves = true;
  /// The region that receives new instructions.
  Region *current = &kernel.body;
  /// Each leaf is built once, and placed at the kernel's start.
  std::map<std::tuple<Opcode, Type, uint32_t>, ValueId> leaves;
  std::map<ValueId, uint32_t> literals;
  std::map<ValueId, Half> origins;
};

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_BUILDER_H
