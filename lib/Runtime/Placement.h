//===- Placement.h - Where a Program's buffers lie in memory ----*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_PLACEMENT_H
#define TOSAGPU_RUNTIME_PLACEMENT_H

#include "Program/Program.h"

namespace tosagpu {

/// A byte in one of a Placement's blocks.
struct Place {
  uint32_t block = 0;
  uint64_t offset = 0;

  Place operator+(uint64_t bytes) const { return {block, offset + bytes}; }
  Place operator-(uint64_t bytes) const { return {block, offset - bytes}; }
};

/// Packs buffers into few blocks, since devices limit the count of allocations.
struct Placement {
  std::vector<uint64_t> blockBytes;
  /// One for each of the Program's buffers.
  std::vector<Place> places;
};

/// With a `margin`, a multiple of kBufferAlignment, the arena is not used:
/// every buffer lies alone, with that many spare bytes or more on both sides.
Placement placeBuffers(const Program &program, uint64_t maxBlockBytes,
                       uint64_t margin = 0);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_PLACEMENT_H
