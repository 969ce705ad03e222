//===- FailureKind.h - Whose fault a failure is -----------------*- C++ -*-===//

#ifndef TOSAGPU_BASE_FAILUREKIND_H
#define TOSAGPU_BASE_FAILUREKIND_H

#include <cstdint>

namespace tosagpu {

/// The values are the tools' exit codes.
enum class FailureKind : uint8_t {
  Mismatch = 1,    ///< A result differs from the expected one.
  BadInput = 2,    ///< The graph, an input or the command line is wrong.
  Unsupported = 3, ///< Valid, but unsupported or past a limit.
  System = 4,      ///< The device or the system failed.
};

} // namespace tosagpu

#endif // TOSAGPU_BASE_FAILUREKIND_H
