//===- FragmentCandidates.cpp - Tilings for a rhs of fragments ------------===//

#include "Kernels/Matmul/FragmentGemm.h"

#include "Kernels/Matmul/PackFragments.h"
#include "Kernels/Planner.h"

#include <map>

using namespace tosagpu;

/// Subgroups side by side share the lhs, and load no fragment twice. Heights
/// come in many sizes, so that one of them fills the last wave.
static constexpr FragmentTiling kTilings[] = {
    {4, 2, 1, 4, 8},  {6, 2, 1, 4, 4}, {5, 2, 1, 4, 4}, {4, 2, 1, 4, 4},
    {3, 2, 1, 4, 4},  {2, 2, 1, 4, 4}, {2, 2, 1, 4, 8}, {3, 2, 1, 4, 8},
    {4, 2, 1, 4, 2},  {4, 2, 1, 3, 4}, {2, 2, 1, 3, 4}, {4, 2, 2, 2, 4},
    {2, 2, 2, 2, 4},  {2, 2, 4, 1, 4}, {2, 1, 1, 4, 8}, {1, 1, 1, 4, 8},
    {1, 1, 1, 4, 16}, {1, 1, 2, 2, 8}, {2, 1, 4, 1, 4}, {1, 1, 4, 1, 4}};

/// These take nearly all registers, and read the least from the cache, which
/// bounds a large GEMM. They never beat warpgroup MMA.
static constexpr FragmentTiling kLargeTilings[] = {
    {8, 2, 1, 8, 4}, {7, 2, 1, 8, 4}, {8, 2, 1, 4, 4},
    {7, 2, 1, 4, 4}, {4, 4, 1, 4, 4}, {3, 4, 1, 4, 4}};

/// With a lhs of fragments. A step is the four lines of a quad.
static constexpr FragmentTiling kDirectTilings[] = {
    {3, 4, 4, 1, 2}, {2, 4, 4, 1, 2}, {1, 4, 4, 1, 2},
    {4, 2, 4, 1, 2}, {2, 2, 4, 1, 2}, {1, 2, 4, 1, 2},
    {4, 1, 4, 1, 2}, {2, 1, 4, 1, 2}, {1, 1, 4, 1, 2}};

/// The most fragments along k, up to `most`, that pad it by at most a fifth.
static uint32_t depthFor(int64_t k, uint32_t most) {
  int64_t fragments = ceilDiv(k, PackFragmentsKey::kSide);
  uint32_t depth = most;
  while (depth > 1 && 5 * ceilDiv(fragments, depth) * depth > 6 * fragments + 5)
    depth /= 2;
  return std::min<uint32_t>(depth, llvm::PowerOf2Ceil(fragments));
}

Candidates tosagpu::fragmentGemmCandidates(Planner &planner,
                                           const GemmProblem &problem,
                                           const GemmShape &shape,
                                           GemmLauncher<Gemm> launch) {
  // Packing in each run needs rows to pay for it.
  constexpr int64_t kFewRows = 256;
  const Target &target = planner.target;
  GemmTypes types = problem.types();
  MatrixUnit unit{types.lhs, PackFragmentsKey::kSide, PackFragmentsKey::kSide,
                  PackFragmentsKey::kSide};
  if (types.lhs != types.rhs || problem.narrow ||
      !target.features.knowsFragmentsOf(unit) ||
      !llvm::is_contained(target.matrixUnits, unit) ||
      (problem.rhsRows.tensor.origin == Tensor::Origin::Constant
           ? !planner.mayCopyWeights()
           : shape.m < kFewRows))
    return {};

  bool promote = needsPromotion(planner, types.output, shape.k);
  Candidates candidates;
  std::map<std::pair<uint32_t, bool>, PackedRhs> packed;
  const Tensor &stored =
      planner.epilogue && planner.epilogue->source == problem.result.id
          ? planner.epilogue->result
          : problem.result;
  auto add = [&](Tiling tiling) {
    tiling.shortSpans = byteSize(stored.type) == 4 && shape.n % 4 == 0;
    auto [rhs, isNew] =
        packed.try_emplace({tiling.span(), tiling.lhsFragments});
    if (isNew)
      rhs->second = packFragments(planner, problem.rhsRows, shape,
                                  tiling.span(), tiling.lhsFragments);
    addTiledGemm(candidates, planner,
                 gemmFor(types, tiling, shape, /*transposed=*/false, promote),
                 problem, shape, rhs->second.tensor, rhs->second.preparation,
                 launch);
  };
  std::vector<FragmentTiling> tilings(std::begin(kTilings), std::end(kTilings)),
      seen;
  if (!target.features.capabilities().warpgroupMma)
    llvm::append_range(tilings, kLargeTilings);
  for (FragmentTiling fragments : tilings) {
    constexpr uint32_t kMaxPromoted = 8;
    fragments.alongK = depthFor(shape.k, fragments.alongK);
    Tiling tiling = fragments.on(unit, target);
    tiling.rhsFragments = true;
    if (llvm::is_contained(seen, fragments) ||
        (promote && (tiling.tileK > Gemm::kPromotionInterval ||
                     fragments.down * fragments.across > kMaxPromoted)) ||
        (fragments.down > 1 && !isWorthTrying(shape, tiling)))
      continue;
    seen.push_back(fragments);
    add(tiling);
  }
  // Each further tile across would load the lhs again.
  constexpr int64_t kFewAcross = 3;
  for (const FragmentTiling &fragments : kDirectTilings) {
    Tiling tiling = fragments.on(unit, target);
    tiling.rhsFragments = tiling.lhsFragments = true;
    if (!promote && shape.n <= kFewAcross * tiling.tileN &&
        isWorthTrying(shape, tiling))
      add(tiling);
  }
  return candidates;
}
