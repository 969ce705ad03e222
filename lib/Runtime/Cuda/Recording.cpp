//===- Recording.cpp - Dispatches as graphs that are patched --------------===//

#include "Runtime/Cuda/Recording.h"

#include "Runtime/Cuda/Graph.h"

using namespace tosagpu;
using namespace tosagpu::cuda;
using Timing = Sequence::Timing;

namespace {

class CudaRecording final : public Recording {
public:
  CudaRecording(const Context &context, const Sequence &sequence)
      : context(context), sequence(sequence) {}

  void enqueue(Addresses addresses) override {
    // After a failure the graph may not have the launches' arguments.
    std::unique_ptr<Graph> current = std::move(graph);
    if (current)
      patch(*current, addresses);
    else
      current = build(addresses);
    graph = std::move(current);
    graph->enqueue();
  }

  std::vector<Microseconds> times() override {
    std::vector<Microseconds> times;
    for (size_t index = 1; index < events.size(); ++index)
      times.push_back(
          context.timeBetween(events[index - 1].get(), events[index].get()));
    return times;
  }

  std::vector<Launch> launches;
  /// The indices of those that take an argument or a result.
  std::vector<size_t> onPorts;

private:
  std::unique_ptr<Graph> build(Addresses addresses);
  void patch(Graph &built, Addresses addresses);

  const Context &context;
  Sequence sequence;
  std::vector<Handle<CuEvent>> events;
  std::unique_ptr<Graph> graph;
};

class CudaPipelines final : public Pipelines {
public:
  CudaPipelines(const Context &context, const Program &program,
                const Target &target,
                std::vector<std::shared_ptr<Kernel>> kernels)
      : Pipelines(program), context(context), program(program), target(target),
        kernels(std::move(kernels)) {}
  ~CudaPipelines() override { context.waitIdle(); }

  std::unique_ptr<Recording> record(const Sequence &sequence) override {
    auto recording = std::make_unique<CudaRecording>(context, sequence);
    for (uint32_t index = sequence.begin; index < sequence.end; ++index) {
      const Dispatch &dispatch = program.dispatches[index];
      recording->launches.emplace_back(program, dispatch, kernels[index]->entry,
                                       target.computeUnits);
      if (!portsOf(dispatch).empty())
        recording->onPorts.push_back(index - sequence.begin);
    }
    return recording;
  }

private:
  const Context &context;
  const Program &program;
  const Target &target;
  std::vector<std::shared_ptr<Kernel>> kernels;
};

} // namespace

std::unique_ptr<Graph> CudaRecording::build(Addresses addresses) {
  for (Launch &launch : launches)
    launch.bind(context, addresses);
  auto built = std::make_unique<Graph>(context);
  events.clear();
  auto markIf = [&](bool wanted) {
    if (wanted)
      built->mark(events.emplace_back(context.makeEvent(0)).get());
  };

  markIf(sequence.timing != Timing::None);
  size_t step = sequence.timing == Timing::EachDispatch ? 1 : launches.size();
  for (unsigned run = 0; run < sequence.repeats; ++run)
    for (size_t first = 0; first < launches.size(); first += step) {
      built->add(std::span(launches).subspan(first, step),
                 sequence.fullBarriers);
      markIf(sequence.timing == Timing::EachDispatch);
    }
  markIf(sequence.timing == Timing::Whole);
  built->instantiate();
  return built;
}

void CudaRecording::patch(Graph &built, Addresses addresses) {
  for (size_t index : onPorts) {
    Launch &launch = launches[index];
    if (launch.isBoundTo(addresses))
      continue;
    launch.bind(context, addresses);
    for (unsigned run = 0; run < sequence.repeats; ++run)
      built.patch(run * launches.size() + index, launch);
  }
}

std::unique_ptr<Pipelines>
cuda::makePipelines(const Context &context, const Program &program,
                    const Target &target,
                    std::vector<std::shared_ptr<Kernel>> kernels) {
  return std::make_unique<CudaPipelines>(context, program, target,
                                         std::move(kernels));
}
