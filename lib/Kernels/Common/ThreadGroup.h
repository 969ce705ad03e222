//===- ThreadGroup.h - Combining values across threads ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_THREADGROUP_H
#define TOSAGPU_KERNELS_COMMON_THREADGROUP_H

#include "KernelIR/Builder.h"

namespace tosagpu {

/// `size` threads of a workgroup, whose ids are `stride` apart. Both are powers
/// of two, and every thread of the workgroup belongs to such a group.
struct ThreadGroup {
  uint32_t size = 1;
  uint32_t stride = 1;

  ir::Value member(ir::Builder &k) const {
    return k.threadId() / stride % size;
  }
  /// The number of this thread's group, counted through the whole grid.
  ir::Value index(ir::Builder &k) const {
    ir::Value thread = k.threadId();
    return k.workgroupId() * (k.localSize() / size) +
           (thread / (size * stride) * stride + thread % stride);
  }
};

using Combiner = llvm::function_ref<ir::Values(llvm::ArrayRef<ir::Value>,
                                               llvm::ArrayRef<ir::Value>)>;

/// Two Combiners, of which the second is for integers.
ir::Values addEach(llvm::ArrayRef<ir::Value> a, llvm::ArrayRef<ir::Value> b);
ir::Values maxEach(llvm::ArrayRef<ir::Value> a, llvm::ArrayRef<ir::Value> b);

ir::Values multiplyEach(llvm::ArrayRef<ir::Value> values, ir::Value factor);

/// Combines the members' states in a fixed order. Every thread must call it,
/// and every member receives the result.
ir::Values reduceGroup(ir::Builder &k, ThreadGroup group, ir::Values state,
                       Combiner combine);

/// Adds up many F32 over a group, each for whichever member wants it. That
/// takes about one shuffle for each, where `reduceGroup` takes five.
class GroupSums {
public:
  /// Every thread must construct it.
  GroupSums(ir::Builder &k, ThreadGroup group,
            llvm::ArrayRef<ir::Value> values);
  /// For sums that each subgroup has made already, and that its threads hold at
  /// `indices`. Together they hold each once. The group is whole subgroups.
  GroupSums(ir::Builder &k, ThreadGroup group, llvm::ArrayRef<ir::Value> values,
            llvm::ArrayRef<ir::Value> indices);
  /// The sum of all members' value number `index`.
  ir::Value total(ir::Value index) const;

private:
  ir::Builder &k;
  ir::Shared memory{};
  /// Where the group's sums start, and the parts that each is still in.
  ir::Value start;
  uint32_t parts = 1;
};

/// Shares out `values`, which every member has: one member calls `use` with
/// each, and with its index.
void shareOut(ir::Builder &k, ThreadGroup group,
              llvm::ArrayRef<ir::Value> values,
              llvm::function_ref<void(ir::Value, ir::Value)> use);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_THREADGROUP_H
