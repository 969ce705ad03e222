//===- Arena.cpp - Placing buffers by their lifetimes ---------------------===//
//
// First fit, from the largest buffer down, packs best, but looks at every pair
// of buffers that live at the same time. Where those pairs are too many, a
// sweep through the epochs allocates and frees as a heap would.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Arena.h"

#include "Base/Bytes.h"
#include "Program/KernelBinary.h"

#include <map>
#include <set>

using namespace tosagpu;
using llvm::ArrayRef;

static uint64_t paddedBytes(const ArenaBuffer &buffer) {
  return alignUp(buffer.bytes, kBufferAlignment);
}

namespace {

/// The buffers whose lifetimes start, and those whose lifetimes end, in it.
struct Epoch {
  llvm::SmallVector<ArenaBuffer *, 2> starting, ending;
};

/// The free ranges of an arena that grows as needed.
class Heap {
public:
  /// Takes the smallest gap that fits, or else what follows the last buffer.
  uint64_t allocate(uint64_t bytes) {
    auto fit = bySize.lower_bound({bytes, 0});
    if (fit == bySize.end())
      return std::exchange(top, top + bytes);
    auto [size, start] = *fit;
    removeGap(start);
    if (size > bytes)
      addGap(start + bytes, size - bytes);
    return start;
  }

  void release(uint64_t start, uint64_t bytes) {
    uint64_t end = start + bytes;
    if (byStart.contains(end))
      end += removeGap(end);
    if (auto after = byStart.lower_bound(start); after != byStart.begin())
      if (auto [before, size] = *std::prev(after); before + size == start)
        start -= removeGap(before);
    if (end == top)
      top = start;
    else
      addGap(start, end - start);
  }

private:
  void addGap(uint64_t start, uint64_t size) {
    byStart.emplace(start, size);
    bySize.emplace(size, start);
  }
  /// Returns its size.
  uint64_t removeGap(uint64_t start) {
    uint64_t size = byStart.extract(start).mapped();
    bySize.erase({size, start});
    return size;
  }

  /// The gaps below `top`. Everything from there on is free.
  std::map<uint64_t, uint64_t> byStart;
  std::set<std::pair<uint64_t, uint64_t>> bySize;
  uint64_t top = 0;
};

} // namespace

/// Places the buffers that `takes` accepts, from `base` on. Returns where they
/// end.
static uint64_t sweep(ArrayRef<Epoch> epochs, uint64_t base,
                      llvm::function_ref<bool(const ArenaBuffer *)> takes) {
  Heap heap;
  uint64_t end = base;
  for (const Epoch &epoch : epochs) {
    for (ArenaBuffer *buffer : llvm::make_filter_range(epoch.starting, takes)) {
      buffer->offset = base + heap.allocate(paddedBytes(*buffer));
      end = std::max(end, buffer->offset + buffer->bytes);
    }
    for (ArenaBuffer *buffer : llvm::make_filter_range(epoch.ending, takes))
      heap.release(buffer->offset - base, paddedBytes(*buffer));
  }
  return end;
}

/// With `apart`, long-lived buffers get a region of their own, so that they do
/// not split the gaps that temporaries need. Returns the arena's size.
static uint64_t sweepAll(ArrayRef<Epoch> epochs, bool apart) {
  constexpr uint32_t kLongLife = 16;
  auto liesAbove = [&](const ArenaBuffer *buffer) {
    return !apart || buffer->last - buffer->first <= kLongLife;
  };
  uint64_t base = sweep(epochs, 0, std::not_fn(liesAbove));
  return sweep(epochs, alignUp(base, kBufferAlignment), liesAbove);
}

/// Takes the best of four sweeps. Buffers that grow, as a cache does, never fit
/// the gaps of earlier ones, but do when time runs backwards.
static uint64_t placeBySweep(ArrayRef<Epoch> epochs) {
  std::vector<Epoch> backwards;
  for (const Epoch &epoch : llvm::reverse(epochs))
    backwards.push_back({epoch.ending, epoch.starting});
  uint64_t least = UINT64_MAX;
  std::pair<ArrayRef<Epoch>, bool> best;
  for (ArrayRef<Epoch> order : {epochs, ArrayRef(backwards)})
    for (bool apart : {false, true})
      if (uint64_t bytes = sweepAll(order, apart); bytes < least)
        std::tie(least, best) = std::pair(bytes, std::pair(order, apart));
  return sweepAll(best.first, best.second);
}

/// First fit: each buffer takes the lowest gap among those already placed whose
/// lifetimes overlap its own. Returns the arena's size.
static uint64_t placeInOrder(ArrayRef<ArenaBuffer *> order, size_t epochs) {
  using Buffers = std::vector<const ArenaBuffer *>;
  std::vector<Buffers> liveIn(epochs), startingIn(epochs);
  uint64_t arenaBytes = 0;
  for (ArenaBuffer *buffer : order) {
    Buffers neighbours = liveIn[buffer->first];
    for (uint32_t epoch = buffer->first; epoch <= buffer->last; ++epoch) {
      if (epoch > buffer->first)
        llvm::append_range(neighbours, startingIn[epoch]);
      liveIn[epoch].push_back(buffer);
    }
    startingIn[buffer->first].push_back(buffer);
    llvm::sort(neighbours,
               [](auto *a, auto *b) { return a->offset < b->offset; });

    buffer->offset = 0;
    for (const ArenaBuffer *other : neighbours) {
      if (buffer->offset + buffer->bytes <= other->offset)
        break;
      buffer->offset =
          std::max(buffer->offset, other->offset + paddedBytes(*other));
    }
    arenaBytes = std::max(arenaBytes, buffer->offset + buffer->bytes);
  }
  return arenaBytes;
}

/// Largest first usually needs no more than the peak of live bytes. If it ends
/// above `goal`, the buffers that stick out go first in the next attempt.
static uint64_t placeByFirstFit(std::vector<ArenaBuffer *> order, size_t epochs,
                                uint64_t goal, uint64_t attempts) {
  uint64_t least = placeInOrder(order, epochs);
  auto best = order;
  while (--attempts && least > goal) {
    auto rest = std::exchange(order, {});
    for (bool sticksOut : {true, false})
      llvm::copy_if(rest, std::back_inserter(order), [&](ArenaBuffer *buffer) {
        return (buffer->offset + buffer->bytes > goal) == sticksOut;
      });
    if (uint64_t bytes = placeInOrder(order, epochs); bytes < least)
      std::tie(least, best) = std::pair(bytes, order);
  }
  return order == best ? least : placeInOrder(best, epochs);
}

uint64_t tosagpu::placeInArena(llvm::MutableArrayRef<ArenaBuffer> buffers) {
  // Large buffers go first, and small ones into the gaps that they leave.
  std::vector<ArenaBuffer *> order;
  std::vector<Epoch> epochs(1);
  for (ArenaBuffer &buffer : buffers) {
    // One that nothing uses has no first epoch.
    buffer.first = std::min(buffer.first, buffer.last);
    order.push_back(&buffer);
    epochs.resize(std::max<size_t>(epochs.size(), buffer.last + 1));
  }
  llvm::sort(order, [](ArenaBuffer *a, ArenaBuffer *b) {
    return std::tie(b->bytes, a) < std::tie(a->bytes, b);
  });
  for (ArenaBuffer *buffer : order) {
    epochs[buffer->first].starting.push_back(buffer);
    epochs[buffer->last].ending.push_back(buffer);
  }

  // An attempt takes a step for each pair of live buffers, and for each epoch
  // of each lifetime.
  uint64_t live = 0, liveBytes = 0, peakBytes = 0, steps = 1;
  for (const Epoch &epoch : epochs) {
    for (const ArenaBuffer *buffer : epoch.starting) {
      steps += live++;
      liveBytes += paddedBytes(*buffer);
    }
    steps += live;
    peakBytes = std::max(peakBytes, liveBytes);
    for (const ArenaBuffer *buffer : epoch.ending) {
      --live;
      liveBytes -= paddedBytes(*buffer);
    }
  }

  // The steps cost about as much as the rest of compiling, at most.
  constexpr uint64_t kStepsPerBuffer = 1024, kMaxAttempts = 17;
  uint64_t attempts =
      std::min(kStepsPerBuffer * buffers.size() / steps, kMaxAttempts);
  uint64_t swept = placeBySweep(epochs);
  if (attempts == 0)
    return swept;
  uint64_t fitted = placeByFirstFit(std::move(order), epochs.size(),
                                    peakBytes * 11 / 10, attempts);
  return fitted <= swept ? fitted : placeBySweep(epochs);
}
