//===- Executable.h - One program, with buffers of its own ------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_EXECUTABLE_H
#define TOSAGPU_RUNTIME_EXECUTABLE_H

#include "Runtime/Instance.h"

namespace tosagpu {

/// For those who run a single function on data from the host.
class Executable {
public:
  Executable(Device &device, Program program);

  /// `bytes` must be of the argument's size. It keeps its value over later
  /// runs.
  void setArgument(size_t index, Bytes bytes);
  /// Returns when the device has finished.
  void run();
  void readResult(size_t index, std::span<char> bytes);

  Runner &runner() { return instance.runner(*module.functions().front()); }
  Call call() const { return {pieces, results, /*inPieces=*/true}; }

  Module module;
  Instance instance{module};

private:
  std::vector<DeviceBuffer> pieces, results;
  /// Where each argument's pieces start, and where the last one's end.
  std::vector<size_t> firstPiece{0};
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_EXECUTABLE_H
