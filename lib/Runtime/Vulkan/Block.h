//===- Block.h - A buffer with memory of its own ----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_BLOCK_H
#define TOSAGPU_RUNTIME_VULKAN_BLOCK_H

#include "Runtime/Vulkan/Context.h"

namespace tosagpu::vulkan {

/// A byte in a Block.
struct BufferOffset {
  VkBuffer buffer = VK_NULL_HANDLE;
  uint64_t offset = 0;

  BufferOffset operator+(uint64_t bytes) const {
    return {buffer, offset + bytes};
  }
};

struct Block {
  /// A block `onHost` can be mapped, and has no device address.
  static llvm::Expected<Block> allocate(Context &context, uint64_t bytes,
                                        bool onHost);

  BufferOffset at(uint64_t offset) const { return {buffer.get(), offset}; }

  Handle<VkDeviceMemory> memory;
  Handle<VkBuffer> buffer;
  VkDeviceAddress address = 0;
};

void recordCopy(const Context &context, VkCommandBuffer commands,
                BufferOffset from, BufferOffset to, uint64_t bytes);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_BLOCK_H
