//===- Empty.cpp - Tensors without elements -------------------------------===//

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rewrites/Term.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

static bool isEmptyValue(Value value) { return isEmptyTensor(value.getType()); }

/// The uses of `value` get a constant, which is put in front of `site`.
static void replaceByConstant(Operation *site, Value value) {
  OpBuilder builder(site);
  auto type = cast<ShapedType>(value.getType());
  value.replaceAllUsesWith(arith::ConstantOp::create(
      builder, site->getLoc(), DenseElementsAttr::getFromRawBuffer(type, {})));
}

/// The greatest or the least value of `type`.
static TypedAttr extreme(Type type, bool greatest) {
  if (auto real = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &format = real.getFloatSemantics();
    if (!greatest && !APFloat::semanticsHasSignedRepr(format))
      return FloatAttr::get(type, APFloat::getSmallest(format));
    return FloatAttr::get(type, APFloat::semanticsHasInf(format)
                                    ? APFloat::getInf(format, !greatest)
                                    : APFloat::getLargest(format, !greatest));
  }
  unsigned width = widthOf(type);
  bool isSigned = width > 1 && !type.isUnsignedInteger();
  APInt most =
      isSigned ? APInt::getSignedMaxValue(width) : APInt::getMaxValue(width);
  return IntegerAttr::get(type, greatest ? most : ~most);
}

/// The result of an operation that has elements, although an operand has none.
/// Null if there is no such thing, as for the mean or the ARGMAX of nothing.
static Term withoutEmptyOperands(Operation *op) {
  Term result(op, op->getResult(0));
  ArrayRef<int64_t> shape = result.shape();
  auto spread = [&](Value vector) {
    Shape row(shape.size(), 1);
    row.back() = shapeOf(vector).front();
    return result.with(vector).reshape(row).broadcast(shape);
  };
  return TypeSwitch<Operation *, Term>(op)
      .Case([&](ConcatOp join) {
        SmallVector<Term> parts = operandsOf(op);
        llvm::erase_if(parts, [](Term x) { return isEmptyValue(x.get()); });
        return concat(parts, join.getAxis());
      })
      .Case<MatMulOp, MatmulTBlockScaledOp, ReduceSumOp, ReduceAnyOp>(
          [&](auto) { return result.filled(shape, 0); })
      .Case<ReduceProductOp, ReduceAllOp>(
          [&](auto) { return result.filled(shape, 1); })
      .Case<ReduceMaxOp, ReduceMinOp>([&](auto) {
        Type type = result.element();
        return type.isIntOrFloat()
                   ? result.filled(shape, extreme(type, isa<ReduceMinOp>(op)))
                   : Term();
      })
      .Case<Conv2DOp, Conv3DOp, DepthwiseConv2DOp, TransposeConv2DOp>(
          [&](auto conv) { return spread(conv.getBias()); })
      .Case([&](PadOp pad) { return spread(pad.getPadConst()); })
      .Case([&](ScatterOp write) { return result.with(write.getValuesIn()); })
      .Default(Term());
}

static void dropEmptyOperands(Operation *op) {
  op->setOperands(
      llvm::filter_to_vector(op->getOperands(), std::not_fn(isEmptyValue)));
}

/// Rebuilds a branch or a loop so that it carries no empty tensor.
static void stopCarryingEmpties(Operation *op) {
  dropEmptyOperands(op);
  OperationState state(op->getLoc(), op->getName(), op->getOperands(), {},
                       op->getAttrs());
  for (Region &graph : op->getRegions()) {
    for (Value argument : graph.getArguments())
      if (isEmptyValue(argument))
        replaceByConstant(op, argument);
    graph.front().eraseArguments(isEmptyValue);
    state.addRegion()->takeBody(graph);
  }
  SmallVector<Value> kept;
  for (Value result : op->getResults())
    if (isEmptyValue(result))
      replaceByConstant(op, result);
    else
      state.addTypes(kept.emplace_back(result).getType());
  Operation *rebuilt = OpBuilder(op).create(state);
  for (auto [from, to] : llvm::zip_equal(kept, rebuilt->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
}

static void eraseEmpties(Operation *op, Findings &findings) {
  if (isa<YieldOp>(op) || isPlaceholder(op))
    return dropEmptyOperands(op);
  if (isa<IfOp, WhileOp>(op))
    return stopCarryingEmpties(op);
  if (isa<VariableWriteOp>(op) ||
      (op->getNumResults() && llvm::all_of(op->getResults(), isEmptyValue))) {
    for (Value result : op->getResults())
      replaceByConstant(op, result);
    return op->erase();
  }
  // Selection refuses any other dialect by name.
  if (!isFromDialect(op, "tosa") || op->getNumResults() == 0)
    return;
  if (Term result = withoutEmptyOperands(op))
    return replace(op, result);
  findings.invalid(op) << "has an empty operand, so its result is not defined";
  dropEmptyOperands(op);
  replaceByPlaceholder(op);
}

void tosagpu::eraseEmptyTensors(ModuleOp module, Findings &findings) {
  for (auto function : module.getOps<func::FuncOp>()) {
    function.walk([&](Operation *op) {
      if (!isa<func::ReturnOp>(op) &&
          (llvm::any_of(op->getOperands(), isEmptyValue) ||
           llvm::any_of(op->getResults(), isEmptyValue)))
        eraseEmpties(op, findings);
    });
  }
}
