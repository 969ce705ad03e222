//===- Translator.cpp - From a group of operations to an expression -------===//

#include "Transforms/Translator.h"

#include "Dialect/TosaGpu.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

uint32_t tosagpu::addNumber(FusionBuilder &builder, Attribute value,
                            ElementType type) {
  if (auto real = dyn_cast<FloatAttr>(value))
    return builder.number(type,
                          real.getValue().bitcastToAPInt().getZExtValue());
  APInt bits = cast<IntegerAttr>(value).getValue();
  return builder.number(type, type == ElementType::Bool ? bits.getZExtValue()
                                                        : bits.getSExtValue());
}

/// Whether only casts to narrower floats see the result, after at most a few
/// products, as in a SiLU. A sum could cancel, and lay the error bare.
static bool isSoonNarrowed(Operation *op, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 4;
  return depth <= kMaxDepth &&
         llvm::all_of(op->getUsers(), [&](Operation *user) {
           if (auto cast = dyn_cast<tosa::CastOp>(user))
             return getElementTypeOrSelf(cast).isF16() ||
                    getElementTypeOrSelf(cast).isBF16();
           return isa<tosa::MulOp, tosa::ReshapeOp, tosa::TransposeOp>(user) &&
                  isSoonNarrowed(user, depth + 1);
         });
}

/// The only user of `op`, if it is an `Op` of that and a number, and the
/// number.
template <typename Op>
static std::pair<Operation *, double> soleUserWithNumber(Operation *op) {
  if (Operation *user = op->hasOneUse() ? *op->user_begin() : nullptr;
      isa_and_present<Op>(user))
    for (Value operand : user->getOperands())
      if (auto number = dyn_cast_if_present<FloatAttr>(splatOf(operand)))
        return {user, number.getValueAsDouble()};
  return {nullptr, 1};
}

/// The sum in c + c f, as a GELU has it for an f in [-1, 1]. It cancels only
/// where f nears -1, and there a rough f is as good as any. Null if `f` has
/// another use.
static Operation *offsetOf(Operation *f) {
  auto [product, scale] = soleUserWithNumber<tosa::MulOp>(f);
  auto [sum, addend] = soleUserWithNumber<tosa::AddOp>(product ? product : f);
  return addend / scale >= 1 ? sum : nullptr;
}

static bool mayBeRough(Operation *op) {
  if (!isa<tosa::SigmoidOp, tosa::TanhOp, tosa::ErfOp>(op) ||
      !getElementTypeOrSelf(op->getResult(0)).isF32())
    return false;
  if (Operation *sum = isa<tosa::SigmoidOp>(op) ? nullptr : offsetOf(op))
    return isSoonNarrowed(sum);
  return !isa<tosa::ErfOp>(op) && isSoonNarrowed(op);
}

uint32_t
tosagpu::addOperator(FusionBuilder &builder, Operation *op,
                     function_ref<uint32_t(OpOperand &, ElementType)> stepFor) {
  Operator described = *operatorOf(op);
  Step step{.kind = Step::Kind::Apply,
            .type = described.result,
            .op = described.op,
            .ignoreNan = described.ignoreNan,
            .rescale = described.rescale,
            .rough = mayBeRough(op)};
  for (OpOperand &operand : op->getOpOperands().take_front(described.arity()))
    step.operands.push_back(
        stepFor(operand, described.operandType(operand.getOperandNumber())));
  if (auto clamp = dyn_cast<tosa::ClampOp>(op)) {
    step.operands.push_back(
        addNumber(builder, clamp.getMinVal(), described.type));
    // A ReLU. Drivers would keep its comparison with infinity.
    if (auto high = dyn_cast<FloatAttr>(clamp.getMaxVal());
        high && high.getValue().isPosInfinity())
      step.op = ElementwiseOp::Maximum;
    else
      step.operands.push_back(
          addNumber(builder, clamp.getMaxVal(), described.type));
  }
  return builder.add(step);
}

namespace {

/// Turns the members of a group into the steps of an expression.
class Translator {
public:
  Translator(Selector &s, const Group &group, Value source)
      : s(s), group(group), source(source), builder(group.count) {}

  FusionBuilder run() && {
    if (source)
      steps[source] =
          builder.add({Step::Kind::Source, specOf(source.getType()).type});
    for (Operation *op : llvm::reverse(group.members)) {
      Value result = op->getResult(0);
      ElementType type = specOf(result.getType()).type;
      if (op == group.anchor)
        continue;
      if (operatorOf(op))
        steps[result] = apply(op);
      else if (std::optional<Reduction> reduction = reductionOf(op))
        steps[result] = builder.add(
            {.kind = Step::Kind::Reduce,
             .type = type,
             .operands = {stepFor(op->getOperand(0), op->getOperand(0), type)},
             .reduction = reduction->op,
             .ignoreNan = reduction->ignoreNan});
      else if (isa<tosa::SliceOp>(op))
        builder.load(s.tensor(op->getOperand(0)),
                     *layoutAlong(op->getOperand(0), op));
      else
        steps[result] = stepFor(op->getOperand(0), op->getOperand(0), type);
    }
    return std::move(builder);
  }

  Fusion load(Value value, bool isRepeated) && {
    readsOnce = !isRepeated;
    stepFor(value, value, specOf(value.getType()).type);
    return std::move(builder.fusion);
  }

private:
  uint32_t apply(Operation *op) {
    return addOperator(builder, op, [&](OpOperand &operand, ElementType type) {
      return isa<tosa::TableOp>(op) && operand.getOperandNumber() == 1
                 ? builder.table(tensor(operand.get(), type))
                 : stepFor(operand.get(), op->getResult(0), type);
    });
  }

  /// `value` as a `type` of its own size, broadcast to the shape of `model`.
  uint32_t stepFor(Value value, Value model, ElementType type) {
    if (auto member = steps.find(value); member != steps.end())
      return builder.as(type, member->second);
    if (Attribute splat = splatOf(value))
      return addNumber(builder, splat, type);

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
    // them, and a move gathers close ones no better. An epilogue does neither,
    // since it is written out for each line of a tile.
    constexpr int64_t kFewElements = 1 << 14;
    auto isWorthGathering = [&](const Layout &layout) {
      return !source && (group.count <= kFewElements ||
                         (readsOnce && !group.rows && layout.staysClose(type)));
    };
    Shape own = specOf(value.getType()).shape;
    own.erase(own.begin(), own.end() - std::min(own.size(), shape.size()));
    own.insert(own.begin(), shape.size() - own.size(), 1);
    View view = s.view(value, [&](const Layout &layout) {
      return layout.tiled(own, shape) &&
             (layout.isDense() || layout.keepsLines(type) ||
              (group.rows && layout.keepsWords(type)) ||
              isWorthGathering(layout));
    });
    return builder.load(tensor(view.base, type), *view.layout.tiled(own, shape),
                        /*perRow=*/llvm::product_of(shape) != group.count);
  }

  Tensor tensor(Value value, ElementType type) {
    Tensor tensor = s.tensor(value);
    tensor.type = type;
    return tensor;
  }

  Selector &s;
  const Group &group;
  Value source;
  bool readsOnce = true;
  FusionBuilder builder;
  DenseMap<Value, uint32_t> steps;
  DenseMap<std::tuple<Value, Type, unsigned>, uint32_t> loads;
};

} // namespace

FusionBuilder tosagpu::translate(Selector &s, const Group &group,
                                 Value source) {
  return Translator(s, group, source).run();
}

Fusion tosagpu::translateOperand(Selector &s, Value value) {
  if (const Group *group = s.soleProducer(value);
      group && !group->anchor && !group->rows && !partsGemv(group->root())) {
    s.credit(group->members.getArrayRef());
    return translate(s, *group).fusion;
  }
  return translateLoad(s, value);
}

Fusion tosagpu::translateLoad(Selector &s, Value value, bool isRepeated) {
  return Translator(s, {.count = specOf(value.getType()).elements()}, {})
      .load(value, isRepeated);
}

uint32_t Tracer::fail(ElementType type) {
  failed = true;
  return builder.number(type, 0);
}

uint32_t Tracer::load(Value value, const Path &path) {
  auto layoutOf = [&](const Layout &start) {
    std::optional<Layout> layout = layoutAlong(value, path, start);
    return layout ? reorder(*layout) : std::nullopt;
  };
  View view = s.view(
      value, [&](const Layout &start) { return layoutOf(start).has_value(); });
  std::optional<Layout> layout = layoutOf(view.layout);
  if (!layout || !s.bufferFor(view.base))
    return fail(specOf(value.getType()).type);
  // Many parts, as in an unrolled loop, should rather share one pipeline.
  constexpr int64_t kFewParts = 8;
  Tensor tensor = s.tensor(view.base);
  return layout->count() * kFewParts < tensor.elements()
             ? builder.load(tensor, *layout)
             : builder.loadWhole(tensor, *layout, kMaxGroup);
}

uint32_t Tracer::trace(Value value, const Path &path) {
  ElementType type = specOf(value.getType()).type;
  if (Attribute splat = splatOf(value))
    return addNumber(builder, splat, type);
  std::optional<Layout> layout = layoutAlong(value, path);
  if (!layout ||
      builder.fusion.expression.steps.size() > Expression::kMaxSteps / 2)
    return fail(type);
  for (const auto &[known, step] : steps[value])
    if (known.constants() == layout->constants())
      return step;

  Operation *op = value.getDefiningOp();
  Path longer = path;
  longer.push_back(op);
  std::optional<uint32_t> step = source(value, path);
  if (!step && !(op && includes(op)))
    step = load(value, path);
  else if (!step && isView(op))
    step = trace(op->getOperand(0), longer);
  else if (!step && !isa<tosa::TableOp, tosa::RescaleOp>(op))
    step =
        addOperator(builder, op, [&](OpOperand &operand, ElementType wanted) {
          return builder.as(wanted, trace(operand.get(), longer));
        });
  steps[value].emplace_back(*layout, step ? *step : fail(type));
  return steps[value].back().second;
}
