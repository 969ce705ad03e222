//===- TiledGemm.cpp - A GEMM kernel from its parts -----------------------===//

#include "Kernels/Matmul/TiledGemm.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/FragmentGemm.h"

using namespace tosagpu;
using namespace tosagpu::ir;

TiledGemm::TiledGemm(Builder &k, const Gemm &gemm,
                     const Gemm::Constants<Value> &c, const Output &output,
                     uint32_t parts)
    : operands(k, gemm.types), k(k), gemm(gemm), c(c), output(output) {
  Value allSteps = divideCeil(c.k, gemm.tiling.tileK * parts),
        down = divideCeil(c.m, gemm.tiling.tileM),
        across = divideCeil(c.n, gemm.tiling.tileN);
  splits = divideCeil(allSteps, c.stepsPerSplit);
  Values at = unflatten(k.workgroupId(), {down * across, splits});
  split = at[1];
  batch = at[2];
  tileIndex = batch * (down * across) + at[0];
  firstStep = split * c.stepsPerSplit;
  steps = min(allSteps - firstStep, c.stepsPerSplit);

  constexpr uint32_t kBandRows = 16;
  auto [row, column] = inBands(at[0], down, across, kBandRows);
  top = row * gemm.tiling.tileM;
  left = column * gemm.tiling.tileN;
}

StoredMatrix TiledGemm::storedRhs(llvm::ArrayRef<Value> walk) const {
  Line line{gemm.tiling.line,
            gemm.transposed ? gemm.alignmentK : gemm.alignmentN};
  return {Input(k, 1, gemm.types.rhs), line,
          batch * (gemm.transposed ? c.n : c.k), gemm.transposed ? c.k : c.n,
          walk};
}

void TiledGemm::run(const MatrixSource &lhsSource,
                    const MatrixSource &rhsSource) const {
  if (gemm.tiling.rhsFragments)
    return runTile([&] { multiplyByFragments(k, gemm, c, *this, lhsSource); });
  run([&](const MmaEngine &engine) {
    const Tiling &tiling = gemm.tiling;
    // Copies write zeros from here on, so spare steps need no branch.
    Value end =
        tiling.isAsync() ? min((firstStep + steps) * tiling.tileK, c.k) : c.k;
    TileLoader lhs(engine, TileLoader::Lhs, lhsSource, {top, c.m, gemm.edges},
                   end),
        rhs(engine, TileLoader::Rhs, rhsSource, {left, c.n, gemm.edges}, end);

    // Only k's last tile can be ragged. Loads to registers take it first, as
    // step 0, so the loop has no masks: step i > 0 is tile i - 1.
    Value last = firstStep + steps - 1;
    // A spare step that is never multiplied may load the last tile again.
    bool repeatsLast = tiling.cooperative() && tiling.prefetch == 1 &&
                       gemm.boundaryK == Boundary::Unchecked;
    auto tileOf = [&](Value step) -> std::pair<Value, Boundary> {
      if (tiling.isAsync())
        return {firstStep + step, gemm.boundaryK};
      if (k.literalBits(step) == 0u)
        return {last, gemm.boundaryK};
      Value tile = firstStep + (step - 1);
      return {repeatsLast ? min(tile, last) : tile, Boundary::Unchecked};
    };
    auto load = [&](Value step) {
      auto [tile, boundary] = tileOf(step);
      auto both = [&] {
        Values words = lhs.load(tile, boundary, step);
        words.append(rhs.load(tile, boundary, step));
        return words;
      };
      if (tiling.isAsync() || repeatsLast || k.literalBits(step) == 0u)
        return both();
      Values zeros(lhs.fetchedWords() + rhs.fetchedWords(), k.u32(0));
      // Both tests agree, but drivers schedule them differently: comparing
      // steps spares registers, and comparing tiles gains plain MMA loops 4%.
      bool byTile = tiling.cooperative() && tiling.prefetch == 1;
      return k.choose(byTile ? tile < last : step < steps, both, zeros);
    };
    auto toShared = [&](llvm::ArrayRef<Value> words, Value step, uint32_t) {
      auto [tile, boundary] = tileOf(step);
      lhs.toShared(words.take_front(lhs.fetchedWords()), tile, boundary);
      rhs.toShared(words.drop_front(lhs.fetchedWords()), tile, boundary);
    };
    return MainLoop{k,    tiling.delivery, tiling.lookahead(),
                    load, toShared,        engine.multiplier()}
        .run(steps, engine.initialState());
  });
}

void TiledGemm::run(
    llvm::function_ref<Values(const MmaEngine &)> mainLoop) const {
  runTile([&] {
    std::unique_ptr<MmaEngine> engine = createMmaEngine(k, gemm, operands);
    Values acc = mainLoop(*engine);
    engine->forEachResult(
        acc, steps, [&](Value row, Value column, const Values &line) {
          whenInside(row, column, [&] { store(row, column, line); });
        });
  });
}

void TiledGemm::runTile(llvm::function_ref<void()> multiply) const {
  // A folded grid may have a few spare workgroups.
  k.when(batch < c.batch, [&] {
    multiply();
    if (gemm.splitK == SplitKReduction::LastArrival)
      reduceIfLastArrival();
  });
}

//===----------------------------------------------------------------------===//
// The epilogue
//===----------------------------------------------------------------------===//

void TiledGemm::whenInside(Value row, Value column,
                           llvm::function_ref<void()> body) const {
  if (gemm.edges == Boundary::Unchecked)
    return body();
  k.when((top + row < c.m) & (left + column < c.n), body);
}

Value TiledGemm::startOf(Value row, Operand part, Operand parts) const {
  return (gemm.grouped ? (c.m * part + top + row) * c.batch + batch
                       : (batch * parts + part) * c.m + top + row) *
         c.n;
}

BiasLine TiledGemm::biasAt(Value column, Line line) const {
  return operands.loadBias(gemm.grouped ? batch * c.n + column : column, line)
      .forSplit(split);
}

void TiledGemm::storeLines(llvm::ArrayRef<Value> rows, Value column,
                           llvm::ArrayRef<Values> lines) const {
  if (gemm.splitK != SplitKReduction::SecondPass) {
    for (size_t i = 0; i < rows.size(); ++i)
      whenInside(rows[i], column, [&] { store(rows[i], column, lines[i]); });
    return;
  }
  // Past the edges a thread works on the last line, so that no load is behind a
  // branch.
  Line line{u32(lines.front().size()), gemm.alignmentN};
  bool isMasked = gemm.edges == Boundary::Masked;
  Value inside = isMasked
                     ? min(left + column, (c.n - 1) / line.length * line.length)
                     : left + column;
  BiasLine bias = biasAt(inside, line);
  Values starts, ofColumns = output.fetch(inside, line, /*ofColumns=*/true);
  std::vector<Values> words;
  for (auto [row, values] : llvm::zip_equal(rows, lines)) {
    starts.push_back(
        startOf(isMasked ? min(row, c.m - 1 - top) : row, split, splits));
    words.push_back(output.finish(starts.back() + inside, line,
                                  bias.apply(values), {ofColumns}));
  }
  for (size_t i = 0; i < rows.size(); ++i)
    whenInside(rows[i], column, [&] {
      output.storeWordsInRow(starts[i], inside, c.n, line, words[i]);
    });
}

void TiledGemm::store(Value row, Value column, Values line) const {
  Line columns{gemm.tiling.resultLine(), gemm.alignmentN};
  line = biasAt(left + column, columns).apply(line);

  uint32_t written = k.buffers().reads;
  if (gemm.splitK == SplitKReduction::LastArrival)
    return Output(k, written, wideType(gemm.types.output))
        .store(partialAt(split, row, column), {columns.length}, line);
  if (gemm.splitK != SplitKReduction::Atomic)
    return output.storeInRow(startOf(row, split, splits), left + column, c.n,
                             columns, line);
  for (auto [i, addend] : llvm::enumerate(line)) {
    Value at = left + column + i, word = addend.as(Type::U32);
    k.when(at < c.n, [&] { k.atomicAdd(written, startOf(row) + at, word); });
  }
}

Value TiledGemm::partialAt(Value index, Value row, Value column) const {
  const Tiling &tiling = gemm.tiling;
  return ((tileIndex * splits + index) * tiling.tileM + row) * tiling.tileN +
         column;
}

/// No workgroup waits for another, which Vulkan would not allow.
void TiledGemm::reduceIfLastArrival() const {
  uint32_t partials = k.buffers().reads, counters = partials + 1;
  k.exchange(partials);
  k.exchange(counters);
  Shared ticket = k.shared(1);
  k.exchangeBarrier();
  k.when(k.threadId() == 0, [&] {
    k.store(ticket, k.u32(0), k.atomicAdd(counters, tileIndex, k.u32(1)));
  });
  k.exchangeBarrier();

  const Tiling &tiling = gemm.tiling;
  uint32_t length = tiling.resultLine();
  Input tiles(k, partials, wideType(gemm.types.output));
  auto addLine = [&](Value row, Value column) {
    Values line =
        k.fold(splits, Values(length, operands.zero()),
               [&](Value index, const Values &acc) {
                 return addEach(
                     acc, tiles.load(partialAt(index, row, column), {length}));
               });
    output.storeInRow(startOf(row), left + column, c.n,
                      {length, gemm.alignmentN}, line);
  };
  k.when(k.load(ticket, k.u32(0))[0] + 1 == splits, [&] {
    uint32_t perRow = tiling.tileN / length, lines = tiling.tileM * perRow;
    for (uint32_t base = 0; base < lines; base += k.localSize()) {
      Value mine = base + k.threadId(), row = mine / perRow,
            column = mine % perRow * length;
      k.when(mine < lines,
             [&] { whenInside(row, column, [&] { addLine(row, column); }); });
    }
  });
}
