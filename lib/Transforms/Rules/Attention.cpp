//===- Attention.cpp - Finding attention around a matmul ------------------===//

#include "Transforms/Selector.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// The matmul S = Q K^T, whose result only `weights` uses, one row to a row.
static tosa::MatMulOp findScores(const Group &weights,
                                 ArrayRef<int64_t> shape) {
  if (weights.rows != RowShape::along(shape, 2))
    return {};
  auto isMember = [&](Operation *op) { return weights.members.contains(op); };
  for (Operation *member : weights.members)
    for (Value operand : member->getOperands())
      if (auto scores = operand.getDefiningOp<tosa::MatMulOp>();
          scores && scores.getType().getShape() == shape &&
          scores->getBlock() == member->getBlock() &&
          llvm::all_of(scores->getUsers(), isMember))
        return scores;
  return {};
}

bool tosagpu::tryAttention(Selector &s, Operation *matmul) {
  auto op = cast<tosa::MatMulOp>(matmul);
  ArrayRef<int64_t> shape = op.getA().getType().getShape();
  const Group *weights = s.soleProducer(op.getA());
  tosa::MatMulOp scores = weights ? findScores(*weights, shape) : nullptr;
  Type type = getElementTypeOrSelf(op.getA());
  if (!scores ||
      !llvm::all_of(
          std::array<Value, 3>{scores.getA(), scores.getB(), op.getB()},
          [&](Value value) { return getElementTypeOrSelf(value) == type; }) ||
      !isa<FloatType>(type))
    return false;

  // A workgroup goes through all the keys, so many of them need many queries.
  constexpr int64_t kQueriesPerUnit = 32;
  if (!rowsFitRegisters(*weights->rows) &&
      weights->rows->rows() < kQueriesPerUnit * s.planner().target.computeUnits)
    return false;

  return s.tryDispatch([&] {
    AttentionProblem problem{{shape[0], shape[1], shape[2],
                              scores.getA().getType().getDimSize(2),
                              op.getType().getDimSize(2)}};
    problem.query = translateOperand(s, scores.getA());
    s.credit({scores});
    s.credit(weights->members.getArrayRef());
    problem.weights = translate(s, *weights, scores);
    problem.keys = findRows(s, scores.getB(), /*mayTranspose=*/true);
    if (!problem.keys.transposed)
      problem.keys = {s.tensor(scores.getB())};
    problem.values = findRows(s, op.getB(), /*mayTranspose=*/false);
    problem.result = s.tensor(op);
    return attentionCandidates(s.planner(), problem);
  });
}
