//===- Limits.h - Whether a target can run a launch -------------*- C++ -*-===//
//
// Selection asks before it commits to a kernel, and the runtime asks again,
// since a Program may have been compiled for another device.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_PROGRAM_LIMITS_H
#define TOSAGPU_PROGRAM_LIMITS_H

#include "Program/KernelBinary.h"

namespace tosagpu {

struct Program;

/// Why a target cannot run something, with the numbers.
struct Refusal {
  enum class Reason : uint8_t {
    WorkgroupSize,     ///< In threads.
    SharedMemory,      ///< In bytes.
    Grid,              ///< In workgroups along the axis `detail`.
    MissingFeature,    ///< `detail` names it.
    MissingMatrixUnit, ///< `detail` names it.
    LoopIterations,    ///< In iterations of one thread.
    Allocation,        ///< In bytes, for what `detail` names.
    NotServed,         ///< `detail` says which type or width the family lacks.
    TensorMap,         ///< For the part of a tensor map that `detail` names.
  };

  Reason reason;
  uint64_t needed = 0;
  uint64_t offered = 0;
  std::string detail;

  /// A clause without a subject: "needs ..., but the target ...; try ...".
  /// `portable` names the target to fall back on.
  std::string message(std::string_view portable = "baseline") const;

  bool operator==(const Refusal &) const = default;
};

std::optional<Refusal> checkKernel(const Requirements &requirements,
                                   const Target &target);

std::optional<Refusal> checkDispatch(std::array<uint32_t, 3> grid,
                                     uint64_t loopIterations,
                                     const Target &target);

/// Checks that `bytes`, with the read slack after them, fit one allocation.
std::optional<Refusal> checkAllocation(uint64_t bytes, std::string_view what,
                                       const Target &target);

/// Checks every dispatch and buffer. Fails as Unsupported, naming the place.
void checkProgram(const Program &program, const Target &target);

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_LIMITS_H
