//===- Reduce.h - Folding one axis ------------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_REDUCE_REDUCE_H
#define TOSAGPU_KERNELS_REDUCE_REDUCE_H

#include "Kernels/Common/Fusion.h"

namespace tosagpu {

enum class ReduceStrategy : uint8_t {
  /// The axis is innermost. Lines run along it, and neighbours share a row.
  Rows,
  /// Lines run across the axis, and neighbours take neighbouring outputs.
  Columns,
};

/// An argmax in two dispatches passes two tensors from the first to the second.
enum class ArgmaxPhase : uint8_t {
  Whole,
  /// Also writes each split's best value, as an integer of the same rank order.
  Partial,
  /// Also reads the indices that belong to those values.
  Final,
};

/// Reduces [outer, axis, inner] to [outer, splits, inner]. With several splits,
/// as in split-K, a second reduction finishes the work.
struct ReduceKey {
  static constexpr llvm::StringLiteral kFamily = "reduce";

  ReduceOp op = ReduceOp::Sum;
  bool ignoreNan = false;
  ArgmaxPhase phase = ArgmaxPhase::Whole;
  ElementType input = ElementType::F32;
  ElementType output = ElementType::F32;
  ReduceStrategy strategy = ReduceStrategy::Rows;
  /// Threads per output. A single one folds in ascending order.
  uint32_t groupSize = 1;
  uint32_t line = 1;
  /// Divides the innermost extent.
  uint32_t alignment = 1;
  /// Lines that a thread loads per iteration.
  uint32_t unroll = 1;
  uint32_t workgroup = 128;
  Boundary boundary = Boundary::Masked;
  /// Computes the input, unless that is simply loaded.
  Expression prologue;

  void fields(auto &visit) {
    visit("op", op);
    visit("ignore_nan", ignoreNan, false);
    visit("phase", phase, ArgmaxPhase::Whole);
    visit("input", input);
    visit("output", output, input);
    visit("strategy", strategy);
    visit("group_size", groupSize);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("unroll", unroll, 1u);
    visit("workgroup", workgroup);
    visit("boundary", boundary, Boundary::Unchecked);
    visit("prologue", prologue, Expression());
  }

  template <typename T> struct Constants {
    T outer{}, axis{}, inner{}, splits{}, iterations{};

    ConstantList<T> prologue;
    void each(const ReduceKey &key, auto f) {
      f(outer, axis, inner, splits, iterations,
        sized(prologue, key.prologue.constantCount()));
    }
  };

  /// The type in which splits hand over their values.
  ElementType partialType() const;

  ir::BufferCounts buffers() const {
    return {(prologue.empty() ? 1 : prologue.bufferCount()) +
                (phase == ArgmaxPhase::Final),
            phase == ArgmaxPhase::Partial ? 2u : 1u};
  }
  const char *whyInvalid() const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<ReduceKey> variants();
};

struct ReduceProblem {
  ReduceOp op;
  Tensor input, result;
  size_t axis = 0;
  bool ignoreNan = false;
  /// If not empty, computes `input`, which then need not be stored.
  Fusion prologue;
};
Candidates reduceCandidates(Planner &planner, const ReduceProblem &problem);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_REDUCE_REDUCE_H
