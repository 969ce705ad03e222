//===- Timing.h - Steady measurements from noisy ones -----------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_TIMING_H
#define TOSAGPU_RUNTIME_TIMING_H

#include "Runtime/Runner.h"

namespace tosagpu {

/// Times for one run, without transfers.
struct Benchmark {
  /// On the device's clock.
  Microseconds median, fastest, slowest;
  /// The least of all, with the warm-up: before heavy work lowers the clocks.
  Microseconds burst;
  /// The median on the host's clock, submitting and waiting included.
  Microseconds wall;
  uint64_t runs = 0;
};

/// Warms up for about 0.1 s, then measures for about 0.2 s.
Benchmark benchmark(Runner &runner, const Call &call);

/// Returns the median time of each dispatch.
std::vector<DispatchTime> profile(Runner &runner, const Call &call);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_TIMING_H
