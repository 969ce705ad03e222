//===- TensorSpec.h - The shape and element type of a tensor ----*- C++ -*-===//

#ifndef TOSAGPU_BASE_TENSORSPEC_H
#define TOSAGPU_BASE_TENSORSPEC_H

#include "Base/Bytes.h"
#include "Base/ElementType.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

namespace tosagpu {

/// The limits of TOSA's level 8K. They let kernels index with 32 bits.
constexpr unsigned kMaxRank = 6;
constexpr uint64_t kMaxTensorBytes = (uint64_t{1} << 31) - 1;
/// Limits a program's memory, since a few splat constants can ask for any
/// amount.
constexpr uint64_t kMaxProgramBytes = uint64_t{1} << 39;
/// A graph may have as many axes as NumPy allows. Import merges them.
constexpr unsigned kMaxGraphRank = 64;

using Shape = std::vector<int64_t>;

/// The size of an unchecked `shape`, to compare with a limit. It saturates, and
/// counts an extent of 0 as 1, which would else hide others that overflow.
inline uint64_t sizeBound(std::span<const int64_t> shape,
                          uint64_t elementSize = 1) {
  uint64_t size = elementSize;
  for (uint64_t extent : shape)
    size = saturatingMultiply(size, std::max<uint64_t>(extent, 1));
  return size;
}

/// A dense, row-major tensor.
struct TensorSpec {
  Shape shape;
  ElementType type = ElementType::F32;

  int64_t elements() const {
    return std::reduce(shape.begin(), shape.end(), int64_t{1},
                       std::multiplies());
  }
  uint64_t bytes() const { return elements() * byteSize(type); }

  /// As in `2x3xf32`.
  std::string str() const {
    std::string text;
    for (int64_t extent : shape)
      text += std::to_string(extent) + "x";
    return text.append(nameOf(type));
  }

  bool operator==(const TensorSpec &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_BASE_TENSORSPEC_H
