//===- Submissions.h - Cutting a run up, and following it -------*- C++ -*-===//
// A run is cut at each condition, which the host reads, and on Vulkan also by
// time: desktop systems reset a GPU that spends about two seconds on one
// submission.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_RUNTIME_SUBMISSIONS_H
#define TOSAGPU_RUNTIME_SUBMISSIONS_H

#include "Runtime/Device.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace tosagpu {

/// The program's segments, or else one with all the dispatches of a run.
std::vector<Segment> segmentsOf(const Program &program);

/// The program's segments, cut so that each is short enough to be a submission.
/// A dispatch is never cut, however long it takes.
std::vector<Segment> splitIntoSubmissions(const Program &program,
                                          const Target &target);

/// Whether a segment only leads to another, so that nothing is submitted.
inline bool isIdle(const Segment &segment) {
  return segment.begin == segment.end && !segment.condition;
}

/// Queues the segments with these indices back to back, waits for the last, and
/// returns the value of its condition. Only the last can have one. If it has
/// none, or there is no segment, the run ends and the value is ignored.
using BatchRunner =
    llvm::function_ref<llvm::Expected<bool>(llvm::ArrayRef<uint32_t>)>;

/// Makes one run, in batches from one condition to the next, leaving out idle
/// segments. Past `timeLimit` it fails as Unsupported, at the next condition.
llvm::Error followControlFlow(llvm::ArrayRef<Segment> segments,
                              std::optional<Microseconds> timeLimit,
                              BatchRunner runBatch);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_SUBMISSIONS_H
