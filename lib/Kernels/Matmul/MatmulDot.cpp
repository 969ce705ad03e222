//===- MatmulDot.cpp - GEMV on weights stored as [n, k] -------------------===//

#include "Kernels/Matmul/MatmulDot.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MatmulDotKey::whyInvalid() const {
  if (!isFloat(lhs) || !isFloat(rhs) || !isFloat(output))
    return "the GEMV takes floats";
  if (rows < 1 || rows > MatmulStreamKey::kMaxRows ||
      !isPowerOfTwoUpTo(columns, 8) || !isPowerOfTwoUpTo(unroll, 8) ||
      !isPowerOfTwoUpTo(groupSize, workgroup))
    return "rows must be 1 to 8, and columns, unroll and the group small "
           "powers of two";
  return whyInvalidLines(line, alignment, workgroup,
                         std::max(byteSize(lhs), byteSize(rhs)));
}

void MatmulDotKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  ThreadGroup group{groupSize};
  Values at = unflatten(group.index(k), {divideCeil(c.n, columns)});
  Value left = at[0] * columns, batch = min(at[1], c.batch - 1);

  // Past the end of k both factors become zero, as either could be a NaN.
  bool masked = boundary == Boundary::Masked;
  auto loadLine = [&](const Input &input, Value row, Value position) {
    Value inside = masked ? min(position, (c.k - 1) / line * line) : position;
    Values values = input.load(row * c.k + inside, {line, alignment});
    for (uint32_t i = 0; masked && i < line; ++i)
      values[i] =
          select(position + i / alignment * alignment < c.k, values[i], 0);
    return values;
  };
  auto accumulate = [&](Value iteration, Values acc) {
    auto positionOf = [&](uint32_t step) {
      return ((iteration * unroll + step) * groupSize + group.member(k)) * line;
    };
    // Past the edge the last column is computed again, and never stored.
    std::vector<Values> weights;
    for (uint32_t step = 0; step < unroll; ++step)
      for (uint32_t column = 0; column < columns; ++column)
        weights.push_back(loadLine(Input(k, 1, rhs),
                                   batch * c.n + min(left + column, c.n - 1),
                                   positionOf(step)));
    for (uint32_t step = 0; step < unroll; ++step)
      for (uint32_t row = 0; row < rows; ++row) {
        Values inputs =
            loadLine(Input(k, 0, lhs), batch * rows + row, positionOf(step));
        for (uint32_t column = 0; column < columns; ++column)
          for (uint32_t i = 0; i < line; ++i) {
            Value &sum = acc[row * columns + column];
            sum = mulAdd(inputs[i], weights[step * columns + column][i], sum);
          }
      }
    return acc;
  };
  uint32_t count = rows * columns;
  Values acc = k.fold(divideCeil(c.k, groupSize * unroll * line),
                      Values(count, k.f32(0)), accumulate, Unroll::No);

  shareOut(k, group, reduceGroup(k, group, acc, addEach),
           [&](Value index, Value sum) {
             Value column = left + index % columns;
             k.when((column < c.n) & (at[1] < c.batch), [&] {
               out.store((batch * rows + index / columns) * c.n + column, sum);
             });
           });
}

std::vector<MatmulDotKey> MatmulDotKey::variants() {
  using enum ElementType;
  std::vector<MatmulDotKey> keys;
  for (ElementType type : {F32, F16, BF16, F8E4M3, F8E5M2}) {
    keys.push_back(
        {type, type, F32, 1, 1, 4, 1, 4, 128, 128, Boundary::Masked});
    keys.push_back({type, type, F16, MatmulStreamKey::kMaxRows, 4, 4, 4, 1, 8,
                    128, Boundary::Unchecked});
  }
  return keys;
}

Candidates tosagpu::matmulDotCandidates(Planner &planner,
                                        const GemmProblem &problem,
                                        const GemmShape &shape) {
  // A thread has this many lines of weights in flight.
  constexpr uint32_t kLinesInFlight = 4;
  MatmulDotKey key{problem.lhs.type, problem.rhs.type, problem.result.type,
                   u32(shape.m)};
  key.line = Vectorization()
                 .within(16, key.rhs)
                 .within(32, key.lhs)
                 .covering(shape.k)
                 .length();
  key.alignment = alignmentOf(shape.k, key.line);
  key.columns = powerOfTwoFor(shape.m, kLinesInFlight);
  key.workgroup = std::min(planner.workgroupSize(), 128u);

  // A subgroup adds up without shared memory. Few columns need larger groups,
  // to keep the device busy.
  int64_t lines = ceilDiv(shape.k, key.line),
          groups = shape.tiles(key.rows, key.columns);
  uint32_t subgroup = planner.target.features.subgroupSize;
  key.groupSize =
      powerOfTwoFor(std::max<int64_t>(planner.busyThreads() / 3 / groups,
                                      subgroup ? subgroup : 32),
                    powerOfTwoFor(lines, key.workgroup));
  key.unroll = powerOfTwoFor(ceilDiv(lines, key.groupSize),
                             kLinesInFlight / key.columns);
  int64_t perStep = key.groupSize * key.unroll * key.line,
          weights = key.workgroup * key.unroll * key.line * key.columns;
  key.boundary = boundaryFor(shape.k, perStep);

  Work work{Engine::Gemv, ceilDiv(groups * key.groupSize, key.workgroup),
            key.workgroup,
            occupancyFor(key.workgroup,
                         (key.rows + key.line) * key.columns + 48, 0,
                         planner.target)};
  work.split.steps = ceilDiv(shape.k, perStep);
  work.multiplyAdds = weights * key.rows;
  work.loadedBytes = weights * byteSize(key.rhs);
  work.loads = (weights + weights / key.columns * key.rows) / key.alignment;
  work.instructions = weights * (4 / byteSize(key.rhs)) / 2;
  work.stored = key.workgroup / key.groupSize * key.rows * key.columns;
  return {planner.launch(
      key, {u32(shape.batch), u32(shape.k), u32(shape.n)}, work.tasks,
      {problem.lhs, problem.rhsRows.tensor, problem.result},
      {.subgroups = true, .flops = shape.flops(), .work = work})};
}
