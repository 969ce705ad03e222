//===- Attention.cpp - Two products, and the work on rows between them ----===//

#include "Kernels/Attention/Attention.h"

#include "KernelIR/Async.h"
#include "Kernels/Attention/ScoreRows.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/TileLoader.h"

#include "llvm/Support/FormatVariadic.h"

#include <deque>

using namespace tosagpu;
using namespace tosagpu::ir;
using enum Boundary;

Product AttentionKey::scoring() const {
  ElementType type = query.resultType();
  return {.types = {type, type, *weights.sourceType()},
          .tiling = tiling,
          .transposed = true,
          .alignmentK = tiling.line,
          .alignmentN = tiling.line,
          .computedLhs = true};
}

Product AttentionKey::weighing() const {
  Product product = scoring();
  product.types.output = output;
  product.transposed = false;
  product.drain = drain;
  product.tiling.tileK = std::exchange(product.tiling.tileN, tileWidth);
  return product;
}

const char *AttentionKey::flawIn(const Expression &query,
                                 const Expression &weights) {
  for (const char *reason : {query.flaw(ExpressionUse::Operand),
                             weights.flaw(ExpressionUse::Weights)})
    if (reason)
      return reason;
  ElementType type = query.resultType();
  if (!isFloat(type) || isFloat8(type) || weights.resultType() != type)
    return "the query and the weights must both be f32, f16 or bf16";
  return nullptr;
}

const char *AttentionKey::flaw(const Features &features) const {
  if (const char *reason = flawIn(query, weights))
    return reason;
  for (const Product &product : {scoring(), weighing()})
    if (const char *reason = product.flaw(features))
      return reason;
  if (tiling.tileK > kMaxHead || tileWidth > kMaxHead ||
      std::max(keyRank, valueRank) > kMaxRank ||
      !isPowerOfTwoUpTo(alignment, tiling.line))
    return "a head, a rank or the alignment is out of range";
  if (tiling.copies() && tiling.stages < 3)
    return "asynchronous copies take at least 3 stages here";
  if (tiling.tileM > tiling.workgroup || scoresPerThread() < tiling.line ||
      depth < 1 || depth > kMostPerThread / scoresPerThread())
    return "each thread must hold from a line to 64 scores of one row";
  return nullptr;
}

namespace {

/// A matrix whose lines an expression computes.
class ComputedMatrix final : public MatrixSource {
public:
  ComputedMatrix(const Evaluator &evaluator, uint32_t line, Value firstRow,
                 Value rowLength)
      : evaluator(evaluator), line(line), firstRow(firstRow),
        rowLength(rowLength) {}

  Values openRow(Value row) const override {
    return {(firstRow + row) * rowLength};
  }
  uint32_t fetchedWords() const override {
    return line * byteSize(evaluator.storedType()) / 4;
  }
  Values fetch(llvm::ArrayRef<Value> row, Value column) const override {
    return encode(evaluator.storedType(),
                  evaluator.evaluate({row[0] + column, {line}}));
  }

private:
  Evaluator evaluator;
  uint32_t line;
  Value firstRow, rowLength;
};

/// The work of one workgroup. A round is `depth` tiles of keys.
class Attention final : ScoreRows {
public:
  Attention(Builder &k, const AttentionKey &key,
            const AttentionKey::Constants<Value> &c, Value batch, Value top);
  void run(const Output &out) const;

private:
  RowShare shareOf(Value round) const override;
  ByRow score(Value round) const override;
  Values weigh(Value round, const RowShare &share,
               llvm::ArrayRef<Value> weights, Values sums) const;
  Values weighWhole() const;
  Values weighInPasses() const;
  Value rounds() const override {
    return divideCeil(c.n, key.depth * tiling.tileN);
  }

  /// A tile of keys or values: a step of its `stager`, which the engine
  /// multiplies as its step `turn`.
  struct Parcel {
    Stager stager;
    Value step, turn;
    Boundary boundary;
  };
  /// Calls `use` for each tile of a round, whose delivery began some tiles
  /// earlier. `use` calls `arrive` to finish it, and then needs a barrier.
  void forEachTile(
      llvm::function_ref<Parcel(uint32_t)> parcelOf, Value end,
      llvm::function_ref<void(uint32_t, llvm::function_ref<void()> arrive)> use)
      const;
  Boundary boundaryOf(uint32_t tile) const {
    return key.recompute || tile + 1 == key.depth ? Masked : Unchecked;
  }

  Builder &k;
  const AttentionKey &key;
  const AttentionKey::Constants<Value> &c;
  const Tiling &tiling;
  Value batch, top;
  Product scoring, weighing;
  DotOperands scoringDot, weighingDot;
  std::unique_ptr<TileEngine> scorer, weigher;
  /// It lies after the first product's operands.
  SharedTile scoreTile;
  ComputedMatrix queries;
  StoredMatrix keys, values;
  Stager queryStager;
  Values queryWords;
  Team team;
  uint32_t linesPerTile;
  Value rowInTile;
};

} // namespace

Attention::Attention(Builder &k, const AttentionKey &key,
                     const AttentionKey::Constants<Value> &c, Value batch,
                     Value top)
    : ScoreRows({k, key.weights, c.weights, key.query.bufferCount() + 2},
                {key.tiling.line, key.alignment}),
      k(k), key(key), c(c), tiling(key.tiling), batch(batch), top(top),
      scoring(key.scoring()), weighing(key.weighing()),
      scoringDot(k, scoring.types), weighingDot(k, weighing.types),
      scorer(createTileEngine(k, scoring, scoringDot)),
      weigher(createTileEngine(k, weighing, weighingDot, scorer->memory)),
      scoreTile{tiling.tileM, tiling.tileN / 4, scorer->rhs.end()},
      queries({k, key.query, c.query}, tiling.line, batch * c.m, c.k),
      keys(Input(k, key.query.bufferCount(), scoring.types.rhs), {tiling.line},
           batch * c.n, c.k, c.keys),
      values(Input(k, key.query.bufferCount() + 1, weighing.types.rhs),
             {tiling.line}, batch * c.n, c.width, c.values),
      queryStager(*scorer, Stager::Lhs, queries, {top, c.m, Masked}, c.k),
      queryWords(queryStager.fetch(k.u32(0), key.heads)),
      team{tiling.workgroup / tiling.tileM},
      linesPerTile(key.scoresPerThread() / tiling.line),
      rowInTile(k.threadId() / team.size) {
  // Spare teams repeat the last row, since they must reach the barriers.
  rows = {batch * c.m + min(top + rowInTile, c.m - 1)};
  k.reserve(scorer->memory, scoreTile.end());
}

RowShare Attention::shareOf(Value round) const {
  uint32_t lines = key.depth * linesPerTile;
  return {k,
          team,
          line,
          c.n,
          round * (key.depth * tiling.tileN),
          lines,
          key.recompute ? lines : linesPerTile};
}

void Attention::forEachTile(
    llvm::function_ref<Parcel(uint32_t)> parcelOf, Value end,
    llvm::function_ref<void(uint32_t, llvm::function_ref<void()>)> use) const {
  // Slower threads may still multiply the stage of the tile before.
  uint32_t ahead = tiling.copies() ? tiling.stages - 2 : tiling.prefetch;
  auto send = [&](const Parcel &parcel) {
    if (!tiling.copies())
      return parcel.stager.fetch(parcel.step, parcel.boundary);
    parcel.stager.copy(parcel.step, parcel.turn, end);
    commitCopies(k);
    return Values();
  };
  std::deque<Values> inFlight;
  for (uint32_t tile = 0, next = 0; tile < key.depth; ++tile) {
    while (next < key.depth && next <= tile + ahead)
      inFlight.push_back(send(parcelOf(next++)));
    use(tile, [&] {
      if (tiling.copies())
        return waitForCopies(k, inFlight.size() - 1);
      Parcel parcel = parcelOf(tile);
      parcel.stager.commit(inFlight.front(), parcel.step, parcel.boundary);
    });
    inFlight.pop_front();
  }
}

ScoreRows::ByRow Attention::score(Value round) const {
  Value zero = k.u32(0);
  auto parcelOf = [&](uint32_t tile) -> Parcel {
    Value origin = (round * key.depth + tile) * tiling.tileN;
    return {{*scorer, Stager::Rhs, keys, {origin, c.n, boundaryOf(tile)}, c.k},
            zero,
            k.u32(tile),
            key.heads};
  };
  Values words;
  forEachTile(parcelOf, c.k, [&](uint32_t tile, auto arrive) {
    if (tile == 0)
      queryStager.commit(queryWords, zero, key.heads);
    arrive();
    k.barrier();
    scorer->spill(scorer->accumulate(k.u32(tile), scorer->initialState()),
                  k.u32(1), scoreTile);
    k.barrier();
    uint32_t parts = tiling.line / 4;
    for (uint32_t i = 0; i < linesPerTile * parts; ++i) {
      Value mine = i / parts * team.size + team.member(k);
      words.append(
          k.load(scorer->memory,
                 scoreTile.lineAt(rowInTile, mine * parts + i % parts)));
    }
  });
  return {decode(ElementType::F32, words, words.size())};
}

/// Adds a round's weights times its values to `sums`.
Values Attention::weigh(Value round, const RowShare &share,
                        llvm::ArrayRef<Value> weights, Values sums) const {
  Stager stager(*weigher, Stager::Rhs, values, {k.u32(0), c.width, key.heads},
                c.n);
  Values kept = share.masked(weights, k.f32(0));
  auto step = [&](uint32_t tile) { return round * key.depth + tile; };
  auto parcelOf = [&](uint32_t tile) -> Parcel {
    return {stager, step(tile), step(tile), boundaryOf(tile)};
  };
  // The first copies may land where other threads still read scores.
  if (tiling.copies())
    k.barrier();
  forEachTile(parcelOf, c.n, [&](uint32_t tile, auto arrive) {
    k.barrier();
    for (uint32_t i = 0; i < linesPerTile; ++i) {
      Values words = encode(
          weighing.types.lhs,
          llvm::ArrayRef(kept).slice(
              size_t{tile * linesPerTile + i} * tiling.line, tiling.line));
      k.store(weigher->memory,
              weigher->lhs.lineAt(rowInTile, i * team.size + team.member(k)),
              weigher->toStaged(weighingDot.lhs, words));
    }
    arrive();
    k.barrier();
    sums = weigher->accumulate(step(tile), sums);
  });
  k.barrier();
  return sums;
}

Values Attention::weighWhole() const {
  Value round = k.u32(0);
  RowShare share = shareOf(round);
  Values weights = weightsOfWhole(share, score(round))[0];
  return weigh(round, share, weights, weigher->initialState());
}

Values Attention::weighInPasses() const {
  ByRow totals = reduceInPasses();
  auto weighRound = [&](Value round, Values sums) {
    Values weights = weightsOfRound(round, score(round), totals)[0];
    return weigh(round, shareOf(round), weights, std::move(sums));
  };
  return k.fold(rounds(), weigher->initialState(), weighRound, Unroll::No);
}

void Attention::run(const Output &out) const {
  auto store = [&](Value down, Value column, const Values &sums) {
    k.when((top + down < c.m) & (column < c.width), [&] {
      out.store((batch * c.m + top + down) * c.width + column, {tiling.line},
                sums);
    });
  };
  weigher->emit(key.recompute ? weighInPasses() : weighWhole(),
                divideCeil(c.n, tiling.tileN), store);
}

void AttentionKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  Values at = unflatten(k.workgroupId(), {divideCeil(c.m, tiling.tileM)});
  k.when(at[1] < c.batch,
         [&] { Attention(k, *this, c, at[1], at[0] * tiling.tileM).run(out); });
}

std::vector<AttentionKey> AttentionKey::variants() {
  std::vector<AttentionKey> keys;
  auto add = [&](const std::string &type, const Tiling &tiling) {
    Expression query = *Expression::parse(
        llvm::formatv("load {0} run 8 rank 3; number {0}; mul {0} %0 %1", type)
            .str());
    Expression softmax = *Expression::parse(
        "source f32; load f32 run 4 rank 2; add f32 %0 %1; reduce_max f32 %2; "
        "sub f32 %2 %3; exp f32 %4; reduce_sum f32 %5; reciprocal f32 %6; "
        "mul f32 %5 %7; cast " +
        type + " %8");
    keys.push_back({query, softmax, query.resultType(), tiling, 32, 2,
                    /*recompute=*/false, /*drain=*/false, tiling.line,
                    Unchecked});
    keys.push_back({query, softmax, ElementType::F32, tiling, 32, 1,
                    /*recompute=*/true, tiling.cooperative(), 1, Masked, 2, 3});
  };
  const Tiling units{32, 32, 32, 2, 2, 128, 8, 16, 16, 16};
  add("f16", {16, 32, 32, 16, 8, 128, 4});
  add("f16", units);
  add("f16", units.copied(3));
  add("bf16", units.copied(3));
  return keys;
}
