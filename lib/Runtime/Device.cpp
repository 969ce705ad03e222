//===- Device.cpp - Opening devices by name, and their memory -------------===//

#include "Runtime/Device.h"

#include "Base/Fault.h"
#include "Runtime/Backends.h"
#include "Runtime/Guards.h"

#include <charconv>
#include <cstring>

using namespace tosagpu;

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

namespace {

struct DeviceName {
  bool isCuda = false;
  std::optional<unsigned> index;
};

} // namespace

static DeviceName parseDeviceName(std::string_view name) {
  std::string_view backend = name.substr(0, name.find(':'));
  DeviceName parsed{backend == "cuda"};
  bool isValid = name.empty() || backend == "vulkan" || parsed.isCuda;
  if (backend != name) {
    const char *end = name.data() + name.size();
    auto [stop, error] = std::from_chars(name.data() + backend.size() + 1, end,
                                         parsed.index.emplace());
    isValid &= stop == end && error == std::errc();
  }
  if (!isValid)
    throw badInput("unknown device '{}': expected 'vulkan', 'vulkan:N', 'cuda' "
                   "or 'cuda:N'",
                   name);
  return parsed;
}

std::unique_ptr<Device> tosagpu::openDevice(std::string_view name,
                                            const DeviceOptions &options) {
  auto [isCuda, index] = parseDeviceName(name);
  return isCuda ? cuda::openDevice(index, options)
                : vulkan::openDevice(index.value_or(0), options);
}

static std::vector<DeviceInfo> listVulkanDevices(std::optional<unsigned> only,
                                                 const DeviceOptions &options) {
  // Each is opened, since only running a kernel shows whether loops are cut.
  std::vector<DeviceInfo> infos(only ? 1 : vulkan::countDevices());
  for (unsigned index = 0; index < infos.size(); ++index) {
    auto device = vulkan::openDevice(only.value_or(index), options);
    infos[index] = device->info();
    device->close();
  }
  return infos;
}

std::vector<DeviceInfo> tosagpu::listDevices(std::string_view name,
                                             const DeviceOptions &options) {
  auto [isCuda, index] = parseDeviceName(name);
  if (!name.empty())
    return isCuda ? cuda::listDevices(index)
                  : listVulkanDevices(index, options);

  // Many machines have only Vulkan or only CUDA, so one backend's failure is
  // not an error here. Asking for that backend by name gives the reason.
  std::vector<DeviceInfo> cards;
  try {
    cards = cuda::listDevices(std::nullopt);
  } catch (const Fault &) {
    return listVulkanDevices(std::nullopt, options);
  }
  try {
    std::vector<DeviceInfo> all = listVulkanDevices(std::nullopt, options);
    all.insert(all.end(), cards.begin(), cards.end());
    return all;
  } catch (const Fault &) {
    return cards;
  }
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

DeviceBuffer DeviceBuffer::slice(uint64_t start, uint64_t count) const {
  if (start > bytes || count > bytes - start)
    throw badInput("{} bytes from offset {} end past a buffer of {}", count,
                   start, bytes);
  return {block, offset + start, count,
          hasSlack || bytes - start - count >= kReadSlack};
}

void tosagpu::checkAlignment(uint64_t address) {
  if (uint64_t past = address % kMaxOperandAlignment)
    throw badInput("the memory must start at a multiple of {} bytes, but "
                   "starts {} past one",
                   kMaxOperandAlignment, past);
}

std::vector<PipelineStatistics> Backend::statistics(const Program &,
                                                    const Progress &) {
  throw unsupported("statistics need VK_KHR_pipeline_executable_properties, "
                    "which {} lacks under {}",
                    info.target.name, info.driver);
}

Device::Device(std::unique_ptr<Backend> backend, DeviceOptions options)
    : backend(std::move(backend)), options(std::move(options)),
      heap(*this->backend, info().hasUnifiedMemory) {}

DeviceBuffer Device::allocate(uint64_t bytes) {
  if (uint64_t limit =
          std::min(kMaxProgramBytes, target().maxAllocationBytes - kReadSlack);
      bytes > limit)
    throw unsupported("a buffer of {} bytes is past the limit of {}", bytes,
                      limit);
  if (!bytes)
    return {};
  if (!options.checkGuards)
    return heap.allocate(bytes);
  // CUDA allows any number of allocations, and its sanitizer sees their ends.
  uint64_t outer = alignUp(bytes, 4) + 2 * kGuardBytes;
  DeviceBuffer buffer =
      (target().features.isPtx()
           ? DeviceBuffer{backend->allocate(outer, /*mapped=*/false), 0, outer}
           : heap.allocate(outer))
          .slice(kGuardBytes, bytes);
  poison(*this, buffer, /*isWritten=*/false);
  return buffer;
}

DeviceBuffer Device::allocateBlock(uint64_t bytes) {
  if (options.checkGuards || !bytes)
    return allocate(bytes);
  return {backend->allocate(bytes + kReadSlack, /*mapped=*/false), 0, bytes};
}

void Device::write(const DeviceBuffer &to, const char *from) {
  if (to.bytes)
    backend->write(to, from);
}

void Device::writeRepeated(const DeviceBuffer &to, Bytes contents) {
  if (contents.size() == to.bytes)
    return write(to, contents.data());
  // A splat goes in pieces large enough to be worth a copy each.
  bool isWords =
      4 % contents.size() == 0 && to.address() % 4 == 0 && to.bytes % 4 == 0;
  std::vector<char> piece;
  while (piece.size() < std::min<uint64_t>(to.bytes, isWords ? 4 : 1 << 20))
    piece.insert(piece.end(), contents.begin(), contents.end());
  if (isWords) {
    uint32_t word;
    std::memcpy(&word, piece.data(), sizeof(word));
    return backend->fill(to, word);
  }
  for (uint64_t done = 0; done < to.bytes; done += piece.size())
    write(to.slice(done, std::min<uint64_t>(piece.size(), to.bytes - done)),
          piece.data());
}

void Device::read(const DeviceBuffer &from, char *to) {
  if (from.bytes)
    backend->read(from, to);
}

void Device::close() {
  backend->finish();
  heap.trim();
  backend->close();
}
