//===- MatrixProbe.h - Whether matrix units can be trusted ------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_VULKAN_MATRIXPROBE_H
#define TOSAGPU_RUNTIME_VULKAN_MATRIXPROBE_H

#include "Runtime/Device.h"
#include "Runtime/Vulkan/Adapter.h"

namespace tosagpu::vulkan {

/// Multiplies two fixed matrices again and again, into one accumulator.
class MatrixProbe {
public:
  /// Each matrix has this many rows of this many bytes, whatever the unit. The
  /// rhs follows the lhs, and a row of results has kMaxMatrixExtent words.
  static constexpr uint32_t kRows = kMaxMatrixExtent, kRowBytes = 128;
  static constexpr uint32_t kBytes = 2 * kRows * kRowBytes;
  /// For an f32 result, kernels add up so many products before they promote.
  static constexpr uint32_t kProducts = 128;

  explicit MatrixProbe(const MatrixUnit &unit);

  /// How threads get at the fragments. Results by their parts are only right
  /// with Features::knownFragments.
  enum class Access : uint8_t { Whole, ByParts };
  std::vector<uint32_t> run(Device &device, Access access) const;
  /// The element of the lhs, or for rows from kRows on, of the rhs.
  double element(uint32_t row, uint32_t column) const;
  /// Whether integers are exact, and floats within TOSA's bound for f32.
  bool accepts(std::span<const uint32_t> results) const;

private:
  MatrixUnit unit;
  std::vector<uint8_t> operands;
};

/// Vulkan leaves the precision of cooperative matrices to the implementation.
/// Moves those that fail the probe from the device's target to its
/// `wrongMatrixUnits`, and finds whether the fragments of the others are known.
/// The cache keeps the answers for each device and driver.
void probeMatrixUnits(Device &device, const Adapter &adapter);

} // namespace tosagpu::vulkan

#endif // TOSAGPU_RUNTIME_VULKAN_MATRIXPROBE_H
