//===- MaxPool.h - The largest element of each window -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_POOL_MAXPOOL_H
#define TOSAGPU_KERNELS_POOL_MAXPOOL_H

#include "Kernels/Pool/Pixels.h"

namespace tosagpu {

struct MaxPoolKey {
  static constexpr llvm::StringLiteral kFamily = "max_pool";

  ElementType type = ElementType::F32;
  bool ignoreNan = false;
  PixelMapping mapping;
  /// Whether the loop over the taps is unrolled, which suits small windows.
  bool unroll = false;

  void fields(auto &visit) {
    visit("type", type);
    visit("ignore_nan", ignoreNan, false);
    mapping.fields(visit);
    visit("unroll", unroll, false);
  }

  template <typename T> using Constants = ImageConstants<T, PoolAxis>;

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return type; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MaxPoolKey> variants();
};

Candidates maxPoolCandidates(Planner &planner, const Tensor &input,
                             const Tensor &result, Window y, Window x,
                             bool ignoreNan);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_MAXPOOL_H
