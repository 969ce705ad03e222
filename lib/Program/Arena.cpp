//===- Arena.cpp - Placing buffers by their lifetimes ---------------------===//

#include "Program/Arena.h"

#include "Program/KernelBinary.h"

using namespace tosagpu;

/// First fit: each buffer takes the lowest gap among those already placed whose
/// lifetimes overlap its own. Returns the arena's size.
static uint64_t placeInOrder(llvm::ArrayRef<ArenaBuffer *> order) {
  std::vector<std::vector<const ArenaBuffer *>> placedIn;
  uint64_t arenaBytes = 0;
  for (ArenaBuffer *buffer : order) {
    placedIn.resize(std::max<size_t>(placedIn.size(), buffer->last + 1));
    std::vector<const ArenaBuffer *> neighbours;
    for (uint32_t epoch = buffer->first; epoch <= buffer->last; ++epoch) {
      for (const ArenaBuffer *other : placedIn[epoch])
        if (epoch == std::max(buffer->first, other->first))
          neighbours.push_back(other);
      placedIn[epoch].push_back(buffer);
    }
    llvm::sort(neighbours,
               [](auto *a, auto *b) { return a->offset < b->offset; });

    buffer->offset = 0;
    for (const ArenaBuffer *other : neighbours) {
      if (buffer->offset + buffer->bytes <= other->offset)
        break;
      buffer->offset =
          std::max(buffer->offset, llvm::alignTo(other->offset + other->bytes,
                                                 kBufferAlignment));
    }
    arenaBytes = std::max(arenaBytes, buffer->offset + buffer->bytes);
  }
  return arenaBytes;
}

static uint64_t peakOfLiveBytes(llvm::ArrayRef<ArenaBuffer> buffers) {
  std::vector<uint64_t> live{0};
  for (const ArenaBuffer &buffer : buffers) {
    live.resize(std::max<size_t>(live.size(), buffer.last + 1));
    for (uint32_t epoch = buffer.first; epoch <= buffer.last; ++epoch)
      live[epoch] += llvm::alignTo(buffer.bytes, kBufferAlignment);
  }
  return *llvm::max_element(live);
}

uint64_t tosagpu::placeInArena(llvm::MutableArrayRef<ArenaBuffer> buffers) {
  // Large buffers go first, and small ones into the gaps that they leave.
  auto order = llvm::to_vector(llvm::make_pointer_range(buffers));
  llvm::sort(order, [](ArenaBuffer *a, ArenaBuffer *b) {
    return std::tie(b->bytes, a) < std::tie(a->bytes, b);
  });

  // That order usually needs no more than the peak of live bytes. If it does,
  // the buffers that end above the goal go first in the next attempt.
  constexpr int kMaxRetries = 16;
  uint64_t goal = peakOfLiveBytes(buffers) * 11 / 10,
           least = placeInOrder(order);
  auto best = order;
  for (int retry = 0; retry < kMaxRetries && least > goal; ++retry) {
    auto rest = std::exchange(order, {});
    for (bool sticksOut : {true, false})
      llvm::copy_if(rest, std::back_inserter(order), [&](ArenaBuffer *buffer) {
        return (buffer->offset + buffer->bytes > goal) == sticksOut;
      });
    if (uint64_t bytes = placeInOrder(order); bytes < least)
      std::tie(least, best) = std::pair(bytes, order);
  }
  return order == best ? least : placeInOrder(best);
}
