//===- Matmul.cpp - Selecting matmuls, alone or as attention --------------===//

#include "Launch/Products.h"
#include "Transforms/Translator.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// Finds the rows of a [batch, rows, columns] operand, or else its columns if
/// it `mayTurn`, in the earliest tensor that has them in one piece.
static StoredRows findRows(Selector &s, Value operand, bool mayTurn) {
  TensorSpec spec = specOf(operand.getType());
  auto locate = [&](const Layout &layout) -> std::optional<StoredRows> {
    for (bool transposed : {false, true}) {
      std::optional<Layout> stored =
          transposed ? layout.transposed(spec.shape, {0, 2, 1}) : layout;
      std::optional<Layout> starts =
          stored ? stored->rows(spec.shape[2 - transposed], spec.type)
                 : std::nullopt;
      if (starts && (mayTurn || !transposed))
        return StoredRows{
            {}, stored->isDense() ? std::nullopt : starts, transposed};
    }
    return std::nullopt;
  };
  View view = s.view(operand, [&](const Layout &layout) {
    return locate(layout).has_value();
  });
  StoredRows rows = *locate(view.layout);
  rows.tensor = s.tensor(view.base);
  return rows;
}

/// The product whose result only `weights` uses, one row to a row.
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

/// Whether `op` ends an attention, and that could be planned.
static bool planAsAttention(Selector &s, tosa::MatMulOp op) {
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
  constexpr int64_t kQueriesPerCore = 32;
  if (!areShort(*weights->rows) &&
      weights->rows->rows() < kQueriesPerCore * s.planner().target.computeUnits)
    return false;

  return s.attempt([&] {
    AttentionProblem problem{{shape[0], shape[1], shape[2],
                              scores.getA().getType().getDimSize(2),
                              op.getType().getDimSize(2)}};
    problem.query = translateOperand(s, scores.getA());
    s.credit({scores});
    s.credit(weights->members.getArrayRef());
    problem.weights = translate(s, *weights, scores);
    problem.keys = findRows(s, scores.getB(), /*mayTurn=*/true);
    if (!problem.keys.transposed)
      problem.keys = {s.tensor(scores.getB())};
    problem.values = findRows(s, op.getB(), /*mayTurn=*/false);
    problem.result = s.tensor(op);
    return planAttention(s.planner(), problem);
  });
}

static LogicalResult selectMatmul(Selector &s, tosa::MatMulOp op) {
  auto isWide = [](Value value) {
    return getElementTypeOrSelf(value).isInteger(64);
  };
  if (isWide(op.getA()) && isWide(op.getB()) && isWide(op))
    return s.dispatch(planWideMatmul(
        s.planner(), {s.tensor(op.getA()), s.tensor(op.getB()), s.tensor(op)}));
  if (planAsAttention(s, op))
    return s.dispatch(/*planned=*/true);
  return selectDot(
      s, op, op.getA(), /*bias=*/{}, [&](Planner &planner, DotProblem problem) {
        problem.lhsRows = findRows(s, op.getA(), /*mayTurn=*/false);
        problem.rhsRows = findRows(s, op.getB(), /*mayTurn=*/true);
        Value base = findView(op.getB()).base;
        problem.constantRhs = base.getDefiningOp<tosa::ConstOp>() != nullptr;
        return planMatmul(planner, problem);
      });
}

void tosagpu::addMatmulRules(Rules &rules) {
  rules.add<tosa::MatMulOp>(selectMatmul);
}
