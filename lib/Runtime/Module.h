//===- Module.h - Functions over one copy of their weights ------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_MODULE_H
#define TOSAGPU_RUNTIME_MODULE_H

#include "Program/ModulePlan.h"
#include "Runtime/Device.h"

namespace tosagpu {

/// A program on a device.
struct Function {
  /// Its buffers no longer have their contents.
  Program program;
  /// Its position in the module.
  size_t index = 0;
  std::vector<Home> homes;
  /// Never empty, unlike the program's own segments.
  std::vector<Segment> segments;
  std::unique_ptr<Pipelines> pipelines;
};

/// The functions, the weights and the arena. Variables belong to instances,
/// which can share the arena because a device makes one run at a time.
class Module {
public:
  explicit Module(Device &device);

  /// Uploads and derives only the weights that the module lacks. Refuses, as
  /// Unsupported, what the device cannot run. A failure changes nothing.
  void add(std::vector<Program> programs);

  /// They stay where they are when more are added.
  const std::vector<std::unique_ptr<Function>> &functions() const {
    return loaded;
  }
  const ModulePlan &plan() const { return layout; }

  /// The memory of a buffer whose home is the module or its arena.
  DeviceBuffer memoryOf(const Function &function, uint32_t index) const;

  Device &device;

private:
  std::unique_ptr<Function> compile(Program program, std::vector<Home> homes);

  ModulePlan layout;
  std::vector<DeviceBuffer> blocks;
  DeviceBuffer arena;
  std::vector<std::unique_ptr<Function>> loaded;
};

/// Fills the buffers that `function` is the first to have. `blocks` are the
/// module's.
void setUp(Device &device, const Function &function,
           std::span<const DeviceBuffer> blocks);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_MODULE_H
