//===- Staging.cpp - The way in and out of device memory ------------------===//

#include "Runtime/Vulkan/Staging.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

static constexpr uint64_t kMinBytes = 256 << 10, kMaxBytes = 16 << 20;

static char *hostStart(const DeviceBuffer &staged) {
  return staged.block->mapped + staged.offset;
}

DeviceBuffer Staging::take(uint64_t bytes) {
  bytes = std::min(bytes, kMaxBytes);
  if (used + bytes > current.memory.bytes) {
    current.lastUse = queue.submit();
    queue.wait(other.lastUse);
    if (bytes > other.memory.bytes) {
      uint64_t size = std::max(std::bit_ceil(bytes), kMinBytes);
      other.memory = {allocateBlock(queue, size, Residence::Host), 0, size};
    }
    std::swap(current, other);
    used = 0;
  }
  DeviceBuffer taken = current.memory.slice(used, bytes);
  used = alignUp(used + bytes, kMaxOperandAlignment);
  return taken;
}

void Staging::write(const DeviceBuffer &to, const char *from) {
  for (uint64_t done = 0; done < to.bytes;) {
    DeviceBuffer staged = take(to.bytes - done);
    std::copy_n(from + done, staged.bytes, hostStart(staged));
    copy(queue, staged, to.slice(done, staged.bytes));
    done += staged.bytes;
  }
}

void Staging::read(const DeviceBuffer &from, char *to) {
  for (uint64_t done = 0; done < from.bytes;) {
    DeviceBuffer staged = take(from.bytes - done);
    copy(queue, from.slice(done, staged.bytes), staged);
    queue.wait(queue.submit());
    std::copy_n(hostStart(staged), staged.bytes, to + done);
    done += staged.bytes;
    // The device has done with all that was staged.
    used = 0;
  }
}
