//===- Probes.h - Asking a driver by experiment -----------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_PROBES_H
#define TOSAGPU_RUNTIME_VULKAN_PROBES_H

#include "Runtime/Device.h"

namespace tosagpu::vulkan {

/// Runs one workgroup of `kernel`, which reads `input`, if there is any, and
/// writes so many `words`. Errors name the `subject` of the test.
std::vector<uint32_t> runProbe(Device &device, const KernelBinary &kernel,
                               std::vector<uint32_t> constants,
                               std::span<const std::byte> input, uint32_t words,
                               std::string_view subject);

/// Older versions of lavapipe leave loops silently after 65,535 iterations.
/// Returns such a limit, or zero. The answer is never cached: it takes a moment
/// to get, and a stale one would mean wrong results.
uint32_t probeLoopLimit(Device &device);

/// Sets Features::ieeeFunctions and Features::flushingFma, which Vulkan leaves
/// open.
void probeArithmetic(Device &device);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_PROBES_H
