//===- ScoreRows.h - From attention's scores S to its weights P -*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_SCOREROWS_H
#define TOSAGPU_KERNELS_ATTENTION_SCOREROWS_H

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/RowShare.h"

namespace tosagpu {

/// The rows of S = Q K^T in which a thread has a share, and their weights P. A
/// round is as many keys as have their scores in registers together.
class ScoreRows {
public:
  virtual ~ScoreRows() = default;

protected:
  using ByRow = llvm::SmallVector<ir::Values, 2>;

  ScoreRows(const Evaluator &evaluator, Line line)
      : evaluator(evaluator), line(line) {}

  virtual RowShare shareOf(ir::Value round) const = 0;
  /// One pass over the keys, which folds this thread's scores into `state`.
  using RoundStep = llvm::function_ref<ir::Values(
      ir::Value round, const ByRow &scores, ir::Values state)>;
  virtual ir::Values forEachRound(ir::Values state, RoundStep step) const = 0;

  /// P, where one round has all the keys.
  ByRow weightsOfWhole(const RowShare &share, const ByRow &scores) const;
  /// The result of each reduction. A pass over the keys completes one, or both
  /// the maximum and the sum of an online softmax.
  ByRow reduceInPasses() const;
  ByRow weightsOfRound(ir::Value round, const ByRow &scores,
                       const ByRow &totals) const {
    return evaluate(round, scores, totals).weights;
  }

  Evaluator evaluator;
  Line line;
  /// This thread's rows, counted through all the batches.
  ir::Values rows;

private:
  /// Given the `totals` of only the first reductions, `next` is the operand of
  /// the one after them, and the weights are garbage.
  struct Progress {
    ByRow weights, next;
  };
  Progress evaluate(ir::Value round, const ByRow &scores,
                    const ByRow &totals) const;
  void reduce(const Step &step, ByRow &totals) const;
  void reduceSoftmax(ByRow &totals) const;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_SCOREROWS_H
