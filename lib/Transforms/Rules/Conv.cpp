//===- Conv.cpp - Selection for convolutions ------------------------------===//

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

/// Whether `pad` adds what a convolution takes for zero, on spatial axes only.
static bool isConvPadding(tosa::PadOp pad, ArrayRef<int64_t> amounts,
                          Value zeroPoint) {
  Attribute filler = splatOf(pad.getPadConst());
  return filler && filler == splatOf(zeroPoint) &&
         llvm::sum_of(amounts.take_front(2)) +
                 llvm::sum_of(amounts.take_back(2)) ==
             0;
}

/// Whether `slice` only drops trailing pixels that no window would reach.
static bool isUnreadMargin(tosa::SliceOp slice, ArrayRef<int64_t> pads) {
  ArrayRef<int64_t> from = slice.getInput1().getType().getShape(),
                    to = slice.getType().getShape();
  for (size_t axis = 0; axis < to.size(); ++axis)
    if (from[axis] != to[axis] &&
        (axis == 0 || axis + 1 == to.size() || pads[2 * axis - 1] != 0))
      return false;
  return llvm::sum_of(*constantIntegers(slice.getStart())) == 0;
}

/// The kernel masks whatever lies outside its input, so it can read what was
/// there before the padding, or the trimming that makes strides come out even.
template <typename Op>
static Value bareInput(Op op, MutableArrayRef<ConvSteps> axes) {
  Value input = op.getInput();
  if constexpr (requires { op.getPad(); }) {
    for (tosa::SliceOp slice; (slice = input.getDefiningOp<tosa::SliceOp>()) &&
                              isUnreadMargin(slice, op.getPad());)
      input = slice.getInput1();
    auto pad = input.getDefiningOp<tosa::PadOp>();
    Shape amounts = pad ? *constantIntegers(pad.getPadding()) : Shape();
    if (!pad || !isConvPadding(pad, amounts, op.getInputZp()))
      return input;
    for (auto [i, axis] : llvm::enumerate(axes))
      axis.padBefore += amounts[2 * i + 2];
    input = pad.getInput1();
  }
  return input;
}

template <typename Op> static void addConv(Rules &rules, auto offer) {
  rules.add<Op>([=](Selector &s, Op op) {
    SmallVector<ConvSteps> axes = stepsOf(op);
    return selectGemm(s, op, bareInput(op, axes), op.getBias(),
                      [&](const GemmProblem &problem) {
                        return offer(s.planner(), problem, axes);
                      });
  });
}

void tosagpu::addConvRules(Rules &rules) {

  addConv<tosa::Conv2DOp>(rules, convCandidates);
  addConv<tosa::Conv3DOp>(rules, convCandidates);
  addConv<tosa::DepthwiseConv2DOp>(rules, depthwiseCandidates);
  addConv<tosa::TransposeConv2DOp>(rules, convCandidates);
}
