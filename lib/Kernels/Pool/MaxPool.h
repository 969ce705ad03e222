//===- MaxPool.h - The largest element of each window -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_POOL_MAXPOOL_H
#define TOSAGPU_KERNELS_POOL_MAXPOOL_H

#include "Kernels/Pool/Image.h"

namespace tosagpu {

struct MaxPoolKey {
  static constexpr llvm::StringLiteral kFamily = "max_pool";

  ElementType type = ElementType::F32;
  bool ignoreNan = false;
  PixelMapping mapping;
  /// For small windows.
  bool unroll = false;

  void fields(auto &visit) {
    visit("type", type);
    visit("ignore_nan", ignoreNan, false);
    mapping.fields(visit);
    visit("unroll", unroll, false);
  }

  template <typename T> using Constants = ImageConstants<T, PoolAxis>;

  uint32_t localSize() const { return mapping.workgroup; }
  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *flaw() const;
  ElementType outputType() const { return type; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MaxPoolKey> variants();
  bool operator==(const MaxPoolKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_MAXPOOL_H
