//===- MatmulStream.h - GEMV, for up to eight rows --------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H
#define TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H

#include "Kernels/Family.h"
#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

/// With so few rows, reading the rhs is all that takes time. Each of its
/// elements goes from memory straight to the one thread that uses it.
///
/// The lhs is f32 [batch, rows, k], and the output [batch, splits, rows, n]. A
/// second pass adds the splits of a split-K.
struct MatmulStreamKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_stream";
  static constexpr uint32_t kMaxRows = 8;

  ElementType rhs = ElementType::F32;
  ElementType output = ElementType::F32;
  uint32_t rows = 1;
  uint32_t line = 1;
  /// Divides n.
  uint32_t alignment = 1;
  /// Consecutive elements of k that a thread takes in one iteration.
  uint32_t unroll = 4;
  /// Divides k.
  uint32_t lhsAlignment = 1;
  /// Threads that share a line of columns, and share out k.
  uint32_t groupSize = 1;
  uint32_t workgroup = 128;
  /// Along k.
  Boundary boundary = Boundary::Masked;

  void fields(auto &visit) {
    visit("rhs", rhs);
    visit("output", output);
    visit("rows", rows);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("unroll", unroll);
    visit("lhs_alignment", lhsAlignment, unroll);
    visit("group_size", groupSize);
    visit("workgroup", workgroup);
    visit("boundary", boundary, Boundary::Unchecked);
  }

  template <typename T> struct Constants {
    T batch{}, k{}, n{}, splits{}, iterations{};

    void each(const MatmulStreamKey &, auto f) {
      f(batch, k, n, splits, iterations);
    }
  };

  uint32_t columnsPerWorkgroup() const { return workgroup / groupSize * line; }

  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulStreamKey> variants();
};

Candidates matmulStreamCandidates(Planner &planner, const GemmProblem &problem,
                                  const GemmShape &shape);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMULSTREAM_H
