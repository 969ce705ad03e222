//===- Program.cpp - A compiled function, as plain data -------------------===//

#include "Program/Program.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace tosagpu;

std::string Port::typeName() const {
  if (!graphBits)
    return nameOf(spec.type).str();
  return (isFloat(spec.type) ? "f" : "i") + std::to_string(graphBits);
}

bool Port::setType(llvm::StringRef name) {
  graphBits = name == "i4" ? 4 : name == "i48" ? 48 : name == "f64" ? 64 : 0;
  if (graphBits)
    name = graphBits == 4 ? "i8" : graphBits == 48 ? "i64" : "f32";
  std::optional<ElementType> type = parseEnum<ElementType>(name);
  spec.type = type.value_or(spec.type);
  return type.has_value();
}

uint64_t Program::deviceBytes() const {
  uint64_t bytes = arenaBytes;
  for (const Buffer &buffer : buffers)
    if (buffer.kind != Buffer::Kind::Arena && !buffer.whole)
      bytes = llvm::SaturatingAdd(bytes, buffer.bytes);
  return bytes;
}

llvm::ArrayRef<Buffer> Program::buffersOf(const Port &port) const {
  llvm::ArrayRef<Buffer> rest = llvm::ArrayRef(buffers).drop_front(port.buffer);
  uint64_t wanted = port.spec.bytes(), held = rest.front().bytes;
  size_t count = 1;
  while (wanted > kMaxTensorBytes && held < wanted && count < rest.size())
    held += rest[count++].bytes;
  return rest.take_front(count);
}

bool Program::hasPtx() const {
  return llvm::any_of(kernels, [](const KernelBinary &kernel) {
    return kernel.requirements.features.isPtx();
  });
}

std::vector<size_t> Program::pipelineOfEachDispatch() const {
  llvm::DenseMap<std::pair<uint32_t, llvm::ArrayRef<uint32_t>>, size_t> known;
  std::vector<size_t> pipelines;
  pipelines.reserve(dispatches.size());
  for (const Dispatch &dispatch : dispatches)
    pipelines.push_back(
        known.try_emplace({dispatch.kernel, dispatch.constants}, known.size())
            .first->second);
  return pipelines;
}

size_t Program::pipelineCount() const {
  std::vector<size_t> pipelines = pipelineOfEachDispatch();
  return pipelines.empty() ? 0 : *llvm::max_element(pipelines) + 1;
}

llvm::StringRef tosagpu::familyOf(const KernelBinary &kernel) {
  return llvm::StringRef(kernel.key).take_while([](char c) {
    return llvm::isAlnum(c) || c == '_';
  });
}

llvm::StringRef tosagpu::codeOf(const KernelBinary &kernel) {
  if (kernel.requirements.features.isPtx())
    return kernel.ptx.text;
  return {reinterpret_cast<const char *>(kernel.spirv.data()),
          kernel.spirv.size() * sizeof(uint32_t)};
}
