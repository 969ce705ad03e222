//===- MergeProjections.cpp - Q, K and V from one GEMM --------------------===//
//
// Together they fill the device with larger tiles. The weights are joined on
// loading, and attention reads each part of the result by its strides.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// A matmul by constant weights, perhaps with a bias and then a cast.
struct Projection {
  tosa::MatMulOp matmul;
  Value bias, result;
  /// From `result` to the attention, the last first.
  Path views;

  int64_t columns() { return matmul.getType().getDimSize(2); }
  /// Equal for those that can merge.
  auto kind() {
    Value lhs = findView(matmul.getA(), std::mem_fn(&Layout::isDense)).base;
    return std::tuple(lhs, matmul.getA().getType(),
                      matmul.getType().getElementType(),
                      getElementTypeOrSelf(result));
  }
};

} // namespace

static std::optional<Projection>
findProjection(Value value, const DenseSet<Operation *> &constants) {
  Block *block = value.getParentBlock();
  auto producer = [&]() -> Operation * {
    return value.hasOneUse() && value.getParentBlock() == block
               ? value.getDefiningOp()
               : nullptr;
  };
  auto skip = [&](bool (*matches)(Operation *)) {
    Path path;
    while (path.size() < kMaxChainLength && matches(producer()))
      value = path.emplace_back(producer())->getOperand(0);
    return path;
  };
  Projection found{.views = skip(isView)};
  found.result = value;
  if (isa_and_present<tosa::CastOp>(producer()))
    value = producer()->getOperand(0);
  skip(keepsOrder);
  if (auto add = dyn_cast_if_present<tosa::AddOp>(producer())) {
    unsigned bias = constants.contains(add.getInput2().getDefiningOp());
    found.bias = add->getOperand(bias);
    value = add->getOperand(1 - bias);
    if (value.getType() != add.getType())
      return std::nullopt;
  }
  skip(keepsOrder);
  found.matmul = dyn_cast_if_present<tosa::MatMulOp>(producer());
  if (!found.matmul || found.matmul.getType().getDimSize(0) != 1 ||
      !isa<Float16Type, BFloat16Type, Float32Type>(
          getElementTypeOrSelf(found.matmul.getB())) ||
      !findView(found.matmul.getB()).base.getDefiningOp<tosa::ConstOp>())
    return std::nullopt;
  if (found.bias) {
    ArrayRef<int64_t> shape = shapeOf(found.bias);
    if (!constants.contains(found.bias.getDefiningOp()) || shape.empty() ||
        shape.back() != found.columns() ||
        llvm::product_of(shape) != found.columns())
      return std::nullopt;
  }
  return found;
}

static void merge(MutableArrayRef<Projection> parts, AttentionOp attention,
                  const Target &target) {
  tosa::MatMulOp first = parts[0].matmul;
  int64_t m = first.getType().getDimSize(1),
          k = first.getA().getType().getDimSize(2), n = 0;
  for (Projection &part : parts)
    n += part.columns();
  if (std::max(m, k) * n * sizeof(float) >
      std::min(target.maxAllocationBytes / 2, kMaxTensorBytes))
    return;

  ImplicitLocOpBuilder builder(
      FusedLoc::get(
          attention.getContext(),
          llvm::map_to_vector(
              parts, [](Projection &part) { return part.matmul.getLoc(); })),
      attention);
  auto transposed = [&](Value matrix) -> Value {
    auto type = cast<RankedTensorType>(matrix.getType());
    return tosa::TransposeOp::create(
        builder, type.clone({1, type.getDimSize(2), type.getDimSize(1)}),
        matrix, ArrayRef<int32_t>{0, 2, 1});
  };
  auto sums = cast<RankedTensorType>(first.getType()).clone({1, m, n});
  Value weights = tosa::ConcatOp::create(
      builder, first.getB().getType().clone({1, n, k}),
      llvm::map_to_vector(
          parts, [&](Projection &it) { return transposed(it.matmul.getB()); }),
      1);
  Value all =
      tosa::MatMulOp::create(builder, sums, first.getA(), transposed(weights),
                             first.getAZp(), first.getBZp());
  if (llvm::any_of(parts, [](Projection &part) { return !!part.bias; })) {
    auto biasOf = [&](Projection &part) -> Value {
      RankedTensorType row = sums.clone({1, 1, part.columns()});
      if (part.bias)
        return reshape(builder, part.bias, row.getShape(), builder.getLoc());
      // Adding minus zero changes no number.
      Attribute none = builder.getFloatAttr(row.getElementType(), -0.0);
      return tosa::ConstOp::create(builder, row,
                                   DenseElementsAttr::get(row, none));
    };
    Value bias = tosa::ConcatOp::create(builder, sums.clone({1, 1, n}),
                                        llvm::map_to_vector(parts, biasOf), 2);
    all = tosa::AddOp::create(builder, sums, all, bias);
  }
  RankedTensorType results = sums.clone(getElementTypeOrSelf(parts[0].result));
  if (results != sums)
    all = tosa::CastOp::create(builder, results, all);

  int64_t column = 0;
  for (Projection &part : parts) {
    Value own = slice(builder, all, {0, 0, column}, {1, m, part.columns()});
    part.result.replaceAllUsesWith(
        reshape(builder, own, shapeOf(part.result), builder.getLoc()));
    for (Operation *view : llvm::reverse(part.views))
      view->moveBefore(attention);
    column += part.columns();
    eraseUnusedFrom(part.result.getDefiningOp());
  }
}

void tosagpu::mergeProjections(Operation *function, const Target &target) {
  DenseSet<Operation *> constants = findConstantOps(function);
  // Within a branch or a loop, the weights would be joined each time.
  for (AttentionOp attention : function->getRegion(0).getOps<AttentionOp>()) {
    SmallVector<Projection> parts;
    for (Value operand : attention->getOperands().take_front(3))
      if (std::optional<Projection> part = findProjection(operand, constants))
        parts.push_back(*part);
    if (parts.size() < 2)
      continue;
    // In cross-attention, the queries have another source.
    auto kind = parts.back().kind();
    llvm::erase_if(parts, [&](Projection &it) { return it.kind() != kind; });
    if (parts.size() > 1)
      merge(parts, attention, target);
  }
}
