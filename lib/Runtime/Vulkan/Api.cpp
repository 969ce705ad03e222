//===- Api.cpp - Vulkan's conventions, in C++ -----------------------------===//

#include "Runtime/Vulkan/Api.h"

#include "Base/Fault.h"

using namespace tosagpu;

static const char *explain(VkResult result) {
  switch (result) {
  case VK_ERROR_OUT_OF_HOST_MEMORY:
    return "the host is out of memory";
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return "the device is out of memory";
  case VK_ERROR_DEVICE_LOST:
    return "the device was lost; a kernel faulted or ran past the system's "
           "time limit";
  case VK_ERROR_INITIALIZATION_FAILED:
    return "the driver could not initialize";
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return "no Vulkan driver was found; install your GPU's, or Mesa's lavapipe "
           "to run on the CPU";
  case VK_ERROR_LAYER_NOT_PRESENT:
    return "a layer is missing, or its library could not be loaded";
  case VK_ERROR_EXTENSION_NOT_PRESENT:
  case VK_ERROR_FEATURE_NOT_PRESENT:
    return "the driver refused an extension or a feature";
  case VK_ERROR_TOO_MANY_OBJECTS:
    return "the driver has too many objects";
  default:
    return "the driver gave no reason";
  }
}

void vulkan::check(VkResult result, const char *call) {
  if (result == VK_SUCCESS)
    return;
  Fault fault = systemFailure("{} failed with VkResult {}: {}", call,
                              static_cast<int>(result), explain(result));
  fault.isRefusal = result != VK_ERROR_OUT_OF_HOST_MEMORY &&
                    result != VK_ERROR_OUT_OF_DEVICE_MEMORY &&
                    result != VK_ERROR_DEVICE_LOST;
  throw Fault(fault);
}
