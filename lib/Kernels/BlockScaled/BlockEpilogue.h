//===- BlockEpilogue.h - Finishing a block-scaled GEMM ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_BLOCKEPILOGUE_H
#define TOSAGPU_KERNELS_BLOCKSCALED_BLOCKEPILOGUE_H

#include "Kernels/BlockScaled/BlockFormat.h"

namespace tosagpu {

/// Adds the splits of a GEMM on matrix units, and undoes its scaling. A result
/// that is small beside what its operands lost in f16 is recomputed in f32.
///
/// After a BlockScaledGemm's buffers it reads the splits and HalfRowsKey's
/// words, and for microscaled weights the largest and the least scale of each
/// row.
struct BlockEpilogueKey {
  static constexpr llvm::StringLiteral kFamily = "block_epilogue";

  BlockScaledGemm gemm;
  /// Its line divides n.
  Mapping mapping;

  void fields(auto &visit) {
    gemm.fields(visit);
    mapping.fields(visit);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, k{}, splits{};

    void each(const BlockEpilogueKey &, auto f) { f(batch, m, n, k, splits); }
  };

  ir::BufferCounts buffers() const {
    return {BlockScaledGemm::Count + (gemm.weights.isMicroscaled() ? 4u : 2u),
            1};
  }
  const char *whyInvalid() const;
  ElementType outputType() const { return ElementType::F32; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<BlockEpilogueKey> variants();
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_BLOCKEPILOGUE_H
