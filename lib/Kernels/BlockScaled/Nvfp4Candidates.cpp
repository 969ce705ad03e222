//===- Nvfp4Candidates.cpp - The ways to do a block-scaled matmul ---------===//

#include "Kernels/BlockScaled/BlockEpilogue.h"
#include "Kernels/BlockScaled/HalfRows.h"
#include "Kernels/BlockScaled/Nvfp4Warpgroup.h"
#include "Kernels/Matmul/TiledGemm.h"
#include "Kernels/Planner.h"
#include "Kernels/Reduce/Reduce.h"

using namespace tosagpu;
using enum ElementType;

/// A matrix unit truncates its accumulators. This bounds what a split loses.
static constexpr int64_t kLongestSplit = 1 << 14;

namespace {

struct Nvfp4Planner {
  Planner &planner;
  const BlockScaledProblem &p;
  const GemmShape &shape = p.shape;
  const BlockFormat &format = p.gemm.weights;

  Candidate launch(const Nvfp4MatmulKey &key, const Work &work,
                   llvm::ArrayRef<Tensor> buffers) const {
    return planner.launch(
        key,
        {{u32(shape.batch), u32(shape.m), u32(shape.n), u32(shape.k),
          u32(ceilDiv(work.split.steps, key.stripe().steps))}},
        work.tasks, buffers,
        {.subgroups = key.variant != Nvfp4Variant::Portable,
         .flops = shape.flops(),
         .work = work});
  }
  Candidate launchAlone(const Nvfp4MatmulKey &key, const Work &work) const {
    return launch(
        key, work,
        {p.input, p.weights, p.weightScales, p.otherScales, p.result});
  }

  Candidate gemv(uint32_t maxAccumulators) const;
  Nvfp4MatmulKey tiledKey(const Tiling &tiling) const;
  /// `split` counts the steps of the main loop.
  Work tiledWork(const Nvfp4MatmulKey &key, SplitK split) const;
  /// `multiply` gets the buffers of a cooperative GEMM.
  void addAround(
      Candidates &candidates, Stripe stripe, int64_t splits,
      llvm::function_ref<Candidates(llvm::ArrayRef<Tensor>)> multiply) const;
  void addWarpgroups(Candidates &candidates) const;
  void addCooperative(Candidates &candidates, const Tiling &tiling) const;
};

} // namespace

/// A thread group's rows share the decoding of the weights, and its columns the
/// loads of the input. Both give way where too few threads would be left.
Candidate Nvfp4Planner::gemv(uint32_t maxAccumulators) const {
  constexpr uint32_t kSmallGroup = 32, kFewest = 2;
  const Features &features = planner.target.features;
  // Runs of more than a block would make the input's loads collide in banks.
  Nvfp4MatmulKey key{features.subgroupSize ? Nvfp4Variant::Subgroup
                                           : Nvfp4Variant::Portable,
                     Nvfp4Kernel::Gemv, p.gemm, /*run=*/format.block};
  int64_t runs = shape.k / key.run;
  GemvTiling &t = key.gemv;
  auto groups = [&] { return shape.tiles(t.rows, t.columns); };
  t.rows = ceilDiv(shape.m, ceilDiv(shape.m, GemvTiling::kMaxRows));
  t.columns =
      std::min(llvm::bit_floor(maxAccumulators / t.rows), t.rows > 1 ? 8u : 4u);
  while (std::max(t.rows, t.columns) > kFewest &&
         groups() * std::min<int64_t>(runs, t.workgroup) <
             planner.busyThreads() / 4) {
    uint32_t &larger = t.rows > t.columns ? t.rows : t.columns;
    larger = ceilDiv(larger, 2);
  }
  int64_t wanted =
      std::max({ceilDiv(planner.busyThreads() / 2, groups()),
                ceilDiv(runs, kMaxIterations), int64_t{kSmallGroup}});
  t.groupSize = powerOfTwoFor(std::min(wanted, runs), t.workgroup);
  t.table = format.packed && !features.halfSubnormals;
  t.boundary = boundaryFor(runs, t.groupSize);
  t.prefetch = t.rows == 1 && runs > int64_t{2} * t.groupSize;

  int64_t weights = t.workgroup * t.columns * key.run;
  Work work{
      Engine::Gemv,
      ceilDiv(groups() * t.groupSize, t.workgroup),
      t.workgroup,
      occupancyFor(t.workgroup, 2 * t.rows * t.columns + 64, 0, planner.target),
      {1, ceilDiv(runs, t.groupSize)},
      1 + t.prefetch};
  work.multiplyAdds = weights * t.rows;
  work.loadedBytes = weights / (format.packed ? 2 : 1);
  work.loads = t.workgroup * (2 * t.columns + t.rows * key.run / 4);
  work.instructions = 3 * weights;
  work.stored = t.workgroup / t.groupSize * t.rows * t.columns;
  return launchAlone(key, work);
}

Nvfp4MatmulKey Nvfp4Planner::tiledKey(const Tiling &tiling) const {
  Gemm plain =
      gemmFor({}, tiling, shape, /*transposed=*/true, /*promote=*/false);
  bool striped = tiling.cooperative() && format.packed &&
                 tiling.tileN * tiling.tileK / 8 >= tiling.workgroup;
  return {tiling.cooperative() ? Nvfp4Variant::Cooperative
                               : Nvfp4Variant::Portable,
          striped ? Nvfp4Kernel::Striped : Nvfp4Kernel::Tiled,
          p.gemm,
          /*run=*/shape.k % 32 || tiling.tileK < 32 ? 16u : 32u,
          {},
          tiling,
          plain.edges,
          plain.boundaryK,
          plain.alignmentN};
}

Work Nvfp4Planner::tiledWork(const Nvfp4MatmulKey &key, SplitK split) const {
  const Tiling &t = key.tiling;
  int64_t parts = key.stripe().steps, weights = t.tileN * t.tileK;
  split.steps *= parts;
  Work work = workOf(key.stagedGemm(), shape.tiles(t.tileM, t.tileN), split,
                     planner.target);
  work.lookahead = parts * (t.prefetch - 1) + 1;
  work.loadedBytes -= weights * byteSize(key.stagedGemm().types.rhs) -
                      weights / (format.packed ? 2 : 1);
  work.loads -= weights / t.line - 2 * weights / key.run;
  work.instructions += 3 * weights;
  if (key.isCooperative()) {
    // Registers hold whole stripes, but of packed weights.
    int64_t words = work.stored + work.sharedBytes / 8 +
                    work.loadedBytes / 4 * parts * t.prefetch;
    work.engine = Engine::MmaDecode;
    work.occupancy =
        occupancyFor(t.workgroup, words / t.workgroup + 16, 0, planner.target);
  }
  return work;
}

/// Three dispatches: HalfRowsKey, the GEMM, and BlockEpilogueKey, which is also
/// the second pass of a split-K.
void Nvfp4Planner::addAround(
    Candidates &candidates, Stripe stripe, int64_t splits,
    llvm::function_ref<Candidates(llvm::ArrayRef<Tensor>)> multiply) const {
  auto [batch, m, n, k, channels, grouped] = shape;
  int64_t padded = ceilDiv(k, stripe.length()) * stripe.length();
  Tensor halves = planner.add({{batch, m, padded}, F16}),
         rowScales = planner.add({{batch, m, HalfRowsKey::kWordsPerRow}, I32}),
         acc = planner.add({{batch, splits, m, n}, F32});
  Candidate before = launchHalfRows(planner, p, stripe, halves, rowScales);

  llvm::SmallVector<Tensor> multiplied{halves, p.weights, p.weightScales},
      finished{p.input,       p.weights, p.weightScales,
               p.otherScales, acc,       rowScales};
  if (format.isMicroscaled()) {
    // The range of the scales in each row of the weights.
    Tensor bytes{{{batch * n, k / format.block}, U8}, p.weightScales.id};
    for (ReduceOp op : {ReduceOp::Max, ReduceOp::Min}) {
      finished.push_back(planner.add({{batch * n, 1}, U8}));
      before = before + planner.best(reduceCandidates(
                            planner, {op, bytes, finished.back(), /*axis=*/1}));
    }
    multiplied.push_back(finished.end()[-2]);
  }
  multiplied.push_back(acc);
  finished.push_back(p.result);

  Mapping mapping{alignmentOf(n, 4), 1, planner.workgroupSize()};
  Candidate after =
      planner.launch(BlockEpilogueKey{p.gemm, mapping},
                     {u32(batch), u32(m), u32(n), u32(k), u32(splits)},
                     workgroupsFor(p.result.elements(), mapping), finished,
                     {.bytesMoved = acc.bytes() + p.result.bytes()});
  for (const Candidate &product : multiply(multiplied))
    candidates.push_back(before + product + after);
}

void Nvfp4Planner::addWarpgroups(Candidates &candidates) const {
  Nvfp4WarpgroupKey key{p.gemm, shape.k % 32 ? 16u : 32u};
  key.blocks.activation = Activation::None;
  key.gemm.tiling.decodes = true;
  key.gemm.alignment = alignmentOf(shape.n, WarpgroupGemm::kLine);
  addAround(
      candidates, Stripe(), /*splits=*/1, [&](llvm::ArrayRef<Tensor> buffers) {
        GemmProblem staged{
            .lhs = buffers[0],
            .rhs = buffers[1],
            .result = buffers.back(),
            .narrow = Weights{
                .inputs = llvm::to_vector(buffers.drop_front().drop_back())}};
        TmaOperand lhs =
            tmaOperand(planner, {staged.lhs}, {staged.lhs},
                       {shape.batch, shape.m, shape.k}, TmaForm::Any);
        auto launch = [&](const WarpgroupGemm &tiled, const auto &sizes,
                          uint64_t workgroups, llvm::ArrayRef<Tensor> operands,
                          const LaunchOptions &options) {
          return planner.launch(Nvfp4WarpgroupKey{key.blocks, key.run, tiled},
                                {sizes, lhs.layout}, workgroups, operands,
                                options);
        };
        return warpgroupGemmCandidates(planner, key.gemm, staged, shape, lhs,
                                       {staged.rhs}, launch);
      });
}

void Nvfp4Planner::addCooperative(Candidates &candidates,
                                  const Tiling &tiling) const {
  Nvfp4MatmulKey key = tiledKey(tiling);
  int64_t stepLength = tiling.tileK * key.stripe().steps,
          steps = ceilDiv(shape.k, stepLength);
  // Routed experts keep to one dispatch, though each tile then reads its rows
  // of the input twice, and as f32.
  if (shape.batch > 1 && !format.isMicroscaled()) {
    if (shape.k > kLongestSplit || !key.isStriped())
      return;
    key.kernel = Nvfp4Kernel::Fused;
    return candidates.push_back(launchAlone(key, tiledWork(key, {1, steps})));
  }
  key.gemm.activation = Activation::None;
  for (const SplitK &split :
       splitKChoices({shape.tiles(tiling.tileM, tiling.tileN), steps,
                      planner.busyThreads() / tiling.workgroup, std::nullopt,
                      kLongestSplit / stepLength},
                     planner.target))
    addAround(candidates, key.stripe(), split.splits,
              [&](llvm::ArrayRef<Tensor> buffers) {
                return Candidates{launch(key, tiledWork(key, split), buffers)};
              });
}

/// Matrix units round the input to f16. Only much work is worth those bits.
static bool mayRoundInput(const GemmShape &shape) {
  constexpr int64_t kRowsAtMemorySpeed = 2, kManyRows = 16;
  bool isLarge = shape.flops() >= uint64_t{1} << 28;
  if (shape.batch > 1)
    return isLarge && shape.m > GemvTiling::kMaxRows;
  return shape.m >= kManyRows || (isLarge && shape.m > kRowsAtMemorySpeed);
}

Candidates tosagpu::nvfp4MatmulCandidates(Planner &planner,
                                          const BlockScaledProblem &problem) {
  Nvfp4Planner nvfp4{planner, problem};
  const GemmShape &shape = problem.shape;
  // Shared memory may be too small for a thread group to add up 64 results.
  Candidates candidates{nvfp4.gemv(64), nvfp4.gemv(16)};

  for (const Tiling &tiling :
       {Tiling{128, 128, 16, 16, 16, 256}, Tiling{64, 64, 16, 16, 8, 128}})
    if (Nvfp4MatmulKey key = nvfp4.tiledKey(tiling);
        !nvfp4.format.isMicroscaled() && isWorthTrying(shape, tiling))
      candidates.push_back(nvfp4.launchAlone(
          key, nvfp4.tiledWork(key, {1, ceilDiv(shape.k, tiling.tileK)})));

  std::vector<MatrixUnit> units =
      matrixUnitsFor({F16, F16, F32}, planner.target);
  if (units.empty() || !mayRoundInput(shape))
    return candidates;
  // Routed experts keep to one dispatch.
  if (planner.target.features.capabilities().warpgroupMma &&
      shape.m > ir::kWgmmaRows && shape.k <= kLongestSplit &&
      (shape.batch == 1 || nvfp4.format.isMicroscaled()))
    nvfp4.addWarpgroups(candidates);

  // Stripes of packed weights are small enough to have two in flight.
  uint32_t prefetch = nvfp4.format.packed ? 2 : 1;
  auto on = [&](FragmentTiling fragments) {
    return fragments.on(units.front(), planner.target);
  };
  for (const Tiling &large :
       {on({4, 4, 2, 2, 2}), on({4, 2, 1, 4, 2, prefetch}),
        on({2, 2, 1, 4, 4, prefetch})})
    if (isWorthTrying(shape, large))
      nvfp4.addCooperative(candidates, large);
  // A flat tile streams its weights fastest with two subgroups. Four serve
  // where there are too few tiles to fill the device.
  Tiling flat = on({1, 2, 1, 2, 4, prefetch});
  if (shape.tiles(flat.tileM, flat.tileN) * flat.workgroup <
      planner.busyThreads() / 4)
    flat = on({1, 1, 1, 4, 4, prefetch});
  nvfp4.addCooperative(candidates, flat);
  nvfp4.addCooperative(candidates, on({1, 1, 2, 2, 2}));
  return candidates;
}
