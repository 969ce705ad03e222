//===- AttentionCombine.cpp - Joining the splits of the keys --------------===//

#include "Kernels/Attention/AttentionCombine.h"

#include "Kernels/Attention/OnlineSoftmax.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Common/Monoid.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using enum ElementType;

const char *AttentionCombineKey::whyInvalid() const {
  if (!isFloat(output) || !isPowerOfTwoUpTo(workgroup, kMaxWorkgroup) ||
      !isPowerOfTwoUpTo(groupSize, workgroup) || unroll < 1 || unroll > 16)
    return "it gives floats, in groups of a power of two, with up to 16 splits "
           "a thread";
  return nullptr;
}

void AttentionCombineKey::build(Builder &k, const Constants<Value> &c,
                                const Output &out) const {
  ThreadGroup group{groupSize};
  Value lines = c.rows * c.width / kLine,
        first = min(group.index(k), lines - 1) * kLine;
  Values at = unflatten(first, {c.width});

  // A split has its maximum, its sum, and its line of O.
  ByRow splits;
  for (uint32_t i = 0; i < unroll; ++i) {
    Value index =
        at[1] * c.splits + min(i * groupSize + group.member(k), c.splits - 1);
    splits.push_back(Input(k, 0, F32).load(index * 2, {2}));
    splits.back().append(
        Input(k, 1, F32).load(index * c.width + at[0], {kLine}));
  }
  Monoid highest{ReduceOp::Max, /*ignoreNan=*/false, Type::F32};
  Values peak = highest.identity(k);
  for (const Values &split : splits)
    peak = highest.combine(peak, split[0]);
  Value maximum = highest.total(k, group, peak)[0],
        shift = select(maximum == -INFINITY, 0, maximum);

  Values totals(1 + kLine, k.f32(0));
  for (auto [i, split] : llvm::enumerate(splits)) {
    Value factor = math::exp(split[0] - shift),
          exists = i * groupSize + group.member(k) < c.splits;
    for (auto [total, value] : llvm::zip_equal(totals, llvm::drop_begin(split)))
      total = select(exists, mulAdd(value, factor, total), total);
  }
  totals = reduceGroup(k, group, totals, addEach);
  k.when((group.member(k) == 0) & (group.index(k) < lines), [&] {
    out.store(first, {kLine},
              multiplyEach(llvm::ArrayRef(totals).drop_front(),
                           normalizer(totals[0], zeroIfHidden)));
  });
}

std::vector<AttentionCombineKey> AttentionCombineKey::variants() {
  return {{F32, false, 1, 2}, {F16, true, 64, 3}};
}

Candidate tosagpu::combineSplits(Planner &planner, const Tensor &statistics,
                                 const Tensor &parts, const Tensor &result,
                                 bool zeroIfHidden) {
  constexpr int64_t kSplitsPerThread = 4;
  int64_t rows = parts.shape[0], splits = parts.shape[1],
          width = parts.shape[2];
  AttentionCombineKey key{.output = result.type,
                          .zeroIfHidden = zeroIfHidden,
                          .workgroup = std::min(planner.workgroupSize(), 128u)};
  key.groupSize =
      powerOfTwoFor(ceilDiv(splits, kSplitsPerThread), key.workgroup);
  key.unroll = ceilDiv(splits, key.groupSize);
  return planner.launch(
      key, {u32(rows), u32(splits), u32(width)},
      ceilDiv(rows * width / AttentionCombineKey::kLine * key.groupSize,
              key.workgroup),
      {statistics, parts, result}, {.subgroups = key.groupSize > 1});
}
