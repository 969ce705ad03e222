// An application with a Vulkan device of its own. It runs the compiled
// softmax.mlir on its own buffer, and its shader reads the result there. The
// host waits once, at the end.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tosagpu/Vulkan.h>

#include "percent.h" // The shader's SPIR-V, as the array kPercent.

// Where things lie in the application's one buffer.
enum { kScores = 0, kShares = 256, kPercentages = 512, kBufferBytes = 1024 };

static VkInstance instance;
static VkPhysicalDevice gpu;
static VkDevice device;
static uint32_t family;
static VkQueue queue;
static VkSemaphore timeline;
static VkBuffer buffer;
static VkDeviceMemory memory;
static char *mapped;

static void check(VkResult result) {
  if (result < VK_SUCCESS) {
    fprintf(stderr, "error: VkResult %d\n", result);
    exit(4);
  }
}

static void checkOurs(const TosaGpuError *error) {
  if (error) {
    fprintf(stderr, "error: %s\n", error->message);
    exit((int)error->kind);
  }
}

/// Makes the application's device, and lets tosa-gpu work on it.
static TosaGpuDevice *createDevice(void) {
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_2};
  check(vkCreateInstance(
      &(VkInstanceCreateInfo){.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application},
      NULL, &instance));
  uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(instance, &count, &gpu));
  check(count ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED);
  VkQueueFamilyProperties families[16];
  count = 16;
  vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families);
  while (family + 1 < count &&
         !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
    ++family;

  // With these two, programs for `baseline` run. Others need more.
  VkPhysicalDeviceVulkan12Features features = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .timelineSemaphore = VK_TRUE,
      .bufferDeviceAddress = VK_TRUE};
  VkDeviceQueueCreateInfo queues = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
      .queueFamilyIndex = family,
      .queueCount = 1,
      .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .pNext = &features,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queues};
  check(vkCreateDevice(gpu, &info, NULL, &device));
  vkGetDeviceQueue(device, family, 0, &queue);
  VkSemaphoreTypeCreateInfo type = {
      .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  check(vkCreateSemaphore(
      device,
      &(VkSemaphoreCreateInfo){.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                               .pNext = &type},
      NULL, &timeline));

  TosaGpuDevice *adopted;
  checkOurs(tosaGpuDeviceAdoptVulkan(instance, application.apiVersion, gpu,
                                     &info, device, family, queue, timeline,
                                     &adopted));
  return adopted;
}

/// It is mapped only so that this example can set and print numbers.
static void createBuffer(void) {
  check(vkCreateBuffer(
      device,
      &(VkBufferCreateInfo){.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = kBufferBytes,
                            .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT},
      NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(gpu, &offered);
  VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                 VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) ||
         (offered.memoryTypes[type].propertyFlags & wanted) != wanted)
    ++type;
  VkMemoryAllocateFlagsInfo flags = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  check(vkAllocateMemory(
      device,
      &(VkMemoryAllocateInfo){.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                              .pNext = &flags,
                              .allocationSize = needs.size,
                              .memoryTypeIndex = type},
      NULL, &memory));
  check(vkBindBufferMemory(device, buffer, memory, 0));
  check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&mapped));
}

static VkPipeline createPipeline(VkPipelineLayout layout) {
  VkShaderModule shader;
  check(vkCreateShaderModule(
      device,
      &(VkShaderModuleCreateInfo){
          .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
          .codeSize = sizeof kPercent,
          .pCode = kPercent},
      NULL, &shader));
  VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = shader,
                .pName = "main"},
      .layout = layout};
  VkPipeline pipeline;
  check(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL,
                                 &pipeline));
  vkDestroyShaderModule(device, shader, NULL);
  return pipeline;
}

/// Runs the shader once the model's run has reached `ticket`, and waits.
static void runShaderAfter(TosaGpuTicket ticket) {
  VkDeviceAddress start = vkGetBufferDeviceAddress(
      device, &(VkBufferDeviceAddressInfo){
                  .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                  .buffer = buffer});
  VkDeviceAddress operands[2] = {start + kShares, start + kPercentages};
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof operands};
  VkPipelineLayout layout;
  check(vkCreatePipelineLayout(
      device,
      &(VkPipelineLayoutCreateInfo){
          .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
          .pushConstantRangeCount = 1,
          .pPushConstantRanges = &range},
      NULL, &layout));
  VkPipeline pipeline = createPipeline(layout);

  VkCommandPool pool;
  VkCommandBuffer commands;
  check(vkCreateCommandPool(
      device,
      &(VkCommandPoolCreateInfo){.sType =
                                     VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                 .queueFamilyIndex = family},
      NULL, &pool));
  check(vkAllocateCommandBuffers(
      device,
      &(VkCommandBufferAllocateInfo){
          .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
          .commandPool = pool,
          .commandBufferCount = 1},
      &commands));
  check(vkBeginCommandBuffer(
      commands, &(VkCommandBufferBeginInfo){
                    .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                     sizeof operands, operands);
  vkCmdDispatch(commands, 1, 1, 1);
  VkMemoryBarrier toHost = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0, NULL, 0,
                       NULL);
  check(vkEndCommandBuffer(commands));

  // On the same queue the order of submission would do. This works on any.
  VkTimelineSemaphoreSubmitInfo after = {
      .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
      .waitSemaphoreValueCount = 1,
      .pWaitSemaphoreValues = &ticket};
  VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
  check(vkQueueSubmit(queue, 1,
                      &(VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                      .pNext = &after,
                                      .waitSemaphoreCount = 1,
                                      .pWaitSemaphores = &timeline,
                                      .pWaitDstStageMask = &stage,
                                      .commandBufferCount = 1,
                                      .pCommandBuffers = &commands},
                      VK_NULL_HANDLE));
  check(vkQueueWaitIdle(queue));
  vkDestroyCommandPool(device, pool, NULL);
  vkDestroyPipeline(device, pipeline, NULL);
  vkDestroyPipelineLayout(device, layout, NULL);
}

int main(int argc, char **argv) {
  TosaGpuDevice *adopted = createDevice();
  createBuffer();
  float numbers[4] = {1, 2, 3, 4};
  memcpy(mapped + kScores, numbers, sizeof numbers);

  TosaGpuProgram *softmax;
  TosaGpuBuffer *scores, *shares;
  TosaGpuTicket ticket;
  checkOurs(tosaGpuProgramLoad(adopted, argc > 1 ? argv[1] : "softmax.tgp",
                               &softmax));
  checkOurs(tosaGpuBufferWrapVulkan(adopted, buffer, kBufferBytes, kScores,
                                    sizeof numbers, &scores));
  checkOurs(tosaGpuBufferWrapVulkan(adopted, buffer, kBufferBytes, kShares,
                                    sizeof numbers, &shares));
  checkOurs(tosaGpuProgramEnqueue(softmax, tosaGpuProgramSignature(softmax),
                                  &scores, 1, &shares, 1, &ticket));
  runShaderAfter(ticket);
  memcpy(numbers, mapped + kPercentages, sizeof numbers);
  printf("%g%% %g%% %g%% %g%%\n", numbers[0], numbers[1], numbers[2],
         numbers[3]);

  // Ours go first, since they use the application's device.
  tosaGpuBufferFree(scores);
  tosaGpuBufferFree(shares);
  tosaGpuProgramFree(softmax);
  tosaGpuDeviceFree(adopted);
  vkDestroyBuffer(device, buffer, NULL);
  vkFreeMemory(device, memory, NULL);
  vkDestroySemaphore(device, timeline, NULL);
  vkDestroyDevice(device, NULL);
  vkDestroyInstance(instance, NULL);
  return 0;
}
