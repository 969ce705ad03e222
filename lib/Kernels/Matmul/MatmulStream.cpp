//===- MatmulStream.cpp - GEMV, for up to eight rows ----------------------===//

#include "Kernels/Matmul/MatmulStream.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Elementwise/Cast.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MatmulStreamKey::whyInvalid() const {
  if (!isFloat(rhs) || !isFloat(output))
    return "the GEMV takes floats";
  if (rows < 1 || rows > kMaxRows || !isPowerOfTwoUpTo(groupSize, workgroup) ||
      groupSize < line)
    return "rows must be 1 to 8, and the group a power of two between line and "
           "workgroup";
  if (const char *reason = whyInvalidLines(unroll, lhsAlignment, workgroup, 4))
    return reason;
  return whyInvalidLines(line, alignment, workgroup, byteSize(rhs));
}

void MatmulStreamKey::build(Builder &k, const Constants<Value> &c,
                            const Output &out) const {
  Input left(k, 0, ElementType::F32), right(k, 1, rhs);
  Line columns{line, alignment};
  uint32_t width = columnsPerWorkgroup();
  ThreadGroup threads{groupSize, workgroup / groupSize};
  Values at = unflatten(k.workgroupId(), {divideCeil(c.n, width), c.splits});
  Value origin = at[0] * width, split = at[1], batch = min(at[2], c.batch - 1);
  Value offset = k.threadId() % threads.stride * line;
  Value column = min(origin + offset, (c.n - 1) / line * line);

  bool masked = boundary == Boundary::Masked;
  auto accumulate = [&](Value iteration, Values acc) {
    Value first =
        ((split * c.iterations + iteration) * groupSize + threads.member(k)) *
        unroll;
    // Past the end of k both factors become zero, as either could be a NaN.
    auto zeroOutside = [&](uint32_t d, Value value) {
      return masked ? select(first + d < c.k, value, 0) : value;
    };

    std::vector<Values> weights, inputs;
    for (uint32_t d = 0; d < unroll; ++d) {
      Value step = masked ? min(first + d, c.k - 1) : first + d;
      weights.push_back(
          right.loadWords((batch * c.k + step) * c.n + column, columns));
    }
    Value step = masked ? min(first, (c.k - 1) / unroll * unroll) : first;
    for (uint32_t row = 0; row < rows; ++row)
      inputs.push_back(
          left.load((batch * rows + row) * c.k + step, {unroll, lhsAlignment}));

    for (uint32_t d = 0; d < unroll; ++d) {
      for (Value &word : weights[d])
        word = zeroOutside(d, word);
      Values decoded = decodeUnscaled(rhs, weights[d], line);
      for (uint32_t row = 0; row < rows; ++row) {
        Value input = zeroOutside(d, inputs[row][d]);
        for (uint32_t i = 0; i < line; ++i)
          acc[row * line + i] = mulAdd(input, decoded[i], acc[row * line + i]);
      }
    }
    return acc;
  };
  Values acc = k.fold(c.iterations, Values(rows * line, k.f32(0)), accumulate);

  // A row at a time, a group's threads put their accumulators in shared memory,
  // and one thread per column adds them in order.
  Shared parts = k.shared(groupSize * width);
  Value mine = k.threadId();
  for (uint32_t row = 0; row < rows; ++row) {
    if (row > 0)
      k.barrier();
    for (uint32_t i = 0; i < line; ++i)
      k.store(parts, threads.member(k) * width + offset + i,
              {acc[row * line + i].as(Type::U32)});
    k.barrier();

    k.when((mine < width) & (origin + mine < c.n) & (at[2] < c.batch), [&] {
      auto add = [&](Value member, Values total) {
        return Values{total[0] +
                      k.load(parts, member * width + mine)[0].as(Type::F32)};
      };
      Value total = k.fold(k.u32(groupSize), {k.f32(0)}, add, Unroll::Yes)[0];
      out.store(((batch * c.splits + split) * rows + row) * c.n + origin + mine,
                total * decodingScale(rhs, k.features()));
    });
  }
}

std::vector<MatmulStreamKey> MatmulStreamKey::variants() {
  using enum ElementType;
  std::vector<MatmulStreamKey> keys;
  for (ElementType rhs : {F32, F16, BF16, F8E4M3, F8E5M2}) {
    for (ElementType output : {F32, F16}) {
      keys.push_back({rhs, output, 1, 4, 1, 4, 1, 8, 128, Boundary::Masked});
      keys.push_back(
          {rhs, output, kMaxRows, 4, 4, 4, 4, 8, 128, Boundary::Unchecked});
    }
  }
  return keys;
}

Candidates tosagpu::matmulStreamCandidates(Planner &planner,
                                           const GemmProblem &problem,
                                           const GemmShape &shape) {
  Tensor lhs = problem.lhs;
  Candidate widening;
  if (lhs.type != ElementType::F32) {
    lhs = planner.add({lhs.shape, ElementType::F32});
    widening = planner.best(castCandidates(planner, problem.lhs, lhs));
  }

  constexpr uint32_t kMaxAccumulators = 64, kLinesAcross = 16;
  MatmulStreamKey key{problem.rhs.type, problem.result.type, u32(shape.m)};
  key.workgroup = planner.workgroupSize();
  key.groupSize = key.workgroup / kLinesAcross;
  key.line = Vectorization()
                 .within(16, key.rhs)
                 .atMost(kMaxAccumulators / key.rows)
                 .atMost(key.groupSize)
                 .covering(shape.n)
                 .length();
  key.alignment = alignmentOf(shape.n, key.line);
  key.unroll = key.rows * key.line <= 16 ? 8 : 4;
  key.lhsAlignment = alignmentOf(shape.k, key.unroll);

  int64_t tiles = shape.tiles(key.rows, key.columnsPerWorkgroup()),
          perStep = key.groupSize * key.unroll,
          weights = perStep * key.columnsPerWorkgroup();
  Work work{Engine::Gemv, 0, key.workgroup,
            occupancyFor(key.workgroup, key.rows * (key.line + key.unroll) + 32,
                         0, planner.target)};
  work.multiplyAdds = weights * key.rows;
  work.loadedBytes = weights * byteSize(key.rhs);
  work.loads = weights / key.alignment +
               key.workgroup * key.rows * key.unroll / key.lhsAlignment;
  work.instructions = weights * (4 / byteSize(key.rhs)) / 2;
  work.stored = key.rows * key.columnsPerWorkgroup();

  Candidates candidates;
  for (const SplitK &split :
       splitKChoices({tiles, ceilDiv(shape.k, perStep),
                      planner.busyThreads() / key.workgroup},
                     planner.target)) {
    work.split = split;
    work.tasks = tiles * split.splits;
    key.boundary = boundaryFor(shape.k, split.steps * perStep);
    auto multiply = [&](llvm::ArrayRef<Tensor> written) {
      key.output = written[0].type;
      return planner.launch(key,
                            {u32(shape.batch), u32(shape.k), u32(shape.n),
                             u32(split.splits), u32(split.steps)},
                            work.tasks, {lhs, problem.rhs, written[0]},
                            {.flops = shape.flops(), .work = work});
    };
    candidates.push_back(widening + withSplitK(planner, split, shape,
                                               problem.result, 0, 0, multiply));
  }
  return candidates;
}
