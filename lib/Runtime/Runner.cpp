//===- Runner.cpp - Runs of one function on the caller's buffers ----------===//

#include "Runtime/Runner.h"

#include "Base/Fault.h"
#include "Runtime/Guards.h"
#include "Runtime/Instance.h"
#include "Runtime/Submissions.h"

#include <utility>

using namespace tosagpu;
using Timing = Sequence::Timing;

Runner::Runner(Instance &instance, const Function &function)
    : device(instance.module.device), program(function.program),
      instance(instance), function(function),
      hasConditions(std::ranges::any_of(
          function.segments,
          [](const Segment &it) { return it.condition.has_value(); })),
      isBrief(tosagpu::isBrief(program, device.target())),
      addresses(program.buffers.size()), bound(program.buffers.size()),
      recorded(function.segments.size()), profiled(function.segments.size()) {
  for (uint32_t buffer = 0; buffer < addresses.size(); ++buffer)
    addresses[buffer] = memoryOf(buffer).address();
}

DeviceBuffer Runner::memoryOf(uint32_t buffer) const {
  Home::Kind kind = function.homes[buffer].kind;
  return kind == Home::Kind::Caller || kind == Home::Kind::None
             ? bound[buffer]
             : instance.memoryOf(function, buffer);
}

//===----------------------------------------------------------------------===//
// Checking
//===----------------------------------------------------------------------===//

void tosagpu::checkBufferCounts(const Program &program, size_t arguments,
                                size_t results) {
  auto check = [&](const char *kind, size_t wanted, size_t given) {
    if (given != wanted)
      throw badInput("@{} has {} {}(s), but got buffers for {}", program.name,
                     wanted, kind, given);
  };
  check("argument", program.arguments.size(), arguments);
  check("result", program.results.size(), results);
}

static void checkSizes(const char *kind, const std::vector<Port> &ports,
                       std::span<const DeviceBuffer> buffers) {
  for (size_t index = 0; index < ports.size(); ++index)
    if (const TensorSpec &spec = ports[index].spec;
        buffers[index].bytes != spec.bytes())
      throw badInput("{} {} is {}, of {} bytes, not {}", kind, index,
                     spec.str(), spec.bytes(), buffers[index].bytes);
}

/// Says for each argument whether it is also a result. Any other overlap with a
/// result is refused.
static std::vector<bool> findOverwritten(const Call &call) {
  struct Range {
    uint64_t end, start;
    size_t index;
    auto operator<=>(const Range &) const = default;
  };
  std::vector<Range> results;
  for (size_t index = 0; index < call.results.size(); ++index)
    if (const DeviceBuffer &it = call.results[index]; it.bytes)
      results.push_back({it.address() + it.bytes, it.address(), index});
  std::ranges::sort(results);
  for (size_t at = 1; at < results.size(); ++at)
    if (const Range &a = results[at - 1], &b = results[at]; b.start < a.end)
      throw badInput("result {} shares its buffer with result {}",
                     std::max(a.index, b.index), std::min(a.index, b.index));

  std::vector<bool> overwritten(call.arguments.size());
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    uint64_t start = call.arguments[index].address(),
             end = start + call.arguments[index].bytes;
    auto result = std::ranges::upper_bound(results, start, {}, &Range::end);
    if (start == end || result == results.end() || result->start >= end)
      continue;
    if (result->start != start || result->end != end)
      throw badInput("result {} overlaps argument {}, without being the same "
                     "memory",
                     result->index, index);
    overwritten[index] = true;
  }
  return overwritten;
}

//===----------------------------------------------------------------------===//
// Binding
//===----------------------------------------------------------------------===//

static bool suitsKernels(const DeviceBuffer &buffer) {
  return buffer.hasSlack && buffer.address() % kMaxOperandAlignment == 0;
}

void Runner::bind(uint32_t buffer, const DeviceBuffer &to) {
  bound[buffer] = to;
  addresses[buffer] = to.address();
}

const DeviceBuffer &Runner::standIn(uint32_t buffer) {
  DeviceBuffer &memory = standIns[buffer];
  if (!memory.block)
    memory = device.allocate(program.buffers[buffer].bytes);
  return memory;
}

void Runner::bindArguments(const Call &call, Binding &binding) {
  std::vector<bool> overwritten = findOverwritten(call);
  size_t pieces = 0;
  for (size_t argument = 0; argument < program.arguments.size(); ++argument) {
    const Port &port = program.arguments[argument];
    uint32_t buffer = port.buffer;
    uint64_t offset = 0;
    for (const Buffer &piece : program.buffersOf(port)) {
      size_t index = call.inPieces ? pieces++ : argument;
      DeviceBuffer given = call.arguments[index].slice(offset, piece.bytes);
      if (piece.whole) {
        // This copy is all the work of a concat.
        binding.before.push_back({given, memoryOf(buffer)});
      } else if (piece.bytes && (overwritten[index] || !suitsKernels(given))) {
        bind(buffer, standIn(buffer));
        binding.before.push_back({given, bound[buffer]});
      } else {
        bind(buffer, given);
      }
      offset += call.inPieces ? 0 : piece.bytes;
      ++buffer;
    }
  }
}

void Runner::bindResults(const Call &call, Binding &binding) {
  // A run that is stopped leaves the caller's results as they were.
  bool mayStop = hasConditions && instance.timeLimit;
  for (size_t index = 0; index < call.results.size(); ++index) {
    const DeviceBuffer &given = call.results[index];
    uint32_t buffer = program.results[index].buffer;
    if (!given.bytes)
      continue;
    // Otherwise it is an argument, a weight, a variable or an earlier result.
    if (function.homes[buffer].kind == Home::Kind::Caller &&
        !bound[buffer].block)
      bind(buffer, suitsKernels(given) && !mayStop ? given : standIn(buffer));
    if (addresses[buffer] != given.address())
      binding.after.push_back({memoryOf(buffer), given});
  }
}

void Runner::around(const Call &call, const std::function<void()> &run) {
  if (!call.inPieces) {
    checkBufferCounts(program, call.arguments.size(), call.results.size());
    checkSizes("argument", program.arguments, call.arguments);
  }
  checkSizes("result", program.results, call.results);
  // The caller's memory must not be kept alive, nor taken for the next run's.
  Handle<Runner *> unbind(this, [](Runner *self) {
    for (const Port &port : self->program.arguments)
      std::fill_n(&self->bound[port.buffer],
                  self->program.buffersOf(port).size(), DeviceBuffer());
    for (const Port &port : self->program.results)
      self->bound[port.buffer] = {};
  });
  Binding binding;
  bindArguments(call, binding);
  bindResults(call, binding);

  Backend &backend = *device.backend;
  try {
    for (const auto &[from, to] : binding.before)
      backend.copy(from, to);
    run();
    for (const auto &[from, to] : binding.after)
      backend.copy(from, to);
    if (isBrief)
      backend.flushBriefRun();
    else
      backend.flush();
  } catch (...) {
    // The caller may now free what queued work still uses.
    backend.settle();
    throw;
  }
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

Recording &Runner::recording(std::unique_ptr<Recording> &slot, uint32_t segment,
                             Timing timing, unsigned count) {
  if (!slot)
    slot = function.pipelines->record(
        {function.segments[segment].begin, function.segments[segment].end,
         device.options.fullBarriers || timing == Timing::EachDispatch, timing,
         count});
  return *slot;
}

void Runner::followSegments(const std::function<void(uint32_t)> &runSegment) {
  followControlFlow(function.segments, instance.timeLimit, runSegment,
                    [&](uint32_t condition) {
                      if (instance.onCondition)
                        instance.onCondition();
                      char holds = 0;
                      device.read(memoryOf(condition).slice(0, 1), &holds);
                      return holds != 0;
                    });
}

void Runner::enqueueSegments() {
  followSegments([&](uint32_t index) {
    recording(recorded[index], index, Timing::None).enqueue(addresses);
    // Reading a condition flushes too, and the end of the run does.
    if (const Segment &segment = function.segments[index];
        !segment.condition && segment.next < function.segments.size())
      device.backend->flush();
  });
}

void Runner::enqueue(const Call &call) {
  if (!device.options.checkGuards)
    return around(call, [&] { enqueueSegments(); });
  around(call, [&] {
    // Only a whole allocation has guards.
    std::vector<uint32_t> guarded;
    for (uint32_t index = 0; index < program.buffers.size(); ++index)
      if (!program.buffers[index].whole && memoryOf(index).bytes)
        guarded.push_back(index);
    for (const Port &port : program.arguments)
      if (size_t pieces = program.buffersOf(port).size(); pieces > 1)
        std::erase_if(guarded, [&](uint32_t index) {
          return index - port.buffer < pieces;
        });

    for (uint32_t index : guarded)
      if (program.buffers[index].kind == Buffer::Kind::Arena)
        poison(device, memoryOf(index), /*isWritten=*/true);
    enqueueSegments();
    for (uint32_t index : guarded)
      inspectGuards(device, memoryOf(index), program, index);
  });
}

Microseconds Runner::timeRuns(const Call &call, unsigned count) {
  Microseconds total{};
  around(call, [&] {
    if (function.segments.size() > 1 || hasConditions) {
      for (unsigned run = 0; run < count; ++run)
        total += device.backend->time([&] { enqueueSegments(); });
      return;
    }
    // In one recording, the runs' time is free of the host's.
    if (std::exchange(repeats, count) != count)
      repeated.reset();
    recording(repeated, 0, Timing::Whole, count).enqueue(addresses);
    device.backend->finish();
    total = repeated->times().front();
  });
  return total;
}

Microseconds Runner::timeRange(const Call &call, uint32_t begin, uint32_t end) {
  Microseconds time{};
  around(call, [&] {
    std::unique_ptr<Recording> timed = function.pipelines->record(
        {begin, end, /*fullBarriers=*/false, Timing::Whole});
    // The first time uploads the recording.
    for (int round = 0; round < 3; ++round) {
      timed->enqueue(addresses);
      device.backend->finish();
      time = round ? std::min(time, timed->times().front())
                   : timed->times().front();
    }
  });
  return time;
}

std::vector<DispatchTime> Runner::timeDispatches(const Call &call) {
  std::vector<DispatchTime> times(program.dispatches.size());
  auto timeSegment = [&](uint32_t index) {
    Recording &timed = recording(profiled[index], index, Timing::EachDispatch);
    timed.enqueue(addresses);
    device.backend->finish();
    uint32_t dispatch = function.segments[index].begin;
    for (Microseconds time : timed.times()) {
      DispatchTime &sum = times[dispatch++];
      sum.total += time;
      ++sum.executions;
    }
  };
  around(call, [&] { followSegments(timeSegment); });
  return times;
}
