//===- Context.h - A logical device and its queue ---------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_CONTEXT_H
#define TOSAGPU_RUNTIME_VULKAN_CONTEXT_H

#include "Runtime/Vulkan/Adapter.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tosagpu::vulkan {

class Context {
public:
  using Recorder = llvm::function_ref<void(VkCommandBuffer)>;

  /// Enables what `adapter.target()` promises.
  static llvm::Expected<std::unique_ptr<Context>>
  create(Instance instance, Adapter adapter, ValidationLog &log);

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
  template <typename T, typename Create, typename Destroy, typename Info>
  llvm::Error create(Handle<T *> &handle, const char *call, Create create,
                     Destroy destroy, const Info &info) const {
    T *object = VK_NULL_HANDLE;
    if (llvm::Error error =
            check(create(device(), &info, nullptr, &object), call))
      return error;
    handle = own(object, destroy);
    return llvm::Error::success();
  }

  /// Records commands that can be submitted any number of times.
  llvm::Expected<Handle<VkCommandBuffer>> record(Recorder recorder);
  /// Submits each command buffer by itself, back to back, and waits for the
  /// last.
  llvm::Error submit(llvm::ArrayRef<VkCommandBuffer> submissions);
  /// Runs transfers that see all earlier work, and that the host and all later
  /// work see. Their barriers are wide so that those of a run can be narrow.
  llvm::Error transfer(Recorder recorder);
  /// Records such transfers without submitting them.
  llvm::Expected<Handle<VkCommandBuffer>> recordTransfer(Recorder recorder);

  /// Fails if the validation layer has complained since the last call.
  llvm::Error checkValidation() { return log.take(); }

  const Adapter adapter;
  VolkDeviceTable vk{};

private:
  Context(Instance instance, Adapter adapter, ValidationLog &log)
      : adapter(std::move(adapter)), instance(std::move(instance)), log(log) {}

  llvm::Error createDevice();

  Instance instance;
  ValidationLog &log;
  Handle<VkDevice> logicalDevice;
  VkQueue queue = VK_NULL_HANDLE;
  Handle<VkCommandPool> pool;
  Handle<VkFence> fence;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_CONTEXT_H
