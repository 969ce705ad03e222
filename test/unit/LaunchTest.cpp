//===- LaunchTest.cpp - Geometry, split-K, estimates and the chooser ------===//

#include "KernelIR/Builder.h"
#include "Launch/Chooser.h"

#include <gmock/gmock.h>

#include <random>

using namespace tosagpu;
using enum ElementType;
using testing::ElementsAre;

namespace {

TEST(Grid, FoldsPastTheLimitWithLittleWaste) {
  EXPECT_THAT(foldGrid(65535, Target()), ElementsAre(65535, 1, 1));
  EXPECT_THAT(foldGrid(65537, Target()), ElementsAre(32769, 2, 1));
  EXPECT_THAT(foldGrid(uint64_t{65535} * 65535 + 1, Target()),
              ElementsAre(65535, 32768, 2));
}

TEST(Vectorization, TakesTheWidestLineThatSatisfiesAll) {
  EXPECT_EQ(Vectorization().within(16, F16).length(), 8u);
  EXPECT_EQ(Vectorization().within(16, F16).dividing(0).dividing(-12).length(),
            4u);
  EXPECT_EQ(Vectorization().within(16, I8).covering(3).length(), 4u);
  EXPECT_EQ(Vectorization().dividing(7).length(), 1u);
}

TEST(Walk, MergesOnlyAxesThatEveryTensorContinues) {
  Walk walk = collapse({2, 1, 3, 4}, {Shape{12, 12, 4, 1}, Shape{0, 0, 4, 1}});
  ASSERT_EQ(walk.size(), 2u);
  EXPECT_EQ(walk[0].extent, 12);
  EXPECT_THAT(walk[1].strides, ElementsAre(12, 0));
}

TEST(SplitK, CoversKExactlyWithNoEmptySplit) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  auto upTo = [&](int64_t most) {
    return static_cast<int64_t>(random() % most + 1);
  };
  for (int trial = 0; trial < 2000; ++trial) {
    SplitKProblem problem{upTo(300), upTo(5000), upTo(2000) - 1,
                          SplitKReduction::Relay, upTo(4000)};
    auto choices = splitKChoices(problem, Target());
    ASSERT_EQ(choices.front().splits, ceilDiv(problem.steps, problem.maxSteps));
    for (const SplitK &split : choices) {
      ASSERT_LE(split.steps, problem.maxSteps);
      ASSERT_EQ(split.splits, ceilDiv(problem.steps, split.steps));
      // A relay would deadlock with more workgroups than fit the device.
      if (split.reduction == SplitKReduction::Relay) {
        ASSERT_LE(problem.tiles * split.splits, problem.slots);
      }
    }
  }
}

TEST(SplitK, LeavesAFullDeviceAlone) {
  EXPECT_EQ(splitKChoices({.tiles = 256, .steps = 100, .slots = 256}, Target())
                .size(),
            1u);
  EXPECT_GT(
      splitKChoices({.tiles = 16, .steps = 100, .slots = 256}, Target()).size(),
      1u);
}

TEST(CostModel, CountsWholeWavesOnTheBusiestUnit) {
  Target target;
  auto time = [&](int64_t tasks) {
    return estimateTime({.engine = Engine::Mma,
                         .tasks = tasks,
                         .threadsPerTask = 128,
                         .split = {1, 64},
                         .multiplyAdds = 1 << 19},
                        target);
  };
  EXPECT_EQ(time(1), time(target.computeUnits));
  EXPECT_GT(time(target.computeUnits + 1), 1.5 * time(target.computeUnits));
}

/// An empty kernel of so many threads, named by that number.
struct Threads final : Variant {
  explicit Threads(uint32_t count) : count(count) {}

  std::string str() const override { return std::to_string(count); }
  const char *whyInvalid() const override { return nullptr; }
  ir::BufferCounts buffers() const override { return {}; }
  ir::Kernel build() const override {
    return ir::Builder({}, count, {}).finish();
  }

  uint32_t count;
};

Candidate offer(uint32_t threads, double estimate) {
  return {{{std::make_shared<Threads>(threads)}}, estimate};
}

std::string chosen(const Candidates &candidates, const Tuner &tuner = {}) {
  Target target;
  return Chooser(target, tuner).choose(candidates).launches.at(0).key->str();
}

TEST(Chooser, TakesTheLeastEstimateThatTheTargetRuns) {
  EXPECT_EQ(chosen({offer(32, 3), offer(256, 1), offer(64, 2)}), "64");
  EXPECT_EQ(chosen({offer(32, 1), offer(64, 1)}), "32");
}

TEST(Chooser, LetsATunerRankOnlyWhatTheTargetRuns) {
  Candidates candidates{offer(32, 3), offer(256, 1), offer(64, 2)};
  EXPECT_EQ(chosen(candidates, llvm::cantFail(preferKeys("32"))), "32");
  EXPECT_EQ(chosen(candidates, llvm::cantFail(preferKeys("256"))), "64");
}

TEST(Chooser, GivesEachRefusalOnceIfNoneIsLeft) {
  Target target;
  Candidate none = Chooser(target).choose(
      {offer(512, 2), offer(256, 1), offer(32, 1) + offer(512, 2)});
  EXPECT_TRUE(none.launches.empty());
  EXPECT_THAT(none.refusals,
              ElementsAre(Refusal{Refusal::Reason::WorkgroupSize, 256, 128},
                          Refusal{Refusal::Reason::WorkgroupSize, 512, 128}));
}

} // namespace
