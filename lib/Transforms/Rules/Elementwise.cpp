//===- Elementwise.cpp - Selection for expressions ------------------------===//

#include "Transforms/Translator.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// Pairs each result with its partner's element. Returns the tensor of pairs.
static Tensor storePairs(Selector &s, const Destination &to, Value root,
                         FusionBuilder &builder) {
  TensorSpec spec = specOf(root.getType());
  // A RESCALE may give unsigned elements to a signless tensor.
  uint32_t mine =
      builder.as(spec.type, builder.fusion.expression.steps.size() - 1);
  View view = s.view(to.partner->get(), [](const Layout &layout) {
    return layout.isDense() || layout.walk()[0].strides[0] == 1;
  });
  Step pair{.kind = Step::Kind::Apply,
            .type = Operator{ElementwiseOp::Pair, spec.type}.usualResult(),
            .operands = {mine, builder.load(s.tensor(view.base), view.layout)},
            .op = ElementwiseOp::Pair};
  if (to.partner->getOperandNumber() == 0)
    std::swap(pair.operands[0], pair.operands[1]);
  builder.add(pair);
  Tensor pairs = s.tensor(to.view.base);
  pairs.type = pair.type;
  pairs.shape = spec.shape;
  return pairs;
}

Tensor tosagpu::storeRoot(Selector &s, const Group &group,
                          FusionBuilder &builder) {
  Value root = group.root()->getResult(0);
  if (!group.destination)
    return s.tensor(root);
  if (group.destination->partner)
    return storePairs(s, *group.destination, root, builder);
  const View &view = group.destination->view;
  auto scatter = cast_if_present<tosa::ScatterOp>(group.destination->scatter);
  Tensor whole = s.tensor(scatter ? scatter.getResult() : view.base);
  if (scatter)
    builder.scatter(view.layout, s.tensor(scatter.getIndices()), whole);
  else
    builder.store(view.layout);
  whole.start = builder.fusion.resultStart;
  return whole.withShape(specOf(root.getType()).shape);
}

LogicalResult tosagpu::selectGroup(Selector &s, const Group &group) {
  if (isa<tosa::ConcatOp>(group.root()))
    return selectSegments(s, group.root(), group.destination->view);
  FusionBuilder builder =
      translate(s, group, group.anchor ? group.anchor->getResult(0) : Value());
  Tensor result = storeRoot(s, group, builder);
  Fusion &fusion = builder.fusion;
  if (group.anchor)
    return s.lowerWithEpilogue(group.anchor, std::move(fusion), result);
  return s.dispatch(
      group.rows ? rowCandidates(s.planner(), fusion, *group.rows, result)
                 : elementwiseCandidates(s.planner(), fusion, result));
}

LogicalResult tosagpu::selectElementwise(Selector &s, Operation *op,
                                         const Operator &described) {
  if (std::string reason = whyUnsupported(op, described); !reason.empty())
    return s.refuse() << reason;
  Value input = op->getOperand(0), result = op->getResult(0);
  if (described.op == ElementwiseOp::Cast) {
    if (input.getType() == result.getType())
      return s.alias(input);
    Tensor from = s.tensor(input);
    return s.dispatch(castCandidates(s.planner(), from, s.tensor(result)));
  }
  Group alone{.count = specOf(result.getType()).elements()};
  alone.members.insert(op);
  return selectGroup(s, alone);
}
