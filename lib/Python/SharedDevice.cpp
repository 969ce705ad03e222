//===- SharedDevice.cpp - A device that any thread may use ----------------===//

#include "Python/SharedDevice.h"

#include "Base/Fault.h"

#include "llvm/Support/BuryPointer.h"

#include <pthread.h>
#include <utility>

using namespace tosagpu;
using namespace tosagpu::python;
using namespace std::chrono_literals;

/// Asking for the process's id would cost each run a system call.
static unsigned forks() {
  static unsigned count = 0;
  [[maybe_unused]] static int registered =
      pthread_atfork(nullptr, nullptr, [] { ++count; });
  return count;
}

SharedDevice::SharedDevice() : forksBefore(forks()) {}

bool SharedDevice::isInherited() const { return forks() != forksBefore; }

std::shared_ptr<SharedDevice> SharedDevice::open(std::string_view name,
                                                 bool validate, Poll poll) {
  std::shared_ptr<SharedDevice> shared(new SharedDevice, [](SharedDevice *it) {
    if (!it->isInherited())
      delete it;
  });
  auto progress = [self = shared.get()](size_t done, size_t total) {
    self->kernelsInAll = total;
    self->kernelsDone = done;
    self->poll();
  };
  shared->poll = poll;
  shared->device =
      openDevice(name, {.validate = validate, .progress = progress});
  return shared;
}

SharedDevice::Turn::Turn(SharedDevice &shared) : shared(shared) {
  if (shared.isInherited())
    throw systemFailure("a forked process cannot use its parent's models; "
                        "start it with the method 'spawn', and send a pickle");
  std::unique_lock lock(shared.mutex);
  while (!shared.freed.wait_for(lock, 50ms, [&] { return !shared.isBusy; })) {
    lock.unlock();
    shared.poll();
    lock.lock();
  }
  shared.isBusy = true;
}

void SharedDevice::endTurn() {
  std::unique_lock lock(mutex);
  while (!retired.empty()) {
    auto objects = std::exchange(retired, {});
    lock.unlock();
    objects.clear();
    lock.lock();
  }
  isBusy = false;
  freed.notify_one();
}

void SharedDevice::retire(std::shared_ptr<void> object) {
  if (isInherited())
    return llvm::BuryPointer(new auto(std::move(object)));
  std::unique_lock lock(mutex);
  retired.push_back(std::move(object));
  if (std::exchange(isBusy, true))
    return;
  lock.unlock();
  endTurn();
}
