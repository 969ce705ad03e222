//===- Rehearse.h - Trying code that may not come back ----------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_REHEARSE_H
#define TOSAGPU_SUPPORT_REHEARSE_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

namespace tosagpu {

/// Runs `work` silently in a copy of this process, which must have one thread.
/// Returns false if it crashes, exits or computes for longer than `limit`.
/// Where the system makes no copy, nothing is known, and the answer is true.
bool survivesRehearsal(llvm::function_ref<void()> work,
                       std::chrono::microseconds limit);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_REHEARSE_H
