//===- Queue.h - Submitting without waiting ---------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_QUEUE_H
#define TOSAGPU_RUNTIME_VULKAN_QUEUE_H

#include "Runtime/Vulkan/Context.h"

#include <deque>

namespace tosagpu::vulkan {

/// A command buffer. It is reused once neither its owner nor a submission in
/// flight holds it.
using Commands = std::shared_ptr<std::remove_pointer_t<VkCommandBuffer>>;

/// Each submission signals a timeline semaphore, whose values are the tickets.
class Queue {
public:
  using Recorder = std::function<void(VkCommandBuffer)>;

  /// Without a `semaphore` of the caller's, it makes its own.
  Queue(Context &context, VkSemaphore semaphore);
  Queue(const Queue &) = delete;
  ~Queue();

  /// The result can be queued any number of times, also while it runs.
  Commands record(const Recorder &recorder);
  /// Adds to the next submission.
  void enqueue(Commands commands);
  /// Queues a transfer that sees all earlier work, and that the host and all
  /// later work see. Its barriers are wide so that those of a run can be
  /// narrow.
  void transfer(const Recorder &recorder);

  /// Submits what is queued, if anything, and returns the last ticket. A
  /// failure drops all of that.
  Ticket submit();
  /// Starting a submission idles a GPU for about 10 us, so one that is far
  /// behind gets several runs in each.
  void submitUnlessBehind();
  void wait(Ticket ticket);
  /// Submits and waits. A failure is left for the next call to report.
  void settle() noexcept;

  Context &context;

private:
  struct Submission {
    Ticket ticket;
    std::vector<Commands> commands;
  };

  /// These two leave the validation layer's complaints for a later call.
  Ticket send(std::vector<Commands> commands);
  void await(Ticket ticket);
  void release(Ticket reached);
  void releaseFinished();
  void checkWork(VkResult result, const char *call);
  void reportFailure();

  Handle<VkSemaphore> timeline;
  Handle<VkCommandPool> pool;
  /// Command buffers to record again. There is room for all of the pool's.
  std::vector<VkCommandBuffer> idle;
  size_t allocated = 0;

  std::vector<Commands> pending;
  /// How many runs among those have been held back.
  unsigned heldRuns = 0;
  std::deque<Submission> inFlight;
  Ticket last = 0;
  /// What `settle` met, and the loss of the device, which every later call
  /// meets.
  std::exception_ptr unreported, loss;
};

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_QUEUE_H
