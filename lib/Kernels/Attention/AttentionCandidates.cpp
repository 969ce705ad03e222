//===- AttentionCandidates.cpp - Tilings for an attention -----------------===//

#include "Kernels/Attention/Attention.h"
#include "Kernels/Attention/AttentionCombine.h"
#include "Kernels/Attention/AttentionWarpgroup.h"
#include "Kernels/Attention/FragmentRows.h"
#include "Kernels/Attention/MaskSummary.h"
#include "Kernels/Matmul/TiledGemm.h"
#include "Kernels/Planner.h"

#include "llvm/ADT/SetVector.h"

using namespace tosagpu;
using enum ElementType;
using WarpgroupKey = AttentionWarpgroupKey;

/// O's accumulators must fit the registers, so wider heads take several tiles.
static constexpr int64_t kWidestTile = 128;

/// The walk from the flat indices of `shape` to those of `distinct`, which has
/// ones where it repeats.
static Layout repeating(llvm::ArrayRef<int64_t> distinct,
                        llvm::ArrayRef<int64_t> shape) {
  return {shape.vec(), broadcastStrides(distinct, shape.size())};
}

namespace {

struct AttentionPlanner {
  AttentionPlanner(Planner &planner, const AttentionProblem &problem);

  void addSimt();
  void addMma(const MatrixUnit &unit);
  void addWarpgroups();

  Candidates candidates;

private:
  /// Adds `key` with each split of the keys. `work` describes one step.
  template <typename Key>
  void add(Key key, uint32_t tileM, uint32_t tileN, Work work);
  /// The width of equal tiles that are multiples of `step`.
  uint32_t tileWidth(int64_t step) const {
    return llvm::alignTo(ceilDiv(p.width, ceilDiv(p.width, kWidestTile)), step);
  }

  Planner &planner;
  const Target &target;
  const AttentionProblem &p;
  AttentionCore core;
  AttentionCore::Constants<uint32_t> constants;
  int64_t batch, m;
  /// The launches before the attention's own, and the buffers that it reads.
  Candidate preparation;
  llvm::SmallVector<Tensor> inputs;
};

} // namespace

AttentionPlanner::AttentionPlanner(Planner &planner,
                                   const AttentionProblem &problem)
    : planner(planner), target(planner.target), p(problem), m(p.rows.back()),
      preparation(p.keys.preparation + p.values.preparation),
      inputs{p.queries.tensor, p.keys.tensor, p.values.tensor} {
  // Heads that share their keys are more rows of one matrix. Few queries then
  // fill a tile together, and read those keys once.
  constexpr int64_t kFewQueries = 128;
  llvm::SmallVector<int64_t> batches(llvm::drop_end(p.rows)),
      heads(p.heads.begin(), p.heads.end());
  for (; !heads.empty() && heads.back() == 1 && p.rows.back() < kFewQueries;
       heads.pop_back())
    m *= batches.pop_back_val();
  batch = llvm::product_of(batches);

  core = {.type = p.keys.tensor.type,
          .output = p.result.type,
          .modify = p.modify.expression,
          .mask = p.mask.expression,
          .zeroIfHidden = p.zeroIfHidden,
          .queryRank = p.queries.rank()};
  constants = {.batch = u32(batch),
               .m = u32(m),
               .n = u32(p.n),
               .k = u32(p.k),
               .width = u32(p.width),
               .scale = std::bit_cast<uint32_t>(p.scale),
               .keys = p.keys.layout,
               .values = p.values.layout,
               .queries = p.queries.constants(),
               .modify = p.modify.constants,
               .mask = p.mask.constants};
  if (heads != batches) {
    core.headRank = repeating(heads, batches).walk().size();
    constants.heads = repeating(heads, batches).constants();
  }
  inputs.append(p.modify.inputs);
  inputs.append(p.mask.inputs);
  if (core.mask.empty())
    return;
  core.summaryRank = repeating(p.maskRows, p.rows).walk().size();
  constants.summary = repeating(p.maskRows, p.rows).constants();
  inputs.push_back(planner.add(
      {{llvm::product_of(p.maskRows), MaskSummaryKey::kWords}, I32}));
  preparation =
      preparation + summarizeMask(planner, p.distinctMask, p.n, inputs.back());
}

template <typename Key>
void AttentionPlanner::add(Key key, uint32_t tileM, uint32_t tileN, Work work) {
  constexpr int64_t kMaxSplits = 128, kSoftmaxSteps = 6;
  int64_t rows = batch * m, steps = ceilDiv(p.n, tileN),
          width = key.core.tileWidth,
          tiles = batch * ceilDiv(m, tileM) * ceilDiv(p.width, width),
          size = byteSize(core.type);
  work.threadsPerTask = key.localSize();
  work.multiplyAdds = int64_t{tileM} * tileN * (p.k + width);
  work.loadedBytes += tileN * (p.k + width) * size;
  work.loads = work.loadedBytes /
               (work.engine == Engine::AttentionWgmma ? ir::kTileRowBytes : 16);
  work.rowSteps =
      int64_t{tileM} * tileN * (kSoftmaxSteps + std::ssize(core.modify.steps));
  work.stored = tileM * width;
  LaunchOptions options{.subgroups = true,
                        .knownFragments =
                            work.engine == Engine::AttentionFragments,
                        .softmax = true,
                        .bytesMoved = (rows + llvm::product_of(p.heads) * p.n) *
                                      (p.k + p.width) * size,
                        .flops = uint64_t{2} * rows * p.n * (p.k + p.width)};

  int64_t slots = target.computeUnits * work.occupancy;
  llvm::SmallSetVector<int64_t, 4> choices;
  for (int64_t wanted :
       {int64_t{1}, slots / tiles / 4, slots / tiles / 2, slots / tiles})
    choices.insert(ceilDiv(
        steps, ceilDiv(steps, std::clamp<int64_t>(wanted, 1, kMaxSplits))));
  for (int64_t splits : choices) {
    work.tasks = tiles * splits;
    work.split = {splits, ceilDiv(steps, splits)};
    options.work = work;
    constants.splits = splits;
    key.core.splitKeys = splits > 1;
    key.core.edge = boundaryFor(p.n, tileN * splits);
    key.core.output = splits > 1 ? F32 : core.output;
    llvm::SmallVector<Tensor> operands = inputs;
    Candidate after;
    if (splits > 1) {
      operands.push_back(planner.add({{rows, splits, 2}, F32}));
      operands.push_back(planner.add({{rows, splits, p.width}, F32}));
      after = combineSplits(planner, operands.end()[-2], operands.back(),
                            p.result, p.zeroIfHidden);
    } else {
      operands.push_back(p.result);
    }
    candidates.push_back(
        preparation +
        planner.launch(key, constants, work.tasks, operands, options) + after);
  }
}

void AttentionPlanner::addSimt() {
  // The last fits the least shared memory that Vulkan allows.
  std::vector<std::pair<Tiling, uint32_t>> tilings{
      {{64, 64, 32, 16, 8, 128}, 64},
      {{64, 32, 32, 16, 8, 128}, 128},
      {{32, 64, 32, 16, 8, 128}, 64},
      {{16, 32, 32, 16, 8, 128}, 128},
      {{16, 32, 16, 16, 8, 128}, 64}};
  // A thread of these holds one line of scores, and one or two of O.
  if (target.maxRegisters)
    tilings.insert(tilings.end(), {{{32, 32, 16, 32, 8, 256}, 64},
                                   {{32, 32, 16, 32, 8, 256}, 32},
                                   {{16, 32, 16, 16, 8, 128}, 32}});
  for (auto [tiling, widest] : tilings) {
    if (tiling.tileM > tiling.workersM && tiling.tileM >= 2 * m)
      continue;
    AttentionKey key{core, tiling};
    key.core.tileWidth = powerOfTwoFor(
        std::max<int64_t>(p.width, tiling.workersN * tiling.line), widest);
    Work work = workOf(key.pvGemm(), 1, {}, target);
    work.loadedBytes = tiling.tileM * p.k * byteSize(core.type);
    work.sharedBytes += workOf(key.qkGemm(), 1, {}, target).sharedBytes *
                        ceilDiv(p.k, tiling.tileK);
    work.engine = Engine::AttentionSimt;
    add(key, tiling.tileM, tiling.tileN, work);
  }
}

void AttentionPlanner::addMma(const MatrixUnit &unit) {
  // Fragments down, subgroups, and fragments across the keys.
  constexpr std::array<uint32_t, 3> kTilings[] = {
      {1, 1, 1}, {1, 1, 2}, {1, 1, 4}, {1, 2, 2}, {1, 4, 2},
      {1, 4, 4}, {1, 8, 2}, {1, 8, 4}, {2, 4, 1}, {2, 4, 2},
      {2, 4, 4}, {2, 8, 1}, {2, 8, 2}};
  const Features &features = target.features;
  bool inRegisters = features.knowsFragmentsOf(unit);
  for (auto [down, subgroups, across] : kTilings) {
    AttentionKey key{core, FragmentTiling{down, across, subgroups, 1,
                                          u32(ceilDiv(p.k, unit.k))}
                               .on(unit, target)};
    Tiling &t = key.tiling;
    key.core.tileWidth = tileWidth(unit.n);
    if (features.capabilities().asyncCopies)
      t = t.withStages(2);
    // Small units are emulated on CPUs, whose compilers take minutes on long
    // code. With known fragments, a second row of them costs Vulkan's driver
    // more in registers than it saves in shared memory.
    bool isEmulated = unit.n < 16;
    if ((t.tileM > unit.m && t.tileM >= 2 * m) ||
        (subgroups == 1 && m > 4 * t.tileM) ||
        (isEmulated && down * across > 2) ||
        (inRegisters && !t.isAsync() && down > 1))
      continue;
    int64_t staged = int64_t{t.tileN} * (t.tileK + key.core.tileWidth) * 2,
            words = t.tileM * (t.tileK / 2 + t.tileN + key.core.tileWidth) +
                    (t.isAsync() ? 0 : staged / 4);
    if (words / t.workgroup > 250)
      continue;
    Work work{.engine = t.isAsync()   ? Engine::AttentionAsync
                        : inRegisters ? Engine::AttentionFragments
                                      : Engine::AttentionMma,
              .occupancy = occupancyFor(
                  t.workgroup, words / t.workgroup + 48,
                  staged * t.stages +
                      FragmentRows::sharedBytes(t.tileM, t.tileN, inRegisters),
                  target),
              .sharedBytes = staged * subgroups +
                             (inRegisters ? 0 : t.tileM * t.tileN * 12)};
    add(key, t.tileM, t.tileN, work);
  }
}

void AttentionPlanner::addWarpgroups() {
  // Warpgroups, occupancy, and the most keys in a step.
  constexpr std::array<uint32_t, 3> kTilings[] = {
      {2, 1, 128}, {2, 1, 64}, {3, 1, 128}, {3, 1, 96}, {3, 1, 64},
      {4, 1, 64},  {2, 2, 64}, {1, 2, 128}, {1, 2, 64}, {1, 3, 128},
      {1, 3, 96},  {1, 3, 64}, {1, 4, 64}};
  for (auto [warpgroups, occupancy, most] : kTilings) {
    WarpgroupKey key{core,
                     warpgroups,
                     u32(llvm::alignTo(ceilDiv(p.n, ceilDiv(p.n, most)),
                                       WarpgroupKey::kStep)),
                     u32(llvm::alignTo(p.k, WarpgroupKey::kStep)),
                     /*stages=*/2,
                     occupancy};
    key.core.tileWidth = tileWidth(WarpgroupKey::kBlock);
    constexpr uint32_t kReservedBytes = 1280;
    if (key.whyInvalid(target.features) ||
        (warpgroups > 1 && key.tileM() >= 2 * m) ||
        occupancy * (key.sharedBytes() + kReservedBytes) >
            target.maxSharedBytes + 1024)
      continue;
    add(key, key.tileM(), key.tileN,
        {.engine = Engine::AttentionWgmma,
         .occupancy = occupancy,
         .lookahead = key.stages,
         .sharedBytes = int64_t{warpgroups} * key.tileN *
                        (key.tileK + key.core.tileWidth) * 2});
  }
}

Candidates tosagpu::attentionCandidates(Planner &planner,
                                        const AttentionProblem &problem) {
  AttentionPlanner attention(planner, problem);
  ElementType type = problem.keys.tensor.type;
  if (planner.target.features.capabilities().warpgroupMma)
    attention.addWarpgroups();
  if (auto units = matrixUnitsFor({type, type, F32}, planner.target);
      !units.empty())
    attention.addMma(units.front());
  // Where matrix units serve, plain multiply-adds never come near them.
  if (attention.candidates.empty() ||
      planner.best(attention.candidates).launches.empty())
    attention.addSimt();
  return attention.candidates;
}
