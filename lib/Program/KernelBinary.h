//===- KernelBinary.h - A kernel, and what it may assume --------*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_KERNELBINARY_H
#define TOSAGPU_PROGRAM_KERNELBINARY_H

#include "Target/Target.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tosagpu {

/// Buffers of any size that matters for speed start at a multiple of this.
constexpr uint64_t kBufferAlignment = 256;
/// The bytes of a kernel's narrowest and of its widest load: a word and four.
/// An operand's address is a multiple of the widest that is made through it.
constexpr uint32_t kMinOperandAlignment = 4, kMaxOperandAlignment = 16;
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

/// A TMA tensor map (CUtensorMap): how the tensor memory accelerator copies
/// tiles, which CUDA calls boxes, between a buffer and shared memory. All lists
/// run from the innermost axis out.
struct TensorMap {
  /// An index into the kernel's buffers.
  uint32_t buffer = 0;
  uint32_t elementBytes = 1;
  /// In bytes, from the address that the kernel gets to the tensor's start.
  uint32_t offset = 0;
  std::vector<uint32_t> extents;
  /// In bytes, for each axis but the innermost, which is dense.
  std::vector<uint32_t> strides;
  /// The tile's extents, in elements; for im2col, only the channels and the
  /// number of pixels. Outside the tensor, loads give zeros and stores do
  /// nothing.
  std::vector<uint32_t> box;
  /// For each axis, the distance between the elements that are taken.
  std::vector<uint32_t> steps;
  /// Only for im2col maps, which gather a convolution's pixels: how far the
  /// first and the last window's origin lie from the first and the last pixel,
  /// by spatial axis.
  std::vector<int32_t> lowerCorner, upperCorner;
  /// The width of the swizzle in shared memory, in bytes: 0, 32, 64 or
  /// 128.
  uint32_t swizzle = 0;

  bool operator==(const TensorMap &) const = default;
};

/// The alignment of a tensor map's start and strides, and of the rows of its
/// box.
constexpr uint32_t kTensorMapAlignment = 16;
/// A tensor map takes 128 bytes of the 4 KiB for a kernel's parameters.
constexpr uint32_t kMaxTensorMaps = 16;

/// Why the driver would refuse `map`, as in "has ...", or null.
const char *whyInvalid(const TensorMap &map);

/// The same for all the maps of a kernel that binds `buffers` buffers.
const char *whyInvalid(std::span<const TensorMap> maps, uint32_t buffers);

/// How many bytes a buffer needs to hold the tensor of a valid `map`.
uint64_t bytesSpanned(const TensorMap &map);

/// See PtxCode::elastic. Clusters are no larger.
constexpr uint32_t kElasticStep = 2;

/// A module with the entry point `kernel`. Its parameters are the addresses of
/// its buffers, and then its tensor maps, by value. All its shared memory is
/// dynamic. It states its own cluster size, which divides the grid.
struct PtxCode {
  std::string text;
  std::vector<TensorMap> maps;
  /// A cooperative launch: the workgroups wait for one another, so all must run
  /// at the same time.
  bool resident = false;
  /// Programmatic dependent launch: the kernel may start before earlier
  /// dispatches end, and waits for them with `griddepcontrol.wait`.
  bool startsEarly = false;
  /// Its workgroups are persistent, and share out the work among however many
  /// there are. The grid may shrink to any multiple of kElasticStep.
  bool elastic = false;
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
  /// So many of its first buffers are known to be only read.
  uint32_t readCount = 0;
};

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_KERNELBINARY_H
