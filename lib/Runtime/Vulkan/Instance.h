//===- Instance.h - The loader and the validation layer ---------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_INSTANCE_H
#define TOSAGPU_RUNTIME_VULKAN_INSTANCE_H

#include "Runtime/Vulkan/Api.h"

#include <mutex>
#include <string>

namespace tosagpu::vulkan {

/// The version of Vulkan that we ask for. Devices may offer less.
constexpr uint32_t kApiVersion = VK_API_VERSION_1_3;

/// What the validation layer has said, from any thread.
class ValidationLog {
public:
  void add(std::string_view message);
  /// Fails if there were any since the last call.
  void take();

private:
  std::mutex mutex;
  std::string first;
  size_t count = 0;
};

class Instance {
public:
  /// Validates if given `log`, which must outlive the instance.
  explicit Instance(ValidationLog *log);
  /// The caller's, made for `apiVersion`. It stays the caller's.
  Instance(VkInstance adopted, uint32_t apiVersion);

  VkInstance get() const { return instance.get(); }

  /// For entry points that are newer than volk or that not every instance has.
  template <typename Function> Function lookUp(const char *name) const {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(get(), name));
  }

  /// Devices offer no more than this, whatever they report.
  uint32_t apiVersion = kApiVersion;

private:
  void listen(const VkDebugUtilsMessengerCreateInfoEXT &info);

  Handle<VkInstance> instance;
  Handle<VkDebugUtilsMessengerEXT> messenger;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_INSTANCE_H
