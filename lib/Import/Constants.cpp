//===- Constants.cpp - The data of constant tensors -----------------------===//

#include "Import/Constants.h"

#include "Base/TensorSpec.h"
#include "Import/Steps.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace tosagpu;

static bool holdsMxInt8(ShapedType type) {
  return isa<tosa::mxint8Type>(type.getElementType());
}

std::optional<int64_t> tosagpu::unpackedSize(ShapedType type) {
  std::optional<int64_t> size =
      holdsMxInt8(type) ? 1
                        : llvm::divideCeil(type.getElementTypeBitWidth(), 8);
  for (int64_t extent : type.getShape())
    if (size)
      size = llvm::checkedMul(*size, extent);
  return size;
}

DenseElementsAttr tosagpu::elementsFromBytes(ShapedType type,
                                             ArrayRef<char> bytes) {
  // MLIR packs booleans into bits.
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(
        type, llvm::map_to_vector(bytes, [](char byte) { return byte != 0; }));
  // It also expects the unused bits of a byte to be clear.
  if (unsigned bits = type.getElementTypeBitWidth(); bits < 8)
    return DenseElementsAttr::getFromRawBuffer(
        type, llvm::map_to_vector(bytes, [&](char byte) {
          return static_cast<char>(byte & llvm::maxUIntN(bits));
        }));
  return DenseElementsAttr::getFromRawBuffer(type, bytes);
}

DenseElementsAttr tosagpu::constantElements(Value value) {
  Attribute values;
  if (!matchPattern(value, m_Constant(&values)))
    return {};
  auto resource = dyn_cast<DenseResourceElementsAttr>(values);
  if (!resource)
    return dyn_cast<DenseIntOrFPElementsAttr>(values);
  ShapedType type = resource.getType();
  if (!type.getElementType().isIntOrFloat() || !type.hasStaticShape() ||
      unpackedSize(type) != std::ssize(resource.getData()))
    return {};
  return elementsFromBytes(type, resource.getData());
}

/// TOSA's verifiers read zero points and shifts in a way that crashes on a
/// resource. Those are the last operands of their operators.
static bool isReadByVerifier(OpOperand &use) {
  return use.getOperandNumber() >=
         StringSwitch<unsigned>(use.getOwner()->getName().stripDialect())
             .Cases({"avg_pool2d", "negate"}, 1)
             .Cases({"matmul", "mul"}, 2)
             .Cases({"conv2d", "conv3d", "depthwise_conv2d", "transpose_conv2d",
                     "rescale"},
                    3)
             .Default(UINT_MAX);
}

/// Returns what should stand in the place of `resource`.
static Attribute resolveResource(Operation *op,
                                 DenseResourceElementsAttr resource,
                                 Findings &findings) {
  ShapedType type = resource.getType();
  StringRef name = resource.getRawHandle().getKey();
  bool hasBlob = resource.getRawHandle().getBlob();
  if (!hasBlob && name == kElidedResource) {
    findings.invalid(op) << "refers to the resource '" << name
                         << "', which the file does not hold; export the model "
                            "without eliding its constants";
    return resource;
  }
  if (!type.hasStaticShape() ||
      !(type.getElementType().isIntOrFloat() || holdsMxInt8(type))) {
    findings.unsupported(op) << "holds a resource of type " << type
                             << "; it needs a static shape and plain integers "
                                "or floats";
    return resource;
  }
  if (!hasBlob) {
    if (llvm::any_of(op->getUses(), isReadByVerifier))
      findings.invalid(op) << "is a zero point or a shift, so lowering needs "
                              "the data of the resource '"
                           << name << "'";
    return resource;
  }
  std::optional<int64_t> size = unpackedSize(type);
  if (size != std::ssize(resource.getData())) {
    findings.invalid(op) << "needs "
                         << (size ? std::to_string(*size) : "over 2^63")
                         << " bytes for " << type << ", but the resource '"
                         << name << "' has " << resource.getData().size();
    return resource;
  }

  if (holdsMxInt8(type))
    return resource;
  // Verifiers may read a single element, and odd widths should have one layout
  // only.
  if (type.getNumElements() == 1 ||
      !llvm::is_contained({8U, 16U, 32U, 64U}, type.getElementTypeBitWidth()))
    return elementsFromBytes(type, resource.getData());
  return resource;
}

/// MLIR has no dense numbers of mxint8, and keeps what was written as strings:
/// in hexadecimal, one for each element or one for all.
static Attribute resolveStrings(Operation *op, DenseStringElementsAttr strings,
                                Findings &findings) {
  ShapedType type = strings.getType();
  std::optional<int64_t> size = unpackedSize(type);
  if (!size || static_cast<uint64_t>(*size) > kMaxTensorBytes)
    return strings;
  std::string bytes;
  bool isHex = llvm::all_of(strings.getRawStringData(), [&](StringRef text) {
    std::string part;
    bool parsed = text.consume_front("0x") && llvm::tryGetFromHex(text, part);
    bytes += part;
    return parsed;
  });
  if (bytes.size() == 1)
    bytes.resize(*size, bytes[0]);
  if (!isHex || std::ssize(bytes) != *size) {
    findings.invalid(op) << "needs " << *size << " bytes for " << type
                         << ", written in hexadecimal as in \"0x40C0\"";
    return strings;
  }
  return DenseResourceElementsAttr::get(
      type, "mxint8",
      HeapAsmResourceBlob::allocateAndCopyInferAlign(
          ArrayRef(bytes.data(), bytes.size())));
}

bool tosagpu::checkEncodings(Operation *op, Findings &findings) {
  if (!isFromDialect(op, "tosa") && !isFromDialect(op, "arith"))
    return true;
  for (StringAttr name : op->getName().getAttributeNames()) {
    auto values = op->getAttrOfType<ElementsAttr>(name);
    if (values &&
        !isa<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(values)) {
      findings.unsupported(op)
          << "holds neither dense numbers nor a dense_resource";
      return false;
    }
  }
  return true;
}

bool tosagpu::isShapeOperator(Operation *op) {
  return op->getName().getStringRef().ends_with("_shape");
}

/// Splats of mxint8 are expanded into resources, so their total size is
/// limited.
static bool splatsOfMxInt8Fit(ModuleOp module, Findings &findings) {
  uint64_t total = 0;
  auto add = [&](tosa::ConstOp op) {
    auto strings = op->getAttrOfType<DenseStringElementsAttr>("values");
    if (!strings || !holdsMxInt8(strings.getType()) || !strings.isSplat() ||
        strings.getRawStringData().front().size() > StringRef("0x00").size())
      return WalkResult::advance();
    total += unpackedSize(strings.getType()).value_or(INT64_MAX);
    if (total <= kMaxTensorBytes)
      return WalkResult::advance();
    findings.unsupported(op) << "takes the splats of mxint8 to 2 GiB or more";
    return WalkResult::interrupt();
  };
  return !module.walk(add).wasInterrupted();
}

void tosagpu::resolveConstants(ModuleOp module, Findings &findings) {
  if (!splatsOfMxInt8Fit(module, findings))
    return;
  module.walk([&](Operation *op) {
    if (!isFromDialect(op, "tosa") && !isFromDialect(op, "arith"))
      return;
    for (StringAttr name : op->getName().getAttributeNames())
      if (auto resource = op->getAttrOfType<DenseResourceElementsAttr>(name))
        op->setAttr(name, resolveResource(op, resource, findings));
      else if (auto strings = op->getAttrOfType<DenseStringElementsAttr>(name);
               strings && holdsMxInt8(strings.getType()))
        op->setAttr(name, resolveStrings(op, strings, findings));
    // Only constants that a verifier reads are checked now. The rest are
    // reported later, with the other errors.
    if (isShapeOperator(op) || llvm::any_of(op->getUsers(), isShapeOperator) ||
        llvm::any_of(op->getUses(), isReadByVerifier))
      checkEncodings(op, findings);
  });
}
