//===- Adapter.cpp - Asking physical devices what they offer --------------===//

#include "Runtime/Vulkan/Adapter.h"

#include "Support/Failure.h"

#include "llvm/Support/Threading.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

/// Links `extension` into `head` as a structure of `type`, for a query to fill.
template <typename Head, typename Extension>
static void ask(Head &head, Extension &extension, VkStructureType type) {
  extension.sType = type;
  chain(head, extension);
}

static bool hasSizeControl(const Adapter &adapter) {
  return adapter.properties.apiVersion >= VK_API_VERSION_1_3 ||
         adapter.extensions.contains(
             VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
}

static void queryProperties(Adapter &adapter) {
  VkPhysicalDeviceProperties2 all{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  ask(all, adapter.properties11,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
  ask(all, adapter.properties12,
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
  if (hasSizeControl(adapter))
    ask(all, adapter.subgroupSizes,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES);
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
          ? llvm::hardware_concurrency().compute_thread_count()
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
  if (hasSizeControl(adapter))
    ask(all, adapter.subgroupControl,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES);
  vkGetPhysicalDeviceFeatures2(adapter.handle, &all);
  adapter.features = all.features;
}

static void queryQueues(Adapter &adapter) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(adapter.handle, &count,
                                           families.data());
  for (auto [index, family] : llvm::enumerate(families))
    if (family.queueFlags & VK_QUEUE_COMPUTE_BIT) {
      adapter.queueFamily = index;
      adapter.timestampBits = family.timestampValidBits;
      return;
    }
}

static Error queryMatrices(Adapter &adapter, const Instance &instance) {
  if (!adapter.extensions.contains(VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME))
    return Error::success();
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
  if (!offered.cooperativeMatrix || !query)
    return Error::success();
  return enumerate<VkCooperativeMatrixPropertiesKHR>(
             name, std::bind_front(query, adapter.handle),
             {VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR})
      .moveInto(adapter.matrices);
}

static Expected<Adapter> queryAdapter(VkPhysicalDevice handle,
                                      const Instance &instance) {
  Adapter adapter{handle};
  vkGetPhysicalDeviceProperties(handle, &adapter.properties);
  // An older device would not understand the questions below.
  if (adapter.properties.apiVersion < VK_API_VERSION_1_2)
    return adapter;

  auto extensions = enumerate<VkExtensionProperties>(
      "vkEnumerateDeviceExtensionProperties",
      std::bind_front(vkEnumerateDeviceExtensionProperties, handle, nullptr));
  if (!extensions)
    return extensions.takeError();
  for (const VkExtensionProperties &extension : *extensions)
    adapter.extensions.insert(extension.extensionName);

  queryProperties(adapter);
  queryFeatures(adapter);
  queryQueues(adapter);
  if (Error error = queryMatrices(adapter, instance))
    return error;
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
  return std::tuple(llvm::find(order, properties.deviceType) - order.begin(),
                    adapter.matrices.empty(),
                    isCpu ? ~properties.apiVersion : 0);
}

Expected<std::vector<Adapter>> vulkan::findAdapters(const Instance &instance) {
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
  if (!handles)
    return handles.takeError();

  std::vector<Adapter> adapters;
  std::string rejections;
  for (VkPhysicalDevice handle : *handles) {
    Expected<Adapter> adapter = queryAdapter(handle, instance);
    if (!adapter)
      return adapter.takeError();
    if (std::optional<llvm::StringRef> lacking = adapter->whyUnusable())
      rejections += llvm::formatv("{0} lacks {1}; ",
                                  adapter->properties.deviceName, *lacking);
    else // Ties keep the loader's order, which users can set.
      adapters.insert(
          std::ranges::upper_bound(adapters, rank(*adapter), {}, rank),
          *adapter);
  }
  if (adapters.empty())
    return fail(FailureKind::System,
                "no usable Vulkan device: {0}install a current driver for your "
                "GPU, or Mesa's lavapipe to run on the CPU",
                rejections);
  return adapters;
}
