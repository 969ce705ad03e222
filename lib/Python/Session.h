//===- Session.h - One Python model's share of a device ---------*- C++ -*-===//

#ifndef TOSAGPU_PYTHON_SESSION_H
#define TOSAGPU_PYTHON_SESSION_H

#include "Python/PortType.h"
#include "Python/SharedDevice.h"
#include "Runtime/Instance.h"

namespace tosagpu::python {

/// A module with one instance. Any thread may call it.
class Session {
public:
  using Room = std::span<char>;
  /// The key, location, microseconds, executions, bytes and flops.
  using DispatchRow = std::tuple<std::string, std::string, double, uint64_t,
                                 uint64_t, uint64_t>;

  /// Host memory for a variable's value at one point in the queue.
  struct Readback {
    DeviceBuffer variable, copy;
    Ticket ticket = 0;
  };

  explicit Session(std::shared_ptr<SharedDevice> device);

  /// Returns the index by which it is run.
  size_t add(const Program &program);

  /// Runs on the host's memory, and waits.
  void run(size_t function, std::span<const Bytes> arguments,
           std::span<const Room> results);
  /// Queues a run on CUDA's memory, whose sizes must be the ports'.
  void queue(size_t function, std::span<const uint64_t> arguments,
             std::span<const uint64_t> results, uint64_t stream);
  void wait();
  std::shared_ptr<DeviceBuffer> allocate(uint64_t bytes);

  /// The microseconds of a run, and its dispatches.
  std::pair<double, std::vector<DispatchRow>>
  profile(size_t function, std::span<const Bytes> arguments);
  uint64_t deviceBytes();

  std::vector<PortType> variables();
  void read(const std::string &variable, Room to);
  void write(const std::string &variable, Bytes from);
  void reset();

  std::shared_ptr<Readback> makeReadback(const std::string &variable);
  /// Queues the copy, and returns.
  void startRead(Readback &readback);
  /// Waits for that copy alone, so later runs keep the device busy.
  void finishRead(const Readback &readback, Room to);

private:
  struct State {
    explicit State(Device &device) : module(device), instance(module) {}

    Module module;
    Instance instance;
    /// For runs on the host's memory, by position. All functions share them.
    std::vector<DeviceBuffer> arguments, results;
  };
  struct Buffers {
    std::vector<DeviceBuffer> arguments, results;
  };

  const Function &functionAt(size_t index) const;
  Buffers upload(const Program &program, std::span<const Bytes> arguments);

  std::shared_ptr<SharedDevice> shared;
  Device &device;
  std::shared_ptr<State> state;
};

} // namespace tosagpu::python

#endif // TOSAGPU_PYTHON_SESSION_H
