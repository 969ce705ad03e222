//===- Parallel.h - Work on all cores ---------------------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_PARALLEL_H
#define TOSAGPU_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace tosagpu {

/// Calls `work` for each index below `count`, or until one fails. LLVM's own
/// version leaves threads behind, and exits if it cannot start one.
/// `progress` hears how many are done, from none to all, one call at a time.
llvm::Error forEachInParallel(
    size_t count, llvm::function_ref<llvm::Error(size_t)> work,
    const std::function<void(size_t done, size_t total)> &progress = {});

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_PARALLEL_H
