//===- ScoreRegion.cpp - Building the regions of an attention -------------===//

#include "Transforms/ScoreRegion.h"

#include "Dialect/TosaGpu.h"
#include "Kernels/Attention/MaskSummary.h"
#include "Transforms/Groups.h"
#include "Transforms/Operators.h"
#include "Transforms/Softmax.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// Bounds the work on terms that a region takes over.
static constexpr size_t kMaxCopied = 12;

bool tosagpu::onlyMasks(ScoreStep step) {
  auto [op, operand] = step;
  auto hides = [&](unsigned other) {
    return numberOf(op->getOperand(other)).value_or(0) <= kHiddenScore;
  };
  if (isa<tosa::SelectOp>(op))
    return hides(3 - operand);
  if (isa<tosa::MaximumOp>(op))
    return hides(1 - operand) && !ignoresNan(op);
  return castsFloats(op) || isa<tosa::AddOp>(op) ||
         (isa<tosa::SubOp>(op) && operand == 0);
}

static RankedTensorType oneOf(Value value) {
  return RankedTensorType::get({1}, getElementTypeOrSelf(value));
}

/// Whether `value` is elementwise work that only repeats smaller tensors, as
/// comparing the positions of queries and keys does. Such a mask need never be
/// stored.
static bool expandsSmallerTensors(Value value, size_t depth = 0) {
  Operation *op = findView(value).base.getDefiningOp();
  if (!op || depth > 4 || isa<tosa::RescaleOp, tosa::TableOp>(op) ||
      broadcastOperands(op).empty() ||
      !whyUnsupported(op, *operatorOf(op)).empty())
    return false;
  int64_t count = specOf(op->getResult(0).getType()).elements();
  return llvm::all_of(broadcastOperands(op), [&](OpOperand &operand) {
    return specOf(findView(operand.get()).base.getType()).elements() < count ||
           expandsSmallerTensors(operand.get(), depth + 1);
  });
}

Value ScoreRegion::element(Value value, Path path) {
  if (Attribute splat = splatOf(value))
    return tosa::ConstOp::create(builder, value.getLoc(), oneOf(value),
                                 DenseElementsAttr::get(oneOf(value), splat));

  // Kernels add the column to the start of a row, or else repeat one element.
  auto layoutOf = [&](Value base,
                      const Path &through) -> std::optional<Layout> {
    std::optional<Layout> layout = layoutAlong(base, through);
    auto parts =
        layout ? layout->split({layout->count() / keys, keys}) : std::nullopt;
    return parts && parts->back().walk().size() == 1 ? layout : std::nullopt;
  };
  if (!layoutOf(value, path))
    return {};
  // Slices count only on the way to work that is copied. A term is a whole
  // tensor.
  bool expands = copied < kMaxCopied && expandsSmallerTensors(value);
  View term{value, *layoutOf(value, path)};
  bool isWhole = true;
  for (Operation *op;
       isView(op = value.getDefiningOp()) && path.size() < 2 * kMaxChainLength;
       value = op->getOperand(0)) {
    path.push_back(op);
    std::optional<Layout> layout = layoutOf(op->getOperand(0), path);
    if (!layout)
      break;
    isWhole &= !isa<tosa::SliceOp, tosa::ReverseOp>(op);
    if (isWhole)
      term = {op->getOperand(0), *layout};
  }
  if (Operation *op = value.getDefiningOp(); expands && !isView(op)) {
    path.push_back(op);
    return copy(op, path);
  }
  // Copied work may come to one tensor by several ways.
  for (auto [i, known] : llvm::enumerate(terms))
    if (known.base == term.base &&
        known.layout.constants() == term.layout.constants())
      return region->getArgument(i + 1);
  terms.push_back(term);
  return region->addArgument(oneOf(value), value.getLoc());
}

/// `path` ends with `op`. If it is a `given` step, one operand is the `score`.
Value ScoreRegion::copy(Operation *op, const Path &path, ScoreStep *given,
                        Value score) {
  ++copied;
  SmallVector<Value> operands;
  for (OpOperand &operand : op->getOpOperands()) {
    unsigned index = operand.getOperandNumber();
    if (index >= broadcastOperands(op).size() && !splatOf(operand.get()))
      return {};
    operands.push_back(given && index == given->operand
                           ? score
                           : element(operand.get(), path));
    if (!operands.back())
      return {};
  }
  Operation *clone = builder.clone(*op);
  clone->setOperands(operands);
  clone->getResult(0).setType(oneOf(op->getResult(0)));
  return clone->getResult(0);
}

ScoreRegion::ScoreRegion(OpBuilder given, ArrayRef<ScoreStep> steps,
                         int64_t keys)
    : region(std::make_unique<Region>()), builder(given), keys(keys) {
  if (steps.empty())
    return;
  Location loc = steps[0].op->getLoc();
  Value score =
      builder
          .createBlock(region.get(), {},
                       RankedTensorType::get({1}, builder.getF32Type()), loc)
          ->getArgument(0);
  if (Type wanted = oneOf(steps[0].op->getOperand(steps[0].operand));
      wanted != score.getType())
    score = tosa::CastOp::create(builder, loc, wanted, score);
  for (ScoreStep step : steps)
    if (score = copy(step.op, {step.op}, &step, score); !score) {
      region.reset();
      return;
    }
  tosa::YieldOp::create(builder, loc, score);
}
