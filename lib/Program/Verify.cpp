//===- Verify.cpp - Whether a Program holds together ----------------------===//

#include "Program/Verify.h"

#include "Program/TensorMaps.h"
#include "Support/Failure.h"

#include "llvm/Support/MathExtras.h"

using namespace tosagpu;
using Kind = Buffer::Kind;

/// What is wrong with a part, or null.
using Fault = const char *;

static Fault faultOfPart(const Buffer &part, const Program &program) {
  if (part.kind != Kind::Argument && part.kind != Kind::Constant)
    return "cannot be a part of another";
  if (*part.whole >= program.buffers.size() ||
      program.buffers[*part.whole].kind != Kind::Joined)
    return "is a part of no joined buffer";
  if (llvm::SaturatingAdd(part.offset, part.bytes) >
      program.buffers[*part.whole].bytes)
    return "ends past its whole";
  return nullptr;
}

static Fault faultOf(const Buffer &buffer, const Program &program) {
  if (buffer.bytes == 0 || buffer.bytes > kMaxTensorBytes)
    return "is empty or too large";
  bool isFilled =
      buffer.kind == Kind::Constant || buffer.kind == Kind::Variable;
  if (isFilled == buffer.contents.empty())
    return isFilled ? "has no contents" : "must not have contents";
  if (isFilled && buffer.bytes % buffer.contents.size())
    return "is no multiple of its contents";
  if (buffer.whole)
    return faultOfPart(buffer, program);
  if (buffer.kind != Kind::Arena)
    return nullptr;
  if (buffer.offset % kBufferAlignment)
    return "is not aligned";
  if (llvm::SaturatingAdd(buffer.offset, buffer.bytes) > program.arenaBytes)
    return "ends past the arena";
  return nullptr;
}

static Fault faultOf(const Port &port, const Program &program) {
  if (port.buffer >= program.buffers.size())
    return "names no buffer";
  if (port.spec.shape.size() > kMaxRank)
    return "has too many dimensions";
  uint64_t elements = 1;
  for (uint64_t extent : port.spec.shape)
    elements = llvm::SaturatingMultiply(elements, extent);
  if (elements == 0)
    return "has no elements";
  if (elements > kMaxTensorBytes ||
      port.spec.bytes() != program.buffers[port.buffer].bytes)
    return "differs in size from its buffer";
  return nullptr;
}

static Fault faultOf(const KernelBinary &kernel, const Program &) {
  constexpr uint32_t kMagic = 0x07230203, kHeaderWords = 5;
  const PtxCode &ptx = kernel.ptx;
  if (kernel.requirements.features.sm) {
    if (ptx.text.empty() || llvm::is_contained(ptx.text, '\0') ||
        kernel.constantCount)
      return "is not PTX";
  } else if (kernel.spirv.size() <= kHeaderWords || kernel.spirv[0] != kMagic ||
             !ptx.maps.empty() || ptx.resident || ptx.startsEarly) {
    return "is not SPIR-V";
  }
  if (kernel.bufferCount == 0 || kernel.bufferCount > kMaxKernelBuffers)
    return "takes no buffers, or too many";
  if (kernel.requirements.localSize == 0)
    return "has no threads";
  return flawOf(ptx.maps, kernel.bufferCount);
}

static Fault faultOf(const Dispatch &dispatch, const Program &program) {
  if (dispatch.kernel >= program.kernels.size())
    return "names no kernel";
  const KernelBinary &kernel = program.kernels[dispatch.kernel];
  if (dispatch.buffers.size() != kernel.bufferCount ||
      dispatch.constants.size() != kernel.constantCount)
    return "does not give its kernel what it takes";
  for (uint32_t buffer : dispatch.buffers)
    if (buffer >= program.buffers.size())
      return "names no buffer";
  if (flawOf(kernel.ptx.maps, kernel.bufferCount))
    return "names a damaged kernel";
  for (const TensorMap &map : kernel.ptx.maps) {
    const Buffer &buffer = program.buffers[dispatch.buffers[map.buffer]];
    if (bytesSpanned(map) > buffer.bytes)
      return "has a tensor map that ends past its buffer";
    if (buffer.whole && buffer.offset % kTensorMapAlignment)
      return "has a tensor map on a buffer that is not aligned";
  }
  if (llvm::is_contained(dispatch.grid, 0))
    return "has an empty grid";
  return nullptr;
}

static Fault faultOf(const Segment &segment, const Program &program) {
  if (segment.begin > segment.end || segment.end > program.dispatches.size())
    return "names no dispatches";
  if (std::max(segment.next, segment.otherwise) > program.segments.size())
    return "leads to no segment";
  if (segment.condition && *segment.condition >= program.buffers.size())
    return "names no buffer";
  return nullptr;
}

template <typename Part>
static std::string firstFault(const char *name, const std::vector<Part> &parts,
                              const Program &program) {
  for (auto [index, part] : llvm::enumerate(parts))
    if (Fault fault = faultOf(part, program))
      return llvm::formatv("{0} {1} {2}", name, index, fault);
  return "";
}

/// No time limit could stop such a loop, since only conditions look at it.
static bool hasLoopWithoutCondition(llvm::ArrayRef<Segment> segments) {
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

static std::string faultOf(const Program &program) {
  if (program.setupCount > program.dispatches.size())
    return "the setup has more dispatches than the program";
  for (std::string &fault :
       std::array{firstFault("buffer", program.buffers, program),
                  firstFault("argument", program.arguments, program),
                  firstFault("result", program.results, program),
                  firstFault("kernel", program.kernels, program),
                  firstFault("dispatch", program.dispatches, program),
                  firstFault("segment", program.segments, program)})
    if (!fault.empty())
      return fault;

  std::vector<bool> taken(program.buffers.size());
  for (auto [index, port] : llvm::enumerate(program.arguments)) {
    if (program.buffers[port.buffer].kind != Kind::Argument ||
        taken[port.buffer])
      return llvm::formatv("argument {0} has no buffer of its own", index);
    taken[port.buffer] = true;
  }
  std::vector<uint64_t> filled(program.buffers.size());
  for (const Buffer &part : program.buffers)
    if (part.whole)
      filled[*part.whole] += part.bytes;
  for (auto [index, buffer] : llvm::enumerate(program.buffers))
    if (buffer.kind == Kind::Joined && filled[index] != buffer.bytes)
      return llvm::formatv("buffer {0} differs in size from its parts", index);
  if (hasLoopWithoutCondition(program.segments))
    return "a loop has no condition";
  return "";
}

llvm::Error tosagpu::verifyProgram(const Program &program) {
  std::string fault = faultOf(program);
  return fault.empty() ? llvm::Error::success()
                       : fail(FailureKind::BadInput, "{0}", fault);
}
