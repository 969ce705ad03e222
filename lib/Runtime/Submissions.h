//===- Submissions.h - Staying clear of the watchdog ------------*- C++ -*-===//
//
// Desktop systems reset a GPU that spends about two seconds on one submission.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_RUNTIME_SUBMISSIONS_H
#define TOSAGPU_RUNTIME_SUBMISSIONS_H

#include "Program/Program.h"

namespace tosagpu {

/// The program's segments, or else one with all the dispatches of a run.
std::vector<Segment> segmentsOf(const Program &program);

/// Those, cut so that each is short enough to be a submission. A dispatch is
/// never cut, however long it takes.
std::vector<Segment> splitIntoSubmissions(const Program &program,
                                          const Target &target);

/// Whether a segment only leads to another, so that nothing is submitted.
inline bool isIdle(const Segment &segment) {
  return segment.begin == segment.end && !segment.condition;
}

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_SUBMISSIONS_H
