//===- Adapter.h - A physical device and what it offers ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_ADAPTER_H
#define TOSAGPU_RUNTIME_VULKAN_ADAPTER_H

#include "Runtime/Vulkan/Bfloat16.h"
#include "Runtime/Vulkan/Instance.h"
#include "Target/Target.h"

#include <set>

namespace tosagpu::vulkan {

/// Everything that a physical device reports, as plain data, so that the policy
/// on top of it can be tested without the device. Structures of extensions that
/// it lacks stay zero, and their pNext members mean nothing.
struct Adapter {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  std::set<std::string> extensions;

  VkPhysicalDeviceProperties properties{};
  VkPhysicalDeviceVulkan11Properties properties11{};
  VkPhysicalDeviceVulkan12Properties properties12{};
  VkPhysicalDeviceSubgroupSizeControlProperties subgroupSizes{};
  VkPhysicalDeviceMaintenance4Properties maintenance4{};
  VkPhysicalDeviceShaderIntegerDotProductProperties dotSpeeds{};
  VkPhysicalDeviceMemoryProperties memory{};

  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceVulkan11Features features11{};
  VkPhysicalDeviceVulkan12Features features12{};
  VkPhysicalDeviceSubgroupSizeControlFeatures subgroupControl{};
  VkPhysicalDeviceShaderIntegerDotProductFeatures dots{};
  VkPhysicalDeviceShaderBfloat16FeaturesKHR bfloat16{};
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables{};

  /// The cooperative matrices that compute shaders can use.
  std::vector<VkCooperativeMatrixPropertiesKHR> matrices;
  /// SMs, CUs or CPU threads. Zero where the device does not say.
  uint32_t computeUnits = 0;
  /// The first queue family that supports compute.
  std::optional<uint32_t> queueFamily;
  uint32_t timestampBits = 0;

  /// Why no Program can run here, or nothing if one can.
  std::optional<std::string_view> whyUnusable() const;
  /// Describes the device, except for `maxLoopIterations`, which no driver
  /// reports.
  Target target() const;
  std::string driver() const;
  /// Names the files that are kept for this device in the cache.
  std::string uuid() const;
  /// Whether a pipeline can ask for a size of subgroups. Without that it gets
  /// the device's one size.
  bool choosesSubgroupSize() const;
  bool keepsSpecialFloats() const {
    return properties12.shaderSignedZeroInfNanPreserveFloat32;
  }
  /// Whether its own memory is the host's, and can be mapped at no cost.
  bool hasUnifiedMemory() const;
};

/// Returns the usable devices, best first. Fails if there is none.
std::vector<Adapter> findAdapters(const Instance &instance);

/// Describes a logical device of the caller's, whose queue is of `family`. It
/// has only the features that `made` enabled.
Adapter adoptAdapter(const Instance &instance, VkPhysicalDevice handle,
                     const VkDeviceCreateInfo &made, uint32_t family);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_ADAPTER_H
