//===- Check.cpp - The vocabulary of the operators' rules -----------------===//

#include "Import/Rules/Check.h"

#include "Import/Constants.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

Diagnostic &tosagpu::operator<<(Diagnostic &diagnostic, Listed list) {
  diagnostic << "[";
  llvm::interleaveComma(list.values, diagnostic, [&](int64_t value) {
    diagnostic << (ShapedType::isDynamic(value) ? "?" : std::to_string(value));
  });
  return diagnostic << "]";
}

Shape tosagpu::extentsOf(Value shape) {
  auto extents = constantElements(shape).getValues<int64_t>();
  return {extents.begin(), extents.end()};
}

bool tosagpu::isTosaTensor(Type type) {
  Type element = getElementTypeOrSelf(type);
  return isa<TensorType>(type) && element.isIntOrFloat() &&
         !element.isSignedInteger();
}

bool tosagpu::isEmptyTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.hasStaticShape() &&
         llvm::is_contained(tensor.getShape(), 0);
}

uint64_t tosagpu::bytesOnDevice(Type type) {
  auto tensor = cast<RankedTensorType>(type);
  // An i4 takes a byte, and an i48 eight.
  uint64_t bytes =
      llvm::PowerOf2Ceil(std::max(8U, widthOf(tensor.getElementType()))) / 8;
  return sizeBound(tensor.getShape(), bytes);
}

bool tosagpu::isLargeTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.hasStaticShape() &&
         bytesOnDevice(type) > kMaxTensorBytes;
}

bool tosagpu::isGemm(Operation *op) {
  return isa<tosa::MatMulOp, tosa::Conv2DOp, tosa::Conv3DOp,
             tosa::DepthwiseConv2DOp, tosa::TransposeConv2DOp>(op);
}

static bool isComputable(Type type) {
  Type element = getElementTypeOrSelf(type);
  return isTosaTensor(type) && !isa<Float8E8M0FNUType>(element) &&
         llvm::is_contained({1U, 8U, 16U, 32U, 64U}, widthOf(element));
}

bool tosagpu::isElementwiseLeftover(Operation *op) {
  return (isFromDialect(op, "arith") || isFromDialect(op, "math")) &&
         op->hasTrait<OpTrait::Elementwise>() && op->getNumResults() == 1 &&
         isComputable(op->getResult(0).getType()) &&
         llvm::all_of(op->getOperandTypes(), isComputable);
}

Shape tosagpu::broadcastShape(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  Shape shape;
  for (auto [extent, other] : llvm::zip_equal(a, b))
    shape.push_back(extent == 1 ? other : extent);
  return shape;
}

bool Check::domain(Value value, StringRef role, Domain domain) {
  Type type = elementOf(value);
  bool isBool = type.isInteger(1);
  auto expect = [&](bool holds, StringRef expected) {
    return that(holds, "expects ", role, " to hold ", expected, ", but got ",
                type);
  };
  switch (domain) {
  case Domain::Any:
    return true;
  case Domain::Bool:
    return expect(isBool, "booleans");
  case Domain::Bits:
    return expect(type.isInteger(), "integers or booleans");
  case Domain::Integer:
    return expect(type.isInteger() && !isBool, "integers");
  case Domain::Float:
    return expect(type.isFloat(), "floats");
  case Domain::Number:
    return expect(type.isIntOrFloat() && !isBool, "integers or floats");
  case Domain::Scalar:
    return expect(type.isIntOrFloat(), "integers or floats");
  }
  llvm_unreachable("unknown domain");
}

bool Check::element(Value value, StringRef role, Type expected) {
  return that(elementOf(value) == expected, "expects ", role, " to hold ",
              expected, ", but got ", elementOf(value));
}

bool Check::shape(Value value, StringRef role, ArrayRef<int64_t> expected) {
  return that(shapeOf(value) == expected, "expects ", role, " to have shape ",
              Listed{expected}, ", but got ", Listed{shapeOf(value)});
}

bool Check::axis(Value value, int64_t axis) {
  int64_t rank = shapeOf(value).size();
  return that(axis >= 0 && axis < rank, "expects an axis from 0 to ", rank - 1,
              ", but got ", axis);
}

bool Check::atLeast(ArrayRef<int64_t> values, StringRef role, int64_t least) {
  return that(llvm::all_of(values, [&](int64_t v) { return v >= least; }),
              "expects ", role, " to be at least ", least, ", but got ",
              Listed{values});
}

bool Check::constantWithin(Value value, StringRef role, int64_t least,
                           int64_t most) {
  DenseElementsAttr elements = constantElements(value);
  if (!elements)
    return true;
  bool isUnsigned = elementOf(value).isUnsignedInteger();
  for (auto [index, bits] : llvm::enumerate(elements.getValues<APInt>())) {
    int64_t number = (isUnsigned ? bits.zext(bits.getBitWidth() + 1) : bits)
                         .trySExtValue()
                         .value_or(INT64_MAX);
    if (!that(number >= least && number <= most, "expects ", role,
              " to lie from ", least, " to ", most, ", but element ", index,
              " is ", number))
      return false;
    if (elements.isSplat())
      break;
  }
  return true;
}

bool Check::zeroPoint(Value zeroPoint, StringRef role, Value tensor) {
  Type type = elementOf(tensor);
  if (!sameStorage(elementOf(zeroPoint), type))
    return element(zeroPoint, role, type);
  if (!shape(zeroPoint, role, {1}))
    return false;
  DenseElementsAttr elements = constantElements(zeroPoint);
  if (!elements || type.isInteger(8))
    return true;
  bool isZero = type.isFloat() ? elements.getSplatValue<APFloat>().isZero()
                               : elements.getSplatValue<APInt>().isZero();
  return that(isZero, "expects ", role, " to be zero for ", type, ", but got ",
              elements.getSplatValue<Attribute>());
}

bool Check::infer(Value value, StringRef role, ArrayRef<int64_t> shape) {
  auto declared = cast<TensorType>(value.getType());
  if (declared.hasRank() &&
      failed(verifyCompatibleShape(declared.getShape(), shape)))
    return this->shape(value, role, shape);
  value.setType(declared.clone(shape));
  return true;
}

bool Check::inferLike(Value value, StringRef role, Type type) {
  auto tensor = cast<RankedTensorType>(type);
  return element(value, role, tensor.getElementType()) &&
         infer(value, role, tensor.getShape());
}

bool Check::reshapes(Value input, Shape &shape) {
  int64_t elements = llvm::product_of(shapeOf(input));
  const Shape written = shape;
  auto open = llvm::find(shape, kInferred);
  if (open != shape.end())
    *open = 1;
  // Only an empty tensor has an extent of 0, and then no other follows from it.
  int64_t least = elements == 0 && open == shape.end() ? 0 : 1;
  if (!that(llvm::all_of(shape, [&](int64_t v) { return v >= least; }),
            "expects positive extents and at most one -1, but got ",
            Listed{written}))
    return false;

  uint64_t given = 1;
  for (uint64_t extent : shape)
    given = llvm::SaturatingMultiply(given, extent);
  if (open != shape.end() && elements % given == 0) {
    *open = static_cast<int64_t>(elements / given);
    return true;
  }
  return that(std::cmp_equal(given, elements), "expects a shape of ", elements,
              " elements, but got ", Listed{written});
}

bool Check::yields(ArrayRef<int64_t> shape, Type elementType) {
  return element(op->getResult(0), "the result", elementType) && yields(shape);
}
