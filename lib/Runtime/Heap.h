//===- Heap.h - Many buffers in few allocations -----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_HEAP_H
#define TOSAGPU_RUNTIME_HEAP_H

#include "Runtime/Backend.h"

#include <list>
#include <map>

namespace tosagpu {

/// Freed memory is reused at once, since the queue keeps old and new work in
/// order. So freeing a small buffer waits only if its whole slab goes.
class Heap {
public:
  static constexpr uint64_t kSlabBytes = 16 << 20;

  Heap(Backend &backend, bool mapped) : backend(backend), mapped(mapped) {}

  /// Its contents are undefined.
  DeviceBuffer allocate(uint64_t bytes);
  /// Frees the slab that is otherwise kept for later buffers.
  void trim();

private:
  struct Slab {
    std::unique_ptr<Block> block;
    /// The sizes of the ranges that are free, by their offsets.
    std::map<uint64_t, uint64_t> gaps;
    size_t leases = 0;
  };
  struct Lease;

  DeviceBuffer take(Slab &slab, uint64_t bytes);

  Backend &backend;
  bool mapped;
  std::list<Slab> slabs;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_HEAP_H
