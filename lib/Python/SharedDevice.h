//===- SharedDevice.h - A device that any thread may use --------*- C++ -*-===//

#ifndef TOSAGPU_PYTHON_SHAREDDEVICE_H
#define TOSAGPU_PYTHON_SHAREDDEVICE_H

#include "Runtime/Device.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace tosagpu::python {

/// Is called now and then during long work, on any thread, and may throw.
using Poll = void (*)();

class SharedDevice : public std::enable_shared_from_this<SharedDevice> {
public:
  static std::shared_ptr<SharedDevice> open(std::string_view name,
                                            bool validate, Poll poll);

  /// The right to use the device, and all that lives on it.
  class Turn {
  public:
    explicit Turn(SharedDevice &shared);
    Turn(const Turn &) = delete;
    ~Turn() { shared.endTurn(); }

  private:
    SharedDevice &shared;
  };

  /// Makes an object that lives on the device. Its last owner may drop it on
  /// any thread and never waits for a turn, since it may hold the GIL.
  template <typename T, typename... Args>
  std::shared_ptr<T> make(Args &&...args) {
    auto object = std::make_shared<T>(std::forward<Args>(args)...);
    T *pointer = object.get();
    return {pointer, [self = shared_from_this(), object = std::move(object)](
                         T *) mutable { self->retire(std::move(object)); }};
  }

  std::unique_ptr<Device> device;
  Poll poll = nullptr;
  /// Of the program that is being loaded.
  std::atomic<size_t> kernelsDone = 0, kernelsInAll = 0;
  /// Of the model that is being tuned.
  std::atomic<size_t> tuningStepsDone = 0, tuningStepsInAll = 0;

private:
  SharedDevice();

  /// A fork has none of the driver's threads, and must not even free anything.
  bool isInherited() const;
  void retire(std::shared_ptr<void> object);
  void endTurn();

  const unsigned forksBefore;
  std::mutex mutex;
  std::condition_variable freed;
  bool isBusy = false;
  /// Are destroyed when the present turn ends.
  std::vector<std::shared_ptr<void>> retired;
};

} // namespace tosagpu::python

#endif // TOSAGPU_PYTHON_SHAREDDEVICE_H
