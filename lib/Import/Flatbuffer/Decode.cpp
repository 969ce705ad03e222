//===- Decode.cpp - Types, constants and attributes of a file -------------===//

#include "Import/Flatbuffer/Decode.h"

#include "Import/Constants.h"
#include "Import/Versions.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace tosagpu;
using namespace tosagpu::fb;
using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;
using mlir::Attribute;
using mlir::MLIRContext;
using mlir::ShapedType;
using mlir::Type;

using Bytes = flatbuffers::Vector<uint8_t>;

static StringRef bytesOf(const Bytes *bytes) {
  if (!bytes)
    return "";
  return {reinterpret_cast<const char *>(bytes->data()), bytes->size()};
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

static Expected<Type> decodeElementType(DataType type, MLIRContext &context) {
  mlir::Builder builder(&context);
  switch (type) {
  case DataType::BOOL:
    return builder.getI1Type();
  case DataType::INT4:
    return builder.getI4Type();
  case DataType::INT8:
    return builder.getI8Type();
  case DataType::INT16:
    return builder.getI16Type();
  case DataType::INT32:
    return builder.getI32Type();
  case DataType::INT48:
    return builder.getIntegerType(48);
  case DataType::INT64:
    return builder.getI64Type();
  case DataType::FP8E4M3:
    return builder.getType<mlir::Float8E4M3FNType>();
  case DataType::FP8E5M2:
    return builder.getType<mlir::Float8E5M2Type>();
  case DataType::FP16:
    return builder.getF16Type();
  case DataType::BF16:
    return builder.getBF16Type();
  case DataType::FP32:
    return builder.getF32Type();
  case DataType::UNKNOWN:
  case DataType::SHAPE:
    return fail(FailureKind::BadInput, "an element type is missing");
  }
  return fail(FailureKind::Unsupported, "element type {0} belongs to {1}",
              static_cast<uint32_t>(type), kNewerTosa);
}

static Expected<Type> shapeType(uint32_t length, MLIRContext &context) {
  if (length > INT32_MAX)
    return fail(FailureKind::BadInput, "a shape has {0} entries", length);
  return mlir::parseType(llvm::formatv("!tosa.shape<{0}>", length).str(),
                         &context);
}

/// The number of entries in a tensor of type SHAPE.
static uint32_t shapeLength(const Tensor &tensor) {
  auto extents = itemsOf(tensor.shape());
  return extents.empty() ? 0 : extents.front();
}

Expected<Type> fb::decodeType(const Tensor &tensor, MLIRContext &context) {
  if (tensor.type() == DataType::SHAPE)
    return shapeType(shapeLength(tensor), context);
  if (tensor.scale_type() != DataType::UNKNOWN)
    return fail(FailureKind::Unsupported, "block-scaled tensors belong to {0}",
                kNewerTosa);
  Expected<Type> element = decodeElementType(tensor.type(), context);
  if (!element)
    return element.takeError();
  if (tensor.is_unranked())
    return mlir::UnrankedTensorType::get(*element);

  llvm::SmallVector<int64_t> shape;
  for (int32_t extent : itemsOf(tensor.shape())) {
    if (extent < -1)
      return fail(FailureKind::BadInput, "tensor '{0}' has an extent of {1}",
                  textOf(tensor.name()), extent);
    shape.push_back(extent == -1 ? ShapedType::kDynamic : extent);
  }
  return mlir::RankedTensorType::get(shape, *element);
}

Expected<Type> fb::decodeType(const ShapeValue &shape, MLIRContext &context) {
  return shapeType(shape.length(), context);
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

/// Writers may pad data to a multiple of eight bytes.
static Expected<ArrayRef<char>> takeData(StringRef data, uint64_t size,
                                         Type type) {
  if (data.size() < size || data.size() > llvm::alignTo(size, 8))
    return fail(FailureKind::BadInput,
                "expected {0} bytes of data for {1}, but got {2}", size, type,
                data.size());
  return ArrayRef(data.begin(), size);
}

static Expected<mlir::DenseElementsAttr> decodeElements(ShapedType type,
                                                        StringRef data) {
  std::optional<int64_t> size =
      type.hasStaticShape() ? unpackedSize(type) : std::nullopt;
  if (!size)
    return fail(FailureKind::BadInput, "a constant cannot be a {0}", type);
  bool isPacked = type.getElementType().isInteger(4);
  Expected<ArrayRef<char>> bytes =
      takeData(data, isPacked ? llvm::divideCeil(*size, 2) : *size, type);
  if (!bytes)
    return bytes.takeError();
  if (!isPacked)
    return elementsFromBytes(type, *bytes);

  std::vector<char> nibbles(*size);
  for (auto [i, nibble] : llvm::enumerate(nibbles))
    nibble = static_cast<char>((*bytes)[i / 2] >> (i % 2 * 4));
  return elementsFromBytes(type, nibbles);
}

static Expected<Attribute> decodeExtents(uint32_t length, StringRef data,
                                         MLIRContext &context) {
  auto type =
      mlir::RankedTensorType::get({length}, mlir::IndexType::get(&context));
  // The shape of a scalar may come with one entry, which means nothing.
  Expected<ArrayRef<char>> bytes =
      takeData(length ? data : "", uint64_t{length} * sizeof(int64_t), type);
  if (!bytes)
    return bytes.takeError();
  return mlir::DenseElementsAttr::getFromRawBuffer(type, *bytes);
}

/// ExecuTorch declares a zero point as one element, but stores one for each
/// channel. Returns the bytes of the first, if all agree.
static Expected<StringRef> oneZeroPoint(ShapedType type, StringRef data) {
  if (!type.hasStaticShape() || type.getShape() != ArrayRef<int64_t>{1} ||
      type.getElementTypeBitWidth() < 8)
    return data;
  StringRef first = data.take_front(*unpackedSize(type)), rest = data;
  while (!rest.empty() && rest.consume_front(first)) {
  }
  bool isPadding =
      data.size() % 8 == 0 && rest.size() < 8 && rest.ltrim('\0').empty();
  if (rest.empty() || isPadding)
    return first;
  return fail(FailureKind::BadInput,
              "a zero point has one value, but this one's differ from channel "
              "to channel; quantise symmetrically, or for each tensor");
}

static bool hasExternalData(const Tensor &tensor) {
  return tensor.data_offset() > 1;
}

bool fb::hasData(const Tensor &tensor) {
  return hasExternalData(tensor) || !bytesOf(tensor.data()).empty();
}

Expected<Attribute> fb::decodeData(const Tensor &tensor, StringRef file,
                                   MLIRContext &context, bool isZeroPoint) {
  // A range past the end of the file comes out short.
  StringRef data = hasExternalData(tensor)
                       ? file.substr(tensor.data_offset(), tensor.data_size())
                       : bytesOf(tensor.data());
  if (tensor.type() == DataType::SHAPE)
    return decodeExtents(shapeLength(tensor), data, context);
  Expected<Type> type = decodeType(tensor, context);
  if (!type)
    return type.takeError();
  auto shaped = cast<ShapedType>(*type);
  if (isZeroPoint)
    if (llvm::Error error = oneZeroPoint(shaped, data).moveInto(data))
      return error;
  return decodeElements(shaped, data);
}

Expected<Attribute> fb::decodeData(const ShapeValue &shape,
                                   MLIRContext &context) {
  return decodeExtents(shape.length(), bytesOf(shape.data()), context);
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

namespace {

/// One field of a table of attributes, as the schema describes it.
struct Field {
  const flatbuffers::Table &table;
  const flatbuffers::TypeTable &layout;
  flatbuffers::voffset_t index;

  StringRef name() const { return layout.names[index]; }
  flatbuffers::TypeCode code() const { return layout.type_codes[index]; }
  flatbuffers::voffset_t slot() const {
    return flatbuffers::FieldIndexToOffset(index);
  }
  template <typename T> T scalar() const {
    return table.GetField<T>(slot(), 0);
  }
  template <typename T> const T *pointer() const {
    return table.GetPointer<const T *>(slot());
  }
};

} // namespace

static Expected<Attribute> decodeEnum(const Field &field,
                                      MLIRContext &context) {
  auto value = field.scalar<uint32_t>();
  const flatbuffers::TypeTable *type =
      field.layout.type_refs[field.code().sequence_ref]();
  if (type == DataTypeTypeTable()) {
    Expected<Type> element =
        decodeElementType(static_cast<DataType>(value), context);
    if (!element)
      return element.takeError();
    return mlir::TypeAttr::get(*element);
  }
  if (value == 0 || value >= type->num_elems)
    return fail(FailureKind::BadInput, "{0} has no value numbered {1}",
                field.name(), value);
  StringRef mnemonic =
      type == ResizeModeTypeTable() ? "resize_mode" : field.name();
  return mlir::parseAttribute(
      llvm::formatv("#tosa.{0}<{1}>", mnemonic, type->names[value]).str(),
      &context);
}

/// A bound of CLAMP has the type of the first operand's elements.
static Expected<Attribute> decodeBound(const Field &field,
                                       const mlir::OperationState &state) {
  if (state.operands.empty() || !isa<ShapedType>(state.operands[0].getType()))
    return fail(FailureKind::BadInput, "{0} needs an input", field.name());
  Type element = mlir::getElementTypeOrSelf(state.operands[0]);
  Expected<mlir::DenseElementsAttr> bound =
      decodeElements(mlir::RankedTensorType::get({}, element),
                     bytesOf(field.pointer<Bytes>()));
  if (!bound)
    return atPlace(field.name(), bound.takeError());
  return bound->getSplatValue<Attribute>();
}

static Expected<Attribute> decodeField(const Field &field,
                                       const mlir::OperationState &state) {
  mlir::Builder builder(state.getContext());
  switch (field.code().base_type) {
  case flatbuffers::ET_BOOL:
    return builder.getBoolAttr(field.scalar<uint8_t>() != 0);
  case flatbuffers::ET_UINT:
    return decodeEnum(field, *state.getContext());
  case flatbuffers::ET_STRING:
    return builder.getStringAttr(textOf(field.pointer<flatbuffers::String>()));
  case flatbuffers::ET_UCHAR:
    if (&field.layout == ClampTypeTable())
      return decodeBound(field, state);
    return builder.getStringAttr(bytesOf(field.pointer<Bytes>()));
  case flatbuffers::ET_INT: {
    if (!field.code().is_repeating)
      return builder.getI32IntegerAttr(field.scalar<int32_t>());
    auto values = itemsOf(field.pointer<flatbuffers::Vector<int32_t>>());
    if (&field.layout == TransposeTypeTable())
      return builder.getDenseI32ArrayAttr(values);
    return builder.getDenseI64ArrayAttr(llvm::to_vector_of<int64_t>(values));
  }
  default:
    llvm_unreachable("the schema has no other attributes");
  }
}

/// Whether `table` sets a field that a later schema added to `layout`.
static bool hasUnknownField(const flatbuffers::Table &table,
                            const flatbuffers::TypeTable &layout) {
  using flatbuffers::voffset_t;
  size_t end = flatbuffers::ReadScalar<voffset_t>(table.GetVTable());
  for (size_t slot = flatbuffers::FieldIndexToOffset(layout.num_elems);
       slot < end; slot += sizeof(voffset_t))
    if (table.CheckField(slot))
      return true;
  return false;
}

llvm::Error fb::decodeAttributes(const Operator &op,
                                 mlir::OperationState &state) {
  if (op.attributes_type() > Kind::MAX)
    return fail(FailureKind::Unsupported, "its attributes belong to {0}",
                kNewerTosa);
  // An operator that needs attributes and has none fails to verify.
  const auto *table = static_cast<const flatbuffers::Table *>(op.attributes());
  if (op.attributes_type() == Kind::NONE || !table)
    return llvm::Error::success();

  const flatbuffers::TypeTable &kinds = *KindTypeTable();
  flatbuffers::TypeCode kind =
      kinds.type_codes[static_cast<size_t>(op.attributes_type())];
  const flatbuffers::TypeTable &layout = *kinds.type_refs[kind.sequence_ref]();
  if (hasUnknownField(*table, layout))
    return fail(FailureKind::Unsupported, "it has an attribute of {0}",
                kNewerTosa);
  if (&layout == GraphsTypeTable())
    return llvm::Error::success();

  for (flatbuffers::voffset_t index : llvm::seq(layout.num_elems)) {
    Field field{*table, layout, index};
    // Writers leave out the mode where the elements cannot be NaN.
    if (field.name() == "nan_mode" && field.scalar<uint32_t>() == 0)
      continue;
    Expected<Attribute> value = decodeField(field, state);
    if (!value)
      return value.takeError();
    state.addAttribute(field.name(), *value);
  }
  return llvm::Error::success();
}
