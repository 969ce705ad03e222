//===- WidenLate.cpp - Moving widening casts to their readers -------------===//
//
// A kernel reads through views, but its group stops at them. A cast before a
// view would so be stored in the wide type, and after it is free.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace tosagpu;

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
      else if (!operatorOf(user) && !reductionOf(user))
        return {};
    }
  return llvm::to_vector(llvm::drop_begin(found));
}

/// Has the readers of `narrow` cast it as `model` does.
static void castForReaders(Value narrow, Operation *model) {
  OpBuilder builder(narrow.getContext());
  builder.setInsertionPointAfterValue(narrow);
  Operation *cast = builder.clone(*model);
  cast->getResult(0).setType(
      llvm::cast<RankedTensorType>(narrow.getType())
          .clone(getElementTypeOrSelf(model->getResult(0))));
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
