//===- RowShare.h - A thread's share of a row -------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_ROWSHARE_H
#define TOSAGPU_KERNELS_COMMON_ROWSHARE_H

#include "Kernels/Common/Expression.h"
#include "Kernels/Common/Monoid.h"
#include "Kernels/Common/Storage.h"
#include "Kernels/Common/ThreadGroup.h"

namespace tosagpu {

inline Monoid monoidOf(const Step &step) {
  return {step.reduction, step.ignoreNan, computeType(step.type)};
}

/// Some lines of a row that a team holds together. Values are those of all the
/// lines, end to end.
class RowShare {
public:
  /// `count` lines, dealt out among the team from the column `origin`. Only the
  /// last `ragged` can pass the row's end.
  RowShare(ir::Builder &k, Team team, Line line, ir::Value length,
           ir::Value origin, uint32_t count, uint32_t ragged);

  /// The flat index of each line. Those past the end repeat the last.
  ir::Values firsts(ir::Value row) const;
  /// With `filler` past the row's end.
  ir::Values masked(llvm::ArrayRef<ir::Value> values, ir::Value filler) const;
  /// Combines this thread's values into `state`.
  ir::Values absorb(const Monoid &monoid, ir::Values state,
                    llvm::ArrayRef<ir::Value> values) const;
  /// Combines the states of the whole team.
  ir::Value total(const Monoid &monoid, ir::Values state) const;
  /// Both, for a row that the team holds whole.
  ir::Value reduce(const Step &step, llvm::ArrayRef<ir::Value> values) const;

  ir::Values columns;

private:
  ir::Builder &k;
  Team team;
  Line line;
  ir::Value length;
  uint32_t whole;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_ROWSHARE_H
