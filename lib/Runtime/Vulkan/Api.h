//===- Api.h - Vulkan's conventions, in C++ ---------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_API_H
#define TOSAGPU_RUNTIME_VULKAN_API_H

#include "Runtime/Backend.h"

#include <vector>
#include <volk.h>

namespace tosagpu::vulkan {

/// Turns the result of the function `call` into a System failure.
void check(VkResult result, const char *call);

/// Runs Vulkan's count-then-fill protocol on `query(&count, items)`.
template <typename T, typename Query>
std::vector<T> enumerate(const char *call, Query query, T blank = {}) {
  std::vector<T> items;
  VkResult result;
  do {
    uint32_t count = 0;
    result = query(&count, static_cast<T *>(nullptr));
    if (result != VK_SUCCESS || count == 0)
      break;
    items.assign(count, blank);
    result = query(&count, items.data());
    items.resize(count);
  } while (result == VK_INCOMPLETE);
  check(result, call);
  return items;
}

/// Links `extension` into the pNext chain of `head`.
template <typename Head, typename Extension>
void chain(Head &head, Extension &extension) {
  extension.pNext = const_cast<void *>(head.pNext);
  head.pNext = &extension;
}

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_API_H
