//===- Matmul.cpp - Selection for matmuls ---------------------------------===//

#include "Transforms/Selector.h"
#include "mlir/IR/Matchers.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// An operand, with what it costs a candidate to read it as a plain tensor.
static Tensor operandOf(Selector &s, Value value) {
  Tensor tensor = s.tensor(value);
  View view = s.view(value);
  if (s.isKnownOnLoading(view.base))
    tensor.origin = Tensor::Origin::Constant;
  else if (!view.layout.isDense() && value.hasOneUse())
    tensor.origin = Tensor::Origin::View;
  return tensor;
}

StoredRows tosagpu::findRows(Selector &s, Value operand, bool mayTranspose) {
  TensorSpec spec = specOf(operand.getType());
  auto locate = [&](Tensor base, Layout layout) -> std::optional<StoredRows> {
    base.start = layout.takeStart(spec.type);
    for (bool transposed : {false, true}) {
      if (transposed && !mayTranspose)
        break;
      std::optional<Layout> stored =
          transposed ? layout.transposed(spec.shape, {0, 2, 1}) : layout;
      int64_t length = spec.shape.end()[-1 - transposed];
      std::optional<Layout> starts =
          stored ? stored->rows(length, spec.type) : std::nullopt;
      if (!starts)
        continue;
      base.start += starts->takeStart(spec.type, alignmentOf(length, kMaxLine));
      return StoredRows{base, stored->isDense() ? std::nullopt : starts,
                        transposed};
    }
    return std::nullopt;
  };
  View view = s.view(operand, [&](const Layout &layout) {
    return locate({}, layout).has_value();
  });
  return *locate(operandOf(s, view.base), view.layout);
}

/// All these operators take the two factors first, and the zero points last.
LogicalResult
tosagpu::selectGemm(Selector &s, Operation *op, Value lhs, Value bias,
                    llvm::function_ref<Candidates(GemmProblem)> offer) {
  GemmProblem problem{operandOf(s, lhs), operandOf(s, op->getOperand(1)),
                      s.tensor(op->getResult(0))};
  // TOSA allows floats no zero point but zero.
  auto zeroPoint = [&](Value value) -> std::optional<Tensor> {
    if (isFloat(problem.result.type) || matchPattern(value, m_Zero()))
      return std::nullopt;
    return s.tensor(value);
  };
  ValueRange zeroPoints = op->getOperands().take_back(2);
  problem.lhsZeroPoint = zeroPoint(zeroPoints[0]);
  problem.rhsZeroPoint = zeroPoint(zeroPoints[1]);
  // A MATMUL accumulates in its result's type.
  auto accumulator = op->getAttrOfType<TypeAttr>("acc_type");
  problem.accumulatesHalves = accumulator
                                  ? accumulator.getValue().isF16()
                                  : problem.result.type == ElementType::F16;
  if (bias)
    problem.bias = s.tensor(bias);
  if (const char *reason = problem.types().whyInvalid())
    return s.refuse() << reason;
  return s.dispatch(offer(problem));
}

static LogicalResult selectMatmul(Selector &s, tosa::MatMulOp op) {
  // With fusion, a group has tried this before.
  Group alone{.count = op.getType().getNumElements(), .anchor = op};
  alone.members.insert(op);
  if (!s.groupAt(op) && !s.planner().epilogue && tryStream(s, alone))
    return success();
  return selectGemm(s, op, op.getA(), /*bias=*/{}, [&](GemmProblem problem) {
    problem.lhsRows = findRows(s, op.getA(), /*mayTranspose=*/false);
    problem.rhsRows = findRows(s, op.getB(), /*mayTranspose=*/true);
    // A candidate that reads the widened weights pays for making them.
    if (problem.narrow = findNarrowWeights(s, op); problem.narrow) {
      problem.rhs.origin = Tensor::Origin::View;
      problem.rhsRows.tensor.origin = Tensor::Origin::View;
    }
    const Shape &lhs = problem.lhs.shape;
    return matmulCandidates(s.planner(), problem,
                            {lhs[0], lhs[1], problem.rhs.shape[2], lhs[2]});
  });
}

void tosagpu::addMatmulRules(Rules &rules) {
  rules.add<tosa::MatMulOp>(selectMatmul);
}
