//===- OnlineSoftmax.cpp - From scores to weights, tile by tile -----------===//

#include "Kernels/Attention/OnlineSoftmax.h"

#include "Kernels/Attention/MaskSummary.h"
#include "Kernels/Common/Math.h"

#include <numbers>

#include "llvm/ADT/SmallVectorExtras.h"

using namespace tosagpu;
using namespace tosagpu::ir;

/// A maximum is left stale until a score exceeds it by this, so rescaling is
/// rare. Weights then stay below 256, which f16 holds as precisely as 1.
static constexpr float kSlack = 5.5;

OnlineSoftmax::OnlineSoftmax(const AttentionTile &tile, ScoreShare given)
    : k(tile.k), tile(tile), core(tile.core), share(std::move(given)),
      modify({k, core.modify, tile.c.modify, AttentionCore::Terms}, tile.c.n),
      mask({k, core.mask, tile.c.mask,
            AttentionCore::Terms + core.modify.bufferCount()},
           tile.c.n) {
  for (Value row : share.rows)
    if (!share.rereadsSummary)
      summaries.push_back(tile.visibleTo(row));
}

Values OnlineSoftmax::initialState() const {
  Values state(share.rows.size(), k.f32(-INFINITY));
  state.append(share.rows.size(), k.f32(0));
  return state;
}

/// Replaces `values` and their pending `factor` by `change` of their products,
/// where `condition` holds.
static void changeWhen(Value condition, Values &values, Value &factor,
                       llvm::function_ref<Values(Values)> change) {
  Builder &k = factor.builder();
  auto changed = [&] {
    Values result = change(multiplyEach(values, factor));
    result.push_back(k.f32(1));
    return result;
  };
  Values unchanged = values;
  unchanged.push_back(factor);
  values = k.choose(condition, changed, unchanged);
  factor = values.pop_back_val();
}

Value OnlineSoftmax::score(size_t row, Value firstKey, Values &products) const {
  Value factor = tile.c.scale.as(Type::F32);
  Values visible =
      share.rereadsSummary ? tile.visibleTo(share.rows[row]) : summaries[row];
  auto apply = [&](const ScoreExpression &expression, const Values &scores) {
    Values columns;
    for (uint32_t i = 0; i < scores.size() / share.line; ++i)
      columns.push_back(firstKey + share.columnOf(k, i));
    return expression.apply(tile.rowOf(share.rows[row]), columns, share.line,
                            scores);
  };
  if (!core.modify.empty())
    products =
        apply(modify, multiplyEach(products, std::exchange(factor, k.f32(1))));
  if (!core.mask.empty())
    changeWhen(visible[MaskSummaryKey::Irregular] != 0, products, factor,
               [&](const Values &scores) { return apply(mask, scores); });
  else if (core.edge == Boundary::Unchecked)
    return factor;

  // Most masks are no more than their intervals, and are never loaded here.
  Value first = visible[MaskSummaryKey::First],
        end = visible[MaskSummaryKey::End];
  auto hideOutside = [&] {
    Value mine = firstKey + share.columnOf(k, 0);
    Value from = (first - mine).as(Type::I32), to = (end - mine).as(Type::I32);
    Values kept;
    for (auto [i, value] : llvm::enumerate(products)) {
      size_t at =
          i / share.line * share.group.size * share.line + i % share.line;
      Value inside = core.mask.empty() ? at < to : (from <= at) & (at < to);
      kept.push_back(select(inside, value, -INFINITY));
    }
    return kept;
  };
  products = k.choose((firstKey < first) | (end < firstKey + tile.tileN),
                      hideOutside, products);
  return factor;
}

/// NaN wins, since SPIR-V's exponential need not pass it on.
static Values larger(llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
  Values result;
  for (auto [left, right] : llvm::zip_equal(a, b))
    result.push_back(math::maximum(left, right, /*ignoreNan=*/false));
  return result;
}

/// Combines in a tree, whose steps do not wait for one another as a chain's do.
static Value inTree(llvm::ArrayRef<Value> values, Combiner combine) {
  if (values.size() == 1)
    return values[0];
  size_t half = values.size() / 2;
  Value left = inTree(values.take_front(half), combine);
  return combine(left, inTree(values.drop_front(half), combine))[0];
}

/// As `larger` of them all. SPIR-V's maximum drops NaN, which is then cheaper
/// to look for apart, unless the exponentials pass it on to the sum.
static Value peakOf(llvm::ArrayRef<Value> scores) {
  Builder &k = scores[0].builder();
  Capabilities has = k.features().capabilities();
  if (has.floatIntrinsics)
    return inTree(scores, larger);
  Value hasNan = isNan(scores[0]);
  for (Value score : scores.drop_front())
    hasNan = hasNan | isNan(score);
  auto largerNumber = [&](llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
    return Values{k.compute(Opcode::Max, Type::F32, {a[0], b[0]})};
  };
  Value peak = inTree(scores, largerNumber);
  return has.ieeeFunctions ? peak : select(hasNan, NAN, peak);
}

OnlineSoftmax::Rescaling
OnlineSoftmax::advance(Value step, ByRow &scores,
                       llvm::MutableArrayRef<Value> state) const {
  Values pending, peaks;
  for (auto [row, values] : llvm::enumerate(scores))
    pending.push_back(score(row, tile.firstKeyOf(step), values));
  for (auto [values, factor] : llvm::zip_equal(scores, pending))
    peaks.push_back(peakOf(values) * factor);
  peaks = reduceGroup(k, share.group, peaks, larger);

  Rescaling rescaling{.needed = k.number(Type::Bool, 0)};
  Values shifts;
  for (auto [row, peak] : llvm::enumerate(peaks)) {
    Value grows = (peak - state[row] > kSlack) | isNan(peak);
    Value fall = (state[row] - peak) * std::numbers::log2e;
    rescaling.factors.push_back(
        select(grows, select(isNan(fall), fall, math::exp2Below(fall)), 1));
    rescaling.needed = rescaling.needed | grows;
    Value maximum = state[row] = select(grows, peak, state[row]);
    // One multiply-add below scales and subtracts. Its rounding would not
    // cancel for a huge maximum, as under a mask of the least finite number.
    Value isHuge = !(abs(maximum) < 0x1p12);
    changeWhen(isHuge, scores[row], pending[row], [&](Values values) {
      Value shift = select(maximum == -INFINITY, 0, maximum);
      for (Value &value : values)
        value = value - shift;
      return values;
    });
    shifts.push_back(select(isHuge, 0, maximum * -std::numbers::log2e));
  }
  for (auto [row, values] : llvm::enumerate(scores)) {
    Value factor = pending[row] * std::numbers::log2e;
    for (Value &value : values)
      value = math::exp2Below(mulAdd(value, factor, shifts[row]));
    Value &sum = state[scores.size() + row];
    sum = mulAdd(sum, rescaling.factors[row], inTree(values, addEach));
  }
  return rescaling;
}

Value tosagpu::normalizer(Value sum, bool zeroIfHidden) {
  Value inverse = math::reciprocal(sum);
  return zeroIfHidden ? select(sum == 0, 0, inverse) : inverse;
}

Values OnlineSoftmax::finish(llvm::ArrayRef<Value> state) const {
  size_t rows = share.rows.size();
  Values sums =
      reduceGroup(k, share.group, Values(state.slice(rows, rows)), addEach);
  if (!core.splitKeys)
    return llvm::map_to_vector<8>(
        sums, [&](Value sum) { return normalizer(sum, core.zeroIfHidden); });
  k.when(share.group.member(k) == 0, [&] {
    for (size_t row = 0; row < rows; ++row)
      tile.storeStatistics(share.rows[row], state[row], sums[row]);
  });
  return Values(rows, k.f32(1));
}
