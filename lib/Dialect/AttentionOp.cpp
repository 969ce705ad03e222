//===- AttentionOp.cpp - Attention's verifier -----------------------------===//

#include "Dialect/TosaGpu.h"
#include "Kernels/Attention/AttentionCore.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

static bool broadcasts(Value value, ArrayRef<int64_t> shape) {
  return llvm::all_of_zip(
      specOf(value.getType()).shape, shape,
      [](int64_t own, int64_t whole) { return own == 1 || own == whole; });
}

static bool isOneElement(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && bufferTypeOf(type) &&
         tensor.getShape() == ArrayRef<int64_t>{1};
}

static bool isScoreExpression(Region &region, ValueRange terms) {
  if (region.empty())
    return terms.empty();
  Block &block = region.front();
  SmallVector<Type> elements{Float32Type::get(region.getContext())};
  for (Value term : terms)
    elements.push_back(getElementTypeOrSelf(term));
  auto isElementwise = [](Operation &op) {
    return isa<tosa::TosaDialect>(op.getDialect()) && op.getNumResults() == 1 &&
           !op.getNumRegions() && isOneElement(op.getResult(0).getType());
  };
  return llvm::all_of_zip(block.getArgumentTypes(), elements,
                          [](Type type, Type element) {
                            return isOneElement(type) &&
                                   getElementTypeOrSelf(type) == element;
                          }) &&
         isa<tosa::YieldOp>(block.back()) &&
         block.back().getNumOperands() == 1 &&
         llvm::all_of(block.without_terminator(), isElementwise);
}

LogicalResult AttentionOp::verifyRegions() {
  int64_t rank = getType().getRank();
  for (Type type :
       llvm::concat<Type>(getOperandTypes(), (*this)->getResultTypes()))
    if (!bufferTypeOf(type) || cast<ShapedType>(type).getRank() != rank ||
        rank < 2 || specOf(type).elements() == 0)
      return emitOpError("needs tensors of one rank, which is at least 2, with "
                         "stored elements");

  TensorSpec query = specOf(getQuery().getType()),
             keys = specOf(getKeys().getType()),
             values = specOf(getValues().getType());
  auto with = [](Shape shape, int64_t rows, int64_t columns) {
    shape.end()[-2] = rows;
    shape.back() = columns;
    return shape;
  };
  int64_t m = query.shape.end()[-2], k = query.shape.back(),
          n = keys.shape.end()[-2], width = values.shape.back();
  auto isTerm = [&](Value term) {
    return broadcasts(term, with(query.shape, m, n));
  };
  if (keys.shape.back() != k ||
      !broadcasts(getKeys(), with(query.shape, n, k)) ||
      values.shape != with(keys.shape, n, width) ||
      getType().getShape() != ArrayRef(with(query.shape, m, width)) ||
      !llvm::all_of(getOperands().drop_front(3), isTerm))
    return emitOpError("has shapes that do not agree");
  if (keys.type != query.type || values.type != query.type ||
      std::max(k, width) > AttentionCore::kMaxHead ||
      std::gcd(k, width) * byteSize(query.type) % kTmaAlignment)
    return emitOpError("needs heads of one type, of up to 256 elements and "
                       "multiples of 16 bytes");
  if (!getScale().isNormal() || getScale().isNegative())
    return emitOpError("needs a positive scale");
  if (!isScoreExpression(getModify(), getModifyTerms()) ||
      !isScoreExpression(getMask(), getMaskTerms()))
    return emitOpError("needs regions that compute one element from an f32 and "
                       "from their terms");
  return success();
}
