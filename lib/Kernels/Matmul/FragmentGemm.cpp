//===- FragmentGemm.cpp - A GEMM whose rhs is fragments -------------------===//

#include "Kernels/Matmul/FragmentGemm.h"

#include "Kernels/Matmul/PackFragments.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

static constexpr uint32_t kSide = PackFragmentsKey::kSide,
                          kLanes = PackFragmentsKey::kLanes, kWords = 4;

namespace {

class FragmentGemm {
public:
  FragmentGemm(Builder &k, const Gemm &gemm, const Gemm::Constants<Value> &c,
               const TiledGemm &tile);

  /// Returns the accumulators, row by row.
  Values runStaged(const MatrixSource &source) const;
  Values runDirect(const MatrixSource &source) const;
  void store(ArrayRef<Value> acc) const;

private:
  /// A thread's two lines of the span that starts at fragment (i, j).
  std::array<Values, 2> linesOf(ArrayRef<Value> acc, uint32_t i,
                                uint32_t j) const;
  void storeElements(ArrayRef<Value> acc) const;
  /// A thread's words of the rhs, in row `d` of the fragments of a step.
  Values loadRhs(Value step, uint32_t d, Boundary boundary) const;
  Value loadLhs(uint32_t i, uint32_t d) const;
  using Lhs = llvm::function_ref<Value(uint32_t i, uint32_t d)>;
  /// Adds a step's products to `acc`. It calls `used` with each row of `words`
  /// that it is done with.
  void multiply(Lhs lhs, ArrayRef<Value> words,
                llvm::MutableArrayRef<Value> acc,
                llvm::function_ref<void(uint32_t d)> used) const;

  Builder &k;
  const Gemm &gemm;
  const Tiling &tiling;
  const Gemm::Constants<Value> &c;
  const TiledGemm &tile;
  TileStaging staging;
  /// A subgroup's fragments: down, across, along k, and across one span.
  uint32_t down, across, deep, perSpan;
  Value lane, firstRow, firstColumn;
};

} // namespace

FragmentGemm::FragmentGemm(Builder &k, const Gemm &gemm,
                           const Gemm::Constants<Value> &c,
                           const TiledGemm &tile)
    : k(k), gemm(gemm), tiling(gemm.tiling), c(c), tile(tile),
      staging(k, gemm, tile.operands),
      down(tiling.tileM / tiling.workersM / kSide),
      across(tiling.tileN / tiling.workersN / kSide),
      deep(tiling.tileK / kSide), perSpan(tiling.span() / kSide),
      lane(k.threadId() % kLanes),
      firstRow(k.threadId() / kLanes / tiling.workersN * (down * kSide)),
      firstColumn(k.threadId() / kLanes % tiling.workersN * (across * kSide)) {
  k.useMatrixUnit({gemm.types.lhs, kSide, kSide, kSide});
  if (!tiling.lhsFragments)
    staging.claimMemory(std::nullopt, staging.lhs.end(), kWords);
}

Values FragmentGemm::loadRhs(Value step, uint32_t d, Boundary boundary) const {
  Value spans = divideCeil(c.n, tiling.span()),
        depth = tiling.lhsFragments ? divideCeil(c.k, tiling.tileK) * deep
                                    : divideCeil(c.k, kSide);
  Values words;
  for (uint32_t j = 0; j < across; ++j) {
    Value span =
        min((tile.left + firstColumn) / tiling.span() + j / perSpan, spans - 1);
    Value line = ((tile.batch * spans + span) * depth + step * deep) *
                     (perSpan * kLanes) +
                 lane;
    auto load = [&] {
      return k.load(1, line, kWords,
                    k.u32((d * perSpan + j % perSpan) * kLanes));
    };
    words.append(
        boundary == Boundary::Masked
            ? k.choose(step * deep + d < depth, load, Values(kWords, k.u32(0)))
            : load());
  }
  return words;
}

Value FragmentGemm::loadLhs(uint32_t i, uint32_t d) const {
  uint32_t pitch = staging.lhs.pitch;
  return k.loadMatrix(Type::MatrixLhs, staging.memory,
                      firstRow * pitch +
                          (i * kSide * pitch + d * kSide / tiling.line),
                      pitch, /*transposed=*/false);
}

void FragmentGemm::multiply(Lhs lhs, ArrayRef<Value> words,
                            llvm::MutableArrayRef<Value> acc,
                            llvm::function_ref<void(uint32_t)> used) const {
  Values right;
  for (size_t i = 0; i < words.size(); i += kWords)
    right.push_back(joinParts(Type::MatrixRhs, words.slice(i, kWords)));
  auto add = [&](uint32_t i, uint32_t d, llvm::MutableArrayRef<Value> sums) {
    Value left = lhs(i, d);
    for (uint32_t j = 0; j < across; ++j)
      sums[j] = mulAdd(left, right[d * across + j], sums[j]);
  };
  // Promoted after each step, only one row of fragments needs registers twice.
  for (size_t i = 0; gemm.promote && i < down; ++i) {
    Values sums(across, splat(Type::MatrixAccumulator, k.f32(0)));
    for (uint32_t d = 0; d < deep; ++d)
      add(i, d, sums);
    for (auto [total, sum] :
         llvm::zip_equal(acc.slice(i * across, across), sums))
      total = total + sum;
  }
  for (uint32_t d = 0; d < deep; ++d) {
    for (size_t i = 0; !gemm.promote && i < down; ++i)
      add(i, d, acc.slice(i * across, across));
    used(d);
  }
}

/// With a second stage and one barrier, NVIDIA's driver moves the loads down to
/// their uses, and the loop takes up to twice as long.
Values FragmentGemm::runStaged(const MatrixSource &source) const {
  TileLoader lhs(staging, TileLoader::Lhs, source, {tile.top, c.m, gemm.edges},
                 c.k);
  size_t fragments = size_t{down} * across;
  auto staged = [&](uint32_t i, uint32_t d) { return loadLhs(i, d); };

  // The state is the accumulators, and then the words of the rhs. Only the last
  // step can be ragged, so it comes first.
  Values state(fragments, splat(Type::MatrixAccumulator, k.f32(0)));
  Value last = tile.firstStep + tile.steps - 1;
  Values fetched = lhs.load(last, gemm.boundaryK, /*stage=*/last);
  for (uint32_t d = 0; d < deep; ++d)
    state.append(loadRhs(last, d, gemm.boundaryK));
  lhs.toShared(fetched, last, gemm.boundaryK);
  k.barrier();

  auto advance = [&](Value i, ArrayRef<Value> state) {
    Value next = tile.firstStep + i;
    Values fetched = lhs.load(next, Boundary::Unchecked, next);
    Values acc(state.take_front(fragments)), words;
    multiply(staged, state.drop_front(fragments), acc, [&](uint32_t d) {
      words.append(loadRhs(next, d, Boundary::Unchecked));
    });
    k.barrier();
    lhs.toShared(fetched, next, Boundary::Unchecked);
    k.barrier();
    acc.append(words);
    return acc;
  };
  state = k.fold(tile.steps - 1, state, advance, Unroll::No);
  Values acc(ArrayRef(state).take_front(fragments));
  multiply(staged, ArrayRef(state).drop_front(fragments), acc, [](uint32_t) {});
  return acc;
}

/// A lane loads a line from each of its rows, which is its part of two
/// fragments: see PackFragmentsKey::dealsK.
Values FragmentGemm::runDirect(const MatrixSource &source) const {
  std::vector<Values> rows;
  for (uint32_t row = 0; row < down * kSide; row += kSide / 2)
    rows.push_back(
        source.openRow(min(tile.top + firstRow + lane / 4 + row, c.m - 1)));
  auto columnOf = [&](Value step) {
    return step * tiling.tileK + lane % 4 * tiling.line;
  };
  auto fetch = [&](Value column) {
    Values words;
    for (const Values &row : rows)
      words.append(source.fetch(row, column));
    return words;
  };
  size_t fragments = size_t{down} * across, each = source.fetchedWords();
  auto linesAt = [&](Value column, ArrayRef<Value> fetched) {
    std::vector<Values> lines;
    for (auto [i, row] : llvm::enumerate(rows))
      lines.push_back(source.align(fetched.slice(i * each, each), row, column));
    return lines;
  };
  auto add = [&](ArrayRef<Values> lines, Value step,
                 llvm::MutableArrayRef<Value> acc) {
    Values words;
    for (uint32_t d = 0; d < deep; ++d)
      words.append(loadRhs(step, d, Boundary::Unchecked));
    auto join = [&](uint32_t i, uint32_t d) {
      const Value *upper = &lines[size_t{2} * i][size_t{2} * d],
                  *lower = &lines[2 * i + 1][size_t{2} * d];
      return joinParts(Type::MatrixLhs,
                       {upper[0], lower[0], upper[1], lower[1]});
    };
    multiply(join, words, acc, [](uint32_t) {});
  };
  auto inside = [&](Value step) {
    return min(columnOf(step), (c.k - 1) / tiling.line * tiling.line);
  };

  // The state is the accumulators, and then the step's words of the lhs. Only
  // the last step can be ragged.
  Values state(fragments, splat(Type::MatrixAccumulator, k.f32(0)));
  state.append(fetch(inside(tile.firstStep)));
  auto advance = [&](Value i, ArrayRef<Value> state) {
    Value step = tile.firstStep + i;
    Values next = fetch(inside(step + 1)), acc(state.take_front(fragments));
    add(linesAt(columnOf(step), state.drop_front(fragments)), step, acc);
    acc.append(next);
    return acc;
  };
  state = k.fold(tile.steps - 1, state, advance, Unroll::No);
  Value last = tile.firstStep + tile.steps - 1;
  std::vector<Values> lines =
      linesAt(inside(last), ArrayRef(state).drop_front(fragments));
  for (Values &line : lines)
    if (gemm.boundaryK == Boundary::Masked)
      zeroPastK(tile.operands.lhs, line, columnOf(last), c.k,
                /*runsAlongK=*/true);
  state.truncate(fragments);
  add(lines, last, state);
  return state;
}

std::array<Values, 2> FragmentGemm::linesOf(ArrayRef<Value> acc, uint32_t i,
                                            uint32_t j) const {
  return resultLinesOf(acc.slice(i * across + j, perSpan));
}

/// The lines pass through the subgroup's strip, so that a lane gets a column.
void FragmentGemm::storeElements(ArrayRef<Value> acc) const {
  constexpr uint32_t kPitch = kLanes + 1;
  Shared strips = k.shared(k.localSize() / kLanes * kSide * kPitch);
  Value strip = k.threadId() / kLanes * (kSide * kPitch);
  for (uint32_t j = 0; j < across; j += perSpan)
    for (uint32_t i = 0; i < down; ++i) {
      for (auto [half, line] : llvm::enumerate(linesOf(acc, i, j)))
        for (auto [column, sum] : llvm::enumerate(line))
          k.store(strips,
                  strip + lane / 4 * kPitch + lane % 4 * line.size() +
                      (half * 8 * kPitch + column),
                  {sum.as(Type::U32)});
      k.subgroupBarrier();
      // A loop, since the epilogue is repeated for each element.
      constexpr uint32_t kRowsAtOnce = 8;
      auto storeRows = [&](Value part, Values none) {
        Values rows;
        std::vector<Values> elements;
        for (uint32_t r = 0; r < kRowsAtOnce; ++r) {
          Value row = part * kRowsAtOnce + r;
          rows.push_back(firstRow + i * kSide + row);
          elements.push_back(
              {k.load(strips, strip + row * kPitch + lane)[0].as(Type::F32)});
        }
        tile.storeLines(rows, firstColumn + j * kSide + lane, elements);
        return none;
      };
      k.fold(k.u32(kSide / kRowsAtOnce), {}, storeRows, Unroll::No);
      k.subgroupBarrier();
    }
}

void FragmentGemm::store(ArrayRef<Value> acc) const {
  // See `resultAlignment`.
  if (gemm.alignmentN == 1 && tiling.span() == kLanes &&
      gemm.splitK == SplitKReduction::SecondPass)
    return storeElements(acc);
  // Each has two rows. More would wait for registers.
  constexpr uint32_t kFragmentsAtOnce = 2;
  for (uint32_t j = 0; j < across; j += perSpan)
    for (uint32_t first = 0; first < down; first += kFragmentsAtOnce) {
      Values rows;
      std::vector<Values> lines;
      for (uint32_t i = first; i < std::min(first + kFragmentsAtOnce, down);
           ++i) {
        llvm::append_range(lines, linesOf(acc, i, j));
        for (uint32_t half : {0, 8})
          rows.push_back(firstRow + lane / 4 + (i * kSide + half));
      }
      tile.storeLines(rows,
                      firstColumn + lane % 4 * tiling.resultLine() + j * kSide,
                      lines);
    }
}

void tosagpu::multiplyByFragments(Builder &k, const Gemm &gemm,
                                  const Gemm::Constants<Value> &c,
                                  const TiledGemm &tile,
                                  const MatrixSource &lhs) {
  FragmentGemm product(k, gemm, c, tile);
  product.store(gemm.tiling.lhsFragments ? product.runDirect(lhs)
                                         : product.runStaged(lhs));
}
