//===- Backend.cpp - Memory and work on a Vulkan queue --------------------===//

#include "Runtime/Vulkan/Backend.h"

#include "Runtime/Vulkan/Recording.h"
#include "Runtime/Vulkan/Staging.h"
#include "Runtime/Vulkan/Stopwatch.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;

namespace {

/// All that must be gone before the validation layer has said its last word.
struct Parts {
  Parts(std::unique_ptr<Context> made, VkSemaphore semaphore)
      : context(std::move(made)), queue(*context, semaphore) {}

  std::unique_ptr<Context> context;
  Queue queue;
  Staging staging{queue};
  PipelineFactory factory{*context};
};

class VulkanBackend final : public Backend {
public:
  VulkanBackend(std::unique_ptr<ValidationLog> log,
                std::unique_ptr<Context> context, VkSemaphore semaphore)
      : log(std::move(log)),
        parts(std::make_unique<Parts>(std::move(context), semaphore)) {
    const Adapter &adapter = parts->context->adapter;
    info = {.driver = adapter.driver(),
            .target = adapter.target(),
            .memoryBytes = 0,
            .hasUnifiedMemory = adapter.hasUnifiedMemory()};
    for (uint32_t heap = 0; heap < adapter.memory.memoryHeapCount; ++heap)
      info.memoryBytes += adapter.memory.memoryHeaps[heap].size;
  }

  std::unique_ptr<Pipelines> compile(const Program &program,
                                     const Progress &progress) override {
    return makePipelines(queue(), program, info.target, parts->factory.layout(),
                         parts->factory.build(program, info.target, progress));
  }
  std::vector<PipelineStatistics>
  statistics(const Program &program, const Progress &progress) override {
    return context().adapter.executables.pipelineExecutableInfo
               ? parts->factory.statistics(program, progress)
               : Backend::statistics(program, progress);
  }
  std::unique_ptr<Block> allocate(uint64_t bytes, bool mapped) override {
    Residence visible =
        info.hasUnifiedMemory ? Residence::Unified : Residence::Host;
    return allocateBlock(queue(), bytes, mapped ? visible : Residence::Device);
  }

  void write(const DeviceBuffer &to, const char *from) override {
    parts->staging.write(to, from);
  }
  void read(const DeviceBuffer &from, char *to) override {
    parts->staging.read(from, to);
  }
  void copy(const DeviceBuffer &from, const DeviceBuffer &to) override {
    vulkan::copy(queue(), from, to);
  }
  void fill(const DeviceBuffer &to, uint32_t word) override {
    queue().transfer([&](VkCommandBuffer commands) {
      context().vk.vkCmdFillBuffer(commands, bufferOf(to), to.offset,
                                   alignUp(to.bytes, 4), word);
    });
  }

  void flush() override { queue().submit(); }
  void flushBriefRun() override { queue().submitUnlessBehind(); }
  Ticket mark() override { return queue().submit(); }
  void wait(Ticket ticket) override { queue().wait(ticket); }
  void finish() override { wait(mark()); }
  void settle() noexcept override { queue().settle(); }

  Microseconds time(const std::function<void()> &enqueue) override {
    Stopwatch watch(context(), 2);
    // Its queries must outlast the work, also after a failure.
    Handle<Queue *> settled(&queue(), &Queue::settle);
    auto stamp = [&](uint32_t index) {
      queue().enqueue(queue().record(
          [&](VkCommandBuffer commands) { watch.mark(commands, index); }));
    };
    stamp(0);
    enqueue();
    stamp(1);
    finish();
    return watch.read().front();
  }

  void close() override {
    parts.reset();
    log->take();
  }

  const Context &context() const { return *parts->context; }

private:
  Queue &queue() { return parts->queue; }

  std::unique_ptr<ValidationLog> log;
  std::unique_ptr<Parts> parts;
};

} // namespace

std::unique_ptr<Backend> vulkan::makeBackend(std::unique_ptr<ValidationLog> log,
                                             std::unique_ptr<Context> context,
                                             VkSemaphore semaphore) {
  return std::make_unique<VulkanBackend>(std::move(log), std::move(context),
                                         semaphore);
}

DeviceBuffer vulkan::wrap(Device &device, VkBuffer buffer, uint64_t bufferBytes,
                          uint64_t offset, uint64_t bytes) {
  auto *backend = device.target().features.isPtx()
                      ? nullptr
                      : static_cast<VulkanBackend *>(device.backend.get());
  if (!backend || !backend->context().isShared)
    throw badInput(
        "this needs a device that has adopted the buffer's VkDevice");
  const Context &context = backend->context();
  VkMemoryRequirements needs;
  context.vk.vkGetBufferMemoryRequirements(context.device(), buffer, &needs);
  if (bufferBytes > needs.size)
    throw badInput("the VkBuffer has at most {} bytes, not {}", needs.size,
                   bufferBytes);

  auto block = std::make_shared<VulkanBlock>();
  block->buffer = buffer;
  block->address = addressOf(context, buffer);
  DeviceBuffer range =
      DeviceBuffer{std::move(block), 0, bufferBytes, /*hasSlack=*/false}.slice(
          offset, bytes);
  checkAlignment(range.address());
  return range;
}
