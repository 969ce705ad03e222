//===- Backend.h - Memory and work on a Vulkan queue ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_BACKEND_H
#define TOSAGPU_RUNTIME_VULKAN_BACKEND_H

#include "Runtime/Device.h"
#include "Runtime/Vulkan/Context.h"

namespace tosagpu::vulkan {

/// `log` is the one that `context` has. `semaphore` may be null.
std::unique_ptr<Backend> makeBackend(std::unique_ptr<ValidationLog> log,
                                     std::unique_ptr<Context> context,
                                     VkSemaphore semaphore);

/// What the caller has made, and keeps alive. See tosagpu/Vulkan.h.
struct CallersDevice {
  VkInstance instance;
  uint32_t apiVersion;
  VkPhysicalDevice physicalDevice;
  const VkDeviceCreateInfo &made;
  VkDevice device;
  uint32_t queueFamily;
  VkQueue queue;
  VkSemaphore timeline;
};

std::unique_ptr<Device> adoptDevice(const CallersDevice &callers);

/// A range of the caller's buffer, which has `bufferBytes` in all. `device` is
/// an adopted one.
DeviceBuffer wrap(Device &device, VkBuffer buffer, uint64_t bufferBytes,
                  uint64_t offset, uint64_t bytes);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_BACKEND_H
