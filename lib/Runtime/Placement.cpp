//===- Placement.cpp - Where a Program's buffers lie in memory ------------===//

#include "Runtime/Placement.h"

#include "llvm/Support/MathExtras.h"

using namespace tosagpu;

/// The limit on a block that holds several buffers. Larger ones would save
/// nothing, and are harder for a driver to allocate.
static constexpr uint64_t kSharedBlockBytes = uint64_t{256} << 20;

Placement tosagpu::placeBuffers(const Program &program, uint64_t maxBlockBytes,
                                uint64_t margin) {
  assert(margin % kBufferAlignment == 0 && "margins must keep the alignment");
  Placement placement;
  uint64_t limit = std::min(maxBlockBytes, kSharedBlockBytes);

  // First fit. What exceeds the limit gets a block to itself.
  auto allocate = [&](uint64_t bytes) {
    bytes += margin + std::max(margin, kReadSlack);
    auto fits = [&](uint64_t used) {
      return llvm::alignTo(used, kBufferAlignment) + bytes <= limit;
    };
    uint32_t block = bytes > limit ? placement.blockBytes.size()
                                   : llvm::find_if(placement.blockBytes, fits) -
                                         placement.blockBytes.begin();
    if (block == placement.blockBytes.size())
      placement.blockBytes.push_back(0);
    uint64_t start =
        llvm::alignTo(placement.blockBytes[block], kBufferAlignment);
    // Fills work in whole words.
    placement.blockBytes[block] = llvm::alignTo(start + bytes, 4);
    return Place{block, start + margin};
  };

  std::optional<Place> arena;
  if (!margin)
    arena = allocate(program.arenaBytes);
  placement.places.resize(program.buffers.size());
  for (auto [buffer, place] :
       llvm::zip_equal(program.buffers, placement.places))
    if (!buffer.whole)
      place = arena && buffer.kind == Buffer::Kind::Arena
                  ? *arena + buffer.offset
                  : allocate(buffer.bytes);
  for (auto [buffer, place] :
       llvm::zip_equal(program.buffers, placement.places))
    if (buffer.whole)
      place = placement.places[*buffer.whole] + buffer.offset;
  return placement;
}
