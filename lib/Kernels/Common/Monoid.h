//===- Monoid.h - The algebra of a reduction --------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_MONOID_H
#define TOSAGPU_KERNELS_COMMON_MONOID_H

#include "Kernels/Common/Expression.h"
#include "Kernels/Common/ThreadGroup.h"

namespace tosagpu {

/// A state is one value, or for an argmax a rank and the index at which it was
/// found.
struct Monoid {
  ReduceOp op;
  bool ignoreNan;
  /// Of a state's first value.
  ir::Type type;

  ir::Values identity(ir::Builder &k) const;
  ir::Values lift(ir::Value value, ir::Value index) const;
  ir::Values combine(llvm::ArrayRef<ir::Value> a,
                     llvm::ArrayRef<ir::Value> b) const;

  size_t width() const { return op == ReduceOp::Argmax ? 2 : 1; }

  /// Combines state `b` into state number `i` of those laid end to end in
  /// `all`.
  void absorb(ir::Values &all, size_t i, llvm::ArrayRef<ir::Value> b) const {
    auto slot = llvm::MutableArrayRef(all).slice(i * width(), width());
    llvm::copy(combine(slot, b), slot.begin());
  }
  /// Combines each of `states`, laid end to end, across the threads of `group`.
  ir::Values total(ir::Builder &k, ThreadGroup group, ir::Values states) const;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_MONOID_H
