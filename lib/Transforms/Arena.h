//===- Arena.h - Placing buffers by their lifetimes -------------*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_ARENA_H
#define TOSAGPU_TRANSFORMS_ARENA_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>

namespace tosagpu {

struct ArenaBuffer {
  uint64_t bytes = 0;
  /// The first and the last epoch (the dispatches between two barriers) in
  /// which the buffer is in use.
  uint32_t first = 0, last = 0;
  uint64_t offset = 0;
};

/// Sets aligned offsets such that buffers overlap only if their lifetimes do
/// not, and returns the arena's size.
uint64_t placeInArena(llvm::MutableArrayRef<ArenaBuffer> buffers);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_ARENA_H
