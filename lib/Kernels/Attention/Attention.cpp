//===- Attention.cpp - Attention on any target ----------------------------===//

#include "Kernels/Attention/Attention.h"

#include "Kernels/Attention/FragmentRows.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using enum ElementType;

Gemm AttentionKey::qkGemm() const {
  return {.types = {core.type, core.type, F32},
          .tiling = tiling,
          .transposed = true,
          .alignmentK = tiling.line,
          .alignmentN = tiling.line};
}

Gemm AttentionKey::pvGemm() const {
  Gemm gemm = qkGemm();
  gemm.transposed = false;
  gemm.tiling.tileK = tiling.tileN;
  gemm.tiling.tileN = core.tileWidth;
  return gemm;
}

const char *AttentionKey::whyInvalidOnUnits(const Features &features) const {
  const Tiling &t = tiling;
  MatrixUnit unit{core.type, t.unitM, t.unitN, t.unitK};
  if (qkGemm().types.matrixOperand(features) != core.type ||
      (features.isPtx() && !llvm::is_contained(kPtxMatrixUnits, unit)))
    return "the target has no such matrix unit";
  for (uint32_t size : {t.unitM, t.unitN, t.unitK})
    if (!isPowerOfTwoUpTo(size, 16) || size < FragmentRows::kLine)
      return "the matrix unit's sides must be 8 or 16";
  if (t.workersN != 1 || !isPowerOfTwoUpTo(t.workersM, 16) ||
      t.line != FragmentRows::kLine ||
      t.workgroup != t.workersM * features.subgroupSize)
    return "subgroups lie above one another, fill the workgroup, and move "
           "lines of 8";
  for (auto [extent, step] : {std::pair{t.tileM, t.workersM * t.unitM},
                              {t.tileN, std::max(t.unitN, t.unitK)},
                              {t.tileK, t.unitK},
                              {core.tileWidth, t.unitN}})
    if (!extent || extent % step || extent > AttentionCore::kMaxHead)
      return "a tile has whole fragments, and sides of up to 256";
  if (t.prefetch != 1 || (t.isAsync() ? !features.capabilities().asyncCopies ||
                                            t.stages < 2 || t.stages > 8
                                      : t.stages != 1))
    return "threads fill one stage, and asynchronous copies 2 to 8";
  return FragmentRows::whyInvalid(t.tileM / t.workersM, t.tileN, unit,
                                  features);
}

const char *AttentionKey::whyInvalid(const Features &features) const {
  if (const char *reason = core.whyInvalid())
    return reason;
  if (tiling.cooperative())
    return whyInvalidOnUnits(features);
  for (const Gemm &gemm : {qkGemm(), pvGemm()})
    if (const char *reason = gemm.whyInvalid(features))
      return reason;
  if (tiling.lookahead() != 1 || tiling.isAsync() ||
      tiling.tileM > tiling.workgroup ||
      tiling.tileM * tiling.tileN < tiling.workgroup * tiling.line)
    return "threads load one step ahead, and each has lines of one row of "
           "scores";
  return nullptr;
}

void AttentionKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  if (tiling.cooperative())
    buildMma(k, c, out);
  else
    buildSimt(k, c, out);
}

std::vector<AttentionKey> AttentionKey::variants() {
  const Tiling units{64, 32, 48, 2, 1, 64, 8, 16, 16, 16};
  std::vector<AttentionKey> keys;
  for (ElementType type : {F16, BF16, F32})
    for (const AttentionCore &core : AttentionCore::variants(type))
      for (const Tiling &tiling :
           {Tiling{16, 32, 16, 16, 8, 128, 4}, units, units.withStages(2)})
        keys.push_back({core, tiling});
  return keys;
}
