//===- Elementwise.h - Expressions as kernels of their own ------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ELEMENTWISE_ELEMENTWISE_H
#define TOSAGPU_KERNELS_ELEMENTWISE_ELEMENTWISE_H

#include "Kernels/Common/Fusion.h"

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

  ir::BufferCounts buffers() const { return {expression.bufferCount(), 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<ElementwiseKey> variants();
};

Candidates elementwiseCandidates(Planner &planner, const Fusion &fusion,
                                 const Tensor &result);

/// Zeroes the counters or the accumulators that the splits of a split-K share.
Candidates zeroFillCandidates(Planner &planner, const Tensor &tensor);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ELEMENTWISE_ELEMENTWISE_H
