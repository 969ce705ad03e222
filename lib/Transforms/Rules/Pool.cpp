//===- Pool.cpp - Selection for pools and resizing ------------------------===//

#include "Transforms/Rules/Margins.h"
#include "Transforms/Selector.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

static Window windowOf(auto pool, size_t axis) {
  return {pool.getKernel()[axis], pool.getStride()[axis],
          pool.getPad()[2 * axis]};
}

static LogicalResult selectMaxPool(Selector &s, tosa::MaxPool2dOp op) {
  Tensor input =
      s.tensor(findBareImage(op.getInput(), op.getPad(), /*filler=*/{}).image);
  return s.dispatch(maxPoolCandidates(s.planner(), input,
                                      s.tensor(op.getResult()), windowOf(op, 0),
                                      windowOf(op, 1), ignoresNan(op)));
}

static LogicalResult selectAvgPool(Selector &s, tosa::AvgPool2dOp op) {
  // Exporters spell a mean that counts its padding with a PAD.
  Type element = getElementTypeOrSelf(op);
  Attribute zero = isa<FloatType>(element) && llvm::sum_of(op.getPad()) == 0
                       ? s.getBuilder().getZeroAttr(element)
                       : Attribute();
  std::array windows{windowOf(op, 0), windowOf(op, 1)};
  // Only a window that is exactly its image becomes a reduction.
  bool isGlobal = shapeOf(op.getInput()).slice(1, 2) == op.getKernel() &&
                  !isSmall(windows[0], windows[1]);
  auto [image, padBefore] =
      isGlobal ? BareImage{op.getInput()}
               : findBareImage(op.getInput(), op.getPad(), zero);
  for (auto [window, amount] : llvm::zip(windows, padBefore))
    window.padBefore = amount;
  Tensor input = s.tensor(image);
  if (AvgPoolKey{input.type}.whyInvalid() || hasSpareBits(op))
    return s.refuseTypes(op.getInput(), op);
  SmallVector<Tensor, 2> zeroPoints;
  if (!isFloat(input.type))
    zeroPoints = {s.tensor(op.getInputZp()), s.tensor(op.getOutputZp())};
  return s.dispatch(avgPoolCandidates(
      s.planner(), input, zeroPoints, s.tensor(op.getResult()), windows[0],
      windows[1], /*countsPadding=*/!padBefore.empty()));
}

static LogicalResult selectResize(Selector &s, tosa::ResizeOp op) {
  Tensor input = s.tensor(op.getInput()), result = s.tensor(op.getResult());
  bool bilinear = op.getMode() == tosa::ResizeMode::BILINEAR;
  Sampling sampling = bilinear ? Sampling::Bilinear : Sampling::Nearest;
  if (bilinear && ResizeKey{sampling, input.type, result.type}.whyInvalid())
    return s.refuseTypes(op.getInput(), op);
  Shape scale = *constantIntegers(op.getScale());
  Shape offset = *constantIntegers(op.getOffset());
  return s.dispatch(resizeCandidates(s.planner(), sampling, input, result,
                                     {scale[0], scale[1], offset[0]},
                                     {scale[2], scale[3], offset[1]}));
}

void tosagpu::addPoolRules(Rules &rules) {
  rules.add<tosa::AvgPool2dOp>(selectAvgPool);
  rules.add<tosa::MaxPool2dOp>(selectMaxPool);
  rules.add<tosa::ResizeOp>(selectResize);
}
