//===- AttentionWarpgroup.cpp - Attention on Hopper -----------------------===//

#include "Kernels/Attention/AttentionWarpgroup.h"

#include "KernelIR/Async.h"
#include "Kernels/Attention/ScoreRows.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/TileLoader.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Key = AttentionWarpgroupKey;

/// A warp has 16 rows of its warpgroup's, and a thread two of those, 8 apart.
static constexpr uint32_t kWarpRows = 16, kRowsApart = 8;
/// Memory wants whole lines from a thread, and products a word of each line. A
/// warp trades them in a scratch tile, whose rows are padded to spread banks.
static constexpr uint32_t kScratchPitch = kTileRowLines + 1,
                          kScratchLines = kWarpRows * kScratchPitch;

namespace {

/// Where keys and values lie in shared memory, in lines. Each is a tile for
/// every block of its columns.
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

/// What one workgroup keeps while it takes its tiles of queries.
struct Head {
  Head(Builder &k, const Key &key, const Key::Constants<Value> &c, Value batch);

  Value stageOf(Value round) const { return round % stage.count * stage.lines; }
  void copyKeys(Value round) const;
  void copyValues(Value round) const;
  /// Until all but the latest `pending` batches of copies can be multiplied.
  void awaitCopies(uint32_t pending) const;

  /// The words of the lines that this thread brings of a tile of queries.
  Values fetchQueries(Value top) const;
  /// Counted through all the batches. Spare rows repeat the last.
  Value rowAt(Value top, Value rowInWarp) const {
    return batch * c.m + min(top + warp * kWarpRows + rowInWarp, c.m - 1);
  }
  Value scratchLine(Value row, Operand line) const {
    return warp * kScratchLines + row * kScratchPitch + line;
  }
  void store(const Output &out, Value top, llvm::ArrayRef<Value> sums) const;

  Builder &k;
  const Key &key;
  const Key::Constants<Value> &c;
  ElementType type;
  Stage stage;
  Shared tiles, scratch;
  Value batch, warp, lane, team, member;

private:
  Value keyAt(Value position) const;
  void copy(uint32_t buffer, llvm::ArrayRef<Value> walk, Value length,
            uint32_t covered, Value round, uint32_t offset) const;
};

/// A tile of queries on its way through the keys.
class Queries final : ScoreRows {
public:
  Queries(const Head &head, Value top, llvm::ArrayRef<Value> fetched);

  /// Both return the sums of the second product. `meanwhile` runs beside it.
  Values weighWhole(Value firstTurn,
                    llvm::function_ref<void()> meanwhile) const;
  Values weighInPasses() const;

private:
  Value rounds() const override { return divideCeil(head.c.n, key.tileN); }
  RowShare shareOf(Value round) const override;
  ByRow score(Value round) const override {
    advance(round, /*withValues=*/false);
    return multiplyKeys(round);
  }
  void advance(Value round, bool withValues) const;
  ByRow multiplyKeys(Value round) const;
  ByRow pack(Value round, ByRow weights) const;
  GroupSums startWeighing(Value round, const ByRow &words) const;

  const Head &head;
  Builder &k;
  const Key &key;
  ByRow queryWords;
};

} // namespace

Head::Head(Builder &k, const Key &key, const Key::Constants<Value> &c,
           Value batch)
    : k(k), key(key), c(c), type(key.query.resultType()), stage(key),
      tiles(k.shared(stage.count * stage.lines, 4)),
      scratch(k.shared(k.localSize() / kWarp * kScratchLines, 4)), batch(batch),
      warp(k.threadId() / kWarp), lane(k.threadId() % kWarp),
      team(lane / Key::kTeam), member(lane % Key::kTeam) {}

/// A thread gets two neighbouring columns of every eight. Keys and values are
/// put in such an order that its pairs join into longer lines.
Value Head::keyAt(Value position) const {
  if (key.line == 2)
    return position;
  uint32_t span = Key::kTeam * key.line;
  return position / span * span + position % 8 / 2 * key.line +
         position % span / 8 * 2 + position % 2;
}

/// What lies past the last row or column becomes zero.
void Head::copy(uint32_t buffer, llvm::ArrayRef<Value> walk, Value length,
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
  commitCopies(k);
}

void Head::copyKeys(Value round) const {
  copy(key.query.bufferCount(), c.keys, c.k, key.tileK, round, 0);
}

void Head::copyValues(Value round) const {
  copy(key.query.bufferCount() + 1, c.values, c.width, key.tileWidth, round,
       stage.values);
}

void Head::awaitCopies(uint32_t pending) const {
  waitForCopies(k, pending);
  asyncFence(k);
  k.barrier();
}

Values Head::fetchQueries(Value top) const {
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

void Head::store(const Output &out, Value top,
                 llvm::ArrayRef<Value> sums) const {
  struct Piece {
    Value first, inside;
    Values words;
  };
  std::vector<Piece> pieces;
  // A row of the scratch tile holds a line of sums for each of a team.
  for (uint32_t left = 0; left < key.tileWidth;
       left += Key::kTeam * Key::kLine) {
    k.subgroupBarrier();
    for (uint32_t pair = 0; pair < Key::kLine; ++pair) {
      Value line = scratchLine(team + pair % 2 * kRowsApart, pair / 2 * 2);
      Value low = sums.consume_front(), high = sums.consume_front();
      k.storePart(scratch, line * 2 + member,
                  {low.as(Type::U32), high.as(Type::U32)});
    }
    k.subgroupBarrier();
    for (Value row : {team, team + kRowsApart}) {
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

Queries::Queries(const Head &head, Value top, llvm::ArrayRef<Value> fetched)
    : ScoreRows({head.k, head.key.weights, head.c.weights,
                 head.key.query.bufferCount() + 2},
                {head.key.line, head.key.alignment}),
      head(head), k(head.k), key(head.key), queryWords(2) {
  Values mine{head.team, head.team + kRowsApart};
  for (Value row : mine)
    rows.push_back(head.rowAt(top, row));

  for (uint32_t left = 0; left < key.tileK; left += Key::kBlock) {
    k.subgroupBarrier();
    for (uint32_t row = 0; row < kWarpRows; row += kWarp / kTileRowLines) {
      k.store(head.scratch,
              head.scratchLine(row + head.lane / kTileRowLines,
                               head.lane % kTileRowLines),
              fetched.take_front(4));
      fetched = fetched.drop_front(4);
    }
    k.subgroupBarrier();
    uint32_t lines = std::min(key.tileK - left, Key::kBlock) / Key::kLine;
    for (auto [row, words] : llvm::zip_equal(mine, queryWords))
      for (uint32_t i = 0; i < lines; ++i)
        words.append(k.loadPart(head.scratch,
                                head.scratchLine(row, i) * 4 + head.member, 1));
  }
}

RowShare Queries::shareOf(Value round) const {
  uint32_t lines = key.tileN / (Key::kTeam * key.line);
  uint32_t ragged = key.recompute ? lines : 1;
  return {k,
          {Key::kTeam},
          line,
          head.c.n,
          round * key.tileN,
          lines,
          key.edge == Boundary::Masked ? ragged : 0};
}

/// Awaits the stage of this round, and starts to fill that of the next, which
/// every warp has left once it is at the barrier.
void Queries::advance(Value round, bool withValues) const {
  auto fill = [&](Value next) {
    head.copyKeys(next);
    if (withValues)
      head.copyValues(next);
  };
  k.when(round == 0, [&] {
    k.barrier();
    fill(k.u32(0));
  });
  head.awaitCopies(0);
  k.when(round + 1 < rounds(), [&] { fill(round + 1); });
}

/// The lhs of one step, from a word of each line in a thread's two rows.
static Values lhsOf(llvm::ArrayRef<Values> words, size_t step) {
  return {words[0][2 * step], words[1][2 * step], words[0][2 * step + 1],
          words[1][2 * step + 1]};
}

ScoreRows::ByRow Queries::multiplyKeys(Value round) const {
  GroupSums sums(k, {head.type, head.type, key.tileN});
  Value first = head.stageOf(round);
  GroupSums::begin(k);
  for (uint32_t at = 0; at < key.tileK; at += Key::kStep)
    sums.multiply(head.tiles, lhsOf(queryWords, at / Key::kStep),
                  first + (at / Key::kBlock * head.stage.blockLines +
                           at % Key::kBlock / Key::kLine),
                  /*add=*/at != 0);
  GroupSums::commit(k);
  GroupSums::wait(k, 0);
  ByRow scores(2);
  for (auto [i, sum] : llvm::enumerate(sums.read()))
    scores[i / 2 % 2].push_back(sum);
  return scores;
}

/// As words, with zeros from the last key to the end of its step.
ScoreRows::ByRow Queries::pack(Value round, ByRow weights) const {
  for (Values &row : weights) {
    row = encode(head.type, shareOf(round).masked(row, k.f32(0)));
    row.resize(llvm::alignTo(row.size(), 2), k.u32(0));
  }
  return weights;
}

GroupSums Queries::startWeighing(Value round, const ByRow &words) const {
  GroupSums sums(k,
                 {head.type, head.type, key.tileWidth, head.stage.blockLines});
  Value first = head.stageOf(round) + head.stage.values;
  GroupSums::begin(k);
  for (uint32_t at = 0; at < key.tileN; at += Key::kStep)
    sums.multiply(head.tiles, lhsOf(words, at / Key::kStep),
                  first + at * kTileRowLines, /*add=*/at != 0);
  GroupSums::commit(k);
  return sums;
}

Values Queries::weighWhole(Value firstTurn,
                           llvm::function_ref<void()> meanwhile) const {
  Value round = k.u32(0);
  ByRow scores = multiplyKeys(round);
  ByRow words = pack(round, weightsOfWhole(shareOf(round), scores));
  k.when(firstTurn, [&] { head.awaitCopies(0); });
  GroupSums sums = startWeighing(round, words);
  meanwhile();
  GroupSums::wait(k, 0);
  return sums.read();
}

Values Queries::weighInPasses() const {
  ByRow totals = reduceInPasses();
  // Each round starts its product from zero, which drains the tensor cores.
  auto weighRound = [&](Value round, const Values &before) {
    advance(round, /*withValues=*/true);
    ByRow weights = weightsOfRound(round, multiplyKeys(round), totals);
    GroupSums sums = startWeighing(round, pack(round, std::move(weights)));
    GroupSums::wait(k, 0);
    return addEach(before, sums.read());
  };
  return k.fold(rounds(), Values(key.tileWidth / 2, k.f32(0)), weighRound,
                Unroll::No);
}

/// All the keys and values stay in shared memory, and arrive in that order.
static void attendWhole(const Head &head, Value start, const Output &out) {
  Value zero = head.k.u32(0);
  head.copyKeys(zero);
  Values first = head.fetchQueries(start);
  head.copyValues(zero);
  head.awaitCopies(1);
  auto take = [&](Value turn, Values fetched) {
    Value top = start + turn * head.key.tileM();
    Values sums = Queries(head, top, fetched).weighWhole(turn == 0, [&] {
      fetched = head.fetchQueries(top + head.key.tileM());
    });
    head.store(out, top, sums);
    return fetched;
  };
  head.k.fold(head.c.turns, first, take, Unroll::No);
}

static void attendInPasses(const Head &head, Value start, const Output &out) {
  auto take = [&](Value turn, const Values &) {
    Value top = start + turn * head.key.tileM();
    head.store(out, top,
               Queries(head, top, head.fetchQueries(top)).weighInPasses());
    return Values();
  };
  head.k.fold(head.c.turns, {}, take, Unroll::No);
}

void Key::build(Builder &k, const Constants<Value> &c,
                const Output &out) const {
  k.declarations().registers = registersPerThread();
  Value span = c.turns * tileM();
  Values at = unflatten(k.workgroupId(), {divideCeil(c.m, span)});
  k.when(at[1] < c.batch, [&] {
    (recompute ? attendInPasses : attendWhole)({k, *this, c, at[1]},
                                               at[0] * span, out);
  });
}

uint32_t Key::localSize() const { return warpgroups * kWarpgroup; }

uint32_t Key::sharedBytes() const {
  Stage stage(*this);
  return (stage.count * stage.lines + localSize() / kWarp * kScratchLines) *
         (kTileRowBytes / kTileRowLines);
}

uint32_t Key::registersPerThread() const {
  constexpr uint32_t kPerCore = 65536, kUnit = 8, kMost = 255;
  return std::min(kPerCore / (residents * localSize()) / kUnit * kUnit, kMost);
}

const char *Key::flaw(const Features &features) const {
  if (features.sm != kHopper || features.subgroupSize != kWarp)
    return "warpgroups need sm = 90, and subgroups of 32";
  if (const char *reason = AttentionKey::flawIn(query, weights))
    return reason;
  if (byteSize(query.resultType()) != 2 || !isFloat(*weights.sourceType()) ||
      !isFloat(output))
    return "warpgroups take f16 or bf16, and give floats";
  auto isMultipleUpTo = [](uint32_t value, uint32_t unit, uint32_t limit) {
    return value && value % unit == 0 && value <= limit;
  };
  if (!isPowerOfTwoUpTo(line, kLine) || line < 2 ||
      !isPowerOfTwoUpTo(alignment, line) || !isPowerOfTwoUpTo(warpgroups, 2) ||
      !isMultipleUpTo(residents, 1, 4) ||
      std::max(keyRank, valueRank) > kMaxRank)
    return "the line, the alignment, a count or a rank is out of range";
  if (!isMultipleUpTo(tileN, kTeam * line, kMaxKeys) ||
      !isMultipleUpTo(tileK, kStep, AttentionKey::kMaxHead) ||
      !isMultipleUpTo(tileWidth, kBlock, AttentionKey::kMaxHead) ||
      (recompute && Stage(*this).rows != tileN))
    return "a tile is too large, or does not hold whole steps";
  // The assembler can spill anything but the operands of a product.
  constexpr uint32_t kSpare = 32;
  if (std::max(tileN / 2 + tileK / 4, tileWidth / 2 + tileN / 4) + kSpare >
      registersPerThread())
    return "so many residents leave too few registers for a product";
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
