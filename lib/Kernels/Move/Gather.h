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
    /// Elements of the output, rows of one table, indices into it, and the
    /// length of a row.
    T count{}, rows{}, picks{}, channels{};

    void each(const GatherKey &, auto f) { f(count, rows, picks, channels); }
  };

  uint32_t localSize() const { return mapping.workgroup; }
  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *flaw() const;
  ElementType outputType() const { return type; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<GatherKey> variants();
  bool operator==(const GatherKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_GATHER_H
