//===- Block.h - A buffer with memory of its own ----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_BLOCK_H
#define TOSAGPU_RUNTIME_VULKAN_BLOCK_H

#include "Runtime/Vulkan/Queue.h"

namespace tosagpu::vulkan {

/// Every block of a Vulkan device is one of these.
struct VulkanBlock : Block {
  VkBuffer buffer = VK_NULL_HANDLE;
};

inline VkBuffer bufferOf(const DeviceBuffer &memory) {
  return static_cast<const VulkanBlock &>(*memory.block).buffer;
}

enum class Residence : uint8_t {
  Device,
  /// On the device, and mapped.
  Unified,
  /// On the host, and mapped. It has no address.
  Host,
};

std::unique_ptr<VulkanBlock> allocateBlock(Queue &queue, uint64_t bytes,
                                           Residence residence);

uint64_t addressOf(const Context &context, VkBuffer buffer);

/// Queues a copy of `to.bytes`.
void copy(Queue &queue, const DeviceBuffer &from, const DeviceBuffer &to);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_BLOCK_H
