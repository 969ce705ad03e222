//===- SelectHalves.cpp - Rotations without a CONCAT ----------------------===//
//
// A rotary embedding slices a tensor in two, computes each half of the result
// from both, and concatenates those. No kernel fuses across a CONCAT. But it
// equals a SELECT between the two halves, each repeated, which all kernels
// fuse.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace tosagpu;

/// Each element computes both halves, so they must be short.
static constexpr size_t kMaxOperations = 14;

namespace {

/// The elementwise work that only one input of a CONCAT needs.
struct Half {
  Half(Value input, Operation *concat) : input(input), concat(concat) {
    visit(input);
  }

  void visit(Value value) {
    Operation *op = value.getDefiningOp();
    if (specOf(value.getType()).shape != specOf(input.getType()).shape)
      return;
    if (!op || !value.hasOneUse() || op->getBlock() != concat->getBlock() ||
        broadcastOperands(op).empty() || isa<tosa::RescaleOp>(op) ||
        operations.size() > kMaxOperations) {
      if (Value base = findView(value).base; specOf(base.getType()).elements() >
                                             specOf(value.getType()).elements())
        sliced.insert(base);
      return;
    }
    operations.push_back(op);
    for (OpOperand &operand : broadcastOperands(op))
      visit(operand.get());
  }

  Value input;
  Operation *concat;
  /// Users come before their operands.
  SmallVector<Operation *> operations;
  /// The tensors of which it reads a part.
  DenseSet<Value> sliced;
};

} // namespace

/// The CONCAT's axis becomes two, of which the outer tells the halves apart.
static void rewrite(tosa::ConcatOp concat, ArrayRef<Value> inputs,
                    ArrayRef<Operation *> operations) {
  ImplicitLocOpBuilder builder(concat.getLoc(), concat);
  auto withAxis = [&](Shape shape, int64_t extent) {
    shape.insert(shape.begin() + concat.getAxis(), extent);
    return shape;
  };
  Shape half = specOf(inputs[0].getType()).shape, both = withAxis(half, 2),
        pair = withAxis(Shape(half.size(), 1), 2);
  auto retyped = [&](Value value) {
    return cast<RankedTensorType>(value.getType()).clone(both);
  };

  IRMapping widened;
  auto widen = [&](Value value) {
    if (widened.contains(value))
      return widened.lookup(value);
    Shape shape = specOf(value.getType()).shape;
    Value result = reshape(builder, value, withAxis(shape, 1), concat.getLoc());
    if (shape == half)
      result = tosa::TileOp::create(builder, retyped(value), result,
                                    tosa::getTosaConstShape(builder, pair));
    widened.map(value, result);
    return result;
  };
  for (Operation *op : llvm::reverse(operations)) {
    auto operands =
        llvm::map_to_vector(broadcastOperands(op), [&](OpOperand &operand) {
          return widen(operand.get());
        });
    Operation *copy = builder.clone(*op);
    copy->setOperands(0, operands.size(), operands);
    copy->getResult(0).setType(retyped(op->getResult(0)));
    widened.map(op->getResult(0), copy->getResult(0));
  }
  auto flags = RankedTensorType::get(pair, builder.getI1Type());
  Value isFirst = tosa::ConstOp::create(
            builder, flags, DenseElementsAttr::get(flags, {true, false})),
        first = widen(inputs[0]), second = widen(inputs[1]),
        chosen = tosa::SelectOp::create(builder, first.getType(), isFirst,
                                        first, second);
  concat.replaceAllUsesWith(reshape(
      builder, chosen, specOf(concat.getType()).shape, concat.getLoc()));
  SmallVector<Value> joined(concat.getInput1());
  concat.erase();
  for (auto [stacked, input] : llvm::zip_equal(joined, inputs))
    if (stacked != input)
      stacked.getDefiningOp()->erase();
  for (Operation *op : operations)
    op->erase();
}

/// The operand of the RESHAPE that gives `input` its `axis`, as in a stack.
static Value unstacked(Value input, size_t axis) {
  auto added = input.getDefiningOp<tosa::ReshapeOp>();
  if (!added || !input.hasOneUse())
    return {};
  Shape shape = specOf(added.getInput1().getType()).shape;
  shape.insert(shape.begin() + std::min(axis, shape.size()), 1);
  return shape == specOf(input.getType()).shape ? added.getInput1() : Value();
}

void tosagpu::selectHalves(ModuleOp module) {
  module.walk([](tosa::ConcatOp concat) {
    SmallVector<Value> inputs(concat.getInput1());
    if (inputs.size() != 2 || inputs[0].getType() != inputs[1].getType() ||
        !bufferTypeOf(concat.getType()) ||
        concat.getType().getRank() >= kMaxRank)
      return;
    if (SmallVector<Value> inner{unstacked(inputs[0], concat.getAxis()),
                                 unstacked(inputs[1], concat.getAxis())};
        inner[0] && inner[1])
      inputs = inner;
    Half first(inputs[0], concat), second(inputs[1], concat);
    SmallVector<Operation *> operations = first.operations;
    operations.append(second.operations);
    // Halves that are only moved gain nothing, unless work on them follows.
    bool isComputed = !operations.empty() ||
                      llvm::all_of(concat->getUsers(), [](Operation *user) {
                        return !broadcastOperands(user).empty();
                      });
    if (isComputed && operations.size() <= kMaxOperations &&
        llvm::any_of(first.sliced,
                     [&](Value base) { return second.sliced.contains(base); }))
      rewrite(concat, inputs, operations);
  });
}
