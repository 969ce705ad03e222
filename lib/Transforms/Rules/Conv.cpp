//===- Conv.cpp - Selection for convolutions ------------------------------===//

#include "Kernels/Conv/Stem.h"
#include "Transforms/Rules/Margins.h"
#include "Transforms/Selector.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

template <typename Op> static SmallVector<ConvSteps> stepsOf(Op op) {
  SmallVector<ConvSteps> axes;
  for (auto [i, stride] : llvm::enumerate(op.getStride()))
    axes.push_back({stride, op.getDilation()[i], op.getPad()[2 * i]});
  return axes;
}

static SmallVector<ConvSteps> stepsOf(tosa::TransposeConv2DOp op) {
  SmallVector<ConvSteps> axes;
  for (auto [i, stride] : llvm::enumerate(op.getStride()))
    axes.push_back(
        {.dilation = -1, .padBefore = op.getOutPad()[2 * i], .spread = stride});
  return axes;
}

/// Whether `image` is a view whose pixels lie apart, each in one piece, in a
/// tensor that is stored anyway.
static bool liesInRows(Selector &s, Value image) {
  Layout layout = s.view(image).layout;
  return !Layout{layout.box, layout.strides}.isDense() &&
         layout.rows(shapeOf(image).back(), specOf(image.getType()).type);
}

/// `image` in the first tensor where each of its axes has a stride.
static StridedView findStrides(Selector &s, Value image) {
  ArrayRef<int64_t> shape = shapeOf(image);
  View view = s.view(image, [&](const Layout &layout) {
    return layout.stridesAlong(shape).has_value();
  });
  return {s.tensor(view.base), *view.layout.stridesAlong(shape),
          view.layout.offset};
}

template <typename Op> static void addConv(Rules &rules, auto offer) {
  rules.add<Op>([=](Selector &s, Op op) {
    SmallVector<ConvSteps> axes = stepsOf(op);
    BareImage input{op.getInput()};
    if constexpr (requires { op.getPad(); })
      input =
          findBareImage(op.getInput(), op.getPad(), splatOf(op.getInputZp()));
    for (auto [axis, amount] : llvm::zip(axes, input.padBefore))
      axis.padBefore += amount;
    return selectGemm(
        s, op, input.image, op.getBias(), [&](GemmProblem problem) {
          if (liesInRows(s, input.image)) {
            problem.lhsRows = findRows(s, input.image, /*mayTranspose=*/false);
            problem.lhsRows.tensor.shape = problem.lhs.shape;
          }
          Candidates candidates = offer(s.planner(), problem, axes);
          if constexpr (std::is_same_v<Op, tosa::Conv2DOp>)
            llvm::append_range(candidates,
                               stemCandidates(s.planner(), problem, axes,
                                              findStrides(s, input.image)));
          return candidates;
        });
  });
}

void tosagpu::addConvRules(Rules &rules) {
  addConv<tosa::Conv2DOp>(rules, convCandidates);
  addConv<tosa::Conv3DOp>(rules, convCandidates);
  addConv<tosa::DepthwiseConv2DOp>(rules, depthwiseCandidates);
  addConv<tosa::TransposeConv2DOp>(rules, convCandidates);
}
