//===- Buffer.h - Device memory that no program owns ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_BUFFER_H
#define TOSAGPU_RUNTIME_VULKAN_BUFFER_H

#include "Runtime/BasicBuffer.h"
#include "Runtime/Vulkan/Staging.h"

namespace tosagpu::vulkan {

class VulkanBuffer final : public BasicBuffer {
public:
  /// Any number of buffers can share `staging`.
  static llvm::Expected<std::unique_ptr<DeviceBuffer>>
  create(Context &context, Staging &staging, uint64_t bytes);

  Spot start() const { return block.at(0); }

private:
  VulkanBuffer(Staging &staging, Block block, uint64_t bytes)
      : BasicBuffer(bytes), staging(staging), block(std::move(block)) {}

  llvm::Error upload(uint64_t offset, llvm::ArrayRef<char> bytes) override;
  llvm::Error download(uint64_t offset,
                       llvm::MutableArrayRef<char> bytes) override;

  Staging &staging;
  Block block;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_BUFFER_H
