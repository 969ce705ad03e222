//===- Staging.cpp - The way in and out of device memory ------------------===//

#include "Runtime/Vulkan/Staging.h"

#include "llvm/Support/MathExtras.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

static constexpr uint64_t kMinBytes = 256, kMaxBytes = uint64_t{16} << 20;

Error Staging::reserve(uint64_t bytes) {
  assert(pending.empty() && "copies would be lost");
  bytes = std::clamp(bytes, kMinBytes, kMaxBytes);
  if (bytes <= mapped.size())
    return Error::success();
  Expected<Block> larger = Block::allocate(context, bytes, /*onHost=*/true);
  if (!larger)
    return larger.takeError();
  void *start = nullptr;
  if (Error error =
          check(context.vk.vkMapMemory(context.device(), larger->memory.get(),
                                       0, VK_WHOLE_SIZE, 0, &start),
                "vkMapMemory"))
    return error;
  std::swap(block, *larger);
  mapped = {static_cast<char *>(start), bytes};
  return Error::success();
}

Error Staging::enqueue(BufferOffset onDevice, uint64_t bytes,
                       const char *source, char *destination) {
  for (uint64_t done = 0; done < bytes;) {
    // A copy is split only where it must be, so its parts stay aligned.
    if (used + bytes - done > mapped.size())
      if (Error error = flush())
        return error;
    llvm::MutableArrayRef<char> staged =
        mapped.drop_front(used).take_front(bytes - done);
    used = llvm::alignTo(used + staged.size(), 16);
    if (source)
      std::copy_n(source + done, staged.size(), staged.begin());
    pending.push_back(
        {onDevice + done, staged, source ? nullptr : destination + done});
    done += staged.size();
  }
  return Error::success();
}

Error Staging::flush() {
  std::vector<Copy> copies = std::exchange(pending, {});
  used = 0;
  if (copies.empty())
    return Error::success();

  auto recordCopies = [&](VkCommandBuffer commands) {
    for (const Copy &copy : copies) {
      BufferOffset from = block.at(copy.staged.data() - mapped.data()),
                   to = copy.onDevice;
      if (copy.destination)
        std::swap(from, to);
      recordCopy(context, commands, from, to, copy.staged.size());
    }
  };
  if (Error error = context.transfer(recordCopies))
    return error;
  for (const Copy &copy : copies)
    if (copy.destination)
      llvm::copy(copy.staged, copy.destination);
  return Error::success();
}

void Staging::peek(VkCommandBuffer commands, BufferOffset from) const {
  auto barrier = [&](VkPipelineStageFlags writer, VkAccessFlags writes,
                     VkPipelineStageFlags reader, VkAccessFlags reads) {
    VkMemoryBarrier memory{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                           .srcAccessMask = writes,
                           .dstAccessMask = reads};
    context.vk.vkCmdPipelineBarrier(commands, writer, reader, 0, 1, &memory, 0,
                                    nullptr, 0, nullptr);
  };
  barrier(VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
          VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
  recordCopy(context, commands, from, block.at(0), 1);
  barrier(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
          VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

Expected<std::unique_ptr<DeviceBuffer>>
VulkanBuffer::create(Context &context, Staging &staging, uint64_t bytes) {
  if (Error error = staging.reserve(bytes))
    return error;
  Expected<Block> block =
      Block::allocate(context, wordsFor(bytes) * 4, /*onHost=*/false);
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
