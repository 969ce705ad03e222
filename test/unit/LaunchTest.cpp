//===- LaunchTest.cpp - Launches for described devices --------------------===//

#include "Launch/Plans.h"
#include "Launch/Products.h"
#include "Program/Arena.h"

#include <gmock/gmock.h>

#include <random>

using namespace tosagpu;
using enum ElementType;
using testing::ElementsAre;

namespace {

Target bigGpu(MatrixUnit unit = {F16, 16, 16, 16}, uint32_t subgroupSize = 32) {
  Target target{
      "big", {true, true, true, true, subgroupSize}, {unit}, 1024, 48 << 10};
  target.computeUnits = 128;
  return target;
}

std::vector<Launch> matmul(const Target &target, int64_t m, int64_t n,
                           int64_t k, ElementType type) {
  Planner p(target);
  Tensor lhs = p.add({{1, m, k}, type}), rhs = p.add({{1, k, n}, type});
  EXPECT_TRUE(planMatmul(p, {lhs, rhs, p.add({{1, m, n}, type})}));
  return p.launches;
}

Product productOf(const Target &target, int64_t m, int64_t n, int64_t k,
                  ElementType type) {
  return std::get<MatmulKey>(matmul(target, m, n, k, type).at(0).key.family)
      .product;
}

std::vector<llvm::StringRef> families(const std::vector<Launch> &launches) {
  std::vector<llvm::StringRef> names;
  names.reserve(launches.size());
  for (const Launch &launch : launches)
    names.push_back(launch.key.familyName());
  return names;
}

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

TEST(Matmul, UsesTheShapeOfMatrixUnitThatIsReported) {
  EXPECT_EQ(productOf(bigGpu(), 4096, 4096, 4096, F16).tiling.unitM, 16u);
  Tiling odd =
      productOf(bigGpu({F16, 8, 16, 32}, 16), 4096, 4096, 4096, F16).tiling;
  EXPECT_THAT((std::array{odd.unitM, odd.unitN, odd.unitK}),
              ElementsAre(8, 16, 32));
  EXPECT_FALSE(productOf(Target(), 4096, 4096, 4096, F16).tiling.cooperative());
}

TEST(Matmul, NeverRoundsF32OperandsForMatrixUnits) {
  EXPECT_FALSE(productOf(bigGpu(), 4096, 4096, 4096, F32).tiling.cooperative());
}

TEST(Matmul, MasksOnlyRaggedAxes) {
  Product whole = productOf(bigGpu(), 4096, 4096, 4096, F16);
  EXPECT_EQ(whole.edges, Boundary::Unchecked);
  EXPECT_EQ(whole.depth, Boundary::Unchecked);
  Product ragged = productOf(bigGpu(), 4096, 4096, 4098, F16);
  EXPECT_EQ(ragged.edges, Boundary::Unchecked);
  EXPECT_EQ(ragged.depth, Boundary::Masked);
  EXPECT_EQ(ragged.alignmentK, 2u);
}

TEST(Matmul, ShrinksTilesToFillTheDevice) {
  EXPECT_LT(productOf(bigGpu(), 256, 256, 256, F32).tiling.tileM,
            productOf(bigGpu(), 4096, 4096, 256, F32).tiling.tileM);
}

TEST(Matmul, StreamsUpToEightRows) {
  EXPECT_THAT(families(matmul(bigGpu(), 8, 256, 64, F32)),
              ElementsAre("matmul_stream"));
  EXPECT_THAT(families(matmul(bigGpu(), 2, 256, 65536, F16)),
              ElementsAre("cast", "matmul_stream", "reduce"));
  EXPECT_THAT(families(matmul(bigGpu(), 9, 256, 64, F32)),
              ElementsAre("matmul"));
}

TEST(Matmul, GivesSeveralRowsOfALargeProductToAMatrixUnit) {
  EXPECT_THAT(families(matmul(bigGpu(), 8, 4096, 4096, F16)),
              ElementsAre("matmul", "reduce"));
  EXPECT_THAT(families(matmul(Target(), 8, 4096, 4096, F16)),
              testing::Contains("matmul_stream"));
}

TEST(Matmul, AddsFewSlicesWithinItsOwnDispatch) {
  auto combineOf = [](int64_t m, ElementType type, ElementType result) {
    Target target = bigGpu();
    Planner p(target);
    Tensor lhs = p.add({{1, m, 4096}, type}),
           rhs = p.add({{1, 4096, 64}, type});
    EXPECT_TRUE(planMatmul(p, {lhs, rhs, p.add({{1, m, 64}, result})}));
    EXPECT_EQ(p.launches.size(), 2u);
    const auto *last = std::get_if<MatmulKey>(&p.launches.back().key.family);
    return last ? last->product.combine : Combine::Later;
  };
  EXPECT_EQ(combineOf(64, F16, F16), Combine::LastArrival);
  EXPECT_EQ(combineOf(64, I8, I32), Combine::Atomic);
  EXPECT_EQ(combineOf(1024, F16, F16), Combine::Later);
}

TEST(Refusals, CarryTheNumbersOfEachCandidate) {
  Target target;
  target.maxLoopIterations = 100;
  Planner p(target);
  Tensor input = p.add({{1, 40, 40, 4}, F32});
  EXPECT_FALSE(
      planMaxPool(p, input, p.add({{1, 1, 1, 4}, F32}), {40}, {40}, false));
  EXPECT_TRUE(p.launches.empty());
  EXPECT_THAT(p.refusals,
              ElementsAre(Refusal{Refusal::Reason::LoopIterations, 1600, 100}));
}

TEST(Refusals, FollowTheConstantsOfAKeyThatIsCached) {
  Target target;
  target.maxLoopIterations = 100;
  KernelCache cache;
  auto plans = [&](int64_t window) {
    Planner p(target, &cache);
    Tensor input = p.add({{1, window, window, 4}, F32});
    return planMaxPool(p, input, p.add({{1, 1, 1, 4}, F32}), {window}, {window},
                       false);
  };
  EXPECT_TRUE(plans(6));
  EXPECT_FALSE(plans(40));
  EXPECT_TRUE(plans(7));
}

TEST(Refusals, LeadToTheNextCandidate) {
  Target target;
  Planner p(target);
  Tensor square = p.add({{1, 4096, 4096}, F32});
  ASSERT_TRUE(planMatmul(p, {square, square, p.add(square)}));
  EXPECT_THAT(p.refusals, testing::Contains(Refusal{
                              Refusal::Reason::WorkgroupSize, 256, 128}));
  EXPECT_EQ(p.launches.at(0).key.localSize(), 128u);
}

TEST(Refusals, NameWhatTmaCannotDeliver) {
  Target target = cudaTarget(kHopper);
  Planner p(target);
  ASSERT_TRUE(
      planMatmul(p, {p.add({{1, 128, 510}, F16}), p.add({{1, 510, 128}, F16}),
                     p.add({{1, 128, 128}, F16})}));
  EXPECT_THAT(p.refusals,
              testing::Contains(
                  Refusal{Refusal::Reason::BoxAlignment, 1020, 16, "stride"}));
  EXPECT_EQ(p.launches.back().key.familyName(), "matmul");

  ConvSteps leap{.stride = 9};
  ASSERT_TRUE(
      planConv(p,
               {p.add({{4, 91, 91, 64}, F16}), p.add({{64, 1, 1, 64}, F16}),
                p.add({{4, 11, 11, 64}, F16})},
               {leap, leap}));
  EXPECT_THAT(p.refusals,
              testing::Contains(Refusal{Refusal::Reason::Box, 9, 8, "stride"}));
  EXPECT_EQ(p.launches.back().key.familyName(), "conv");
}

TEST(Matmul, RelaysOnlyWhereTheGridIsResident) {
  for (bool resident : {false, true}) {
    Target target = cudaTarget(kHopper);
    target.residentGrids = resident;
    std::vector<Launch> launches = matmul(target, 1024, 1024, 32768, F16);
    auto relays = [](const Launch &launch) {
      const auto *key = std::get_if<MatmulWarpgroupKey>(&launch.key.family);
      return key && key->pipeline.relay;
    };
    EXPECT_EQ(llvm::any_of(launches, relays), resident);
  }
}

TEST(Reduce, SplitsLoopsThatADriverWouldCut) {
  Target target;
  target.maxLoopIterations = 65535;
  target.computeUnits = 1;
  target.maxAllocationBytes = uint64_t{1} << 31;
  Planner p(target);
  Tensor input = p.add({{500'000'000}, F32});
  ASSERT_TRUE(planReduce(p, {ReduceOp::Sum, input, p.add({{1}, F32})}));
  EXPECT_THAT(families(p.launches), ElementsAre("reduce", "reduce"));
}

TEST(Cast, ConvertsNativelyOnlyWhereSubnormalsSurvive) {
  for (bool subnormals : {false, true}) {
    Target target = bigGpu();
    target.features.halfSubnormals = subnormals;
    Planner p(target);
    Tensor input = p.add({{64}, F32});
    ASSERT_TRUE(planCast(p, input, p.add({{64}, F16})));
    EXPECT_EQ(p.launches[0].key.features.half, subnormals);
  }
}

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
