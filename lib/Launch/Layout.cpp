//===- Layout.cpp - Where a rearranged tensor's elements lie --------------===//

#include "Launch/Layout.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <set>

using namespace tosagpu;
using llvm::ArrayRef;
using Parts = llvm::SmallVector<Layout, 0>;

bool Layout::keepsLines(ElementType type) const {
  return run() * byteSize(type) >= 16 &&
         walk()[0].extent * byteSize(type) >= kSectorBytes;
}

bool Layout::staysClose(ElementType type) const {
  constexpr int64_t kSample = 256;
  // Below a half, since pieces rarely start where sectors do.
  constexpr double kLeastShare = 0.4;
  int64_t size = byteSize(type), sampled = std::min(kSample, count());
  std::set<int64_t> sectors;
  for (int64_t i = 0; i < sampled; ++i)
    sectors.insert(at(i) * size / kSectorBytes);
  return double(sampled * size) >=
         kLeastShare * double(std::ssize(sectors) * kSectorBytes);
}

int64_t Layout::at(int64_t index) const {
  int64_t place = offset;
  for (auto [extent, stride] : llvm::reverse(llvm::zip_equal(box, strides))) {
    place += index % extent * stride;
    index /= extent;
  }
  return place;
}

ConstantList<uint32_t> Layout::constants() const {
  Walk axes = walk();
  ConstantList<uint32_t> all = extentsOf(ArrayRef(axes).drop_back());
  all.append(stridesIn(axes, 0));
  all.push_back(u32(offset));
  return all;
}

int64_t Layout::takeStart(ElementType type, uint32_t run) {
  // Indices are unsigned, so no element may lie before the new start.
  int64_t lowest = offset;
  for (auto [extent, stride] : llvm::zip_equal(box, strides))
    lowest += std::min<int64_t>((extent - 1) * stride, 0);
  int64_t size = byteSize(type),
          alignment = std::clamp<int64_t>(run * size, kMinOperandAlignment,
                                          kMaxOperandAlignment),
          start = lowest * size / alignment * alignment;
  offset -= start / size;
  return start;
}

std::optional<Parts> Layout::split(ArrayRef<int64_t> shape) const {
  Walk axes = walk();
  WalkAxis *axis = axes.begin();
  Parts parts(shape.size());
  for (auto [part, extent] : llvm::reverse(llvm::zip_equal(parts, shape))) {
    for (int64_t missing = extent; missing > 1;) {
      axis += axis->extent == 1;
      int64_t taken = std::min(missing, axis->extent);
      if (std::max(missing, axis->extent) % taken)
        return std::nullopt;
      part.box.insert(part.box.begin(), taken);
      part.strides.insert(part.strides.begin(), axis->strides[0]);
      missing /= taken;
      axis->extent /= taken;
      axis->strides[0] *= taken;
    }
  }
  return parts;
}

std::optional<Shape> Layout::stridesAlong(ArrayRef<int64_t> shape) const {
  std::optional<Parts> parts = split(shape);
  if (!parts)
    return std::nullopt;
  Shape along;
  for (const Layout &part : *parts) {
    if (part.strides.size() > 1)
      return std::nullopt;
    along.push_back(part.strides.empty() ? 0 : part.strides.front());
  }
  return along;
}

/// Splits `layout`, lets `change` work on the parts, and joins them again.
static std::optional<Layout>
rearrange(const Layout &layout, ArrayRef<int64_t> shape,
          llvm::function_ref<bool(Parts &)> change) {
  std::optional<Parts> parts = layout.split(shape);
  if (!parts || !change(*parts))
    return std::nullopt;
  Layout joined{.offset = layout.offset};
  for (const Layout &part : *parts) {
    llvm::append_range(joined.box, part.box);
    llvm::append_range(joined.strides, part.strides);
    joined.offset += part.offset;
  }
  // As many as a TILE of the highest rank has.
  if (joined.walk().size() > size_t{2} * kMaxRank)
    return std::nullopt;
  return joined;
}

std::optional<Layout> Layout::transposed(ArrayRef<int64_t> shape,
                                         ArrayRef<int32_t> order) const {
  return rearrange(*this, shape, [&](Parts &parts) {
    parts = llvm::map_to_vector<0>(order, [&](int32_t i) { return parts[i]; });
    return true;
  });
}

std::optional<Layout> Layout::reversed(ArrayRef<int64_t> shape,
                                       size_t axis) const {
  return rearrange(*this, shape, [&](Parts &parts) {
    Layout &part = parts[axis];
    for (auto [extent, stride] : llvm::zip_equal(part.box, part.strides)) {
      part.offset += (extent - 1) * stride;
      stride = -stride;
    }
    return true;
  });
}

/// A range is a box if it cuts only one axis, and lies at one place on those
/// outside it.
static bool cut(Layout &part, int64_t start, int64_t size) {
  int64_t inner = part.count();
  for (auto [extent, stride] : llvm::zip_equal(part.box, part.strides)) {
    inner /= extent;
    part.offset += start / inner * stride;
    start %= inner;
    if (start == 0 && size % inner == 0) {
      extent = size / inner;
      return true;
    }
    if (start + size > inner)
      return false;
    extent = 1;
  }
  return true;
}

std::optional<Layout> Layout::sliced(ArrayRef<int64_t> shape,
                                     ArrayRef<int64_t> starts,
                                     ArrayRef<int64_t> sizes) const {
  return rearrange(*this, shape, [&](Parts &parts) {
    return llvm::all_of(llvm::seq(parts.size()), [&](size_t i) {
      return cut(parts[i], starts[i], sizes[i]);
    });
  });
}

std::optional<Layout> Layout::tiled(ArrayRef<int64_t> shape,
                                    ArrayRef<int64_t> tiled) const {
  return rearrange(*this, shape, [&](Parts &parts) {
    for (auto [part, extent] : llvm::zip_equal(parts, tiled)) {
      part.box.insert(part.box.begin(), extent / part.count());
      part.strides.insert(part.strides.begin(), 0);
    }
    return true;
  });
}

std::optional<Layout> Layout::rows(int64_t length, ElementType type) const {
  std::optional<Parts> parts = split({count() / length, length});
  // Tiles of wide elements take lines of four, which 16 bytes also cover.
  uint32_t alignment = alignmentOf(length, std::max(16 / byteSize(type), 8u));
  if (!parts || !parts->back().isDense() || run() < alignment ||
      parts->front().box.size() > kMaxRank)
    return std::nullopt;
  parts->front().offset = offset;
  return parts->front();
}

std::optional<Walk> tosagpu::commonAxes(ArrayRef<Layout> layouts) {
  std::set<int64_t> cuts;
  for (const Layout &layout : layouts) {
    int64_t inner = 1;
    for (const WalkAxis &axis : layout.walk())
      cuts.insert(inner *= axis.extent);
  }
  Shape shape;
  for (int64_t inner = 1; int64_t cut : cuts) {
    if (cut % inner)
      return std::nullopt;
    shape.insert(shape.begin(), cut / inner);
    inner = cut;
  }
  llvm::SmallVector<Shape> strides;
  for (const Layout &layout : layouts) {
    Parts parts = *layout.split(shape);
    strides.push_back(Shape(parts.size()));
    for (auto [stride, part] : llvm::zip_equal(strides.back(), parts))
      stride = part.strides.empty() ? 0 : part.strides[0];
  }
  return collapse(shape, strides);
}
