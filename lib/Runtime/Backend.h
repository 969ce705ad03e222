//===- Backend.h - What Vulkan and CUDA each provide ------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_BACKEND_H
#define TOSAGPU_RUNTIME_BACKEND_H

#include "Base/Parallel.h"
#include "Program/Program.h"
#include "Runtime/Memory.h"
#include "Runtime/Statistics.h"

#include <chrono>

namespace tosagpu {

using Microseconds = std::chrono::duration<double, std::micro>;

/// Owns an object of a driver.
template <typename T>
using Handle =
    std::unique_ptr<std::remove_pointer_t<T>, std::function<void(T)>>;

/// Names a point in a device's queue. Later points have larger tickets.
using Ticket = uint64_t;

/// The checks among these cost time, and are for testing the compiler and the
/// runtime.
struct DeviceOptions {
  /// Run under the Khronos validation layer, and fail on any complaint. CUDA
  /// has nothing of the kind.
  bool validate = false;
  /// Keep buffers apart and poisoned, and fail a run that writes outside them.
  bool checkGuards = false;
  /// Ignore the planned barriers, and put one before every dispatch.
  bool fullBarriers = false;
  /// Counts a program's pipelines as they are created.
  Progress progress;
  /// Open the device only for `Backend::statistics`. Nothing is run on it, not
  /// even to test it, so it may be a compiler without its GPU.
  bool onlyCompiles = false;
};

struct DeviceInfo {
  /// As in `vulkan:0` or `cuda:0`.
  std::string id;
  std::string driver;
  Target target;
  /// More cannot be allocated, whatever the driver says.
  uint64_t memoryBytes = UINT64_MAX;
  /// Whether the device and the host have one memory, so blocks can be mapped.
  bool hasUnifiedMemory = false;
  /// Those that it offers, but `target` lacks, since their results were wrong.
  std::vector<MatrixUnit> wrongMatrixUnits;
};

/// Dispatches to record, which start when all earlier work has ended.
struct Sequence {
  enum class Timing : uint8_t { None, Whole, EachDispatch };

  uint32_t begin = 0, end = 0;
  bool fullBarriers = false;
  Timing timing = Timing::None;
  unsigned repeats = 1;
};

/// The address of each of a program's buffers.
using Addresses = std::span<const uint64_t>;

/// A Sequence as a CUDA graph or as command buffers. It may be destroyed while
/// it is queued, unless it is timed.
class Recording {
public:
  virtual ~Recording() = default;

  /// Only the addresses of arguments and results may differ between calls.
  virtual void enqueue(Addresses addresses) = 0;
  /// What its `timing` asks for, once the device has finished.
  virtual std::vector<Microseconds> times() = 0;
};

/// A program's kernels, compiled by the driver. Destroying them waits for
/// queued work.
class Pipelines {
public:
  virtual ~Pipelines() = default;
  virtual std::unique_ptr<Recording> record(const Sequence &sequence) = 0;

protected:
  explicit Pipelines(const Program &program);

  /// The buffers of arguments and results that a dispatch binds.
  std::vector<uint32_t> portsOf(const Dispatch &dispatch) const;

private:
  std::vector<bool> isPort;
};

/// One queue, on which all work runs in the order of the calls.
class Backend {
public:
  virtual ~Backend() = default;

  /// `program` must outlive the result, but its buffers' contents need not.
  virtual std::unique_ptr<Pipelines> compile(const Program &program,
                                             const Progress &progress) = 0;
  /// Compiles each distinct pipeline, and keeps none. Fails as Unsupported
  /// where the driver gives no statistics.
  virtual std::vector<PipelineStatistics> statistics(const Program &program,
                                                     const Progress &progress);
  /// It is aligned to kBufferAlignment. Without unified memory, a `mapped`
  /// block lies on the host, and only `copy` may use it.
  virtual std::unique_ptr<Block> allocate(uint64_t bytes, bool mapped) = 0;

  /// None of these four takes an empty buffer. `from` may be freed on return.
  virtual void write(const DeviceBuffer &to, const char *from) = 0;
  /// Waits for all earlier work.
  virtual void read(const DeviceBuffer &from, char *to) = 0;
  virtual void copy(const DeviceBuffer &from, const DeviceBuffer &to) = 0;
  /// `to` starts at a word, and is filled up to the end of its last.
  virtual void fill(const DeviceBuffer &to, uint32_t word) = 0;

  /// Hands the work so far to the driver, which may otherwise not see it yet.
  /// Whoever queues work must flush it, or another's failure could drop it.
  virtual void flush() = 0;
  /// Flushes a brief run, unless the device is far behind. It may then go with
  /// the next few runs, or with any other call.
  virtual void flushBriefRun() { flush(); }
  /// Flushes, and returns a ticket for the work so far.
  virtual Ticket mark() = 0;
  /// Fails as BadInput for a ticket that lies in the future.
  virtual void wait(Ticket ticket) = 0;
  virtual void finish() = 0;
  /// Finishes, for destructors and for cleaning up after another failure.
  virtual void settle() noexcept = 0;

  /// The device's time for the work that `enqueue` queues.
  virtual Microseconds time(const std::function<void()> &enqueue) = 0;

  /// Releases the device now, to learn of faults that only teardown shows.
  virtual void close() = 0;

  DeviceInfo info;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_BACKEND_H
