//===- Device.h - A device of any backend, and its memory -------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_DEVICE_H
#define TOSAGPU_RUNTIME_DEVICE_H

#include "Runtime/Heap.h"

namespace tosagpu {

/// A device, with all that lives on it, is for one thread at a time, and must
/// outlive its buffers and modules.
class Device {
public:
  Device(std::unique_ptr<Backend> backend, DeviceOptions options);

  const DeviceInfo &info() const { return backend->info; }
  const Target &target() const { return info().target; }

  /// A buffer with undefined contents, cut from a larger allocation if it is
  /// small. It is mapped if the device has unified memory.
  DeviceBuffer allocate(uint64_t bytes);
  /// The same as an allocation of its own, and not mapped.
  DeviceBuffer allocateBlock(uint64_t bytes);
  /// Frees memory that no buffer uses.
  void trim() { heap.trim(); }

  /// Queues a write of the buffer's size. `from` may be freed on return.
  void write(const DeviceBuffer &to, const char *from);
  /// Queues writes of `contents`, repeated until `to` is full.
  void writeRepeated(const DeviceBuffer &to, Bytes contents);
  /// Waits for all earlier work.
  void read(const DeviceBuffer &from, char *to);

  /// See Backend::close. Nothing may follow but destruction.
  void close();

  const std::unique_ptr<Backend> backend;
  const DeviceOptions options;

private:
  Heap heap;
};

/// A device's name is `vulkan:N`, counting from the best, or `cuda:N`, in the
/// driver's order. Without `:N` it means the first, and nothing means `vulkan`.
std::unique_ptr<Device> openDevice(std::string_view name,
                                   const DeviceOptions &options = {});

/// Describes the usable devices that `name` can stand for, best first. Without
/// a name, those of CUDA follow those of Vulkan.
std::vector<DeviceInfo> listDevices(std::string_view name = {},
                                    const DeviceOptions &options = {});

/// Fails as BadInput unless kernels can take memory that starts at `address`.
void checkAlignment(uint64_t address);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_DEVICE_H
