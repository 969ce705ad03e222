//===- Elementwise.h - Expressions as kernels of their own ------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ELEMENTWISE_ELEMENTWISE_H
#define TOSAGPU_KERNELS_ELEMENTWISE_ELEMENTWISE_H

#include "Kernels/Common/Expression.h"

namespace tosagpu {

struct ElementwiseKey {
  static constexpr llvm::StringLiteral kFamily = "elementwise";

  Expression expression;
  Mapping mapping;

  void fields(auto &visit) {
    visit("compute", expression);
    mapping.fields(visit);
  }

  template <typename T> struct Constants {
    ConstantList<T> expression;

    void each(const ElementwiseKey &key, auto f) {
      f(sized(expression, key.expression.constantCount()));
    }
  };

  uint32_t localSize() const { return mapping.workgroup; }
  ir::BufferCounts buffers() const { return {expression.bufferCount(), 1}; }
  const char *flaw() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<ElementwiseKey> variants();
  bool operator==(const ElementwiseKey &) const = default;
};

/// An expression with reductions along one axis, such as a softmax or a
/// normalization. A row is the elements that one such reduction folds. A team
/// holds it in its registers if it can, so that memory is read once however
/// many reductions there are.
struct RowKey {
  static constexpr llvm::StringLiteral kFamily = "row";
  static constexpr uint32_t kMostPerThread = 64;

  Expression expression;
  /// Whether the result has one element a row.
  bool perRow = false;
  uint32_t team = 1;
  uint32_t line = 1;
  /// Divides the length of a row.
  uint32_t alignment = 1;
  /// Lines per thread.
  uint32_t depth = 1;
  uint32_t workgroup = 128;
  Boundary boundary = Boundary::Masked;
  /// Whether the axis is not innermost. Lines then run across the rows,
  /// aligned, and neighbouring threads take neighbouring rows.
  bool across = false;
  /// Whether the team holds only a piece of the row at a time, and reads it all
  /// again for each reduction that waits for another.
  bool reread = false;

  void fields(auto &visit) {
    visit("compute", expression);
    visit("per_row", perRow, false);
    visit("across", across, false);
    visit("reread", reread, false);
    visit("team", team);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("depth", depth, 1u);
    visit("workgroup", workgroup);
    visit("boundary", boundary, Boundary::Unchecked);
  }

  template <typename T> struct Constants {
    T length{};
    ConstantList<T> expression;
    /// The distance between the elements of a row.
    T inner{};

    void each(const RowKey &key, auto f) {
      f(length, sized(expression, key.expression.constantCount()));
      if (key.across)
        f(inner);
    }
  };

  uint32_t localSize() const { return workgroup; }
  ir::BufferCounts buffers() const { return {expression.bufferCount(), 1}; }
  const char *flaw() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<RowKey> variants();
  bool operator==(const RowKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ELEMENTWISE_ELEMENTWISE_H
