//===- EveryCall.cpp - The C interface, under a failing loader ------------===//
//
// Makes each call on an adopted device, and repeats one that fails. It prints
// "done" if all went through, and aborts if a call that succeeded had no
// effect.
//
//===----------------------------------------------------------------------===//

#include "../unit/Programs.h"
#include "Base/Fault.h"
#include "Runtime/Vulkan/Block.h"
#include "tosagpu/Vulkan.h"

#include <cstdio>

using namespace tosagpu;
using namespace tosagpu::test;
using namespace tosagpu::vulkan;

/// Frees its handle, and passes for it.
template <typename T, void (*Free)(T *)> struct Owner {
  ~Owner() { Free(handle); }
  operator T *() const { return handle; }
  T *handle = nullptr;
};
using OwnedBuffer = Owner<TosaGpuBuffer, tosaGpuBufferFree>;
using OwnedProgram = Owner<TosaGpuProgram, tosaGpuProgramFree>;

template <typename Function, typename... Arguments>
static void call(Function function, const Arguments &...arguments) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    const TosaGpuError *error = function(arguments...);
    if (!error)
      return;
    std::fprintf(stderr, "%s\n", error->message);
    tosaGpuErrorFree(error);
  }
  throw systemFailure("a call failed twice");
}

static void require(bool condition) {
  if (!condition)
    std::abort();
}

static void useDevice(TosaGpuDevice *device, const VulkanBlock &whole) {
  OwnedProgram first, second;
  std::string file = fileOf(chain(2, 1));
  call(tosaGpuProgramLoadMemory, device, file.data(), file.size(),
       &first.handle);
  file = fileOf(counter("count", 1));
  call(tosaGpuProgramAddMemory, first, file.data(), file.size());

  // All of this is only queued, and must outlast a later call's failure.
  Words words{41, 42};
  {
    OwnedBuffer used;
    call(tosaGpuBufferCreate, device, 8, &used.handle);
    call(tosaGpuBufferWrite, used, 0, words.data(), 8);
  }
  OwnedBuffer zeros, wrapped;
  call(tosaGpuBufferCreate, device, 8, &zeros.handle);
  call(tosaGpuProgramInstantiate, first, &second.handle);
  call(tosaGpuProgramReset, first);
  call(tosaGpuProgramWriteVariable, first, "count", 0, words.data(), 4);
  call(tosaGpuBufferWrapVulkan, device, whole.buffer, 256, 0, 8,
       &wrapped.handle);
  TosaGpuTicket ticket = 0;
  call(tosaGpuProgramEnqueue, first, tosaGpuProgramSignature(first),
       &zeros.handle, 1, &wrapped.handle, 1, &ticket);
  {
    // Freeing it waits, and cannot report what that meets.
    OwnedBuffer large;
    call(tosaGpuBufferCreate, device, 8 << 20, &large.handle);
  }
  call(tosaGpuDeviceWait, device, ticket);
  require(std::ranges::equal(
      std::span(reinterpret_cast<uint32_t *>(whole.mapped), 2), Words{1, 1}));
  std::puts("waited");

  call(tosaGpuProgramReadVariable, first, "count", 0, words.data(), 8);
  require(words == Words{41, 7});
  call(tosaGpuProgramReadVariable, second, "count", 0, words.data(), 8);
  require(words == Words{7, 7});
  void *data = nullptr;
  call(tosaGpuBufferWrite, zeros, 0, words.data(), 4);
  call(tosaGpuBufferMap, zeros, &data);
  require(*static_cast<uint32_t *>(data) == 7);
  call(tosaGpuDeviceFinish, device);
}

static void adoptAndUse() {
  ValidationLog log;
  vulkan::Instance instance(nullptr);
  VkInstance raw = instance.get();
  Adapter adapter = findAdapters(instance).front();
  if (!adapter.hasUnifiedMemory())
    throw unsupported("the device's memory is not unified");
  Context context(std::move(instance), adapter, log);
  Queue queue(context, VK_NULL_HANDLE);
  auto whole = allocateBlock(queue, 256, Residence::Unified);
  VkSemaphoreTypeCreateInfo type{
      .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  auto timeline = context.create(
      "vkCreateSemaphore", context.vk.vkCreateSemaphore,
      context.vk.vkDestroySemaphore,
      VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
  VkPhysicalDeviceVulkan12Features features{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
      .timelineSemaphore = VK_TRUE,
      .bufferDeviceAddress = VK_TRUE};
  VkDeviceCreateInfo made{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features};

  Owner<TosaGpuDevice, tosaGpuDeviceFree> device;
  call(tosaGpuDeviceAdoptVulkan, raw, kApiVersion, adapter.handle, &made,
       context.device(), *adapter.queueFamily, context.queue, timeline.get(),
       &device.handle);
  useDevice(device, *whole);
}

int main() {
  try {
    adoptAndUse();
    std::puts("done");
  } catch (const Fault &fault) {
    std::fprintf(stderr, "error: %s\n", fault.what());
    return static_cast<int>(fault.kind);
  }
}
