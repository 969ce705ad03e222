//===- AvgPool.h - The mean of each window ----------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_POOL_AVGPOOL_H
#define TOSAGPU_KERNELS_POOL_AVGPOOL_H

#include "Kernels/Pool/Pixels.h"

namespace tosagpu {

/// Floats add up in f32. Integers also read the zero points of the input and of
/// the result.
struct AvgPoolKey {
  static constexpr llvm::StringLiteral kFamily = "avg_pool";

  ElementType type = ElementType::F32;
  PixelMapping mapping;
  /// Whether the loop over the taps is unrolled, which suits small windows.
  bool unroll = false;
  /// Whether the input holds the sums of unpadded windows, as wideType(type).
  bool summed = false;
  /// Whether taps in the padding count as zeros, where TOSA leaves them out.
  bool countsPadding = false;

  void fields(auto &visit) {
    visit("type", type);
    mapping.fields(visit);
    visit("unroll", unroll, false);
    visit("summed", summed, false);
    visit("counts_padding", countsPadding, false);
  }

  template <typename T> using Constants = ImageConstants<T, PoolAxis>;

  ir::BufferCounts buffers() const { return {isFloat(type) ? 1u : 3u, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return type; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AvgPoolKey> variants();
};

/// Integers have `zeroPoints`: the input's and the result's.
Candidates avgPoolCandidates(Planner &planner, const Tensor &input,
                             llvm::ArrayRef<Tensor> zeroPoints,
                             const Tensor &result, Window y, Window x,
                             bool countsPadding);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_AVGPOOL_H
