//===- WriteProgram.cpp - From a Program to a .tgp file -------------------===//

#include "Program/FileLayout.h"
#include "Program/Program.h"
#include "Program/ProgramFile_generated.h"

#include "llvm/Support/raw_ostream.h"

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
  explicit Serializer(const Program &program);

  llvm::ArrayRef<char> bytes() const {
    return {reinterpret_cast<const char *>(out.GetBufferPointer()),
            out.GetSize()};
  }

  uint64_t dataBytes = 0;

private:
  template <typename Part> auto addAll(const std::vector<Part> &parts) {
    std::vector<decltype(add(parts[0]))> offsets;
    offsets.reserve(parts.size());
    for (const Part &part : parts)
      offsets.push_back(add(part));
    return out.CreateVector(offsets);
  }

  Offset<tgp::Port> add(const Port &port);
  Offset<tgp::Buffer> add(const Buffer &buffer);
  Offset<tgp::TensorMap> add(const TensorMap &map);
  Offset<tgp::Kernel> add(const KernelBinary &kernel);
  Offset<tgp::Dispatch> add(const Dispatch &dispatch);
  Offset<tgp::Segment> add(const Segment &segment);

  flatbuffers::FlatBufferBuilder out;
};

} // namespace

Offset<tgp::Port> Serializer::add(const Port &port) {
  auto type = out.CreateString(port.typeName());
  auto shape = out.CreateVector(
      std::vector<uint32_t>(port.spec.shape.begin(), port.spec.shape.end()));
  return tgp::CreatePort(out, type, shape, port.buffer);
}

Offset<tgp::Buffer> Serializer::add(const Buffer &buffer) {
  const auto &[kind, bytes, offset, contents, whole] = buffer;
  auto number = llvm::find(tgp::kBufferKinds, kind) - tgp::kBufferKinds.begin();
  assert(number < std::ssize(tgp::kBufferKinds) && "files lack this kind");
  tgp::Span span;
  if (!contents.empty()) {
    span = {llvm::alignTo(dataBytes, tgp::kAlignment), contents.size(),
            tgp::checksumOf(contents)};
    dataBytes = span.offset() + span.size();
  }
  return tgp::CreateBuffer(out, static_cast<tgp::BufferKind>(number), bytes,
                           offset, contents.empty() ? nullptr : &span, whole);
}

Offset<tgp::TensorMap> Serializer::add(const TensorMap &map) {
  const auto &[buffer, elementBytes, offset, extents, strides, box, steps,
               lowerCorner, upperCorner, swizzle] = map;
  return tgp::CreateTensorMapDirect(out, buffer, elementBytes, offset, &extents,
                                    &strides, &box, &steps, &lowerCorner,
                                    &upperCorner, swizzle);
}

Offset<tgp::Kernel> Serializer::add(const KernelBinary &kernel) {
  const auto &[label, spirv, bufferCount, constantCount, needs, ptx] = kernel;
  const auto &[text, maps, resident, startsEarly] = ptx;
  auto [features, unit, localSize, sharedBytes] = needs;
  auto key = out.CreateString(label);
  auto language =
      out.CreateString((features.isPtx() ? tgp::kPtx : tgp::kSpirv).str());
  llvm::StringRef bytes = codeOf(kernel);
  auto code = out.CreateVector(bytes.bytes_begin(), bytes.size());
  std::vector<Offset<tgp::Feature>> used;
  tgp::forEachFeature(features, [&](const char *name, uint32_t value) {
    if (value)
      used.push_back(tgp::CreateFeatureDirect(out, name, value));
  });
  auto featureList = out.CreateVector(used);
  Offset<tgp::MatrixUnit> matrixUnit;
  if (unit)
    matrixUnit = tgp::CreateMatrixUnitDirect(
        out, nameOf(unit->operand).str().c_str(), unit->m, unit->n, unit->k);
  decltype(addAll(maps)) mapList;
  if (!maps.empty())
    mapList = addAll(maps);
  return tgp::CreateKernel(out, key, language, code, bufferCount, constantCount,
                           localSize, sharedBytes, featureList, matrixUnit,
                           mapList, resident, startsEarly);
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

Serializer::Serializer(const Program &program) {
  auto name = out.CreateString(program.name);
  auto target = out.CreateString(program.target);
  auto arguments = addAll(program.arguments);
  auto results = addAll(program.results);
  auto buffers = addAll(program.buffers);
  auto kernels = addAll(program.kernels);
  auto dispatches = addAll(program.dispatches);
  auto segments = addAll(program.segments);
  out.Finish(tgp::CreateProgram(out, name, target, arguments, results, buffers,
                                kernels, dispatches, program.setupCount,
                                segments, program.arenaBytes));
}

void tosagpu::writeProgram(llvm::raw_ostream &os, const Program &program) {
  Serializer serializer(program);
  llvm::ArrayRef<char> description = serializer.bytes();
  uint64_t written = tgp::kDescriptionStart + description.size();

  tgp::Header header;
  header.version = tgp::versionFor(program);
  header.descriptionBytes = description.size();
  header.fileBytes =
      serializer.dataBytes
          ? llvm::alignTo(written, tgp::kAlignment) + serializer.dataBytes
          : written;
  header.descriptionChecksum = tgp::checksumOf(description);
  os << tgp::kMagic;
  os.write(reinterpret_cast<const char *>(&header), sizeof(header));
  os.write(description.data(), description.size());

  for (const Buffer &buffer : program.buffers) {
    if (buffer.contents.empty())
      continue;
    uint64_t start = llvm::alignTo(written, tgp::kAlignment);
    os.write_zeros(start - written);
    os.write(buffer.contents.data(), buffer.contents.size());
    written = start + buffer.contents.size();
  }
}
