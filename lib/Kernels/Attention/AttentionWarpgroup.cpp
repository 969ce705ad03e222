//===- AttentionWarpgroup.cpp - Attention on wgmma and TMA ----------------===//

#include "Kernels/Attention/AttentionWarpgroup.h"

#include "Kernels/Attention/FragmentRows.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;
using Key = AttentionWarpgroupKey;

namespace {

/// The stages of K or of V. Each has a swizzled tile for every block of
/// columns, an mbarrier for when it is full, and one for when it is empty
/// again.
class Stages {
public:
  Stages(Builder &k, const Key &key, uint32_t buffer,
         const TmaLayout<Value> &layout, uint32_t columns)
      : k(k), key(key), blocks(llvm::divideCeil(columns, Key::kBlock)),
        blockLines(key.tileN * kTileRowLines),
        matrices(k, buffer, key.core.type, layout, key.tileN),
        memory(k.shared(key.stages * blocks * blockLines, 4)),
        full(k, key.stages), empty(k, key.stages) {
    k.when(k.threadId() < key.stages, [&] {
      full.initialize(k.threadId(), 1);
      empty.initialize(k.threadId(), key.warpgroups * kWarpsPerGroup);
    });
  }

  /// Has TMA bring the columns from `left` on, if there is such a step. No warp
  /// is set aside as a producer, which would cost registers. One of the last
  /// warpgroup does it, as that is the last to release a stage.
  void fill(const AttentionTile &tile, Value step, Value left) const {
    Value stage = step % key.stages;
    k.when((subgroupId(k) == key.warpgroups * kWarpsPerGroup - 1) &
               (step < tile.steps()),
           [&] {
             empty.wait(stage, step / key.stages);
             k.when(elect(k), [&] {
               full.arriveExpecting(stage, blocks * key.tileN * kTileRowBytes);
               for (uint32_t block = 0; block < blocks; ++block)
                 matrices.map.load(
                     {memory, lineOf(step) + block * blockLines},
                     matrices.coordinates(tile.head, tile.firstKeyOf(step),
                                          left + block * Key::kBlock),
                     full, stage);
             });
           });
  }

  void await(Value step) const {
    full.wait(step % key.stages, step / key.stages + 1);
  }
  void release(Value step) const {
    k.when(k.threadId() % kWarp == 0, [&] { empty.arrive(step % key.stages); });
  }
  Value lineOf(Value step) const {
    return step % key.stages * (blocks * blockLines);
  }

  Builder &k;
  const Key &key;
  uint32_t blocks, blockLines;
  TmaMatrices matrices;
  Shared memory;

private:
  MBarriers full, empty;
};

} // namespace

/// A warp's accumulators are a row of fragments of `mma.sync`.
static Values fragmentsOf(const WgmmaAccumulators &acc) {
  Values all = acc.read(), fragments;
  for (size_t i = 0; i < all.size(); i += 8)
    fragments.push_back(
        joinParts(Type::MatrixAccumulator, ArrayRef(all).slice(i, 8)));
  return fragments;
}

void Key::build(Builder &k, const Constants<Value> &c,
                const Output &out) const {
  k.declarations().registers = registersPerThread(k.features());
  Stages keys(k, *this, AttentionCore::Keys, c.keys, tileK),
      values(k, *this, AttentionCore::Values, c.values, core.tileWidth);
  MBarriers turns(k, warpgroups);
  k.when(k.threadId() < warpgroups,
         [&] { turns.initialize(k.threadId(), kWarpsPerGroup); });
  clusterBarrier(k);
  gridDependencyWait(k);

  AttentionTile tile(k, core, c, tileM(), tileN, out);
  Value zero = k.u32(0), warpgroup = subgroupId(k) / kWarpsPerGroup;
  for (uint32_t step = 0; step < stages; ++step) {
    keys.fill(tile, k.u32(step), zero);
    values.fill(tile, k.u32(step), tile.left);
  }
  FragmentRows rows(tile, {core.type, kStep, kStep, kStep}, /*down=*/1);
  OnlineSoftmax softmax(tile, rows.share);
  Values queries = rows.loadQueries(tileK);
  WgmmaAccumulators output(
      k, {core.type, core.type, core.tileWidth, values.blockLines});

  auto startQK = [&](Value step) {
    WgmmaAccumulators scores(k, {core.type, core.type, tileN});
    keys.await(step);
    if (warpgroups > 1)
      turns.wait(warpgroup, step + min(warpgroup, 1));
    WgmmaAccumulators::begin(k);
    for (uint32_t at = 0; at < tileK; at += kStep)
      scores.multiply(keys.memory, partsOf(queries[at / kStep]),
                      keys.lineOf(step) + (at / kBlock * keys.blockLines +
                                           at % kBlock / FragmentRows::kLine),
                      /*add=*/at != 0);
    WgmmaAccumulators::commit(k);
    return scores;
  };
  auto startPV = [&](Value step, ArrayRef<Value> weights) {
    values.await(step);
    WgmmaAccumulators::begin(k);
    for (auto [i, fragment] : llvm::enumerate(weights))
      output.multiply(values.memory, partsOf(fragment),
                      values.lineOf(step) + i * kStep * kTileRowLines);
    WgmmaAccumulators::commit(k);
  };
  // Waits for Q K^T, behind which so many groups of MMAs are `pending`.
  auto takeScores = [&](Value step, const WgmmaAccumulators &scores,
                        uint32_t pending) {
    if (warpgroups > 1)
      k.when(k.threadId() % kWarp == 0,
             [&] { turns.arrive((warpgroup + 1) % warpgroups); });
    WgmmaAccumulators::wait(k, pending);
    keys.release(step);
    return rows.toRows(fragmentsOf(scores));
  };

  // The state is the softmax's, and then the P that is still to be multiplied.
  Values state = softmax.initialState();
  size_t statistics = state.size();
  ByRow first = takeScores(zero, startQK(zero), /*pending=*/0);
  softmax.advance(zero, first, state);
  keys.fill(tile, k.u32(stages), zero);
  state.append(rows.toFragments(first));

  auto attend = [&](Value before, Values state) {
    Value step = before + 1;
    WgmmaAccumulators products = startQK(step);
    startPV(before, ArrayRef(state).drop_front(statistics));
    ByRow scores = takeScores(step, products, /*pending=*/1);
    OnlineSoftmax::Rescaling rescaling = softmax.advance(step, scores, state);
    // This branch also keeps the assembler from moving the wait up, to before
    // the exponentials.
    keys.fill(tile, step + stages, zero);
    WgmmaAccumulators::wait(k, 0);
    values.release(before);
    k.when(rescaling.needed, [&] {
      Values acc = output.read();
      for (auto [i, value] : llvm::enumerate(acc))
        value = value * rescaling.factors[i / 2 % 2];
      output.set(acc);
    });
    state.truncate(statistics);
    state.append(rows.toFragments(scores));
    values.fill(tile, before + stages, tile.left);
    return state;
  };
  Value last = tile.steps() - 1;
  state = k.fold(last, state, attend, Unroll::No);
  startPV(last, ArrayRef(state).drop_front(statistics));
  Values factors = softmax.finish(state);
  WgmmaAccumulators::wait(k, 0);
  rows.store(fragmentsOf(output), factors);
}

uint32_t Key::sharedBytes() const {
  uint32_t blocks = llvm::divideCeil(tileK, kBlock) + core.tileWidth / kBlock;
  return stages * blocks * tileN * kTileRowBytes +
         FragmentRows::sharedBytes(tileM(), tileN, /*inRegisters=*/true);
}

uint32_t Key::registersPerThread(const Features &features) const {
  constexpr uint32_t kGranule = 8, kMax = 255;
  return std::min(features.capabilities().registersPerUnit /
                      (occupancy * localSize()) / kGranule * kGranule,
                  kMax);
}

const char *Key::whyInvalid(const Features &features) const {
  Capabilities has = features.capabilities();
  if (!has.warpgroupMma || !has.tensorMaps || features.subgroupSize != kWarp)
    return "it needs warpgroup MMA, TMA, and subgroups of 32";
  if (const char *reason = core.whyInvalid())
    return reason;
  if (byteSize(core.type) != 2)
    return "warpgroups take f16 or bf16";
  for (auto [value, step, limit] : {std::array{warpgroups, 1u, 4u},
                                    {occupancy, 1, 4},
                                    {stages - 1, 1, 7},
                                    {tileN, kStep, 256},
                                    {tileK, kStep, 256},
                                    {core.tileWidth, kBlock, 256}})
    if (!value || value % step || value > limit)
      return "a count is out of range, or a tile does not hold whole steps";
  // The assembler can spill anything but the operands of a wgmma. With 24 to
  // spare it already waits for each wgmma before it issues the next.
  constexpr uint32_t kSpare = 30;
  if (operandRegisters() + kSpare > registersPerThread(features))
    return "the occupancy leaves too few registers for the operands";
  return nullptr;
}

std::vector<Key> Key::variants() {
  std::vector<Key> keys;
  for (ElementType type : {ElementType::F16, ElementType::BF16})
    for (const AttentionCore &core : AttentionCore::variants(type)) {
      keys.push_back({core, 1, 48, 80, 3, 2});
      keys.push_back({core, 2, 128, 64, 2, 1});
    }
  return keys;
}
