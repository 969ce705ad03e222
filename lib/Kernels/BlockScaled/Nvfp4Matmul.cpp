//===- Nvfp4Matmul.cpp - Matmul with block-scaled weights -----------------===//

#include "Kernels/BlockScaled/Nvfp4Matmul.h"

#include "Kernels/BlockScaled/DecodedWeights.h"
#include "Kernels/Matmul/TiledGemm.h"

using namespace tosagpu;
using namespace tosagpu::ir;

Gemm Nvfp4MatmulKey::stagedGemm() const {
  ElementType type = isCooperative() ? ElementType::F16 : ElementType::F32;
  return {.types = {type, type, ElementType::F32},
          .tiling = tiling,
          .transposed = true,
          .alignmentK = tiling.line,
          .alignmentN = alignmentN,
          .edges = edges,
          .boundaryK = boundaryK};
}

void Nvfp4MatmulKey::buildTiled(Builder &k, const Gemm::Constants<Value> &c,
                                Output out) const {
  Gemm staged = stagedGemm();
  TiledGemm tiled(k, staged, c, out);
  std::optional<Value> early;
  if (!isCooperative()) {
    TensorScale scale(gemm, min(tiled.batch, c.batch - 1));
    early = scale.early;
    out.prepend([this, scale](Value, llvm::ArrayRef<Value> acc) {
      return activate(gemm, scale, Values(acc));
    });
  }
  tiled.run(StoredMatrix(Input(k, BlockScaledGemm::Input, staged.types.lhs),
                         {tiling.line}, tiled.batch * c.m, c.k),
            DecodedWeights(k, gemm.weights, run, tiling.line, early,
                           tiled.batch * c.n, c.k));
}

void Nvfp4MatmulKey::build(Builder &k, const Constants<Value> &c,
                           const Output &out) const {
  if (kernel == Nvfp4Kernel::Gemv)
    buildGemv(k, c.gemm, out);
  else if (isStriped())
    buildStriped(k, c.gemm, out);
  else
    buildTiled(k, c.gemm, out);
}

const char *Nvfp4MatmulKey::whyInvalid(const Features &features) const {
  if (const char *reason = gemm.whyInvalid())
    return reason;
  if (run != 16 && run != 32)
    return "a run has 16 or 32 weights";
  if (variant != Nvfp4Variant::Portable && !features.subgroupSize)
    return "only the portable variant does without subgroups";
  bool tiled = kernel != Nvfp4Kernel::Gemv;
  if (isCooperative() != (tiled && tiling.cooperative()) ||
      (variant == Nvfp4Variant::Subgroup && tiled))
    return "the variant does not fit the kernel or the tiling";
  if (tiled && (tiling.tileK < run ||
                (!isCooperative() && gemm.weights.isMicroscaled())))
    return "a tile must hold a run, and microscaled tiles need a matrix unit";
  if (isStriped() &&
      !(isCooperative() && gemm.weights.packed && tiling.prefetch <= 2 &&
        tiling.tileK / 8 <= tiling.workgroup &&
        tiling.tileN * tiling.tileK / 8 >= tiling.workgroup))
    return "stripes take packed weights on a matrix unit, and whole rows of "
           "runs for all threads";
  if (kernel == Nvfp4Kernel::Fused && gemm.weights.isMicroscaled())
    return "the fused kernel takes only NVFP4";
  if (tiled)
    return tiling.isAsync() ? "only threads can decode weights"
                            : stagedGemm().whyInvalid(features);
  const GemvTiling &s = gemv;
  if (s.rows < 1 || s.rows > GemvTiling::kMaxRows ||
      !isPowerOfTwoUpTo(s.columns, 16) ||
      !isPowerOfTwoUpTo(s.workgroup, kMaxWorkgroup) ||
      !isPowerOfTwoUpTo(s.groupSize, s.workgroup))
    return "rows must be 1 to 8, and the other sizes small powers of two";
  if (s.table && (!gemm.weights.packed || s.workgroup < 16))
    return "a table takes packed elements, and 16 threads to fill it";
  return nullptr;
}

std::vector<Nvfp4MatmulKey> Nvfp4MatmulKey::variants() {
  using enum Nvfp4Variant;
  using enum Nvfp4Kernel;
  using enum Boundary;
  const GemvTiling narrow{1, 2, 64, 128, false, Unchecked, true};
  const Tiling registers{32, 32, 16, 16, 8, 128},
      small{32, 32, 16, 2, 2, 128, 8, 8, 8, 8},
      flat{16, 64, 64, 1, 4, 128, 8, 16, 16, 16, 2};
  std::vector<Nvfp4MatmulKey> keys;
  for (const BlockScaledGemm &gemm : BlockScaledGemm::variants()) {
    GemvTiling ragged{3, 2, 4, 128, gemm.weights.packed, Masked};
    keys.push_back({Portable, Gemv, gemm, 16, ragged});
    keys.push_back({Subgroup, Gemv, gemm, 32, narrow});
    keys.push_back({Portable, Tiled, gemm, 16, {}, registers});
    keys.push_back({Cooperative, Tiled, gemm, 16, {}, small});
    for (Nvfp4Kernel kernel : {Tiled, Striped, Fused})
      keys.push_back(
          {Cooperative, kernel, gemm, 32, {}, flat, Unchecked, Unchecked, 8});
  }
  return keys;
}
