//===- EraseUnused.cpp - Removing what nothing depends on -----------------===//

#include "Transforms/Cleanups.h"

#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace tosagpu;

/// A buffer that is needed keeps all its writers, wherever they stand: one that
/// follows the reader may serve the next iteration, or the next run.
static DenseSet<Operation *> findNeeded(ProgramOp program) {
  DenseSet<Operation *> needed{program};
  DenseSet<Value> buffers;
  SmallVector<Operation *> pending;
  auto need = [&](Operation *op) {
    if (op && needed.insert(op).second)
      pending.push_back(op);
  };
  auto needWriters = [&](Value buffer) {
    if (buffers.insert(buffer).second)
      for (BufferUse use : usesOf(buffer))
        if (use.writes)
          need(use.user);
  };

  need(program.getBody().front().getTerminator());
  // The caller and other functions can read a variable.
  for (VariableOp variable : program.getOps<VariableOp>()) {
    need(variable);
    needWriters(variable);
  }
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    need(op->getParentOp());
    if (auto loop = dyn_cast<WhileOp>(op))
      need(loop.getTest().front().getTerminator());
    for (Value operand : op->getOperands()) {
      need(operand.getDefiningOp());
      needWriters(underlyingBuffer(operand));
    }
  }
  return needed;
}

void tosagpu::eraseUnused(ProgramOp program) {
  DenseSet<Operation *> needed = findNeeded(program);
  program.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (!needed.contains(op))
      op->erase();
  });
}
