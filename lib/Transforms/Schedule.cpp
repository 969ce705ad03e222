//===- Schedule.cpp - Letting independent dispatches share barriers -------===//
//
// An epoch is what lies between two barriers. Each dispatch goes into the
// earliest that its hazards allow, which gives the fewest. It then moves back
// as far as it can without adding one, so that few buffers live longer.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"

using namespace mlir;
using namespace tosagpu;

namespace {
/// The last epoch in which each buffer was touched, and how. Hazards are
/// symmetric, so this also serves for going backwards.
class LastAccesses {
public:
  /// The last epoch with which `op` conflicts, or zero.
  uint32_t lastConflict(DispatchOp op) const {
    uint32_t last = 0;
    for (Value input : op.getInputs())
      last = std::max(last, all.lookup(underlyingBuffer(input)).written);
    for (Value output : op.getOutputs()) {
      Epochs epochs = all.lookup(underlyingBuffer(output));
      last = std::max({last, epochs.read,
                       op.getPartial() ? epochs.writtenWhole : epochs.written});
    }
    return last;
  }

  void add(DispatchOp op, uint32_t epoch) {
    auto raise = [&](uint32_t &last) { last = std::max(last, epoch); };
    for (Value input : op.getInputs())
      raise(all[underlyingBuffer(input)].read);
    for (Value output : op.getOutputs()) {
      Epochs &epochs = all[underlyingBuffer(output)];
      raise(epochs.written);
      if (!op.getPartial())
        raise(epochs.writtenWhole);
    }
  }

private:
  struct Epochs {
    uint32_t read = 0, written = 0, writtenWhole = 0;
  };
  DenseMap<Value, Epochs> all;
};

struct Slot {
  DispatchOp op;
  /// The dispatch's epoch, counted from one.
  uint32_t epoch;
  size_t position;
};
} // namespace

static std::vector<Slot> assignEpochs(ArrayRef<Operation *> run) {
  // A barrier costs about as much as moving these bytes, so larger work gains
  // little from going early, and would only enlarge the arena.
  constexpr uint64_t kMaxEarlyBytes = 4 << 20;
  constexpr uint32_t kMaxEpochsEarly = 256;

  std::vector<Slot> slots;
  std::vector<uint64_t> earlyBytes{0};
  LastAccesses forwards;
  for (Operation *step : run) {
    auto op = dyn_cast<DispatchOp>(step);
    if (!op)
      continue;
    uint32_t earliest = forwards.lastConflict(op) + 1;
    earlyBytes.resize(std::max<size_t>(earlyBytes.size(), earliest + 1));
    uint32_t current = earlyBytes.size() - 1, epoch = current;
    uint64_t bytes = 0;
    for (Value output : op.getOutputs())
      bytes += specOf(output.getType()).bytes();
    while (epoch > earliest && current - epoch < kMaxEpochsEarly &&
           earlyBytes[epoch - 1] + bytes <= kMaxEarlyBytes)
      earlyBytes[--epoch] += bytes;
    forwards.add(op, epoch);
    slots.push_back({op, current, slots.size()});
  }

  uint32_t end = earlyBytes.size();
  LastAccesses backwards;
  for (auto &[op, epoch, position] : llvm::reverse(slots)) {
    epoch = std::min(epoch, end - backwards.lastConflict(op) - 1);
    backwards.add(op, end - epoch);
  }
  return slots;
}

/// `run` is all of `block` from some step up to `end`.
static void schedule(ArrayRef<Operation *> run, Block &block,
                     Block::iterator end) {
  std::vector<Slot> slots = assignEpochs(run);
  auto isEarlier = [](const Slot &a, const Slot &b) {
    return std::tie(a.epoch, a.position) < std::tie(b.epoch, b.position);
  };
  if (!llvm::is_sorted(slots, isEarlier)) {
    llvm::sort(slots, isEarlier);
    DenseSet<Operation *> pending(llvm::from_range, run);
    auto append = [&](auto &self, Operation *op) -> void {
      if (!op || !pending.erase(op))
        return;
      for (Value operand : op->getOperands())
        self(self, operand.getDefiningOp());
      op->moveBefore(&block, end);
    };
    for (const Slot &slot : slots)
      append(append, slot.op);
    for (Operation *op : run)
      append(append, op);
  }

  for (size_t i = 1; i < slots.size(); ++i)
    if (slots[i].epoch != slots[i - 1].epoch) {
      OpBuilder builder(slots[i].op);
      BarrierOp::create(builder, slots[i].op.getLoc());
    }
}

void tosagpu::scheduleDispatches(Block &block) {
  SmallVector<Operation *> run;
  for (Operation &op : block) {
    if (isa<DispatchOp>(op) || op.getNumResults()) {
      run.push_back(&op);
      continue;
    }
    // Barriers, branches and loops order everything by themselves.
    schedule(run, block, op.getIterator());
    run.clear();
    for (Region &region : op.getRegions())
      scheduleDispatches(region.front());
  }
  schedule(run, block, block.end());
}
