//===- KernelOps.cpp - Assembled kernels as operations --------------------===//

#include "Dialect/TosaGpu.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace tosagpu;

/// This and kSpirvFeatures are discardable attributes, since bytecode from
/// earlier releases could not be read if the operations gained properties.
static constexpr StringLiteral kElastic = "elastic";

static uint64_t codeChecksum(StringRef code) { return checksumOf(code); }

static uint64_t codeChecksum(DenseElementsAttr code) {
  return checksumOf(code.getRawData());
}

template <typename Kernel, typename Code>
static LogicalResult verifyKernel(Kernel op, Code code) {
  if (op.getReads() + op.getWrites() > kMaxKernelBuffers)
    return op.emitOpError()
           << "binds more than " << kMaxKernelBuffers << " buffers";
  if (op.getChecksum() != codeChecksum(code))
    return op.emitOpError("is damaged: its code does not match its checksum");
  return success();
}

void KernelOp::build(OpBuilder &builder, OperationState &state, StringRef name,
                     const KernelBinary &binary, uint32_t reads) {
  const Requirements &needs = binary.requirements;
  DenseI32ArrayAttr unit;
  TypeAttr operand;
  if (const std::optional<MatrixUnit> &matrix = needs.matrixUnit) {
    unit = builder.getDenseI32ArrayAttr({static_cast<int32_t>(matrix->m),
                                         static_cast<int32_t>(matrix->n),
                                         static_cast<int32_t>(matrix->k)});
    operand = TypeAttr::get(mlirTypeOf(matrix->operand, builder.getContext()));
  }
  auto type = RankedTensorType::get({static_cast<int64_t>(binary.spirv.size())},
                                    builder.getI32Type());
  auto code = DenseIntElementsAttr::get(type, ArrayRef(binary.spirv));
  build(builder, state, name, KeyAttr::get(builder.getContext(), binary.key),
        reads, binary.bufferCount - reads, binary.constantCount,
        needs.localSize, needs.sharedBytes, needs.features.roundToEven,
        needs.features.half, needs.features.halfSubnormals,
        needs.features.narrowStores, needs.features.subgroupSize, unit, operand,
        code, codeChecksum(code));
  for (auto [name, feature] : kSpirvFeatures)
    if (needs.features.*feature)
      state.addAttribute(name, builder.getUnitAttr());
}

KernelBinary KernelOp::getBinary() {
  KernelBinary binary{getKey().getText().str()};
  llvm::append_range(binary.spirv, getSpirv().getValues<uint32_t>());
  binary.bufferCount = getReads() + getWrites();
  binary.readCount = getReads();
  binary.constantCount = getConstants();

  Requirements &needs = binary.requirements;
  needs.features = {getRte(), getHalf(), getHalfSubnormals(), getNarrowStores(),
                    static_cast<uint32_t>(getSubgroup())};
  for (auto [name, feature] : kSpirvFeatures)
    needs.features.*feature = (*this)->hasAttr(name);
  needs.localSize = getLocalSize();
  needs.sharedBytes = getSharedBytes();
  if (std::optional<ArrayRef<int32_t>> unit = getMatrixUnit())
    needs.matrixUnit = {
        *storageOf(*getMatrixOperand()), static_cast<uint32_t>((*unit)[0]),
        static_cast<uint32_t>((*unit)[1]), static_cast<uint32_t>((*unit)[2])};
  return binary;
}

LogicalResult KernelOp::verify() {
  if (getMatrixUnit() &&
      !(getMatrixOperand() && storageOf(*getMatrixOperand())))
    return emitOpError("needs the operand type of its matrix unit");
  return verifyKernel(*this, getSpirv());
}

/// Calls `number` or `list` with the name of each field and a reference to it.
static void forEachField(TensorMap &map, auto number, auto list) {
  // This stops compiling when a field is added.
  auto &[buffer, elementBytes, offset, extents, strides, box, steps,
         lowerCorner, upperCorner, swizzle] = map;
  number("buffer", buffer);
  number("element_bytes", elementBytes);
  number("offset", offset);
  number("swizzle", swizzle);
  list("extents", extents);
  list("strides", strides);
  list("box", box);
  list("steps", steps);
  list("lower_corner", lowerCorner);
  list("upper_corner", upperCorner);
}

static Attribute attributeOf(TensorMap map, Builder &builder) {
  NamedAttrList fields;
  forEachField(
      map,
      [&](StringRef name, uint32_t value) {
        fields.append(name, builder.getI64IntegerAttr(value));
      },
      [&](StringRef name, const auto &values) {
        fields.append(name, builder.getDenseI32ArrayAttr(
                                llvm::to_vector_of<int32_t>(values)));
      });
  return fields.getDictionary(builder.getContext());
}

static std::optional<TensorMap> mapOf(DictionaryAttr fields) {
  TensorMap map;
  size_t wanted = 0, found = 0;
  forEachField(
      map,
      [&](StringRef name, uint32_t &value) {
        ++wanted;
        if (auto number = fields.getAs<IntegerAttr>(name);
            number && number.getValue().isIntN(32)) {
          value = number.getValue().getZExtValue();
          ++found;
        }
      },
      [&](StringRef name, auto &values) {
        ++wanted;
        if (auto list = fields.getAs<DenseI32ArrayAttr>(name)) {
          llvm::append_range(values, list.asArrayRef());
          ++found;
        }
      });
  if (found != wanted || found != fields.size())
    return std::nullopt;
  return map;
}

void PtxKernelOp::build(OpBuilder &builder, OperationState &state,
                        StringRef name, const KernelBinary &binary,
                        uint32_t reads) {
  const Requirements &needs = binary.requirements;
  const auto &[text, maps, resident, startsEarly, elastic] = binary.ptx;
  SmallVector<Attribute> entries;
  for (const TensorMap &map : maps)
    entries.push_back(attributeOf(map, builder));
  build(builder, state, name, KeyAttr::get(builder.getContext(), binary.key),
        reads, binary.bufferCount - reads, needs.localSize, needs.sharedBytes,
        needs.features.sm, resident, startsEarly,
        maps.empty() ? nullptr : builder.getArrayAttr(entries), text,
        codeChecksum(text));
  if (elastic)
    state.addAttribute(kElastic, builder.getUnitAttr());
}

std::optional<std::vector<TensorMap>> PtxKernelOp::getMaps() {
  std::vector<TensorMap> maps;
  if (ArrayAttr entries = getTensorMapsAttr())
    for (auto entry : entries.getAsRange<DictionaryAttr>()) {
      std::optional<TensorMap> map = mapOf(entry);
      if (!map)
        return std::nullopt;
      maps.push_back(std::move(*map));
    }
  return maps;
}

KernelBinary PtxKernelOp::getBinary() {
  KernelBinary binary{getKey().getText().str()};
  binary.bufferCount = getReads() + getWrites();
  binary.readCount = getReads();
  binary.requirements.features.sm = getSm();
  binary.requirements.localSize = getLocalSize();
  binary.requirements.sharedBytes = getSharedBytes();
  binary.ptx = {getPtx().str(), *getMaps(), getResident(), getStartsEarly(),
                (*this)->hasAttr(kElastic)};
  return binary;
}

LogicalResult PtxKernelOp::verify() {
  std::optional<std::vector<TensorMap>> maps = getMaps();
  if (!maps)
    return emitOpError("has a tensor map with a missing, unknown or ill-typed "
                       "field");
  if (const char *reason = whyInvalid(*maps, getReads() + getWrites()))
    return emitOpError(reason);
  return verifyKernel(*this, getPtx());
}
