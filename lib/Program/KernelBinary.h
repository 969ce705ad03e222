//===- KernelBinary.h - A kernel, and what it may assume --------*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_KERNELBINARY_H
#define TOSAGPU_PROGRAM_KERNELBINARY_H

#include "Target/Target.h"

#include <optional>
#include <string>
#include <vector>

namespace tosagpu {

/// Every buffer starts at a multiple of this many bytes.
constexpr uint64_t kBufferAlignment = 256;
/// Kernels load whole lines and discard what lies past a tensor's end, so this
/// many bytes after every buffer must be readable. They are never written.
constexpr uint64_t kReadSlack = 64;
/// Operands are 8-byte addresses in Vulkan's 128 guaranteed push-constant
/// bytes.
constexpr uint32_t kMaxKernelBuffers = 16;

/// What a kernel asks of the device that runs it.
struct Requirements {
  Features features;
  std::optional<MatrixUnit> matrixUnit;
  uint32_t localSize = 1;
  uint32_t sharedBytes = 0;
};

/// Tells the tensor memory accelerator how to cut boxes out of a buffer. All
/// lists run from the innermost axis out.
struct TensorMap {
  /// Counts the kernel's buffers.
  uint32_t buffer = 0;
  uint32_t elementBytes = 1;
  /// In bytes, from the buffer's start to the tensor's.
  uint32_t offset = 0;
  std::vector<uint32_t> extents;
  /// In bytes, for each axis but the innermost, which is dense.
  std::vector<uint32_t> strides;
  /// In elements. Outside the tensor, loads give zeros and stores do nothing.
  /// With corners, it has only the channels and the number of pixels.
  std::vector<uint32_t> box;
  /// For each axis, the distance between the elements that are taken.
  std::vector<uint32_t> steps;
  /// Only for gathering a convolution's pixels: how far the first and the last
  /// window's origin lie from the first and the last pixel, by spatial axis.
  std::vector<int32_t> lowerCorner, upperCorner;
  /// The bytes across which lines are shuffled in shared memory: 0, 32, 64 or
  /// 128.
  uint32_t swizzle = 0;

  bool operator==(const TensorMap &) const = default;
};

/// A module with the entry point `kernel`. Its parameters are the addresses of
/// its buffers, and then its tensor maps, by value. All its shared memory is
/// dynamic. It states its own cluster size, which divides the grid.
struct PtxCode {
  std::string text;
  std::vector<TensorMap> maps;
  /// Its workgroups wait for one another, so all must run at the same time.
  bool resident = false;
  /// It waits for earlier dispatches itself, with `griddepcontrol.wait`, and so
  /// may start before they end.
  bool startsEarly = false;
};

/// An assembled kernel variant.
struct KernelBinary {
  std::string key;
  /// SPIR-V 1.5 with the entry point `main`. Its push constants are the
  /// addresses of its buffers, and its specialization constants are 32 bits
  /// wide, with ids from zero.
  std::vector<uint32_t> spirv;
  uint32_t bufferCount = 0;
  uint32_t constantCount = 0;
  Requirements requirements;
  /// In place of `spirv`, where the features name an `sm`. The constants are
  /// then part of the code, and `constantCount` is zero.
  PtxCode ptx;
};

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_KERNELBINARY_H
