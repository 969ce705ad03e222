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

TEST(Submissions, CutALongDispatchAlongItsOutermostAxis) {
  Dispatch matmul = matmuls(1, 2048).dispatches[0];
  matmul.grid = {100, 10, 1};
  auto rowsOn = [&](const char *target) {
    Indices rows;
    for (auto [base, extents] : slicesOf(matmul, *findNamedTarget(target))) {
      EXPECT_EQ(base[1], llvm::sum_of(rows));
      EXPECT_EQ(extents[0], 100u);
      rows.push_back(extents[1]);
    }
    return rows;
  };
  EXPECT_THAT(rowsOn("mali-g610"), ElementsAre(3, 3, 4));
  EXPECT_THAT(rowsOn("rdna2"), ElementsAre(10));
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
