//===- BlockCast.h - Conversions to and from microscaled blocks -*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_BLOCKCAST_H
#define TOSAGPU_KERNELS_BLOCKSCALED_BLOCKCAST_H

#include "Kernels/BlockScaled/BlockFormat.h"

namespace tosagpu {

/// Reads elements and scales, and writes `plain`; or the other way round.
struct BlockCastKey {
  static constexpr llvm::StringLiteral kFamily = "block_cast";
  /// The elements that a thread converts.
  static constexpr uint32_t kLine = 8;

  /// Whether the kernel writes the blocks, rather than reading them.
  bool quantize = false;
  ElementType plain = ElementType::F32;
  BlockFormat format;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("quantize", quantize, false);
    visit("plain", plain);
    format.fields(visit);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    T count{};

    void each(const BlockCastKey &, auto f) { f(count); }
  };

  ir::BufferCounts buffers() const {
    return quantize ? ir::BufferCounts{1, 2} : ir::BufferCounts{2, 1};
  }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<BlockCastKey> variants();
};

/// `quantize` goes from `plain` to the blocks, and otherwise it is the reverse.
Candidates blockCastCandidates(Planner &planner, bool quantize,
                               const Tensor &plain, const Tensor &elements,
                               const Tensor &scales);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_BLOCKCAST_H
