//===- Fusion.h - Building an expression over tensors -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_FUSION_H
#define TOSAGPU_KERNELS_COMMON_FUSION_H

#include "Kernels/Common/Expression.h"

namespace tosagpu {

/// An expression with its constants, and the tensors that it loads.
struct Fusion {
  Expression expression;
  ConstantList<uint32_t> constants;
  llvm::SmallVector<Tensor> inputs;
  /// The `start` of the tensor that a Store step writes.
  int64_t resultStart = 0;

  /// Whether the expression does no more than read a whole tensor in order.
  bool onlyLoads() const {
    return expression.empty() ||
           (expression.steps.size() == 1 && constants.size() == 1 &&
            inputs[0].elements() == constants[0]);
  }
};

/// Each function appends a step and returns its number.
class FusionBuilder {
public:
  /// For a result of `count` elements, or for rows with that many in all.
  explicit FusionBuilder(int64_t count) { fusion.constants = {u32(count)}; }

  uint32_t load(Tensor tensor, Layout layout, bool perRow = false);
  /// As `load`, in groups of up to `widest`, but the address stays the
  /// tensor's. Loads of its parts can then share one buffer of a merged kernel.
  uint32_t loadWhole(Tensor tensor, const Layout &layout, uint32_t widest);
  /// Places the last step's values.
  uint32_t store(Layout layout);
  /// The same, where `layout` leads into the input of a SCATTER into `table`.
  uint32_t scatter(const Layout &layout, const Tensor &indices,
                   const TensorSpec &table);
  /// A load of a matrix whose rows start at `rows`. Its kernel adds the column
  /// itself, unless the `access` is a Splat.
  uint32_t loadRows(Tensor tensor, Layout rows, Access access);
  uint32_t table(const Tensor &tensor);
  uint32_t number(ElementType type, uint64_t bits);
  uint32_t add(const Step &step);
  /// The same bits as another integer type of that size.
  uint32_t as(ElementType type, uint32_t step);

  Fusion fusion;
};

llvm::SmallVector<Tensor> operandsOf(const Fusion &fusion,
                                     const Tensor &result);
/// The line length. Broadcast operands stay cached, so only the others decide.
uint32_t lineOf(const Fusion &fusion, const Tensor &result);
LaunchOptions optionsFor(const Fusion &fusion);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_FUSION_H
