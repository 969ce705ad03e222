//===- Nvfp4Warpgroup.h - Block-scaled weights on wgmma ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_NVFP4WARPGROUP_H
#define TOSAGPU_KERNELS_BLOCKSCALED_NVFP4WARPGROUP_H

#include "Kernels/BlockScaled/BlockFormat.h"
#include "Kernels/Matmul/WarpgroupGemm.h"

namespace tosagpu {

/// The cooperative variant of Nvfp4MatmulKey, on Hopper and with the same
/// buffers. The producer warpgroup decodes the weights into the stages.
struct Nvfp4WarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "nvfp4_matmul_warpgroup";

  BlockScaledGemm blocks;
  /// Weights that a thread loads at once. It divides k.
  uint32_t run = 16;
  WarpgroupGemm gemm{
      .types = {ElementType::F16, ElementType::F16, ElementType::F32},
      .transposed = true};

  void fields(auto &visit) {
    blocks.fields(visit);
    visit("run", run);
    gemm.tiling.fields(visit);
    visit("split_k", gemm.splitK, SplitKReduction::SecondPass);
    visit("destination", gemm.destination, StoreDestination::Threads);
    visit("alignment", gemm.alignment, WarpgroupGemm::kLine);
  }

  template <typename T> struct Constants {
    WarpgroupGemm::Constants<T> gemm;
    TmaLayout<T> lhs;

    void each(const Nvfp4WarpgroupKey &, auto f) {
      gemm.each(f);
      lhs.each(f);
    }
  };

  uint32_t localSize() const { return gemm.tiling.threads(); }
  ir::BufferCounts buffers() const {
    return {3u + blocks.weights.isMicroscaled(), gemm.buffers().writes};
  }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return ElementType::F32; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<Nvfp4WarpgroupKey> variants();
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_NVFP4WARPGROUP_H
