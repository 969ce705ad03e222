//===- Translator.cpp - From a group of operations to an expression -------===//

#include "Transforms/Selector.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// Turns the members of a group into the steps of an expression.
class Translator {
public:
  Translator(Selector &s, const Group &group, Value source)
      : s(s), group(group), source(source), builder(group.count) {}

  Fusion run() && {
    if (source)
      steps[source] =
          builder.add({Step::Kind::Source, specOf(source.getType()).type});
    for (Operation *op : llvm::reverse(group.members)) {
      Value result = op->getResult(0);
      ElementType type = specOf(result.getType()).type;
      if (op == group.anchor)
        continue;
      if (std::optional<Operator> described = operatorOf(op))
        steps[result] = apply(op, *described);
      else if (std::optional<Reduction> reduction = reductionOf(op))
        steps[result] = builder.add(
            {.kind = Step::Kind::Reduce,
             .type = type,
             .operands = {stepFor(op->getOperand(0), op->getOperand(0), type)},
             .reduction = reduction->op,
             .ignoreNan = reduction->ignoreNan});
      else
        steps[result] = stepFor(op->getOperand(0), op->getOperand(0), type);
    }
    if (group.destination)
      builder.store(group.destination->view.layout);
    return std::move(builder.fusion);
  }

  Fusion load(Value value) && {
    stepFor(value, value, specOf(value.getType()).type);
    return std::move(builder.fusion);
  }

private:
  uint32_t apply(Operation *op, const Operator &described) {
    Step step{.kind = Step::Kind::Apply,
              .type = described.result,
              .op = described.op,
              .ignoreNan = described.ignoreNan,
              .rescale = described.rescale};
    for (auto [i, operand] :
         llvm::enumerate(op->getOperands().take_front(described.arity()))) {
      ElementType type = described.operandType(i);
      step.operands.push_back(described.op == ElementwiseOp::Table && i == 1
                                  ? builder.table(tensor(operand, type))
                                  : stepFor(operand, op->getResult(0), type));
    }
    if (auto clamp = dyn_cast<tosa::ClampOp>(op))
      for (Attribute bound : {clamp.getMinVal(), clamp.getMaxVal()})
        step.operands.push_back(number(bound, described.type));
    return builder.add(step);
  }

  /// `value` as a `type` of its own size, broadcast to the shape of `model`.
  uint32_t stepFor(Value value, Value model, ElementType type) {
    if (auto member = steps.find(value); member != steps.end())
      return builder.as(type, member->second);
    if (Attribute splat = splatOf(value))
      return number(splat, type);

    auto shape = cast<ShapedType>(model.getType());
    bool broadcast = shape.getNumElements() !=
                     cast<ShapedType>(value.getType()).getNumElements();
    auto [load, isNew] = loads.try_emplace(
        {value, broadcast ? shape : Type(), llvm::to_underlying(type)});
    if (isNew)
      load->second = loadAs(value, type,
                            broadcast ? shape.getShape().vec()
                                      : specOf(value.getType()).shape);
    return load->second;
  }

  uint32_t loadAs(Value value, ElementType type, ArrayRef<int64_t> shape) {
    // Gathering a few elements costs less than a dispatch that would arrange
    // them, but not in an epilogue, which is written out for each line of a
    // tile.
    constexpr int64_t kFewElements = 1 << 14;
    Shape own = specOf(value.getType()).shape;
    own.erase(own.begin(), own.end() - std::min(own.size(), shape.size()));
    own.insert(own.begin(), shape.size() - own.size(), 1);
    View view = s.view(value, [&](const Layout &layout) {
      return layout.tiled(own, shape) &&
             (layout.isDense() || layout.keepsLines(type) ||
              (!source && group.count <= kFewElements));
    });
    return builder.load(tensor(view.base, type), *view.layout.tiled(own, shape),
                        /*perRow=*/llvm::product_of(shape) != group.count);
  }

  uint32_t number(Attribute value, ElementType type) {
    if (auto real = dyn_cast<FloatAttr>(value))
      return builder.number(type,
                            real.getValue().bitcastToAPInt().getZExtValue());
    APInt bits = cast<IntegerAttr>(value).getValue();
    return builder.number(type, type == ElementType::Bool
                                    ? bits.getZExtValue()
                                    : bits.getSExtValue());
  }

  Tensor tensor(Value value, ElementType type) {
    Tensor tensor = s.tensor(value);
    tensor.type = type;
    return tensor;
  }

  Selector &s;
  const Group &group;
  Value source;
  FusionBuilder builder;
  DenseMap<Value, uint32_t> steps;
  DenseMap<std::tuple<Value, Type, unsigned>, uint32_t> loads;
};

} // namespace

Fusion tosagpu::translate(Selector &s, const Group &group, Value source) {
  return Translator(s, group, source).run();
}

Fusion tosagpu::translateOperand(Selector &s, Value value) {
  if (const Group *group = s.soleProducer(value);
      group && !group->anchor && !group->rows) {
    s.credit(group->members.getArrayRef());
    return translate(s, *group);
  }
  return Translator(s, {.count = specOf(value.getType()).elements()}, {})
      .load(value);
}
