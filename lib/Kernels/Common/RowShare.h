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

/// One thread's lines of a row that a thread group holds together. Values are
/// those of all its lines, end to end.
class RowShare {
public:
  /// `count` lines, dealt out to each thread from the column `origin`. Only the
  /// last `ragged` can pass the row's end.
  RowShare(ir::Builder &k, ThreadGroup group, Line line, ir::Value length,
           ir::Value origin, uint32_t count, uint32_t ragged);

  /// The flat index of each line. Those past the end repeat the last.
  ir::Values firsts(ir::Value row) const;
  /// `values`, with `filler` past the row's end.
  ir::Values masked(llvm::ArrayRef<ir::Value> values, ir::Value filler) const;
  /// Combines this thread's values into `state`.
  ir::Values absorb(const Monoid &monoid, ir::Values state,
                    llvm::ArrayRef<ir::Value> values) const;
  /// Combines the states of the whole thread group.
  ir::Value total(const Monoid &monoid, ir::Values state) const {
    return monoid.total(k, group, std::move(state))[0];
  }

  ir::Values columns;

private:
  ir::Builder &k;
  ThreadGroup group;
  Line line;
  ir::Value length;
  uint32_t whole;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_ROWSHARE_H
