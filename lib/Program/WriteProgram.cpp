//===- WriteProgram.cpp - From programs to a .tgp file --------------------===//

#include "Program/FileLayout.h"
#include "Program/Identity.h"
#include "Program/ProgramFile.h"
#include "Program/ProgramFile_generated.h"

#include <map>

using namespace tosagpu;
using flatbuffers::Offset;

namespace {

/// Each part is built in a statement of its own. C++ leaves the order of
/// arguments open, and the order decides the bytes.
///
/// Structs are read by structured bindings, so that one which gains a field
/// stops compiling until files hold that field too.
class Serializer {
public:
  Serializer(std::span<const Program> programs,
             std::span<const WeightFile> files);

  Bytes description() const {
    return {reinterpret_cast<const char *>(out.GetBufferPointer()),
            out.GetSize()};
  }

  uint32_t version = 1;
  /// What the data section holds, in order.
  std::vector<Bytes> data;
  uint64_t dataBytes = 0;

private:
  template <typename Parts> auto addAll(const Parts &parts) {
    std::vector<decltype(add(parts[0]))> offsets;
    offsets.reserve(parts.size());
    for (const auto &part : parts)
      offsets.push_back(add(part));
    return out.CreateVector(offsets);
  }

  Offset<tgp::Port> add(const Port &port);
  Offset<tgp::Buffer> add(const Buffer &buffer);
  Offset<tgp::TensorMap> add(const TensorMap &map);
  Offset<tgp::Kernel> add(const KernelBinary &kernel);
  Offset<tgp::Dispatch> add(const Dispatch &dispatch);
  Offset<tgp::Segment> add(const Segment &segment);
  /// The first program is the root, and lists the `others`.
  Offset<tgp::Program> add(const Program &program,
                           std::span<const Program> others = {},
                           bool isRoot = false);

  const WeightFile *fileHolding(Bytes contents) const;
  tgp::Span store(Bytes contents, uint64_t checksum);

  Checksums checksums;
  /// By their starts.
  std::map<const char *, const WeightFile *> outside;
  /// The files that are named, and the index of each.
  std::vector<std::string> fileNames;
  std::map<const WeightFile *, uint32_t> fileIndices;
  /// The offsets of what has been stored, by checksum and size.
  std::map<std::pair<uint64_t, uint64_t>, uint64_t> stored;
  flatbuffers::FlatBufferBuilder out;
};

} // namespace

Offset<tgp::Port> Serializer::add(const Port &port) {
  const auto &[scales, zeroPoints, axis] = port.quantization;
  std::vector<uint32_t> shape(port.spec.shape.begin(), port.spec.shape.end());
  Offset<flatbuffers::String> name;
  if (!port.name.empty())
    name = out.CreateString(port.name);
  Offset<flatbuffers::Vector<double>> scaleList;
  Offset<flatbuffers::Vector<int64_t>> zeroPointList;
  if (!scales.empty()) {
    scaleList = out.CreateVector(scales);
    zeroPointList = out.CreateVector(zeroPoints);
  }
  auto type = out.CreateString(port.typeName());
  auto extents = out.CreateVector(shape);
  return tgp::CreatePort(out, type, extents, port.buffer, name, scaleList,
                         zeroPointList, axis);
}

const WeightFile *Serializer::fileHolding(Bytes contents) const {
  auto after = outside.upper_bound(contents.data());
  if (after == outside.begin())
    return nullptr;
  const WeightFile *file = std::prev(after)->second;
  return std::less_equal<>()(std::to_address(contents.end()),
                             std::to_address(file->bytes.end()))
             ? file
             : nullptr;
}

tgp::Span Serializer::store(Bytes contents, uint64_t checksum) {
  uint64_t offset = alignUp(dataBytes, tgp::kAlignment);
  // Splats often agree, and are not worth a version that fewer releases read.
  if (contents.size() > tgp::kAlignment)
    if (auto [found, isNew] =
            stored.try_emplace({checksum, contents.size()}, offset);
        !isNew) {
      version = std::max(version, tgp::kModuleVersion);
      return {found->second, contents.size(), checksum};
    }
  data.push_back(contents);
  dataBytes = offset + contents.size();
  return {offset, contents.size(), checksum};
}

Offset<tgp::Buffer> Serializer::add(const Buffer &buffer) {
  const auto &[kind, bytes, offset, contents, whole, checksum] = buffer;
  auto number =
      std::ranges::find(tgp::kBufferKinds, kind) - tgp::kBufferKinds.begin();
  assert(number < std::ssize(tgp::kBufferKinds) && "files lack this kind");
  tgp::Span span;
  std::optional<uint32_t> fileIndex;
  if (const WeightFile *file =
          contents.empty() ? nullptr : fileHolding(contents)) {
    auto [found, isNew] = fileIndices.try_emplace(file, fileNames.size());
    if (isNew)
      fileNames.push_back(file->name);
    fileIndex = found->second;
    span = {static_cast<uint64_t>(contents.data() - file->bytes.data()),
            contents.size(), checksums.of(buffer)};
    version = std::max(version, tgp::kModuleVersion);
  } else if (!contents.empty()) {
    span = store(contents, checksums.of(buffer));
  }
  return tgp::CreateBuffer(out, static_cast<tgp::BufferKind>(number), bytes,
                           offset, contents.empty() ? nullptr : &span, whole,
                           fileIndex);
}

Offset<tgp::TensorMap> Serializer::add(const TensorMap &map) {
  const auto &[buffer, elementBytes, offset, extents, strides, box, steps,
               lowerCorner, upperCorner, swizzle] = map;
  return tgp::CreateTensorMapDirect(out, buffer, elementBytes, offset, &extents,
                                    &strides, &box, &steps, &lowerCorner,
                                    &upperCorner, swizzle);
}

Offset<tgp::Kernel> Serializer::add(const KernelBinary &kernel) {
  const auto &[label, spirv, bufferCount, constantCount, needs, ptx,
               readCount] = kernel;
  const auto &[text, maps, resident, startsEarly, elastic] = ptx;
  auto [features, unit, localSize, sharedBytes] = needs;
  auto key = out.CreateString(label);
  auto language =
      out.CreateString(std::string(features.isPtx() ? tgp::kPtx : tgp::kSpirv));
  std::string_view bytes = codeOf(kernel);
  auto code = out.CreateVector(reinterpret_cast<const uint8_t *>(bytes.data()),
                               bytes.size());
  std::vector<Offset<tgp::Feature>> used;
  tgp::forEachFeature(features, [&](const char *name, uint32_t value) {
    if (value)
      used.push_back(tgp::CreateFeatureDirect(out, name, value));
  });
  auto featureList = out.CreateVector(used);
  Offset<tgp::MatrixUnit> matrixUnit;
  if (unit)
    matrixUnit = tgp::CreateMatrixUnitDirect(
        out, std::string(nameOf(unit->operand)).c_str(), unit->m, unit->n,
        unit->k);
  decltype(addAll(maps)) mapList;
  if (!maps.empty())
    mapList = addAll(maps);
  return tgp::CreateKernel(out, key, language, code, bufferCount, constantCount,
                           localSize, sharedBytes, featureList, matrixUnit,
                           mapList, resident, startsEarly, readCount, elastic);
}

Offset<tgp::Dispatch> Serializer::add(const Dispatch &dispatch) {
  const auto &[kernel, constants, buffers, grid, barrier, loopIterations,
               location, bytesMoved, flops, offsets] = dispatch;
  auto constantList = out.CreateVector(constants);
  auto bufferList = out.CreateVector(buffers);
  auto text = out.CreateString(location);
  Offset<flatbuffers::Vector<uint64_t>> offsetList;
  if (!offsets.empty())
    offsetList = out.CreateVector(offsets);
  tgp::Extents extents(grid[0], grid[1], grid[2]);
  return tgp::CreateDispatch(out, kernel, constantList, bufferList, &extents,
                             barrier, loopIterations, text, bytesMoved, flops,
                             offsetList);
}

Offset<tgp::Segment> Serializer::add(const Segment &segment) {
  auto location = out.CreateString(segment.location);
  return tgp::CreateSegment(out, segment.end, segment.next, segment.condition,
                            segment.otherwise, location);
}

Offset<tgp::Program> Serializer::add(const Program &program,
                                     std::span<const Program> others,
                                     bool isRoot) {
  version = std::max(version, tgp::versionFor(program));
  auto name = out.CreateString(program.name);
  auto target = out.CreateString(program.target);
  auto arguments = addAll(program.arguments);
  auto results = addAll(program.results);
  auto buffers = addAll(program.buffers);
  auto kernels = addAll(program.kernels);
  auto dispatches = addAll(program.dispatches);
  auto segments = addAll(program.segments);
  decltype(results) variables;
  if (!program.variables.empty())
    variables = addAll(program.variables);
  decltype(addAll(others)) otherList;
  if (!others.empty()) {
    otherList = addAll(others);
    version = std::max(version, tgp::kModuleVersion);
  }
  decltype(out.CreateVectorOfStrings(fileNames)) files;
  if (isRoot && !fileNames.empty())
    files = out.CreateVectorOfStrings(fileNames);
  return tgp::CreateProgram(out, name, target, arguments, results, buffers,
                            kernels, dispatches, program.setupCount, segments,
                            program.arenaBytes, variables, otherList, files,
                            program.alternative, program.maxRegisters);
}

Serializer::Serializer(std::span<const Program> programs,
                       std::span<const WeightFile> files)
    : checksums(programs) {
  for (const WeightFile &file : files)
    outside.try_emplace(file.bytes.data(), &file);
  out.Finish(add(programs.front(), programs.subspan(1), /*isRoot=*/true));
}

void tosagpu::writePrograms(std::span<const Program> programs,
                            const std::function<void(Bytes)> &write,
                            std::span<const WeightFile> outside) {
  Serializer serializer(programs, outside);
  Bytes description = serializer.description();
  uint64_t written = tgp::kDescriptionStart + description.size();

  tgp::Header header{serializer.version,
                     static_cast<uint32_t>(description.size()),
                     serializer.dataBytes ? alignUp(written, tgp::kAlignment) +
                                                serializer.dataBytes
                                          : written,
                     checksumOf(description)};
  write(tgp::kMagic);
  write({reinterpret_cast<const char *>(&header), sizeof(header)});
  write(description);

  static constexpr std::array<char, tgp::kAlignment> kZeros{};
  for (Bytes contents : serializer.data) {
    uint64_t start = alignUp(written, tgp::kAlignment);
    write(Bytes(kZeros).first(start - written));
    write(contents);
    written = start + contents.size();
  }
}
