//===- Subprocess.h - Trying work that may crash ----------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_SUBPROCESS_H
#define TOSAGPU_SUPPORT_SUBPROCESS_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <chrono>

namespace tosagpu {

/// Runs `work` silently in a fork of this process, which must have one thread.
/// Returns false if it crashes, exits or computes for longer than `limit`.
/// Returns true if the fork itself fails.
bool succeedsInSubprocess(llvm::function_ref<void()> work,
                          std::chrono::microseconds limit);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_SUBPROCESS_H
