//===- Block.cpp - A buffer with memory of its own ------------------------===//

#include "Runtime/Vulkan/Block.h"

#include "Base/Fault.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

namespace {

struct OwnedBlock final : VulkanBlock {
  explicit OwnedBlock(Queue &queue) : queue(queue) {}
  ~OwnedBlock() override { queue.settle(); }

  Queue &queue;
  Handle<VkDeviceMemory> memory;
  Handle<VkBuffer> owned;
};

} // namespace

/// Vulkan lists memory types so that the first with given flags is the best.
static std::optional<uint32_t>
findMemoryType(const VkPhysicalDeviceMemoryProperties &memory,
               const VkMemoryRequirements &needs, Residence residence) {
  constexpr VkMemoryPropertyFlags visible =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  auto find = [&](VkMemoryPropertyFlags flags) -> std::optional<uint32_t> {
    for (uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
      const VkMemoryType &type = memory.memoryTypes[index];
      if ((needs.memoryTypeBits >> index & 1) &&
          (type.propertyFlags & flags) == flags &&
          memory.memoryHeaps[type.heapIndex].size >= needs.size)
        return index;
    }
    return std::nullopt;
  };
  if (residence == Residence::Device)
    return find(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  VkMemoryPropertyFlags flags = visible;
  if (residence == Residence::Unified)
    flags |= VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  // The host reads uncached memory many times slower.
  std::optional<uint32_t> cached =
      find(flags | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  return cached ? cached : find(flags);
}

std::unique_ptr<VulkanBlock> vulkan::allocateBlock(Queue &queue, uint64_t bytes,
                                                   Residence residence) {
  const Context &context = queue.context;
  const VolkDeviceTable &vk = context.vk;
  bool onHost = residence == Residence::Host;
  auto block = std::make_unique<OwnedBlock>(queue);
  VkBufferCreateInfo bufferInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = bytes,
                                .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  if (!onHost)
    bufferInfo.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  block->owned = context.create("vkCreateBuffer", vk.vkCreateBuffer,
                                vk.vkDestroyBuffer, bufferInfo);
  block->buffer = block->owned.get();

  VkMemoryRequirements needs;
  vk.vkGetBufferMemoryRequirements(context.device(), block->buffer, &needs);
  std::optional<uint32_t> type =
      findMemoryType(context.adapter.memory, needs, residence);
  if (!type)
    throw systemFailure("the device has no memory that large");
  VkMemoryAllocateFlagsInfo addressable{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  block->memory = context.create(
      "vkAllocateMemory", vk.vkAllocateMemory, vk.vkFreeMemory,
      VkMemoryAllocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                           .pNext = onHost ? nullptr : &addressable,
                           .allocationSize = needs.size,
                           .memoryTypeIndex = *type});
  check(vk.vkBindBufferMemory(context.device(), block->buffer,
                              block->memory.get(), 0),
        "vkBindBufferMemory");

  if (!onHost)
    block->address = addressOf(context, block->buffer);
  if (void *start = nullptr; residence != Residence::Device) {
    check(vk.vkMapMemory(context.device(), block->memory.get(), 0,
                         VK_WHOLE_SIZE, 0, &start),
          "vkMapMemory");
    block->mapped = static_cast<char *>(start);
  }
  return block;
}

uint64_t vulkan::addressOf(const Context &context, VkBuffer buffer) {
  VkBufferDeviceAddressInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer};
  return context.vk.vkGetBufferDeviceAddress(context.device(), &info);
}

void vulkan::copy(Queue &queue, const DeviceBuffer &from,
                  const DeviceBuffer &to) {
  VkBufferCopy region{from.offset, to.offset, to.bytes};
  queue.transfer([&](VkCommandBuffer commands) {
    queue.context.vk.vkCmdCopyBuffer(commands, bufferOf(from), bufferOf(to), 1,
                                     &region);
  });
}
