//===- TosaGpuDialect.cpp - Types and the key attribute -------------------===//

#include "Dialect/TosaGpu.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tosagpu;

#include "Dialect/TosaGpuDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "Dialect/TosaGpuAttrs.cpp.inc"

namespace {
/// Lets buffers hold the one stored type that is not built into MLIR.
struct MxInt8InBuffers
    : MemRefElementTypeInterface::ExternalModel<MxInt8InBuffers,
                                                tosa::mxint8Type> {};
} // namespace

void TosaGpuDialect::initialize() {
  getContext()->getOrLoadDialect<tosa::TosaDialect>();
  tosa::mxint8Type::attachInterface<MxInt8InBuffers>(*getContext());
  addAttributes<KeyAttr>();
  addOperations<
#define GET_OP_LIST
#include "Dialect/TosaGpuOps.cpp.inc"
      >();
}

/// The operation that holds a key checks its text, with KernelKey::parse.
Attribute TosaGpuDialect::parseAttribute(DialectAsmParser &parser, Type) const {
  return KeyAttr::get(getContext(), parser.getFullSymbolSpec());
}

void TosaGpuDialect::printAttribute(Attribute attribute,
                                    DialectAsmPrinter &printer) const {
  printer << cast<KeyAttr>(attribute).getText();
}

Type tosagpu::mlirTypeOf(ElementType type, MLIRContext *context) {
  switch (type) {
  case ElementType::Bool:
    return IntegerType::get(context, 1);
  case ElementType::U8:
  case ElementType::U16:
    return IntegerType::get(context, byteSize(type) * 8, IntegerType::Unsigned);
  case ElementType::F8E4M3:
    return Float8E4M3FNType::get(context);
  case ElementType::F8E5M2:
    return Float8E5M2Type::get(context);
  case ElementType::F16:
    return Float16Type::get(context);
  case ElementType::BF16:
    return BFloat16Type::get(context);
  case ElementType::F32:
    return Float32Type::get(context);
  case ElementType::F4E2M1:
    return Float4E2M1FNType::get(context);
  case ElementType::F6E2M3:
    return Float6E2M3FNType::get(context);
  case ElementType::F6E3M2:
    return Float6E3M2FNType::get(context);
  case ElementType::MxInt8:
    return tosa::mxint8Type::get(context);
  case ElementType::F8E8M0:
    return Float8E8M0FNUType::get(context);
  default:
    return IntegerType::get(context, byteSize(type) * 8);
  }
}

std::optional<ElementType> tosagpu::storageOf(Type type) {
  if (type.isSignedInteger())
    type = IntegerType::get(type.getContext(), type.getIntOrFloatBitWidth());
  if (type.isSignlessInteger(4))
    return ElementType::I8;
  if (type.isSignlessInteger(48))
    return ElementType::I64;
  // mxint8 is matched apart, since mlirTypeOf would need TOSA's dialect loaded.
  if (isa<tosa::mxint8Type>(type))
    return ElementType::MxInt8;
  for (ElementType candidate : everyValue<ElementType>())
    if (candidate != ElementType::MxInt8 &&
        type == mlirTypeOf(candidate, type.getContext()))
      return candidate;
  return std::nullopt;
}

unsigned tosagpu::significantBits(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (element.isInteger())
    return element.getIntOrFloatBitWidth();
  std::optional<ElementType> storage = storageOf(element);
  return storage ? byteSize(*storage) * 8 : element.getIntOrFloatBitWidth();
}

TensorSpec tosagpu::specOf(Type type) {
  auto shaped = cast<ShapedType>(type);
  return {Shape(shaped.getShape()), *storageOf(shaped.getElementType())};
}

bool tosagpu::isBuffer(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || !memref.hasStaticShape() || !memref.getLayout().isIdentity())
    return false;
  std::optional<ElementType> storage = storageOf(memref.getElementType());
  return storage &&
         sizeBound(memref.getShape(), byteSize(*storage)) <= kMaxTensorBytes;
}

MemRefType tosagpu::bufferTypeOf(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank() || !storageOf(shaped.getElementType()))
    return {};
  return MemRefType::get(shaped.getShape(), shaped.getElementType());
}

MemRefType tosagpu::bufferTypeOf(Attribute elements) {
  return bufferTypeOf(cast<ElementsAttr>(elements).getType());
}

Value tosagpu::underlyingBuffer(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewOp>())
    buffer = view.getSource();
  return buffer;
}

SmallVector<BufferUse> tosagpu::usesOf(Value buffer) {
  SmallVector<BufferUse> uses;
  for (OpOperand &use : buffer.getUses()) {
    if (auto view = dyn_cast<ViewOp>(use.getOwner())) {
      uses.append(usesOf(view));
      continue;
    }
    auto dispatch = dyn_cast<DispatchOp>(use.getOwner());
    uses.push_back(
        {use.getOwner(),
         dispatch && use.getOperandNumber() >= dispatch.getInputs().size()});
  }
  return uses;
}
