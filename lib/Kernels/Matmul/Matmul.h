//===- Matmul.h - Batched matmul --------------------------------*- C++ -*-===//
//
// Start here. A matmul has three families, each with its own main loop:
//
//   MatmulKey           tiles in shared memory, on any target: TiledGemm.h
//   MatmulWarpgroupKey  TMA and wgmma, on sm_90a: WarpSpecializedLoop.h
//   MatmulStreamKey     a GEMV, for up to eight rows: MatmulStream.h
//
// Convolution, attention and block-scaled GEMM reuse the first two's parts.
// In kernels, `k` is the ir::Builder and `c` the constants. docs/glossary.md
// explains line, walk, step and our other words.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMUL_H
#define TOSAGPU_KERNELS_MATMUL_MATMUL_H

#include "Kernels/Matmul/DequantizedMatrix.h"
#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

/// [batch, m, k] times [batch, k, n].
struct MatmulKey {
  static constexpr llvm::StringLiteral kFamily = "matmul";

  Gemm gemm;
  /// The ranks of the walks to the operands' rows. Zero for dense rows.
  uint32_t lhsRank = 0, rhsRank = 0;
  NarrowRhs narrow;

  void fields(auto &visit) {
    gemm.fields(visit);
    visit("lhs_rank", lhsRank, 0u);
    visit("rhs_rank", rhsRank, 0u);
    narrow.fields(visit);
  }

  template <typename T> struct Constants {
    Gemm::Constants<T> gemm;

    ConstantList<T> lhs, rhs, dequantize;
    void each(const MatmulKey &key, auto f) {
      gemm.each(f);
      f(sized(lhs, walkSize(key.lhsRank)), sized(rhs, walkSize(key.rhsRank)),
        sized(dequantize, key.narrow.format.dequantize.constantCount()));
    }
  };

  uint32_t localSize() const { return gemm.tiling.workgroup; }
  ir::BufferCounts buffers() const {
    return {gemm.buffers().reads + narrow.format.dequantize.bufferCount(),
            gemm.buffers().writes};
  }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return gemm.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulKey> variants();
};

/// The ways to do a MATMUL or a pointwise convolution: on warpgroups, or in
/// tiles.
Candidates matmulCandidates(Planner &planner, GemmProblem problem,
                            const GemmShape &shape);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMUL_H
