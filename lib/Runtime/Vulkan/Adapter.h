//===- Adapter.h - A physical device and what it offers ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_ADAPTER_H
#define TOSAGPU_RUNTIME_VULKAN_ADAPTER_H

#include "Runtime/Vulkan/Instance.h"
#include "Target/Target.h"

#include "llvm/ADT/StringSet.h"

namespace tosagpu::vulkan {

/// Everything that a physical device reports, as plain data, so that the policy
/// on top of it can be tested without the device. Structures of extensions that
/// it lacks stay zero, and their pNext members mean nothing.
struct Adapter {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  llvm::StringSet<> extensions;

  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceVulkan11Properties properties11{};
  VkPhysicalDeviceVulkan12Properties properties12{};
  VkPhysicalDeviceSubgroupSizeControlProperties subgroupSizes{};
  VkPhysicalDeviceMaintenance4Properties maintenance4{};
  VkPhysicalDeviceMemoryProperties memory{};

  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceVulkan11Features features11{};
  VkPhysicalDeviceVulkan12Features features12{};
  VkPhysicalDeviceSubgroupSizeControlFeatures subgroupControl{};

  /// The cooperative matrices that compute shaders can use.
  std::vector<VkCooperativeMatrixPropertiesKHR> matrices;
  /// SMs, CUs or CPU threads. Zero where the device does not say.
  uint32_t computeUnits = 0;
  /// The first queue family that supports compute.
  std::optional<uint32_t> queueFamily;
  uint32_t timestampBits = 0;

  /// Why no Program can run here, or nothing if one can.
  std::optional<llvm::StringRef> whyUnusable() const;
  /// Describes the device, except for `maxLoopIterations`, which no driver
  /// reports.
  Target target() const;
  std::string driver() const;
};

/// Returns the usable devices, best first. Fails if there is none.
llvm::Expected<std::vector<Adapter>> findAdapters(const Instance &instance);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_ADAPTER_H
