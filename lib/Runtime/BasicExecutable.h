//===- BasicExecutable.h - What every backend's programs share --*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_BASICEXECUTABLE_H
#define TOSAGPU_RUNTIME_BASICEXECUTABLE_H

#include "Runtime/Device.h"
#include "Runtime/Placement.h"

namespace tosagpu {

/// The poisoned bytes on each side of a buffer, under `checkGuards`.
constexpr uint64_t kGuardBytes = 1024;

/// Checks the caller's requests, and turns them into transfers and runs. A
/// backend provides a block of memory for each of the placement's.
class BasicExecutable : public Executable {
public:
  llvm::Error setArgument(size_t index, llvm::ArrayRef<char> bytes) final;
  llvm::Error run() final { return executeGuarded({}, {}); }
  llvm::Error readResult(size_t index, llvm::MutableArrayRef<char> bytes) final;
  llvm::Error runOn(llvm::ArrayRef<DeviceBuffer *> arguments,
                    llvm::ArrayRef<DeviceBuffer *> results) final;
  void setTimeLimit(Microseconds limit) final { timeLimit = limit; }
  llvm::Expected<Microseconds> timeRuns(unsigned count) final;
  llvm::Expected<std::vector<DispatchTime>> timeDispatches() final;

protected:
  BasicExecutable(const Program &program, const Target &target,
                  const DeviceOptions &options, std::vector<Segment> segments);

  /// Allocates, and uploads the constants and the variables.
  llvm::Error prepareMemory();
  /// Makes one run, calling `runSegment` for each segment on its path.
  llvm::Error
  forEachSegmentOfRun(llvm::function_ref<llvm::Error(uint32_t)> runSegment);

  /// `bytes` is a multiple of the word's four.
  struct Fill {
    Place start;
    uint64_t bytes;
    uint32_t word;
  };
  /// A copy between a caller's buffer, from `offset` on, and a place in the
  /// program's memory.
  struct Copy {
    DeviceBuffer *buffer;
    Place place;
    uint64_t offset, bytes;
  };

  const Program &program;
  const Target &target;
  const DeviceOptions options;
  const Placement placement;
  /// Never empty, unlike the program's own segments.
  const std::vector<Segment> segments;
  std::optional<Microseconds> timeLimit;

private:
  virtual llvm::Error allocate() = 0;
  /// `bytes` may be freed on return, but reach the device only by the next
  /// flush.
  virtual llvm::Error write(Place to, llvm::ArrayRef<char> bytes) = 0;
  /// May fill `bytes` as late as the next flush.
  virtual llvm::Error read(Place from, llvm::MutableArrayRef<char> bytes) = 0;
  virtual llvm::Error flush() = 0;
  virtual llvm::Error fill(llvm::ArrayRef<Fill> fills) = 0;

  /// Copies in, makes a run, copies out, and waits.
  virtual llvm::Error execute(llvm::ArrayRef<Copy> in,
                              llvm::ArrayRef<Copy> out) = 0;
  /// Times `count` runs of the only segment, which has no condition.
  virtual llvm::Expected<Microseconds> timeRepeated(unsigned count) = 0;
  virtual llvm::Expected<Microseconds> timeOneRun() = 0;
  /// Runs a segment with no overlap between its dispatches, and returns their
  /// times.
  virtual llvm::Expected<std::vector<Microseconds>>
  timeEachDispatch(uint32_t segment) = 0;
  /// The condition of the segment that has just run.
  virtual llvm::Expected<bool> conditionOf(const Segment &segment) = 0;

  llvm::Error upload(const Buffer &buffer, Place place);
  llvm::Expected<std::vector<Copy>>
  copiesFor(llvm::ArrayRef<Port> ports, const char *kind, size_t index,
            uint64_t bytes, DeviceBuffer *buffer = nullptr) const;
  llvm::Error executeGuarded(llvm::ArrayRef<Copy> in, llvm::ArrayRef<Copy> out);
  llvm::Error poison(bool arenaOnly);
  llvm::Error inspectGuards();

  /// For each argument, the version of the buffer that it was last copied from,
  /// or zero. An unchanged buffer is not copied again.
  std::vector<uint64_t> heldVersions;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_BASICEXECUTABLE_H
