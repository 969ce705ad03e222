//===- MatmulWarpgroup.h - Matmul on warpgroup MMA --------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMULWARPGROUP_H
#define TOSAGPU_KERNELS_MATMUL_MATMULWARPGROUP_H

#include "Kernels/Matmul/WarpgroupGemm.h"

namespace tosagpu {

struct MatmulWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_warpgroup";

  WarpgroupGemm gemm;

  void fields(auto &visit) { gemm.fields(visit); }

  template <typename T> struct Constants {
    WarpgroupGemm::Constants<T> gemm;
    TmaLayout<T> lhs;

    void each(const MatmulWarpgroupKey &, auto f) {
      gemm.each(f);
      lhs.each(f);
    }
  };

  uint32_t localSize() const { return gemm.tiling.threads(); }
  ir::BufferCounts buffers() const { return gemm.buffers(); }
  const char *whyInvalid(const Features &features) const {
    return gemm.whyInvalid(features);
  }
  ElementType outputType() const { return gemm.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulWarpgroupKey> variants();
};

/// Empty where `warpgroupGemmFor` gives nothing.
Candidates matmulWarpgroupCandidates(Planner &planner,
                                     const GemmProblem &problem,
                                     const GemmShape &shape);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMULWARPGROUP_H
