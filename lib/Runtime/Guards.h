//===- Guards.h - Catching writes outside a buffer --------------*- C++ -*-===//
//
// Kernels reach memory through addresses, which neither the device nor the
// validation layer checks. So tests surround every buffer with poison, and look
// at it after a run.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_RUNTIME_GUARDS_H
#define TOSAGPU_RUNTIME_GUARDS_H

#include "Runtime/Device.h"

namespace tosagpu {

/// The poisoned bytes on each side of a buffer, under `checkGuards`.
constexpr uint64_t kGuardBytes = 1024;

/// Fills a whole allocation and its guards with a NaN of f32, f16 and bf16, so
/// that a stray read spoils the result.
void poison(Device &device, const DeviceBuffer &buffer, bool isWritten);

/// Fails, naming the buffer and its writer, unless the guards of `memory` hold
/// poison. It is the program's buffer number `index`.
void inspectGuards(Device &device, const DeviceBuffer &memory,
                   const Program &program, size_t index);

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_GUARDS_H
