//===- Device.cpp - From a device's name to its backend -------------------===//

#include "Runtime/Device.h"

#include "Runtime/Cuda/Backend.h"
#include "Runtime/Vulkan/Backend.h"
#include "Support/Failure.h"

using namespace tosagpu;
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
    if (llvm::Error error = (*device)->close())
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

  // Many machines have only one of the two. Naming the other tells why.
  auto cards = llvm::expectedToOptional(cuda::listDevices(std::nullopt));
  if (!cards)
    return infos;
  auto all = llvm::expectedToOptional(std::move(infos))
                 .value_or(std::vector<DeviceInfo>());
  llvm::append_range(all, *cards);
  return all;
}
