//===- Staging.h - The way in and out of device memory ----------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_STAGING_H
#define TOSAGPU_RUNTIME_VULKAN_STAGING_H

#include "Runtime/Vulkan/Block.h"

namespace tosagpu::vulkan {

/// Two mapped buffers of bounded size. The host fills one while the device
/// copies from the other.
class Staging {
public:
  explicit Staging(Queue &queue) : queue(queue) {}

  /// As for a Backend.
  void write(const DeviceBuffer &to, const char *from);
  void read(const DeviceBuffer &from, char *to);

private:
  struct Half {
    DeviceBuffer memory;
    /// The device is done with it once this is reached.
    Ticket lastUse = 0;
  };

  /// Memory for `bytes`, or for a large piece of them, that nothing is using.
  DeviceBuffer take(uint64_t bytes);

  Queue &queue;
  Half current, other;
  uint64_t used = 0;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_STAGING_H
