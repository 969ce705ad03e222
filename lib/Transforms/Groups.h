//===- Groups.h - Which operations share a kernel ---------------*- C++ -*-===//
//
// A group grows backwards from the one operation whose result it stores. It
// takes in a producer when all that producer's users are in it, so nothing is
// computed twice.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_TRANSFORMS_GROUPS_H
#define TOSAGPU_TRANSFORMS_GROUPS_H

#include "Transforms/Views.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace tosagpu {

struct Group {
  /// From the last, which is the root, to the first.
  llvm::SetVector<mlir::Operation *> members;
  /// The elements of its largest values.
  int64_t count = 0;
  /// The rows that it reduces, if any. Values with one element a row are then
  /// members too.
  std::optional<RowShape> rows;
  /// A member with a kernel of its own, of which the others are the epilogue.
  mlir::Operation *anchor = nullptr;
  /// Where the root is stored, unless in a buffer of its own.
  std::optional<Destination> destination;

  mlir::Operation *root() const { return members.front(); }
  /// Whether it is more than its root's own rule would make.
  bool fuses() const { return members.size() > 1 || destination; }
};

/// By their roots. An operation that could be in a group, but has no company,
/// is one by itself. So is a CONCAT that has a destination.
llvm::DenseMap<mlir::Operation *, Group> findGroups(mlir::Operation *function,
                                                    const Target &target);

/// The value of a constant whose elements are all the same.
mlir::Attribute splatOf(mlir::Value value);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_GROUPS_H
