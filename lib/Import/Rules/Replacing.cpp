//===- Replacing.cpp - Operations that do not outlive the import ----------===//
//
// Exporters leave a few operations of other dialects among their TOSA, and
// compute shapes where dimensions are dynamic. With every shape known, each of
// those is a constant, a view or nothing at all.
//
//===----------------------------------------------------------------------===//

#include "Import/Constants.h"
#include "Import/Rules/Check.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace tosagpu;

static bool replace(Operation *op, Value replacement) {
  op->getResult(0).replaceAllUsesWith(replacement);
  return true;
}

static bool isStatic(Value tensor) {
  return cast<ShapedType>(tensor.getType()).hasStaticShape();
}

//===----------------------------------------------------------------------===//
// Leftovers of other dialects
//===----------------------------------------------------------------------===//

static bool replaceByConstant(Operation *op, ElementsAttr values) {
  OpBuilder builder(op);
  return replace(op, tosa::ConstOp::create(builder, op->getLoc(),
                                           values.getType(), values));
}

static bool replaceConstant(Check &, arith::ConstantOp op) {
  return !isTosaTensor(op.getType()) ||
         replaceByConstant(op, cast<ElementsAttr>(op.getValue()));
}

/// Zeros stand for undefined contents, so that results repeat.
static bool replaceEmpty(Check &, tensor::EmptyOp op) {
  return !isTosaTensor(op.getType()) || !isStatic(op) ||
         replaceByConstant(
             op, cast<ElementsAttr>(Builder(op).getZeroAttr(op.getType())));
}

/// Casts that keep every bit. Others stay, and selection refuses them.
static bool replaceCast(Check &check, Operation *op) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1)
    return true;
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  if (!isTosaTensor(input.getType()) || !isTosaTensor(result.getType()) ||
      !sameStorage(elementOf(input), elementOf(result)))
    return true;
  if (!check.yields(shapeOf(input)))
    return false;
  if (input.getType() == result.getType())
    return replace(op, input);
  OpBuilder builder(op);
  return replace(op, tosa::IdentityOp::create(builder, op->getLoc(),
                                              result.getType(), input));
}

static bool replaceByReshape(Check &check, Operation *op, Shape shape) {
  Value input = op->getOperand(0);
  if (!isTosaTensor(input.getType()))
    return true;
  if (!check.atLeast(shape, "the extents", 0) ||
      !check.reshapes(input, shape) || !check.yields(shape))
    return false;
  Value extents = createShape(op, shape);
  OpBuilder builder(op);
  return replace(op, tosa::ReshapeOp::create(builder, op->getLoc(),
                                             op->getResult(0).getType(), input,
                                             extents));
}

static Shape integersOf(DenseElementsAttr elements) {
  Shape integers;
  for (const APInt &bits : elements.getValues<APInt>())
    integers.push_back(bits.trySExtValue().value_or(-1));
  return integers;
}

/// The scalar arithmetic that leads from `tensor.dim` to the extents of a
/// reshape or a slice.
static bool foldExtents(Check &check, Operation *op) {
  OpBuilder builder(op);
  SmallVector<Value> folded;
  bool isScalar = isa<tensor::FromElementsOp>(op) ||
                  op->getResult(0).getType().isIntOrIndex();
  if (!isScalar || failed(builder.tryFold(op, folded)) || folded.empty())
    return true;
  replace(op, folded[0]);
  auto constant = folded[0].getDefiningOp<arith::ConstantOp>();
  return !constant || replaceConstant(check, constant);
}

static bool replaceReshape(Check &check, tensor::ReshapeOp op) {
  DenseElementsAttr extents = constantElements(op.getShape());
  if (extents && extents.size() <= kMaxGraphRank)
    return replaceByReshape(check, op, integersOf(extents));
  return !isStatic(op) || replaceByReshape(check, op, Shape(shapeOf(op)));
}

static bool replaceCollapse(Check &check, tensor::CollapseShapeOp op) {
  Shape shape;
  for (const ReassociationIndices &group : op.getReassociationIndices())
    shape.push_back(llvm::product_of(
        shapeOf(op.getSrc()).slice(group.front(), group.size())));
  return replaceByReshape(check, op, shape);
}

/// One dynamic extent in a group follows from the others.
static bool replaceExpand(Check &check, tensor::ExpandShapeOp op) {
  Shape shape(shapeOf(op));
  for (auto [extent, group] :
       llvm::zip(shapeOf(op.getSrc()), op.getReassociationIndices())) {
    auto parts = MutableArrayRef(shape).slice(group.front(), group.size());
    if (llvm::count_if(parts, ShapedType::isDynamic) > 1)
      return true;
    int64_t rest = extent;
    for (int64_t part : parts)
      if (part > 0)
        rest /= part;
    llvm::replace(parts, ShapedType::kDynamic, rest);
  }
  return replaceByReshape(check, op, shape);
}

/// Makes the offsets, sizes and strides static, for `rewriteSlice`.
static bool checkExtractSlice(Check &check, tensor::ExtractSliceOp op) {
  auto offsets = getConstantIntValues(op.getMixedOffsets()),
       sizes = getConstantIntValues(op.getMixedSizes()),
       strides = getConstantIntValues(op.getMixedStrides());
  if (!check.supported(offsets && sizes && strides,
                       "needs offsets, sizes and strides that follow from "
                       "constants and shapes; use tosa.gather") ||
      !check.atLeast(*sizes, "the sizes", 0))
    return false;
  ArrayRef<int64_t> input = shapeOf(op.getSource());
  llvm::SmallBitVector dropped = op.getDroppedDims();
  Shape shape;
  for (auto [axis, extent, first, size, stride] :
       llvm::enumerate(input, *offsets, *sizes, *strides)) {
    int64_t last = llvm::checkedMulAdd(size - 1, stride, first).value_or(-1);
    if (!check.that(size == 0 || (std::min(first, last) >= 0 &&
                                  std::max(first, last) < extent),
                    "expects a slice inside the input's shape ", Listed{input},
                    ", but got offsets ", Listed{*offsets}, ", sizes ",
                    Listed{*sizes}, " and strides ", Listed{*strides}))
      return false;
    if (!dropped[axis])
      shape.push_back(size);
  }
  op.setStaticOffsets(*offsets);
  op.setStaticSizes(*sizes);
  op.setStaticStrides(*strides);
  op.getOffsetsMutable().clear();
  op.getSizesMutable().clear();
  op.getStridesMutable().clear();
  return check.yields(shape);
}

//===----------------------------------------------------------------------===//
// Shape arithmetic
//===----------------------------------------------------------------------===//

static bool replaceByShape(Check &check, Operation *op,
                           ArrayRef<int64_t> extents) {
  int64_t length = cast<tosa::shapeType>(op->getResult(0).getType()).getRank();
  return check.that(std::ssize(extents) == length, "expects a result of ",
                    extents.size(), " entries, but got ", length) &&
         replace(op, createShape(op, extents));
}

static bool replaceDim(Check &check, tosa::DimOp op) {
  int64_t axis = op.getAxisAttr().getInt();
  return check.axis(op.getInput1(), axis) &&
         replaceByShape(check, op, shapeOf(op.getInput1())[axis]);
}

static bool replaceConcatShape(Check &check, tosa::ConcatShapeOp op) {
  Shape extents;
  for (Value input : op.getInput())
    llvm::append_range(extents, extentsOf(input));
  return replaceByShape(check, op, extents);
}

static bool replaceSliceShape(Check &check, tosa::SliceShapeOp op) {
  DenseElementsAttr start = constantElements(op.getStart());
  DenseElementsAttr size = constantElements(op.getSize());
  if (!check.supported(start && size, "needs a constant start and size"))
    return false;
  Shape input = extentsOf(op.getInput());
  int64_t first = integersOf(start).front();
  int64_t count = integersOf(size).front();
  return check.that(first >= 0 && count > 0 &&
                        first + count <= std::ssize(input),
                    "expects a slice inside ", Listed{input},
                    ", but got start ", first, " and size ", count) &&
         replaceByShape(check, op, ArrayRef(input).slice(first, count));
}

/// An extent, or nothing where the arithmetic is undefined or overflows.
using Extent = std::optional<int64_t>;

/// The rule that applies `function` to each pair of entries. An operation with
/// one operand passes it twice.
static auto entrywise(Extent (*function)(int64_t, int64_t)) {
  return [function](Check &check, Operation *op) {
    Shape extents;
    for (auto [a, b] : llvm::zip_equal(extentsOf(op->getOperands().front()),
                                       extentsOf(op->getOperands().back()))) {
      Extent extent = function(a, b);
      Shape operands = op->getNumOperands() == 1 ? Shape{a} : Shape{a, b};
      if (!check.that(extent.has_value(), "is not defined for ",
                      Listed{operands}))
        return false;
      extents.push_back(*extent);
    }
    return replaceByShape(check, op, extents);
  };
}

static void populateShapeArithmetic(RuleSet &rules) {
  rules.add<tosa::AddShapeOp>(entrywise(llvm::checkedAdd<int64_t>));
  rules.add<tosa::SubShapeOp>(entrywise(llvm::checkedSub<int64_t>));
  rules.add<tosa::MulShapeOp>(entrywise(llvm::checkedMul<int64_t>));
  rules.add<tosa::MaxShapeOp>(
      entrywise([](int64_t a, int64_t b) { return Extent(std::max(a, b)); }));
  rules.add<tosa::MinShapeOp>(
      entrywise([](int64_t a, int64_t b) { return Extent(std::min(a, b)); }));
  rules.add<tosa::DivFloorShapeOp>(entrywise(
      [](int64_t a, int64_t b) { return a >= 0 && b > 0 ? a / b : Extent(); }));
  rules.add<tosa::DivCeilShapeOp>(entrywise([](int64_t a, int64_t b) {
    return a >= 0 && b > 0 ? llvm::divideCeilSigned(a, b) : Extent();
  }));
  rules.add<tosa::ModShapeOp>(entrywise(
      [](int64_t a, int64_t b) { return a >= 0 && b > 0 ? a % b : Extent(); }));
  rules.add<tosa::Exp2ShapeOp>(entrywise([](int64_t a, int64_t) {
    return a >= 0 && a < 63 ? int64_t{1} << a : Extent();
  }));
  rules.add<tosa::Log2FloorShapeOp>(entrywise(
      [](int64_t a, int64_t) { return a > 0 ? llvm::Log2_64(a) : Extent(); }));
  rules.add<tosa::Log2CeilShapeOp>(entrywise([](int64_t a, int64_t) {
    return a > 0 ? llvm::Log2_64_Ceil(a) : Extent();
  }));
}

void tosagpu::populateReplacingRules(RuleSet &rules) {
  rules.add<arith::ConstantOp>(replaceConstant);
  rules.add<tensor::EmptyOp>(replaceEmpty);
  rules.add<tensor::CastOp, tensor::BitcastOp, quant::StorageCastOp,
            UnrealizedConversionCastOp>(replaceCast);
  rules.add<tensor::DimOp, tensor::FromElementsOp, arith::AddIOp, arith::SubIOp,
            arith::MulIOp, arith::DivSIOp, arith::DivUIOp, arith::IndexCastOp,
            arith::RemSIOp, arith::RemUIOp, arith::MaxSIOp, arith::MinSIOp,
            arith::CeilDivSIOp, arith::FloorDivSIOp, arith::CmpIOp,
            arith::SelectOp>(foldExtents);
  rules.add<tensor::ReshapeOp>(replaceReshape);
  rules.add<tensor::CollapseShapeOp>(replaceCollapse);
  rules.add<tensor::ExpandShapeOp>(replaceExpand);
  rules.add<tensor::ExtractSliceOp>(checkExtractSlice);

  rules.add<tosa::DimOp>(replaceDim);
  rules.add<tosa::ConcatShapeOp>(replaceConcatShape);
  rules.add<tosa::SliceShapeOp>(replaceSliceShape);
  populateShapeArithmetic(rules);
}
