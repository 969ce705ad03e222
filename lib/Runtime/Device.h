//===- Device.h - Running a Program, on any backend -------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_DEVICE_H
#define TOSAGPU_RUNTIME_DEVICE_H

#include "Program/Program.h"

#include "llvm/Support/Error.h"

#include <chrono>
#include <functional>
#include <memory>

namespace tosagpu {

using Microseconds = std::chrono::duration<double, std::micro>;

/// Owns an object of a driver.
template <typename T>
using Handle =
    std::unique_ptr<std::remove_pointer_t<T>, std::function<void(T)>>;

/// What one dispatch took in one run, over all the times that it was made.
struct DispatchTime {
  Microseconds total{};
  uint64_t executions = 0;
};

/// Device memory that outlasts runs, and that any program on its device can
/// use.
class DeviceBuffer {
public:
  virtual ~DeviceBuffer() = default;

  /// Fails unless a device with `target` can make a buffer of that size.
  static llvm::Error checkSize(uint64_t bytes, const Target &target);

  /// Fills work in whole words, and no driver allocates nothing.
  static uint64_t wordsFor(uint64_t bytes) {
    return std::max<uint64_t>(llvm::divideCeil(bytes, 4), 1);
  }

  uint64_t size() const { return byteCount; }
  llvm::Error write(uint64_t offset, llvm::ArrayRef<char> bytes);
  llvm::Error read(uint64_t offset, llvm::MutableArrayRef<char> bytes);

  /// Identifies the present contents. It is unique among all buffers, and never
  /// 0.
  uint64_t version() const { return stamp; }
  /// Must precede every change of the contents.
  void renewVersion();

protected:
  explicit DeviceBuffer(uint64_t bytes) : byteCount(bytes) { renewVersion(); }

private:
  /// These get ranges that lie in the buffer, and return when they are done.
  virtual llvm::Error upload(uint64_t offset, llvm::ArrayRef<char> bytes) = 0;
  virtual llvm::Error download(uint64_t offset,
                               llvm::MutableArrayRef<char> bytes) = 0;

  llvm::Error checkRange(uint64_t offset, uint64_t bytes) const;

  uint64_t byteCount, stamp = 0;
};

/// Fails unless `count` buffers are one for each of `ports`, which are the
/// program's arguments or its results, as `kind` says.
llvm::Error checkBufferCount(const Program &program, llvm::ArrayRef<Port> ports,
                             const char *kind, size_t count);

/// A Program in a device's memory, ready to run any number of times. Every run,
/// timed or not, starts from the variables that the one before it left.
class Executable {
public:
  virtual ~Executable() = default;

  /// Copies `bytes`, which must be of the argument's size. The argument keeps
  /// its value over later runs.
  virtual llvm::Error setArgument(size_t index, llvm::ArrayRef<char> bytes) = 0;
  /// Returns when the device has finished.
  virtual llvm::Error run() = 0;
  virtual llvm::Error readResult(size_t index,
                                 llvm::MutableArrayRef<char> bytes) = 0;

  /// Sets the arguments, runs, and copies the results out, all on the device.
  /// The buffers must be of the same device.
  virtual llvm::Error runOn(llvm::ArrayRef<DeviceBuffer *> arguments,
                            llvm::ArrayRef<DeviceBuffer *> results) = 0;

  /// A run that has taken longer fails at its next branch or iteration.
  virtual void setTimeLimit(Microseconds limit) = 0;

  /// Makes `count` runs, each waiting for the one before, and returns the
  /// device's time for them all. That includes its waits for the host to read
  /// conditions.
  virtual llvm::Expected<Microseconds> timeRuns(unsigned count) = 0;
  /// Makes a run in which no dispatches overlap, and returns their times.
  virtual llvm::Expected<std::vector<DispatchTime>> timeDispatches() = 0;
};

/// Reports how many of a program's pipelines have been created, from none to
/// all. Calls come from any thread, but one at a time.
using LoadProgress = std::function<void(size_t done, size_t total)>;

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
  LoadProgress progress;
};

struct DeviceInfo {
  /// As in `vulkan:0` or `cuda:0`.
  std::string id;
  std::string driver;
  Target target;
};

/// A device, with its executables and buffers, is for one thread at a time.
class Device {
public:
  virtual ~Device() = default;

  virtual const DeviceInfo &info() const = 0;
  const Target &target() const { return info().target; }

  /// Refuses, as Unsupported, what this device cannot run. The device and
  /// `program` must outlive the result, but its buffers' contents need not.
  virtual llvm::Expected<std::unique_ptr<Executable>>
  load(const Program &program) = 0;

  /// The result holds zeros. The device must outlive it.
  virtual llvm::Expected<std::unique_ptr<DeviceBuffer>>
  allocate(uint64_t bytes) = 0;

  /// Releases the device now, to learn of faults that only teardown shows.
  /// Nothing may follow but destruction.
  virtual llvm::Error close() = 0;
};

/// A device's name is `vulkan:N`, counting from the best, or `cuda:N`, in the
/// driver's order. Without `:N` it means the first, and nothing means `vulkan`.
llvm::Expected<std::unique_ptr<Device>>
openDevice(llvm::StringRef name, const DeviceOptions &options = {});

/// Describes the usable devices that `name` can stand for, best first. Without
/// a name, those of CUDA follow those of Vulkan.
llvm::Expected<std::vector<DeviceInfo>>
listDevices(llvm::StringRef name = {}, const DeviceOptions &options = {});

/// Times for one run, without transfers.
struct Benchmark {
  /// On the device's clock.
  Microseconds median, fastest, slowest;
  /// The median on the host's clock, submitting and waiting included.
  Microseconds wall;
  uint64_t runs = 0;
};

/// Warms up for about 0.1 s, then measures for about 0.2 s.
llvm::Expected<Benchmark> benchmark(Executable &executable,
                                    const Program &program);

/// Returns the median time of each dispatch.
llvm::Expected<std::vector<DispatchTime>> profile(Executable &executable);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_DEVICE_H
