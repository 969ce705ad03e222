//===- Nvfp4Warpgroup.cpp - Block-scaled weights on wgmma -----------------===//

#include "Kernels/BlockScaled/Nvfp4Warpgroup.h"

#include "Kernels/BlockScaled/DecodedWeights.h"
#include "Kernels/Matmul/WarpSpecializedLoop.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *Nvfp4WarpgroupKey::whyInvalid(const Features &features) const {
  if (const char *reason = blocks.whyInvalid())
    return reason;
  if (!gemm.tiling.decodes || !features.half || (run != 16 && run != 32))
    return "the producer decodes runs of 16 or 32 weights to f16";
  return gemm.whyInvalid(features);
}

void Nvfp4WarpgroupKey::build(Builder &k, const Constants<Value> &c,
                              const Output &out) const {
  TmaMatrices lhs(k, BlockScaledGemm::Input, ElementType::F16, c.lhs,
                  gemm.tiling.tileM);
  auto locate = [&](const WarpSpecializedLoop::Request &at) {
    return lhs.coordinates(at.batch, at.row, at.channel);
  };
  DecodedWeights weights(k, blocks.weights, run, WarpgroupGemm::kLine,
                         std::nullopt, k.u32(0), c.gemm.channels);
  WarpSpecializedLoop(k, gemm, c.gemm).run(lhs.map, locate, out, &weights);
}

std::vector<Nvfp4WarpgroupKey> Nvfp4WarpgroupKey::variants() {
  std::vector<Nvfp4WarpgroupKey> keys;
  for (const BlockScaledGemm &blocks : BlockScaledGemm::variants()) {
    keys.push_back({blocks, 32});
    keys.back().gemm.tiling = {128, 128, 2, 1, 3, 1, /*decodes=*/true};
  }
  return keys;
}
