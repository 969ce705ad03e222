//===- BasicExecutable.h - What every backend's programs share --*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_BASICEXECUTABLE_H
#define TOSAGPU_RUNTIME_BASICEXECUTABLE_H

#include "Runtime/BasicBuffer.h"
#include "Runtime/Placement.h"

namespace tosagpu {

/// Checks the caller's requests, and turns them into transfers and runs. A
/// backend provides a block of memory for each of the placement's.
class BasicExecutable : public Executable {
public:
  llvm::Error setArgument(size_t index, llvm::ArrayRef<char> bytes) final;
  llvm::Error run() final { return playGuarded({}, {}); }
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

  /// `bytes` is a multiple of the word's four.
  struct Fill {
    Place start;
    uint64_t bytes;
    uint32_t word;
  };
  /// Between the whole of a caller's buffer and a place.
  struct Copy {
    BasicBuffer *buffer;
    Place place;
  };

  const Program &program;
  const Target &target;
  const DeviceOptions options;
  const Placement placement;
  /// At least one.
  const std::vector<Segment> segments;
  std::optional<Microseconds> timeLimit;

private:
  virtual llvm::Error allocate() = 0;
  /// Is done with `bytes` when it returns, but may need a flush to arrive.
  virtual llvm::Error write(Place to, llvm::ArrayRef<char> bytes) = 0;
  /// May fill `bytes` as late as the next flush.
  virtual llvm::Error read(Place from, llvm::MutableArrayRef<char> bytes) = 0;
  virtual llvm::Error flush() = 0;
  virtual llvm::Error fill(llvm::ArrayRef<Fill> fills) = 0;

  /// Copies in, makes a run, copies out, and waits.
  virtual llvm::Error play(llvm::ArrayRef<Copy> in,
                           llvm::ArrayRef<Copy> out) = 0;
  /// Times `count` runs of the only segment, which has no condition.
  virtual llvm::Expected<Microseconds> timeRepeated(unsigned count) = 0;
  virtual llvm::Expected<Microseconds> timeOneRun() = 0;
  /// Runs a segment with its dispatches apart, and returns their times.
  virtual llvm::Expected<std::vector<Microseconds>>
  timeApart(uint32_t segment) = 0;
  /// The condition of the segment that has just run.
  virtual llvm::Expected<bool> conditionOf(const Segment &segment) = 0;

  llvm::Error upload(const Buffer &buffer, Place place);
  llvm::Expected<Place> placeOf(llvm::ArrayRef<Port> ports, const char *kind,
                                size_t index, uint64_t bytes) const;
  llvm::Expected<std::vector<Copy>>
  copiesFor(llvm::ArrayRef<Port> ports, const char *kind,
            llvm::ArrayRef<DeviceBuffer *> buffers) const;
  llvm::Error playGuarded(llvm::ArrayRef<Copy> in, llvm::ArrayRef<Copy> out);
  llvm::Error poison(bool arenaOnly);
  llvm::Error inspectGuards();

  /// For each argument, that of the buffer which it was copied from, or zero.
  std::vector<uint64_t> heldVersions;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_BASICEXECUTABLE_H
