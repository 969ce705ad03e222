//===- PlanBlocks.cpp - Launching block-scaled operations -----------------===//

#include "Launch/BlockProducts.h"
#include "Launch/Plans.h"
#include "Launch/Tilings.h"

using namespace tosagpu;
using enum ElementType;

static ProductShape shapeOf(const BlockProblem &p) {
  return {p.batch, p.m, p.n, p.k};
}

static BlockProduct::Constants<uint32_t> sizesOf(const BlockProblem &p) {
  return {u32(p.batch), u32(p.m), u32(p.n), u32(p.k)};
}

static int64_t teamsOf(const BlockProblem &p, const Streaming &s) {
  return p.batch * ceilDiv(p.m, s.rows) * ceilDiv(p.n, s.columns);
}

/// A team's rows share the decoding of the weights, and its columns the loads
/// of the input. Both give way where too few threads would be left.
static Streaming streamingFor(const Planner &planner, const BlockProblem &p,
                              int64_t runs, uint32_t mostSums) {
  constexpr uint32_t kSmallTeam = 32, kFewest = 2;
  Streaming s;
  s.rows = ceilDiv(p.m, ceilDiv(p.m, Streaming::kMaxRows));
  s.columns =
      std::min(llvm::bit_floor(mostSums / s.rows), s.rows > 1 ? 8u : 4u);
  while (std::max(s.rows, s.columns) > kFewest &&
         teamsOf(p, s) * std::min<int64_t>(runs, s.workgroup) <
             planner.busyThreads() / 4) {
    uint32_t &larger = s.rows > s.columns ? s.rows : s.columns;
    larger = ceilDiv(larger, 2);
  }
  int64_t team = std::max({ceilDiv(planner.busyThreads() / 2, teamsOf(p, s)),
                           ceilDiv(runs, kMostTrips), int64_t{kSmallTeam}});
  s.team = powerOfTwoFor(std::min(team, runs), s.workgroup);
  s.table = p.product.weights.packed && !planner.target.features.halfSubnormals;
  s.boundary = boundaryFor(runs, s.team);
  s.prefetch = s.rows == 1 && runs > int64_t{2} * s.team;
  return s;
}

static bool planStream(Planner &planner, const BlockProblem &p) {
  bool subgroups = planner.target.features.subgroupSize > 0;
  // Longer runs would spread a subgroup's loads of the input over fewer banks.
  Nvfp4MatmulKey key{subgroups ? Nvfp4Variant::Subgroup
                               : Nvfp4Variant::Portable,
                     p.product, /*run=*/p.product.weights.block};
  // Shared memory may be too small for a team to add up many sums.
  return llvm::any_of(std::array{64u, 16u}, [&](uint32_t mostSums) {
    Streaming &s = key.streaming =
        streamingFor(planner, p, p.k / key.run, mostSums);
    return planner.launch(
        key, {sizesOf(p)}, ceilDiv(teamsOf(p, s) * s.team, s.workgroup),
        {p.input, p.weights, p.weightScales, p.otherScales, p.result},
        {.subgroups = subgroups, .flops = shapeOf(p).flops()});
  });
}

static Nvfp4MatmulKey tiledKey(const BlockProblem &p, const Tiling &tiling) {
  Nvfp4MatmulKey key{tiling.cooperative() ? Nvfp4Variant::Cooperative
                                          : Nvfp4Variant::Portable,
                     p.product,
                     /*run=*/p.k % 32 || tiling.tileK < 32 ? 16u : 32u};
  key.tiled = true;
  key.tiling = tiling;
  key.edges =
      std::max(boundaryFor(p.m, tiling.tileM), boundaryFor(p.n, tiling.tileN));
  key.depth = boundaryFor(p.k, tiling.tileK);
  key.alignmentN = alignmentOf(p.n, tiling.line);
  return key;
}

/// Only for many rows: streaming decodes the weights again for every eight.
static bool planRegisterTiles(Planner &planner, const BlockProblem &p) {
  const Tiling tilings[] = {{128, 128, 16, 16, 16, 256},
                            {64, 64, 16, 16, 8, 128}};
  return !p.product.weights.isMicroscaled() &&
         llvm::any_of(tilings, [&](const Tiling &tiling) {
           return fills(shapeOf(p), tiling, planner.target) &&
                  planner.launch(tiledKey(p, tiling),
                                 {sizesOf(p), u32(ceilDiv(p.k, tiling.tileK))},
                                 tilesOf(shapeOf(p), tiling),
                                 {p.input, p.weights, p.weightScales,
                                  p.otherScales, p.result},
                                 {.flops = shapeOf(p).flops()});
         });
}

/// From large to small.
static std::vector<Tiling> matrixTilings(const Planner &planner,
                                         const BlockProblem &p,
                                         const MatrixUnit &unit) {
  auto tiling = [&](uint32_t down, uint32_t across, uint32_t workersM,
                    uint32_t workersN, uint32_t depth, uint32_t prefetch) {
    return Tiling{down * workersM * unit.m,
                  across * workersN * unit.n,
                  depth * unit.k,
                  workersM,
                  workersN,
                  workersM * workersN * planner.target.features.subgroupSize,
                  /*line=*/8,
                  unit.m,
                  unit.n,
                  unit.k,
                  prefetch};
  };
  // Stripes of packed weights are small enough to prefetch.
  constexpr int64_t kLongK = 512;
  uint32_t prefetch = p.product.weights.packed ? 2 : 1;
  std::vector<Tiling> tilings;
  if (p.m <= unit.m) {
    if (Tiling wide = tiling(1, 2, 1, 2, 4, prefetch);
        tilesOf(shapeOf(p), wide) * wide.workgroup >= planner.busyThreads() / 4)
      tilings.push_back(wide);
  } else {
    for (const Tiling &large :
         {tiling(4, 4, 2, 2, 2, 1), tiling(4, 2, 1, 4, 2, prefetch),
          tiling(2, 2, 1, 4, 4, prefetch)})
      if (fills(shapeOf(p), large, planner.target))
        tilings.push_back(large);
  }
  if (p.k >= kLongK)
    tilings.push_back(tiling(p.m > unit.m ? 2 : 1, 1, 1, 4, 4, prefetch));
  tilings.push_back(tiling(1, 1, 2, 2, 2, 1));
  return tilings;
}

/// This bounds what a matrix unit loses by truncating its sums.
static constexpr int64_t kLongestSlice = 1 << 14;

/// Slices of k make up for too few tiles.
static int64_t sliceLength(const Planner &planner, const BlockProblem &p,
                           const Tiling &tiling) {
  constexpr int64_t kShortestSlice = 512;
  int64_t slices =
      std::max<int64_t>(planner.busyThreads() / 2 /
                            (tilesOf(shapeOf(p), tiling) * tiling.workgroup),
                        1);
  int64_t length =
      std::clamp(ceilDiv(p.k, slices), kShortestSlice, kLongestSlice);
  return std::min(length, p.k);
}

static bool planHalfRows(Planner &planner, const BlockProblem &p, Stripe stripe,
                         const Tensor &halves, const Tensor &words) {
  int64_t rows = p.batch * p.m;
  HalfRowsKey key{.input = p.input.type, .stripe = stripe};
  llvm::SmallVector<Tensor> operands{p.input};
  if (p.product.weights.isMicroscaled()) {
    key.block = p.product.weights.block;
    operands.push_back(p.otherScales);
  }
  operands.append({halves, words});
  key.workgroup = planner.workgroupSize();
  key.team = powerOfTwoFor(p.k / 8, key.workgroup);
  return planner.launch(key, {u32(rows), u32(p.k)},
                        ceilDiv(rows * key.team, key.workgroup), operands,
                        {.subgroups = true});
}

static bool takesStripes(const BlockProblem &p, const Tiling &tiling) {
  return p.product.weights.packed &&
         tiling.tileN * tiling.tileK / 8 >= tiling.workgroup;
}

/// Routed experts keep to one dispatch, though each tile then reads its rows of
/// the input twice, and as f32.
static bool planExperts(Planner &planner, const BlockProblem &p,
                        const Tiling &tiling) {
  Nvfp4MatmulKey key = tiledKey(p, tiling);
  key.striped = key.alone = true;
  return p.k <= kLongestSlice && takesStripes(p, tiling) &&
         planner.launch(
             key, {sizesOf(p), u32(ceilDiv(p.k, key.stripe().length()))},
             tilesOf(shapeOf(p), tiling),
             {p.input, p.weights, p.weightScales, p.otherScales, p.result},
             {.subgroups = true, .flops = shapeOf(p).flops()});
}

static bool planCooperative(Planner &planner, const BlockProblem &p,
                            const Tiling &tiling) {
  Nvfp4MatmulKey key = tiledKey(p, tiling);
  key.product.activation = Activation::None;
  key.striped = takesStripes(p, tiling);
  Stripe stripe = key.stripe();
  int64_t step = tiling.tileK * stripe.steps,
          steps = ceilDiv(sliceLength(planner, p, tiling), step),
          slices = ceilDiv(p.k, steps * step);
  int64_t padded = ceilDiv(p.k, stripe.length()) * stripe.length();
  Tensor halves = planner.add({{p.batch, p.m, padded}, F16}),
         words = planner.add({{p.batch, p.m, HalfRowsKey::kWordsPerRow}, I32}),
         sums = planner.add({{p.batch, slices, p.m, p.n}, F32});
  if (!planHalfRows(planner, p, stripe, halves, words))
    return false;

  llvm::SmallVector<Tensor> multiplied{halves, p.weights, p.weightScales},
      finished{p.input, p.weights, p.weightScales, p.otherScales, sums, words};
  if (p.product.weights.isMicroscaled()) {
    Tensor bytes{{{p.batch * p.n, p.k / p.product.weights.block}, U8},
                 p.weightScales.id};
    for (ReduceOp op : {ReduceOp::Max, ReduceOp::Min}) {
      finished.push_back(planner.add({{p.batch * p.n, 1}, U8}));
      if (!planReduce(planner, {op, bytes, finished.back(), /*axis=*/1}))
        return false;
    }
    multiplied.push_back(finished.end()[-2]);
  }
  multiplied.push_back(sums);
  finished.push_back(p.result);

  Mapping mapping{alignmentOf(p.n, 4), 1, planner.workgroupSize()};
  return planner.launch(key, {sizesOf(p), u32(steps)},
                        tilesOf(shapeOf(p), tiling) * slices, multiplied,
                        {.subgroups = true, .flops = shapeOf(p).flops()}) &&
         planner.launch(BlockSumsKey{p.product, mapping},
                        {sizesOf(p), u32(slices)},
                        workgroupsFor(p.result.elements(), mapping), finished,
                        {.bytesMoved = sums.bytes() + p.result.bytes()});
}

/// A matrix unit needs its input scaled and its sums checked, and is worth that
/// if there is much to do.
static bool wantsMatrixUnit(const BlockProblem &p) {
  constexpr int64_t kRowsAtMemorySpeed = 2, kManyRows = 16;
  bool isLarge = shapeOf(p).flops() >= uint64_t{1} << 28;
  if (p.batch > 1)
    return isLarge && p.m > Streaming::kMaxRows;
  return p.m >= kManyRows || (isLarge && p.m > kRowsAtMemorySpeed);
}

bool tosagpu::planBlockMatmul(Planner &planner, const BlockProblem &problem) {
  bool experts = problem.batch > 1 && !problem.product.weights.isMicroscaled();
  auto plan = experts ? planExperts : planCooperative;
  if (wantsMatrixUnit(problem))
    for (const MatrixUnit &unit :
         matrixUnitsFor({F16, F16, F32}, planner.target))
      for (const Tiling &tiling : matrixTilings(planner, problem, unit))
        if (planner.attempt([&] { return plan(planner, problem, tiling); }))
          return true;
  return planRegisterTiles(planner, problem) || planStream(planner, problem);
}

bool tosagpu::planBlockCast(Planner &planner, bool quantize,
                            const Tensor &plain, const Tensor &elements,
                            const Tensor &scales) {
  int64_t count = plain.elements();
  BlockCastKey key{quantize,
                   plain.type,
                   {elements.type, scales.type, u32(count / scales.elements()),
                    /*packed=*/false},
                   planner.workgroupSize()};
  return planner.launch(key, {u32(count)},
                        ceilDiv(count, BlockCastKey::kLine * key.workgroup),
                        quantize ? std::array{plain, elements, scales}
                                 : std::array{elements, scales, plain},
                        {.subgroups = quantize, .keepSubnormals = true});
}
