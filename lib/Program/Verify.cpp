//===- Verify.cpp - Whether a Program holds together ----------------------===//

#include "Base/Fault.h"
#include "Program/Program.h"

#include <unordered_set>

using namespace tosagpu;
using Kind = Buffer::Kind;

/// What is wrong with a part, or null.
using Reason = const char *;

static bool allWithin(std::span<const uint32_t> values, uint32_t most) {
  return std::ranges::all_of(
      values, [&](uint32_t value) { return value >= 1 && value <= most; });
}

static bool isPowerOfTwoWithin(uint32_t value, uint32_t least, uint32_t most) {
  return std::has_single_bit(value) && value >= least && value <= most;
}

static const char *whyInvalidIm2col(const TensorMap &map) {
  size_t axes = map.lowerCorner.size();
  if (axes == 0 || axes + 2 != map.extents.size() ||
      map.upperCorner.size() != axes)
    return "has a tensor map whose corners do not match its rank";
  if (map.box.size() != 2 || !allWithin({&map.box[0], 1}, 256) ||
      !allWithin({&map.box[1], 1}, 1024))
    return "has a tensor map whose box is not 1 to 256 channels of 1 to 1024 "
           "pixels";
  // The axes of a corner share 16 bits.
  int32_t limit = 1 << (16 / axes - 1);
  for (size_t axis = 0; axis < axes; ++axis) {
    int32_t lower = map.lowerCorner[axis], upper = map.upperCorner[axis];
    if (std::min(lower, upper) < -limit || std::max(lower, upper) >= limit)
      return "has a tensor map with a corner too far out";
    if (int64_t{map.extents[axis + 1]} + upper - lower <= 0)
      return "has a tensor map with no pixel between its corners";
  }
  return nullptr;
}

const char *tosagpu::whyInvalid(const TensorMap &map) {
  size_t rank = map.extents.size();
  if (!isPowerOfTwoWithin(map.elementBytes, 1, 8))
    return "has a tensor map whose elements are not of 1, 2, 4 or 8 bytes";
  if (rank == 0 || rank > 5 || !allWithin(map.extents, UINT32_MAX))
    return "has a tensor map that is empty, or has over 5 axes";
  if (map.strides.size() != rank - 1 || map.steps.size() != rank)
    return "has a tensor map whose strides or steps do not match its rank";
  if (!allWithin(map.steps, 8))
    return "has a tensor map with a step outside 1 to 8";
  if (!map.lowerCorner.empty() || !map.upperCorner.empty()) {
    if (const char *reason = whyInvalidIm2col(map))
      return reason;
  } else if (map.box.size() != rank || !allWithin(map.box, 256)) {
    return "has a tensor map whose box is not 1 to 256 long on each axis";
  }

  uint32_t rowBytes = map.box[0] * map.elementBytes;
  auto isMisaligned = [](uint32_t bytes) {
    return bytes % kTensorMapAlignment;
  };
  if (isMisaligned(map.offset) || isMisaligned(rowBytes) ||
      std::ranges::any_of(map.strides, isMisaligned))
    return "has a tensor map whose offset, strides or rows are no multiple of "
           "16 bytes";
  if (map.swizzle &&
      (!isPowerOfTwoWithin(map.swizzle, 32, 128) || rowBytes > map.swizzle))
    return "has a tensor map whose swizzle is not 32, 64 or 128 bytes, or is "
           "shorter than its rows";
  return nullptr;
}

const char *tosagpu::whyInvalid(std::span<const TensorMap> maps,
                                uint32_t buffers) {
  if (maps.size() > kMaxTensorMaps)
    return "has too many tensor maps";
  for (const TensorMap &map : maps) {
    if (map.buffer >= buffers)
      return "has a tensor map that names no buffer";
    if (const char *reason = whyInvalid(map))
      return reason;
  }
  return nullptr;
}

uint64_t tosagpu::bytesSpanned(const TensorMap &map) {
  uint64_t bytes = map.offset + uint64_t{map.extents[0]} * map.elementBytes;
  for (size_t axis = 1; axis < map.extents.size(); ++axis)
    bytes = saturatingAdd(bytes, uint64_t{map.extents[axis] - 1} *
                                     map.strides[axis - 1]);
  return bytes;
}

static Reason whyInvalidPart(const Buffer &part, const Program &program) {
  if (part.kind != Kind::Argument && part.kind != Kind::Constant)
    return "cannot be a part of another";
  if (*part.whole >= program.buffers.size() ||
      program.buffers[*part.whole].kind != Kind::Joined)
    return "is a part of no joined buffer";
  if (saturatingAdd(part.offset, part.bytes) >
      program.buffers[*part.whole].bytes)
    return "ends past its whole";
  return nullptr;
}

static Reason whyInvalid(const Buffer &buffer, const Program &program) {
  if (buffer.bytes > kMaxTensorBytes)
    return "is too large";
  // Only the ports of empty tensors have such buffers.
  if (buffer.bytes == 0 && (buffer.whole || (buffer.kind != Kind::Argument &&
                                             buffer.kind != Kind::Constant)))
    return "is empty";
  bool isFilled = buffer.bytes && (buffer.kind == Kind::Constant ||
                                   buffer.kind == Kind::Variable);
  if (isFilled == buffer.contents.empty())
    return isFilled ? "has no contents" : "must not have contents";
  if (isFilled && buffer.bytes % buffer.contents.size())
    return "is no multiple of its contents";
  if (buffer.whole)
    return whyInvalidPart(buffer, program);
  if (buffer.kind != Kind::Arena)
    return nullptr;
  if (buffer.offset % kBufferAlignment)
    return "is not aligned";
  if (saturatingAdd(buffer.offset, buffer.bytes) > program.arenaBytes)
    return "ends past the arena";
  return nullptr;
}

static Reason whyInvalid(const Port &port, const Program &program) {
  if (port.buffer >= program.buffers.size())
    return "names no buffer";
  if (port.spec.shape.size() > kMaxGraphRank)
    return "has too many dimensions";
  if (sizeBound(port.spec.shape) > kMaxProgramBytes)
    return "is too large";
  const auto &[scales, zeroPoints, axis] = port.quantization;
  if (scales.size() != zeroPoints.size() ||
      (scales.size() > 1 && (axis >= port.spec.shape.size() ||
                             port.spec.shape[axis] != std::ssize(scales))))
    return "does not have a scale and a zero point for each channel";
  uint64_t bytes = 0;
  for (const Buffer &piece : program.buffersOf(port))
    bytes += piece.bytes;
  return bytes == port.spec.bytes() ? nullptr
                                    : "differs in size from its buffer";
}

static Reason whyInvalid(const KernelBinary &kernel, const Program &) {
  constexpr uint32_t kMagic = 0x07230203, kHeaderWords = 5;
  const PtxCode &ptx = kernel.ptx;
  if (kernel.requirements.features.isPtx()) {
    if (ptx.text.empty() || ptx.text.find('\0') != std::string::npos ||
        kernel.constantCount)
      return "is not PTX";
  } else if (kernel.spirv.size() <= kHeaderWords || kernel.spirv[0] != kMagic ||
             !ptx.maps.empty() || ptx.resident || ptx.startsEarly ||
             ptx.elastic) {
    return "is not SPIR-V";
  }
  if (kernel.bufferCount == 0 || kernel.bufferCount > kMaxKernelBuffers)
    return "takes no buffers, or too many";
  if (kernel.readCount > kernel.bufferCount)
    return "reads more buffers than it takes";
  if (kernel.requirements.localSize == 0)
    return "has no threads";
  return whyInvalid(ptx.maps, kernel.bufferCount);
}

static Reason whyInvalid(const Dispatch &dispatch, const Program &program) {
  if (dispatch.kernel >= program.kernels.size())
    return "names no kernel";
  const KernelBinary &kernel = program.kernels[dispatch.kernel];
  if (dispatch.buffers.size() != kernel.bufferCount ||
      dispatch.constants.size() != kernel.constantCount)
    return "does not give its kernel what it takes";
  if (!dispatch.offsets.empty() &&
      dispatch.offsets.size() != dispatch.buffers.size())
    return "does not have an offset for each buffer";
  for (size_t operand = 0; operand < dispatch.buffers.size(); ++operand) {
    uint32_t buffer = dispatch.buffers[operand];
    if (buffer >= program.buffers.size())
      return "names no buffer";
    if (uint64_t offset = dispatch.offsetOf(operand);
        offset % kMinOperandAlignment ||
        offset >= program.buffers[buffer].bytes)
      return "has an offset that is not aligned, or lies past its buffer";
  }
  if (whyInvalid(kernel.ptx.maps, kernel.bufferCount))
    return "names a damaged kernel";
  for (const TensorMap &map : kernel.ptx.maps) {
    const Buffer &buffer = program.buffers[dispatch.buffers[map.buffer]];
    uint64_t offset = dispatch.offsetOf(map.buffer);
    if (bytesSpanned(map) > buffer.bytes - offset)
      return "has a tensor map that ends past its buffer";
    if ((offset + (buffer.whole ? buffer.offset : 0)) % kTensorMapAlignment)
      return "has a tensor map on a buffer that is not aligned";
  }
  if (std::ranges::count(dispatch.grid, 0u))
    return "has an empty grid";
  return nullptr;
}

static Reason whyInvalid(const Segment &segment, const Program &program) {
  if (segment.begin > segment.end || segment.end > program.dispatches.size())
    return "names no dispatches";
  if (std::max(segment.next, segment.otherwise) > program.segments.size())
    return "leads to no segment";
  if (segment.condition && (*segment.condition >= program.buffers.size() ||
                            !program.buffers[*segment.condition].bytes))
    return "names no buffer";
  return nullptr;
}

template <typename Part>
static void verifyEach(const char *name, const std::vector<Part> &parts,
                       const Program &program) {
  for (size_t index = 0; index < parts.size(); ++index)
    if (Reason reason = whyInvalid(parts[index], program))
      throw badInput("{} {} {}", name, index, reason);
}

/// A loop without a condition could never be stopped, since the time limit is
/// checked only at conditions.
static bool hasLoopWithoutCondition(std::span<const Segment> segments) {
  std::vector<std::optional<size_t>> reachedFrom(segments.size());
  for (size_t start = 0; start < segments.size(); ++start) {
    size_t at = start;
    for (; at < segments.size() && !segments[at].condition && !reachedFrom[at];
         at = segments[at].next)
      reachedFrom[at] = start;
    if (at < segments.size() && reachedFrom[at] == start)
      return true;
  }
  return false;
}

static void verifyOwnBuffers(const char *name, const std::vector<Port> &ports,
                             Kind kind, const Program &program) {
  std::unordered_set<const Buffer *> taken;
  for (size_t index = 0; index < ports.size(); ++index)
    for (const Buffer &piece : program.buffersOf(ports[index]))
      if (piece.kind != kind || !taken.insert(&piece).second)
        throw badInput("{} {} has no buffer of its own", name, index);
}

static void verifyUncut(const char *name, const std::vector<Port> &ports) {
  for (size_t index = 0; index < ports.size(); ++index)
    if (ports[index].spec.bytes() > kMaxTensorBytes)
      throw badInput("{} {} is too large", name, index);
}

void tosagpu::verifyProgram(const Program &program) {
  if (program.setupCount > program.dispatches.size())
    throw badInput("the setup has more dispatches than the program");
  verifyEach("buffer", program.buffers, program);
  verifyEach("argument", program.arguments, program);
  verifyEach("result", program.results, program);
  verifyEach("variable", program.variables, program);
  verifyEach("kernel", program.kernels, program);
  verifyEach("dispatch", program.dispatches, program);
  verifyEach("segment", program.segments, program);
  verifyOwnBuffers("argument", program.arguments, Kind::Argument, program);
  verifyOwnBuffers("variable", program.variables, Kind::Variable, program);
  verifyUncut("result", program.results);
  verifyUncut("variable", program.variables);

  std::vector<uint64_t> filled(program.buffers.size());
  for (const Buffer &part : program.buffers)
    if (part.whole)
      filled[*part.whole] += part.bytes;
  for (size_t index = 0; index < filled.size(); ++index)
    if (const Buffer &buffer = program.buffers[index];
        buffer.kind == Kind::Joined && filled[index] != buffer.bytes)
      throw badInput("buffer {} differs in size from its parts", index);
  if (hasLoopWithoutCondition(program.segments))
    throw badInput("a loop has no condition");
}
