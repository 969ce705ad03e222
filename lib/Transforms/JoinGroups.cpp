//===- JoinGroups.cpp - One convolution for all its groups ----------------===//
//
// TOSA has no groups, so exporters slice the input, convolve each slice, and
// concatenate the results.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/Groups.h"
#include "Transforms/Operators.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace tosagpu;

/// Where the elements of `value` lie in `base`, if only views lead from that.
static std::optional<Layout> layoutIn(Value base, Value value) {
  Path path;
  for (; value != base; value = path.back()->getOperand(0)) {
    if (!isView(value.getDefiningOp()) || path.size() == kMaxChainLength)
      return std::nullopt;
    path.push_back(value.getDefiningOp());
  }
  return layoutAlong(base, path);
}

static Shape shapeInOrder(Value value, ArrayRef<int32_t> order) {
  return ArrayRef(
      applyPermutation(shapeOf(value), llvm::to_vector_of<int64_t>(order)));
}

/// Whether `parts` are consecutive slices along `axis`, from the origin on, of
/// `base` in this `order` of its axes.
static bool areSlicesOf(Value base, ArrayRef<int32_t> order,
                        ArrayRef<Value> parts, size_t axis) {
  Shape stored = shapeOf(base), part = shapeOf(parts[0]), starts(part.size());
  if (stored.size() != part.size())
    return false;
  Shape whole = shapeInOrder(base, order);
  if (whole[axis] != part[axis] * std::ssize(parts) ||
      !llvm::all_of_zip(part, whole, std::less_equal()))
    return false;
  Layout all =
      *Layout::dense(llvm::product_of(stored)).transposed(stored, order);
  return llvm::all_of(llvm::enumerate(parts), [&](auto numbered) {
    starts[axis] = numbered.index() * part[axis];
    std::optional<Layout> wanted = all.sliced(whole, starts, part),
                          found = layoutIn(base, numbered.value());
    return wanted && found && wanted->constants() == found->constants();
  });
}

/// The tensor that `parts` were cut from along `axis`, or null. Exporters cut
/// with the channels first or last.
static Value uncut(ImplicitLocOpBuilder &builder, ArrayRef<Value> parts,
                   size_t axis) {
  Shape shape = shapeOf(parts[0]);
  shape[axis] *= std::ssize(parts);
  SmallVector<SmallVector<int32_t>> orders{
      llvm::to_vector(llvm::seq<int32_t>(std::ssize(shape)))};
  if (shape.size() == 4)
    orders.push_back({0, 2, 3, 1});
  for (ArrayRef<int32_t> order : orders) {
    Value base = parts[0];
    for (size_t depth = 0;
         depth < kMaxChainLength && isView(base.getDefiningOp()); ++depth) {
      base = base.getDefiningOp()->getOperand(0);
      if (!areSlicesOf(base, order, parts, axis))
        continue;
      Shape whole = shapeInOrder(base, order);
      if (!llvm::is_sorted(order))
        base = transposed(builder, base, order, builder.getLoc());
      // A margin that no window reaches may have been trimmed too.
      return whole == shape ? base
                            : slice(builder, base, Shape(shape.size()), shape);
    }
  }
  return {};
}

/// Weights or biases, one group after another.
static Value stacked(ImplicitLocOpBuilder &builder, ArrayRef<Value> parts) {
  if (Value whole = uncut(builder, parts, 0))
    return whole;
  Shape shape = shapeOf(parts[0]);
  shape[0] *= std::ssize(parts);
  RankedTensorType type =
      cast<RankedTensorType>(parts[0].getType()).clone(shape);
  if (Attribute splat = splatOf(parts[0]);
      splat && llvm::all_equal(llvm::map_range(parts, splatOf)))
    return tosa::ConstOp::create(builder, type,
                                 DenseElementsAttr::get(type, splat));
  return tosa::ConcatOp::create(builder, type, parts,
                                builder.getI32IntegerAttr(0));
}

static bool areAlike(tosa::Conv2DOp a, tosa::Conv2DOp b) {
  auto agree = [](Value x, Value y) {
    return x == y || (splatOf(x) && splatOf(x) == splatOf(y));
  };
  return a.getProperties() == b.getProperties() &&
         a->getOperandTypes() == b->getOperandTypes() &&
         agree(a.getInputZp(), b.getInputZp()) &&
         agree(a.getWeightZp(), b.getWeightZp()) &&
         (shapeOf(a.getBias())[0] == shapeOf(a)[3] ||
          agree(a.getBias(), b.getBias()));
}

static void join(tosa::ConcatOp concat) {
  auto groups = llvm::map_to_vector(concat.getInput1(), [](Value part) {
    return part.getDefiningOp<tosa::Conv2DOp>();
  });
  if (concat.getAxis() != 3 || groups.size() < 2 ||
      !llvm::all_of(groups,
                    [&](tosa::Conv2DOp group) {
                      return group && group->hasOneUse() &&
                             group->getBlock() == concat->getBlock() &&
                             areAlike(groups[0], group);
                    }) ||
      !llvm::all_of(groups[0]->getOperandTypes(),
                    [](Type type) { return bufferTypeOf(type); }))
    return;
  auto operands = [&](unsigned index) {
    return llvm::map_to_vector(
        groups, [&](Operation *group) { return group->getOperand(index); });
  };
  ImplicitLocOpBuilder builder(groups[0].getLoc(), concat);
  uint64_t weightBytes =
      specOf(groups[0].getWeight().getType()).bytes() * groups.size();
  Value input =
      weightBytes < kMaxTensorBytes ? uncut(builder, operands(0), 3) : Value();
  if (!input)
    return;
  Value weights = stacked(builder, operands(1)), bias = groups[0].getBias();
  if (shapeOf(bias)[0] == shapeOf(groups[0])[3])
    bias = stacked(builder, operands(2));
  Operation *whole = builder.clone(*groups[0]);
  whole->setOperands(0, 3, {input, weights, bias});
  whole->getResult(0).setType(concat.getType());
  concat->replaceAllUsesWith(whole);
  eraseUnusedFrom(concat);
}

void tosagpu::joinGroups(Operation *function) { function->walk(join); }
