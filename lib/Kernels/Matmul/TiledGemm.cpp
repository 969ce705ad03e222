//===- TiledGemm.cpp - The pipelined loop of a product --------------------===//

#include "Kernels/Matmul/TiledGemm.h"

#include "KernelIR/Async.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Contraction::Contraction(Builder &k, const Product &product,
                         const Product::Constants<Value> &c,
                         const Output &output)
    : k(k), product(product), c(c), output(output), dot(k, product.types),
      allSteps(divideCeil(c.k, product.tiling.tileK)),
      slices(divideCeil(allSteps, c.stepsPerSlice)) {
  Value down = divideCeil(c.m, product.tiling.tileM),
        across = divideCeil(c.n, product.tiling.tileN);
  Values at = unflatten(k.workgroupId(), {down * across, slices});
  slice = at[1];
  batchIndex = at[2];
  tileIndex = batchIndex * (down * across) + at[0];

  constexpr uint32_t kBand = 16;
  auto [row, column] = inBands(at[0], down, across, kBand);
  top = row * product.tiling.tileM;
  left = column * product.tiling.tileN;
}

void Contraction::run(const MatrixSource &lhs, llvm::ArrayRef<Value> rhsWalk) {
  Line line{product.tiling.line,
            product.transposed ? product.alignmentK : product.alignmentN};
  StoredMatrix rhs(Input(k, 1, product.types.rhs), line,
                   batchIndex * (product.transposed ? c.n : c.k),
                   product.transposed ? c.k : c.n, rhsWalk);
  run(lhs, rhs);
}

void Contraction::run(const MatrixSource &lhs, const MatrixSource &rhs) {
  k.when(batchIndex < c.batch, [&] { multiply(lhs, rhs); });
}

void Contraction::multiply(const MatrixSource &lhsSource,
                           const MatrixSource &rhsSource) {
  std::unique_ptr<TileEngine> engine = createTileEngine(k, product, dot);
  Stager lhs(*engine, Stager::Lhs, lhsSource, {top, c.m, product.edges}, c.k),
      rhs(*engine, Stager::Rhs, rhsSource, {left, c.n, product.edges}, c.k);
  Value first = slice * c.stepsPerSlice;
  Value steps = min(allSteps - first, c.stepsPerSlice);
  Values sums = product.tiling.copies()
                    ? sumCopied(*engine, lhs, rhs, first, steps)
                    : sumFetched(*engine, lhs, rhs, first, steps);

  engine->emit(sums, steps, [&](Value row, Value column, const Values &line) {
    whenInside(row, column, [&] { store(row, column, line); });
  });
  if (product.combine == Combine::LastArrival)
    addParkedIfLast();
}

Values Contraction::sumFetched(const TileEngine &engine, const Stager &lhs,
                               const Stager &rhs, Value first,
                               Value steps) const {
  auto fetch = [&](Value step, Boundary boundary) {
    Values words = lhs.fetch(step, boundary);
    words.append(rhs.fetch(step, boundary));
    return words;
  };
  auto commit = [&](llvm::ArrayRef<Value> words, Value step,
                    Boundary boundary) {
    lhs.commit(words.take_front(lhs.fetchedWords()), step, boundary);
    rhs.commit(words.drop_front(lhs.fetchedWords()), step, boundary);
    k.barrier();
  };

  // Only the last step can be ragged. It goes first, so the loop has no masks.
  Value last = first + steps - 1;
  commit(fetch(last, product.depth), last, product.depth);

  // The next steps' loads are in flight, in registers, while this one is
  // multiplied. A second copy in shared memory would save a barrier, but it
  // costs more in workgroups that no longer fit a core.
  uint32_t ahead = product.tiling.prefetch;
  Values nothing(lhs.fetchedWords() + rhs.fetchedWords(), k.u32(0));
  auto advance = [&](Value trip, Values state) {
    std::vector<Values> fetched(ahead);
    for (uint32_t i = 0; i < ahead; ++i) {
      Value step = first + trip * ahead + i;
      fetched[i] = k.choose(
          step < last, [&] { return fetch(step, Boundary::Unchecked); },
          nothing);
    }
    for (uint32_t i = 0; i < ahead; ++i) {
      state = engine.accumulate(trip * ahead + i, state);
      k.barrier();
      commit(fetched[i], first + trip * ahead + i, Boundary::Unchecked);
    }
    return state;
  };
  // Unrolling would only spend registers, and time in the driver.
  Value trips = min(divideCeil(steps, ahead), c.stepsPerSlice);
  return k.fold(trips, engine.initialState(), advance, Unroll::No);
}

/// While one stage is multiplied, copies fill the others. The barrier that
/// shows a step's tiles also frees the stage of the step before.
Values Contraction::sumCopied(const TileEngine &engine, const Stager &lhs,
                              const Stager &rhs, Value first,
                              Value steps) const {
  uint32_t ahead = product.tiling.stages - 1;
  // Steps past the last copy nothing, which keeps branches out of the loop.
  Value end = min((first + steps) * product.tiling.tileK, c.k);
  auto copy = [&](Value turn) {
    lhs.copy(first + turn, turn, end);
    rhs.copy(first + turn, turn, end);
    commitCopies(k);
  };
  for (uint32_t turn = 0; turn < ahead; ++turn)
    copy(k.u32(turn));

  auto advance = [&](Value turn, Values state) {
    waitForCopies(k, ahead - 1);
    k.barrier();
    return engine.accumulateAround(turn, std::move(state),
                                   [&] { copy(turn + ahead); });
  };
  Values sums = k.fold(steps, engine.initialState(), advance, Unroll::No);
  waitForCopies(k, 0);
  k.barrier();
  return sums;
}

void Contraction::whenInside(Value row, Value column,
                             llvm::function_ref<void()> body) const {
  if (product.edges == Boundary::Unchecked)
    return body();
  k.when((top + row < c.m) & (left + column < c.n), body);
}

void Contraction::store(Value row, Value column, Values line) const {
  Line columns{product.tiling.line, product.alignmentN};
  Values bias = dot.loadBias(left + column, columns);
  for (auto [sum, addend] : llvm::zip(line, bias))
    sum = sum + select(slice == 0, addend, 0);

  uint32_t written = k.buffers().reads;
  switch (product.combine) {
  case Combine::Later:
    return output.storeInRow(((batchIndex * slices + slice) * c.m + top + row) *
                                 c.n,
                             left + column, c.n, columns, line);
  case Combine::LastArrival:
    return Output(k, written, wideType(product.types.output))
        .store(parkedAt(slice, row, column), {columns.length}, line);
  case Combine::Atomic:
    for (auto [i, sum] : llvm::enumerate(line))
      k.when(left + column + i < c.n, [&] {
        k.atomicAdd(written,
                    (batchIndex * c.m + top + row) * c.n + left + column + i,
                    sum.as(Type::U32));
      });
  }
}

Value Contraction::parkedAt(Value part, Value row, Value column) const {
  const Tiling &tiling = product.tiling;
  return ((tileIndex * slices + part) * tiling.tileM + row) * tiling.tileN +
         column;
}

/// No workgroup waits for another, which Vulkan would not allow.
void Contraction::addParkedIfLast() const {
  uint32_t parked = k.buffers().reads, counters = parked + 1;
  k.exchange(parked);
  k.exchange(counters);
  Shared ticket = k.shared(1);
  k.exchangeBarrier();
  k.when(k.threadId() == 0, [&] {
    k.store(ticket, k.u32(0), k.atomicAdd(counters, tileIndex, k.u32(1)));
  });
  k.exchangeBarrier();

  const Tiling &tiling = product.tiling;
  Input parts(k, parked, wideType(product.types.output));
  auto addLine = [&](Value row, Value column) {
    Values line =
        k.fold(slices, Values(tiling.line, dot.zero()),
               [&](Value part, const Values &sums) {
                 return addEach(sums, parts.load(parkedAt(part, row, column),
                                                 {tiling.line}));
               });
    output.storeInRow((batchIndex * c.m + top + row) * c.n, left + column, c.n,
                      {tiling.line, product.alignmentN}, line);
  };
  k.when(k.load(ticket, k.u32(0))[0] + 1 == slices, [&] {
    uint32_t perRow = tiling.tileN / tiling.line, lines = tiling.tileM * perRow;
    for (uint32_t base = 0; base < lines; base += k.localSize()) {
      Value mine = base + k.threadId(), row = mine / perRow,
            column = mine % perRow * tiling.line;
      k.when(mine < lines,
             [&] { whenInside(row, column, [&] { addLine(row, column); }); });
    }
  });
}
