//===- Staging.h - The way in and out of device memory ----------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_STAGING_H
#define TOSAGPU_RUNTIME_VULKAN_STAGING_H

#include "Runtime/Vulkan/Block.h"

namespace tosagpu::vulkan {

/// A mapped buffer of bounded size. Copies are gathered until it is full or
/// `flush` is called, and those in one batch are not ordered among themselves.
class Staging {
public:
  explicit Staging(Context &context) : context(context) {}

  /// Makes room for copies of `bytes`, or for large pieces of them. If that
  /// replaces the buffer, commands recorded by `peek` become invalid.
  llvm::Error reserve(uint64_t bytes);

  /// `bytes` may be freed as soon as this returns.
  llvm::Error write(BufferOffset to, llvm::ArrayRef<char> bytes) {
    return enqueue(to, bytes.size(), bytes.data(), nullptr);
  }
  /// `bytes` must stay alive until the next flush, which fills the last of it.
  llvm::Error read(BufferOffset from, llvm::MutableArrayRef<char> bytes) {
    return enqueue(from, bytes.size(), nullptr, bytes.data());
  }
  llvm::Error flush();

  /// Records the fetching of a byte that earlier dispatches may have written.
  /// Once the commands have run, and until the next copy, `peeked` returns it.
  void peek(VkCommandBuffer commands, BufferOffset from) const;
  char peeked() const { return mapped.front(); }

private:
  struct Copy {
    BufferOffset onDevice;
    llvm::MutableArrayRef<char> staged;
    /// Where a read ends up. Null for a write.
    char *destination;
  };

  /// Queues a write from `source`, or else a read into `destination`, and
  /// flushes whenever the buffer is full.
  llvm::Error enqueue(BufferOffset onDevice, uint64_t bytes, const char *source,
                      char *destination);

  Context &context;
  Block block;
  llvm::MutableArrayRef<char> mapped;
  uint64_t used = 0;
  std::vector<Copy> pending;
};

/// Device memory that no program owns, which the host reaches by staging.
class VulkanBuffer final : public DeviceBuffer {
public:
  /// Any number of buffers can share `staging`.
  static llvm::Expected<std::unique_ptr<DeviceBuffer>>
  create(Context &context, Staging &staging, uint64_t bytes);

  BufferOffset at(uint64_t offset) const { return block.at(offset); }

private:
  VulkanBuffer(Staging &staging, Block block, uint64_t bytes)
      : DeviceBuffer(bytes), staging(staging), block(std::move(block)) {}

  llvm::Error upload(uint64_t offset, llvm::ArrayRef<char> bytes) override;
  llvm::Error download(uint64_t offset,
                       llvm::MutableArrayRef<char> bytes) override;

  Staging &staging;
  Block block;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_STAGING_H
