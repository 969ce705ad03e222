//===- Attention.h - Attention on any target --------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTION_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTION_H

#include "Kernels/Attention/AttentionCore.h"
#include "Kernels/Common/Fusion.h"

namespace tosagpu {

/// Attention on matrix units, or with plain multiply-adds. AttentionCore.h has
/// the algorithm.
struct AttentionKey {
  static constexpr llvm::StringLiteral kFamily = "attention";

  AttentionCore core;
  /// Of Q K^T. On matrix units one tile covers k, and each subgroup has rows of
  /// its own.
  Tiling tiling;

  void fields(auto &visit) {
    core.fields(visit);
    tiling.fields(visit);
  }

  template <typename T> using Constants = AttentionCore::Constants<T>;

  uint32_t localSize() const { return tiling.workgroup; }
  ir::BufferCounts buffers() const { return core.buffers(); }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return core.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AttentionKey> variants();

  /// The two GEMMs, without matrix units.
  Gemm qkGemm() const;
  Gemm pvGemm() const;

private:
  const char *whyInvalidOnUnits(const Features &features) const;
  void buildMma(ir::Builder &k, const Constants<ir::Value> &c,
                const Output &out) const;
  void buildSimt(ir::Builder &k, const Constants<ir::Value> &c,
                 const Output &out) const;
};

/// See AttentionCore. A row is a query, counted through all batches.
struct AttentionProblem {
  /// The axes of the rows. The last has the queries of one head.
  Shape rows;
  /// The same axes without the last, and with ones where heads share K and V.
  Shape heads;
  int64_t n = 1, k = 1, width = 1;
  float scale = 1;
  bool zeroIfHidden = false;

  StoredRows queries;
  TmaOperand keys, values;
  Fusion modify, mask;
  /// The axes of the rows, with ones where the mask repeats. `distinctMask` is
  /// the mask for these rows alone.
  Shape maskRows;
  Fusion distinctMask;
  Tensor result;
};

Candidates attentionCandidates(Planner &planner,
                               const AttentionProblem &problem);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTION_H
