//===- Queue.cpp - Submitting without waiting -----------------------------===//

#include "Runtime/Vulkan/Queue.h"

#include "Base/Fault.h"
#include "Runtime/Submissions.h"

#include <utility>

using namespace tosagpu;
using namespace tosagpu::vulkan;

/// Transfers are gathered up to this many. The host then runs no further ahead
/// of the device than so many submissions, which bounds its memory.
static constexpr size_t kMaxPending = 32, kMaxInFlight = 2048;

Queue::Queue(Context &context, VkSemaphore semaphore) : context(context) {
  const VolkDeviceTable &vk = context.vk;
  VkSemaphoreTypeCreateInfo type{
      .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
      .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  timeline =
      semaphore
          ? Handle<VkSemaphore>(semaphore, [](VkSemaphore) {})
          : context.create("vkCreateSemaphore", vk.vkCreateSemaphore,
                           vk.vkDestroySemaphore,
                           VkSemaphoreCreateInfo{
                               VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
  check(vk.vkGetSemaphoreCounterValue(context.device(), timeline.get(), &last),
        "vkGetSemaphoreCounterValue");
  pool = context.create(
      "vkCreateCommandPool", vk.vkCreateCommandPool, vk.vkDestroyCommandPool,
      VkCommandPoolCreateInfo{
          .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
          .queueFamilyIndex = *context.adapter.queueFamily});
}

Queue::~Queue() {
  settle();
  if (!idle.empty())
    context.vk.vkFreeCommandBuffers(context.device(), pool.get(), idle.size(),
                                    idle.data());
}

Commands Queue::record(const Recorder &recorder) {
  const VolkDeviceTable &vk = context.vk;
  if (idle.empty()) {
    // Giving one back must not allocate.
    idle.reserve(std::bit_ceil(++allocated));
    VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool.get(),
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1};
    VkCommandBuffer made = VK_NULL_HANDLE;
    check(vk.vkAllocateCommandBuffers(context.device(), &info, &made),
          "vkAllocateCommandBuffers");
    idle.push_back(made);
  }
  VkCommandBuffer raw = idle.back();
  idle.pop_back();
  Commands commands(raw, [this](VkCommandBuffer it) { idle.push_back(it); });

  VkCommandBufferBeginInfo begin{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
      .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
  check(vk.vkBeginCommandBuffer(raw, &begin), "vkBeginCommandBuffer");
  recorder(raw);
  check(vk.vkEndCommandBuffer(raw), "vkEndCommandBuffer");
  return commands;
}

void Queue::enqueue(Commands commands) {
  pending.push_back(std::move(commands));
}

void Queue::transfer(const Recorder &recorder) {
  enqueue(record([&](VkCommandBuffer commands) {
    context.fullBarrier(commands);
    recorder(commands);
    context.fullBarrier(commands);
  }));
  if (pending.size() >= kMaxPending)
    submit();
}

void Queue::release(Ticket reached) {
  while (!inFlight.empty() && inFlight.front().ticket <= reached)
    inFlight.pop_front();
}

void Queue::releaseFinished() {
  Ticket reached = 0;
  checkWork(context.vk.vkGetSemaphoreCounterValue(context.device(),
                                                  timeline.get(), &reached),
            "vkGetSemaphoreCounterValue");
  release(reached);
}

void Queue::checkWork(VkResult result, const char *call) {
  try {
    check(result, call);
  } catch (const Fault &) {
    if (result == VK_ERROR_DEVICE_LOST)
      loss = std::current_exception();
    throw;
  }
}

void Queue::reportFailure() {
  if (std::exception_ptr failure =
          loss ? loss : std::exchange(unreported, nullptr))
    std::rethrow_exception(failure);
}

Ticket Queue::submit() {
  std::vector<Commands> commands = std::exchange(pending, {});
  reportFailure();
  // What the layer has already objected to might crash the driver.
  context.checkValidation();
  return send(std::move(commands));
}

void Queue::submitUnlessBehind() {
  // What is held back starts only with the next call, so it must be little
  // beside the backlog. The caller's own submissions must follow ours.
  constexpr size_t kBacklog = 64;
  if (inFlight.size() >= kBacklog)
    releaseFinished();
  if (context.isShared || inFlight.size() < kBacklog ||
      ++heldRuns == kRunsPerSubmission)
    submit();
}

Ticket Queue::send(std::vector<Commands> commands) {
  heldRuns = 0;
  if (commands.empty())
    return last;

  const VolkDeviceTable &vk = context.vk;
  VkSemaphore semaphore = timeline.get();
  if (inFlight.size() >= kMaxInFlight) {
    await(inFlight.front().ticket);
  } else if (inFlight.size() % 8 == 7) {
    // Asking costs as much as a small run, so it is done now and then.
    releaseFinished();
  }

  Ticket ticket = last + 1;
  std::vector<VkCommandBuffer> handles(commands.size());
  std::ranges::transform(commands, handles.begin(), &Commands::get);
  VkTimelineSemaphoreSubmitInfo values{
      .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
      .signalSemaphoreValueCount = 1,
      .pSignalSemaphoreValues = &ticket};
  VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                    .pNext = &values,
                    .commandBufferCount = static_cast<uint32_t>(handles.size()),
                    .pCommandBuffers = handles.data(),
                    .signalSemaphoreCount = 1,
                    .pSignalSemaphores = &semaphore};
  inFlight.push_back({ticket, std::move(commands)});
  VkResult result = vk.vkQueueSubmit(context.queue, 1, &info, VK_NULL_HANDLE);
  if (result != VK_SUCCESS)
    inFlight.pop_back();
  checkWork(result, "vkQueueSubmit");
  return last = ticket;
}

void Queue::wait(Ticket ticket) {
  if (ticket > last)
    throw badInput("ticket {} has not been given out", ticket);
  reportFailure();
  await(ticket);
  context.checkValidation();
}

void Queue::await(Ticket ticket) {
  if (inFlight.empty() || ticket < inFlight.front().ticket)
    return;
  VkSemaphore semaphore = timeline.get();
  VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                           .semaphoreCount = 1,
                           .pSemaphores = &semaphore,
                           .pValues = &ticket};
  checkWork(context.vk.vkWaitSemaphores(context.device(), &info, UINT64_MAX),
            "vkWaitSemaphores");
  release(ticket);
}

void Queue::settle() noexcept {
  try {
    await(send(std::exchange(pending, {})));
  } catch (...) {
    unreported = std::current_exception();
    (void)context.vk.vkQueueWaitIdle(context.queue);
    inFlight.clear();
  }
}
