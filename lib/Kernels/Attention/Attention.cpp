//===- Attention.cpp - Fused attention on the tiled GEMM engines ----------===//

#include "Kernels/Attention/Attention.h"

#include "Kernels/Attention/ScoreRows.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/MainLoop.h"
#include "Kernels/Matmul/TileLoader.h"

#include "llvm/Support/FormatVariadic.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using enum Boundary;

Gemm AttentionKey::qkGemm() const {
  ElementType type = query.resultType();
  return {.types = {type, type, *weights.sourceType()},
          .tiling = tiling,
          .transposed = true,
          .alignmentK = tiling.line,
          .alignmentN = tiling.line,
          .computedLhs = true};
}

Gemm AttentionKey::pvGemm() const {
  Gemm gemm = qkGemm();
  gemm.types.output = output;
  gemm.transposed = false;
  gemm.promote = promote;
  gemm.tiling.tileK = std::exchange(gemm.tiling.tileN, tileWidth);
  return gemm;
}

const char *AttentionKey::whyInvalidIn(const Expression &query,
                                       const Expression &weights) {
  for (const char *reason : {query.whyInvalid(ExpressionUse::Operand),
                             weights.whyInvalid(ExpressionUse::Weights)})
    if (reason)
      return reason;
  ElementType type = query.resultType();
  if (!isFloat(type) || isFloat8(type) || weights.resultType() != type)
    return "the query and the weights must both be f32, f16 or bf16";
  return nullptr;
}

const char *AttentionKey::whyInvalid(const Features &features) const {
  if (const char *reason = whyInvalidIn(query, weights))
    return reason;
  for (const Gemm &gemm : {qkGemm(), pvGemm()})
    if (const char *reason = gemm.whyInvalid(features))
      return reason;
  if (tiling.tileK > kMaxHead || tileWidth > kMaxHead ||
      std::max(keyRank, valueRank) > kMaxRank ||
      !isPowerOfTwoUpTo(alignment, tiling.line))
    return "a head, a rank or the alignment is out of range";
  if (tiling.tileM > tiling.workgroup || scoresPerThread() < tiling.line ||
      keyTiles < 1 || keyTiles > kMaxPerThread / scoresPerThread())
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

/// The work of one workgroup. A round is `keyTiles` tiles of keys.
class Attention final : ScoreRows {
public:
  Attention(Builder &k, const AttentionKey &key,
            const AttentionKey::Constants<Value> &c, Value batch, Value top);
  void run(const Output &out) const;

private:
  RowShare shareOf(Value round) const override;
  Values forEachRound(Values state, RoundStep step) const override;
  ByRow multiplyQK(Value round) const;
  Values multiplyPV(Value round, const RowShare &share,
                    llvm::ArrayRef<Value> weights, Values acc) const;
  Values attendWhole() const;
  Values attendInPasses() const;
  Boundary boundaryOf(Value tile) const {
    return key.recompute || *k.literalBits(tile) + 1 == key.keyTiles
               ? Masked
               : Unchecked;
  }

  Builder &k;
  const AttentionKey &key;
  const AttentionKey::Constants<Value> &c;
  const Tiling &tiling;
  Value batch, top;
  Gemm qkGemm, pvGemm;
  GemmOperands qkOperands, pvOperands;
  std::unique_ptr<MmaEngine> qkEngine, pvEngine;
  /// Holds a tile of S, after the tiles of Q and K in shared memory.
  SharedTile scoreTile;
  ComputedMatrix queries;
  StoredMatrix keys, values;
  TileLoader queryLoader;
  Values queryWords;
  ThreadGroup group;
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
      qkGemm(key.qkGemm()), pvGemm(key.pvGemm()), qkOperands(k, qkGemm.types),
      pvOperands(k, pvGemm.types),
      qkEngine(createMmaEngine(k, qkGemm, qkOperands)),
      pvEngine(createMmaEngine(k, pvGemm, pvOperands, qkEngine->memory)),
      scoreTile{tiling.tileM, tiling.tileN / 4, qkEngine->rhs.end()},
      queries({k, key.query, c.query}, tiling.line, batch * c.m, c.k),
      keys(Input(k, key.query.bufferCount(), qkGemm.types.rhs), {tiling.line},
           batch * c.n, c.k, c.keys),
      values(Input(k, key.query.bufferCount() + 1, pvGemm.types.rhs),
             {tiling.line}, batch * c.n, c.width, c.values),
      queryLoader(*qkEngine, TileLoader::Lhs, queries, {top, c.m, Masked}, c.k),
      queryWords(queryLoader.load(k.u32(0), key.heads, k.u32(0))),
      group{tiling.workgroup / tiling.tileM},
      linesPerTile(key.scoresPerThread() / tiling.line),
      rowInTile(k.threadId() / group.size) {
  // Spare threads repeat the last row, since they must reach the barriers.
  rows = {batch * c.m + min(top + rowInTile, c.m - 1)};
  k.reserve(qkEngine->memory, scoreTile.end());
}

RowShare Attention::shareOf(Value round) const {
  uint32_t lines = key.keyTiles * linesPerTile;
  return {k,
          group,
          line,
          c.n,
          round * (key.keyTiles * tiling.tileN),
          lines,
          key.recompute ? lines : linesPerTile};
}

ScoreRows::ByRow Attention::multiplyQK(Value round) const {
  // A tile covers all of k, so the steps of this main loop go through the keys.
  Value zero = k.u32(0);
  auto loaderOf = [&](Value tile) {
    Value origin = (round * key.keyTiles + tile) * tiling.tileN;
    return TileLoader(*qkEngine, TileLoader::Rhs, keys,
                      {origin, c.n, boundaryOf(tile)}, c.k);
  };
  auto load = [&](Value tile) {
    return loaderOf(tile).load(zero, key.heads, tile);
  };
  auto toShared = [&](llvm::ArrayRef<Value> words, Value tile, uint32_t) {
    if (k.literalBits(tile) == 0u)
      queryLoader.toShared(queryWords, zero, key.heads);
    loaderOf(tile).toShared(words, zero, key.heads);
  };
  // The scores pass through shared memory, to the threads that own their rows.
  auto multiply = [&](Value tile, Values words,
                      llvm::function_ref<void()> overlap) {
    qkEngine->storeResults(
        qkEngine->accumulate(tile, qkEngine->initialState(), overlap), k.u32(1),
        scoreTile);
    k.barrier();
    uint32_t parts = tiling.line / 4;
    for (uint32_t i = 0; i < linesPerTile * parts; ++i) {
      Value mine = i / parts * group.size + group.member(k);
      words.append(
          k.load(qkEngine->memory,
                 scoreTile.lineAt(rowInTile, mine * parts + i % parts)));
    }
    return words;
  };
  Values words =
      MainLoop{k, tiling.delivery, tiling.lookahead(), load, toShared, multiply}
          .runUnrolled(key.keyTiles, {});
  return {decode(ElementType::F32, words, words.size())};
}

Values Attention::forEachRound(Values state, RoundStep step) const {
  auto iterate = [&](Value round, Values before) {
    return step(round, multiplyQK(round), std::move(before));
  };
  return k.fold(divideCeil(c.n, key.keyTiles * tiling.tileN), state, iterate,
                Unroll::No);
}

/// Adds a round's P V to `acc`. `weights` is this thread's share of P.
Values Attention::multiplyPV(Value round, const RowShare &share,
                             llvm::ArrayRef<Value> weights, Values acc) const {
  TileLoader loader(*pvEngine, TileLoader::Rhs, values,
                    {k.u32(0), c.width, key.heads}, c.n);
  Values kept = share.masked(weights, k.f32(0));
  Value first = round * key.keyTiles;

  // Other threads may still read scores where the first tile lands. Loads into
  // registers can start before they are done, but copies cannot.
  if (tiling.isAsync())
    k.barrier();
  auto load = [&](Value tile) {
    return loader.load(first + tile, boundaryOf(tile), first + tile);
  };
  auto toShared = [&](llvm::ArrayRef<Value> words, Value tile, uint32_t) {
    size_t line = size_t{*k.literalBits(tile)} * linesPerTile;
    if (line == 0 && !tiling.isAsync())
      k.barrier();
    for (uint32_t i = 0; i < linesPerTile; ++i) {
      Values lhs = encode(
          pvGemm.types.lhs,
          llvm::ArrayRef(kept).slice((line + i) * tiling.line, tiling.line));
      k.store(pvEngine->memory,
              pvEngine->lhs.lineAt(rowInTile, i * group.size + group.member(k)),
              pvEngine->toStaged(pvOperands.lhs, lhs));
    }
    loader.toShared(words, first + tile, boundaryOf(tile));
  };
  auto multiply = [&](Value tile, Values before,
                      llvm::function_ref<void()> overlap) {
    return pvEngine->multiplier()(first + tile, std::move(before), overlap);
  };
  return MainLoop{k,    tiling.delivery, tiling.lookahead(),
                  load, toShared,        multiply}
      .runUnrolled(key.keyTiles, std::move(acc));
}

Values Attention::attendWhole() const {
  Value round = k.u32(0);
  RowShare share = shareOf(round);
  Values weights = weightsOfWhole(share, multiplyQK(round))[0];
  return multiplyPV(round, share, weights, pvEngine->initialState());
}

Values Attention::attendInPasses() const {
  ByRow totals = reduceInPasses();
  auto addRound = [&](Value round, const ByRow &scores, Values acc) {
    Values weights = weightsOfRound(round, scores, totals)[0];
    return multiplyPV(round, shareOf(round), weights, std::move(acc));
  };
  return forEachRound(pvEngine->initialState(), addRound);
}

void Attention::run(const Output &out) const {
  auto store = [&](Value down, Value column, const Values &acc) {
    k.when((top + down < c.m) & (column < c.width), [&] {
      out.store((batch * c.m + top + down) * c.width + column, {tiling.line},
                acc);
    });
  };
  pvEngine->forEachResult(key.recompute ? attendInPasses() : attendWhole(),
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
                    /*recompute=*/false, /*promote=*/false, tiling.line,
                    Unchecked});
    keys.push_back({query, softmax, ElementType::F32, tiling, 32, 1,
                    /*recompute=*/true, tiling.cooperative(), 1, Masked, 2, 3});
  };
  const Tiling units{32, 32, 32, 2, 2, 128, 8, 16, 16, 16};
  add("f16", {16, 32, 32, 16, 8, 128, 4});
  add("f16", units);
  add("f16", units.withStages(3));
  add("bf16", units.withStages(3));
  return keys;
}
