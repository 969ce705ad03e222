//===- Layout.h - Where a rearranged tensor's elements lie ------*- C++ -*-===//

#ifndef TOSAGPU_LAUNCH_LAYOUT_H
#define TOSAGPU_LAUNCH_LAYOUT_H

#include "Launch/Geometry.h"

namespace tosagpu {

/// The least that a cache moves.
constexpr int64_t kSectorBytes = 32;

/// Maps the flat indices of one tensor to those of another, as any chain of
/// reshapes, transposes, slices, reversals and tiles does. A layout is a
/// strided box, and each function is told the tensor's shape. They fail where
/// its axes cut across those of the box, or where the result needs too many.
struct Layout {
  /// The axes, outermost first.
  Shape box, strides;
  int64_t offset = 0;

  static Layout dense(int64_t count) { return {{count}, {1}}; }

  int64_t count() const { return llvm::product_of(box); }
  Walk walk() const { return collapse(box, {strides}); }
  bool isDense() const {
    return count() == 1 ? offset == 0
                        : accessFor(walk(), 0, offset, 1) == Access::Linear;
  }
  /// Where the element with this flat index lies.
  int64_t at(int64_t index) const;
  /// The widest aligned group of elements that stay together, in order.
  uint32_t run() const { return runLength(walk(), 0, offset, kMaxLine); }
  /// Whether moving `type` through this layout takes no more memory
  /// transactions than a dense copy does.
  bool keepsLines(ElementType type) const;
  /// Whether neighbours stay together, in whole words. A move would then take
  /// them in the same pieces as any other kernel.
  bool keepsWords(ElementType type) const {
    return run() > 1 && run() * byteSize(type) >= 4;
  }
  /// Whether neighbours lie so close together that loading them one by one
  /// uses about half of each sector, as for every other element of a row.
  bool staysClose(ElementType type) const;
  /// As the kernels take it: see `walkSize`.
  ConstantList<uint32_t> constants() const;

  /// Takes as much out of the offset as can go into the buffer's address, and
  /// returns that in bytes. Launches that differ only in where they start then
  /// have equal constants, and share a pipeline. The address stays aligned for
  /// a kernel that moves `run` elements at once.
  ///
  /// Call it before choosing a key, so that the key depends on the rest alone,
  /// and again with the run that the key then relies on.
  [[nodiscard]] int64_t takeStart(ElementType type, uint32_t run = kMaxLine);

  /// One layout for each axis of `shape`, without the offset.
  std::optional<llvm::SmallVector<Layout, 0>>
  split(llvm::ArrayRef<int64_t> shape) const;
  /// The stride of each axis of `shape`, if none needs several. Those of one
  /// element get zero.
  std::optional<Shape> stridesAlong(llvm::ArrayRef<int64_t> shape) const;

  std::optional<Layout> transposed(llvm::ArrayRef<int64_t> shape,
                                   llvm::ArrayRef<int32_t> order) const;
  std::optional<Layout> reversed(llvm::ArrayRef<int64_t> shape,
                                 size_t axis) const;
  std::optional<Layout> sliced(llvm::ArrayRef<int64_t> shape,
                               llvm::ArrayRef<int64_t> starts,
                               llvm::ArrayRef<int64_t> sizes) const;
  /// Repeats each axis up to the extent in `tiled`, as broadcasting does too.
  std::optional<Layout> tiled(llvm::ArrayRef<int64_t> shape,
                              llvm::ArrayRef<int64_t> tiled) const;
  /// Where the rows of `length` elements start, if each is in one piece and as
  /// well aligned as in a dense tensor of `type`.
  std::optional<Layout> rows(int64_t length, ElementType type) const;
};

/// The fewest axes along which each of `layouts`, which have the same count,
/// has a single stride. Nothing if their axes cut across one another.
std::optional<Walk> commonAxes(llvm::ArrayRef<Layout> layouts);

} // namespace tosagpu

#endif // TOSAGPU_LAUNCH_LAYOUT_H
