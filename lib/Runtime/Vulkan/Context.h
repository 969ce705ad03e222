//===- Context.h - A logical device -----------------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_CONTEXT_H
#define TOSAGPU_RUNTIME_VULKAN_CONTEXT_H

#include "Runtime/Vulkan/Adapter.h"

namespace tosagpu::vulkan {

class Context {
public:
  /// Makes a device that enables what `adapter.target()` promises.
  Context(Instance instance, Adapter adapter, ValidationLog &log);
  /// Uses the caller's device and queue.
  Context(Instance instance, Adapter adapter, ValidationLog &log,
          VkDevice device, VkQueue queue);
  Context(const Context &) = delete;

  VkDevice device() const { return logicalDevice.get(); }

  /// Takes ownership of an object that `destroy` releases.
  template <typename T>
  Handle<T> own(T object,
                void (*destroy)(VkDevice, T,
                                const VkAllocationCallbacks *)) const {
    return {object,
            [destroy, owner = device()](T it) { destroy(owner, it, nullptr); }};
  }

  /// Calls one of the many `vkCreate...` functions that have the same form.
  template <typename T, typename Destroy, typename Info>
  Handle<T> create(const char *call,
                   VkResult (*create)(VkDevice, const Info *,
                                      const VkAllocationCallbacks *, T *),
                   Destroy destroy, const Info &info) const {
    T object = VK_NULL_HANDLE;
    check(create(device(), &info, nullptr, &object), call);
    return own(object, destroy);
  }

  /// Records a global memory barrier.
  void barrier(VkCommandBuffer commands, VkPipelineStageFlags writers,
               VkAccessFlags writes, VkPipelineStageFlags users,
               VkAccessFlags uses) const;
  /// One that orders everything, the host's reads included.
  void fullBarrier(VkCommandBuffer commands) const;

  /// Fails if the validation layer has complained since the last call.
  void checkValidation() const { log.take(); }

  const Adapter adapter;
  VolkDeviceTable vk{};
  VkQueue queue = VK_NULL_HANDLE;
  /// Whether the caller submits to the queue too.
  const bool isShared = false;

private:
  Instance instance;
  ValidationLog &log;
  Handle<VkDevice> logicalDevice;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_CONTEXT_H
