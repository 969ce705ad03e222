//===- Gather.h - Rows picked by indices ------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_GATHER_H
#define TOSAGPU_KERNELS_MOVE_GATHER_H

#include "Kernels/Move/Splice.h"

namespace tosagpu {

/// out[n, w, :] = values[n, indices[n, w], :]. An index outside the table is
/// clamped into it, since addresses have no bounds protection.
struct GatherKey {
  static constexpr llvm::StringLiteral kFamily = "gather";

  /// An integer type, since only the size matters.
  ElementType type = ElementType::I32;
  ElementType index = ElementType::I32;
  Splice splice;
  Mapping mapping;

  void fields(auto &visit) {
    visit("type", type);
    visit("index", index, ElementType::I32);
    mapping.fields(visit);
    splice.fields(visit, mapping);
  }

  template <typename T> struct Constants {
    /// The elements that move, the rows of one table, the indices into it, and
    /// the length of a row.
    T count{}, rows{}, picks{}, channels{};

    void each(const auto &, auto f) { f(count, rows, picks, channels); }
  };

  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return type; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<GatherKey> variants();
};

Candidates gatherCandidates(Planner &planner, const Tensor &table,
                            const Tensor &indices, const Tensor &result);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_GATHER_H
