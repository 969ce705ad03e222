//===- Progress.h - A line on the terminal during a long wait ---*- C++ -*-===//

#ifndef TOSAGPU_TOOLS_TOSA_RUN_PROGRESS_H
#define TOSAGPU_TOOLS_TOSA_RUN_PROGRESS_H

#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <cstddef>

namespace tosagpu {

/// Counts the steps of an `activity` once they have taken longer than `delay`,
/// and erases the line after the last.
class ProgressLine {
public:
  ProgressLine(llvm::raw_ostream &os, llvm::StringRef activity,
               std::chrono::milliseconds delay)
      : os(os), activity(activity), delay(delay) {}

  void operator()(size_t done, size_t total);

private:
  llvm::raw_ostream &os;
  llvm::StringRef activity;
  std::chrono::milliseconds delay;
  std::chrono::steady_clock::time_point start;
  unsigned width = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_TOOLS_TOSA_RUN_PROGRESS_H
