//===- Async.h - cp.async, TMA, mbarriers and wgmma -------------*- C++ -*-===//
//
// NVIDIA's asynchronous instructions, which Vulkan lacks. `cp.async` needs
// sm_80, and all else sm_90a. A line is 16 bytes here.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELIR_ASYNC_H
#define TOSAGPU_KERNELIR_ASYNC_H

#include "KernelIR/Builder.h"

namespace tosagpu::ir {

constexpr uint32_t kWarp = 32, kWarpsPerGroup = 4;
constexpr uint32_t kWarpgroup = kWarpsPerGroup * kWarp;
/// The m of one wgmma instruction, and its k in bytes.
constexpr uint32_t kWgmmaRows = 64, kWgmmaBytesK = 32;
/// TMA and wgmma use shared-memory tiles whose rows have this many bytes, and
/// whose start is aligned to eight rows.
constexpr uint32_t kTileRowBytes = 128, kTileRowLines = 8;

/// Where a line lies in a TMA or wgmma tile. The 128-byte swizzle avoids bank
/// conflicts between rows.
inline Value swizzled(Value row, Operand line) {
  return row * kTileRowLines + ((row % kTileRowLines) ^ line);
}

inline Value subgroupId(Builder &k) {
  return k.leaf(Opcode::SubgroupId, Type::U32);
}
/// True in one thread of the subgroup, always the same one.
Value elect(Builder &k);
/// `setmaxnreg`: declares that threads start with `initial` registers, and
/// changes this warpgroup's to `count`, waiting for others to give them up.
void setMaxRegisters(Builder &k, uint32_t initial, uint32_t count);

/// As Builder::loadMatrix, but the fragment's lines may lie anywhere. A rhs of
/// bytes must be `transposed`.
Value loadMatrixLines(Builder &k, Type type, Shared array, bool transposed,
                      llvm::function_ref<Value(Value row, Value line)> lineAt);

/// `cp.async`: starts to copy a line, or to write zeros if it is not `inside`.
/// A commit ends a group of copies, and a wait leaves only the latest `pending`
/// groups unfinished. Other threads then need a barrier to see the data.
void copyAsync(Shared to, Value line, uint32_t buffer, Value from,
               Value inside);
inline void commitCopies(Builder &k) { k.effect(Opcode::CopyCommit, 0, {}); }
inline void waitForCopies(Builder &k, uint32_t pending) {
  k.effect(Opcode::CopyWait, pending, {});
}

/// Makes this thread's stores to shared memory visible to TMA and wgmma.
inline void asyncFence(Builder &k) { k.effect(Opcode::AsyncFence, 0, {}); }
/// A barrier for the whole cluster, which also publishes new MBarriers.
inline void clusterBarrier(Builder &k) {
  k.effect(Opcode::ClusterBarrier, 0, {});
}
/// Until here the kernel may overlap earlier dispatches, and touches no buffer.
/// A kernel without it waits at its start.
inline void gridDependencyWait(Builder &k) {
  k.effect(Opcode::GridDependencyWait, 0, {});
}

/// A grid-wide semaphore: a wait spins until another workgroup releases `word`,
/// and then sees all that it wrote. The whole grid must be resident.
void semaphoreWait(uint32_t buffer, Value index, Value word);
void semaphoreRelease(uint32_t buffer, Value index, Value word);

/// An array of mbarriers in shared memory. Each ends its current phase when
/// enough threads and all the expected bytes have arrived.
class MBarriers {
public:
  MBarriers(Builder &k, uint32_t count) : k(k), array(k.shared(count, 2)) {}

  void initialize(Value index, uint32_t arrivals) const;
  void arrive(Value index) const;
  /// Arrives at the same mbarrier of another workgroup in the cluster.
  void arriveAt(Value index, Value peer) const;
  void arriveExpecting(Value index, Operand bytes) const;
  /// Waits until `phases` have ended: the present count, or one more.
  void wait(Value index, Value phases) const;

private:
  friend class TmaDescriptor;
  Builder &k;
  Shared array;
};

/// A tensor map, through which one thread has TMA move a whole tile.
class TmaDescriptor {
public:
  /// The fields of TensorMap that follow from the constants.
  struct Numbers {
    Value offset;
    Values extents, strides;
    /// Only in im2col mode, by spatial axis.
    Values steps, lowerCorner, upperCorner;
  };
  /// A tile in shared memory.
  struct Tile {
    Shared array;
    Value line;
  };

  TmaDescriptor(Builder &k, const MapShape &shape, const Numbers &numbers)
      : TmaDescriptor(k, shape, numbers, k.u32(shape.box[1])) {}
  /// Another map, for tiles of fewer `rows`. Those follow from the constants.
  TmaDescriptor withRows(Value rows) const { return {k, shape, numbers, rows}; }

  /// `at` has a coordinate for each axis, and then, in im2col mode, the tap's
  /// offset along each spatial one. With `broadcast` (multicast), the tile and
  /// its arrival reach each workgroup of the cluster.
  void load(Tile to, llvm::ArrayRef<Value> at, const MBarriers &barriers,
            Value barrier, bool broadcast = false) const;
  void store(Tile from, llvm::ArrayRef<Value> at) const;
  /// Waits until all but this thread's latest `pending` stores have been read.
  void waitForStores(uint32_t pending) const {
    k.effect(Opcode::TmaStoreWait, pending, {});
  }

private:
  TmaDescriptor(Builder &k, const MapShape &shape, const Numbers &numbers,
                Value rows);

  Builder &k;
  MapShape shape;
  Numbers numbers;
  uint32_t number;
};

/// The accumulators of a wgmma. Unlike a Value they change in place, as the
/// tensor cores need. All threads of a warpgroup make each call together.
///
/// Accumulator i of a thread lies in row 16 warp + lane / 4 + i / 2 % 2 * 8,
/// and in column i / 4 * 8 + lane % 4 * 2 + i % 2.
class WgmmaAccumulators {
public:
  /// The accumulators start as zeros.
  WgmmaAccumulators(Builder &k, const WgmmaShape &shape);

  /// MMAs are issued between `begin` and `commit`, which ends a group of them.
  /// A wait leaves only the latest `pending` groups unfinished.
  static void begin(Builder &k) { k.effect(Opcode::WgmmaBegin, 0, {}); }
  static void commit(Builder &k) { k.effect(Opcode::WgmmaCommit, 0, {}); }
  static void wait(Builder &k, uint32_t pending) {
    k.effect(Opcode::WgmmaWait, pending, {});
  }

  /// `rhs` is a line in a tile's first row. So is `lhs`, or else it is four
  /// words that lie as two blocks of accumulators do, each word holding two.
  /// Without `add`, the result replaces the accumulators.
  void multiply(Shared array, llvm::ArrayRef<Value> lhs, Value rhs,
                bool add = true) const;
  /// Here and in `set`, no MMA into these accumulators may be in flight.
  Values read() const;
  void set(llvm::ArrayRef<Value> acc) const;

private:
  Builder &k;
  WgmmaShape shape;
  uint32_t number;
};

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_ASYNC_H
