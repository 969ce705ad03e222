//===- FragmentGemm.h - A GEMM whose rhs is fragments -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_FRAGMENTGEMM_H
#define TOSAGPU_KERNELS_MATMUL_FRAGMENTGEMM_H

#include "Kernels/Matmul/TiledGemm.h"

namespace tosagpu {

/// Computes and stores a tile whose rhs is packed by PackFragmentsKey.
///
/// Without asynchronous copies, shared memory bounds a GEMM on matrix units.
/// Here only the lhs passes through it: each subgroup loads its own fragments
/// of the rhs, and finds lines of results in its accumulators. Where n is so
/// small that no two subgroups share a row, the lhs may pass it by too.
void multiplyByFragments(ir::Builder &k, const Gemm &gemm,
                         const Gemm::Constants<ir::Value> &c,
                         const TiledGemm &tile, const MatrixSource &lhs);

/// None unless the target knows its fragments for these operands.
Candidates fragmentGemmCandidates(Planner &planner, const GemmProblem &problem,
                                  const GemmShape &shape,
                                  GemmLauncher<Gemm> launch);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_FRAGMENTGEMM_H
