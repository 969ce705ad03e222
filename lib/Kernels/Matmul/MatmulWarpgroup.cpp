//===- MatmulWarpgroup.cpp - Matmul on warpgroup MMA ----------------------===//

#include "Kernels/Matmul/MatmulWarpgroup.h"

#include "Kernels/Matmul/WarpSpecializedLoop.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void MatmulWarpgroupKey::build(Builder &k, const Constants<Value> &c,
                               const Output &out) const {
  TmaMatrices lhs(k, 0, gemm.types.lhs, c.lhs, gemm.tiling.tileM);
  auto locate = [&](const WarpSpecializedLoop::Request &at) {
    return lhs.coordinates(at.term * c.gemm.batch + at.batch, at.row,
                           at.channel);
  };
  WarpSpecializedLoop(k, gemm, c.gemm).run(lhs.map, locate, out);
}

std::vector<MatmulWarpgroupKey> MatmulWarpgroupKey::variants() {
  std::vector<MatmulWarpgroupKey> keys;
  for (const WarpgroupGemm &gemm : WarpgroupGemm::variants())
    keys.push_back({gemm});
  return keys;
}

Candidates tosagpu::matmulWarpgroupCandidates(Planner &planner,
                                              const GemmProblem &problem,
                                              const GemmShape &shape) {
  std::optional<WarpgroupGemm> gemm = warpgroupGemmFor(planner, problem, shape);
  if (!gemm)
    return {};
  TmaForm form = gemm->bf16x3 ? TmaForm::Bf16x3 : TmaForm::Any;
  TmaOperand lhs = tmaOperand(planner, problem.lhsRows, {problem.lhs},
                              {shape.batch, shape.m, shape.k}, form);
  // wgmma transposes only 16-bit operands.
  TmaOperand rhs = tmaOperand(
      planner, problem.rhsRows, {problem.rhs}, {shape.batch, shape.k, shape.n},
      byteSize(problem.rhs.type) == 1 ? TmaForm::Transposed : form);
  gemm->transposed = rhs.transposed;
  auto launch = [&](const WarpgroupGemm &tiled, const auto &sizes,
                    auto &&...rest) {
    return planner.launch(MatmulWarpgroupKey{tiled}, {sizes, lhs.layout},
                          rest...);
  };
  return warpgroupGemmCandidates(planner, *gemm, problem, shape, lhs, rhs,
                                 launch);
}
