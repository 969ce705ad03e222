//===- Executable.cpp - A Program as recorded commands --------------------===//

#include "Runtime/Vulkan/Pipelines.h"

#include "Runtime/BasicExecutable.h"
#include "Runtime/Submissions.h"
#include "Runtime/Vulkan/Staging.h"
#include "Runtime/Vulkan/Stopwatch.h"

using namespace tosagpu;
using namespace tosagpu::vulkan;
using llvm::Error;
using llvm::Expected;

namespace {

/// Commands that are recorded once, with all the marks of a stopwatch.
struct TimedCommands {
  Stopwatch watch;
  Handle<VkCommandBuffer> commands;
};

class VulkanExecutable final : public BasicExecutable {
public:
  VulkanExecutable(Context &context, const Program &program,
                   const Target &target, Pipelines pipelines,
                   const DeviceOptions &options)
      : BasicExecutable(program, target, options,
                        splitIntoSubmissions(program, target)),
        context(context), pipelines(std::move(pipelines)), staging(context) {}

  Error prepare();

private:
  Error allocate() override;
  Error write(Place to, llvm::ArrayRef<char> bytes) override {
    return staging.write(offsetOf(to), bytes);
  }
  Error read(Place from, llvm::MutableArrayRef<char> bytes) override {
    return staging.read(offsetOf(from), bytes);
  }
  Error flush() override { return staging.flush(); }
  Error fill(llvm::ArrayRef<Fill> fills) override;
  Error execute(llvm::ArrayRef<Copy> in, llvm::ArrayRef<Copy> out) override;
  Expected<Microseconds> timeRepeated(unsigned count) override;
  Expected<Microseconds> timeOneRun() override;
  Expected<std::vector<Microseconds>> timeEachDispatch(uint32_t index) override;
  Expected<bool> conditionOf(const Segment &) override {
    return staging.peeked() != 0;
  }

  BufferOffset offsetOf(Place place) const {
    return blocks[place.block].at(place.offset);
  }

  void recordBarrier(VkCommandBuffer commands) const;
  void recordDispatch(VkCommandBuffer commands, size_t index) const;
  void recordCondition(VkCommandBuffer commands, const Segment &segment) const;
  void recordSegment(VkCommandBuffer commands, const Segment &segment) const;
  Expected<Handle<VkCommandBuffer>> recordCopies(llvm::ArrayRef<Copy> copies,
                                                 bool inwards);
  Error executeBetween(VkCommandBuffer first, VkCommandBuffer last);

  using TimedRecorder =
      llvm::function_ref<void(VkCommandBuffer, const Stopwatch &)>;
  Expected<TimedCommands> recordTimed(uint32_t marks, TimedRecorder recorder);
  Expected<std::vector<Microseconds>> time(const TimedCommands &timed);

  Context &context;
  Pipelines pipelines;
  std::vector<Block> blocks;
  Staging staging;

  /// One for each segment.
  std::vector<Handle<VkCommandBuffer>> recorded;

  /// These are recorded when first asked for.
  std::optional<TimedCommands> repeatedRuns;
  unsigned repeats = 0;
  std::optional<TimedCommands> startOfRun;
  Handle<VkCommandBuffer> endOfRun;
  llvm::DenseMap<uint32_t, std::optional<TimedCommands>> profiledSegments;
};

} // namespace

//===----------------------------------------------------------------------===//
// Loading
//===----------------------------------------------------------------------===//

Error VulkanExecutable::allocate() {
  for (uint64_t bytes : placement.blockBytes)
    if (Error error = Block::allocate(context, bytes, /*onHost=*/false)
                          .moveInto(blocks.emplace_back()))
      return error;
  return staging.reserve(llvm::sum_of(placement.blockBytes));
}

Error VulkanExecutable::fill(llvm::ArrayRef<Fill> fills) {
  return context.transfer([&](VkCommandBuffer commands) {
    for (auto [start, bytes, word] : fills) {
      BufferOffset onDevice = offsetOf(start);
      context.vk.vkCmdFillBuffer(commands, onDevice.buffer, onDevice.offset,
                                 bytes, word);
    }
  });
}

Error VulkanExecutable::prepare() {
  if (Error error = prepareMemory())
    return error;
  auto record = [&](const Segment &segment) {
    return context.record(
        [&](VkCommandBuffer commands) { recordSegment(commands, segment); });
  };
  // Setup dispatches are submitted one at a time, to stay clear of a watchdog.
  for (uint32_t index = 0; index < program.setupCount; ++index) {
    Expected<Handle<VkCommandBuffer>> commands = record({index, index + 1});
    if (!commands)
      return commands.takeError();
    if (Error error = context.submit(commands->get()))
      return error;
  }
  for (const Segment &segment : segments)
    if (Error error = record(segment).moveInto(recorded.emplace_back()))
      return error;
  return Error::success();
}

Expected<std::unique_ptr<Executable>>
vulkan::createExecutable(Context &context, const Program &program,
                         const Target &target, Pipelines pipelines,
                         const DeviceOptions &options) {
  auto executable = std::make_unique<VulkanExecutable>(
      context, program, target, std::move(pipelines), options);
  if (Error error = executable->prepare())
    return error;
  return executable;
}

//===----------------------------------------------------------------------===//
// Recording
//===----------------------------------------------------------------------===//

void VulkanExecutable::recordBarrier(VkCommandBuffer commands) const {
  // Naming any more stages or accesses than these doubles the cost.
  VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                          .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                          .dstAccessMask = VK_ACCESS_SHADER_READ_BIT |
                                           VK_ACCESS_SHADER_WRITE_BIT};
  context.vk.vkCmdPipelineBarrier(commands,
                                  VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                  VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1,
                                  &barrier, 0, nullptr, 0, nullptr);
}

void VulkanExecutable::recordDispatch(VkCommandBuffer commands,
                                      size_t index) const {
  const Dispatch &dispatch = program.dispatches[index];
  assert(dispatch.buffers.size() ==
             program.kernels[dispatch.kernel].bufferCount &&
         "wrong operand count");
  llvm::SmallVector<VkDeviceAddress, kMaxKernelBuffers> addresses;
  for (auto [operand, buffer] : llvm::enumerate(dispatch.buffers)) {
    auto [block, offset] =
        placement.places[buffer] + dispatch.offsetOf(operand);
    addresses.push_back(blocks[block].address + offset);
  }

  const VolkDeviceTable &vk = context.vk;
  vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                       pipelines.ofDispatch[index]);
  vk.vkCmdPushConstants(commands, pipelines.layout, VK_SHADER_STAGE_COMPUTE_BIT,
                        0, addresses.size_in_bytes(), addresses.data());
  auto [x, y, z] = dispatch.grid;
  vk.vkCmdDispatch(commands, x, y, z);
}

void VulkanExecutable::recordCondition(VkCommandBuffer commands,
                                       const Segment &segment) const {
  if (segment.condition)
    staging.peek(commands, offsetOf(placement.places[*segment.condition]));
}

void VulkanExecutable::recordSegment(VkCommandBuffer commands,
                                     const Segment &segment) const {
  for (uint32_t index = segment.begin; index < segment.end; ++index) {
    // The first dispatch waits for the previous segment, or the previous run.
    if (index == segment.begin || program.dispatches[index].barrierBefore ||
        options.fullBarriers)
      recordBarrier(commands);
    recordDispatch(commands, index);
  }
  recordCondition(commands, segment);
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

/// Makes a run, with `first` and `last`, where given, queued around it.
Error VulkanExecutable::executeBetween(VkCommandBuffer first,
                                       VkCommandBuffer last) {
  auto runBatch = [&](llvm::ArrayRef<uint32_t> batch) -> Expected<bool> {
    llvm::SmallVector<VkCommandBuffer> submissions;
    if (first)
      submissions.push_back(std::exchange(first, {}));
    for (uint32_t index : batch)
      submissions.push_back(recorded[index].get());
    if (last && (batch.empty() || !segments[batch.back()].condition))
      submissions.push_back(last);
    if (Error error = context.submit(submissions))
      return error;
    return staging.peeked() != 0;
  };
  return followControlFlow(segments, timeLimit, runBatch);
}

/// The result is null if there is nothing to copy.
Expected<Handle<VkCommandBuffer>>
VulkanExecutable::recordCopies(llvm::ArrayRef<Copy> copies, bool inwards) {
  if (copies.empty())
    return nullptr;
  return context.recordTransfer([&](VkCommandBuffer commands) {
    for (auto [buffer, place, offset, bytes] : copies) {
      BufferOffset from = offsetOf(place),
                   to = static_cast<VulkanBuffer *>(buffer)->at(offset);
      if (inwards)
        std::swap(from, to);
      recordCopy(context, commands, from, to, bytes);
    }
  });
}

Error VulkanExecutable::execute(llvm::ArrayRef<Copy> in,
                                llvm::ArrayRef<Copy> out) {
  Handle<VkCommandBuffer> first, last;
  if (Error error = recordCopies(in, /*inwards=*/true).moveInto(first))
    return error;
  if (Error error = recordCopies(out, /*inwards=*/false).moveInto(last))
    return error;
  return executeBetween(first.get(), last.get());
}

//===----------------------------------------------------------------------===//
// Timing
//===----------------------------------------------------------------------===//

Expected<TimedCommands> VulkanExecutable::recordTimed(uint32_t marks,
                                                      TimedRecorder recorder) {
  Expected<Stopwatch> watch = Stopwatch::create(context, marks);
  if (!watch)
    return watch.takeError();
  Expected<Handle<VkCommandBuffer>> recording = context.record(
      [&](VkCommandBuffer commands) { recorder(commands, *watch); });
  if (!recording)
    return recording.takeError();
  return TimedCommands{std::move(*watch), std::move(*recording)};
}

Expected<std::vector<Microseconds>>
VulkanExecutable::time(const TimedCommands &timed) {
  if (Error error = context.submit(timed.commands.get()))
    return error;
  return timed.watch.read();
}

static Expected<Microseconds> only(Expected<std::vector<Microseconds>> times) {
  if (!times)
    return times.takeError();
  return times->front();
}

Expected<Microseconds> VulkanExecutable::timeRepeated(unsigned count) {
  auto recordRuns = [&](VkCommandBuffer commands, const Stopwatch &watch) {
    watch.mark(commands, 0);
    for (unsigned run = 0; run < count; ++run)
      recordSegment(commands, segments.front());
    watch.mark(commands, 1);
  };
  if (!repeatedRuns || repeats != count)
    if (Error error = recordTimed(2, recordRuns).moveInto(repeatedRuns))
      return error;
  repeats = count;
  return only(time(*repeatedRuns));
}

Expected<Microseconds> VulkanExecutable::timeOneRun() {
  auto recordStart = [](VkCommandBuffer commands, const Stopwatch &watch) {
    watch.mark(commands, 0);
  };
  auto recordEnd = [&](VkCommandBuffer commands) {
    startOfRun->watch.mark(commands, 1);
  };
  if (!endOfRun) {
    if (Error error = recordTimed(2, recordStart).moveInto(startOfRun))
      return error;
    if (Error error = context.record(recordEnd).moveInto(endOfRun))
      return error;
  }
  if (Error error = executeBetween(startOfRun->commands.get(), endOfRun.get()))
    return error;
  return only(startOfRun->watch.read());
}

Expected<std::vector<Microseconds>>
VulkanExecutable::timeEachDispatch(uint32_t index) {
  const Segment &segment = segments[index];
  uint32_t count = segment.end - segment.begin;
  auto recordSerialized = [&](VkCommandBuffer commands,
                              const Stopwatch &watch) {
    watch.mark(commands, 0);
    for (uint32_t done = 0; done < count; ++done) {
      recordBarrier(commands);
      recordDispatch(commands, segment.begin + done);
      watch.mark(commands, done + 1);
    }
    recordCondition(commands, segment);
  };
  std::optional<TimedCommands> &timed = profiledSegments[index];
  if (!timed)
    if (Error error = recordTimed(count + 1, recordSerialized).moveInto(timed))
      return error;
  return time(*timed);
}
