//===- MatmulStream.h - Products with few rows ------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H
#define TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H

#include "Kernels/Family.h"

namespace tosagpu {

/// With so few rows, reading the rhs is all that takes time. Each of its
/// elements goes from memory straight to the one thread that uses it.
///
/// The lhs is f32 [batch, rows, k], and the output [batch, slices, rows, n].
/// With several slices of k, a reduction adds them.
struct MatmulStreamKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_stream";
  static constexpr uint32_t kMaxRows = 8;

  ElementType rhs = ElementType::F32;
  ElementType output = ElementType::F32;
  uint32_t rows = 1;
  uint32_t line = 1;
  /// Divides n.
  uint32_t alignment = 1;
  /// Consecutive steps of k that a thread takes per trip.
  uint32_t depth = 4;
  /// Divides k.
  uint32_t lhsAlignment = 1;
  /// Threads that share a line of columns, and split k.
  uint32_t team = 1;
  uint32_t workgroup = 128;
  /// Along k.
  Boundary boundary = Boundary::Masked;

  void fields(auto &visit) {
    visit("rhs", rhs);
    visit("output", output);
    visit("rows", rows);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("depth", depth);
    visit("lhs_alignment", lhsAlignment, depth);
    visit("team", team);
    visit("workgroup", workgroup);
    visit("boundary", boundary, Boundary::Unchecked);
  }

  template <typename T> struct Constants {
    T batch{}, k{}, n{}, slices{}, trips{};

    void each(const MatmulStreamKey &, auto f) {
      f(batch, k, n, slices, trips);
    }
  };

  uint32_t columnsPerWorkgroup() const { return workgroup / team * line; }

  uint32_t localSize() const { return workgroup; }
  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *flaw() const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulStreamKey> variants();
  bool operator==(const MatmulStreamKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H
