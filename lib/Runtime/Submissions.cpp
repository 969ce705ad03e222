//===- Submissions.cpp - Cutting a run up, and following it ---------------===//

#include "Runtime/Submissions.h"

#include "Base/Fault.h"

#include <cmath>
#include <utility>

using namespace tosagpu;
using Clock = std::chrono::steady_clock;

/// The estimated length of a submission: an eighth of a desktop's watchdog,
/// since the estimate knows only the least work of a dispatch, and some devices
/// do not tell their size.
static constexpr double kSubmissionSeconds = 0.25;

/// What a slow GPU does with every eight of its compute units.
static constexpr double kFlopsPerSecond = 100e9, kBytesPerSecond = 10e9;
static constexpr double kLaunchSeconds = 10e-6;
/// The cores of a phone's GPU are narrower, and have half the clock.
static constexpr double kIntegratedSlowdown = 4;
/// Cutting a dispatch leaves the GPU half idle at each cut, so a large one gets
/// all the time that its watchdog allows.
static constexpr double kDedicatedSliceSeconds = 2;

static double estimateSeconds(const Dispatch &dispatch, const Target &target) {
  double work = static_cast<double>(dispatch.flops) / kFlopsPerSecond +
                static_cast<double>(dispatch.bytesMoved) / kBytesPerSecond;
  if (target.memory == MemoryKind::Integrated)
    work *= kIntegratedSlowdown;
  return kLaunchSeconds + work / std::max(target.computeUnits / 8.0, 1.0);
}

std::vector<GridSlice> tosagpu::slicesOf(const Dispatch &dispatch,
                                         const Target &target) {
  double limit = target.memory == MemoryKind::Integrated
                     ? kSubmissionSeconds
                     : kDedicatedSliceSeconds,
         wanted = std::ceil(estimateSeconds(dispatch, target) / limit);
  auto [x, y, z] = dispatch.grid;
  uint64_t total = uint64_t{x} * y * z;
  // These keep each slice's base and end within the least limits on a grid.
  constexpr uint64_t kMaxSlices = 1 << 14, kMaxLength = 1 << 14;
  if (wanted <= 1 || total > kMaxSlices * kMaxLength)
    return {{{}, dispatch.grid}};
  uint64_t fewest = (total + kMaxLength - 1) / kMaxLength;
  uint64_t count =
      std::clamp<double>(wanted, fewest, std::min(total, kMaxSlices));
  std::vector<GridSlice> slices;
  for (uint64_t i = 0; i < count; ++i) {
    uint32_t first = total * i / count,
             length = total * (i + 1) / count - first;
    slices.push_back({{first % length, first / length, 0}, {length, 1, 1}});
  }
  return slices;
}

bool tosagpu::isBrief(const Program &program, const Target &target) {
  double seconds = 0;
  for (const Dispatch &dispatch :
       std::span(program.dispatches).subspan(program.setupCount))
    seconds += estimateSeconds(dispatch, target);
  return seconds * kRunsPerSubmission <= kSubmissionSeconds;
}

static std::vector<Segment> segmentsOf(const Program &program) {
  if (!program.segments.empty())
    return program.segments;
  return {{.begin = program.setupCount,
           .end = static_cast<uint32_t>(program.dispatches.size()),
           .next = 1}};
}

std::vector<Segment> tosagpu::submissionsOf(const Program &program,
                                            const Target &target) {
  std::vector<Segment> segments = segmentsOf(program);
  if (target.features.isPtx() || program.hasPtx())
    return segments;
  std::vector<Segment> pieces;
  // The index of each segment's first piece, and then that of the end.
  std::vector<uint32_t> starts{0};
  for (Segment &segment : segments) {
    double seconds = 0;
    for (uint32_t index = segment.begin; index < segment.end; ++index) {
      double more = estimateSeconds(program.dispatches[index], target);
      if (index > segment.begin && seconds + more > kSubmissionSeconds) {
        pieces.push_back({.begin = std::exchange(segment.begin, index),
                          .end = index,
                          .next = static_cast<uint32_t>(pieces.size() + 1)});
        seconds = 0;
      }
      seconds += more;
    }
    pieces.push_back(segment);
    starts.push_back(pieces.size());
  }

  for (uint32_t end : std::span(starts).subspan(1)) {
    Segment &last = pieces[end - 1];
    last.next = starts[last.next];
    last.otherwise = starts[last.otherwise];
  }
  return pieces;
}

void tosagpu::followControlFlow(std::span<const Segment> segments,
                                std::optional<Microseconds> timeLimit,
                                const std::function<void(uint32_t)> &runSegment,
                                const std::function<bool(uint32_t)> &holds) {
  Clock::time_point start = Clock::now();
  for (uint32_t index = 0; index < segments.size();) {
    const Segment &segment = segments[index];
    if (segment.begin < segment.end)
      runSegment(index);
    index = segment.next;
    if (!segment.condition)
      continue;
    if (!holds(*segment.condition))
      index = segment.otherwise;
    if (timeLimit && Clock::now() - start > *timeLimit)
      throw unsupported(
          "{}: the run was stopped here, past its time limit of {:g} s",
          segment.location, timeLimit->count() / 1e6);
  }
}
