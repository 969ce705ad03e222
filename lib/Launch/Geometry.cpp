//===- Geometry.cpp - Grids, lines, boundaries and strides ----------------===//

#include "Launch/Geometry.h"

#include "llvm/ADT/Sequence.h"

#include <numeric>

using namespace tosagpu;

Grid tosagpu::foldGrid(uint64_t workgroups, const Target &target) {
  Grid grid;
  for (size_t axis : {0, 1}) {
    uint64_t layers = llvm::divideCeil(workgroups, target.maxGrid[axis]);
    grid[axis] = llvm::divideCeil(workgroups, layers);
    workgroups = layers;
  }
  grid[2] = std::min<uint64_t>(workgroups, UINT32_MAX);
  return grid;
}

Vectorization &Vectorization::atMost(uint32_t length) {
  widest = std::min(widest, llvm::bit_floor(std::max(length, 1u)));
  return *this;
}

Vectorization &Vectorization::covering(int64_t extent) {
  widest = powerOfTwoFor(extent, widest);
  return *this;
}

Vectorization &Vectorization::dividing(int64_t elements) {
  widest = std::gcd(int64_t{widest}, elements);
  return *this;
}

Mapping tosagpu::mappingFor(int64_t count, uint32_t line, uint32_t widestBytes,
                            uint32_t workgroup) {
  uint32_t unroll = std::clamp(16 / (line * widestBytes), 1u, 8u);
  unroll = powerOfTwoFor(ceilDiv(count, line * workgroup), unroll);
  return {line, unroll, workgroup, boundaryFor(count, line)};
}

Shape tosagpu::stridesOf(llvm::ArrayRef<int64_t> shape) {
  Shape strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(),
                      int64_t{1}, std::multiplies());
  return strides;
}

Walk tosagpu::collapse(llvm::ArrayRef<int64_t> shape,
                       llvm::ArrayRef<Shape> strides) {
  Walk walk;
  for (size_t i : llvm::reverse(llvm::seq(shape.size()))) {
    if (shape[i] == 1)
      continue;
    WalkAxis axis{shape[i]};
    for (const Shape &tensor : strides)
      axis.strides.push_back(tensor[i]);
    auto continues = [&](int64_t inner, int64_t outer) {
      return inner * walk.back().extent == outer;
    };
    if (!walk.empty() &&
        llvm::all_of_zip(walk.back().strides, axis.strides, continues))
      walk.back().extent *= axis.extent;
    else
      walk.push_back(axis);
  }
  if (walk.empty())
    walk.push_back({1, llvm::SmallVector<int64_t, 4>(strides.size(), 1)});
  return walk;
}

uint32_t tosagpu::lineFor(llvm::ArrayRef<ElementType> types) {
  Vectorization line;
  uint32_t narrowest = 8;
  for (ElementType type : types) {
    line.within(32, type);
    narrowest = std::min(narrowest, byteSize(type));
  }
  return line.atMost(16 / narrowest).length();
}

ConstantList<uint32_t> tosagpu::extentsOf(llvm::ArrayRef<WalkAxis> walk) {
  ConstantList<uint32_t> extents;
  for (const WalkAxis &axis : walk)
    extents.push_back(axis.extent);
  return extents;
}

ConstantList<uint32_t> tosagpu::stridesIn(const Walk &walk, size_t tensor) {
  ConstantList<uint32_t> strides;
  for (const WalkAxis &axis : walk)
    strides.push_back(axis.strides[tensor]);
  return strides;
}

uint32_t tosagpu::runLength(const Walk &walk, size_t tensor, int64_t offset,
                            uint32_t line) {
  if (walk[0].strides[tensor] != 1)
    return 1;
  Vectorization run =
      Vectorization().atMost(line).dividing(walk[0].extent).dividing(offset);
  for (const WalkAxis &axis : llvm::drop_begin(walk))
    run.dividing(axis.strides[tensor]);
  return run.length();
}

Access tosagpu::accessFor(const Walk &walk, size_t tensor, int64_t offset,
                          uint32_t line) {
  int64_t dense = 1;
  bool linear = offset == 0, scalar = true;
  for (const WalkAxis &axis : walk) {
    linear &= axis.strides[tensor] == std::exchange(dense, dense * axis.extent);
    scalar &= axis.strides[tensor] == 0;
  }
  if (linear)
    return Access::Linear;
  if (scalar || (walk[0].strides[tensor] == 0 && walk[0].extent % line == 0))
    return Access::Splat;
  return runLength(walk, tensor, offset, line) == line ? Access::Run
                                                       : Access::Each;
}

Shape tosagpu::broadcastStrides(llvm::ArrayRef<int64_t> shape, size_t rank) {
  shape = shape.take_back(rank);
  Shape strides(rank - shape.size(), 0);
  for (auto [extent, stride] : llvm::zip_equal(shape, stridesOf(shape)))
    strides.push_back(extent == 1 ? 0 : stride);
  return strides;
}
