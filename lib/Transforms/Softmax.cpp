//===- Softmax.cpp - Recognising a softmax --------------------------------===//

#include "Transforms/Softmax.h"

#include "Dialect/TosaGpu.h"
#include "Transforms/Groups.h"
#include "Transforms/Operators.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

bool tosagpu::castsFloats(Operation *op) {
  auto isWide = [](Value value) {
    return isa<Float16Type, BFloat16Type, Float32Type>(
        getElementTypeOrSelf(value));
  };
  return isa_and_present<tosa::CastOp>(op) && isWide(op->getOperand(0)) &&
         isWide(op->getResult(0));
}

std::optional<double> tosagpu::numberOf(Value value) {
  if (auto splat = dyn_cast_if_present<FloatAttr>(splatOf(value)))
    return splat.getValueAsDouble();
  Operation *op = findView(value).base.getDefiningOp();
  if (!castsFloats(op) && !isa_and_present<tosa::ReciprocalOp>(op))
    return std::nullopt;
  auto operand = dyn_cast_if_present<FloatAttr>(splatOf(op->getOperand(0)));
  if (!operand)
    return std::nullopt;
  double number = operand.getValueAsDouble();
  return FloatAttr::get(getElementTypeOrSelf(value),
                        castsFloats(op) ? number : 1 / number)
      .getValueAsDouble();
}

/// The operand that `op` passes on, if the other is its identity element.
static Value passedOn(Operation *op) {
  if (!isa<tosa::MulOp, tosa::MaximumOp>(op) || ignoresNan(op))
    return {};
  for (size_t side : {0, 1})
    if (op->getOperand(side).getType() == op->getResult(0).getType() &&
        numberOf(op->getOperand(1 - side)) ==
            (isa<tosa::MulOp>(op) ? 1 : -INFINITY))
      return op->getOperand(side);
  return {};
}

namespace {

struct Matcher {
  /// Goes back through what keeps each element's place and, but for rounding,
  /// its value.
  Value skip(Value value) {
    Path path;
    return skip(value, path, /*mayRepeat=*/false);
  }

  Value skip(Value value, Path &path, bool mayRepeat) {
    for (Operation *op;
         (op = value.getDefiningOp()) && path.size() < kMaxChainLength &&
         (keepsOrder(op) || castsFloats(op) || passedOn(op) ||
          (mayRepeat && isa<tosa::TileOp>(op)));
         value = passedOn(op) ? passedOn(op) : op->getOperand(0)) {
      found.operations.insert(op);
      path.push_back(op);
    }
    return value;
  }

  /// The `Op` behind `value`, which then extends `path`.
  template <typename Op> Operation *step(Value value, Path &path) {
    Operation *op =
        skip(value, path, /*mayRepeat=*/true).template getDefiningOp<Op>();
    if (op) {
      found.operations.insert(op);
      path.push_back(op);
    }
    return op;
  }

  /// The operand of the `Op` behind `value`, if that reduces rows, and the rest
  /// of `path` spreads its results along them again. Else null.
  template <typename Op> Value reduced(Value value, Path path) {
    Operation *op = step<Op>(value, path);
    // A maximum may ignore NaN, which still reaches the sum.
    if (!op || RowShape::along(specOf(op->getOperand(0).getType()).shape,
                               cast<Op>(op).getAxis()) != rows)
      return {};
    std::optional<Layout> layout =
        layoutAlong(op->getResult(0), ArrayRef(path).drop_back());
    Layout spread{{rows.outer, rows.length}, {1, 0}};
    return layout && layout->count() == spread.count() &&
                   layout->constants() == spread.constants()
               ? op->getOperand(0)
               : Value();
  }

  bool matchQuotient(Value result);
  bool meansHidden(Value condition, Path path, bool isNegated, Value weights,
                   bool isReduced = false);

  RowShape rows;
  Softmax found;
};

} // namespace

bool Matcher::matchQuotient(Value result) {
  auto product = skip(result).getDefiningOp<tosa::MulOp>();
  if (!product)
    return false;
  found.operations.insert(product);
  for (size_t side : {0, 1}) {
    Path path{product};
    Value powers = skip(product->getOperand(side));
    auto exp = powers.getDefiningOp<tosa::ExpOp>();
    Operation *inverse =
        exp ? step<tosa::ReciprocalOp>(product->getOperand(1 - side), path)
            : nullptr;
    Value summed =
        inverse ? reduced<tosa::ReduceSumOp>(inverse->getOperand(0), path)
                : Value();
    if (!summed || skip(summed) != powers)
      continue;
    found.operations.insert(exp);
    found.input = skip(exp.getInput1());
    if (auto shifted = found.input.getDefiningOp<tosa::SubOp>())
      if (Value x = reduced<tosa::ReduceMaxOp>(shifted.getInput2(), {shifted});
          x && skip(x) == skip(shifted.getInput1())) {
        found.operations.insert(shifted);
        found.input = skip(x);
      }
    return true;
  }
  return false;
}

/// Whether `condition` holds in the rows that are all minus infinity. Exporters
/// test the maximum, or all the scores, or whether the `weights` are NaN.
bool Matcher::meansHidden(Value condition, Path path, bool isNegated,
                          Value weights, bool isReduced) {
  if (Path longer = path;
      Operation *op = step<tosa::LogicalNotOp>(condition, longer))
    return longer.size() < kMaxChainLength &&
           meansHidden(op->getOperand(0), longer, !isNegated, weights,
                       isReduced);
  if (Value each = isReduced   ? Value()
                   : isNegated ? reduced<tosa::ReduceAnyOp>(condition, path)
                               : reduced<tosa::ReduceAllOp>(condition, path))
    return meansHidden(each, {}, isNegated, weights, /*isReduced=*/true);
  Operation *equal = step<tosa::EqualOp>(condition, path);
  if (!equal)
    return false;
  Value tested = equal->getOperand(0);
  if (isNegated)
    return !isReduced && tested == equal->getOperand(1) &&
           skip(tested) == skip(weights);
  if (!isReduced)
    tested = reduced<tosa::ReduceMaxOp>(tested, path);
  return tested && skip(tested) == found.input &&
         numberOf(equal->getOperand(1)) == -INFINITY;
}

std::optional<Softmax> tosagpu::matchSoftmax(Value result, int64_t length) {
  Matcher matcher{{specOf(result.getType()).elements() / length, length}};
  auto guard = matcher.skip(result).getDefiningOp<tosa::SelectOp>();
  if (!guard)
    return matcher.matchQuotient(result) ? std::optional(matcher.found)
                                         : std::nullopt;
  matcher.found.operations.insert(guard);
  matcher.found.zeroIfHidden = true;
  bool isNegated = numberOf(guard.getOnFalse()) == 0;
  Value weights = isNegated ? guard.getOnTrue() : guard.getOnFalse();
  return (isNegated || numberOf(guard.getOnTrue()) == 0) &&
                 matcher.matchQuotient(weights) &&
                 matcher.meansHidden(guard.getPred(), {guard}, isNegated,
                                     weights)
             ? std::optional(matcher.found)
             : std::nullopt;
}
