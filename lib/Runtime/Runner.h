//===- Runner.h - Runs of one function on the caller's buffers --*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_RUNNER_H
#define TOSAGPU_RUNTIME_RUNNER_H

#include "Runtime/Module.h"

namespace tosagpu {

class Instance;

/// What one dispatch took in one run, over all the times that it was made.
struct DispatchTime {
  Microseconds total{};
  uint64_t executions = 0;
};

/// Fails unless the counts are those of the program's arguments and results.
void checkBufferCounts(const Program &program, size_t arguments,
                       size_t results);

/// The buffers of one run, which are of the runner's device. One may serve as
/// several arguments and as one result.
struct Call {
  std::span<const DeviceBuffer> arguments, results;
  /// Whether `arguments` has an entry for each of Program::buffersOf. An
  /// argument can then be larger than the device's largest allocation.
  bool inPieces = false;
};

/// Every run, timed or not, starts from the variables that the one before it
/// left. Kernels work on the caller's buffers. One is copied only where they
/// cannot: see `bindArguments` and `bindResults`.
class Runner {
public:
  Runner(Instance &instance, const Function &function);

  /// Queues a run and flushes it. Waits only to read a branch's or a loop's
  /// condition. Fails before queueing anything if a buffer is wrong.
  void enqueue(const Call &call);

  /// Makes `count` runs, each waiting for the one before, and returns the
  /// device's time for them all. That includes its waits for the host to read
  /// conditions.
  Microseconds timeRuns(const Call &call, unsigned count);
  /// The device's time for only these dispatches, of a program without
  /// branches.
  Microseconds timeRange(const Call &call, uint32_t begin, uint32_t end);
  /// Makes a run in which no dispatches overlap, and returns their times.
  std::vector<DispatchTime> timeDispatches(const Call &call);

  Device &device;
  const Program &program;

private:
  struct Copy {
    DeviceBuffer from, to;
  };
  /// What must be copied before and after a run.
  struct Binding {
    std::vector<Copy> before, after;
  };

  void bindArguments(const Call &call, Binding &binding);
  void bindResults(const Call &call, Binding &binding);
  void bind(uint32_t buffer, const DeviceBuffer &to);
  const DeviceBuffer &standIn(uint32_t buffer);
  DeviceBuffer memoryOf(uint32_t buffer) const;

  /// Binds `call`, and queues its copies around `run`.
  void around(const Call &call, const std::function<void()> &run);
  /// Makes one run, calling `runSegment` for each segment on its path.
  void followSegments(const std::function<void(uint32_t)> &runSegment);
  void enqueueSegments();
  Recording &recording(std::unique_ptr<Recording> &slot, uint32_t segment,
                       Sequence::Timing timing, unsigned count = 1);

  Instance &instance;
  const Function &function;
  bool hasConditions, isBrief;
  std::vector<uint64_t> addresses;
  /// By buffer, and only during a run: the memory of arguments and results.
  std::vector<DeviceBuffer> bound;
  /// Memory that takes the place of a caller's buffer, made when first needed.
  std::map<uint32_t, DeviceBuffer> standIns;

  /// By segment. All are recorded when first used.
  std::vector<std::unique_ptr<Recording>> recorded, profiled;
  std::unique_ptr<Recording> repeated;
  unsigned repeats = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_RUNNER_H
