//===- Nvfp4Gemv.cpp - GEMV with block-scaled weights ---------------------===//

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/BlockScaled/Nvfp4Matmul.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void Nvfp4MatmulKey::buildGemv(Builder &k, const Gemm::Constants<Value> &c,
                               const Output &out) const {
  const GemvTiling &s = gemv;

  ThreadGroup group{s.groupSize};
  Values at = unflatten(group.index(k),
                        {divideCeil(c.n, s.columns), divideCeil(c.m, s.rows)});
  Value left = at[0] * s.columns, top = at[1] * s.rows,
        batch = min(at[2], c.batch - 1);
  TensorScale scale(gemm, batch);
  BlockDot dot(k, gemm, scale, run, s.table);

  // Past an edge the last row or column is computed again, and never stored.
  auto starts = [&](Value first, uint32_t count, Value extent) {
    Values all;
    for (uint32_t i = 0; i < count; ++i)
      all.push_back((batch * extent + min(first + i, extent - 1)) * c.k);
    return all;
  };
  Values rows = starts(top, s.rows, c.m),
         columns = starts(left, s.columns, c.n);

  bool masked = s.boundary == Boundary::Masked;
  auto position = [&](Value iteration) {
    return (iteration * s.groupSize + group.member(k)) * run;
  };
  auto inside = [&](Value iteration) {
    return masked ? min(position(iteration), c.k - run) : position(iteration);
  };
  auto fetch = [&](Value iteration) {
    Values words;
    for (Value column : columns)
      words.append(dot.weights.fetch(column + inside(iteration)));
    return words;
  };

  // The state is the accumulators, and then what was prefetched.
  uint32_t count = s.rows * s.columns, size = dot.weights.fetchedWords();
  Value iterations = divideCeil(c.k, s.groupSize * run);
  auto accumulate = [&](Value iteration, const Values &state) {
    Values fetched =
        fetch(s.prefetch ? min(iteration + 1, iterations - 1) : iteration);
    llvm::ArrayRef<Value> words =
        s.prefetch ? llvm::ArrayRef(state).drop_front(count) : fetched;
    std::vector<BlockLine> lines;
    for (auto [i, column] : llvm::enumerate(columns))
      lines.push_back(dot.weights.align(words.slice(i * size, size),
                                        column + inside(iteration)));
    Values firsts;
    for (Value row : rows)
      firsts.push_back(row + inside(iteration));
    Values acc =
        dot.add(Values(llvm::ArrayRef(state).take_front(count)), firsts, lines);
    for (uint32_t i = 0; masked && i < count; ++i)
      acc[i] = select(position(iteration) < c.k, acc[i], state[i]);
    if (s.prefetch)
      acc.append(fetched);
    return acc;
  };
  Values acc(count, k.f32(0));
  if (s.prefetch)
    acc.append(fetch(k.u32(0)));
  acc = k.fold(iterations, acc, accumulate, Unroll::No);
  acc.truncate(count);
  acc = reduceGroup(k, group, acc, addEach);

  shareOut(k, group, acc, [&](Value index, Value sum) {
    Value row = top + index / s.columns, column = left + index % s.columns;
    k.when((row < c.m) & (column < c.n) & (at[2] < c.batch), [&] {
      Values result = activate(gemm, scale, {sum});
      out.store((batch * c.m + row) * c.n + column, result[0]);
    });
  });
}
