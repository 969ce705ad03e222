//===- HalfRows.cpp - Fitting the rows of an input into f16 ---------------===//

#include "Kernels/BlockScaled/HalfRows.h"

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *HalfRowsKey::whyInvalid(const Features &features) const {
  if (!features.half)
    return "half_rows needs half";
  if (!isPowerOfTwoUpTo(workgroup, kMaxWorkgroup) ||
      !isPowerOfTwoUpTo(groupSize, workgroup))
    return "group_size and workgroup must be small powers of two";
  if (!isPowerOfTwoUpTo(stripe.runs, 64) || !isPowerOfTwoUpTo(stripe.steps, 4))
    return "a stripe has up to 64 runs and 4 steps, in powers of two";
  if (block)
    return BlockFormat{input, ElementType::F8E8M0, block, false}.whyInvalid();
  return input == ElementType::F32 ? nullptr : "only f32 has no blocks";
}

void HalfRowsKey::build(Builder &k, const Constants<Value> &c) const {
  constexpr float kLeastNormal = 0x1p-14;
  ThreadGroup threads{groupSize};
  Value index = threads.index(k), row = min(index, c.rows - 1);

  // Passes `step` each of this thread's groups of eight: its number in the row,
  // its elements, and the byte of its scale.
  Value groups = divideCeil(c.k, stripe.length()) * (stripe.length() / kGroup);
  using Step = llvm::function_ref<Values(Value, Values, Value, Values)>;
  auto walk = [&](const Values &initial, Step step) {
    auto visit = [&](Value iteration, const Values &state) {
      Value number = iteration * groupSize + threads.member(k),
            first = row * c.k + min(number * kGroup, c.k - kGroup);
      Values group = Input(k, 0, input).load(first, {kGroup});
      for (Value &value : group)
        value = select(number * kGroup < c.k, value, 0);
      Value scale = block ? Input(k, 1, ElementType::U8).load(first / block)
                          : k.number(Type::I32, kExponentBias);
      return step(number, group, scale, state);
    };
    return k.fold(divideCeil(groups, groupSize), initial, visit);
  };

  // The sum of two biased exponents: the element's and its scale's.
  auto findTop = [&](Value, const Values &group, Value scale, Values top) {
    for (Value value : group) {
      Value field = abs(value).as(Type::I32) >> 23;
      Value counts = (field != 0) & (field != kNanExponent);
      top[0] = max(top[0], select(counts, field + scale, 0));
    }
    return top;
  };
  Values top = walk({k.number(Type::I32, kExponentBias + 1)}, findTop);
  Value exponent = reduceGroup(k, threads, top, maxEach)[0] -
                   (2 * kExponentBias + kRowExponent);

  uint32_t halves = buffers().reads;
  auto convert = [&](Value number, Values group, Value scale, Values totals) {
    for (Value &value : group) {
      Value nonzero = value != 0;
      value = timesPowerOfTwo(value, scale - kExponentBias - exponent);
      if (block)
        value = unlessNanScale(scale, value);
      totals[0] = totals[0] + select(nonzero & (abs(value) < kLeastNormal),
                                     k.f32(leastHalf(k.features())), 0);
      totals[1] = totals[1] + select(abs(value) < 0x1p16, abs(value), 0x1p16);
    }
    Value inStripe = number % (stripe.runs * stripe.steps);
    Value place = number - inStripe + inStripe % stripe.steps * stripe.runs +
                  inStripe / stripe.steps;
    k.when((index < c.rows) & (number < groups), [&] {
      k.store(halves, row * groups + place, interleavedHalves(group));
    });
    return totals;
  };
  Values totals =
      reduceGroup(k, threads, walk(Values(2, k.f32(0)), convert), addEach);

  k.when((index < c.rows) & (threads.member(k) == 0), [&] {
    k.store(halves + 1, row,
            {exponent.as(Type::U32), totals[0].as(Type::U32),
             totals[1].as(Type::U32), k.u32(0)});
  });
}

std::vector<HalfRowsKey> HalfRowsKey::variants() {
  std::vector<HalfRowsKey> keys{{ElementType::F32, 0, 128, 128, {8, 4}}};
  for (const BlockFormat &format : BlockFormat::microscaled())
    keys.push_back({format.element, format.block, 4, 128});
  return keys;
}

Candidate tosagpu::launchHalfRows(Planner &planner,
                                  const BlockScaledProblem &problem,
                                  Stripe stripe, const Tensor &halves,
                                  const Tensor &rowScales) {
  HalfRowsKey key{.input = problem.input.type,
                  .workgroup = planner.workgroupSize(),
                  .stripe = stripe};
  key.groupSize = powerOfTwoFor(problem.shape.k / kGroup, key.workgroup);
  llvm::SmallVector<Tensor> operands{problem.input};
  if (problem.gemm.weights.isMicroscaled()) {
    key.block = problem.gemm.weights.block;
    operands.push_back(problem.otherScales);
  }
  operands.append({halves, rowScales});
  int64_t rows = problem.shape.batch * problem.shape.m;
  return planner.launch(key, {u32(rows), u32(problem.shape.k)},
                        ceilDiv(rows * key.groupSize, key.workgroup), operands,
                        {.subgroups = true});
}
