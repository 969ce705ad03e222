//===- MatmulWarpgroup.cpp - Matmul on warpgroup MMA ----------------------===//

#include "Kernels/Matmul/MatmulWarpgroup.h"

#include "Kernels/Matmul/WarpSpecializedLoop.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static constexpr uint32_t kLine = WarpgroupGemm::kLine;

const char *MatmulWarpgroupKey::whyInvalid(const Features &features) const {
  if (gemm.tiling.decodes != (narrow.run != 0) ||
      narrow.alignment != narrow.run)
    return "the producer decodes exactly where the rhs is narrow, in aligned "
           "runs";
  if (const char *reason = gemm.whyInvalid(features); reason || !narrow.run)
    return reason;
  return narrow.whyInvalid(gemm.types, kLine, kMaxGroup);
}

void MatmulWarpgroupKey::build(Builder &k, const Constants<Value> &c,
                               const Output &out) const {
  TmaMatrices lhs(k, 0, gemm.types.lhs, c.lhs, gemm.tiling.tileM);
  auto locate = [&](const WarpSpecializedLoop::Request &at) {
    return lhs.coordinates(at.term * c.gemm.batch + at.batch, at.row,
                           at.channel);
  };
  std::optional<DequantizedMatrix> decoded;
  if (narrow.run)
    decoded.emplace(k, narrow, c.dequantize, kLine, k.u32(0), c.gemm.channels);
  WarpSpecializedLoop(k, gemm, c.gemm)
      .run(lhs.map, locate, out, decoded ? &*decoded : nullptr);
}

std::vector<MatmulWarpgroupKey> MatmulWarpgroupKey::variants() {
  std::vector<MatmulWarpgroupKey> keys;
  for (const WarpgroupGemm &gemm : WarpgroupGemm::variants())
    keys.push_back({gemm});
  for (const WeightFormat &format : WeightFormat::variants())
    keys.push_back(
        {{.types = {ElementType::F16, ElementType::F16, ElementType::F16},
          .tiling = {256, 128, 2, 1, 3, 1, /*decodes=*/true},
          .transposed = true},
         {format, 128 / format.bits(), 128 / format.bits()}});
  return keys;
}

static Candidates narrowCandidates(Planner &planner, WarpgroupGemm gemm,
                                   const GemmProblem &problem,
                                   const GemmShape &shape,
                                   const TmaOperand &lhs) {
  const Weights &weights = *problem.narrow;
  if (!weights.transposed || shape.k % kLine)
    return {};
  gemm.tiling.decodes = true;
  NarrowRhs narrow = NarrowRhs::of(weights.format, shape.k, kLine, kMaxGroup);
  auto launch = [&](const WarpgroupGemm &tiled, const auto &sizes,
                    uint64_t workgroups, llvm::ArrayRef<Tensor> buffers,
                    LaunchOptions options) {
    narrow.addWork(options.work, int64_t{tiled.tiling.tileN} * tiled.tileK());
    return planner.launch(MatmulWarpgroupKey{tiled, narrow},
                          {sizes, lhs.layout, weights.constants}, workgroups,
                          buffers, options);
  };
  return warpgroupGemmCandidates(
      planner, gemm, problem, shape, lhs,
      {.tensor = weights.inputs[0], .preparation = weights.preparation},
      launch);
}

Candidates tosagpu::matmulWarpgroupCandidates(Planner &planner,
                                              GemmProblem problem,
                                              const GemmShape &shape) {
  std::optional<WarpgroupGemm> gemm = warpgroupGemmFor(planner, problem, shape);
  if (!gemm)
    return {};
  TmaForm form = gemm->bf16x3 ? TmaForm::Bf16x3 : TmaForm::Any;
  TmaOperand lhs = tmaOperand(planner, problem.lhsRows, {problem.lhs},
                              {shape.batch, shape.m, shape.k}, form);
  if (problem.narrow && !gemm->bf16x3)
    return narrowCandidates(planner, *gemm, problem, shape, lhs);
  // The split of f32 is a copy anyway, and so starts from widened weights.
  problem.narrow.reset();
  // wgmma transposes only 16-bit operands, and those in blocks of 64 columns,
  // which leave few widths of a tile.
  bool wantsRows = byteSize(problem.rhs.type) == 1 ||
                   (!gemm->bf16x3 && planner.mayCopyWeights() &&
                    problem.rhsRows.tensor.origin == Tensor::Origin::Constant);
  TmaOperand rhs = tmaOperand(planner, problem.rhsRows, {problem.rhs},
                              {shape.batch, shape.k, shape.n},
                              wantsRows ? TmaForm::Transposed : form);
  gemm->transposed = rhs.transposed;
  auto launch = [&](const WarpgroupGemm &tiled, const auto &sizes,
                    auto &&...rest) {
    return planner.launch(MatmulWarpgroupKey{tiled}, {sizes, lhs.layout},
                          rest...);
  };
  return warpgroupGemmCandidates(planner, *gemm, problem, shape, lhs, rhs,
                                 launch);
}
