//===- Reduce.cpp - Selection for reductions ------------------------------===//

#include "Transforms/Translator.h"

using namespace mlir;
using namespace tosagpu;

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
    return fused.prologue.onlyLoads() ? Candidates()
                                      : reduceCandidates(s.planner(), fused);
  };
  if (!onBits && s.tryDispatch(withPrologue))
    return success();
  return s.dispatch(reduceCandidates(s.planner(), problem));
}
