//===- Context.cpp - A logical device -------------------------------------===//

#include "Runtime/Vulkan/Context.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

static VkDevice createDevice(const Adapter &adapter) {
  Target target = adapter.target();
  bool hasMatrices = !target.matrixUnits.empty();
  std::vector<const char *> extensions;

  VkPhysicalDeviceFeatures2 features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
      .features = {.shaderInt16 = adapter.features.shaderInt16}};
  VkPhysicalDeviceVulkan11Features features11{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
      .storageBuffer16BitAccess = adapter.features11.storageBuffer16BitAccess};
  VkPhysicalDeviceVulkan12Features features12{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .storageBuffer8BitAccess = adapter.features12.storageBuffer8BitAccess,
      .shaderFloat16 = adapter.features12.shaderFloat16,
      .shaderInt8 = adapter.features12.shaderInt8,
      .timelineSemaphore = VK_TRUE,
      .bufferDeviceAddress = VK_TRUE,
      .vulkanMemoryModel = hasMatrices,
      // Once the memory model is on, every kernel's atomics need this.
      .vulkanMemoryModelDeviceScope = hasMatrices};
  chain(features, features11);
  chain(features, features12);

  VkPhysicalDeviceSubgroupSizeControlFeatures subgroups{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
      .subgroupSizeControl = adapter.subgroupControl.subgroupSizeControl,
      .computeFullSubgroups = VK_TRUE};
  if (target.features.subgroupSize) {
    chain(features, subgroups);
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3)
      extensions.push_back(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
  }
  VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrices{
      .sType =
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR,
      .cooperativeMatrix = VK_TRUE};
  if (hasMatrices) {
    chain(features, matrices);
    extensions.push_back(VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME);
  }
  VkPhysicalDeviceShaderBfloat16FeaturesKHR bfloat16 = adapter.bfloat16;
  if (std::ranges::count(target.matrixUnits, ElementType::BF16,
                         &MatrixUnit::operand)) {
    chain(features, bfloat16);
    extensions.push_back(VK_KHR_SHADER_BFLOAT16_EXTENSION_NAME);
  }
  VkPhysicalDeviceShaderIntegerDotProductFeatures dots = adapter.dots;
  if (target.features.dotProducts) {
    chain(features, dots);
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3)
      extensions.push_back(VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME);
  }
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables =
      adapter.executables;
  if (executables.pipelineExecutableInfo) {
    chain(features, executables);
    extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  }
  // A driver on top of another interface, such as MoltenVK, insists on this.
  // What it may then lack concerns only graphics, images and events.
  constexpr const char *kPortabilitySubset = "VK_KHR_portability_subset";
  if (adapter.extensions.contains(kPortabilitySubset))
    extensions.push_back(kPortabilitySubset);

  float priority = 1;
  VkDeviceQueueCreateInfo queueInfo{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = *adapter.queueFamily,
      .queueCount = 1,
      .pQueuePriorities = &priority};
  VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                          .pNext = &features,
                          .queueCreateInfoCount = 1,
                          .pQueueCreateInfos = &queueInfo,
                          .enabledExtensionCount =
                              static_cast<uint32_t>(extensions.size()),
                          .ppEnabledExtensionNames = extensions.data()};
  VkDevice raw = VK_NULL_HANDLE;
  check(vkCreateDevice(adapter.handle, &info, nullptr, &raw), "vkCreateDevice");
  return raw;
}

Context::Context(Instance instance, Adapter adapter, ValidationLog &log)
    : adapter(std::move(adapter)), instance(std::move(instance)), log(log) {
  logicalDevice = {createDevice(this->adapter),
                   [this](VkDevice it) { vk.vkDestroyDevice(it, nullptr); }};
  volkLoadDeviceTable(&vk, device());
  vk.vkGetDeviceQueue(device(), *this->adapter.queueFamily, 0, &queue);
}

Context::Context(Instance instance, Adapter adapter, ValidationLog &log,
                 VkDevice device, VkQueue queue)
    : adapter(std::move(adapter)), queue(queue), isShared(true),
      instance(std::move(instance)), log(log),
      logicalDevice(device, [](VkDevice) {}) {
  volkLoadDeviceTable(&vk, device);
}

void Context::barrier(VkCommandBuffer commands, VkPipelineStageFlags writers,
                      VkAccessFlags writes, VkPipelineStageFlags users,
                      VkAccessFlags uses) const {
  VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                         .srcAccessMask = writes,
                         .dstAccessMask = uses};
  vk.vkCmdPipelineBarrier(commands, writers, users, 0, 1, &memory, 0, nullptr,
                          0, nullptr);
}

void Context::fullBarrier(VkCommandBuffer commands) const {
  barrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
          VK_ACCESS_MEMORY_WRITE_BIT,
          VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
          VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
}
