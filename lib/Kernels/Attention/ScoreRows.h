//===- ScoreRows.h - From scores to weights ---------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_SCOREROWS_H
#define TOSAGPU_KERNELS_ATTENTION_SCOREROWS_H

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/RowShare.h"

namespace tosagpu {

/// The rows of an attention's scores in which a thread has a share. A round is
/// as many keys as have their scores in registers together.
class ScoreRows {
public:
  virtual ~ScoreRows() = default;

protected:
  using ByRow = llvm::SmallVector<ir::Values, 2>;

  ScoreRows(const Evaluator &evaluator, Line line)
      : evaluator(evaluator), line(line) {}

  virtual ir::Value rounds() const = 0;
  virtual RowShare shareOf(ir::Value round) const = 0;
  /// This thread's scores in a round. A pass asks for each round in turn.
  virtual ByRow score(ir::Value round) const = 0;

  /// Where one round has all the keys.
  ByRow weightsOfWhole(const RowShare &share, const ByRow &scores) const;
  /// The result of each reduction. A pass over the keys completes one, or both
  /// of a softmax.
  ByRow reduceInPasses() const;
  ByRow weightsOfRound(ir::Value round, const ByRow &scores,
                       const ByRow &totals) const {
    return evaluate(round, scores, totals).weights;
  }

  Evaluator evaluator;
  Line line;
  /// Counted through all the batches.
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
