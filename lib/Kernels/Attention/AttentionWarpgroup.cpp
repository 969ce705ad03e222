//===- AttentionWarpgroup.cpp - Attention on Hopper -----------------------===//

#include "Kernels/Attention/AttentionWarpgroup.h"

#include "KernelIR/Async.h"
#include "Kernels/Attention/ScoreRows.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/MainLoop.h"
#include "Kernels/Matmul/TileLoader.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Key = AttentionWarpgroupKey;

/// A warp has 16 rows of its warpgroup's, and a thread two of those, 8 apart.
static constexpr uint32_t kWarpRows = 16, kRowsApart = 8;
/// Global memory wants whole lines from a thread, and wgmma a word of each. A
/// warp trades them in a scratch tile, whose rows are padded to spread banks.
static constexpr uint32_t kScratchPitch = kTileRowLines + 1,
                          kScratchLines = kWarpRows * kScratchPitch;

namespace {

/// Where K and V lie in one stage of shared memory, in lines. Each has a
/// swizzled tile for every block of its columns.
struct Stage {
  explicit Stage(const Key &key)
      : rowsAtOnce(key.localSize() / kTileRowLines),
        rows(llvm::alignTo(key.tileN, rowsAtOnce)),
        blockLines(rows * kTileRowLines),
        values(llvm::divideCeil(key.tileK, Key::kBlock) * blockLines),
        lines(values + key.tileWidth / Key::kBlock * blockLines),
        count(key.recompute ? 2 : 1) {}

  uint32_t rowsAtOnce, rows, blockLines, values, lines, count;
};

/// What a workgroup keeps across its tiles of Q: K and V, and the scratch tile.
struct KvTiles {
  KvTiles(Builder &k, const Key &key, const Key::Constants<Value> &c,
          Value batch);

  Value stageOf(Value round) const { return round % stage.count * stage.lines; }
  void copyKeys(Value round) const;
  void copyValues(Value round) const;
  /// Waits until wgmma can read all but the latest `pending` cp.async groups.
  void awaitCopies(uint32_t pending) const;

  /// The words of the lines that this thread brings of a tile of queries.
  Values fetchQueries(Value top) const;
  /// A row of Q, counted through all the batches. Spare rows repeat the last.
  Value rowAt(Value top, Value rowInWarp) const {
    return batch * c.m + min(top + warp * kWarpRows + rowInWarp, c.m - 1);
  }
  Value scratchLine(Value row, Operand line) const {
    return warp * kScratchLines + row * kScratchPitch + line;
  }
  void store(const Output &out, Value top, llvm::ArrayRef<Value> acc) const;

  Builder &k;
  const Key &key;
  const Key::Constants<Value> &c;
  ElementType type;
  Stage stage;
  Shared tiles, scratch;
  Value batch, warp, lane, quad, member;

private:
  Value keyAt(Value position) const;
  void copy(uint32_t buffer, llvm::ArrayRef<Value> walk, Value length,
            uint32_t covered, Value round, uint32_t offset) const;
};

/// A tile of queries on its way through the keys.
class QueryTile final : ScoreRows {
public:
  QueryTile(const KvTiles &kv, Value top, llvm::ArrayRef<Value> fetched);

  /// These two return the accumulators of P V. `meanwhile` overlaps its MMAs.
  Values attendWhole(Value firstTile,
                     llvm::function_ref<void()> meanwhile) const;
  Values attendInPasses() const;

private:
  RowShare shareOf(Value round) const override;
  Values forEachRound(Values state, RoundStep step) const override {
    return pass(/*withValues=*/false, std::move(state), step);
  }

  Values pass(bool withValues, Values state, RoundStep step) const;
  ByRow multiplyQK(Value round) const;
  ByRow pack(Value round, ByRow weights) const;
  WgmmaAccumulators startPV(Value round, const ByRow &words) const;

  const KvTiles &kv;
  Builder &k;
  const Key &key;
  ByRow queryWords;
};

} // namespace

KvTiles::KvTiles(Builder &k, const Key &key, const Key::Constants<Value> &c,
                 Value batch)
    : k(k), key(key), c(c), type(key.query.resultType()), stage(key),
      tiles(k.shared(stage.count * stage.lines, 4)),
      scratch(k.shared(k.localSize() / kWarp * kScratchLines, 4)), batch(batch),
      warp(k.threadId() / kWarp), lane(k.threadId() % kWarp),
      quad(lane / Key::kQuad), member(lane % Key::kQuad) {}

/// A thread gets two neighbouring columns of every eight. Keys and values are
/// put in such an order that its pairs join into longer lines.
Value KvTiles::keyAt(Value position) const {
  if (key.line == 2)
    return position;
  uint32_t span = Key::kQuad * key.line;
  return position / span * span + position % 8 / 2 * key.line +
         position % span / 8 * 2 + position % 2;
}

/// Starts to copy a round of K or V, with zeros past the last row or column.
void KvTiles::copy(uint32_t buffer, llvm::ArrayRef<Value> walk, Value length,
                   uint32_t covered, Value round, uint32_t offset) const {
  StoredMatrix matrix(Input(k, buffer, type), {Key::kLine}, batch * c.n, length,
                      walk);
  Value down = k.threadId() / kTileRowLines,
        across = k.threadId() % kTileRowLines;
  Value first = stageOf(round) + offset + swizzled(down, across);
  for (uint32_t top = 0; top < stage.rows; top += stage.rowsAtOnce) {
    Value row = round * key.tileN + keyAt(top + down);
    Value start = matrix.openRow(row)[0] / Key::kLine;
    for (uint32_t block = 0; block * Key::kBlock < covered; ++block) {
      Value line = block * kTileRowLines + across;
      copyAsync(tiles, first + (block * stage.blockLines + top * kTileRowLines),
                buffer, start + line,
                (row < c.n) & (line < length / Key::kLine));
    }
  }
}

void KvTiles::copyKeys(Value round) const {
  copy(key.query.bufferCount(), c.keys, c.k, key.tileK, round, 0);
}

void KvTiles::copyValues(Value round) const {
  copy(key.query.bufferCount() + 1, c.values, c.width, key.tileWidth, round,
       stage.values);
}

void KvTiles::awaitCopies(uint32_t pending) const {
  waitForCopies(k, pending);
  asyncFence(k);
  k.barrier();
}

Values KvTiles::fetchQueries(Value top) const {
  Evaluator evaluator{k, key.query, c.query};
  Values words;
  for (uint32_t left = 0; left < key.tileK; left += Key::kBlock) {
    Value column = left + lane % kTileRowLines * Key::kLine;
    Values firsts;
    for (uint32_t row = 0; row < kWarpRows; row += kWarp / kTileRowLines)
      firsts.push_back(rowAt(top, row + lane / kTileRowLines) * c.k +
                       min(column, c.k - Key::kLine));
    for (Value word : encode(evaluator.storedType(),
                             evaluator.evaluate({firsts, {Key::kLine}})))
      words.push_back(select(column < c.k, word, 0));
  }
  return words;
}

void KvTiles::store(const Output &out, Value top,
                    llvm::ArrayRef<Value> acc) const {
  struct Piece {
    Value first, inside;
    Values words;
  };
  std::vector<Piece> pieces;
  // A scratch row holds a line of results for each thread of a quad.
  for (uint32_t left = 0; left < key.tileWidth;
       left += Key::kQuad * Key::kLine) {
    k.subgroupBarrier();
    for (uint32_t pair = 0; pair < Key::kLine; ++pair) {
      Value line = scratchLine(quad + pair % 2 * kRowsApart, pair / 2 * 2);
      Value low = acc.consume_front(), high = acc.consume_front();
      k.storePart(scratch, line * 2 + member,
                  {low.as(Type::U32), high.as(Type::U32)});
    }
    k.subgroupBarrier();
    for (Value row : {quad, quad + kRowsApart}) {
      Values words = k.load(scratch, scratchLine(row, member * 2));
      words.append(k.load(scratch, scratchLine(row, member * 2 + 1)));
      Value column = left + member * Key::kLine;
      Value first =
          rowAt(top, row) * c.width + min(column, c.width - Key::kLine);
      pieces.push_back(
          {first, (top + warp * kWarpRows + row < c.m) & (column < c.width),
           out.finish(first, {Key::kLine},
                      decode(ElementType::F32, words, Key::kLine))});
    }
  }
  for (const Piece &piece : pieces)
    k.when(piece.inside,
           [&] { out.storeWords(piece.first, {Key::kLine}, piece.words); });
}

QueryTile::QueryTile(const KvTiles &kv, Value top,
                     llvm::ArrayRef<Value> fetched)
    : ScoreRows(
          {kv.k, kv.key.weights, kv.c.weights, kv.key.query.bufferCount() + 2},
          {kv.key.line, kv.key.alignment}),
      kv(kv), k(kv.k), key(kv.key), queryWords(2) {
  Values mine{kv.quad, kv.quad + kRowsApart};
  for (Value row : mine)
    rows.push_back(kv.rowAt(top, row));

  for (uint32_t left = 0; left < key.tileK; left += Key::kBlock) {
    k.subgroupBarrier();
    for (uint32_t row = 0; row < kWarpRows; row += kWarp / kTileRowLines) {
      k.store(kv.scratch,
              kv.scratchLine(row + kv.lane / kTileRowLines,
                             kv.lane % kTileRowLines),
              fetched.take_front(4));
      fetched = fetched.drop_front(4);
    }
    k.subgroupBarrier();
    uint32_t lines = std::min(key.tileK - left, Key::kBlock) / Key::kLine;
    for (auto [row, words] : llvm::zip_equal(mine, queryWords))
      for (uint32_t i = 0; i < lines; ++i)
        words.append(
            k.loadPart(kv.scratch, kv.scratchLine(row, i) * 4 + kv.member, 1));
  }
}

RowShare QueryTile::shareOf(Value round) const {
  uint32_t lines = key.tileN / (Key::kQuad * key.line);
  uint32_t ragged = key.recompute ? lines : 1;
  return {k,
          {Key::kQuad},
          line,
          kv.c.n,
          round * key.tileN,
          lines,
          key.edge == Boundary::Masked ? ragged : 0};
}

/// A main loop whose steps are the rounds, in two stages.
Values QueryTile::pass(bool withValues, Values state, RoundStep step) const {
  auto load = [&](Value round) {
    kv.copyKeys(round);
    if (withValues)
      kv.copyValues(round);
    return Values();
  };
  auto toShared = [&](llvm::ArrayRef<Value>, Value, uint32_t) {
    asyncFence(k);
  };
  auto multiply = [&](Value round, Values before,
                      llvm::function_ref<void()> overlap) {
    overlap();
    return step(round, multiplyQK(round), std::move(before));
  };
  return MainLoop{k,       Delivery::AsyncCopy, /*lookahead=*/1, load, toShared,
                  multiply}
      .run(divideCeil(kv.c.n, key.tileN), std::move(state));
}

/// The lhs of one step, from a word of each line in a thread's two rows.
static Values lhsOf(llvm::ArrayRef<Values> words, size_t step) {
  return {words[0][2 * step], words[1][2 * step], words[0][2 * step + 1],
          words[1][2 * step + 1]};
}

ScoreRows::ByRow QueryTile::multiplyQK(Value round) const {
  WgmmaAccumulators acc(k, {kv.type, kv.type, key.tileN});
  Value first = kv.stageOf(round);
  WgmmaAccumulators::begin(k);
  for (uint32_t at = 0; at < key.tileK; at += Key::kStep)
    acc.multiply(kv.tiles, lhsOf(queryWords, at / Key::kStep),
                 first + (at / Key::kBlock * kv.stage.blockLines +
                          at % Key::kBlock / Key::kLine),
                 /*add=*/at != 0);
  WgmmaAccumulators::commit(k);
  WgmmaAccumulators::wait(k, 0);
  ByRow scores(2);
  for (auto [i, score] : llvm::enumerate(acc.read()))
    scores[i / 2 % 2].push_back(score);
  return scores;
}

/// Encodes P as words, with zeros from the last key to the end of its step.
ScoreRows::ByRow QueryTile::pack(Value round, ByRow weights) const {
  for (Values &row : weights) {
    row = encode(kv.type, shareOf(round).masked(row, k.f32(0)));
    row.resize(llvm::alignTo(row.size(), 2), k.u32(0));
  }
  return weights;
}

WgmmaAccumulators QueryTile::startPV(Value round, const ByRow &words) const {
  WgmmaAccumulators acc(k,
                        {kv.type, kv.type, key.tileWidth, kv.stage.blockLines});
  Value first = kv.stageOf(round) + kv.stage.values;
  WgmmaAccumulators::begin(k);
  for (uint32_t at = 0; at < key.tileN; at += Key::kStep)
    acc.multiply(kv.tiles, lhsOf(words, at / Key::kStep),
                 first + at * kTileRowLines, /*add=*/at != 0);
  WgmmaAccumulators::commit(k);
  return acc;
}

Values QueryTile::attendWhole(Value firstTile,
                              llvm::function_ref<void()> meanwhile) const {
  Value round = k.u32(0);
  ByRow scores = multiplyQK(round);
  ByRow words = pack(round, weightsOfWhole(shareOf(round), scores));
  k.when(firstTile, [&] { kv.awaitCopies(0); });
  WgmmaAccumulators acc = startPV(round, words);
  meanwhile();
  WgmmaAccumulators::wait(k, 0);
  return acc.read();
}

Values QueryTile::attendInPasses() const {
  ByRow totals = reduceInPasses();
  // Each round's P V starts from zero and is added outside wgmma: a promotion.
  auto addRound = [&](Value round, const ByRow &scores, const Values &before) {
    ByRow weights = weightsOfRound(round, scores, totals);
    WgmmaAccumulators acc = startPV(round, pack(round, std::move(weights)));
    WgmmaAccumulators::wait(k, 0);
    return addEach(before, acc.read());
  };
  return pass(/*withValues=*/true, Values(key.tileWidth / 2, k.f32(0)),
              addRound);
}

/// All of K and V stays in shared memory. K arrives first, for Q K^T to start.
static void runWhole(const KvTiles &kv, Value start, const Output &out) {
  Value zero = kv.k.u32(0);
  kv.copyKeys(zero);
  commitCopies(kv.k);
  Values first = kv.fetchQueries(start);
  kv.copyValues(zero);
  commitCopies(kv.k);
  kv.awaitCopies(1);
  auto take = [&](Value tile, Values fetched) {
    Value top = start + tile * kv.key.tileM();
    Values acc = QueryTile(kv, top, fetched).attendWhole(tile == 0, [&] {
      fetched = kv.fetchQueries(top + kv.key.tileM());
    });
    kv.store(out, top, acc);
    return fetched;
  };
  kv.k.fold(kv.c.queryTiles, first, take, Unroll::No);
}

static void runInPasses(const KvTiles &kv, Value start, const Output &out) {
  auto take = [&](Value tile, const Values &) {
    Value top = start + tile * kv.key.tileM();
    kv.store(out, top,
             QueryTile(kv, top, kv.fetchQueries(top)).attendInPasses());
    return Values();
  };
  kv.k.fold(kv.c.queryTiles, {}, take, Unroll::No);
}

void Key::build(Builder &k, const Constants<Value> &c,
                const Output &out) const {
  k.declarations().registers = registersPerThread(k.features());
  Value span = c.queryTiles * tileM();
  Values at = unflatten(k.workgroupId(), {divideCeil(c.m, span)});
  k.when(at[1] < c.batch, [&] {
    (recompute ? runInPasses : runWhole)({k, *this, c, at[1]}, at[0] * span,
                                         out);
  });
}

uint32_t Key::localSize() const { return warpgroups * kWarpgroup; }

uint32_t Key::sharedBytes() const {
  Stage stage(*this);
  return (stage.count * stage.lines + localSize() / kWarp * kScratchLines) *
         (kTileRowBytes / kTileRowLines);
}

uint32_t Key::registersPerThread(const Features &features) const {
  constexpr uint32_t kGranule = 8, kMax = 255;
  return std::min(features.capabilities().registersPerUnit /
                      (occupancy * localSize()) / kGranule * kGranule,
                  kMax);
}

const char *Key::whyInvalid(const Features &features) const {
  if (!features.capabilities().warpgroupMma || features.subgroupSize != kWarp)
    return "it needs warpgroup MMA, and subgroups of 32";
  if (const char *reason = AttentionKey::whyInvalidIn(query, weights))
    return reason;
  if (byteSize(query.resultType()) != 2 || !isFloat(*weights.sourceType()) ||
      !isFloat(output))
    return "warpgroups take f16 or bf16, and give floats";
  auto isMultipleUpTo = [](uint32_t value, uint32_t unit, uint32_t limit) {
    return value && value % unit == 0 && value <= limit;
  };
  if (!isPowerOfTwoUpTo(line, kLine) || line < 2 ||
      !isPowerOfTwoUpTo(alignment, line) || !isPowerOfTwoUpTo(warpgroups, 2) ||
      !isMultipleUpTo(occupancy, 1, 4) ||
      std::max(keyRank, valueRank) > kMaxRank)
    return "the line, the alignment, a count or a rank is out of range";
  if (!isMultipleUpTo(tileN, kQuad * line, kMaxKeys) ||
      !isMultipleUpTo(tileK, kStep, AttentionKey::kMaxHead) ||
      !isMultipleUpTo(tileWidth, kBlock, AttentionKey::kMaxHead) ||
      (recompute && Stage(*this).rows != tileN))
    return "a tile is too large, or does not hold whole steps";
  // The assembler can storeResults anything but the operands of a wgmma.
  constexpr uint32_t kSpare = 32;
  if (std::max(tileN / 2 + tileK / 4, tileWidth / 2 + tileN / 4) + kSpare >
      registersPerThread(features))
    return "the occupancy leaves too few registers for a wgmma";
  return nullptr;
}

std::vector<Key> Key::variants() {
  AttentionKey plain = AttentionKey::variants().front();
  Expression query = *Expression::parse("load bf16");
  Expression centred = *Expression::parse(
      "source f32; reduce_min f32 %0; sub f32 %0 %1; cast bf16 %2");
  using enum ElementType;
  using enum Boundary;
  return {{plain.query, plain.weights, F16, 32, 64, 64, 1, 3, false, Unchecked,
           4, 4},
          {plain.query, plain.weights, F32, 32, 16, 64, 2, 1, true, Masked, 8,
           1, 2, 3},
          {query, centred, F32, 24, 80, 128, 2, 1, false, Masked, 2, 1, 3, 2},
          {query, centred, BF16, 16, 128, 128, 1, 2, true, Unchecked, 2, 2}};
}
