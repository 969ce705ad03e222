//===- Block.cpp - A buffer with memory of its own ------------------------===//

#include "Runtime/Vulkan/Block.h"

#include "Support/Failure.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

/// Vulkan lists memory types so that the first with given flags is the best.
static std::optional<uint32_t>
findMemoryType(const VkPhysicalDeviceMemoryProperties &memory,
               const VkMemoryRequirements &needs, bool onHost) {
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
  if (!onHost)
    return find(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  // The host reads uncached memory many times slower.
  std::optional<uint32_t> cached =
      find(visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  return cached ? cached : find(visible);
}

Expected<Block> Block::allocate(Context &context, uint64_t bytes, bool onHost) {
  const VolkDeviceTable &vk = context.vk;
  Block block;
  VkBufferCreateInfo bufferInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = bytes,
                                .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  if (!onHost)
    bufferInfo.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                        VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  if (Error error =
          context.create(block.buffer, "vkCreateBuffer", vk.vkCreateBuffer,
                         vk.vkDestroyBuffer, bufferInfo))
    return error;

  VkMemoryRequirements needs;
  vk.vkGetBufferMemoryRequirements(context.device(), block.buffer.get(),
                                   &needs);
  std::optional<uint32_t> type =
      findMemoryType(context.adapter.memory, needs, onHost);
  if (!type)
    return fail(FailureKind::System, "the device has no memory that large");
  VkMemoryAllocateFlagsInfo addressable{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo memoryInfo{.sType =
                                      VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .pNext = onHost ? nullptr : &addressable,
                                  .allocationSize = needs.size,
                                  .memoryTypeIndex = *type};
  if (Error error =
          context.create(block.memory, "vkAllocateMemory", vk.vkAllocateMemory,
                         vk.vkFreeMemory, memoryInfo))
    return error;
  if (Error error =
          check(vk.vkBindBufferMemory(context.device(), block.buffer.get(),
                                      block.memory.get(), 0),
                "vkBindBufferMemory"))
    return error;

  if (!onHost) {
    VkBufferDeviceAddressInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = block.buffer.get()};
    block.address = vk.vkGetBufferDeviceAddress(context.device(), &info);
  }
  return block;
}

void vulkan::recordCopy(const Context &context, VkCommandBuffer commands,
                        BufferOffset from, BufferOffset to, uint64_t bytes) {
  VkBufferCopy region{
      .srcOffset = from.offset, .dstOffset = to.offset, .size = bytes};
  context.vk.vkCmdCopyBuffer(commands, from.buffer, to.buffer, 1, &region);
}
