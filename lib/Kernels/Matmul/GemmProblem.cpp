//===- GemmProblem.cpp - What a matmul or a convolution asks for ----------===//

#include "Kernels/Matmul/GemmProblem.h"

#include "Kernels/Elementwise/Elementwise.h"
#include "Kernels/Planner.h"
#include "Kernels/Reduce/Reduce.h"

using namespace tosagpu;
using enum ElementType;

GemmTypes GemmProblem::types() const {
  GemmTypes types{lhs.type, rhs.type, result.type, lhsZeroPoint.has_value(),
                  rhsZeroPoint.has_value()};
  if (bias) {
    types.bias = bias->shape.size() == 2 ? Bias::Scaled
                 : bias->elements() == 1 ? Bias::Scalar
                                         : Bias::PerColumn;
    types.biasType = bias->type;
  }
  return types;
}

llvm::SmallVector<Tensor>
GemmProblem::buffers(const Tensor &left, const Tensor &right,
                     llvm::ArrayRef<Tensor> written) const {
  llvm::SmallVector<Tensor> all{left, right};
  for (const std::optional<Tensor> &extra : {lhsZeroPoint, rhsZeroPoint, bias})
    if (extra)
      all.push_back(*extra);
  if (narrow)
    llvm::append_range(all, llvm::drop_begin(narrow->inputs));
  llvm::append_range(all, written);
  return all;
}

Candidate tosagpu::withSplitK(
    Planner &planner, const SplitK &split, const GemmShape &shape,
    const Tensor &result, int64_t partials, int64_t counters,
    llvm::function_ref<Candidate(llvm::ArrayRef<Tensor>)> multiply) {
  if (split.splits == 1)
    return multiply(result);
  ElementType wide = wideType(result.type);
  if (split.reduction == SplitKReduction::SecondPass) {
    int64_t outer = shape.grouped ? 1 : shape.batch;
    Tensor parts = planner.add(
        {{outer, split.splits, shape.batch / outer * shape.m * shape.n}, wide});
    return multiply(parts) +
           planner.best(reduceCandidates(
               planner, {ReduceOp::Sum, parts, result, /*axis=*/1}));
  }
  if (split.reduction == SplitKReduction::Atomic)
    return planner.best(zeroFillCandidates(planner, result)) + multiply(result);
  Tensor parts = planner.add({{partials}, wide}),
         arrivals = planner.add({{counters}, ElementType::I32});
  return planner.best(zeroFillCandidates(planner, arrivals)) +
         multiply({parts, arrivals, result});
}

uint32_t tosagpu::resultAlignment(int64_t n, uint32_t line) {
  constexpr int64_t kLongRow = 1024;
  return n % 4 && n >= kLongRow ? 1 : alignmentOf(n, line);
}

/// Whether the epilogue rounds the accumulators to 16 bits, after at most an
/// addition. What tensor cores lose is then small beside that rounding.
static bool narrowsAccumulators(const Planner &planner) {
  if (!planner.epilogue)
    return false;
  llvm::ArrayRef<Step> steps = planner.epilogue->fusion.expression.steps;
  llvm::SmallVector<bool> wide;
  for (const Step &step : steps) {
    bool reads =
        llvm::any_of(step.operands, [&](uint32_t i) { return wide[i]; });
    bool rounds = step.kind == Step::Kind::Apply &&
                  (step.type == F16 || step.type == BF16);
    if (reads && !rounds &&
        (step.kind != Step::Kind::Apply || step.op != ElementwiseOp::Add))
      return false;
    wide.push_back(step.kind == Step::Kind::Source || (reads && !rounds));
  }
  return !wide.back();
}

bool tosagpu::wantsF32(const Planner &planner, ElementType output) {
  return output == F32 && !narrowsAccumulators(planner);
}

bool tosagpu::needsPromotion(const Planner &planner, ElementType output,
                             int64_t k) {
  constexpr int64_t kLongestUnpromoted = 1 << 14;
  return (wantsF32(planner, output) && k > Gemm::kPromotionInterval) ||
         (output == F32 && k > kLongestUnpromoted);
}
