//===- SubmissionsTest.cpp - Splitting and following, without a device ----===//

#include "Runtime/Submissions.h"
#include "Outcomes.h"

#include "llvm/ADT/Sequence.h"

using namespace tosagpu;
using namespace tosagpu::test;
using testing::ElementsAre;
using Indices = std::vector<uint32_t>;

/// Each dispatch is a matmul of two matrices of `size` squared.
static Program matmuls(size_t count, uint64_t size) {
  Dispatch matmul{.bytesMoved = 12 * size * size,
                  .flops = 2 * size * size * size};
  return {.dispatches = std::vector(count, matmul)};
}

static Indices lengths(const Program &program, uint32_t computeUnits) {
  Indices result;
  for (const Segment &segment :
       submissionsOf(program, {.computeUnits = computeUnits}))
    result.push_back(segment.end - segment.begin);
  return result;
}

/// The dispatches between one wait of the host and the next.
static std::vector<Indices> follow(llvm::ArrayRef<Segment> segments,
                                   std::vector<bool> conditions) {
  std::vector<Indices> waits(1);
  auto run = [&](uint32_t index) {
    llvm::append_range(waits.back(),
                       llvm::seq(segments[index].begin, segments[index].end));
  };
  auto holds = [&](uint32_t) -> bool {
    waits.emplace_back();
    return conditions.at(waits.size() - 2);
  };
  followControlFlow(segments, std::nullopt, run, holds);
  return waits;
}

TEST(Submissions, AreFewerOnALargerDevice) {
  EXPECT_THAT(lengths(matmuls(200, 1024), 32), ElementsAre(43, 43, 43, 43, 28));
  EXPECT_THAT(lengths(matmuls(200, 1024), 256), ElementsAre(200));
  EXPECT_THAT(lengths(matmuls(12, 1024), 1), ElementsAre(10, 2));
}

TEST(Submissions, CountBytesAndLaunches) {
  Program copies{.dispatches = std::vector(3, Dispatch{.bytesMoved = 1 << 30})};
  EXPECT_THAT(lengths(copies, 8), ElementsAre(2, 1));
  EXPECT_THAT(lengths(matmuls(30000, 1), 256), testing::SizeIs(2));
}

TEST(Submissions, AreSharedOnlyByBriefRuns) {
  EXPECT_TRUE(isBrief(matmuls(5, 1024), {}));
  EXPECT_FALSE(isBrief(matmuls(6, 1024), {}));
}

TEST(Submissions, GiveAHugeDispatchOneToItself) {
  Program program = matmuls(5, 16);
  program.dispatches[0].flops = program.dispatches[3].flops = UINT64_MAX;
  EXPECT_THAT(lengths(program, 32), ElementsAre(1, 2, 1, 1));
}

TEST(Submissions, AreShorterOnAPhone) {
  EXPECT_THAT(submissionsOf(matmuls(12, 1024), *findNamedTarget("mali-g610")),
              testing::SizeIs(6));
}

TEST(Submissions, CutALongDispatchIntoRangesOfWorkgroups) {
  auto lengthsOn = [](const char *name, int64_t size,
                      std::array<uint32_t, 3> grid) {
    Dispatch matmul = matmuls(1, size).dispatches[0];
    matmul.grid = grid;
    Indices lengths;
    uint32_t next = 0;
    for (auto [base, extents] : slicesOf(matmul, *findNamedTarget(name))) {
      EXPECT_EQ(base[1] * extents[0] + base[0], next);
      EXPECT_LE(std::max(base[0] + extents[0], base[1] + extents[1]), 65535u);
      next += lengths.emplace_back(extents[0] * extents[1]);
    }
    EXPECT_EQ(next, grid[0] * grid[1]);
    return lengths;
  };
  EXPECT_THAT(lengthsOn("mali-g610", 2048, {500, 2, 1}),
              ElementsAre(333, 333, 334));
  EXPECT_THAT(lengthsOn("rdna2", 2048, {500, 2, 1}), ElementsAre(1000));
  EXPECT_THAT(lengthsOn("mali-g610", 2048, {2, 1, 1}), ElementsAre(1, 1));
  EXPECT_GT(lengthsOn("mali-g610", 8192, {32769, 2, 1}).size(), 100u);
  EXPECT_THAT(lengthsOn("mali-g610", 2048, {65535, 16, 1}),
              testing::SizeIs(64));
}

TEST(Submissions, FollowEachOtherWithoutAWait) {
  std::vector<Segment> pieces = submissionsOf(matmuls(3, 8192), {});
  EXPECT_THAT(pieces, testing::SizeIs(3));
  EXPECT_THAT(follow(pieces, {}), ElementsAre(Indices{0, 1, 2}));
}

TEST(Submissions, KeepLoopsAndBranchesWhenSplit) {
  // 0 1; while (2 3) { if () { 4 5 } }; 6
  Program program = matmuls(7, 8192);
  program.segments = {{0, 2, 1},
                      {2, 4, 2, /*condition=*/0, /*otherwise=*/5},
                      {4, 4, 3, /*condition=*/0, /*otherwise=*/4},
                      {4, 6, 4},
                      {6, 6, 1},
                      {6, 7, 6}};
  std::vector<Segment> pieces = submissionsOf(program, {});
  EXPECT_THAT(pieces, testing::SizeIs(9));
  EXPECT_THAT(follow(pieces, {false}),
              ElementsAre(Indices{0, 1, 2, 3}, Indices{6}));
  EXPECT_THAT(follow(pieces, {true, true, true, false, false}),
              ElementsAre(Indices{0, 1, 2, 3}, Indices{}, Indices{4, 5, 2, 3},
                          Indices{}, Indices{2, 3}, Indices{6}));
}
