//===- Instance.h - A module's variables, and runs on them ------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_INSTANCE_H
#define TOSAGPU_RUNTIME_INSTANCE_H

#include "Runtime/Runner.h"

namespace tosagpu {

class Instance {
public:
  /// Its variables have their initial values. `module` must outlive it.
  explicit Instance(Module &module);
  Instance(const Instance &) = delete;

  /// `function` is one of the module's. The result stays valid until the module
  /// gains a function.
  Runner &runner(const Function &function);

  /// Fails as BadInput if the module has none of that name.
  DeviceBuffer variable(const std::string &name);
  /// Queues writes that give every variable its initial value again.
  void reset();

  /// The memory of a buffer that is not the caller's.
  DeviceBuffer memoryOf(const Function &function, uint32_t buffer) const;

  Module &module;
  /// A run that has taken longer fails at its next branch or iteration.
  std::optional<Microseconds> timeLimit;
  /// Is called at each branch or iteration, and may throw to stop the run.
  std::function<void()> onCondition;

private:
  void catchUp();
  DeviceBuffer memoryAt(Place place, uint64_t bytes) const {
    return blocks[place.block].slice(place.offset, bytes);
  }

  std::vector<DeviceBuffer> blocks;
  /// So many of the module's variables have been given their initial values.
  size_t initialized = 0;
  /// By function. They hold addresses in the arena, which moves when it grows.
  std::vector<std::unique_ptr<Runner>> runners;
  uint64_t arenaBytes = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_INSTANCE_H
