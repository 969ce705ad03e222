//===- Recompute.cpp - Repeating cheap work in its readers ----------------===//
//
// A residual sum that is no epilogue is read by a norm, and by the epilogue
// that adds the next residual. Adding it in both moves four tensors in place of
// five, and saves a dispatch. Likewise, each pass of a norm over long rows can
// widen its input and subtract the mean by itself.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Recompute.h"

#include "Transforms/Operators.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace tosagpu;

using Homes = DenseMap<Operation *, const Group *>;

namespace {
struct Repetition {
  /// The last first, as in a group.
  ArrayRef<Operation *> work;
  llvm::SmallSetVector<const Group *, 2> readers;
  /// The tensors that the work reads.
  size_t loads = 0;
};
} // namespace

/// The part of `group` that its readers could do instead, if any.
static ArrayRef<Operation *> cheapWorkOf(const Group &group) {
  constexpr int64_t kMaxOperators = 2;
  // GEMVs would each do it again, and save next to nothing.
  constexpr int64_t kFewElements = 1 << 16;
  ArrayRef<Operation *> members = group.members.getArrayRef();
  if (elementsOf(group.root()->getResult(0)) <= kFewElements)
    return {};
  if (isWidening(group.root()))
    return members.take_front();
  auto isCheap = [](Operation *op) {
    return keepsOrder(op) || isa<tosa::AddOp, tosa::SubOp, tosa::CastOp>(op);
  };
  return !group.destination && llvm::all_of(members, isCheap) &&
                 llvm::count_if(members, std::not_fn(keepsOrder)) <=
                     kMaxOperators
             ? members
             : ArrayRef<Operation *>();
}

/// A reduction's prologue reaches through a reshape, though its group does not.
static Operation *pastReshape(Operation *user) {
  return keepsOrder(user) && user->hasOneUse() &&
                 reductionOf(*user->user_begin())
             ? *user->user_begin()
             : user;
}

static std::optional<Repetition> plan(const Group &group, const Homes &homes,
                                      const DenseSet<Operation *> &constants) {
  Repetition found{cheapWorkOf(group)};
  if (found.work.empty())
    return std::nullopt;
  llvm::SmallSetVector<Value, 4> inputs;
  for (Operation *op : found.work)
    for (Value operand : op->getOperands())
      if (isa<TensorType>(operand.getType()) && !splatOf(operand) &&
          !llvm::is_contained(found.work, operand.getDefiningOp()))
        inputs.insert(operand);

  found.loads = inputs.size();

  Value result = group.root()->getResult(0);
  // A kernel with an anchor takes no 64-bit elements.
  auto isWide = [](Value value) {
    return significantBits(value.getType()) > 32;
  };
  if (isWide(result) || llvm::any_of(inputs, isWide))
    return std::nullopt;
  for (Operation *user : result.getUsers()) {
    user = pastReshape(user);
    const Group *reader = homes.lookup(user);
    // A reduction does the work as its prologue.
    bool isPrologue = reader && user == reader->anchor && reductionOf(user);
    if (!reader || user->getBlock() != result.getParentBlock() ||
        constants.contains(user) != constants.contains(group.root()))
      return std::nullopt;
    if (!isPrologue && (user == reader->anchor || partsGemv(user) ||
                        reader->count != elementsOf(result)))
      return std::nullopt;
    found.readers.insert(reader);
  }

  uint64_t loaded = 0, stored = specOf(result.getType()).bytes(),
           readers = found.readers.size();
  for (Value input : inputs)
    loaded += specOf(input.getType()).bytes();
  uint64_t bytesIfRepeated = readers * loaded,
           bytesIfStored = loaded + stored + readers * stored;
  if (readers < 2 || bytesIfRepeated >= bytesIfStored)
    return std::nullopt;
  return found;
}

bool tosagpu::recompute(Operation *function,
                        const DenseMap<Operation *, Group> &groups,
                        const DenseSet<Operation *> &constants) {
  Homes homes;
  for (const Group &group : llvm::make_second_range(groups))
    for (Operation *op : group.members)
      homes[op] = &group;

  // Clones have no home yet, so what they read waits for the next round.
  SmallVector<Repetition> planned;
  DenseSet<const Group *> repeated;
  DenseMap<const Group *, size_t> addedLoads, addedMembers;
  function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    auto group = groups.find(op);
    std::optional<Repetition> found =
        group == groups.end() ? std::nullopt
                              : plan(group->second, homes, constants);
    auto hasRoom = [&](const Group *reader) {
      return !repeated.contains(reader) &&
             reader->loads + addedLoads[reader] + found->loads <=
                 Group::kMaxLoads &&
             reader->members.size() + addedMembers[reader] +
                     found->work.size() <
                 Group::kMaxMembers;
    };
    if (!found || !llvm::all_of(found->readers, hasRoom))
      return;
    for (const Group *reader : found->readers) {
      addedLoads[reader] += found->loads;
      addedMembers[reader] += found->work.size();
    }
    repeated.insert(&group->second);
    planned.push_back(std::move(*found));
  });

  for (const auto &[work, readers, loads] : planned)
    for (const Group *reader : llvm::drop_end(readers)) {
      OpBuilder builder(work.front());
      IRMapping clones;
      for (Operation *op : llvm::reverse(work))
        builder.clone(*op, clones);
      Value result = work.front()->getResult(0);
      result.replaceUsesWithIf(clones.lookup(result), [&](OpOperand &use) {
        return homes.lookup(pastReshape(use.getOwner())) == reader;
      });
    }
  return !planned.empty();
}
