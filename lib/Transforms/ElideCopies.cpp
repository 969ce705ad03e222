//===- ElideCopies.cpp - Letting both ends of a copy be one buffer --------===//
//
// Selection copies whenever a value enters or leaves a variable, a loop or a
// branch, which is always right. Often the producer can write to the copy's
// output instead, or the consumers can read its input.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace tosagpu;

/// The uses within `block`. A branch or a loop stands for those inside it.
static SmallVector<BufferUse> usesIn(Block *block, Value buffer) {
  SmallVector<BufferUse> uses;
  for (BufferUse use : usesOf(buffer))
    if (Operation *step = block->findAncestorOpInBlock(*use.user))
      uses.push_back({step, use.writes});
  return uses;
}

static bool isWrittenInParts(Value buffer) {
  return llvm::any_of(usesOf(buffer), [](BufferUse use) {
    return use.writes && cast<DispatchOp>(use.user).getPartial();
  });
}

/// Whether `other` can replace `local`, the opposite end of `copy`.
static bool canReplace(AllocOp local, Value other, DispatchOp copy) {
  // `local` must be allocated in the copy's block, so that its whole lifetime
  // lies there.
  Block *block = copy->getBlock();
  if (local->getBlock() != block)
    return false;
  // Partial writes to one buffer have no barriers between them, so two sets of
  // them, which may overlap, cannot share a buffer.
  if (isWrittenInParts(local) && isWrittenInParts(other))
    return false;

  SmallVector<BufferUse> mine = usesIn(block, local),
                         theirs = usesIn(block, other);
  auto [earliest, latest] =
      std::ranges::minmax(mine, [](BufferUse a, BufferUse b) {
        return a.user->isBeforeInBlock(b.user);
      });
  Operation *first = earliest.user, *last = latest.user;
  if (other == underlyingBuffer(copy.getInputs()[0]) && first != copy)
    return false;

  // Before the copy the two differ, so only one may be in use. After it they
  // must stay equal.
  auto interferes = [&](BufferUse use) {
    return !use.user->isBeforeInBlock(first) && use.user->isBeforeInBlock(copy);
  };
  auto diverges = [&](BufferUse use) {
    return use.writes && copy->isBeforeInBlock(use.user) &&
           !last->isBeforeInBlock(use.user);
  };
  return llvm::none_of(theirs, interferes) && llvm::none_of(theirs, diverges) &&
         llvm::none_of(mine, diverges);
}

static void replace(AllocOp local, Value other) {
  if (Operation *definition = other.getDefiningOp();
      definition && definition->getBlock() == local->getBlock() &&
      local->isBeforeInBlock(definition))
    definition->moveBefore(local);
  OpBuilder builder(local);
  if (other.getType() != local.getType())
    other = ViewOp::create(builder, local.getLoc(), local.getType(), other);
  local.replaceAllUsesWith(other);
  local.erase();
}

static void elide(DispatchOp copy) {
  Value from = underlyingBuffer(copy.getInputs()[0]);
  Value to = underlyingBuffer(copy.getOutputs()[0]);
  for (auto [end, other] : {std::pair(to, from), std::pair(from, to)}) {
    auto local = end.getDefiningOp<AllocOp>();
    if (local && canReplace(local, other, copy)) {
      copy.erase();
      return replace(local, other);
    }
  }
}

void tosagpu::elideCopies(ProgramOp program,
                          const DenseSet<Operation *> &copies) {
  // In the program's order, so that the result does not depend on addresses.
  SmallVector<DispatchOp> ordered;
  program.walk([&](DispatchOp dispatch) {
    if (copies.contains(dispatch))
      ordered.push_back(dispatch);
  });
  llvm::for_each(ordered, elide);
}
