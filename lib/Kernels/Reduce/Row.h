//===- Row.h - Expressions with reductions, row by row ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_REDUCE_ROW_H
#define TOSAGPU_KERNELS_REDUCE_ROW_H

#include "Kernels/Common/Fusion.h"

namespace tosagpu {

/// An expression with reductions along one axis, such as a softmax or a
/// normalization. A row is the elements that one such reduction folds. A thread
/// group holds it in its registers if it can, so that memory is read once
/// however many reductions there are.
struct RowKey {
  static constexpr llvm::StringLiteral kFamily = "row";
  static constexpr uint32_t kMaxPerThread = 64;

  Expression expression;
  /// Whether the result has one element a row.
  bool perRow = false;
  uint32_t groupSize = 1;
  uint32_t line = 1;
  /// Divides the length of a row.
  uint32_t alignment = 1;
  /// Lines per thread.
  uint32_t unroll = 1;
  uint32_t workgroup = 128;
  Boundary boundary = Boundary::Masked;
  /// Whether the axis is not innermost. Lines then run across the rows,
  /// aligned, and neighbouring threads take neighbouring rows.
  bool across = false;
  /// Whether the thread group holds only a piece of the row at a time, and
  /// rereads the row for each reduction that waits for another.
  bool reread = false;

  void fields(auto &visit) {
    visit("compute", expression);
    visit("per_row", perRow, false);
    visit("across", across, false);
    visit("reread", reread, false);
    visit("group_size", groupSize);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("unroll", unroll, 1u);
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

  ir::BufferCounts buffers() const { return {expression.bufferCount(), 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<RowKey> variants();
};

/// Whether the rows are innermost, and fit the registers of any target's
/// workgroup.
inline bool rowsFitRegisters(const RowShape &rows) {
  return rows.inner == 1 && rows.length <= int64_t{128} * RowKey::kMaxPerThread;
}

/// Whether `rowCandidates` suits `rows`. A row stays with one workgroup, so a
/// few huge ones are better off with reductions that spread over the device.
bool fitOneRowDispatch(const RowShape &rows, const Target &target);

Candidates rowCandidates(Planner &planner, const Fusion &fusion,
                         const RowShape &rows, const Tensor &result);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_REDUCE_ROW_H
