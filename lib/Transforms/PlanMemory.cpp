//===- PlanMemory.cpp - Barriers and arena offsets ------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Arena.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Passes.h"

#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace tosagpu;

namespace {

/// Numbers the epochs in the order of the text, and finds those in which each
/// allocation is in use.
class Lifetimes {
public:
  void visit(Block &block);

  llvm::MapVector<AllocOp, ArenaBuffer> buffers;

private:
  void visitRegions(Operation &op);
  void use(AllocOp alloc, uint32_t since);

  uint32_t epoch = 0;
};

} // namespace

static AllocOp allocationOf(Value buffer) {
  return underlyingBuffer(buffer).getDefiningOp<AllocOp>();
}

void Lifetimes::use(AllocOp alloc, uint32_t since) {
  ArenaBuffer &buffer = buffers[alloc];
  buffer.first = std::min(buffer.first, since);
  buffer.last = epoch;
}

void Lifetimes::visit(Block &block) {
  for (Operation &op : block) {
    epoch += isa<BarrierOp>(op);
    if (auto alloc = dyn_cast<AllocOp>(op))
      buffers[alloc] = {specOf(alloc.getType()).bytes(), /*first=*/UINT32_MAX};
    if (isa<ViewOp>(op))
      continue;
    for (Value operand : op.getOperands())
      if (AllocOp alloc = allocationOf(operand))
        use(alloc, epoch);
    if (op.getNumRegions())
      visitRegions(op);
  }
}

void Lifetimes::visitRegions(Operation &op) {
  uint32_t entry = epoch + 1;
  for (Region &region : op.getRegions()) {
    ++epoch;
    visit(region.front());
  }
  // What a loop uses from outside it, the next iteration may use again.
  if (isa<WhileOp>(op))
    op.walk([&](Operation *step) {
      for (Value operand : step->getOperands())
        if (AllocOp alloc = allocationOf(operand);
            alloc && !op.isAncestor(alloc))
          use(alloc, entry);
    });
  ++epoch;
}

static void placeBuffers(ProgramOp program) {
  Lifetimes lifetimes;
  lifetimes.visit(program.getBody().front());

  auto buffers = llvm::to_vector(llvm::make_second_range(lifetimes.buffers));
  program.setArenaBytes(placeInArena(buffers));
  for (auto [alloc, buffer] :
       llvm::zip_equal(llvm::make_first_range(lifetimes.buffers), buffers))
    alloc.setOffset(buffer.offset);
}

void tosagpu::planMemory(ModuleOp module) {
  for (ProgramOp program : module.getOps<ProgramOp>()) {
    if (program.getArenaBytes())
      continue;
    scheduleDispatches(program.getBody().front());
    placeBuffers(program);
  }
}
