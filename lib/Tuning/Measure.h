//===- Measure.h - Timing candidates on a device ----------------*- C++ -*-===//

#ifndef TOSAGPU_TUNING_MEASURE_H
#define TOSAGPU_TUNING_MEASURE_H

#include "Launch/Candidate.h"
#include "Runtime/Device.h"

namespace tosagpu {

/// The microseconds of each launch of each candidate, on random inputs. All go
/// into one program, so that the driver compiles their kernels in parallel.
std::vector<double>
measureLaunches(Device &device, llvm::ArrayRef<const Candidate *> candidates);

/// The same as the layers of a language model meet them: each candidate runs
/// many times in a row, without timestamps between, and on weights that no
/// cache holds. Returns the microseconds of one run of each candidate. A device
/// that takes `slowdown` times the estimates makes fewer runs.
std::vector<double> measureChained(Device &device,
                                   llvm::ArrayRef<const Candidate *> candidates,
                                   double slowdown = 1);

/// How many microseconds the timestamps add to each of those times.
double measureTimestampCost(Device &device);

} // namespace tosagpu

#endif // TOSAGPU_TUNING_MEASURE_H
