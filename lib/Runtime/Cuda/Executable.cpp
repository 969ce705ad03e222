//===- Executable.cpp - A Program as CUDA graphs --------------------------===//

#include "Runtime/Cuda/Executable.h"

#include "Runtime/BasicExecutable.h"
#include "Runtime/Cuda/Graph.h"
#include "Runtime/Submissions.h"

using namespace tosagpu;
using namespace tosagpu::cuda;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

namespace {

class CudaExecutable final : public BasicExecutable {
public:
  CudaExecutable(const Context &context, const Program &program,
                 const Target &target, const DeviceOptions &options)
      : BasicExecutable(program, target, options, segmentsOf(program)),
        context(context), cu(context.cu), profiledGraphs(segments.size()) {}
  ~CudaExecutable() override { context.waitIdle(); }

  Error prepare();

private:
  Error allocate() override;
  Error write(Place to, ArrayRef<char> bytes) override {
    return context.write(addressOf(to), bytes);
  }
  Error read(Place from, llvm::MutableArrayRef<char> bytes) override {
    return context.read(addressOf(from), bytes);
  }
  Error flush() override { return Error::success(); }
  Error fill(ArrayRef<Fill> fills) override;
  Error execute(ArrayRef<Copy> in, ArrayRef<Copy> out) override;
  Expected<Microseconds> timeRepeated(unsigned count) override;
  Expected<Microseconds> timeOneRun() override;
  Expected<std::vector<Microseconds>> timeEachDispatch(uint32_t index) override;
  Expected<bool> conditionOf(const Segment &segment) override;

  Address addressOf(Place place) const {
    return blocks[place.block].get() + place.offset;
  }
  ArrayRef<Launch> launchesOf(const Segment &segment) const {
    return ArrayRef(launches).slice(segment.begin, segment.end - segment.begin);
  }
  Expected<Handle<CuGraphExec>> record(const Segment &segment,
                                       bool fullBarriers) const;
  Error launch(const Handle<CuGraphExec> &graph) const {
    return graph ? context.enqueue(cu.launchGraph, graph.get())
                 : Error::success();
  }
  Error runToEnd(const Handle<CuGraphExec> &graph) const;
  Error enqueueRun();
  Error reserveEvents(size_t count);
  Expected<Microseconds> timeAfter(size_t event) const;

  const Context &context;
  const Driver &cu;
  std::vector<Function> functions;
  std::vector<Handle<Address>> blocks;
  std::vector<Launch> launches;
  std::vector<Handle<CuEvent>> events;
  /// One for each segment. Null for one without dispatches.
  std::vector<Handle<CuGraphExec>> graphs;

  /// These are built when first asked for.
  Handle<CuGraphExec> repeatedRuns;
  unsigned repeats = 0;
  std::vector<Handle<CuGraphExec>> profiledGraphs;
};

} // namespace

//===----------------------------------------------------------------------===//
// Loading
//===----------------------------------------------------------------------===//

Error CudaExecutable::allocate() {
  for (uint64_t bytes : placement.blockBytes)
    if (Error error =
            context.make(blocks.emplace_back(), cu.free, cu.allocate, bytes))
      return error;
  return Error::success();
}

Error CudaExecutable::fill(ArrayRef<Fill> fills) {
  for (auto [start, bytes, word] : fills)
    if (Error error =
            context.enqueue(cu.fillWords, addressOf(start), word, bytes / 4))
      return error;
  return Error::success();
}

Expected<Handle<CuGraphExec>> CudaExecutable::record(const Segment &segment,
                                                     bool fullBarriers) const {
  if (segment.begin == segment.end)
    return nullptr;
  return GraphBuilder::build(context, [&](GraphBuilder &graph) {
    return graph.add(launchesOf(segment), fullBarriers);
  });
}

Error CudaExecutable::runToEnd(const Handle<CuGraphExec> &graph) const {
  Error error = launch(graph);
  return error ? std::move(error) : context.finish();
}

Error CudaExecutable::prepare() {
  if (Error error = compileKernels(context, program, target, options.progress)
                        .moveInto(functions))
    return error;
  if (Error error = prepareMemory())
    return error;
  std::vector<Address> addresses;
  addresses.reserve(placement.places.size());
  for (Place place : placement.places)
    addresses.push_back(addressOf(place));
  if (Error error = prepareLaunches(context, program, functions, addresses)
                        .moveInto(launches))
    return error;

  Handle<CuGraphExec> setup;
  if (Error error = record({0, program.setupCount}, /*fullBarriers=*/true)
                        .moveInto(setup))
    return error;
  if (Error error = runToEnd(setup))
    return error;
  for (const Segment &segment : segments)
    if (Error error = record(segment, options.fullBarriers)
                          .moveInto(graphs.emplace_back()))
      return error;
  return Error::success();
}

Expected<std::unique_ptr<Executable>>
cuda::createExecutable(const Context &context, const Program &program,
                       const Target &target, const DeviceOptions &options) {
  auto executable =
      std::make_unique<CudaExecutable>(context, program, target, options);
  if (Error error = executable->prepare())
    return error;
  return executable;
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

Expected<bool> CudaExecutable::conditionOf(const Segment &segment) {
  char holds = 0;
  if (Error error = read(placement.places[*segment.condition], holds))
    return error;
  return holds != 0;
}

/// Queues a run. The host waits only where it must read a condition.
Error CudaExecutable::enqueueRun() {
  return forEachSegmentOfRun(
      [&](uint32_t index) { return launch(graphs[index]); });
}

Error CudaExecutable::execute(ArrayRef<Copy> in, ArrayRef<Copy> out) {
  auto startOf = [](DeviceBuffer *buffer) {
    return static_cast<CudaBuffer *>(buffer)->start();
  };
  for (auto [buffer, place, offset, bytes] : in)
    if (Error error = context.enqueue(cu.copy, addressOf(place),
                                      startOf(buffer) + offset, bytes))
      return error;
  if (Error error = enqueueRun())
    return error;
  for (auto [buffer, place, offset, bytes] : out)
    if (Error error = context.enqueue(cu.copy, startOf(buffer) + offset,
                                      addressOf(place), bytes))
      return error;
  return context.finish();
}

//===----------------------------------------------------------------------===//
// Timing
//===----------------------------------------------------------------------===//

Error CudaExecutable::reserveEvents(size_t count) {
  while (events.size() < count) {
    Handle<CuEvent> event;
    if (Error error = context.make(event, cu.destroyEvent, cu.createEvent, 0))
      return error;
    events.push_back(std::move(event));
  }
  return Error::success();
}

/// The time from `event` to the next one.
Expected<Microseconds> CudaExecutable::timeAfter(size_t event) const {
  float milliseconds = 0;
  if (Error error = context.call(cu.elapsedMilliseconds, &milliseconds,
                                 events[event].get(), events[event + 1].get()))
    return error;
  return std::chrono::duration<double, std::milli>(milliseconds);
}

/// Times one graph that holds all the runs. They do not overlap, just as calls
/// of `run` would not.
Expected<Microseconds> CudaExecutable::timeRepeated(unsigned count) {
  auto addRuns = [&](GraphBuilder &graph) -> Error {
    if (Error error = reserveEvents(2))
      return error;
    if (Error error = graph.mark(events[0].get()))
      return error;
    for (unsigned run = 0; run < count; ++run)
      if (Error error =
              graph.add(launchesOf(segments.front()), options.fullBarriers))
        return error;
    return graph.mark(events[1].get());
  };
  if (!repeatedRuns || repeats != count)
    if (Error error =
            GraphBuilder::build(context, addRuns).moveInto(repeatedRuns))
      return error;
  repeats = count;
  if (Error error = runToEnd(repeatedRuns))
    return error;
  return timeAfter(0);
}

Expected<Microseconds> CudaExecutable::timeOneRun() {
  if (Error error = reserveEvents(2))
    return error;
  if (Error error = context.enqueue(cu.recordEvent, events[0].get()))
    return error;
  if (Error error = enqueueRun())
    return error;
  if (Error error = context.enqueue(cu.recordEvent, events[1].get()))
    return error;
  if (Error error = context.finish())
    return error;
  return timeAfter(0);
}

Expected<std::vector<Microseconds>>
CudaExecutable::timeEachDispatch(uint32_t index) {
  ArrayRef<Launch> timed = launchesOf(segments[index]);
  auto addSerialized = [&](GraphBuilder &graph) -> Error {
    if (Error error = reserveEvents(timed.size() + 1))
      return error;
    for (auto [one, event] : llvm::zip(timed, events)) {
      if (Error error = graph.mark(event.get()))
        return error;
      if (Error error = graph.add(one, /*fullBarriers=*/true))
        return error;
    }
    return graph.mark(events[timed.size()].get());
  };
  Handle<CuGraphExec> &graph = profiledGraphs[index];
  if (!graph && !timed.empty())
    if (Error error =
            GraphBuilder::build(context, addSerialized).moveInto(graph))
      return error;
  if (Error error = runToEnd(graph))
    return error;
  std::vector<Microseconds> times(timed.size());
  for (auto [event, time] : llvm::enumerate(times))
    if (Error error = timeAfter(event).moveInto(time))
      return error;
  return times;
}
