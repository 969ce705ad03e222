//===- Context.cpp - A logical device and its queue -----------------------===//

#include "Runtime/Vulkan/Context.h"

#include "llvm/ADT/ScopeExit.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

Error Context::createDevice() {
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
      .bufferDeviceAddress = VK_TRUE,
      .vulkanMemoryModel = hasMatrices,
      // Once the memory model is on, every kernel's atomics need this.
      .vulkanMemoryModelDeviceScope = hasMatrices};
  chain(features, features11);
  chain(features, features12);

  VkPhysicalDeviceSubgroupSizeControlFeatures subgroups{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
      .subgroupSizeControl = VK_TRUE,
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
  if (Error error = check(vkCreateDevice(adapter.handle, &info, nullptr, &raw),
                          "vkCreateDevice"))
    return error;
  volkLoadDeviceTable(&vk, raw);
  logicalDevice = {raw,
                   [this](VkDevice it) { vk.vkDestroyDevice(it, nullptr); }};
  vk.vkGetDeviceQueue(raw, *adapter.queueFamily, 0, &queue);
  return Error::success();
}

Expected<std::unique_ptr<Context>>
Context::create(Instance instance, Adapter adapter, ValidationLog &log) {
  std::unique_ptr<Context> context(
      new Context(std::move(instance), std::move(adapter), log));
  if (Error error = context->createDevice())
    return error;

  const VolkDeviceTable &vk = context->vk;
  VkCommandPoolCreateInfo pool{
      .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
      .queueFamilyIndex = *context->adapter.queueFamily};
  if (Error error = context->create(context->pool, "vkCreateCommandPool",
                                    vk.vkCreateCommandPool,
                                    vk.vkDestroyCommandPool, pool))
    return error;
  VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  if (Error error = context->create(context->fence, "vkCreateFence",
                                    vk.vkCreateFence, vk.vkDestroyFence, fence))
    return error;
  return context;
}

Expected<Handle<VkCommandBuffer>> Context::record(Recorder recorder) {
  VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = pool.get(),
      .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
      .commandBufferCount = 1};
  VkCommandBuffer raw = VK_NULL_HANDLE;
  if (Error error = check(vk.vkAllocateCommandBuffers(device(), &info, &raw),
                          "vkAllocateCommandBuffers"))
    return error;
  Handle<VkCommandBuffer> commands(raw, [this](VkCommandBuffer it) {
    vk.vkFreeCommandBuffers(device(), pool.get(), 1, &it);
  });

  VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  if (Error error =
          check(vk.vkBeginCommandBuffer(raw, &begin), "vkBeginCommandBuffer"))
    return error;
  recorder(raw);
  if (Error error = check(vk.vkEndCommandBuffer(raw), "vkEndCommandBuffer"))
    return error;
  return commands;
}

Error Context::submit(llvm::ArrayRef<VkCommandBuffer> submissions) {
  // What the layer has already objected to might crash the driver.
  if (Error error = checkValidation(); error || submissions.empty())
    return error;
  VkFence done = fence.get();
  if (Error error =
          check(vk.vkResetFences(device(), 1, &done), "vkResetFences"))
    return error;
  // After a failure the caller frees what earlier submissions may still use.
  llvm::scope_exit waitIdle([&] { (void)vk.vkQueueWaitIdle(queue); });
  for (const VkCommandBuffer &commands : submissions) {
    VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                      .commandBufferCount = 1,
                      .pCommandBuffers = &commands};
    // A fence also waits for all earlier submissions.
    VkFence signal = &commands == &submissions.back() ? done : VK_NULL_HANDLE;
    if (Error error =
            check(vk.vkQueueSubmit(queue, 1, &info, signal), "vkQueueSubmit"))
      return error;
  }
  if (Error error =
          check(vk.vkWaitForFences(device(), 1, &done, VK_TRUE, UINT64_MAX),
                "vkWaitForFences"))
    return error;
  waitIdle.release();
  return checkValidation();
}

Expected<Handle<VkCommandBuffer>> Context::recordTransfer(Recorder recorder) {
  auto barrier = [&](VkCommandBuffer commands) {
    VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                           .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                           .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                            VK_ACCESS_MEMORY_WRITE_BIT};
    vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT |
                                VK_PIPELINE_STAGE_HOST_BIT,
                            0, 1, &memory, 0, nullptr, 0, nullptr);
  };
  return record([&](VkCommandBuffer commands) {
    barrier(commands);
    recorder(commands);
    barrier(commands);
  });
}

Error Context::transfer(Recorder recorder) {
  auto commands = recordTransfer(recorder);
  return commands ? submit(commands->get()) : commands.takeError();
}
