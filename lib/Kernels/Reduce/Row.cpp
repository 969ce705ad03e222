//===- Row.cpp - An expression, row by row --------------------------------===//

#include "Kernels/Elementwise/Elementwise.h"

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/RowShare.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *RowKey::flaw() const {
  if (const char *reason = expression.flaw(ExpressionUse::Row))
    return reason;
  if (const char *reason =
          flawInLines(line, alignment, workgroup, expression.widestBytes()))
    return reason;
  if (!isPowerOfTwoUpTo(team, workgroup) || depth < 1 ||
      depth > kMostPerThread / line)
    return "the team must be a power of two, and each thread hold 1 to 64 "
           "elements";
  return across && alignment != line ? "lines across rows must be aligned"
                                     : nullptr;
}

namespace {

/// One thread's part in a row, or in a line of rows. States and totals have a
/// value for each of those rows.
class RowWork {
public:
  RowWork(Builder &k, const RowKey &key, const RowKey::Constants<Value> &c);

  void runHeld() const;
  void runInPasses() const;

private:
  using Reducer =
      llvm::function_ref<Values(const Step &, llvm::ArrayRef<Value>)>;

  RowShare shareOf(Value trip) const;
  Values evaluate(const Expression &expression, const RowShare &share,
                  Reducer reduce) const;
  Values identity(const Step &step) const {
    return Values(width, monoidOf(step).identity(k)[0]);
  }
  Values absorb(const RowShare &share, const Step &step, Values state,
                llvm::ArrayRef<Value> values) const;
  Values total(const Step &step, Values state) const;
  /// Completes the reductions at the steps `pending`, in one reading.
  void pass(llvm::ArrayRef<size_t> pending, std::vector<Values> &totals) const;
  void store(const RowShare &share, llvm::ArrayRef<Value> results) const;

  Value trips() const { return divideCeil(c.length, piece); }

  Builder &k;
  const RowKey &key;
  const RowKey::Constants<Value> &c;
  Evaluator evaluator;
  Team team;
  /// A line, and how much of one row it holds.
  Line line, along;
  /// The rows in a line, and how much of each a team holds at a time.
  uint32_t width, piece;
  /// The first row, as [outer, inner] and as one number.
  Value outer, column, row;
  Value stores;
};

} // namespace

RowWork::RowWork(Builder &k, const RowKey &key,
                 const RowKey::Constants<Value> &c)
    : k(k), key(key), c(c), evaluator{k, key.expression, c.expression},
      team{key.team, key.across ? key.workgroup / key.team : 1},
      line{key.line, key.alignment}, along(key.across ? Line{} : line),
      width(key.across ? key.line : 1),
      piece(key.team * key.depth * along.length) {
  Value rows = evaluator.count() / c.length, first = team.index(k) * width;
  // Spare teams repeat the last row, since they must reach the barriers.
  outer = row = min(first, rows - width);
  stores = first < rows;
  if (key.across) {
    Values at = unflatten(row, {c.inner});
    column = at[0];
    outer = at[1];
  }
}

RowShare RowWork::shareOf(Value trip) const {
  uint32_t ragged = key.boundary == Boundary::Masked ? key.depth : 0;
  return {k, team, along, c.length, trip * piece, key.depth, ragged};
}

Values RowWork::evaluate(const Expression &expression, const RowShare &share,
                         Reducer reduce) const {
  Evaluator some{k, expression, c.expression};
  Values firsts = share.firsts(outer);
  if (!key.across)
    return some.evaluate(
        {firsts, line, {}, row, [&](const Step &step, auto values) {
           return reduce(step, values)[0];
         }});
  for (Value &first : firsts)
    first = first * c.inner + column;
  return some.evaluate(
      {.firsts = firsts, .line = line, .row = row, .reduceAcross = reduce});
}

Values RowWork::absorb(const RowShare &share, const Step &step, Values state,
                       llvm::ArrayRef<Value> values) const {
  for (uint32_t i = 0; i < width; ++i) {
    Values ofRow;
    for (size_t j = i; j < values.size(); j += width)
      ofRow.push_back(values[j]);
    state[i] = share.absorb(monoidOf(step), {state[i]}, ofRow)[0];
  }
  return state;
}

Values RowWork::total(const Step &step, Values state) const {
  auto combine = [&](llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
    Values all(a);
    for (uint32_t i = 0; i < width; ++i)
      monoidOf(step).absorb(all, i, b[i]);
    return all;
  };
  return reduceTeam(k, team, std::move(state), combine);
}

void RowWork::store(const RowShare &share,
                    llvm::ArrayRef<Value> results) const {
  Output output = evaluator.output();
  if (key.perRow)
    return k.when(stores & (team.member(k) == 0), [&] {
      output.store(row, {width}, results.take_front(width));
    });
  bool masked = key.boundary == Boundary::Masked;
  for (uint32_t d = 0; d < key.depth; ++d) {
    Value place = share.columns[d];
    llvm::ArrayRef<Value> values = results.slice(d * key.line, key.line);
    k.when(masked ? stores & (place < c.length) : stores, [&] {
      if (key.across)
        output.store((outer * c.length + place) * c.inner + column, line,
                     values);
      else
        output.storeInRow(row * c.length, place, c.length, line, values);
    });
  }
}

void RowWork::runHeld() const {
  RowShare share = shareOf(k.u32(0));
  auto reduce = [&](const Step &step, llvm::ArrayRef<Value> values) {
    return total(step, absorb(share, step, identity(step), values));
  };
  store(share, evaluate(key.expression, share, reduce));
}

void RowWork::pass(llvm::ArrayRef<size_t> pending,
                   std::vector<Values> &totals) const {
  llvm::ArrayRef<Step> steps = key.expression.steps;
  Expression needed{steps.take_front(pending.back() + 1).vec()};
  auto advance = [&](Value trip, llvm::ArrayRef<Value> states) {
    RowShare share = shareOf(trip);
    Values next;
    auto reduce = [&](const Step &step, llvm::ArrayRef<Value> values) {
      size_t index = &step - needed.steps.data();
      if (llvm::is_contained(pending, index))
        next.append(absorb(share, step,
                           Values(states.slice(next.size(), width)), values));
      // Nothing that is pending depends on a total that is not known yet.
      return totals[index].empty() ? identity(step) : totals[index];
    };
    evaluate(needed, share, reduce);
    return next;
  };
  Values states;
  for (size_t index : pending)
    states.append(identity(steps[index]));
  states = k.fold(trips(), states, advance, Unroll::No);
  for (auto [i, index] : llvm::enumerate(pending))
    totals[index] = total(
        steps[index], Values(llvm::ArrayRef(states).slice(i * width, width)));
}

/// The reductions, grouped so that each waits only for those of earlier groups.
static std::vector<llvm::SmallVector<size_t>>
passesOf(const Expression &expression) {
  std::vector<llvm::SmallVector<size_t>> passes;
  // For each step, after how many passes it is known.
  llvm::SmallVector<size_t> waits;
  for (auto [index, step] : llvm::enumerate(expression.steps)) {
    size_t wait = 0;
    for (uint32_t operand : step.operands)
      wait = std::max(wait, waits[operand]);
    if (step.kind == Step::Kind::Reduce) {
      passes.resize(std::max(passes.size(), wait + 1));
      passes[wait++].push_back(index);
    }
    waits.push_back(wait);
  }
  return passes;
}

void RowWork::runInPasses() const {
  const Expression &expression = key.expression;
  std::vector<Values> totals(expression.steps.size());
  for (llvm::ArrayRef<size_t> pending : passesOf(expression))
    pass(pending, totals);

  auto lookUp = [&](const Step &step, llvm::ArrayRef<Value>) {
    return totals[&step - expression.steps.data()];
  };
  auto finish = [&](Value trip, const Values &nothing) {
    RowShare share = shareOf(trip);
    store(share, evaluate(expression, share, lookUp));
    return nothing;
  };
  if (key.perRow)
    finish(k.u32(0), {});
  else
    k.fold(trips(), {}, finish, Unroll::No);
}

void RowKey::build(Builder &k, const Constants<Value> &c) const {
  RowWork work(k, *this, c);
  if (reread)
    work.runInPasses();
  else
    work.runHeld();
}

std::vector<RowKey> RowKey::variants() {
  std::vector<RowKey> keys;
  for (llvm::StringRef text :
       {"load f16; reduce_max f16 ignore_nan %0; sub f16 %0 %1; exp f16 %2; "
        "reduce_sum f16 %3; "
        "reciprocal f16 %4; mul f16 %3 %5",
        "load i8; load i8 run 4 rank 2; mul i32 %0 %1; reduce_sum i32 %2; load "
        "i32 per_row; greater i1 %3 %4"}) {
    Expression expression = *Expression::parse(text);
    for (bool reread : {false, true}) {
      keys.push_back({expression, false, 128, 4, 4, 2, 128, Boundary::Unchecked,
                      /*across=*/false, reread});
      keys.push_back({expression, true, 8, 4, 1, 3, 128, Boundary::Masked,
                      /*across=*/false, reread});
      keys.push_back({expression, /*perRow=*/reread, 16, 2, 2, 3, 128,
                      Boundary::Masked, /*across=*/true, reread});
    }
  }
  return keys;
}
