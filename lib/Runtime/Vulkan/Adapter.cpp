//===- Adapter.cpp - Asking physical devices what they offer --------------===//

#include "Runtime/Vulkan/Adapter.h"

#include "Base/Fault.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

/// Links `extension` into `head` as a structure of `type`, for a query to fill.
template <typename Head, typename Extension>
static void ask(Head &head, Extension &extension, VkStructureType type) {
  extension.sType = type;
  chain(head, extension);
}

/// For an extension that became a part of Vulkan 1.3.
static bool hasPromoted(const Adapter &adapter, const char *extension) {
  return adapter.properties.apiVersion >= VK_API_VERSION_1_3 ||
         adapter.extensions.contains(extension);
}

static void queryProperties(Adapter &adapter) {
  VkPhysicalDeviceProperties2 all{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  ask(all, adapter.properties11,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
  ask(all, adapter.properties12,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
  if (hasPromoted(adapter, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME))
    ask(all, adapter.subgroupSizes,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES);
  if (hasPromoted(adapter, VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME))
    ask(all, adapter.dotSpeeds,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_PROPERTIES);
  if (adapter.properties.apiVersion >= VK_API_VERSION_1_3)
    ask(all, adapter.maintenance4,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES);

  VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia{};
  VkPhysicalDeviceShaderCoreProperties2AMD amd{};
  VkPhysicalDeviceShaderCoreBuiltinsPropertiesARM arm{};
  if (adapter.extensions.contains(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME))
    ask(all, nvidia,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV);
  if (adapter.extensions.contains(
          VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME))
    ask(all, amd,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD);
  if (adapter.extensions.contains(VK_ARM_SHADER_CORE_BUILTINS_EXTENSION_NAME))
    ask(all, arm,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_BUILTINS_PROPERTIES_ARM);
  vkGetPhysicalDeviceProperties2(adapter.handle, &all);

  adapter.computeUnits =
      adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
          ? usableCores()
          : std::max({nvidia.shaderSMCount, amd.activeComputeUnitCount,
                      arm.shaderCoreCount});
  vkGetPhysicalDeviceMemoryProperties(adapter.handle, &adapter.memory);
}

static void queryFeatures(Adapter &adapter) {
  VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  ask(all, adapter.features11,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
  ask(all, adapter.features12,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  if (hasPromoted(adapter, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME))
    ask(all, adapter.subgroupControl,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES);
  if (hasPromoted(adapter, VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME))
    ask(all, adapter.dots,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES);
  if (adapter.extensions.contains(VK_KHR_SHADER_BFLOAT16_EXTENSION_NAME))
    ask(all, adapter.bfloat16,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_BFLOAT16_FEATURES_KHR);
  if (adapter.extensions.contains(
          VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME))
    ask(all, adapter.executables,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR);
  vkGetPhysicalDeviceFeatures2(adapter.handle, &all);
  adapter.features = all.features;
}

/// Takes the first family that supports compute, or `only` that one.
static void queryQueues(Adapter &adapter, std::optional<uint32_t> only) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count,
                                           families.data());
  for (uint32_t index = 0; index < count && !adapter.queueFamily; ++index)
    if (only.value_or(index) == index &&
        (families[index].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
      adapter.queueFamily = index;
      adapter.timestampBits = families[index].timestampValidBits;
    }
}

static void queryMatrices(Adapter &adapter, const Instance &instance) {
  if (!adapter.extensions.contains(VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME))
    return;
  VkPhysicalDeviceFeatures2 features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceCooperativeMatrixFeaturesKHR offered{};
  ask(features, offered,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR);
  vkGetPhysicalDeviceFeatures2(adapter.handle, &features);

  // The extension guarantees that compute shaders are among the stages.
  const char *name = "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR";
  auto query =
      instance.lookUp<PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR>(
          name);
  if (offered.cooperativeMatrix && query)
    adapter.matrices = enumerate<VkCooperativeMatrixPropertiesKHR>(
        name, std::bind_front(query, adapter.handle),
        {VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR});
}

static Adapter queryAdapter(VkPhysicalDevice handle, const Instance &instance,
                            std::optional<uint32_t> family = std::nullopt) {
  Adapter adapter{handle};
  vkGetPhysicalDeviceProperties(handle, &adapter.properties);
  uint32_t &version = adapter.properties.apiVersion;
  if (instance.apiVersion < kApiVersion)
    version = std::min(version, instance.apiVersion);
  // An older device would not understand the questions below.
  if (version < VK_API_VERSION_1_2)
    return adapter;

  for (const VkExtensionProperties &extension :
       enumerate<VkExtensionProperties>(
           "vkEnumerateDeviceExtensionProperties",
           std::bind_front(vkEnumerateDeviceExtensionProperties, handle,
                           nullptr)))
    adapter.extensions.insert(extension.extensionName);
  queryProperties(adapter);
  queryFeatures(adapter);
  queryQueues(adapter, family);
  queryMatrices(adapter, instance);
  return adapter;
}

/// The structure of `type` in the pNext chain of `info`, or else zeros.
template <typename Features>
static Features enabled(const VkDeviceCreateInfo &info, VkStructureType type) {
  for (auto *link = static_cast<const VkBaseInStructure *>(info.pNext); link;
       link = link->pNext)
    if (link->sType == type)
      return *reinterpret_cast<const Features *>(link);
  return {};
}

Adapter vulkan::adoptAdapter(const Instance &instance, VkPhysicalDevice handle,
                             const VkDeviceCreateInfo &made, uint32_t family) {
  Adapter adapter = queryAdapter(handle, instance, family);
  adapter.features =
      made.pEnabledFeatures
          ? *made.pEnabledFeatures
          : enabled<VkPhysicalDeviceFeatures2>(
                made, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)
                .features;
  adapter.features11 = enabled<VkPhysicalDeviceVulkan11Features>(
      made, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
  auto &features12 = adapter.features12 =
      enabled<VkPhysicalDeviceVulkan12Features>(
          made, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  // The two that we cannot do without also have structures of their own.
  features12.bufferDeviceAddress |=
      enabled<VkPhysicalDeviceBufferDeviceAddressFeatures>(
          made,
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES)
          .bufferDeviceAddress;
  features12.timelineSemaphore |=
      enabled<VkPhysicalDeviceTimelineSemaphoreFeatures>(
          made, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES)
          .timelineSemaphore;

  auto features13 = enabled<VkPhysicalDeviceVulkan13Features>(
      made, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
  auto &subgroups = adapter.subgroupControl =
      enabled<VkPhysicalDeviceSubgroupSizeControlFeatures>(
          made,
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES);
  subgroups.subgroupSizeControl |= features13.subgroupSizeControl;
  subgroups.computeFullSubgroups |= features13.computeFullSubgroups;
  adapter.dots = enabled<VkPhysicalDeviceShaderIntegerDotProductFeatures>(
      made,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES);
  adapter.dots.shaderIntegerDotProduct |= features13.shaderIntegerDotProduct;
  adapter.bfloat16 = enabled<VkPhysicalDeviceShaderBfloat16FeaturesKHR>(
      made, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_BFLOAT16_FEATURES_KHR);
  if (!enabled<VkPhysicalDeviceCooperativeMatrixFeaturesKHR>(
           made,
           VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR)
           .cooperativeMatrix)
    adapter.matrices.clear();
  return adapter;
}

/// Lower is better. Among CPUs, several versions of lavapipe may be installed.
static auto rank(const Adapter &adapter) {
  constexpr std::array order{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                             VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                             VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
                             VK_PHYSICAL_DEVICE_TYPE_OTHER};
  const VkPhysicalDeviceProperties &properties = adapter.properties;
  bool isCpu = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  return std::tuple(
      std::ranges::find(order, properties.deviceType) - order.begin(),
      adapter.matrices.empty(), isCpu ? ~properties.apiVersion : 0);
}

std::vector<Adapter> vulkan::findAdapters(const Instance &instance) {
  auto handles = enumerate<VkPhysicalDevice>(
      "vkEnumeratePhysicalDevices", [&](uint32_t *count, auto *items) {
        VkResult result =
            vkEnumeratePhysicalDevices(instance.get(), count, items);
        // The loader's way of saying that its drivers found no hardware.
        if (result != VK_ERROR_INITIALIZATION_FAILED)
          return result;
        *count = 0;
        return VK_SUCCESS;
      });

  std::vector<Adapter> adapters;
  std::string rejections;
  for (VkPhysicalDevice handle : handles) {
    Adapter adapter = queryAdapter(handle, instance);
    if (std::optional<std::string_view> lacking = adapter.whyUnusable())
      rejections +=
          formatted("{} lacks {}; ", adapter.properties.deviceName, *lacking);
    else // Ties keep the loader's order, which users can set.
      adapters.insert(
          std::ranges::upper_bound(adapters, rank(adapter), {}, rank), adapter);
  }
  if (adapters.empty())
    throw systemFailure("no usable Vulkan device: {}install a current driver "
                        "for your GPU, or Mesa's lavapipe to run on the CPU",
                        rejections);
  return adapters;
}
