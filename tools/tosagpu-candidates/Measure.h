//===- Measure.h - Timing candidates on a device ----------------*- C++ -*-===//

#ifndef TOSAGPU_TOOLS_TOSAGPU_CANDIDATES_MEASURE_H
#define TOSAGPU_TOOLS_TOSAGPU_CANDIDATES_MEASURE_H

#include "Launch/Candidate.h"
#include "Runtime/Device.h"

namespace tosagpu {

/// The microseconds of each launch of each candidate, on random inputs. All go
/// into one program, so that the driver compiles their kernels in parallel.
std::vector<double>
measureLaunches(Device &device, llvm::ArrayRef<const Candidate *> candidates);

/// How many microseconds the timestamps add to each of those times.
double measureTimestampCost(Device &device);

} // namespace tosagpu

#endif // TOSAGPU_TOOLS_TOSAGPU_CANDIDATES_MEASURE_H
