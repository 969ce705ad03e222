//===- MaskSummary.cpp - Which keys each query sees -----------------------===//

#include "Kernels/Attention/MaskSummary.h"

#include "Kernels/Attention/ScoreExpression.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MaskSummaryKey::whyInvalid() const {
  if (!isPowerOfTwoUpTo(workgroup, kMaxWorkgroup) ||
      !isPowerOfTwoUpTo(groupSize, workgroup))
    return "the group and the workgroup must be small powers of two";
  return ScoreExpression::whyInvalid(mask);
}

/// Joins two states: the first visible key, the one after the last, how many
/// scores stay as they are, and whether any is above minus infinity.
static Values combine(llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
  return {min(a[0], b[0]), max(a[1], b[1]), a[2] + b[2], a[3] | b[3]};
}

void MaskSummaryKey::build(Builder &k, const Constants<Value> &c) const {
  ThreadGroup group{groupSize};
  ScoreExpression expression({k, mask, c.mask}, c.n);
  Value row = min(group.index(k), c.rows - 1), zero = k.u32(0);
  bool loadsWide = llvm::any_of(mask.steps, [](const Step &step) {
    return step.kind == Step::Kind::Load && isFloat(step.type) &&
           step.type != ElementType::F16;
  });
  float hidden = loadsWide ? kHiddenWideScore : kHiddenScore;
  auto absorb = [&](Value iteration, Values state) {
    Value first = (iteration * groupSize + group.member(k)) * kLine;
    Values scores =
        expression.apply(row, first, kLine, Values(kLine, k.f32(0)));
    for (auto [i, score] : llvm::enumerate(scores)) {
      Value column = first + i, exists = column < c.n;
      Value visible = exists & !(score <= hidden);
      state = combine(state, {select(visible, column, c.n),
                              select(visible, column + 1, 0),
                              (exists & (score == 0)).to(Type::U32),
                              exists & (score != -INFINITY)});
    }
    return state;
  };
  Values state = k.fold(divideCeil(c.n, groupSize * kLine),
                        {c.n, zero, zero, k.number(Type::Bool, 0)}, absorb);
  state = reduceGroup(k, group, state, combine);
  Value keepsWeights = (state[1] == 0) & state[3];
  Value first = select(keepsWeights, 0, state[0]),
        end = select(keepsWeights, c.n, state[1]);
  k.when((group.member(k) == 0) & (group.index(k) < c.rows), [&] {
    k.store(buffers().reads, row,
            {first, end, (first + state[2] < end).to(Type::U32), zero});
  });
}

std::vector<MaskSummaryKey> MaskSummaryKey::variants() {
  return {{ScoreExpression::sampleMask(), 1},
          {ScoreExpression::sampleMask(), 128}};
}

Candidate tosagpu::summarizeMask(Planner &planner, const Fusion &mask,
                                 int64_t keys, const Tensor &summary) {
  int64_t rows = summary.shape[0], lines = ceilDiv(keys, MaskSummaryKey::kLine);
  MaskSummaryKey key{.mask = mask.expression,
                     .workgroup = planner.workgroupSize()};
  key.groupSize = powerOfTwoFor(
      std::min(lines, std::max<int64_t>(planner.busyThreads() / rows, 32)),
      key.workgroup);
  return planner.launch(key, {u32(rows), u32(keys), mask.constants},
                        ceilDiv(rows * key.groupSize, key.workgroup),
                        operandsOf(mask, summary),
                        {.subgroups = key.groupSize > 1, .reusable = true});
}
