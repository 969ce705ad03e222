//===- OnlineSoftmax.h - From scores to weights, tile by tile ---*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ONLINESOFTMAX_H
#define TOSAGPU_KERNELS_ATTENTION_ONLINESOFTMAX_H

#include "Kernels/Attention/AttentionTile.h"
#include "Kernels/Attention/ScoreExpression.h"
#include "Kernels/Common/ThreadGroup.h"

namespace tosagpu {

/// The scores of a tile that one thread holds.
struct ScoreShare {
  ir::Values rows;
  /// The threads that share each of those rows.
  ThreadGroup group;
  /// Of the lines that are dealt out to them in turn.
  uint32_t line = 1;
  /// Whether each step loads the mask's summary again, which spares registers.
  bool rereadsSummary = false;

  /// Where this thread's line number `i` starts.
  ir::Value columnOf(ir::Builder &k, uint32_t i) const {
    return group.member(k) * line + i * group.size * line;
  }
};

/// A thread's values in each of its rows.
using ByRow = llvm::SmallVector<ir::Values, 4>;

/// Online softmax. The weights are exp(score - maximum), for the maximum so
/// far. When that grows, what has been accumulated is rescaled.
///
/// The state is the maximum of each row, and then this thread's part of each
/// sum.
class OnlineSoftmax {
public:
  OnlineSoftmax(const AttentionTile &tile, ScoreShare given);

  ir::Values initialState() const;

  struct Rescaling {
    /// For each row's accumulators.
    ir::Values factors;
    /// Whether any of them differs from one.
    ir::Value needed;
  };
  /// Turns the products Q K^T of a step into its weights. All threads of a
  /// group call it together, as they do `finish`.
  Rescaling advance(ir::Value step, ByRow &scores,
                    llvm::MutableArrayRef<ir::Value> state) const;

  /// What each row of O is multiplied by before it is stored.
  ir::Values finish(llvm::ArrayRef<ir::Value> state) const;

private:
  /// Applies the expressions and the mask. Returns the factor that is still to
  /// be applied, since an exponential does that for free.
  ir::Value score(size_t row, ir::Value firstKey, ir::Values &products) const;

  ir::Builder &k;
  const AttentionTile &tile;
  const AttentionCore &core;
  ScoreShare share;
  ScoreExpression modify, mask;
  /// Each row's words of the mask's summary.
  ByRow summaries;
};

/// What a row is multiplied by, given the sum of its weights.
ir::Value normalizer(ir::Value sum, bool zeroIfHidden);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ONLINESOFTMAX_H
