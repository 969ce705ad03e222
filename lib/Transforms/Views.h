//===- Views.h - Operations that only rearrange elements --------*- C++ -*-===//
//
// A kernel can often read through them, or write through them, by its strides.
// Their own dispatches are then unused, and are erased after selection.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_TRANSFORMS_VIEWS_H
#define TOSAGPU_TRANSFORMS_VIEWS_H

#include "Launch/Layout.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Operation.h"

namespace tosagpu {

/// The longest chain of views that is followed. Exporters write up to ten, and
/// a limit keeps compiling linear in time.
constexpr size_t kMaxChainLength = 16;

/// The elements of one value, as they lie in `base`.
struct View {
  mlir::Value base;
  Layout layout;
};

inline llvm::ArrayRef<int64_t> shapeOf(mlir::Value value) {
  return llvm::cast<mlir::ShapedType>(value.getType()).getShape();
}
inline int64_t elementsOf(mlir::Value value) {
  return llvm::product_of(shapeOf(value));
}

bool isView(mlir::Operation *op);
/// Whether `op` keeps its first operand's elements, in their order.
bool keepsOrder(mlir::Operation *op);

/// The view of `value` with the earliest base that `suits`, if that is given,
/// or else `value` itself. It goes back through no operation that `hides` its
/// operand.
View findView(mlir::Value value,
              llvm::function_ref<bool(const Layout &)> suits = {},
              llvm::function_ref<bool(mlir::Operation *)> hides = {});

/// The operations that lead from one value to another, the last first. Each is
/// a view, or is elementwise and so may broadcast.
using Path = llvm::SmallVector<mlir::Operation *>;

/// Where the elements at the end of `path` come from, if `value` starts it and
/// lies at `layout`. By default it is dense.
std::optional<Layout> layoutAlong(mlir::Value value,
                                  llvm::ArrayRef<mlir::Operation *> path,
                                  std::optional<Layout> layout = {});

mlir::Value reshape(mlir::OpBuilder &builder, mlir::Value value,
                    llvm::ArrayRef<int64_t> shape, mlir::Location loc);
mlir::Value transposed(mlir::OpBuilder &builder, mlir::Value value,
                       llvm::ArrayRef<int32_t> order, mlir::Location loc);
mlir::Value slice(mlir::ImplicitLocOpBuilder &builder, mlir::Value value,
                  llvm::ArrayRef<int64_t> start, llvm::ArrayRef<int64_t> size);

/// Where a value ends up, if all that happens to it is to be transposed, and
/// concatenated or scattered.
struct Destination {
  View view;
  /// The reshapes and transposes on the way, which then need no lowering.
  llvm::SmallVector<mlir::Operation *> bypassed;
  /// The SCATTER whose input is the view's base, if the value goes into its
  /// table.
  mlir::Operation *scatter = nullptr;
  /// The other input of a CONCAT that is then shuffled, if the view's base has
  /// the elements of the two in turn. Its kernel stores both, as pairs.
  mlir::OpOperand *partner = nullptr;
};

class DestinationFinder {
public:
  /// Only if its producer can write there as fast as to a buffer of its own.
  /// One that works `byRows` takes any runs of whole words, as a move would.
  std::optional<Destination> find(mlir::Value value, bool byRows);
  /// One with a partner, which then has no destination of its own.
  std::optional<Destination> findInterleaved(mlir::Value value);
  /// Notes that a concatenation lies in another, where its inputs then go too.
  void nest(mlir::Operation *concat, const View &place) {
    nested[concat] = place;
  }

private:
  View placeOf(mlir::Value value);

  /// Where each input of a concatenation starts along its axis.
  llvm::DenseMap<mlir::Operation *, Shape> starts;
  llvm::DenseMap<mlir::Operation *, View> nested;
  llvm::DenseSet<mlir::Operation *> interleaved;
};

/// Erases `last` if it is unused, and then likewise what only served it.
void eraseUnusedFrom(mlir::Operation *last);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_VIEWS_H
