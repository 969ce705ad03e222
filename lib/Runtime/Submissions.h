//===- Submissions.h - Cutting a run up, and following it -------*- C++ -*-===//
// A run is cut at each condition, which the host reads, and on Vulkan also by
// time: desktop systems reset a GPU that spends about two seconds on one
// submission, and Linux resets a Mali or an Adreno after as little as half a
// second.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_RUNTIME_SUBMISSIONS_H
#define TOSAGPU_RUNTIME_SUBMISSIONS_H

#include "Runtime/Backend.h"

namespace tosagpu {

/// The program's segments, or else one with all the dispatches of a run. For
/// Vulkan they are cut so that each is short enough to be a submission, or
/// has only one dispatch.
std::vector<Segment> submissionsOf(const Program &program,
                                   const Target &target);

/// A box of a grid's workgroups.
struct GridSlice {
  std::array<uint32_t, 3> base, extents;
};

/// The submissions that one dispatch takes under Vulkan: usually one, of its
/// whole grid. Kernels know a workgroup only by its number, `y * width + x`,
/// so a slice is any range of numbers, as a row of a grid of its own width.
std::vector<GridSlice> slicesOf(const Dispatch &dispatch, const Target &target);

/// So many brief runs may share a submission.
constexpr unsigned kRunsPerSubmission = 8;
/// Whether that keeps clear of a watchdog.
bool isBrief(const Program &program, const Target &target);

/// Whether a segment only leads to another, so that nothing is submitted.
inline bool isIdle(const Segment &segment) {
  return segment.begin == segment.end && !segment.condition;
}

/// Makes one run. `runSegment` gets the index of each segment on its path that
/// has dispatches, and `holds` reads a condition's buffer. Past `timeLimit` it
/// fails as Unsupported, at the next condition.
void followControlFlow(std::span<const Segment> segments,
                       std::optional<Microseconds> timeLimit,
                       const std::function<void(uint32_t)> &runSegment,
                       const std::function<bool(uint32_t)> &holds);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_SUBMISSIONS_H
