//===- AttentionCandidates.cpp - The ways to fuse an attention ------------===//

#include "KernelIR/Async.h"
#include "Kernels/Attention/AttentionWarpgroup.h"
#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Matmul/TiledGemm.h"
#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

using namespace tosagpu;

using WarpgroupKey = AttentionWarpgroupKey;

/// Small units are emulated on CPUs, whose compilers take minutes on long code.
static bool isEmulated(uint32_t unitN) { return unitN && unitN < 16; }

static WarpgroupKey warpgroupKeyFor(const AttentionProblem &problem,
                                    const Target &target) {
  const auto &[batch, m, n, k, width] = problem.shape;
  WarpgroupKey key{problem.query.expression, problem.weights.expression,
                   problem.result.type};
  key.tileK = llvm::alignTo(k, WarpgroupKey::kStep);
  key.tileWidth = llvm::alignTo(width, WarpgroupKey::kBlock);
  key.recompute = n > WarpgroupKey::kMaxKeys;
  // Longer lines pad the keys more, and only serve loads.
  bool loads = llvm::any_of(key.weights.steps, [](const Step &step) {
    return step.kind == Step::Kind::Load && !step.perRow;
  });
  key.line = loads ? std::max(alignmentOf(n, WarpgroupKey::kLine), 2u) : 2;
  key.alignment = alignmentOf(n, key.line);
  if (key.recompute)
    key.tileN = loads || std::max(k, width) > WarpgroupKey::kBlock ? 64 : 128;
  else
    key.tileN = llvm::alignTo(n, WarpgroupKey::kQuad * key.line);
  key.edge = boundaryFor(n, key.tileN);

  // Warpgroups hide one another's waits, so an SM should hold several.
  constexpr uint32_t kReservedBytes = 1024, kOtherRegisters = 48;
  uint32_t registers = key.tileN / (loads ? 1 : 2) + key.tileK / 4 +
                       (key.recompute ? key.tileWidth / 2 : 0) +
                       kOtherRegisters;
  auto sharedFits = [&] {
    return key.occupancy * (key.sharedBytes() + kReservedBytes) <=
           target.maxSharedBytes + kReservedBytes;
  };
  for (key.occupancy = 4; key.occupancy > 1; --key.occupancy)
    if (sharedFits() && (key.occupancy == 2 ||
                         registers <= key.registersPerThread(target.features)))
      return key;
  if (batch * ceilDiv(m, key.tileM()) > target.computeUnits && m > key.tileM())
    key.warpgroups = 2;
  return key;
}

namespace {

struct AttentionPlanner {
  Planner &planner;
  const AttentionProblem &problem;
  /// With a row for each key, and the launches that make them so.
  StoredRows keys;
  Candidate preparation;
  Candidates candidates;

  /// A softmax takes one pass over the keys for its maximum and its sum, and
  /// one for the weights.
  static int64_t passes(bool recompute) { return recompute ? 2 : 1; }
  int64_t stepsPerScore() const {
    return std::ssize(problem.weights.expression.steps);
  }

  /// Completes what the keys and the constants of both families share.
  template <typename Key>
  void add(Key key, typename Key::template Constants<uint32_t> constants,
           const Work &work) {
    const auto &[batch, m, n, k, width] = problem.shape;
    key.keyRank = keys.rank();
    key.valueRank = problem.values.rank();
    static_cast<AttentionKey::Constants<uint32_t> &>(constants) = {
        u32(batch),
        u32(m),
        u32(n),
        u32(k),
        u32(width),
        problem.query.constants,
        keys.constants(),
        problem.values.constants(),
        problem.weights.constants};
    llvm::SmallVector<Tensor> operands = problem.query.inputs;
    operands.append({keys.tensor, problem.values.tensor});
    operands.append(problem.weights.inputs);
    operands.push_back(problem.result);
    uint64_t elements = batch * (m + n) * (k + width);
    candidates.push_back(
        preparation +
        planner.launch(key, constants, work.tasks, operands,
                       {.subgroups = true,
                        .bytesMoved = elements * byteSize(keys.tensor.type),
                        .flops = uint64_t{2} * batch * m * n * (k + width),
                        .work = work}));
  }

  void addTiled(Tiling tiling, bool recompute);
  void addWarpgroups();
};

} // namespace

/// The tiling's extent along k is set here, to cover a head. To `recompute`
/// long rows usually beats storing their scores, but can lose with wide heads.
void AttentionPlanner::addTiled(Tiling tiling, bool recompute) {
  const auto &[batch, m, n, k, width] = problem.shape;
  tiling.tileK = std::max<uint32_t>(llvm::PowerOf2Ceil(k), tiling.unitK);
  AttentionKey key{problem.query.expression, problem.weights.expression,
                   problem.result.type, tiling};
  key.tileWidth = std::max<uint32_t>(
      llvm::PowerOf2Ceil(width),
      tiling.workersN * (tiling.cooperative() ? tiling.unitN : tiling.line));
  key.recompute = recompute;
  key.keyTiles = recompute ? tiling.prefetch : ceilDiv(n, tiling.tileN);
  key.promote = tiling.cooperative() && Gemm::needsPromotion(key.output, n);
  key.alignment = alignmentOf(n, tiling.line);
  key.heads =
      std::max(boundaryFor(k, tiling.tileK), boundaryFor(width, key.tileWidth));
  if (k % tiling.line || width % tiling.line ||
      (isEmulated(tiling.unitN) && key.keyTiles > 2))
    return;
  if (tiling.cooperative() &&
      planner.target.features.capabilities().asyncCopies) {
    constexpr uint32_t kStagedBytes = 32 << 10;
    uint32_t stageBytes = byteSize(keys.tensor.type) * tiling.tileN *
                          std::max(tiling.tileK, key.tileWidth);
    key.tiling =
        tiling.withStages(std::clamp(kStagedBytes / stageBytes, 3u, 6u));
  }

  // To the cost model, each tile of keys or of values is a step of a GEMM.
  int64_t tiles = ceilDiv(n, key.keyTiles * tiling.tileN) * key.keyTiles,
          steps = passes(recompute) + 1;
  Work work = workOf(key.qkGemm(), batch * ceilDiv(m, tiling.tileM),
                     {1, tiles * steps}, planner.target);
  work.rowSteps =
      tiling.tileM * tiling.tileN * stepsPerScore() * passes(recompute) / steps;
  work.loadedBytes -= tiling.tileM * tiling.tileK * byteSize(keys.tensor.type);
  work.loads -= tiling.tileM * tiling.tileK / tiling.line;
  work.stored = tiling.tileM * key.tileWidth;
  work.occupancy = std::min(
      work.occupancy,
      occupancyFor(tiling.workgroup, key.keyTiles * key.scoresPerThread() + 80,
                   0, planner.target));
  add(key, {}, work);
}

void AttentionPlanner::addWarpgroups() {
  const auto &[batch, m, n, k, width] = problem.shape;
  if (k % WarpgroupKey::kLine || width % WarpgroupKey::kLine)
    return;
  WarpgroupKey key = warpgroupKeyFor(problem, planner.target);
  int64_t tiles = ceilDiv(m, key.tileM()), scores = key.tileM() * key.tileN,
          heads = key.tileK + key.tileWidth;
  // Several tiles of queries can share one copy of all the keys and values.
  for (int64_t shared : {1, 2, 3, 4, 6, 8, 12, 16}) {
    if (shared > 1 && (key.recompute || shared > tiles))
      break;
    Work work{Engine::Wgmma,
              batch * ceilDiv(tiles, shared),
              key.localSize(),
              key.occupancy,
              {1, shared * ceilDiv(n, key.tileN) * passes(key.recompute)}};
    work.multiplyAdds = scores * heads;
    work.loadedBytes =
        2 * (key.tileN * heads / shared + key.tileM() * key.tileK);
    work.loads = work.loadedBytes / ir::kTileRowBytes;
    work.rowSteps = scores * stepsPerScore();
    work.stored = key.tileM() * key.tileWidth;
    add(key, {.queryTiles = u32(shared)}, work);
  }
}

Candidates tosagpu::attentionCandidates(Planner &planner,
                                        const AttentionProblem &problem) {
  const auto &[batch, m, n, k, width] = problem.shape;
  const Target &target = planner.target;
  // A few queries would leave the device idle over many keys, and their scores
  // are too small to matter.
  constexpr int64_t kFewKeys = 256;
  if (std::max(k, width) > AttentionKey::kMaxHead ||
      (m <= MatmulStreamKey::kMaxRows && n > kFewKeys))
    return {};

  AttentionPlanner attention{planner, problem, problem.keys};
  ElementType type = problem.keys.tensor.type;
  if (!problem.keys.transposed) {
    attention.keys = {planner.add({{batch, n, k}, type})};
    attention.preparation = planner.best(moveCandidates(
        planner, {batch, n, k}, {problem.keys.tensor, {k * n, 1, n}},
        {attention.keys.tensor}));
  }

  std::vector<Tiling> tilings{{32, 64, 0, 16, 16, 256},
                              {32, 32, 0, 32, 8, 256},
                              {16, 32, 0, 16, 8, 128}};
  if (auto units = matrixUnitsFor({type, type, problem.result.type}, target);
      !units.empty()) {
    const MatrixUnit &unit = units.front();
    // Each thread needs a whole line of the scores.
    uint32_t line = std::min({8u, unit.n, unit.k}),
             across = llvm::divideCeil(line * target.features.subgroupSize,
                                       unit.m * unit.n);
    for (auto [workersM, workersN] :
         {std::pair{2u, 2u}, {2, 4}, {1, 4}, {4, 2}})
      tilings.push_back(FragmentTiling{1, across, workersM, workersN, 1,
                                       isEmulated(unit.n) ? 1u : 4u}
                            .on(unit, target));
  }
  for (const Tiling &tiling : tilings)
    for (bool recompute : {false, true})
      attention.addTiled(tiling, recompute);
  if (target.features.capabilities().warpgroupMma)
    attention.addWarpgroups();
  return attention.candidates;
}
