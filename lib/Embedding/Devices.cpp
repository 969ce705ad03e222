//===- Devices.cpp - Devices and buffers in the C interface ---------------===//

#include "Embedding/Handles.h"
#include "Runtime/Backends.h"
#include "Runtime/CacheFile.h"
#include "Runtime/Vulkan/Backend.h"
#include "tosagpu/Vulkan.h"

using namespace tosagpu;

/// Calls `body` with the handle's device, while no other thread can.
template <typename Owner, typename Body>
static auto locked(const Owner *handle, Body body) {
  std::scoped_lock lock(handle->shared->mutex);
  return body(*handle->shared->device);
}

//===----------------------------------------------------------------------===//
// Devices
//===----------------------------------------------------------------------===//

static TosaGpuDevice *share(std::unique_ptr<Device> device) {
  auto shared = std::make_shared<SharedDevice>();
  shared->device = std::move(device);
  return new TosaGpuDevice{std::move(shared)};
}

const TosaGpuError *tosaGpuSetCacheFolder(const char *folder) {
  return enter(__func__, {}, [&] {
    setCacheFolder(folder ? std::optional(folder) : std::nullopt);
  });
}

const TosaGpuError *tosaGpuDeviceOpen(const char *name,
                                      TosaGpuDevice **device) {
  return make(__func__, {}, device,
              [&] { return share(openDevice(name ? name : "")); });
}

const TosaGpuError *tosaGpuDeviceAdoptVulkan(
    VkInstance instance, uint32_t apiVersion, VkPhysicalDevice physicalDevice,
    const VkDeviceCreateInfo *createInfo, VkDevice logicalDevice,
    uint32_t queueFamily, VkQueue queue, VkSemaphore timeline,
    TosaGpuDevice **device) {
  return make(
      __func__,
      {instance, physicalDevice, createInfo, logicalDevice, queue, timeline},
      device, [&] {
        return share(vulkan::adoptDevice({instance, apiVersion, physicalDevice,
                                          *createInfo, logicalDevice,
                                          queueFamily, queue, timeline}));
      });
}

const char *tosaGpuDeviceName(const TosaGpuDevice *device) {
  return device ? device->shared->device->target().name.c_str() : nullptr;
}

const TosaGpuError *tosaGpuDeviceWait(TosaGpuDevice *device,
                                      TosaGpuTicket ticket) {
  return enter(__func__, {device}, [&] {
    locked(device, [&](Device &it) { it.backend->wait(ticket); });
  });
}

const TosaGpuError *tosaGpuDeviceFinish(TosaGpuDevice *device) {
  return enter(__func__, {device}, [&] {
    locked(device, [](Device &it) { it.backend->finish(); });
  });
}

const TosaGpuError *tosaGpuDeviceSetCudaStream(TosaGpuDevice *device,
                                               void *stream) {
  return enter(__func__, {device}, [&] {
    locked(device, [&](Device &it) { cuda::setStream(it, stream); });
  });
}

void tosaGpuDeviceFree(TosaGpuDevice *device) { delete device; }

//===----------------------------------------------------------------------===//
// Buffers
//===----------------------------------------------------------------------===//

/// `obtain` gives the buffer's memory.
template <typename Obtain>
static TosaGpuBuffer *newBuffer(TosaGpuDevice *device, Obtain obtain) {
  return locked(device, [&](Device &it) {
    return new TosaGpuBuffer{device->shared, obtain(it)};
  });
}

const TosaGpuError *tosaGpuBufferCreate(TosaGpuDevice *device, size_t bytes,
                                        TosaGpuBuffer **buffer) {
  return make(__func__, {device}, buffer, [&] {
    return newBuffer(device, [&](Device &it) {
      DeviceBuffer memory = it.allocate(bytes);
      if (bytes)
        it.backend->fill(memory, 0);
      it.backend->flush();
      return memory;
    });
  });
}

const TosaGpuError *tosaGpuBufferWrapCuda(TosaGpuDevice *device, void *start,
                                          size_t bytes,
                                          TosaGpuBuffer **buffer) {
  return make(__func__, {device, bytes ? start : device}, buffer, [&] {
    return newBuffer(device,
                     [&](Device &it) { return cuda::wrap(it, start, bytes); });
  });
}

const TosaGpuError *tosaGpuBufferWrapVulkan(TosaGpuDevice *device,
                                            VkBuffer whole,
                                            VkDeviceSize wholeBytes,
                                            VkDeviceSize offset, size_t bytes,
                                            TosaGpuBuffer **buffer) {
  return make(__func__, {device, whole}, buffer, [&] {
    return newBuffer(device, [&](Device &it) {
      return vulkan::wrap(it, whole, wholeBytes, offset, bytes);
    });
  });
}

const TosaGpuError *tosaGpuBufferMap(TosaGpuBuffer *buffer, void **data) {
  return make(__func__, {buffer}, data, [&] {
    return locked(buffer, [&](Device &it) -> void * {
      const DeviceBuffer &memory = buffer->memory;
      if (!it.info().hasUnifiedMemory)
        throw unsupported("{} has memory of its own, which cannot be mapped; "
                          "use tosaGpuBufferWrite and tosaGpuBufferRead",
                          it.target().name);
      if (!memory.bytes)
        return nullptr;
      if (!memory.block->mapped)
        throw badInput("only its owner can map the memory that a buffer wraps");
      it.backend->finish();
      return memory.block->mapped + memory.offset;
    });
  });
}

const TosaGpuError *tosaGpuBufferWrite(TosaGpuBuffer *buffer, size_t offset,
                                       const void *data, size_t bytes) {
  return enter(__func__, {buffer, bytes ? data : buffer}, [&] {
    locked(buffer, [&](Device &it) {
      it.write(buffer->memory.slice(offset, bytes),
               static_cast<const char *>(data));
      it.backend->flush();
    });
  });
}

const TosaGpuError *tosaGpuBufferRead(TosaGpuBuffer *buffer, size_t offset,
                                      void *data, size_t bytes) {
  return enter(__func__, {buffer, bytes ? data : buffer}, [&] {
    locked(buffer, [&](Device &it) {
      it.read(buffer->memory.slice(offset, bytes), static_cast<char *>(data));
    });
  });
}

void tosaGpuBufferFree(TosaGpuBuffer *buffer) { release(buffer); }
