//===- AttentionMma.cpp - Attention on matrix units -----------------------===//

#include "KernelIR/Async.h"
#include "Kernels/Attention/Attention.h"
#include "Kernels/Attention/FragmentRows.h"
#include "Kernels/Matmul/MainLoop.h"
#include "Kernels/Matmul/MmaEngine.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

static constexpr uint32_t kLine = FragmentRows::kLine;

namespace {

/// The tiles of K or of V in shared memory, with zeros past the matrix's edges.
class StagedTiles {
public:
  /// They have `columns` of the matrix, from `left` on.
  StagedTiles(const AttentionTile &tile, const Tiling &tiling, uint32_t buffer,
              const TmaLayout<Value> &layout, Value left, uint32_t columns)
      : k(tile.k), tile(tile), buffer(buffer), layout(layout), left(left),
        staged{.rows = tiling.tileN,
               .linesPerRow = columns / kLine,
               .stages = tiling.stages},
        memory(k.shared(staged.end(), 4)) {}

  /// As a MainLoop's function of the same name.
  Values load(Value step, Value isWanted) const {
    Values words;
    forEachLine([&](Value row, Value line) {
      Value key = tile.firstKeyOf(step) + row, column = left + line * kLine;
      Value from = layout.startOf(tile.head) / 16 + key * (layout.pitch / 16) +
                   column / kLine;
      Value inside = isWanted & (row < staged.rows) & (key < layout.rows) &
                     (column < layout.columns);
      if (staged.stages == 1)
        return words.append(k.choose(
            inside, [&] { return k.load(buffer, from, 4); },
            Values(4, k.u32(0))));
      whenOnTile(row, [&] {
        copyAsync(memory, staged.lineAt(row, line) + staged.stageOf(step),
                  buffer, from, inside);
      });
    });
    return words;
  }

  /// Takes its words from the front of `loaded`.
  void toShared(ArrayRef<Value> &loaded) const {
    if (staged.stages > 1)
      return;
    forEachLine([&](Value row, Value line) {
      whenOnTile(row, [&] {
        k.store(memory, staged.lineAt(row, line), loaded.take_front(4));
      });
      loaded = loaded.drop_front(4);
    });
  }

  Value fragment(Value step, uint32_t row, uint32_t column,
                 bool transposed) const {
    return k.loadMatrix(Type::MatrixRhs, memory,
                        staged.stageOf(step) +
                            (row * staged.pitch + column / kLine),
                        staged.pitch, transposed);
  }

private:
  uint32_t lines() const { return staged.rows * staged.linesPerRow; }

  void forEachLine(llvm::function_ref<void(Value row, Value line)> body) const {
    uint32_t perRow = staged.linesPerRow;
    for (uint32_t first = 0; first < lines(); first += k.localSize()) {
      // Where whole rows lie between a thread's lines, they share their column.
      Value index = k.threadId() + first % perRow;
      body(index / perRow + first / perRow, index % perRow);
    }
  }

  void whenOnTile(Value row, llvm::function_ref<void()> body) const {
    if (lines() % k.localSize())
      k.when(row < staged.rows, body);
    else
      body();
  }

  Builder &k;
  const AttentionTile &tile;
  uint32_t buffer;
  const TmaLayout<Value> &layout;
  Value left;
  SharedTile staged;
  Shared memory;
};

} // namespace

/// As in FlashAttention-2, each subgroup keeps its rows of Q and O in
/// registers, and the workgroup shares only the tiles of K and V.
void AttentionKey::buildMma(Builder &k, const Constants<Value> &c,
                            const Output &out) const {
  MatrixUnit unit{core.type, tiling.unitM, tiling.unitN, tiling.unitK};
  uint32_t down = tiling.tileM / tiling.workersM / unit.m;
  AttentionTile tile(k, core, c, tiling.tileM, tiling.tileN, out);
  FragmentRows rows(tile, unit, down);
  OnlineSoftmax softmax(tile, rows.share);
  StagedTiles keys(tile, tiling, AttentionCore::Keys, c.keys, k.u32(0),
                   tiling.tileK),
      values(tile, tiling, AttentionCore::Values, c.values, tile.left,
             core.tileWidth);
  Values queries, state = softmax.initialState();
  size_t statistics = state.size();

  auto zeros = [&](uint32_t columns) {
    return Values(down * columns / unit.n,
                  splat(Type::MatrixAccumulator, k.f32(0)));
  };
  // Adds lhs times the matrix whose fragment at a row and a column is `rhs`.
  auto addProduct = [&](Values acc, ArrayRef<Value> lhs, auto rhs) {
    uint32_t across = acc.size() / down, along = lhs.size() / down;
    for (uint32_t d = 0; d < along; ++d)
      for (uint32_t j = 0; j < across; ++j) {
        Value right = rhs(d * unit.k, j * unit.n);
        for (uint32_t i = 0; i < down; ++i)
          acc[i * across + j] =
              mulAdd(lhs[i * along + d], right, acc[i * across + j]);
      }
    return acc;
  };

  Value steps = tile.steps();
  auto load = [&](Value step) {
    Values words = keys.load(step, step < steps);
    words.append(values.load(step, step < steps));
    // Q arrives while the first keys do.
    if (queries.empty())
      queries = rows.loadQueries(tiling.tileK);
    return words;
  };
  auto toShared = [&](ArrayRef<Value> words, Value, uint32_t) {
    keys.toShared(words);
    values.toShared(words);
  };
  auto attend = [&](Value step, Values state,
                    llvm::function_ref<void()> overlap) {
    overlap();
    ByRow scores = rows.toRows(
        addProduct(zeros(tiling.tileN), queries, [&](uint32_t d, uint32_t key) {
          return keys.fragment(step, key, d, /*transposed=*/true);
        }));
    OnlineSoftmax::Rescaling rescaling = softmax.advance(step, scores, state);
    Values weights = rows.toFragments(scores, &rescaling);
    Values acc =
        rows.rescale(ArrayRef(state).drop_front(statistics), rescaling);
    state.truncate(statistics);
    state.append(addProduct(acc, weights, [&](uint32_t key, uint32_t column) {
      return values.fragment(step, key, column, /*transposed=*/false);
    }));
    if (!tiling.isAsync())
      k.barrier();
    return state;
  };
  state.append(zeros(core.tileWidth));
  state =
      MainLoop{k, tiling.delivery, tiling.lookahead(), load, toShared, attend}
          .run(steps, state);
  rows.store(ArrayRef(state).drop_front(statistics), softmax.finish(state));
}
