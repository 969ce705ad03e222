//===- Simplify.cpp - Rewriting exporters' idioms -------------------------===//
//
// Exporters widen and repeat operands, and cut reductions up, which would hide
// work from fusion and from the faster kernels.
//
//===----------------------------------------------------------------------===//

#include "Kernels/Reduce/Row.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Groups.h"
#include "Transforms/Operators.h"
#include "Transforms/Passes.h"
#include "Transforms/Rules/BlockScaled.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace tosagpu;

/// torch-mlir spells a 16-bit number as a cast of an f32 one, which would hide
/// it from the rules that look for numbers.
static void foldNumber(tosa::CastOp op) {
  auto number = dyn_cast_if_present<FloatAttr>(splatOf(op.getInput()));
  auto type = cast<ShapedType>(op.getType());
  if (!number || !isa<Float16Type, BFloat16Type>(type.getElementType()))
    return;
  APFloat value = number.getValue();
  bool losesInfo = false;
  value.convert(cast<FloatType>(type.getElementType()).getFloatSemantics(),
                APFloat::rmNearestTiesToEven, &losesInfo);
  OpBuilder builder(op);
  op.replaceAllUsesWith(
      tosa::ConstOp::create(builder, op.getLoc(), type,
                            DenseElementsAttr::get(type, value))
          .getResult());
}

static bool isUnary(Operation *op) {
  return op && broadcastOperands(op).size() == 1 && !isa<tosa::RescaleOp>(op);
}

/// Whether `value` is the result of a reduction, after elementwise work.
static bool isPerRow(Value value) {
  Operation *op = value.getDefiningOp();
  for (size_t i = 0;
       op && i < kMaxChainLength && (operatorOf(op) || keepsOrder(op)); ++i)
    op = op->getOperand(0).getDefiningOp();
  return op && reductionOf(op);
}

/// Makes `operand` broadcast, in place of a TILE that spells that out. Unary
/// operators in between shrink too, if a row kernel can then take them.
static void dropTile(OpOperand &operand) {
  SmallVector<OpOperand *> uses{&operand};
  for (Operation *op; uses.size() < kMaxChainLength &&
                      isUnary(op = uses.back()->get().getDefiningOp()) &&
                      op->hasOneUse();)
    uses.push_back(&op->getOpOperand(0));
  auto tile = uses.back()->get().getDefiningOp<tosa::TileOp>();
  if (!tile || (uses.size() > 1 && !isPerRow(tile.getInput1())) ||
      !llvm::all_of_zip(
          shapeOf(tile.getInput1()), shapeOf(tile),
          [](int64_t from, int64_t to) { return from == 1 || from == to; }))
    return;
  uses.pop_back_val()->set(tile.getInput1());
  for (OpOperand *use : uses)
    use->get().setType(cast<RankedTensorType>(use->get().getType())
                           .clone(shapeOf(tile.getInput1())));
}

/// Some exporters spell broadcasting out, which would hide that a value has
/// one element a row.
static void broadcastTiles(Operation *op) {
  MutableArrayRef<OpOperand> operands = broadcastOperands(op);
  auto isWhole = [&](OpOperand &operand) {
    return shapeOf(operand.get()) == shapeOf(op->getResult(0));
  };
  for (OpOperand &operand : operands)
    if (llvm::count_if(operands, isWhole) > isWhole(operand))
      dropTile(operand);
}

/// A batched matmul whose rhs is one matrix, repeated, is one GEMM with more
/// rows.
static void shareRhs(tosa::MatMulOp op) {
  OpBuilder builder(op);
  auto tile = op.getB().getDefiningOp<tosa::TileOp>();
  if (!tile || tile.getInput1().getType().getShape() !=
                   ArrayRef<int64_t>{1, tile.getType().getDimSize(1),
                                     tile.getType().getDimSize(2)})
    return;
  auto result = cast<RankedTensorType>(op.getType());
  int64_t rows = result.getDimSize(0) * result.getDimSize(1);
  op.getAMutable().set(reshape(builder, op.getA(),
                               {1, rows, tile.getType().getDimSize(1)},
                               op.getLoc()));
  op.getBMutable().set(tile.getInput1());
  op->getResult(0).setType(result.clone({1, rows, result.getDimSize(2)}));

  builder.setInsertionPointAfter(op);
  Value after = reshape(builder, op, result.getShape(), op.getLoc());
  op->getResult(0).replaceAllUsesExcept(after, after.getDefiningOp());
}

/// Products of two f16 are exact in f32, so widening them first gains
/// nothing.
static void narrowOperands(tosa::MatMulOp op) {
  OpBuilder builder(op);
  auto narrow = [](Value value) -> Value {
    for (size_t i = 0; i < kMaxChainLength; ++i) {
      auto view = value.getDefiningOp<tosa::ReshapeOp>();
      if (!view)
        break;
      value = view.getInput1();
    }
    auto widening = value.getDefiningOp<tosa::CastOp>();
    bool fits = widening && getElementTypeOrSelf(widening.getInput()).isF16() &&
                getElementTypeOrSelf(value).isF32();
    return fits ? widening.getInput() : Value();
  };
  std::array halves{narrow(op.getA()), narrow(op.getB())};
  if (!halves[0] || !halves[1])
    return;
  auto type = RankedTensorType::get({1}, builder.getF16Type());
  Value zero =
      tosa::ConstOp::create(builder, op.getLoc(), type,
                            cast<ElementsAttr>(builder.getZeroAttr(type)));
  for (auto [i, half] : llvm::enumerate(halves)) {
    op->setOperand(
        i, reshape(builder, half,
                   cast<ShapedType>(op->getOperand(i).getType()).getShape(),
                   op.getLoc()));
    op->setOperand(i + 2, zero);
  }
}

/// Two successive reductions of adjacent axes are one, of rows that span both.
/// Returns the first reduction, if `second` has taken over its work.
static Operation *joinReductions(Operation *second, const Target &target) {
  std::optional<Reduction> outer = reductionOf(second);
  if (!outer || outer->op == ReduceOp::Argmax)
    return nullptr;
  // In another order of its factors, a product of floats may overflow.
  if (outer->op == ReduceOp::Product &&
      isa<FloatType>(getElementTypeOrSelf(second->getResult(0))))
    return nullptr;
  Value between = second->getOperand(0);
  while (between.hasOneUse() && keepsOrder(between.getDefiningOp()))
    between = between.getDefiningOp()->getOperand(0);
  Operation *first = between.getDefiningOp();
  std::optional<Reduction> inner = first ? reductionOf(first) : std::nullopt;
  if (!inner || !between.hasOneUse() || inner->op != outer->op ||
      inner->ignoreNan != outer->ignoreNan)
    return nullptr;
  Value input = first->getOperand(0), result = second->getResult(0);
  TensorSpec from = specOf(input.getType()), to = specOf(result.getType());
  RowShape early = RowShape::along(from.shape, inner->axis),
           late = RowShape::along(specOf(second->getOperand(0).getType()).shape,
                                  outer->axis),
           both{late.outer, early.length * late.length, late.inner};
  if ((early.inner != late.inner && early.outer != late.outer) ||
      !fitOneRowDispatch(both, target))
    return nullptr;

  OpBuilder builder(second);
  second->setOperand(0, reshape(builder, input,
                                {both.outer, both.length, both.inner},
                                first->getLoc()));
  second->setAttr("axis", builder.getI32IntegerAttr(1));
  result.setType(cast<RankedTensorType>(result.getType())
                     .clone({both.outer, 1, both.inner}));
  builder.setInsertionPointAfter(second);
  Value restored = reshape(builder, result, to.shape, second->getLoc());
  result.replaceAllUsesExcept(restored, restored.getDefiningOp());
  return first;
}

/// Erases what the rewrites left unused. A dead user would keep its producers
/// from being fused, and a dead constant may be of a type that has no kernels.
static void eraseBypassed(ModuleOp module,
                          const DenseSet<Operation *> &others = {}) {
  DenseSet<Operation *> constants = findConstantOps(module);
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (!op->use_empty())
      return;
    std::optional<Operator> described = operatorOf(op);
    if (others.contains(op) ||
        isa<tosa::ConstOp, tosa::IdentityOp, tosa::ReshapeOp, tosa::TileOp,
            tosa::TransposeOp>(op) ||
        (described && (isa<tosa::CastOp>(op) ||
                       (constants.contains(op) && isFloat(described->type)))))
      op->erase();
  });
}

bool tosagpu::mayCopyWeights(ModuleOp module) {
  // Programs with variables come in sets too, as a prefill and a decode do.
  if (!llvm::hasSingleElement(module.getOps<func::FuncOp>()) ||
      !module.getOps<tosa::VariableOp>().empty())
    return false;
  constexpr uint64_t kMaxBytes = uint64_t{2} << 30;
  uint64_t bytes = 0;
  DenseSet<Attribute> seen;
  module.walk([&](tosa::ConstOp constant) {
    if (storageOf(getElementTypeOrSelf(constant)) &&
        seen.insert(constant.getValues()).second)
      bytes += specOf(constant.getType()).bytes();
  });
  return bytes <= kMaxBytes;
}

void tosagpu::simplify(ModuleOp module, const Target &target, Fuse fuse) {
  module.walk(foldNumber);
  if (fuse == Fuse::Yes)
    formAttention(module);
  module.walk([&](Operation *op) {
    broadcastTiles(op);
    flattenExperts(op);
    auto matmul = dyn_cast<tosa::MatMulOp>(op);
    if (!matmul)
      return;
    shareRhs(matmul);
    // Casts keep f16 subnormals, so they stay on a target whose conversions
    // flush them. Vulkan's matrix units still may, as TOSA allows a cast to.
    if (target.features.half == target.features.halfSubnormals)
      narrowOperands(matmul);
  });
  eraseBypassed(module);
  sinkTransposes(module, target);
  eraseBypassed(module);
  if (fuse == Fuse::No)
    return;

  selectHalves(module);
  bool mayCopy = mayCopyWeights(module);
  for (auto function : module.getOps<func::FuncOp>()) {
    mergeProjections(function, target, mayCopy);
    scatterRows(function);
  }
  widenLate(module);
  // This changes how sums round, within TOSA's bounds.
  DenseSet<Operation *> joined;
  module.walk(
      [&](Operation *op) { joined.insert(joinReductions(op, target)); });
  eraseBypassed(module, joined);
}
