//===- Stopwatch.cpp - The device's clock ---------------------------------===//

#include "Runtime/Vulkan/Stopwatch.h"

#include "Base/Fault.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

Stopwatch::Stopwatch(const Context &context, uint32_t marks)
    : context(context), marks(marks) {
  if (!context.adapter.timestampBits)
    throw unsupported("{} has no timestamps, so nothing can be timed on it",
                      context.adapter.properties.deviceName);
  queries = context.create(
      "vkCreateQueryPool", context.vk.vkCreateQueryPool,
      context.vk.vkDestroyQueryPool,
      VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                            .queryType = VK_QUERY_TYPE_TIMESTAMP,
                            .queryCount = marks});
}

void Stopwatch::mark(VkCommandBuffer commands, uint32_t index) const {
  if (index == 0)
    context.vk.vkCmdResetQueryPool(commands, queries.get(), 0, marks);
  context.vk.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                 queries.get(), index);
}

std::vector<Microseconds> Stopwatch::read() const {
  std::vector<uint64_t> ticks(marks);
  check(context.vk.vkGetQueryPoolResults(
            context.device(), queries.get(), 0, marks, marks * sizeof(uint64_t),
            ticks.data(), sizeof(uint64_t),
            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "vkGetQueryPoolResults");

  const Adapter &adapter = context.adapter;
  std::chrono::duration<double, std::nano> tick(
      adapter.properties.limits.timestampPeriod);
  // A narrow counter may wrap between two marks.
  uint64_t mask = UINT64_MAX >> (64 - adapter.timestampBits);
  std::vector<Microseconds> times;
  for (uint32_t mark = 1; mark < marks; ++mark)
    times.push_back(((ticks[mark] - ticks[mark - 1]) & mask) * tick);
  return times;
}
