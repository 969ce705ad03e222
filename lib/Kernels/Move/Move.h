//===- Move.h - Bit-exact strided copies ------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_MOVE_H
#define TOSAGPU_KERNELS_MOVE_MOVE_H

#include "Kernels/Family.h"

namespace tosagpu {

/// Copies a box of elements between two strided views: a transpose, a reversal,
/// a slice, a tiling, or one segment of a concatenation.
struct MoveKey {
  static constexpr llvm::StringLiteral kFamily = "move";

  /// An integer type, since only the size matters.
  ElementType type = ElementType::I32;
  /// Zero for a plain copy.
  uint32_t rank = 0;
  Access source = Access::Linear;
  /// Linear or Run.
  Access destination = Access::Linear;
  /// If nonzero, axis 0 is consecutive in the destination and axis 1 in the
  /// source, and square tiles of this side are transposed in shared memory.
  uint32_t tile = 0;
  Mapping mapping;

  void fields(auto &visit) {
    visit("type", type);
    visit("rank", rank, 0u);
    visit("source", source, Access::Linear);
    visit("destination", destination, Access::Linear);
    visit("tile", tile, 0u);
    mapping.fields(visit);
  }

  /// A negative stride wraps around, as the sum of the offsets does.
  template <typename T> struct View {
    T offset{};
    ConstantList<T> strides;
  };

  template <typename T> struct Constants {
    T count{};
    /// Innermost first.
    ConstantList<T> extents;
    View<T> from, to;

    void each(const MoveKey &key, auto f) {
      f(count, sized(extents, key.rank));
      if (key.source != Access::Linear)
        f(from.offset, sized(from.strides, key.rank));
      if (key.destination != Access::Linear)
        f(to.offset, sized(to.strides, key.rank));
    }
  };

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<MoveKey> variants();
};

/// Where the elements of a box lie in a tensor.
struct StridedView {
  Tensor tensor;
  Shape strides = stridesOf(tensor.shape);
  int64_t offset = 0;
};
Candidates moveCandidates(Planner &planner, llvm::ArrayRef<int64_t> box,
                          const StridedView &from, const StridedView &to);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_MOVE_H
