//===- MergeProjections.cpp - One GEMM for those that share a lhs ---------===//
//
// Together they fill the device with larger tiles. The weights are joined on
// loading, and the users read each part of the result by its strides.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// A matmul by constant weights, perhaps with a bias and then a cast.
struct Projection {
  tosa::MatMulOp matmul;
  Value bias, result;

  int64_t columns() { return matmul.getType().getDimSize(2); }
  /// Equal for those that can merge.
  auto kind() {
    Value lhs = findView(matmul.getA(), std::mem_fn(&Layout::isDense)).base;
    return std::tuple(lhs, Type(matmul.getA().getType()),
                      matmul.getType().getElementType(),
                      getElementTypeOrSelf(result));
  }
};

} // namespace

static Operation *onlyUserOf(Value value) {
  return value.hasOneUse() &&
                 value.user_begin()->getBlock() == value.getParentBlock()
             ? *value.user_begin()
             : nullptr;
}

/// Where `value` is after the operations that `match`, as long as each is all
/// that uses it.
static Value after(Value value, bool (*matches)(Operation *)) {
  for (size_t i = 0; i < kMaxChainLength && matches(onlyUserOf(value)); ++i)
    value = onlyUserOf(value)->getResult(0);
  return value;
}

/// Whether `value` takes at most so many operations, counted along every path.
static bool isShort(Value value, size_t &budget) {
  if (budget == 0)
    return false;
  --budget;
  return llvm::all_of(value.getDefiningOp()->getOperands(),
                      [&](Value operand) { return isShort(operand, budget); });
}

static std::optional<Projection>
findProjection(tosa::MatMulOp matmul, const DenseSet<Operation *> &constants) {
  if (matmul.getType().getDimSize(0) != 1 ||
      !isa<Float16Type, BFloat16Type, Float32Type>(
          getElementTypeOrSelf(matmul.getB())) ||
      !findView(matmul.getB()).base.getDefiningOp<tosa::ConstOp>() ||
      constants.contains(matmul))
    return std::nullopt;

  Projection found{.matmul = matmul, .result = after(matmul, keepsOrder)};
  if (auto add = dyn_cast_if_present<tosa::AddOp>(onlyUserOf(found.result))) {
    found.bias = add->getOperand(add.getInput1() == found.result);
    if (found.result.getType() != add.getType())
      return std::nullopt;
    found.result = after(add, keepsOrder);
  }
  if (auto cast = dyn_cast_if_present<tosa::CastOp>(onlyUserOf(found.result)))
    found.result = cast;
  if (found.bias) {
    ArrayRef<int64_t> shape = shapeOf(found.bias);
    size_t budget = kMaxChainLength;
    if (!constants.contains(found.bias.getDefiningOp()) ||
        !isShort(found.bias, budget) || shape.empty() ||
        shape.back() != found.columns() ||
        llvm::product_of(shape) != found.columns())
      return std::nullopt;
  }
  return found;
}

/// The last operation that the part's own kernel could take on, or null. After
/// a merged GEMM that work is another kernel, which pays only if the parts
/// share it, as a gate and its values do.
static Operation *endOfEpilogue(const Projection &part) {
  Value value = after(part.result, keepsOrder);
  if (llvm::any_of(value.getUsers(), llvm::IsaPred<func::ReturnOp>))
    return part.matmul;
  Operation *end = nullptr;
  auto isElementwise = [](Operation *op) { return operatorOf(op).has_value(); };
  for (size_t i = 0; i < kMaxChainLength && !value.use_empty() &&
                     !value.hasNUsesOrMore(kMaxChainLength) &&
                     llvm::all_of(value.getUsers(), isElementwise);
       ++i) {
    end = *value.user_begin();
    value = after(end->getResult(0), keepsOrder);
  }
  return end;
}

/// The value again, where `builder` is. It follows from constants alone.
static Value repeatConstant(OpBuilder &builder, Value value,
                            IRMapping &repeated) {
  if (!repeated.contains(value)) {
    Operation *op = value.getDefiningOp();
    for (Value operand : op->getOperands())
      repeatConstant(builder, operand, repeated);
    builder.clone(*op, repeated);
  }
  return repeated.lookup(value);
}

static void merge(MutableArrayRef<Projection> parts, const Target &target) {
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
          first.getContext(),
          llvm::map_to_vector(
              parts, [](Projection &part) { return part.matmul.getLoc(); })),
      first);
  IRMapping repeated;
  auto flipped = [&](Value matrix) {
    return transposed(builder, matrix, {0, 2, 1}, builder.getLoc());
  };
  auto sums = cast<RankedTensorType>(first.getType()).clone({1, m, n});
  Value weights = tosa::ConcatOp::create(
      builder, first.getB().getType().clone({1, n, k}),
      llvm::map_to_vector(parts,
                          [&](Projection &it) {
                            return flipped(repeatConstant(
                                builder, it.matmul.getB(), repeated));
                          }),
      1);
  Value all =
      tosa::MatMulOp::create(builder, sums, first.getA(), flipped(weights),
                             first.getAZp(), first.getBZp());
  if (llvm::any_of(parts, [](Projection &part) { return !!part.bias; })) {
    auto biasOf = [&](Projection &part) -> Value {
      RankedTensorType row = sums.clone({1, 1, part.columns()});
      if (part.bias)
        return reshape(builder, repeatConstant(builder, part.bias, repeated),
                       row.getShape(), builder.getLoc());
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
    column += part.columns();
  }
  for (Projection &part : parts)
    eraseUnusedFrom(part.result.getDefiningOp());
}

void tosagpu::mergeProjections(Operation *function, const Target &target,
                               bool mayCopyWeights) {
  // With so few rows, GEMVs merge as they are, and keep their epilogues.
  constexpr int64_t kFewRows = 8;
  DenseSet<Operation *> constants = findConstantOps(function);
  llvm::MapVector<std::pair<decltype(Projection().kind()), Operation *>,
                  SmallVector<Projection>>
      kinds;
  // Within a branch or a loop, the weights would be joined each time.
  for (auto matmul : function->getRegion(0).getOps<tosa::MatMulOp>()) {
    std::optional<Projection> part = findProjection(matmul, constants);
    if (!part)
      continue;
    // The same model may need the weights of the others apart, for few rows.
    bool mergesAlways =
        isa_and_present<AttentionOp>(onlyUserOf(after(part->result, isView)));
    if (mergesAlways ||
        (mayCopyWeights && matmul.getType().getDimSize(1) > kFewRows))
      kinds[{part->kind(), endOfEpilogue(*part)}].push_back(*part);
  }
  for (auto &parts : llvm::make_second_range(kinds))
    if (parts.size() > 1)
      merge(parts, target);
}
