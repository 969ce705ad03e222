//===- Recording.cpp - Dispatches as command buffers ----------------------===//
//
// A command buffer holds its addresses as push constants, and cannot be
// patched. So commands are kept for each set of the caller's addresses, and all
// sets share the long middle of a run, where no argument or result is touched.
//
//===----------------------------------------------------------------------===//

#include "Runtime/Vulkan/Recording.h"

#include "Runtime/Submissions.h"
#include "Runtime/Vulkan/Stopwatch.h"

#include <list>

using namespace tosagpu;
using namespace tosagpu::vulkan;
using Timing = Sequence::Timing;

/// So many sets of addresses keep their commands.
static constexpr size_t kMaxVariants = 8;
/// Fewer dispatches are recorded again sooner than a command buffer starts.
static constexpr uint32_t kMinSharedDispatches = 16;

namespace {

class VulkanPipelines final : public Pipelines {
public:
  VulkanPipelines(Queue &queue, const Program &program, const Target &target,
                  VkPipelineLayout layout,
                  std::vector<std::shared_ptr<Pipeline>> pipelines)
      : Pipelines(program), queue(queue), program(program), target(target),
        layout(layout), pipelines(std::move(pipelines)) {}
  ~VulkanPipelines() override { queue.settle(); }

  std::unique_ptr<Recording> record(const Sequence &sequence) override;
  /// Binds a dispatch's pipeline and operands.
  void bind(VkCommandBuffer commands, uint32_t index,
            Addresses addresses) const;

  using Pipelines::portsOf;
  Queue &queue;
  const Program &program;
  const Target &target;

private:
  VkPipelineLayout layout;
  std::vector<std::shared_ptr<Pipeline>> pipelines;
};

class VulkanRecording final : public Recording {
public:
  VulkanRecording(const VulkanPipelines &pipelines, const Sequence &sequence);

  void enqueue(Addresses addresses) override;
  std::vector<Microseconds> times() override { return watch->read(); }

private:
  struct Variant {
    /// Those of `ports`.
    std::vector<uint64_t> addresses;
    std::vector<Commands> commands;
  };

  Variant recordVariant(Addresses addresses);
  Commands recordRange(uint32_t begin, uint32_t end, Addresses addresses) const;
  void recordBarrier(VkCommandBuffer commands, uint32_t index) const;
  void recordEnd(VkCommandBuffer commands) const;
  void enqueueSlices(Addresses addresses) const;

  const VulkanPipelines &pipelines;
  const Context &context;
  Sequence sequence;
  std::optional<Stopwatch> watch;
  /// Of a sequence that has only one dispatch.
  std::vector<GridSlice> slices;
  /// The buffers of arguments and results that its dispatches take.
  std::vector<uint32_t> ports;
  /// The longest stretch of dispatches that take none.
  uint32_t sharedBegin = 0, sharedEnd = 0;
  Commands shared;
  /// The last used first.
  std::list<Variant> variants;
};

} // namespace

void VulkanPipelines::bind(VkCommandBuffer commands, uint32_t index,
                           Addresses addresses) const {
  const Dispatch &dispatch = program.dispatches[index];
  std::array<VkDeviceAddress, kMaxKernelBuffers> operands;
  size_t count = dispatch.buffers.size();
  for (size_t operand = 0; operand < count; ++operand)
    operands[operand] =
        addresses[dispatch.buffers[operand]] + dispatch.offsetOf(operand);

  const VolkDeviceTable &vk = queue.context.vk;
  vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                       pipelines[index]->get());
  vk.vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                        count * sizeof(VkDeviceAddress), operands.data());
}

VulkanRecording::VulkanRecording(const VulkanPipelines &pipelines,
                                 const Sequence &sequence)
    : pipelines(pipelines), context(pipelines.queue.context),
      sequence(sequence) {
  if (sequence.timing != Timing::None)
    watch.emplace(context, sequence.timing == Timing::Whole
                               ? 2
                               : sequence.end - sequence.begin + 1);
  if (sequence.end == sequence.begin + 1)
    slices = slicesOf(pipelines.program.dispatches[sequence.begin],
                      pipelines.target);
  uint32_t start = sequence.begin;
  for (uint32_t index = sequence.begin; index < sequence.end; ++index) {
    for (uint32_t port :
         pipelines.portsOf(pipelines.program.dispatches[index])) {
      ports.push_back(port);
      start = index + 1;
    }
    if (index + 1 - start > sharedEnd - sharedBegin)
      std::tie(sharedBegin, sharedEnd) = std::pair(start, index + 1);
  }
  std::ranges::sort(ports);
  ports.erase(std::ranges::unique(ports).begin(), ports.end());
}

/// Records the barrier before a dispatch, if it needs one.
void VulkanRecording::recordBarrier(VkCommandBuffer commands,
                                    uint32_t index) const {
  // The first waits for all earlier work, which on the caller's queue may be of
  // any kind. Naming more stages or accesses than needed doubles the cost.
  if (index == sequence.begin && context.isShared)
    context.fullBarrier(commands);
  else if (index == sequence.begin || sequence.fullBarriers ||
           pipelines.program.dispatches[index].barrierBefore)
    context.barrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                    VK_ACCESS_SHADER_WRITE_BIT,
                    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

Commands VulkanRecording::recordRange(uint32_t begin, uint32_t end,
                                      Addresses addresses) const {
  return pipelines.queue.record([&](VkCommandBuffer commands) {
    if (watch)
      watch->mark(commands, 0);
    for (unsigned run = 0; run < sequence.repeats; ++run)
      for (uint32_t index = begin; index < end; ++index) {
        recordBarrier(commands, index);
        pipelines.bind(commands, index, addresses);
        auto [x, y, z] = pipelines.program.dispatches[index].grid;
        context.vk.vkCmdDispatch(commands, x, y, z);
        if (sequence.timing == Timing::EachDispatch)
          watch->mark(commands, index - begin + 1);
      }
    if (sequence.timing == Timing::Whole)
      watch->mark(commands, 1);
    if (end == sequence.end)
      recordEnd(commands);
  });
}

void VulkanRecording::recordEnd(VkCommandBuffer commands) const {
  // The host may read results where they lie.
  if (context.isShared || context.adapter.hasUnifiedMemory())
    context.fullBarrier(commands);
}

/// Beside a slice's time, that of recording it anew does not count.
void VulkanRecording::enqueueSlices(Addresses addresses) const {
  size_t count = slices.size() * sequence.repeats;
  for (size_t i = 0; i < count; ++i) {
    const GridSlice &slice = slices[i % slices.size()];
    pipelines.queue.enqueue(
        pipelines.queue.record([&](VkCommandBuffer commands) {
          if (watch && i == 0)
            watch->mark(commands, 0);
          recordBarrier(commands, sequence.begin);
          pipelines.bind(commands, sequence.begin, addresses);
          context.vk.vkCmdDispatchBase(commands, slice.base[0], slice.base[1],
                                       slice.base[2], slice.extents[0],
                                       slice.extents[1], slice.extents[2]);
          if (watch && i + 1 == count)
            watch->mark(commands, 1);
          recordEnd(commands);
        }));
    pipelines.queue.submit();
  }
}

VulkanRecording::Variant VulkanRecording::recordVariant(Addresses addresses) {
  Variant variant;
  for (uint32_t port : ports)
    variant.addresses.push_back(addresses[port]);
  auto add = [&](uint32_t begin, uint32_t end) {
    variant.commands.push_back(recordRange(begin, end, addresses));
  };
  // A caller who never changes buffers gets a single command buffer.
  if (variants.empty() || watch ||
      sharedEnd - sharedBegin < kMinSharedDispatches) {
    add(sequence.begin, sequence.end);
    return variant;
  }
  if (!shared)
    shared = recordRange(sharedBegin, sharedEnd, addresses);
  if (sequence.begin < sharedBegin)
    add(sequence.begin, sharedBegin);
  variant.commands.push_back(shared);
  if (sharedEnd < sequence.end)
    add(sharedEnd, sequence.end);
  return variant;
}

void VulkanRecording::enqueue(Addresses addresses) {
  if (slices.size() > 1)
    return enqueueSlices(addresses);
  auto found = std::ranges::find_if(variants, [&](const Variant &variant) {
    return std::ranges::equal(ports, variant.addresses, {},
                              [&](uint32_t port) { return addresses[port]; });
  });
  if (found == variants.end())
    variants.push_front(recordVariant(addresses));
  else
    variants.splice(variants.begin(), variants, found);
  if (variants.size() > kMaxVariants)
    variants.pop_back();
  for (const Commands &commands : variants.front().commands)
    pipelines.queue.enqueue(commands);
}

std::unique_ptr<Recording> VulkanPipelines::record(const Sequence &sequence) {
  return std::make_unique<VulkanRecording>(*this, sequence);
}

std::unique_ptr<Pipelines>
vulkan::makePipelines(Queue &queue, const Program &program,
                      const Target &target, VkPipelineLayout layout,
                      std::vector<std::shared_ptr<Pipeline>> pipelines) {
  return std::make_unique<VulkanPipelines>(queue, program, target, layout,
                                           std::move(pipelines));
}
