//===- Handles.h - What the C interface's functions share -------*- C++ -*-===//

#ifndef TOSAGPU_EMBEDDING_HANDLES_H
#define TOSAGPU_EMBEDDING_HANDLES_H

#include "Base/Fault.h"
#include "Runtime/Device.h"
#include "tosagpu/Runtime.h"

#include <mutex>

namespace tosagpu {

/// Lasts until its handle, its buffers and its programs are all gone.
struct SharedDevice {
  std::mutex mutex;
  std::unique_ptr<Device> device;
};

/// The exception that is being handled, as a value for the caller.
const TosaGpuError *currentError() noexcept;

/// Calls `body`, unless one of the `required` pointers is null.
template <typename Body>
const TosaGpuError *enter(const char *function,
                          std::initializer_list<const void *> required,
                          Body body) {
  try {
    if (std::ranges::count(required, nullptr))
      throw badInput("{} was given a null pointer", function);
    body();
    return nullptr;
  } catch (const std::exception &) {
    return currentError();
  }
}

/// Like `enter`, for a `body` that gives the pointer for `result`. That is null
/// after a failure.
template <typename Pointee, typename Body>
const TosaGpuError *make(const char *function,
                         std::initializer_list<const void *> required,
                         Pointee **result, Body body) {
  if (!result)
    return enter(function, {nullptr}, [] {});
  *result = nullptr;
  return enter(function, required, [&] { *result = body(); });
}

/// Deletes a handle under its device's lock. The handle may hold the last
/// reference to the device, so a copy keeps the mutex alive.
template <typename Owner> void release(Owner *handle) {
  if (!handle)
    return;
  std::shared_ptr<SharedDevice> shared = handle->shared;
  std::scoped_lock lock(shared->mutex);
  delete handle;
}

} // namespace tosagpu

struct TosaGpuDevice {
  std::shared_ptr<tosagpu::SharedDevice> shared;
};

struct TosaGpuBuffer {
  std::shared_ptr<tosagpu::SharedDevice> shared;
  tosagpu::DeviceBuffer memory;
};

#endif // TOSAGPU_EMBEDDING_HANDLES_H
