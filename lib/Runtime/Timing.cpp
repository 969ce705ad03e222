//===- Timing.cpp - Steady measurements from noisy ones -------------------===//

#include "Runtime/Timing.h"

#include <algorithm>

using namespace tosagpu;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Long enough for an idle GPU to raise its clocks.
static constexpr auto kWarmUp = 100ms;
/// Long enough to dwarf the cost of a submission.
static constexpr auto kSubmission = 4ms;
static constexpr size_t kMaxDispatchesPerSubmission = 4096;

/// Calls `measure` for `duration`, and at least `least` times.
template <typename Measure>
static auto sample(Clock::duration duration, size_t least, Measure measure) {
  std::vector<decltype(measure())> samples;
  Clock::time_point end = Clock::now() + duration;
  while (samples.size() < least || Clock::now() < end)
    samples.push_back(measure());
  return samples;
}

template <typename Sample, typename Key = std::identity>
static Sample median(std::vector<Sample> samples, Key key = {}) {
  auto middle = samples.begin() + samples.size() / 2;
  std::ranges::nth_element(samples, middle, {}, key);
  return *middle;
}

/// How many runs fill a submission.
static unsigned runsPerSubmission(Runner &runner, const Call &call) {
  auto single = sample(5ms, 1, [&] { return runner.timeRuns(call, 1); });
  Microseconds fastest = std::max(std::ranges::min(single), Microseconds(1));
  size_t most =
      kMaxDispatchesPerSubmission / (runner.program.dispatches.size() + 1);
  return std::max<size_t>(1, std::min<size_t>(kSubmission / fastest, most));
}

Benchmark tosagpu::benchmark(Runner &runner, const Call &call) {
  unsigned count = runsPerSubmission(runner, call);
  auto onDevice = [&] { return runner.timeRuns(call, count); };
  auto onHost = [&]() -> Microseconds {
    Clock::time_point start = Clock::now();
    runner.enqueue(call);
    runner.device.backend->finish();
    return Clock::now() - start;
  };

  Microseconds early = std::ranges::min(sample(kWarmUp, 1, onDevice));
  std::vector<Microseconds> device = sample(170ms, 3, onDevice);
  auto [fastest, slowest] = std::ranges::minmax(device);
  return {.median = median(device) / count,
          .fastest = fastest / count,
          .slowest = slowest / count,
          .burst = std::min(early, fastest) / count,
          .wall = median(sample(30ms, 1, onHost)),
          .runs = device.size() * count};
}

std::vector<DispatchTime> tosagpu::profile(Runner &runner, const Call &call) {
  auto measure = [&] { return runner.timeDispatches(call); };
  sample(kWarmUp, 1, measure);
  auto runs = sample(100ms, 3, measure);

  std::vector<DispatchTime> medians;
  for (size_t dispatch = 0; dispatch < runs.front().size(); ++dispatch) {
    std::vector<DispatchTime> times;
    times.reserve(runs.size());
    for (const std::vector<DispatchTime> &run : runs)
      times.push_back(run[dispatch]);
    medians.push_back(median(std::move(times), &DispatchTime::total));
  }
  return medians;
}
