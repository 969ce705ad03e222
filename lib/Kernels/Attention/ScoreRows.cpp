//===- ScoreRows.cpp - From attention's scores S to its weights P ---------===//

#include "Kernels/Attention/ScoreRows.h"

#include "Kernels/Common/Math.h"

using namespace tosagpu;
using namespace tosagpu::ir;

ScoreRows::ByRow ScoreRows::weightsOfWhole(const RowShare &share,
                                           const ByRow &scores) const {
  auto reduce = [&](const Step &step, llvm::ArrayRef<Value> operand) {
    Monoid monoid = monoidOf(step);
    Values state = share.absorb(monoid, monoid.identity(evaluator.k), operand);
    return Values{share.total(monoid, state)};
  };
  ByRow weights;
  for (auto [row, mine] : llvm::zip_equal(rows, scores))
    weights.push_back(
        evaluator.evaluate({share.firsts(row), line, mine, row, reduce}));
  return weights;
}

ScoreRows::Progress ScoreRows::evaluate(Value round, const ByRow &scores,
                                        const ByRow &totals) const {
  Progress progress;
  for (auto [row, mine, known] : llvm::zip_equal(rows, scores, totals)) {
    size_t seen = 0;
    auto lookUp = [&](const Step &, llvm::ArrayRef<Value> operand) {
      if (seen == known.size())
        progress.next.emplace_back(operand);
      return Values{seen++ < known.size() ? known[seen - 1] : operand[0]};
    };
    progress.weights.push_back(evaluator.evaluate(
        {shareOf(round).firsts(row), line, mine, row, lookUp}));
  }
  return progress;
}

void ScoreRows::reduce(const Step &step, ByRow &totals) const {
  Builder &k = evaluator.k;
  Monoid monoid = monoidOf(step);
  auto absorb = [&](Value round, const ByRow &scores, Values states) {
    ByRow operands = evaluate(round, scores, totals).next;
    for (auto [state, operand] : llvm::zip_equal(states, operands))
      state = shareOf(round).absorb(monoid, {state}, operand)[0];
    return states;
  };
  Values states =
      forEachRound(Values(rows.size(), monoid.identity(k)[0]), absorb);
  for (auto [known, state] : llvm::zip_equal(totals, states))
    known.push_back(shareOf(k.u32(0)).total(monoid, {state}));
}

/// Whether `sum` adds up exp(x - `peak`), which is the maximum of x, in f32.
static bool isSoftmax(const Expression &weights, const Step &peak,
                      const Step &sum) {
  auto operandOf = [&](const Step &step, ElementwiseOp op) -> const Step * {
    const Step &operand = weights.steps[step.operands[0]];
    return operand.kind == Step::Kind::Apply && operand.op == op ? &operand
                                                                 : nullptr;
  };
  const Step *power = operandOf(sum, ElementwiseOp::Exp);
  const Step *shifted = power ? operandOf(*power, ElementwiseOp::Sub) : nullptr;
  return peak.reduction == ReduceOp::Max && !peak.ignoreNan &&
         sum.reduction == ReduceOp::Sum && sum.type == ElementType::F32 &&
         shifted && shifted->operands[0] == peak.operands[0] &&
         &weights.steps[shifted->operands[1]] == &peak;
}

/// Online softmax's statistics pass: the sum is rescaled as the maximum grows.
void ScoreRows::reduceSoftmax(ByRow &totals) const {
  Builder &k = evaluator.k;
  Monoid highest{ReduceOp::Max, false, Type::F32},
      adding{ReduceOp::Sum, false, Type::F32};
  Value lowest = highest.identity(k)[0];
  // The state is the maximum of each row, and then the sum of each.
  size_t firstSum = rows.size();
  auto absorb = [&](Value round, const ByRow &scores, Values state) {
    RowShare share = shareOf(round);
    ByRow operands = evaluate(round, scores, totals).next;
    for (auto [i, x] : llvm::enumerate(operands)) {
      Value peak = share.absorb(highest, {state[i]}, x)[0];
      // A mask may have hidden every key so far.
      Value shift = select(peak == lowest, 0, peak);
      for (Value &value : x)
        value = math::exp(value - shift);
      state[firstSum + i] = share.absorb(
          adding, {state[firstSum + i] * math::exp(state[i] - shift)}, x)[0];
      state[i] = peak;
    }
    return state;
  };
  Values mine(rows.size(), lowest);
  mine.append(rows.size(), k.f32(0));
  mine = forEachRound(mine, absorb);
  RowShare share = shareOf(k.u32(0));
  for (auto [i, known] : llvm::enumerate(totals)) {
    Value peak = share.total(highest, {mine[i]});
    known.append({peak, share.total(adding, {mine[firstSum + i] *
                                             math::exp(mine[i] - peak)})});
  }
}

ScoreRows::ByRow ScoreRows::reduceInPasses() const {
  llvm::SmallVector<const Step *> reductions;
  for (const Step &step : evaluator.expression.steps)
    if (step.kind == Step::Kind::Reduce)
      reductions.push_back(&step);
  ByRow totals(rows.size());
  while (totals[0].size() < reductions.size()) {
    auto rest = llvm::ArrayRef(reductions).drop_front(totals[0].size());
    if (rest.size() > 1 && isSoftmax(evaluator.expression, *rest[0], *rest[1]))
      reduceSoftmax(totals);
    else
      reduce(*rest[0], totals);
  }
  return totals;
}
