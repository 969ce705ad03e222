//===- MatmulWarpgroup.h - Matmul on warpgroup MMA --------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMULWARPGROUP_H
#define TOSAGPU_KERNELS_MATMUL_MATMULWARPGROUP_H

#include "Kernels/Matmul/DequantizedMatrix.h"
#include "Kernels/Matmul/WarpgroupGemm.h"

namespace tosagpu {

struct MatmulWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_warpgroup";

  WarpgroupGemm gemm;
  NarrowRhs narrow;

  void fields(auto &visit) {
    gemm.fields(visit);
    narrow.fields(visit);
  }

  template <typename T> struct Constants {
    WarpgroupGemm::Constants<T> gemm;
    TmaLayout<T> lhs;
    ConstantList<T> dequantize;

    void each(const MatmulWarpgroupKey &key, auto f) {
      gemm.each(f);
      lhs.each(f);
      f(sized(dequantize, key.narrow.format.dequantize.constantCount()));
    }
  };

  uint32_t localSize() const { return gemm.tiling.threads(); }
  ir::BufferCounts buffers() const {
    return {gemm.buffers().reads + narrow.format.dequantize.bufferCount(),
            gemm.buffers().writes};
  }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return gemm.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulWarpgroupKey> variants();
};

/// Empty where `warpgroupGemmFor` gives nothing.
Candidates matmulWarpgroupCandidates(Planner &planner, GemmProblem problem,
                                     const GemmShape &shape);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMULWARPGROUP_H
