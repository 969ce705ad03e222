//===- Buffer.cpp - Device memory that no program owns --------------------===//

#include "Runtime/Vulkan/Buffer.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

Expected<std::unique_ptr<DeviceBuffer>>
VulkanBuffer::create(Context &context, Staging &staging, uint64_t bytes) {
  if (Error error = staging.reserve(bytes))
    return error;
  // Fills work in whole words.
  Expected<Block> block =
      Block::allocate(context, llvm::alignTo(bytes, 4), /*onHost=*/false);
  if (!block)
    return block.takeError();
  if (Error error = context.transfer([&](VkCommandBuffer commands) {
        context.vk.vkCmdFillBuffer(commands, block->buffer.get(), 0,
                                   VK_WHOLE_SIZE, 0);
      }))
    return error;
  return std::unique_ptr<DeviceBuffer>(
      new VulkanBuffer(staging, std::move(*block), bytes));
}

Error VulkanBuffer::upload(uint64_t offset, llvm::ArrayRef<char> bytes) {
  if (Error error = staging.write(block.at(offset), bytes))
    return error;
  return staging.flush();
}

Error VulkanBuffer::download(uint64_t offset,
                             llvm::MutableArrayRef<char> bytes) {
  if (Error error = staging.read(block.at(offset), bytes))
    return error;
  return staging.flush();
}
