//===- AttentionSimt.cpp - Attention without matrix units -----------------===//

#include "Kernels/Attention/Attention.h"
#include "Kernels/Attention/OnlineSoftmax.h"
#include "Kernels/Matmul/MainLoop.h"
#include "Kernels/Matmul/TileLoader.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using enum Boundary;

/// A walk to the rows of the tile's matrix of K or V.
static Values rowsOf(const TmaLayout<Value> &layout,
                     const AttentionTile &tile) {
  uint32_t size = byteSize(tile.core.type);
  return {layout.pitch / size, layout.startOf(tile.head) / size};
}

/// Q K^T is a small GEMM for each tile of keys, so a head of any size fits in
/// shared memory. Its results go where P V finds its lhs, and there a thread
/// group turns each row into weights.
void AttentionKey::buildSimt(Builder &k, const Constants<Value> &c,
                             const Output &out) const {
  AttentionTile tile(k, core, c, tiling.tileM, tiling.tileN, out);
  Gemm qk = qkGemm(), pv = pvGemm();
  GemmOperands operands(k, qk.types);
  std::unique_ptr<MmaEngine> qkEngine = createMmaEngine(k, qk, operands),
                             pvEngine = createMmaEngine(k, pv, operands,
                                                        qkEngine->memory);
  Shared memory = qkEngine->memory, rowFactors = k.shared(tiling.tileM);

  Value zero = k.u32(0);
  Line line{tiling.line};
  Values keyRows = rowsOf(c.keys, tile), valueRows = rowsOf(c.values, tile);
  StoredMatrix queries({k, AttentionCore::Queries, core.type}, line,
                       tile.batch * c.m, c.k, c.queries),
      keys({k, AttentionCore::Keys, core.type}, line, zero, c.k, keyRows),
      values({k, AttentionCore::Values, core.type}, line, zero, c.width,
             valueRows);
  TileLoader queryLoader(*qkEngine, TileLoader::Lhs, queries,
                         {tile.top, c.m, Masked}, c.k),
      valueLoader(*pvEngine, TileLoader::Rhs, values,
                  {tile.left, c.width, Masked}, c.n);

  auto multiplyQK = [&](Value firstKey) {
    TileLoader keyLoader(*qkEngine, TileLoader::Rhs, keys,
                         {firstKey, c.n, Masked}, c.k);
    auto load = [&](Value step) {
      Values words = queryLoader.load(step, Masked, step);
      words.append(keyLoader.load(step, Masked, step));
      return words;
    };
    auto toShared = [&](llvm::ArrayRef<Value> words, Value step, uint32_t) {
      queryLoader.toShared(words.take_front(queryLoader.fetchedWords()), step,
                           Masked);
      keyLoader.toShared(words.drop_front(queryLoader.fetchedWords()), step,
                         Masked);
    };
    return MainLoop{k,    Delivery::Threads, /*lookahead=*/1,
                    load, toShared,          qkEngine->multiplier()}
        .run(divideCeil(c.k, tiling.tileK), qkEngine->initialState());
  };

  ThreadGroup group{tiling.workgroup / tiling.tileM};
  Value myRow = k.threadId() / group.size;
  OnlineSoftmax softmax(tile,
                        {{myRow}, group, line.length, /*rereadsSummary=*/true});
  auto myLine = [&](uint32_t i) {
    return pvEngine->lhs.lineAt(myRow, i * group.size + group.member(k));
  };
  // Threads hold other rows of O than they do of S.
  auto forEachScaled = [&](const Values &acc, Value factor,
                           MmaEngine::Sink sink) {
    k.when(group.member(k) == 0,
           [&] { k.store(rowFactors, myRow, factor.as(Type::U32)); });
    k.barrier();
    pvEngine->forEachResult(
        acc, zero, [&](Value row, Value column, const Values &results) {
          sink(row, column,
               multiplyEach(results, k.load(rowFactors, row)[0].as(Type::F32)));
        });
  };

  auto attend = [&](Value step, Values state) {
    Value firstKey = tile.firstKeyOf(step), keyTile = firstKey / tiling.tileN;
    qkEngine->storeResults(multiplyQK(firstKey), zero, pvEngine->lhs);
    Values words = valueLoader.load(keyTile, Masked, zero);
    k.barrier();

    uint32_t lines = tiling.tileN / line.length / group.size;
    ByRow scores(1);
    for (uint32_t i = 0; i < lines; ++i)
      scores[0].append(
          decode(ElementType::F32, k.load(memory, myLine(i)), line.length));
    Value factor = softmax.advance(step, scores, state).factors[0];
    for (size_t i = 0; i < lines; ++i)
      k.store(
          memory, myLine(i),
          encode(ElementType::F32, llvm::ArrayRef(scores[0]).slice(i * 4, 4)));
    valueLoader.toShared(words, keyTile, Masked);

    Values acc;
    forEachScaled(
        Values(llvm::drop_begin(state, 2)), factor,
        [&](Value, Value, const Values &scaled) { acc.append(scaled); });
    state.truncate(2);
    state.append(pvEngine->multiplier()(zero, acc, [] {}));
    return state;
  };
  Values state = softmax.initialState();
  state.append(pvEngine->initialState());
  state = k.fold(tile.steps(), state, attend, Unroll::No);
  forEachScaled(Values(llvm::drop_begin(state, 2)), softmax.finish(state)[0],
                [&](Value row, Value column, const Values &results) {
                  tile.store(row, column, results);
                });
}
