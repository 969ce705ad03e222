//===- Move.cpp - Selection for operators that move data ------------------===//

#include "Transforms/DistinctIndices.h"
#include "Transforms/Rules/BlockScaled.h"
#include "Transforms/Selector.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

static LogicalResult selectConstant(Selector &s, tosa::ConstOp op) {
  s.bind(op, ConstantOp::create(s.getBuilder(), op.getLoc(),
                                bufferTypeOf(op.getValues()), op.getValues()));
  return success();
}

/// Import spells an empty result this way, since TOSA's constants cannot be.
static LogicalResult selectEmpty(Selector &s, arith::ConstantOp op) {
  auto values = dyn_cast<ElementsAttr>(op.getValue());
  if (!values || !values.empty())
    return s.refuse() << "there is no kernel for it";
  s.bind(op, ConstantOp::create(s.getBuilder(), op.getLoc(),
                                bufferTypeOf(values), values));
  return success();
}

/// A whole chain of rearrangements is one move at most.
static LogicalResult selectMove(Selector &s, Operation *op) {
  auto [base, layout] = s.view(op->getResult(0));
  // No view leads through a slice that could have been a GEMV of its own.
  if (base == op->getResult(0)) {
    base = op->getOperand(0);
    layout = *layoutAlong(base, op);
  }
  Tensor from = s.tensor(base);
  if (layout.isDense() && layout.count() == from.elements())
    return s.alias(base);
  return s.dispatch(moveCandidates(
      s.planner(), layout.box, {from, layout.strides, layout.offset},
      {s.tensor(op->getResult(0)), stridesOf(layout.box)}));
}

/// Copies `input`, from wherever it lies, to the box at `to`.
static Candidates segmentCandidates(Selector &s, Value input, StridedView to) {
  Shape shape = specOf(input.getType()).shape;
  View view = s.view(input, [&](const Layout &layout) {
    return layout.split(shape) && layout.walk().size() <= kMaxRank;
  });
  // Each axis of the segment may be several in its source.
  StridedView from{s.tensor(view.base), {}, view.layout.offset};
  Shape box, outer = std::exchange(to.strides, {});
  SmallVector<Layout, 0> parts = *view.layout.split(shape);
  for (auto [part, stride] : llvm::zip_equal(parts, outer)) {
    llvm::append_range(box, part.box);
    llvm::append_range(from.strides, part.strides);
    for (int64_t inner : stridesOf(part.box))
      to.strides.push_back(inner * stride);
  }
  return moveCandidates(s.planner(), box, from, to);
}

LogicalResult tosagpu::selectSegments(Selector &s, Operation *concat,
                                      const View &place) {
  auto op = cast<tosa::ConcatOp>(concat);
  StridedView to{s.tensor(place.base), {}, place.layout.offset};
  SmallVector<Layout, 0> axes = *place.layout.split(op.getType().getShape());
  for (const Layout &axis : axes)
    to.strides.push_back(axis.strides.empty() ? 0 : axis.strides[0]);
  Candidate all;
  for (Value input : op.getInput1()) {
    if (!s.isPlaced(input))
      all = std::move(all) + s.planner().best(segmentCandidates(s, input, to));
    to.offset +=
        specOf(input.getType()).shape[op.getAxis()] * to.strides[op.getAxis()];
  }
  return s.dispatch({all});
}

static LogicalResult selectConcat(Selector &s, tosa::ConcatOp op) {
  if (op.getInput1().size() == 1 && !s.isPlaced(op.getInput1()[0]))
    return s.alias(op.getInput1()[0]);
  if (joinExperts(s, op))
    return success();
  return selectSegments(s, op,
                        {op, Layout::dense(op.getType().getNumElements())});
}

static LogicalResult selectGather(Selector &s, tosa::GatherOp op) {
  Tensor table = s.tensor(op.getValues()), indices = s.tensor(op.getIndices());
  return s.dispatch(
      gatherCandidates(s.planner(), table, indices, s.tensor(op.getResult())));
}

/// Whether `op` overwrites every row of its table.
static bool isPermutation(tosa::ScatterOp op) {
  std::optional<Shape> indices = op.getInput().getType() == op.getType()
                                     ? constantIntegers(op.getIndices())
                                     : std::nullopt;
  return indices && *llvm::min_element(*indices) >= 0 &&
         *llvm::max_element(*indices) < op.getType().getDimSize(1) &&
         areDistinct(op.getIndices());
}

/// `elideCopies` takes the copy back where the table can change in place.
static LogicalResult selectScatter(Selector &s, tosa::ScatterOp op) {
  s.bind(op, s.allocate(op.getType()));
  if (!isPermutation(op) &&
      failed(s.copy(s.bufferFor(op.getValuesIn()), s.bufferFor(op))))
    return failure();
  if (std::optional<LogicalResult> fused = s.lowerInto(op))
    return *fused;
  Tensor indices = s.tensor(op.getIndices()), input = s.tensor(op.getInput());
  return s.dispatch(
      scatterCandidates(s.planner(), s.tensor(op.getResult()), indices, input,
                        /*mayRepeat=*/!areDistinct(op.getIndices())));
}

static LogicalResult selectPad(Selector &s, tosa::PadOp op) {
  if (op.getInput1().getType() == op.getType())
    return s.alias(op.getInput1());
  Shape padding = *constantIntegers(op.getPadding()), before;
  for (size_t i = 0; i < padding.size(); i += 2)
    before.push_back(padding[i]);
  // A slice that is in one piece needs no copy, if all its offset can go into
  // the address.
  ElementType type = specOf(op.getType()).type;
  auto [base, layout] = s.view(op.getInput1(), [&](Layout slice) {
    (void)slice.takeStart(type);
    return slice.isDense();
  });
  Tensor input = s.tensor(base).withShape(shapeOf(op.getInput1())),
         filler = s.tensor(op.getPadConst());
  input.start = layout.takeStart(type);
  return s.dispatch(padCandidates(s.planner(), input, filler,
                                  s.tensor(op.getResult()), before));
}

void tosagpu::addMoveRules(Rules &rules) {
  auto alias = [](Selector &s, Operation *op) {
    return s.alias(op->getOperand(0));
  };
  rules.add<tosa::IdentityOp>(alias);
  rules.add<tosa::ReshapeOp>(alias);
  // A shape is read where it is used.
  rules.add<tosa::ConstShapeOp>(
      [](Selector &, Operation *) { return success(); });
  rules.add<tosa::ConstOp>(selectConstant);
  rules.add<arith::ConstantOp>(selectEmpty);
  rules.add<tosa::ConcatOp>(selectConcat);
  rules.add<tosa::GatherOp>(selectGather);
  rules.add<tosa::PadOp>(selectPad);
  rules.add<tosa::ReverseOp>(selectMove);
  rules.add<tosa::ScatterOp>(selectScatter);
  rules.add<tosa::SliceOp>(selectMove);
  rules.add<tosa::TileOp>(selectMove);
  rules.add<tosa::TransposeOp>(selectMove);
}
