//===- MatmulDot.h - GEMV on weights stored as [n, k] -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMULDOT_H
#define TOSAGPU_KERNELS_MATMUL_MATMULDOT_H

#include "Kernels/Family.h"
#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

/// The twin of MatmulStream for a linear layer's weights as frameworks store
/// them, so that a function with few rows can share them with one that has
/// many. A group of threads reads whole rows of the weights, and each result is
/// a dot product that the group adds up.
///
/// The lhs is [batch, rows, k], and the rhs [batch, n, k].
struct MatmulDotKey {
  static constexpr llvm::StringLiteral kFamily = "matmul_dot";

  ElementType lhs = ElementType::F32;
  ElementType rhs = ElementType::F32;
  ElementType output = ElementType::F32;
  uint32_t rows = 1;
  /// Of the output, for each group. They share its loads of the lhs.
  uint32_t columns = 1;
  uint32_t line = 1;
  /// Divides k.
  uint32_t alignment = 1;
  /// Lines that a thread takes of each column in one iteration.
  uint32_t unroll = 1;
  /// Threads that share out k.
  uint32_t groupSize = 1;
  uint32_t workgroup = 128;
  /// Along k.
  Boundary boundary = Boundary::Masked;

  void fields(auto &visit) {
    visit("lhs", lhs);
    visit("rhs", rhs);
    visit("output", output);
    visit("rows", rows);
    visit("columns", columns);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("unroll", unroll);
    visit("group_size", groupSize);
    visit("workgroup", workgroup);
    visit("boundary", boundary, Boundary::Unchecked);
  }

  template <typename T> struct Constants {
    T batch{}, k{}, n{};

    void each(const MatmulDotKey &, auto f) { f(batch, k, n); }
  };

  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulDotKey> variants();
};

/// `problem.rhsRows` is dense and transposed.
Candidates matmulDotCandidates(Planner &planner, const GemmProblem &problem,
                               const GemmShape &shape);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMULDOT_H
