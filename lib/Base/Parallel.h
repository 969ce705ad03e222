//===- Parallel.h - Work on all cores ---------------------------*- C++ -*-===//

#ifndef TOSAGPU_BASE_PARALLEL_H
#define TOSAGPU_BASE_PARALLEL_H

#include <functional>

namespace tosagpu {

/// Hears how many are done, from none to all. Calls come from any thread, but
/// one at a time.
using Progress = std::function<void(size_t done, size_t total)>;

/// How many threads this process can run at once.
unsigned usableCores();

/// Calls `work` for each index below `count`, or until one throws. No thread
/// is left behind, and none need be available.
void forEachInParallel(size_t count, const std::function<void(size_t)> &work,
                       const Progress &progress = {});

} // namespace tosagpu

#endif // TOSAGPU_BASE_PARALLEL_H
