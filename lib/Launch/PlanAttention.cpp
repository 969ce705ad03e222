//===- PlanAttention.cpp - Launches of attention --------------------------===//

#include "Launch/Plans.h"
#include "Launch/Tilings.h"

using namespace tosagpu;

/// Small units are emulated on CPUs, whose compilers take minutes on long code.
static bool isEmulated(uint32_t unitN) { return unitN && unitN < 16; }

/// The fastest first. A tile's extent along k is left to the caller.
static std::vector<Tiling> tilingsOn(const std::optional<MatrixUnit> &unit,
                                     uint32_t subgroupSize, bool fewRows,
                                     bool recompute) {
  if (!unit)
    return {{32, 64, 0, 16, 16, 256},
            {32, 32, 0, 32, 8, 256},
            {16, 32, 0, 16, 8, 128}};
  std::vector<Tiling> tilings;
  uint32_t prefetch = isEmulated(unit->n) ? 1 : 4;
  // Each thread needs a line of the scores.
  uint32_t line = std::min({8u, unit->n, unit->k});
  uint32_t across = llvm::divideCeil(line * subgroupSize, unit->m * unit->n);
  auto add = [&](uint32_t workersM, uint32_t workersN) {
    tilings.push_back({workersM * unit->m, workersN * across * unit->n, 0,
                       workersM, workersN, workersM * workersN * subgroupSize,
                       line, unit->m, unit->n, unit->k, prefetch});
  };
  if (fewRows)
    add(1, 4);
  else if (recompute)
    add(4, 2);
  add(2, 2);
  add(2, 4);
  return tilings;
}

using WarpgroupKey = AttentionWarpgroupKey;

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
    key.tileN = llvm::alignTo(n, WarpgroupKey::kTeam * key.line);
  key.edge = boundaryFor(n, key.tileN);

  // Warpgroups hide one another's waits, so a core should hold several.
  constexpr uint32_t kReservedBytes = 1024, kOtherRegisters = 48;
  uint32_t registers = key.tileN / (loads ? 1 : 2) + key.tileK / 4 +
                       (key.recompute ? key.tileWidth / 2 : 0) +
                       kOtherRegisters;
  auto sharedFits = [&] {
    return key.residents * (key.sharedBytes() + kReservedBytes) <=
           target.maxSharedBytes + kReservedBytes;
  };
  for (key.residents = 4; key.residents > 1; --key.residents)
    if (sharedFits() &&
        (key.residents == 2 || registers <= key.registersPerThread()))
      return key;
  if (batch * ceilDiv(m, key.tileM()) > target.computeUnits && m > key.tileM())
    key.warpgroups = 2;
  return key;
}

/// How many of a batch's `tiles` of queries share one copy of its keys.
static uint32_t turnsFor(int64_t batch, int64_t tiles, uint32_t residents,
                         const Target &target) {
  // Bringing keys and values takes about as long as a turn. A core works
  // faster with more residents, but not by their number.
  auto cost = [&](int64_t turns) {
    int64_t perCore =
        ceilDiv(batch * ceilDiv(tiles, turns), target.computeUnits);
    return (turns + 1) * (perCore + ceilDiv(perCore, residents));
  };
  constexpr int64_t kMostTurns = 16;
  int64_t best = 1;
  for (int64_t turns = 2; turns <= std::min(tiles, kMostTurns); ++turns)
    if (cost(turns) < cost(best))
      best = turns;
  return best;
}

namespace {
struct AttentionPlanner {
  Planner &planner;
  const AttentionProblem &problem;
  StoredRows keys;

  bool launch(Tiling tiling, bool recompute) const {
    const auto &[batch, m, n, k, width] = problem.shape;
    if (k % tiling.line || width % tiling.line)
      return false;
    tiling.tileK = std::max<uint32_t>(llvm::PowerOf2Ceil(k), tiling.unitK);
    AttentionKey key{problem.query.expression, problem.weights.expression,
                     problem.result.type, tiling};
    key.tileWidth = std::max<uint32_t>(
        llvm::PowerOf2Ceil(width),
        tiling.workersN * (tiling.cooperative() ? tiling.unitN : tiling.line));
    key.depth = recompute ? tiling.prefetch : ceilDiv(n, tiling.tileN);
    key.recompute = recompute;
    if (isEmulated(tiling.unitN) && key.depth > 2)
      return false;
    key.drain = tiling.cooperative() && key.output == ElementType::F32 &&
                n > Product::kDrainPeriod;
    key.alignment = alignmentOf(n, tiling.line);
    key.heads = std::max(boundaryFor(k, tiling.tileK),
                         boundaryFor(width, key.tileWidth));
    auto offer = [&](const Tiling &delivered) {
      key.tiling = delivered;
      return launch(key, {}, batch * ceilDiv(m, tiling.tileM));
    };
    // Two stages are in use, and the others in flight.
    constexpr uint32_t kStagedBytes = 32 << 10;
    uint32_t stages = kStagedBytes / byteSize(keys.tensor.type) /
                      (tiling.tileN * std::max(tiling.tileK, key.tileWidth));
    return (planner.target.features.sm && tiling.cooperative() &&
            offer(tiling.copied(std::clamp(stages, 3u, 6u)))) ||
           offer(tiling);
  }

  /// Completes what the keys and the constants of both families share.
  template <typename Key>
  bool launch(Key key, typename Key::template Constants<uint32_t> constants,
              uint64_t workgroups) const {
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
    return planner.launch(key, constants, workgroups, operands,
                          {.subgroups = true,
                           .bytesMoved = elements * byteSize(keys.tensor.type),
                           .flops = uint64_t{2} * batch * m * n * (k + width)});
  }

  bool launchOnWarpgroups() const {
    const auto &[batch, m, n, k, width] = problem.shape;
    if (planner.target.features.sm != kHopper || k % WarpgroupKey::kLine ||
        width % WarpgroupKey::kLine)
      return false;
    WarpgroupKey key = warpgroupKeyFor(problem, planner.target);
    int64_t tiles = ceilDiv(m, key.tileM());
    uint32_t turns =
        key.recompute ? 1
                      : turnsFor(batch, tiles, key.residents, planner.target);
    return launch(key, {.turns = turns}, batch * ceilDiv(tiles, turns));
  }

  bool launchOn(const std::optional<MatrixUnit> &unit) const {
    const Target &target = planner.target;
    constexpr int64_t kUsualRows = 32;
    bool fewRows = problem.shape.batch * ceilDiv(problem.shape.m, kUsualRows) <
                   target.computeUnits;

    for (bool recompute : {false, true})
      for (const Tiling &tiling :
           tilingsOn(unit, target.features.subgroupSize, fewRows, recompute))
        if (launch(tiling, recompute))
          return true;
    return false;
  }
};
} // namespace

bool tosagpu::planAttention(Planner &planner, const AttentionProblem &problem) {
  const auto &[batch, m, n, k, width] = problem.shape;
  // A few queries would leave the device idle over many keys, and their scores
  // are too small to matter.
  constexpr int64_t kFewKeys = 256;
  if (std::max(k, width) > AttentionKey::kMaxHead ||
      (m <= MatmulStreamKey::kMaxRows && n > kFewKeys))
    return false;

  AttentionPlanner attention{planner, problem, problem.keys};
  ElementType type = problem.keys.tensor.type;
  if (!problem.keys.transposed) {
    attention.keys = {planner.add({{batch, n, k}, type})};
    if (!planMove(planner, {batch, n, k}, {problem.keys.tensor, {k * n, 1, n}},
                  {attention.keys.tensor}))
      return false;
  }
  return attention.launchOnWarpgroups() ||
         llvm::any_of(
             matrixUnitsFor({type, type, problem.result.type}, planner.target),
             [&](const MatrixUnit &unit) {
               return attention.launchOn(unit);
             }) ||
         attention.launchOn(std::nullopt);
}
