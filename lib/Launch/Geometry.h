//===- Geometry.h - Grids, lines, boundaries and strides --------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_GEOMETRY_H
#define TOSAGPU_LAUNCH_GEOMETRY_H

#include "Base/TensorSpec.h"
#include "Program/KernelBinary.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

namespace tosagpu {

/// Whether steps along an axis can pass its end.
enum class Boundary : uint8_t { Unchecked, Masked };

/// How the elements that feed one line of the output lie in an operand.
enum class Access : uint8_t {
  Linear, ///< At the same indices.
  Run,    ///< Consecutive and aligned, somewhere else.
  Splat,  ///< All in one element.
  Each,   ///< Anywhere.
};

/// A list of constants whose length follows from the key.
template <typename T> using ConstantList = llvm::SmallVector<T, kMaxRank>;

template <typename T>
ConstantList<T> &sized(ConstantList<T> &list, uint32_t size) {
  assert(list.empty() || list.size() == size);
  list.resize(size);
  return list;
}

/// A list in a key.
using Numbers = llvm::SmallVector<uint32_t>;

/// A walk maps a flat index to a place in a buffer. Its constants are the
/// extents of `rank` axes, innermost first and without the outermost, then
/// their strides, then an offset.
constexpr uint32_t walkSize(uint32_t rank) { return 2 * rank; }

constexpr bool isPowerOfTwoUpTo(uint32_t value, uint32_t limit) {
  return llvm::isPowerOf2_32(value) && value <= limit;
}

constexpr uint32_t kMaxLine = 16;
constexpr uint32_t kMaxWorkgroup = 1024;

constexpr const char *whyInvalidLines(uint32_t line, uint32_t alignment,
                                      uint32_t workgroup,
                                      uint32_t elementBytes) {
  if (!isPowerOfTwoUpTo(line, kMaxLine) || line * elementBytes > kReadSlack ||
      !isPowerOfTwoUpTo(alignment, line) ||
      !isPowerOfTwoUpTo(workgroup, kMaxWorkgroup))
    return "line, alignment and workgroup must be small powers of two";
  return nullptr;
}

/// How the flat output of a map-like kernel is shared out among threads.
struct Mapping {
  uint32_t line = 1;
  /// Lines per thread.
  uint32_t unroll = 1;
  uint32_t workgroup = 128;
  /// Whether the last line may be cut short.
  Boundary tail = Boundary::Unchecked;

  void fields(auto &visit) {
    visit("line", line);
    visit("unroll", unroll, 1u);
    visit("workgroup", workgroup);
    visit("tail", tail, Boundary::Unchecked);
  }
  const char *whyInvalid(uint32_t widestBytes) const {
    if (!isPowerOfTwoUpTo(unroll, 32))
      return "unroll must be a power of two up to 32";
    return whyInvalidLines(line, line, workgroup, widestBytes);
  }
};

/// Longer loops are split among workgroups, since some drivers cut them short.
constexpr int64_t kMaxIterations = 1 << 14;

using Grid = std::array<uint32_t, 3>;

/// At least `workgroups`, folded into further axes past the target's limits.
/// Kernels count through the whole grid, and tolerate the few spare ones.
Grid foldGrid(uint64_t workgroups, const Target &target);

/// Collects what the parts of a kernel require of a line. The widest power of
/// two that satisfies all of them wins.
class Vectorization {
public:
  /// A line of `type` takes no more than `bytes`.
  Vectorization &within(uint32_t bytes, ElementType type) {
    return atMost(bytes / byteSize(type));
  }
  Vectorization &atMost(uint32_t length);
  /// A line is no longer than it must be to cover `extent`.
  Vectorization &covering(int64_t extent);
  /// Lines stay aligned after a step of `elements`.
  Vectorization &dividing(int64_t elements);

  uint32_t length() const { return widest; }

private:
  uint32_t widest = kMaxLine;
};

/// The alignment of lines in rows that are `extent` long.
inline uint32_t alignmentOf(int64_t extent, uint32_t line) {
  return Vectorization().atMost(line).dividing(extent).length();
}

/// Unchecked where whole steps provably end at the extent.
inline Boundary boundaryFor(int64_t extent, int64_t step) {
  return extent % step ? Boundary::Masked : Boundary::Unchecked;
}

/// The least power of two that reaches `wanted`, but at most `limit`.
inline uint32_t powerOfTwoFor(int64_t wanted, uint32_t limit) {
  return std::min<uint64_t>(llvm::PowerOf2Ceil(std::max<int64_t>(wanted, 1)),
                            limit);
}

/// For extents and counts, which the limit on a tensor's size keeps small.
inline uint32_t u32(int64_t value) {
  assert(llvm::isUInt<32>(value));
  return static_cast<uint32_t>(value);
}

inline int64_t ceilDiv(int64_t numerator, int64_t denominator) {
  return llvm::divideCeilSigned(numerator, denominator);
}

/// The line length at which the narrowest type moves 16 bytes a thread, if the
/// widest stays within 32. Either way a thread writes whole words.
uint32_t lineFor(llvm::ArrayRef<ElementType> types);

/// Shares out `count` elements so that each thread has 16 bytes in flight.
Mapping mappingFor(int64_t count, uint32_t line, uint32_t widestBytes,
                   uint32_t workgroup);

inline uint64_t workgroupsFor(int64_t count, const Mapping &mapping) {
  return ceilDiv(count, mapping.line * mapping.unroll * mapping.workgroup);
}

/// Strides in elements, for a dense row-major tensor.
Shape stridesOf(llvm::ArrayRef<int64_t> shape);

/// A tensor as [outer, length, inner]. Its rows run along the middle axis.
struct RowShape {
  int64_t outer = 1, length = 1, inner = 1;

  static RowShape along(llvm::ArrayRef<int64_t> shape, size_t axis) {
    return {llvm::product_of(shape.take_front(axis)), shape[axis],
            llvm::product_of(shape.drop_front(axis + 1))};
  }
  int64_t rows() const { return outer * inner; }
  int64_t elements() const { return rows() * length; }
  bool operator==(const RowShape &) const = default;
};

/// One axis of a walk through several tensors at once.
struct WalkAxis {
  int64_t extent = 1;
  llvm::SmallVector<int64_t, 4> strides;
};
using Walk = llvm::SmallVector<WalkAxis, kMaxRank>;

/// The walk through `shape` with the fewest axes, at least one, innermost
/// first. `strides` has those of each tensor.
Walk collapse(llvm::ArrayRef<int64_t> shape, llvm::ArrayRef<Shape> strides);

/// Strides that are zero along the axes that `shape` lacks or repeats.
Shape broadcastStrides(llvm::ArrayRef<int64_t> shape, size_t rank);

ConstantList<uint32_t> extentsOf(llvm::ArrayRef<WalkAxis> walk);
ConstantList<uint32_t> stridesIn(const Walk &walk, size_t tensor);

/// The widest line within `line` that stays in one row of the walk, and that
/// is aligned in the given tensor.
uint32_t runLength(const Walk &walk, size_t tensor, int64_t offset,
                   uint32_t line);
Access accessFor(const Walk &walk, size_t tensor, int64_t offset,
                 uint32_t line);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_GEOMETRY_H
