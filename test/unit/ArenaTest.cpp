//===- ArenaTest.cpp - Placing buffers by their lifetimes -----------------===//

#include "Transforms/Arena.h"
#include "Program/KernelBinary.h"

#include <gmock/gmock.h>

#include <numeric>
#include <random>

using namespace tosagpu;

namespace {

TEST(Arena, ReusesMemoryAlongAChain) {
  std::vector<ArenaBuffer> chain;
  chain.reserve(10);
  for (uint32_t i = 0; i < 10; ++i)
    chain.push_back({1024, i, i + 1});
  EXPECT_EQ(placeInArena(chain), 2048u);
}

/// As in models: most buffers are read soon, and some skip far ahead.
TEST(Arena, StaysNearThePeakOfLiveBytes) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<ArenaBuffer> buffers;
    std::vector<uint64_t> live(250);
    for (uint32_t epoch = 0; epoch < 200; ++epoch) {
      uint32_t last = epoch + 1 + random() % (random() % 4 ? 2 : 30);
      buffers.push_back({(random() % 16 + 1) << 16, epoch, last});
      for (uint32_t during = epoch; during <= last; ++during)
        live[during] += buffers.back().bytes;
    }
    EXPECT_LE(placeInArena(buffers), *llvm::max_element(live) * 6 / 5);
  }
}

/// Long lifetimes make too many pairs of live buffers for first fit.
TEST(Arena, StaysNearThePeakWithThousandsOfLiveBuffers) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  constexpr uint32_t kEpochs = 20000, kLongest = 8000;
  std::vector<ArenaBuffer> buffers;
  std::vector<int64_t> change(kEpochs + kLongest + 2);
  for (uint32_t epoch = 0; epoch < kEpochs; ++epoch) {
    uint32_t last = epoch + 1 + random() % (random() % 2 ? 2 : kLongest);
    uint32_t bytes = (random() % 16 + 1) << 16;
    buffers.push_back({bytes, epoch, last});
    change[epoch] += bytes;
    change[last + 1] -= bytes;
  }
  std::partial_sum(change.begin(), change.end(), change.begin());
  EXPECT_LE(placeInArena(buffers), *llvm::max_element(change) * 6 / 5);
}

/// An unrolled decode: each step copies a cache into a longer one, and leaves a
/// small result.
TEST(Arena, StaysNearThePeakBesideAGrowingCache) {
  constexpr uint64_t kRow = 4096;
  for (uint32_t steps : {600, 1200, 5000}) {
    std::vector<ArenaBuffer> buffers;
    for (uint32_t step = 0; step < steps; ++step) {
      buffers.push_back({(step + 1) * kRow, 2 * step, 2 * step + 2});
      buffers.push_back({kRow, 2 * step + 1, 2 * steps});
    }
    EXPECT_LE(placeInArena(buffers), 3 * kRow * steps * 6 / 5) << steps;
  }
}

TEST(Arena, KeepsLiveBuffersApart) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  for (auto [count, longest] : {std::pair(300u, 8u), {5000u, 50u}}) {
    std::vector<ArenaBuffer> buffers(count);
    for (ArenaBuffer &buffer : buffers) {
      buffer.bytes = random() % 5000 + 1;
      buffer.first = random() % 50;
      buffer.last = buffer.first + random() % longest;
    }
    uint64_t arena = placeInArena(buffers);
    for (const ArenaBuffer &a : buffers) {
      EXPECT_EQ(a.offset % kBufferAlignment, 0u);
      EXPECT_LE(a.offset + a.bytes, arena);
      EXPECT_TRUE(llvm::all_of(buffers, [&](const ArenaBuffer &b) {
        return &a == &b || a.last < b.first || b.last < a.first ||
               a.offset + a.bytes <= b.offset || b.offset + b.bytes <= a.offset;
      }));
    }
  }
}

} // namespace
