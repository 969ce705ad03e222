//===- Scatter.h - Rows placed by indices -----------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_SCATTER_H
#define TOSAGPU_KERNELS_MOVE_SCATTER_H

#include "Kernels/Move/Gather.h"

namespace tosagpu {

/// table[n, indices[n, w], :] = input[n, w, :], which leaves the other rows as
/// they are. A row whose index is outside the table is dropped.
struct ScatterKey {
  static constexpr llvm::StringLiteral kFamily = "scatter";

  /// An integer type, since only the size matters.
  ElementType type = ElementType::I32;
  ElementType index = ElementType::I32;
  /// Its line divides a row.
  Mapping mapping;

  void fields(auto &visit) {
    visit("type", type);
    visit("index", index, ElementType::I32);
    mapping.fields(visit);
  }

  template <typename T> using Constants = GatherKey::Constants<T>;

  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<ScatterKey> variants();
};

/// `result` is `table` with some of its rows replaced.
Candidates scatterCandidates(Planner &planner, const Tensor &table,
                             const Tensor &indices, const Tensor &input,
                             const Tensor &result);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_SCATTER_H
