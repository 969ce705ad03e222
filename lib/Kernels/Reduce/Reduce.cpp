//===- Reduce.cpp - Folding one axis --------------------------------------===//

#include "Kernels/Reduce/Reduce.h"

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/Monoid.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Op = ReduceOp;

ElementType ReduceKey::partialType() const {
  return op == Op::Argmax && isFloat(input) ? ElementType::I32
                                            : wideType(input);
}

const char *ReduceKey::flaw() const {
  if (!isDefinedOn(op, input))
    return "the operator is not defined on this type";
  if (op == Op::Argmax
          ? computeType(output) != Type::I32 && output != ElementType::I64
          : computeType(output) != computeType(input) ||
                phase != ArgmaxPhase::Whole)
    return "the output or the phase does not suit the operator";
  if (!isPowerOfTwoUpTo(team, workgroup) || !isPowerOfTwoUpTo(depth, 16))
    return "team and depth must be small powers of two";
  if (prologue.empty())
    return flawInLines(line, alignment, workgroup, byteSize(input));
  if (const char *reason = prologue.flaw(ExpressionUse::Operand))
    return reason;
  if (prologue.resultType() != input || phase == ArgmaxPhase::Final)
    return "the prologue does not give the input";
  return flawInLines(line, alignment, workgroup, prologue.widestBytes());
}

void ReduceKey::build(Builder &k, const Constants<Value> &c,
                      const Output &out) const {
  Monoid monoid{op, ignoreNan, computeType(partialType())};
  Line lines{line, alignment};
  bool rows = strategy == ReduceStrategy::Rows;
  uint32_t outputs = rows ? 1 : line, stepsPerLine = rows ? line : 1;

  Team threads{team, rows ? 1 : workgroup / team};
  Values at =
      unflatten(threads.index(k), {divideCeil(c.inner, outputs), c.slices});
  Value column = at[0] * outputs, slice = at[1];
  // Spare teams repeat the last row, since they must reach the barriers.
  Value row = min(at[2], c.outer - 1);

  Values identity = monoid.identity(k), state;
  for (uint32_t i = 0; i < outputs; ++i)
    state.append(identity);

  state = k.fold(c.trips, state, [&](Value trip, Values sums) {
    for (uint32_t d = 0; d < depth; ++d) {
      Value step =
          (((slice * c.trips + trip) * depth + d) * team + threads.member(k)) *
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
        monoid.absorb(sums, i % outputs, next);
      }
    }
    return sums;
  });

  state = reduceTeam(
      k, threads, state, [&](llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
        Values all(a);
        for (uint32_t i = 0; i < outputs; ++i)
          monoid.absorb(all, i, b.slice(i * monoid.width(), monoid.width()));
        return all;
      });

  auto store = [&](const Output &to, ElementType type, size_t part) {
    Values results;
    for (uint32_t i = 0; i < outputs; ++i)
      results.push_back(state[i * monoid.width() + part].to(computeType(type)));
    to.storeInRow((row * c.slices + slice) * c.inner, column, c.inner,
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
                  .team = 16,
                  .line = 4,
                  .prologue = *Expression::parse(
                      "load f16 run 4 rank 2; cast f32 %0; mul f32 %1 %1")});
  return keys;
}
