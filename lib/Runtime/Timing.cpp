//===- Timing.cpp - Steady measurements from noisy ones -------------------===//

#include "Runtime/Device.h"

#include <algorithm>

using namespace tosagpu;
using namespace std::chrono_literals;
using llvm::Error;
using llvm::Expected;
using Clock = std::chrono::steady_clock;

/// Long enough for an idle GPU to raise its clocks.
static constexpr auto kWarmUp = 100ms;
/// Long enough to dwarf the cost of a submission.
static constexpr auto kSubmission = 4ms;
static constexpr size_t kMaxDispatchesPerSubmission = 4096;

/// Calls `measure` for `duration`, and at least `least` times.
template <typename Measure>
static auto sample(Clock::duration duration, size_t least, Measure measure)
    -> Expected<std::vector<typename decltype(measure())::value_type>> {
  std::vector<typename decltype(measure())::value_type> samples;
  Clock::time_point end = Clock::now() + duration;
  while (samples.size() < least || Clock::now() < end)
    if (Error error = measure().moveInto(samples.emplace_back()))
      return error;
  return samples;
}

template <typename Sample, typename Key = std::identity>
static Sample median(std::vector<Sample> samples, Key key = {}) {
  auto middle = samples.begin() + samples.size() / 2;
  std::ranges::nth_element(samples, middle, {}, key);
  return *middle;
}

/// How many runs fill a submission.
static Expected<unsigned> runsPerSubmission(Executable &executable,
                                            const Program &program) {
  auto single = sample(5ms, 1, [&] { return executable.timeRuns(1); });
  if (!single)
    return single.takeError();
  Microseconds fastest = std::max(std::ranges::min(*single), Microseconds(1));
  size_t most = kMaxDispatchesPerSubmission / (program.dispatches.size() + 1);
  return std::max<size_t>(1, std::min<size_t>(kSubmission / fastest, most));
}

Expected<Benchmark> tosagpu::benchmark(Executable &executable,
                                       const Program &program) {
  Expected<unsigned> count = runsPerSubmission(executable, program);
  if (!count)
    return count.takeError();
  auto onDevice = [&] { return executable.timeRuns(*count); };
  auto onHost = [&]() -> Expected<Microseconds> {
    Clock::time_point start = Clock::now();
    if (Error error = executable.run())
      return error;
    return Clock::now() - start;
  };

  if (Error error = sample(kWarmUp, 1, onDevice).takeError())
    return error;
  auto device = sample(170ms, 3, onDevice);
  if (!device)
    return device.takeError();
  auto host = sample(30ms, 1, onHost);
  if (!host)
    return host.takeError();

  auto [fastest, slowest] = std::ranges::minmax(*device);
  return Benchmark{.median = median(*device) / *count,
                   .fastest = fastest / *count,
                   .slowest = slowest / *count,
                   .wall = median(*host),
                   .runs = device->size() * *count};
}

Expected<std::vector<DispatchTime>> tosagpu::profile(Executable &executable) {
  auto measure = [&] { return executable.timeDispatches(); };
  if (Error error = sample(kWarmUp, 1, measure).takeError())
    return error;
  auto runs = sample(100ms, 3, measure);
  if (!runs)
    return runs.takeError();

  std::vector<DispatchTime> medians;
  for (size_t dispatch = 0; dispatch < runs->front().size(); ++dispatch) {
    std::vector<DispatchTime> times;
    for (const std::vector<DispatchTime> &run : *runs)
      times.push_back(run[dispatch]);
    medians.push_back(median(std::move(times), &DispatchTime::total));
  }
  return medians;
}
