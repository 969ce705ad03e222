//===- Stopwatch.h - The device's clock -------------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_STOPWATCH_H
#define TOSAGPU_RUNTIME_VULKAN_STOPWATCH_H

#include "Runtime/Vulkan/Context.h"

namespace tosagpu::vulkan {

/// Marks in recorded commands, between which time is taken.
class Stopwatch {
public:
  Stopwatch(const Context &context, uint32_t marks);

  /// Records a mark, which is reached when all work before it is done.
  void mark(VkCommandBuffer commands, uint32_t index) const;

  /// Returns the time from each mark to the next. Commands with all the marks
  /// must have run, in order: reading one that was not made would hang.
  std::vector<Microseconds> read() const;

private:
  const Context &context;
  uint32_t marks;
  Handle<VkQueryPool> queries;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_STOPWATCH_H
