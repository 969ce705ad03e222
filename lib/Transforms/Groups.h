//===- Groups.h - Which operations share a kernel ---------------*- C++ -*-===//
//
// A group grows backwards from the one operation whose result it stores. It
// takes in a producer when all that producer's users are in it, so nothing is
// computed twice, but for what Recompute.h clones.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_TRANSFORMS_GROUPS_H
#define TOSAGPU_TRANSFORMS_GROUPS_H

#include "Transforms/Views.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace tosagpu {

struct Group {
  /// Its loads leave six buffers for the anchor's own. Long expressions compile
  /// slowly, above all in an epilogue, which is unrolled for each line of a
  /// tile.
  static constexpr size_t kMaxLoads = kMaxKernelBuffers - 6, kMaxMembers = 24;

  /// In reverse program order, so the root comes first.
  llvm::SetVector<mlir::Operation *> members;
  /// The number of elements in the group's largest values.
  int64_t count = 0;
  /// The rows that it reduces, if any. Values with one element a row are then
  /// members too.
  std::optional<RowShape> rows;
  /// A member with a kernel of its own, of which the others are the epilogue.
  mlir::Operation *anchor = nullptr;
  /// An upper bound on the tensors that it loads.
  size_t loads = 0;
  /// Where the root is stored, unless in a buffer of its own.
  std::optional<Destination> destination;

  mlir::Operation *root() const { return members.front(); }
  /// Whether the group differs from its root lowered alone.
  bool fuses() const { return members.size() > 1 || destination; }
};

/// Returns the groups by their roots. A fusible operation with nothing to fuse
/// is a group by itself. So is a CONCAT that has a destination, and a SLICE
/// that `partsGemv`. It may clone cheap operations, for each of their readers.
llvm::DenseMap<mlir::Operation *, Group> findGroups(mlir::Operation *function,
                                                    const Target &target);

/// Whether `op` is a float MATMUL of so few rows that it is done as a GEMV.
bool isGemv(mlir::Operation *op);
/// Whether `op` is one of several SLICEs that share out the results of a GEMV,
/// as of joined Q, K and V weights. Each is then computed by a GEMV of its own.
bool partsGemv(mlir::Operation *op);

/// The value of a constant whose elements are all the same.
mlir::Attribute splatOf(mlir::Value value);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_GROUPS_H
