//===- ArenaTest.cpp - Placing buffers by their lifetimes -----------------===//

#include "Program/Arena.h"
#include "Program/KernelBinary.h"

#include <gmock/gmock.h>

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

TEST(Arena, KeepsLiveBuffersApart) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  std::vector<ArenaBuffer> buffers(300);
  for (ArenaBuffer &buffer : buffers) {
    buffer.bytes = random() % 5000 + 1;
    buffer.first = random() % 50;
    buffer.last = buffer.first + random() % 8;
  }
  uint64_t arena = placeInArena(buffers);
  for (const ArenaBuffer &a : buffers) {
    EXPECT_EQ(a.offset % kBufferAlignment, 0u);
    EXPECT_LE(a.offset + a.bytes, arena);
    for (const ArenaBuffer &b : buffers)
      EXPECT_TRUE(&a == &b || a.last < b.first || b.last < a.first ||
                  a.offset + a.bytes <= b.offset ||
                  b.offset + b.bytes <= a.offset);
  }
}

} // namespace
