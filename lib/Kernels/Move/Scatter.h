//===- Scatter.h - Rows placed by indices -----------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_SCATTER_H
#define TOSAGPU_KERNELS_MOVE_SCATTER_H

#include "Kernels/Family.h"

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

  template <typename T> struct Constants {
    /// Elements of the input, rows of one table, indices into it, and the
    /// length of a row.
    T count{}, rows{}, picks{}, channels{};

    void each(const ScatterKey &, auto f) { f(count, rows, picks, channels); }
  };

  uint32_t localSize() const { return mapping.workgroup; }
  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *flaw() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<ScatterKey> variants();
  bool operator==(const ScatterKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_SCATTER_H
