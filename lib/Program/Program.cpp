//===- Program.cpp - A compiled function, as plain data -------------------===//

#include "Program/Program.h"

#include <unordered_set>

using namespace tosagpu;

std::string Port::typeName() const {
  if (!graphBits)
    return std::string(nameOf(spec.type));
  return (isFloat(spec.type) ? "f" : "i") + std::to_string(graphBits);
}

bool Port::setType(std::string_view type) {
  graphBits = type == "i4" ? 4 : type == "i48" ? 48 : type == "f64" ? 64 : 0;
  if (graphBits)
    type = graphBits == 4 ? "i8" : graphBits == 48 ? "i64" : "f32";
  std::optional<ElementType> stored = parseEnum<ElementType>(type);
  spec.type = stored.value_or(spec.type);
  return stored.has_value();
}

std::string Program::signature() const {
  std::string list;
  for (const Port &port : arguments)
    list += (list.empty() ? "" : ", ") + port.spec.str();
  return name + "(" + list + ")";
}

std::span<const Buffer> Program::buffersOf(const Port &port) const {
  std::span<const Buffer> rest = std::span(buffers).subspan(port.buffer);
  uint64_t wanted = port.spec.bytes(), held = rest.front().bytes;
  size_t count = 1;
  while (wanted > kMaxTensorBytes && held < wanted && count < rest.size())
    held += rest[count++].bytes;
  return rest.first(count);
}

bool Program::hasPtx() const {
  return std::ranges::any_of(kernels, [](const KernelBinary &kernel) {
    return kernel.requirements.features.isPtx();
  });
}

std::vector<uint64_t> Program::pipelineOfEachDispatch() const {
  std::vector<uint64_t> codes, pipelines;
  codes.reserve(kernels.size());
  for (const KernelBinary &kernel : kernels)
    codes.push_back(digestOf(std::array<uint64_t, 3>{
        checksumOf(codeOf(kernel)), kernel.requirements.sharedBytes,
        kernel.requirements.features.subgroupSize}));
  pipelines.reserve(dispatches.size());
  for (const Dispatch &dispatch : dispatches)
    pipelines.push_back(digestOf(
        std::array{codes[dispatch.kernel], digestOf(dispatch.constants)}));
  return pipelines;
}

size_t tosagpu::pipelineCount(std::span<const Program> programs) {
  std::unordered_set<uint64_t> distinct;
  for (const Program &program : programs)
    for (uint64_t pipeline : program.pipelineOfEachDispatch())
      distinct.insert(pipeline);
  return distinct.size();
}

std::string_view tosagpu::familyOf(const KernelBinary &kernel) {
  return {kernel.key.begin(),
          std::ranges::find_if_not(kernel.key, [](unsigned char c) {
            return std::isalnum(c) || c == '_';
          })};
}

std::string_view tosagpu::codeOf(const KernelBinary &kernel) {
  if (kernel.requirements.features.isPtx())
    return kernel.ptx.text;
  return {reinterpret_cast<const char *>(kernel.spirv.data()),
          kernel.spirv.size() * sizeof(uint32_t)};
}
