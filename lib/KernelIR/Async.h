//===- Async.h - Work that goes on beside the threads -----------*- C++ -*-===//
//
// What NVIDIA's cards can do and Vulkan cannot spell. Asynchronous copies need
// sm_80, and all else sm_90a. A line is 16 bytes here.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELIR_ASYNC_H
#define TOSAGPU_KERNELIR_ASYNC_H

#include "KernelIR/Builder.h"

namespace tosagpu::ir {

constexpr uint32_t kWarp = 32, kWarpgroup = 4 * kWarp;
/// The rows of a GroupProduct, and the bytes along k that one instruction
/// takes.
constexpr uint32_t kGroupRows = 64, kGroupDepthBytes = 32;
/// Boxes and warpgroups use tiles whose rows have this many bytes, and whose
/// start is aligned to eight rows.
constexpr uint32_t kTileRowBytes = 128, kTileRowLines = 8;

/// Where a line of such a tile lies. The shuffle keeps rows off each other's
/// banks.
inline Value swizzled(Value row, Operand line) {
  return row * kTileRowLines + ((row % kTileRowLines) ^ line);
}

inline Value subgroupId(Builder &k) {
  return k.leaf(Opcode::SubgroupId, Type::U32);
}
/// True in one thread of the subgroup, always the same one.
Value elect(Builder &k);
/// Says that the kernel's threads start with `initial` registers, and changes
/// this warpgroup's to `count`, waiting for others to give them up.
void keepRegisters(Builder &k, uint32_t initial, uint32_t count);

/// As Builder::loadMatrix, but the fragment's lines may lie anywhere. A rhs of
/// bytes must be `transposed`.
Value loadMatrixLines(Builder &k, Type type, Shared array, bool transposed,
                      llvm::function_ref<Value(Value row, Value line)> lineAt);

/// Starts to copy a line, or to write zeros if it is not `inside`. A commit
/// ends a batch of them, and a wait leaves only the latest `pending` batches
/// unfinished. Other threads then need a barrier to see them.
void copyAsync(Shared to, Value line, uint32_t buffer, Value from,
               Value inside);
inline void commitCopies(Builder &k) { k.effect(Opcode::CopyCommit, 0, {}); }
inline void waitForCopies(Builder &k, uint32_t pending) {
  k.effect(Opcode::CopyWait, pending, {});
}

/// Shows this thread's stores in shared memory to boxes and warpgroups.
inline void asyncFence(Builder &k) { k.effect(Opcode::AsyncFence, 0, {}); }
/// A barrier for the whole cluster, which also publishes new Signals.
inline void clusterBarrier(Builder &k) {
  k.effect(Opcode::ClusterBarrier, 0, {});
}
/// Until here the kernel may overlap earlier dispatches, and touches no buffer.
/// A kernel without it waits at its start.
inline void awaitInputs(Builder &k) { k.effect(Opcode::AwaitInputs, 0, {}); }

/// One workgroup hands a turn to another, with all that it wrote before. That
/// needs the whole grid to be resident.
void awaitWord(uint32_t buffer, Value index, Value word);
void releaseWord(uint32_t buffer, Value index, Value word);

/// Barriers in shared memory. Each passes through phases, and ends one when
/// enough threads and all the expected bytes have arrived.
class Signals {
public:
  Signals(Builder &k, uint32_t count) : k(k), array(k.shared(count, 2)) {}

  void initialize(Value index, uint32_t arrivals) const;
  void arrive(Value index) const;
  /// At the same signal of another workgroup in the cluster.
  void arriveAt(Value index, Value peer) const;
  void arriveExpecting(Value index, uint32_t bytes) const;
  /// Until `phases` have ended. That must be the present count, or one more.
  void wait(Value index, Value phases) const;

private:
  friend class BoxMap;
  Builder &k;
  Shared array;
};

/// A TensorMap. One thread moves a whole tile through it.
class BoxMap {
public:
  /// The fields of TensorMap that follow from the constants.
  struct Numbers {
    Value offset;
    Values extents, strides;
    /// Only if it gathers, by spatial axis.
    Values steps, lowerCorner, upperCorner;
  };
  /// A tile in shared memory.
  struct Tile {
    Shared array;
    Value line;
  };

  BoxMap(Builder &k, const MapShape &shape, const Numbers &numbers);

  /// `at` has a coordinate for each axis, and then, if it gathers, the tap's
  /// offset along each spatial one. With `broadcast`, each workgroup of the
  /// cluster gets the tile and the signal.
  void load(Tile to, llvm::ArrayRef<Value> at, const Signals &signals,
            Value signal, bool broadcast = false) const;
  void store(Tile from, llvm::ArrayRef<Value> at) const;
  /// Until all but this thread's latest `pending` stores have read their tiles.
  void waitForStores(uint32_t pending) const {
    k.effect(Opcode::BoxStoreWait, pending, {});
  }

private:
  Builder &k;
  uint32_t number;
};

/// The registers of a GroupProduct. Unlike a Value they change in place, as the
/// tensor cores need. All threads of a warpgroup make each call together.
///
/// Sum i of a thread lies in row 16 warp + lane / 4 + i / 2 % 2 * 8, and in
/// column i / 4 * 8 + lane % 4 * 2 + i % 2.
class GroupSums {
public:
  /// They start as zeros.
  GroupSums(Builder &k, const GroupProduct &product);

  /// Products start between `begin` and `commit`. A wait leaves only the latest
  /// `pending` of such batches unfinished.
  static void begin(Builder &k) { k.effect(Opcode::GroupBegin, 0, {}); }
  static void commit(Builder &k) { k.effect(Opcode::GroupCommit, 0, {}); }
  static void wait(Builder &k, uint32_t pending) {
    k.effect(Opcode::GroupWait, pending, {});
  }

  /// `rhs` is a line in a tile's first row. So is `lhs`, or else it is four
  /// words that lie as two blocks of sums do, each word holding two. Without
  /// `add`, the product replaces the sums.
  void multiply(Shared array, llvm::ArrayRef<Value> lhs, Value rhs,
                bool add = true) const;
  /// No product of theirs may be unfinished, here and in `set`.
  Values read() const;
  void set(llvm::ArrayRef<Value> sums) const;

private:
  Builder &k;
  GroupProduct product;
  uint32_t number;
};

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_ASYNC_H
