//===- WidenLate.cpp - Moving widening casts to their readers -------------===//
//
// A kernel reads through views, but its group stops at them. So the result of a
// cast before a view is stored, in the wide type, while a cast after the view
// fuses into its reader.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

/// A group takes in no operand that it broadcasts.
static bool canFuse(Operation *user, Value operand) {
  return reductionOf(user) ||
         (operatorOf(user) &&
          elementsOf(user->getResult(0)) == elementsOf(operand));
}

/// The views that lead from `cast` to its readers, each after its input. None
/// if some reader could not take the cast into its kernel.
static SmallVector<Operation *> findViews(Operation *cast) {
  constexpr size_t kMaxUses = 64;
  SmallVector<Operation *> found{cast};
  size_t uses = 0;
  for (size_t i = 0; i < found.size(); ++i)
    for (Operation *user : found[i]->getUsers()) {
      if (++uses > kMaxUses || user->getBlock() != cast->getBlock())
        return {};
      if (isView(user))
        found.push_back(user);
      else if (!canFuse(user, found[i]->getResult(0)))
        return {};
    }
  return llvm::to_vector(llvm::drop_begin(found));
}

/// Has the readers of `narrow` cast it as `original` does.
static void castForReaders(Value narrow, Operation *original) {
  OpBuilder builder(narrow.getContext());
  builder.setInsertionPointAfterValue(narrow);
  Operation *cast = builder.clone(*original);
  cast->getResult(0).setType(
      llvm::cast<RankedTensorType>(narrow.getType())
          .clone(getElementTypeOrSelf(original->getResult(0))));
  narrow.replaceUsesWithIf(cast->getResult(0), [](OpOperand &use) {
    return !isView(use.getOwner());
  });
  cast->setOperand(0, narrow);
}

void tosagpu::widenLate(ModuleOp module) {
  DenseSet<Operation *> constants = findConstantOps(module);
  SmallVector<Operation *> casts;
  module.walk([&](Operation *op) {
    if (isWidening(op) && !constants.contains(op))
      casts.push_back(op);
  });
  for (Operation *cast : casts) {
    SmallVector<Operation *> views = findViews(cast);
    if (llvm::all_of(views, keepsOrder))
      continue;
    Value narrow = cast->getOperand(0);
    cast->getResult(0).replaceUsesWithIf(
        narrow, [](OpOperand &use) { return isView(use.getOwner()); });
    for (Operation *view : views) {
      Value result = view->getResult(0);
      result.setType(llvm::cast<RankedTensorType>(result.getType())
                         .clone(getElementTypeOrSelf(narrow)));
      if (!llvm::all_of(result.getUsers(), isView))
        castForReaders(result, cast);
    }
    if (cast->use_empty())
      cast->erase();
  }
}
