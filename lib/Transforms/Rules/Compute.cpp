//===- Compute.cpp - Selection for operators that compute -----------------===//

#include "Transforms/Translator.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

static InFlightDiagnostic refuseTypes(Selector &s, Value input, Value result) {
  return s.refuse() << "there is no kernel from " << getElementTypeOrSelf(input)
                    << " to " << getElementTypeOrSelf(result);
}

LogicalResult tosagpu::selectReduce(Selector &s, Operation *op,
                                    const Reduction &reduction) {
  Tensor input = s.tensor(op->getOperand(0));
  bool onBits =
      reduction.op == ReduceOp::Argmax && input.type == ElementType::Bool;
  ReduceProblem problem{reduction.op, onBits ? input.asBits() : input,
                        s.tensor(op->getResult(0)), reduction.axis,
                        reduction.ignoreNan};
  // With an epilogue too, a prologue may take too many buffers.
  auto withPrologue = [&] {
    ReduceProblem fused = problem;
    fused.prologue = translateOperand(s, op->getOperand(0));
    return !fused.prologue.onlyLoads() && planReduce(s.planner(), fused);
  };
  return s.dispatch((!onBits && s.attempt(withPrologue)) ||
                    planReduce(s.planner(), problem));
}

static Window windowOf(auto pool, size_t axis) {
  return {pool.getKernel()[axis], pool.getStride()[axis],
          pool.getPad()[2 * axis]};
}

static LogicalResult selectMaxPool(Selector &s, tosa::MaxPool2dOp op) {
  Tensor input = s.tensor(op.getInput());
  return s.dispatch(planMaxPool(s.planner(), input, s.tensor(op.getResult()),
                                windowOf(op, 0), windowOf(op, 1),
                                ignoresNan(op)));
}

static LogicalResult selectAvgPool(Selector &s, tosa::AvgPool2dOp op) {
  Tensor input = s.tensor(op.getInput());
  if (AvgPoolKey{input.type}.flaw() || hasSpareBits(op))
    return refuseTypes(s, op.getInput(), op);
  SmallVector<Tensor, 2> zeroPoints;
  if (!isFloat(input.type))
    zeroPoints = {s.tensor(op.getInputZp()), s.tensor(op.getOutputZp())};
  return s.dispatch(planAvgPool(s.planner(), input, zeroPoints,
                                s.tensor(op.getResult()), windowOf(op, 0),
                                windowOf(op, 1)));
}

static LogicalResult selectResize(Selector &s, tosa::ResizeOp op) {
  Tensor input = s.tensor(op.getInput()), result = s.tensor(op.getResult());
  bool bilinear = op.getMode() == tosa::ResizeMode::BILINEAR;
  Sampling sampling = bilinear ? Sampling::Bilinear : Sampling::Nearest;
  if (bilinear && ResizeKey{sampling, input.type, result.type}.flaw())
    return refuseTypes(s, op.getInput(), op);
  Shape scale = *constantIntegers(op.getScale());
  Shape offset = *constantIntegers(op.getOffset());
  return s.dispatch(planResize(s.planner(), sampling, input, result,
                               {scale[0], scale[1], offset[0]},
                               {scale[2], scale[3], offset[1]}));
}

/// `op` has the real parts first, and the imaginary ones second.
static LogicalResult selectFft(Selector &s, Operation *op, bool inverse) {
  if (!getElementTypeOrSelf(op->getOperand(0)).isF32())
    return refuseTypes(s, op->getOperand(0), op->getResult(0))
           << "; cast its operands to f32";
  // Swapping the parts, before and after, turns the transform into its inverse.
  auto complex = [&](ValueRange parts) -> ComplexTensor {
    if (parts.size() == 1)
      return {s.tensor(parts[0])};
    return {s.tensor(parts[inverse]), s.tensor(parts[!inverse])};
  };
  ComplexTensor input = complex(op->getOperands());
  return s.dispatch(planFft(s.planner(), input, complex(op->getResults())));
}

void tosagpu::addComputeRules(Rules &rules) {
  rules.add<tosa::AvgPool2dOp>(selectAvgPool);
  rules.add<tosa::MaxPool2dOp>(selectMaxPool);
  rules.add<tosa::ResizeOp>(selectResize);
  rules.add<tosa::FFT2dOp>([](Selector &s, tosa::FFT2dOp op) {
    return selectFft(s, op, op.getInverse());
  });
  rules.add<tosa::RFFT2dOp>([](Selector &s, tosa::RFFT2dOp op) {
    return selectFft(s, op, /*inverse=*/false);
  });
}
