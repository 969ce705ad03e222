//===- Device.cpp - Opening devices by name, and their buffers ------------===//

#include "Runtime/Device.h"

#include "Runtime/Backends.h"
#include "Support/Failure.h"

#include <atomic>

using namespace tosagpu;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {

struct DeviceName {
  bool isCuda = false;
  std::optional<unsigned> index;
};

} // namespace

static Expected<DeviceName> parseDeviceName(StringRef name) {
  auto [backend, digits] = name.split(':');
  DeviceName parsed{backend == "cuda"};
  if ((!name.empty() && backend != "vulkan" && !parsed.isCuda) ||
      (name.contains(':') && digits.getAsInteger(10, parsed.index.emplace())))
    return fail(FailureKind::BadInput,
                "unknown device '{0}': expected 'vulkan', 'vulkan:N', 'cuda' "
                "or 'cuda:N'",
                name);
  return parsed;
}

Expected<std::unique_ptr<Device>>
tosagpu::openDevice(StringRef name, const DeviceOptions &options) {
  Expected<DeviceName> parsed = parseDeviceName(name);
  if (!parsed)
    return parsed.takeError();
  return parsed->isCuda
             ? cuda::openDevice(parsed->index, options)
             : vulkan::openDevice(parsed->index.value_or(0), options);
}

static Expected<std::vector<DeviceInfo>>
listVulkanDevices(std::optional<unsigned> only, const DeviceOptions &options) {
  Expected<unsigned> count = only ? 1 : vulkan::countDevices();
  if (!count)
    return count.takeError();

  // Each is opened, since only running a kernel shows whether loops are cut.
  std::vector<DeviceInfo> infos;
  for (unsigned index = 0; index < *count; ++index) {
    auto device = vulkan::openDevice(only.value_or(index), options);
    if (!device)
      return device.takeError();
    infos.push_back((*device)->info());
    if (Error error = (*device)->close())
      return error;
  }
  return infos;
}

Expected<std::vector<DeviceInfo>>
tosagpu::listDevices(StringRef name, const DeviceOptions &options) {
  Expected<DeviceName> parsed = parseDeviceName(name);
  if (!parsed)
    return parsed.takeError();
  if (parsed->isCuda)
    return cuda::listDevices(parsed->index);
  auto infos = listVulkanDevices(parsed->index, options);
  if (!name.empty())
    return infos;

  // Many machines have only Vulkan or only CUDA, so one backend's failure is
  // not an error here. Asking for that backend by name gives the reason.
  auto cards = llvm::expectedToOptional(cuda::listDevices(std::nullopt));
  if (!cards)
    return infos;
  auto all = llvm::expectedToOptional(std::move(infos))
                 .value_or(std::vector<DeviceInfo>());
  llvm::append_range(all, *cards);
  return all;
}

Error tosagpu::checkBufferCount(const Program &program,
                                llvm::ArrayRef<Port> ports, const char *kind,
                                size_t count) {
  if (count == ports.size())
    return Error::success();
  return fail(FailureKind::BadInput,
              "@{0} has {1} {2}(s), but got buffers for {3}", program.name,
              ports.size(), kind, count);
}

Error DeviceBuffer::checkSize(uint64_t bytes, const Target &target) {
  if (uint64_t limit = std::min(kMaxProgramBytes, target.maxAllocationBytes);
      bytes > limit)
    return fail(FailureKind::Unsupported,
                "a buffer of {0} bytes is past the limit of {1}", bytes, limit);
  return Error::success();
}

void DeviceBuffer::renewVersion() {
  static std::atomic<uint64_t> last;
  stamp = ++last;
}

Error DeviceBuffer::checkRange(uint64_t offset, uint64_t bytes) const {
  if (offset <= byteCount && bytes <= byteCount - offset)
    return Error::success();
  return fail(FailureKind::BadInput,
              "{0} bytes from offset {1} end past a buffer of {2}", bytes,
              offset, byteCount);
}

Error DeviceBuffer::write(uint64_t offset, llvm::ArrayRef<char> bytes) {
  if (Error error = checkRange(offset, bytes.size()); error || bytes.empty())
    return error;
  renewVersion();
  return upload(offset, bytes);
}

Error DeviceBuffer::read(uint64_t offset, llvm::MutableArrayRef<char> bytes) {
  if (Error error = checkRange(offset, bytes.size()); error || bytes.empty())
    return error;
  return download(offset, bytes);
}
