//===- TensorMaps.cpp - CUDA's rules for tensor maps ----------------------===//

#include "Program/TensorMaps.h"

#include "llvm/Support/MathExtras.h"

using namespace tosagpu;

static bool allWithin(llvm::ArrayRef<uint32_t> values, uint32_t most) {
  return llvm::all_of(
      values, [&](uint32_t value) { return value >= 1 && value <= most; });
}

static const char *flawOfPixelBox(const TensorMap &map) {
  size_t axes = map.lowerCorner.size();
  if (axes == 0 || axes + 2 != map.extents.size() ||
      map.upperCorner.size() != axes)
    return "has a tensor map whose corners do not match its rank";
  if (map.box.size() != 2 || !allWithin(map.box[0], 256) ||
      !allWithin(map.box[1], 1024))
    return "has a tensor map whose box is not 1 to 256 channels of 1 to 1024 "
           "pixels";
  // The axes of a corner share 16 bits.
  unsigned bits = 16 / axes;
  for (auto [lower, upper, extent] : llvm::zip(map.lowerCorner, map.upperCorner,
                                               llvm::drop_begin(map.extents))) {
    if (!llvm::isIntN(bits, lower) || !llvm::isIntN(bits, upper))
      return "has a tensor map with a corner too far out";
    if (int64_t{extent} + upper - lower <= 0)
      return "has a tensor map with no pixel between its corners";
  }
  return nullptr;
}

const char *tosagpu::flawOf(const TensorMap &map) {
  size_t rank = map.extents.size();
  if (!llvm::is_contained({1u, 2u, 4u, 8u}, map.elementBytes))
    return "has a tensor map whose elements are not of 1, 2, 4 or 8 bytes";
  if (rank == 0 || rank > 5 || !allWithin(map.extents, UINT32_MAX))
    return "has a tensor map that is empty, or has over 5 axes";
  if (map.strides.size() != rank - 1 || map.steps.size() != rank)
    return "has a tensor map whose strides or steps do not match its rank";
  if (!allWithin(map.steps, 8))
    return "has a tensor map with a step outside 1 to 8";
  if (!map.lowerCorner.empty() || !map.upperCorner.empty()) {
    if (const char *flaw = flawOfPixelBox(map))
      return flaw;
  } else if (map.box.size() != rank || !allWithin(map.box, 256)) {
    return "has a tensor map whose box is not 1 to 256 long on each axis";
  }

  uint32_t rowBytes = map.box[0] * map.elementBytes;
  auto isRagged = [](uint32_t bytes) { return bytes % kTensorMapAlignment; };
  if (isRagged(map.offset) || isRagged(rowBytes) ||
      llvm::any_of(map.strides, isRagged))
    return "has a tensor map whose offset, strides or rows are no multiple of "
           "16 bytes";
  if (map.swizzle && (!llvm::is_contained({32u, 64u, 128u}, map.swizzle) ||
                      rowBytes > map.swizzle))
    return "has a tensor map whose swizzle is not 32, 64 or 128 bytes, or is "
           "shorter than its rows";
  return nullptr;
}

const char *tosagpu::flawOf(llvm::ArrayRef<TensorMap> maps, uint32_t buffers) {
  if (maps.size() > kMaxTensorMaps)
    return "has too many tensor maps";
  for (const TensorMap &map : maps) {
    if (map.buffer >= buffers)
      return "has a tensor map that names no buffer";
    if (const char *flaw = flawOf(map))
      return flaw;
  }
  return nullptr;
}

uint64_t tosagpu::bytesSpanned(const TensorMap &map) {
  uint64_t bytes = map.offset + uint64_t{map.extents[0]} * map.elementBytes;
  for (auto [extent, stride] :
       llvm::zip_equal(llvm::drop_begin(map.extents), map.strides))
    bytes = llvm::SaturatingMultiplyAdd<uint64_t>(extent - 1, stride, bytes);
  return bytes;
}
