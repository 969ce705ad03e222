//===- ElideCopies.cpp - Letting both ends of a copy be one buffer --------===//
//
// Selection copies whenever a value enters or leaves a variable, a loop or a
// branch, and before a scatter changes a table, which is always right. Often
// the producer can write to the copy's output instead, the consumers can read
// its input, or the change can be made in place.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"

#include "mlir/IR/Builders.h"

#include <set>

using namespace mlir;
using namespace tosagpu;

namespace {

/// An operation's number in the order of the text.
using Position = size_t;

/// Where a buffer is used. A variable may have thousands of uses and as many
/// copies, so they are kept in order, and searched.
struct Uses {
  std::set<Position> all, writes;
  bool writtenInParts = false;
  /// Whether it is written from more than constants, or in a branch or a loop.
  bool varies = false;

  void merge(Uses other) {
    if (all.size() < other.all.size())
      std::swap(*this, other);
    all.merge(other.all);
    writes.merge(other.writes);
    writtenInParts |= other.writtenInParts;
    varies |= other.varies;
  }
};

class Elider {
public:
  Elider(ProgramOp program, const DenseSet<Operation *> &copies)
      : copies(copies) {
    number(program);
  }

  void run() {
    // In the program's order, so that the result does not depend on addresses.
    for (Operation *op : ordered)
      if (copies.contains(op))
        elide(cast<DispatchOp>(op));
  }

private:
  /// The positions of an operation and of all that it holds.
  struct Range {
    Position begin, end;
  };

  void number(Operation *op);
  /// The step of `block` at `position`. A branch or a loop stands for those
  /// inside it.
  Range stepAt(Block *block, Position position) const {
    return ranges.at(block->findAncestorOpInBlock(*ordered[position]));
  }
  DispatchOp firstCopyFrom(Value other, AllocOp local) const;
  bool canReplace(AllocOp local, Value other, DispatchOp copy) const;
  void replace(AllocOp local, Value other);
  void erase(DispatchOp copy);
  void elide(DispatchOp copy);

  const DenseSet<Operation *> &copies;
  std::vector<Operation *> ordered;
  DenseMap<Operation *, Range> ranges;
  DenseMap<Value, Uses> uses;
};

} // namespace

void Elider::number(Operation *op) {
  Position position = ordered.size();
  ordered.push_back(op);
  if (!isa<ViewOp>(op))
    for (Value operand : op->getOperands())
      uses[underlyingBuffer(operand)].all.insert(position);
  if (auto dispatch = dyn_cast<DispatchOp>(op)) {
    bool varies =
        !isa<ProgramOp>(op->getParentOp()) ||
        llvm::any_of(dispatch.getInputs(), [&](Value input) {
          Value buffer = underlyingBuffer(input);
          return uses[buffer].varies ||
                 !isa_and_present<AllocOp, ConstantOp>(buffer.getDefiningOp());
        });
    for (Value output : dispatch.getOutputs()) {
      Uses &written = uses[underlyingBuffer(output)];
      written.writes.insert(position);
      written.writtenInParts |= dispatch.getPartial();
      written.varies |= varies;
    }
  }
  for (Region &region : op->getRegions())
    for (Operation &step : region.getOps())
      number(&step);
  ranges[op] = {position, ordered.size()};
}

static bool anyWithin(const std::set<Position> &positions, Position begin,
                      Position end) {
  auto found = positions.lower_bound(begin);
  return found != positions.end() && *found < end;
}

/// The first use of `local`, if that fills it from `other`, in its own block.
DispatchOp Elider::firstCopyFrom(Value other, AllocOp local) const {
  Operation *first = ordered[*uses.at(local).all.begin()];
  bool fills = copies.contains(first) &&
               first->getBlock() == local->getBlock() &&
               underlyingBuffer(first->getOperand(0)) == other;
  return fills ? cast<DispatchOp>(first) : nullptr;
}

/// Whether `other` can replace `local`, the opposite end of `copy`.
bool Elider::canReplace(AllocOp local, Value other, DispatchOp copy) const {
  // `local` must be allocated in the copy's block, so that its whole lifetime
  // lies there.
  Block *block = copy->getBlock();
  if (local->getBlock() != block || local.getResult() == other)
    return false;
  // Partial writes to one buffer have no barriers between them, so two sets of
  // them, which may overlap, cannot share a buffer.
  const Uses &mine = uses.at(local), &theirs = uses.at(other);
  if (mine.writtenInParts && theirs.writtenInParts)
    return false;

  Position begin = stepAt(block, *mine.all.begin()).begin,
           end = stepAt(block, *mine.all.rbegin()).end,
           at = ranges.at(copy).begin;
  if (other == underlyingBuffer(copy.getInputs()[0])) {
    if (begin != at)
      return false;
  } else if (firstCopyFrom(other, local)) {
    // `other` gets its own changed copy back, so it may change in place.
    ++begin;
  } else if (!mine.varies && mayHoist(local, *block)) {
    // In a buffer of its own, this value can be computed once, on loading.
    return false;
  }

  // Before the copy the two differ, so only one may be in use. After it they
  // must stay equal.
  return !anyWithin(theirs.all, begin, at) &&
         !anyWithin(theirs.writes, at + 1, end) &&
         !anyWithin(mine.writes, at + 1, end);
}

void Elider::replace(AllocOp local, Value other) {
  if (Operation *definition = other.getDefiningOp();
      definition && definition->getBlock() == local->getBlock() &&
      ranges[local].begin < ranges[definition].begin) {
    definition->moveBefore(local);
    ranges[definition] = ranges[local];
  }
  uses[other].merge(std::move(uses[local]));
  uses.erase(local);

  OpBuilder builder(local);
  if (other.getType() != local.getType())
    other = ViewOp::create(builder, local.getLoc(), local.getType(), other);
  local.replaceAllUsesWith(other);
  local.erase();
}

void Elider::erase(DispatchOp copy) {
  Position position = ranges[copy].begin;
  for (Value operand : copy.getOperands()) {
    Uses &used = uses[underlyingBuffer(operand)];
    used.all.erase(position);
    used.writes.erase(position);
  }
  copy.erase();
}

void Elider::elide(DispatchOp copy) {
  Value from = underlyingBuffer(copy.getInputs()[0]);
  Value to = underlyingBuffer(copy.getOutputs()[0]);
  for (auto [end, other] : {std::pair(to, from), std::pair(from, to)}) {
    auto local = end.getDefiningOp<AllocOp>();
    if (!local || !canReplace(local, other, copy))
      continue;
    if (DispatchOp first = firstCopyFrom(other, local); first && first != copy)
      erase(first);
    erase(copy);
    // Of two allocations in one block either may stay. Along a chain of copies,
    // the one that has collected all the uses must, or they would move each
    // time.
    auto twin = other.getDefiningOp<AllocOp>();
    if (twin && twin->getBlock() == local->getBlock() &&
        uses[other].all.size() < uses[local].all.size())
      return replace(twin, local);
    return replace(local, other);
  }
}

void tosagpu::elideCopies(ProgramOp program,
                          const DenseSet<Operation *> &copies) {
  Elider(program, copies).run();
}
