//===- ConvWarpgroup.h - Convolution on warpgroup MMA -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_CONV_CONVWARPGROUP_H
#define TOSAGPU_KERNELS_CONV_CONVWARPGROUP_H

#include "Kernels/Conv/Conv.h"
#include "Kernels/Matmul/WarpgroupGemm.h"

namespace tosagpu {

/// An implicit GEMM on wgmma. TMA's im2col mode gathers the pixels that one tap
/// reads, with zeros for the padding.
struct ConvWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "conv_warpgroup";

  /// Spatial axes.
  uint32_t rank = 2;
  WarpgroupGemm gemm;

  void fields(auto &visit) {
    visit("rank", rank);
    gemm.fields(visit);
  }

  template <typename T> struct Constants {
    WarpgroupGemm::Constants<T> gemm;
    /// The pitch is in bytes, from one pixel to the next.
    T images{}, pitch{};
    /// Innermost first. None is spread.
    std::array<ConvAxis<T>, 3> axes;

    void each(const ConvWarpgroupKey &key, auto f) {
      gemm.each(f);
      f(images, pitch);
      for (uint32_t i = 0; i < key.rank; ++i)
        axes[i].each(f);
    }
  };

  uint32_t localSize() const { return gemm.tiling.threads(); }
  ir::BufferCounts buffers() const { return gemm.buffers(); }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return gemm.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<ConvWarpgroupKey> variants();
};

Candidates convWarpgroupCandidates(Planner &planner, const GemmProblem &problem,
                                   const GemmShape &shape,
                                   llvm::ArrayRef<ConvAxis<uint32_t>> axes);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_CONV_CONVWARPGROUP_H
