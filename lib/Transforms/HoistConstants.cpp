//===- HoistConstants.cpp - Computing from constants only once ------------===//

#include "Transforms/Cleanups.h"

#include "Launch/Candidate.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace tosagpu;

static uint64_t bytesOf(ValueRange buffers) {
  uint64_t bytes = 0;
  for (Value buffer : buffers)
    bytes += specOf(buffer.getType()).bytes();
  return bytes;
}

bool tosagpu::mayHoist(Value buffer, Block &body) {
  if (!buffer.getDefiningOp<AllocOp>())
    return buffer.getDefiningOp<ConstantOp>() != nullptr;
  uint64_t inputBytes = 0;
  for (BufferUse use : usesOf(buffer)) {
    if (!use.writes)
      continue;
    if (use.user->getBlock() != &body)
      return false;
    inputBytes += bytesOf(cast<DispatchOp>(use.user).getInputs());
  }
  return isWorthKeeping(bytesOf(buffer), inputBytes);
}

/// A dispatch that touches a buffer which varies between runs cannot be
/// hoisted, and every buffer that it writes then varies too.
static SmallVector<DispatchOp> findHoistable(Block &body) {
  DenseSet<Value> visited, read;
  llvm::SetVector<Value> varying;
  for (DispatchOp dispatch : body.getOps<DispatchOp>()) {
    // A buffer that is reused has no one value that setup could leave in it.
    for (Value output : dispatch.getOutputs())
      if (Value buffer = underlyingBuffer(output); read.contains(buffer))
        varying.insert(buffer);
    read.insert_range(llvm::map_range(dispatch.getInputs(), underlyingBuffer));
    for (Value operand : dispatch.getOperands())
      if (Value buffer = underlyingBuffer(operand);
          visited.insert(buffer).second && !mayHoist(buffer, body))
        varying.insert(buffer);
  }

  DenseSet<Operation *> staying;
  for (size_t i = 0; i < varying.size(); ++i)
    for (BufferUse use : usesOf(varying[i]))
      if (auto dispatch = dyn_cast<DispatchOp>(use.user);
          dispatch && staying.insert(dispatch).second)
        for (Value output : dispatch.getOutputs())
          varying.insert(underlyingBuffer(output));
  return llvm::filter_to_vector(
      body.getOps<DispatchOp>(),
      [&](DispatchOp dispatch) { return !staying.contains(dispatch); });
}

void tosagpu::hoistConstantWork(ProgramOp program) {
  Block &body = program.getBody().front();
  SmallVector<DispatchOp> hoisted = findHoistable(body);
  DenseSet<Value> known;
  for (DispatchOp dispatch : hoisted)
    for (Value output : dispatch.getOutputs())
      known.insert(underlyingBuffer(output));
  auto isKnown = [&](Value buffer) {
    buffer = underlyingBuffer(buffer);
    return known.contains(buffer) || buffer.getDefiningOp<ConstantOp>();
  };
  if (hoisted.empty())
    return;

  auto builder = OpBuilder::atBlockBegin(&body);
  auto setup = SetupOp::create(builder, program.getLoc());
  Block &steps = setup.getSteps().emplaceBlock();
  for (DispatchOp dispatch : hoisted)
    dispatch->moveBefore(&steps, steps.end());
  for (Operation &op : llvm::make_early_inc_range(llvm::drop_begin(body)))
    if (op.getNumResults() == 1 && isKnown(op.getResult(0)))
      op.moveBefore(setup);

  // What a run reads must outlast the arena's reuse.
  for (AllocOp alloc : llvm::make_early_inc_range(body.getOps<AllocOp>())) {
    if (!known.contains(alloc) ||
        llvm::all_of(usesOf(alloc), [&](BufferUse use) {
          return use.user->getParentOp() == setup;
        }))
      continue;
    builder.setInsertionPoint(alloc);
    alloc.replaceAllUsesWith(
        DerivedOp::create(builder, alloc.getLoc(), alloc.getType())
            .getResult());
    alloc.erase();
  }
}
