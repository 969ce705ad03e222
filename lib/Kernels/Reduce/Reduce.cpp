//===- Reduce.cpp - Folding one axis --------------------------------------===//

#include "Kernels/Reduce/Reduce.h"

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/Monoid.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Op = ReduceOp;

ElementType ReduceKey::partialType() const {
  return op == Op::Argmax && isFloat(input) ? ElementType::I32
                                            : wideType(input);
}

const char *ReduceKey::whyInvalid() const {
  if (!isDefinedOn(op, input))
    return "the operator is not defined on this type";
  if (op == Op::Argmax
          ? computeType(output) != Type::I32 && output != ElementType::I64
          : computeType(output) != computeType(input) ||
                phase != ArgmaxPhase::Whole)
    return "the output or the phase does not suit the operator";
  if (!isPowerOfTwoUpTo(groupSize, workgroup) || !isPowerOfTwoUpTo(unroll, 16))
    return "group_size and unroll must be small powers of two";
  if (prologue.empty())
    return whyInvalidLines(line, alignment, workgroup, byteSize(input));
  if (const char *reason = prologue.whyInvalid(ExpressionUse::Operand))
    return reason;
  if (prologue.resultType() != input || phase == ArgmaxPhase::Final)
    return "the prologue does not give the input";
  return whyInvalidLines(line, alignment, workgroup, prologue.widestBytes());
}

void ReduceKey::build(Builder &k, const Constants<Value> &c,
                      const Output &out) const {
  Monoid monoid{op, ignoreNan, computeType(partialType())};
  Line lines{line, alignment};
  bool rows = strategy == ReduceStrategy::Rows;
  uint32_t outputs = rows ? 1 : line, stepsPerLine = rows ? line : 1;

  ThreadGroup threads{groupSize, rows ? 1 : workgroup / groupSize};
  Values at =
      unflatten(threads.index(k), {divideCeil(c.inner, outputs), c.splits});
  Value column = at[0] * outputs, split = at[1];
  // Spare threads repeat the last row, since they must reach the barriers.
  Value row = min(at[2], c.outer - 1);

  Values identity = monoid.identity(k), state;
  for (uint32_t i = 0; i < outputs; ++i)
    state.append(identity);

  state = k.fold(c.iterations, state, [&](Value iteration, Values states) {
    for (uint32_t d = 0; d < unroll; ++d) {
      Value step =
          (((split * c.iterations + iteration) * unroll + d) * groupSize +
           threads.member(k)) *
          stepsPerLine;
      Value lastStep = (c.axis - 1) / stepsPerLine * stepsPerLine;
      Value inside = boundary == Boundary::Masked ? min(step, lastStep) : step;
      Value first = (row * c.axis + inside) * c.inner + column;
      Values values = prologue.empty()
                          ? Input(k, 0, input).load(first, lines)
                          : Evaluator{k, prologue, c.prologue}.evaluateRounded(
                                {first, lines});
      Values indices;
      if (phase == ArgmaxPhase::Final)
        indices = Input(k, 1, ElementType::I32).load(first, lines);

      for (uint32_t i = 0; i < line; ++i) {
        Value position = step + (rows ? i : 0);
        Values next = monoid.lift(
            values[i], indices.empty() ? position : indices[i].as(Type::U32));
        if (boundary == Boundary::Masked)
          for (auto [value, neutral] : llvm::zip_equal(next, identity))
            value = select((alignment < line ? position : step) < c.axis, value,
                           neutral);
        monoid.absorb(states, i % outputs, next);
      }
    }
    return states;
  });

  state = monoid.total(k, threads, state);

  auto store = [&](const Output &to, ElementType type, size_t part) {
    Values results;
    for (uint32_t i = 0; i < outputs; ++i)
      results.push_back(state[i * monoid.width() + part].to(computeType(type)));
    to.storeInRow((row * c.splits + split) * c.inner, column, c.inner,
                  rows ? Line{} : lines, results);
  };
  k.when((threads.member(k) == 0) & (at[2] < c.outer), [&] {
    if (phase == ArgmaxPhase::Partial)
      store(Output(k, k.buffers().reads, partialType()), partialType(), 0);
    store(out, output, monoid.width() - 1);
  });
}

std::vector<ReduceKey> ReduceKey::variants() {
  using enum ReduceStrategy;
  std::vector<ReduceKey> keys;
  for (Op op : everyValue<Op>()) {
    for (ElementType type : everyPlainType()) {
      if (!isDefinedOn(op, type))
        continue;
      bool argmax = op == Op::Argmax,
           nanMode =
               isFloat(type) && (argmax || op == Op::Max || op == Op::Min);
      ElementType output = argmax ? ElementType::I32 : type;
      auto phase = [&](ArgmaxPhase split) {
        return argmax ? split : ArgmaxPhase::Whole;
      };
      keys.push_back({op, false, ArgmaxPhase::Whole, type, output, Columns, 1,
                      4, 4, 1, 128, Boundary::Unchecked});
      keys.push_back({op, nanMode, phase(ArgmaxPhase::Partial), type, output,
                      Rows, 128, 4, 1, 2});
      keys.push_back({op, nanMode, phase(ArgmaxPhase::Final), type, output,
                      Columns, 16, 2, 1, 2});
    }
  }
  keys.push_back({.strategy = Columns,
                  .groupSize = 16,
                  .line = 4,
                  .prologue = *Expression::parse(
                      "load f16 run 4 rank 2; cast f32 %0; mul f32 %1 %1")});
  return keys;
}

/// Fills in how the threads share [outer, axis, inner], and returns how many
/// thread groups one split of the axis takes.
static int64_t distribute(const Planner &planner, ReduceKey &key,
                          llvm::ArrayRef<int64_t> shape) {
  constexpr uint32_t kMaxUnroll = 4;
  int64_t outer = shape[0], axis = shape[1], inner = shape[2];
  bool rows = inner == 1;
  key.strategy = rows ? ReduceStrategy::Rows : ReduceStrategy::Columns;
  key.workgroup = planner.workgroupSize();

  // Along columns each element of a line has a state of its own.
  uint32_t maxStates = key.op == ReduceOp::Argmax ? 4 : 8;
  int64_t along = rows ? axis : inner;
  key.line = Vectorization()
                 .within(16, key.input)
                 .atMost(32 / key.prologue.widestBytes())
                 .atMost(rows ? kMaxLine : maxStates)
                 .covering(along)
                 .length();
  key.alignment = alignmentOf(along, key.line);

  int64_t steps = rows ? ceilDiv(axis, key.line) : axis;
  int64_t groups = outer * (rows ? 1 : ceilDiv(inner, key.line));
  // Along a row, a thread group keeps loads coalesced, so it always pays. Along
  // a column it only adds threads, at the cost of the neighbours that coalesce.
  uint32_t widest =
      key.workgroup / (rows ? 1 : powerOfTwoFor(ceilDiv(inner, key.line), 32));
  key.groupSize = powerOfTwoFor(ceilDiv(steps, kMaxUnroll), widest);
  if (!rows)
    key.groupSize =
        powerOfTwoFor(ceilDiv(planner.busyThreads(), groups), key.groupSize);
  key.unroll = powerOfTwoFor(ceilDiv(steps, key.groupSize), kMaxUnroll);
  return groups;
}

/// Reduces [outer, axis, inner], split along the axis in each way that is worth
/// an estimate. A second pass is not split again. An argmax's second pass also
/// reads the `indices` which the first one found.
static Candidates reducePass(Planner &planner, ReduceKey key,
                             const Tensor &input, const Tensor &result,
                             const Fusion &prologue, bool isSecond,
                             const std::optional<Tensor> &indices = {}) {
  int64_t outer = input.shape[0], axis = input.shape[1], inner = input.shape[2];
  key.input = input.type;
  key.prologue = prologue.expression;
  key.phase = indices ? ArgmaxPhase::Final : ArgmaxPhase::Whole;
  int64_t threads = distribute(planner, key, input.shape) * key.groupSize;
  int64_t perStep = key.groupSize * key.unroll * (inner == 1 ? key.line : 1);
  int64_t loads = key.workgroup * key.unroll, elements = loads * key.line;

  Candidates candidates;
  for (const SplitK &split :
       splitKChoices({ceilDiv(threads, key.workgroup), ceilDiv(axis, perStep),
                      isSecond ? 0 : 2 * planner.busyThreads() / key.workgroup},
                     planner.target)) {
    ReduceKey first = key;
    llvm::SmallVector<Tensor> operands = prologue.inputs;
    if (key.prologue.empty())
      operands = {input};
    if (indices)
      operands.push_back(*indices);

    Candidate second;
    if (split.splits == 1) {
      operands.push_back(result);
    } else {
      Shape shape{outer, split.splits, inner};
      Tensor partials =
          operands.emplace_back(planner.add({shape, key.partialType()}));
      std::optional<Tensor> found;
      if (key.op == ReduceOp::Argmax) {
        first.phase = ArgmaxPhase::Partial;
        found = operands.emplace_back(planner.add({shape, ElementType::I32}));
      }
      second = planner.best(reducePass(planner, key, partials, result, {},
                                       /*isSecond=*/true, found));
    }
    first.output = operands.back().type;
    first.boundary = boundaryFor(axis, split.steps * perStep);
    int64_t workgroups = ceilDiv(threads * split.splits, key.workgroup);
    Work work{Engine::Reduce, workgroups, key.workgroup,
              occupancyFor(key.workgroup, 32, 0, planner.target), split};
    work.loadedBytes = elements * byteSize(input.type);
    work.loads = elements / key.alignment;
    work.instructions = elements * (1 + std::ssize(key.prologue.steps));
    work.stored = key.workgroup / key.groupSize * (inner == 1 ? 1 : key.line);
    candidates.push_back(
        planner.launch(first,
                       {u32(outer), u32(axis), u32(inner), u32(split.splits),
                        u32(split.steps), prologue.constants},
                       workgroups, operands,
                       {.subgroups = key.groupSize > 1,
                        .flops = u32(input.elements()),
                        .work = work}) +
        second);
  }
  return candidates;
}

Candidates tosagpu::reduceCandidates(Planner &planner,
                                     const ReduceProblem &problem) {
  auto [outer, axis, inner] =
      RowShape::along(problem.input.shape, problem.axis);
  return reducePass(planner, {problem.op, problem.ignoreNan},
                    problem.input.withShape({outer, axis, inner}),
                    problem.result, problem.prologue, /*isSecond=*/false);
}
