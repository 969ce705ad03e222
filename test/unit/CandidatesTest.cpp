//===- CandidatesTest.cpp - What families offer described devices ---------===//

#include "Kernels/KernelKey.h"
#include "Kernels/Planner.h"

#include <gmock/gmock.h>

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

struct Selection {
  Target target;
  Chooser chooser{target};
  Planner p{chooser};

  Candidates matmuls(int64_t m, int64_t n, int64_t k, ElementType type) {
    return matmulCandidates(p,
                            {p.add({{1, m, k}, type}), p.add({{1, k, n}, type}),
                             p.add({{1, m, n}, type == I8 ? I32 : type})},
                            {1, m, n, k});
  }
  Candidate matmul(int64_t m, int64_t n, int64_t k, ElementType type) {
    return chooser.choose(matmuls(m, n, k, type));
  }
  Candidate maxPool(int64_t window) {
    Tensor input = p.add({{1, window, window, 4}, F32});
    return chooser.choose(maxPoolCandidates(
        p, input, p.add({{1, 1, 1, 4}, F32}), {window}, {window}, false));
  }
};

const KernelKey &keyOf(const Launch &launch) {
  return static_cast<const KernelKey &>(*launch.key);
}

Gemm gemmOf(const Target &target, int64_t m, int64_t n, int64_t k,
            ElementType type) {
  for (const Launch &launch : Selection{target}.matmul(m, n, k, type).launches)
    if (const auto *key = std::get_if<MatmulKey>(&keyOf(launch).family))
      return key->gemm;
  ADD_FAILURE() << "no tiled matmul was chosen";
  return {};
}

std::vector<llvm::StringRef> families(const Candidate &candidate) {
  std::vector<llvm::StringRef> names;
  names.reserve(candidate.launches.size());
  for (const Launch &launch : candidate.launches)
    names.push_back(keyOf(launch).familyName());
  return names;
}

bool offers(const Candidates &candidates, llvm::StringRef text) {
  return llvm::any_of(candidates, [&](const Candidate &candidate) {
    return llvm::any_of(candidate.launches, [&](const Launch &launch) {
      return llvm::StringRef(launch.key->str()).contains(text);
    });
  });
}

TEST(Matmul, UsesTheShapeOfMatrixUnitThatIsReported) {
  EXPECT_EQ(gemmOf(bigGpu(), 4096, 4096, 4096, F16).tiling.unitM, 16u);
  Tiling odd =
      gemmOf(bigGpu({F16, 8, 16, 32}, 16), 4096, 4096, 4096, F16).tiling;
  EXPECT_THAT((std::array{odd.unitM, odd.unitN, odd.unitK}),
              ElementsAre(8, 16, 32));
  EXPECT_FALSE(gemmOf(Target(), 4096, 4096, 4096, F16).tiling.cooperative());
}

TEST(Matmul, NeverRoundsF32OperandsForMatrixUnits) {
  EXPECT_FALSE(gemmOf(bigGpu(), 4096, 4096, 4096, F32).tiling.cooperative());
}

TEST(Matmul, MasksOnlyRaggedAxes) {
  Gemm whole = gemmOf(bigGpu(), 4096, 4096, 4096, F16);
  EXPECT_EQ(whole.edges, Boundary::Unchecked);
  EXPECT_EQ(whole.boundaryK, Boundary::Unchecked);
  Gemm ragged = gemmOf(bigGpu(), 4096, 4096, 4098, F16);
  EXPECT_EQ(ragged.edges, Boundary::Unchecked);
  EXPECT_EQ(ragged.boundaryK, Boundary::Masked);
  EXPECT_EQ(ragged.alignmentK, 2u);
}

TEST(Matmul, ShrinksTilesToFillTheDevice) {
  EXPECT_LT(gemmOf(bigGpu(), 256, 256, 256, F32).tiling.tileM,
            gemmOf(bigGpu(), 4096, 4096, 256, F32).tiling.tileM);
}

TEST(Matmul, AddsSplitsByAtomicsOnlyWhereTheirOrderIsFree) {
  Candidates floats = Selection{bigGpu()}.matmuls(64, 64, 4096, F16),
             integers = Selection{bigGpu()}.matmuls(64, 64, 4096, I8);
  EXPECT_TRUE(offers(floats, "split_k = last_arrival"));
  EXPECT_FALSE(offers(floats, "split_k = atomic"));
  EXPECT_TRUE(offers(integers, "split_k = atomic"));
}

TEST(Matmul, RelaysOnlyWhereTheGridIsResident) {
  for (bool resident : {false, true}) {
    Selection s{cudaTarget(kHopper)};
    s.target.residentGrids = resident;
    EXPECT_EQ(offers(s.matmuls(1024, 1024, 32768, F16), "split_k = relay"),
              resident);
  }
}

TEST(Matmul, CopiesRowsThatTmaCannotLoadWhereThatPays) {
  EXPECT_THAT(
      families(Selection{cudaTarget(kHopper)}.matmul(4096, 4096, 4094, F16)),
      ElementsAre("move", "matmul_warpgroup"));
}

TEST(Matmul, CountsNoWorkOnAConstantOperand) {
  auto estimate = [](Tensor::Origin origin) {
    Selection s{cudaTarget(kHopper)};
    Tensor rhs = s.p.add({{1, 4096, 4094}, F16});
    rhs.origin = origin;
    return s.chooser
        .choose(matmulCandidates(s.p,
                                 {s.p.add({{1, 1024, 4096}, F16}), rhs,
                                  s.p.add({{1, 1024, 4094}, F16})},
                                 {1, 1024, 4094, 4096}))
        .estimate;
  };
  EXPECT_LT(estimate(Tensor::Origin::Constant),
            estimate(Tensor::Origin::Stored));
  EXPECT_LT(estimate(Tensor::Origin::Stored), estimate(Tensor::Origin::View));
}

TEST(Refusals, FollowTheConstantsOfAKeyThatIsCached) {
  Selection s{{.maxLoopIterations = 100}};
  EXPECT_THAT(s.maxPool(6).refusals, ElementsAre());
  EXPECT_THAT(s.maxPool(40).refusals,
              ElementsAre(Refusal{Refusal::Reason::LoopIterations, 1600, 100}));
  EXPECT_THAT(s.maxPool(7).refusals, ElementsAre());
}

TEST(Refusals, NameWhatTmaCannotGather) {
  Selection s{cudaTarget(kHopper)};
  ConvSteps leap{.stride = 9};
  Candidates candidates = convCandidates(s.p,
                                         {s.p.add({{4, 91, 91, 64}, F16}),
                                          s.p.add({{64, 1, 1, 64}, F16}),
                                          s.p.add({{4, 11, 11, 64}, F16})},
                                         {leap, leap});
  EXPECT_THAT(candidates.front().refusals,
              ElementsAre(Refusal{Refusal::Reason::TensorMap, 9, 8, "stride"}));
  EXPECT_THAT(families(s.chooser.choose(candidates)), ElementsAre("conv"));
}

TEST(Reduce, SplitsLoopsThatADriverWouldCut) {
  Selection s{{.maxAllocationBytes = uint64_t{1} << 31,
               .maxLoopIterations = 65535,
               .computeUnits = 1}};
  Tensor input = s.p.add({{500'000'000}, F32});
  EXPECT_THAT(families(s.chooser.choose(reduceCandidates(
                  s.p, {ReduceOp::Sum, input, s.p.add({{1}, F32})}))),
              ElementsAre("reduce", "reduce"));
}

TEST(Cast, ConvertsNativelyOnlyWhereSubnormalsSurvive) {
  for (bool subnormals : {false, true}) {
    Selection s{bigGpu()};
    s.target.features.halfSubnormals = subnormals;
    Tensor input = s.p.add({{64}, F32});
    Candidate cast =
        s.chooser.choose(castCandidates(s.p, input, s.p.add({{64}, F16})));
    EXPECT_EQ(keyOf(cast.launches.at(0)).features.half, subnormals);
  }
}

} // namespace
