//===- Groups.cpp - Which operations share a kernel -----------------------===//

#include "Transforms/Groups.h"

#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Reduce/Row.h"
#include "Transforms/Operators.h"
#include "Transforms/Recompute.h"
#include "Transforms/Rules/BlockScaled.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"

#include <set>

using namespace mlir;
using namespace tosagpu;

Attribute tosagpu::splatOf(Value value) {
  SplatElementsAttr splat;
  Value base = findView(value).base;
  return matchPattern(base, m_Constant(&splat))
             ? splat.getSplatValue<Attribute>()
             : Attribute();
}

bool tosagpu::isGemv(Operation *op) {
  auto matmul = dyn_cast_if_present<tosa::MatMulOp>(op);
  return matmul &&
         llvm::all_of(op->getOperandTypes(),
                      [](Type type) {
                        return bufferTypeOf(type) &&
                               isFloat(specOf(type).type) &&
                               !servesOnlyInBlocks(specOf(type).type);
                      }) &&
         bufferTypeOf(matmul.getType()) &&
         specOf(matmul.getType()).shape[1] <= MatmulStreamKey::kMaxRows;
}

/// Whether `value` is the result of an operation that `matches`, after work
/// that only it needs.
static bool follows(Value value, function_ref<bool(Operation *)> matches,
                    size_t depth = 0) {
  Operation *op = value.getDefiningOp();
  if (!op || depth > kMaxChainLength / 2 || (depth && !value.hasOneUse()))
    return false;
  auto leadsThere = [&](OpOperand &operand) {
    return elementsOf(operand.get()) == elementsOf(value) &&
           follows(operand.get(), matches, depth + 1);
  };
  return matches(op) || (keepsOrder(op) && leadsThere(op->getOpOperand(0))) ||
         llvm::any_of(broadcastOperands(op), leadsThere);
}

bool tosagpu::partsGemv(Operation *op) {
  if (!isa<tosa::SliceOp>(op) || !isView(op))
    return false;
  Value whole = op->getOperand(0);
  constexpr unsigned kMaxParts = 8;
  if (whole.hasNUsesOrMore(kMaxParts + 1) || !follows(whole, isGemv))
    return false;
  int64_t taken = 0;
  for (Operation *user : whole.getUsers()) {
    if (!isa<tosa::SliceOp>(user))
      return false;
    taken += elementsOf(user->getResult(0));
  }
  return taken <= elementsOf(whole);
}

/// The rows that `op` reduces, if it is a reduction that a row kernel can do.
static std::optional<RowShape> rowsOf(Operation *op) {
  std::optional<Reduction> reduction = reductionOf(op);
  if (!reduction || reduction->op == ReduceOp::Argmax)
    return std::nullopt;
  RowShape rows =
      RowShape::along(cast<ShapedType>(op->getOperand(0).getType()).getShape(),
                      reduction->axis);
  return rows.length > 1 ? std::optional(rows) : std::nullopt;
}

/// Groups with an anchor exclude 64-bit elements: a line of them could read
/// more than kReadSlack past a tensor.
static bool has64BitElements(Operation *op) {
  auto wide = [](Type type) {
    return isa<TensorType>(type) && significantBits(type) > 32;
  };
  return (!isa<AttentionOp>(op) && llvm::any_of(op->getOperandTypes(), wide)) ||
         wide(op->getResult(0).getType());
}

namespace {

/// The producers still to visit. The latest in the block comes first, so that
/// each is visited after all its users.
class Worklist {
public:
  void addProducersOf(Operation *op) {
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && producer->getBlock() == op->getBlock())
        waiting.insert(producer);
  }
  /// Null if there is none.
  Operation *next() {
    return waiting.empty() ? nullptr : waiting.extract(waiting.begin()).value();
  }

private:
  struct IsLater {
    bool operator()(Operation *a, Operation *b) const {
      return a != b && b->isBeforeInBlock(a);
    }
  };
  std::set<Operation *, IsLater> waiting;
};

class GroupBuilder {
public:
  GroupBuilder(const DenseSet<Operation *> &constants,
               std::optional<RowShape> rows)
      : constants(constants), group{.rows = rows} {}

  /// Returns an empty group if `root` cannot be fused, or if `rows` were given
  /// and too few reductions of them were found.
  Group grow(Operation *root) && {
    const std::optional<RowShape> &rows = group.rows;
    bool anchors = !rows && (isAnchor(root) || isPlaceable(root)) &&
                   root->getNumResults() == 1 &&
                   bufferTypeOf(root->getResult(0).getType()) &&
                   !has64BitElements(root);
    if (!isElementwise(root) && !(rows && rowsOf(root) == rows) && !anchors)
      return {};
    int64_t stored = elementsOf(root->getResult(0));
    group.count = rows ? rows->elements() : stored;
    if (stored != group.count && stored != rows->rows())
      return {};
    admit(root);
    for (Operation *op;
         group.members.size() < Group::kMaxMembers && (op = producers.next());)
      if (mayJoin(op))
        admit(op);
    if (!rows)
      return std::move(group);
    // A single reduction of long rows, whose result is all that is stored, is
    // better left to the reduce kernel, which can spread a row over the device.
    unsigned fewest = rowsFitRegisters(*rows) || stored == group.count ? 1 : 2;
    return reductions < fewest ? Group() : std::move(group);
  }

private:
  static bool isElementwise(Operation *op) {
    std::optional<Operator> described = operatorOf(op);
    return described && whyUnsupported(op, *described).empty();
  }

  static bool isAnchor(Operation *op) {
    std::optional<Reduction> reduction = reductionOf(op);
    return (reduction && reduction->op != ReduceOp::Argmax) ||
           isBlockScaledMatmul(op) ||
           isa<AttentionOp, tosa::MatMulOp, tosa::Conv2DOp, tosa::Conv3DOp,
               tosa::DepthwiseConv2DOp, tosa::TransposeConv2DOp,
               tosa::MaxPool2dOp, tosa::AvgPool2dOp>(op);
  }

  /// Whether `op` takes no epilogue, but can store its result into a view.
  static bool isPlaceable(Operation *op) {
    if (auto pad = dyn_cast<tosa::PadOp>(op))
      return pad.getInput1().getType() != pad.getType();
    return isa<tosa::GatherOp, tosa::ResizeOp>(op);
  }

  /// Whether `use` sees its value element by element, or one element a row.
  bool isAligned(OpOperand &use) const {
    Operation *user = use.getOwner();
    if (!group.members.contains(user) || user == group.anchor ||
        (isa<tosa::TableOp>(user) && use.getOperandNumber() == 1))
      return false;
    auto given = cast<ShapedType>(use.get().getType()),
         wanted = cast<ShapedType>(user->getResult(0).getType());
    if (reductionOf(user) || given.getNumElements() == wanted.getNumElements())
      return true;
    if (!group.rows || wanted.getNumElements() != group.count ||
        given.getNumElements() != group.rows->rows())
      return false;
    Walk walk =
        collapse(wanted.getShape(),
                 {broadcastStrides(given.getShape(), wanted.getRank())});
    bool spreadsInnermost = walk[0].strides[0] == 0;
    return walk[!spreadsInnermost].extent == group.rows->length &&
           (spreadsInnermost ? 1 : walk[0].extent) == group.rows->inner;
  }

  bool mayJoin(Operation *op) const {
    // What follows from constants is better computed once, by itself.
    if (op->getNumResults() != 1 ||
        constants.contains(op) != constants.contains(group.root()) ||
        !isa<TensorType>(op->getResult(0).getType()) ||
        !bufferTypeOf(op->getResult(0).getType()) ||
        !llvm::all_of(op->getUses(),
                      [&](OpOperand &use) { return isAligned(use); }))
      return false;
    if (keepsOrder(op))
      return true;
    // A matmul that this group cannot take should not have to store wide
    // results.
    if ((group.anchor || group.rows) && isa<tosa::CastOp>(op) &&
        significantBits(op->getResult(0).getType()) <
            significantBits(op->getOperand(0).getType()) &&
        follows(op->getResult(0), llvm::IsaPred<tosa::MatMulOp, AttentionOp>))
      return false;
    if (isElementwise(op))
      return group.loads + loadsOf(op) <= Group::kMaxLoads &&
             !(group.anchor && has64BitElements(op));
    if (group.rows)
      return rowsOf(op) == group.rows;
    return !group.anchor && isAnchor(op) && !has64BitElements(op) &&
           group.loads + termsOf(op) <= Group::kMaxLoads &&
           llvm::none_of(group.members, has64BitElements);
  }

  /// An attention's terms count as loads of its epilogue.
  static size_t termsOf(Operation *op) {
    return isa<AttentionOp>(op) ? op->getNumOperands() - 3 : 0;
  }

  static size_t loadsOf(Operation *op) {
    return llvm::count_if(op->getOperands(), [&](Value operand) {
      return isa<TensorType>(operand.getType()) &&
             (!splatOf(operand) || isa<tosa::TableOp>(op));
    });
  }

  void admit(Operation *op) {
    group.members.insert(op);
    group.loads -=
        std::distance(op->use_begin(), op->use_end()) * (op != group.root());
    if (!group.rows && (isAnchor(op) || isPlaceable(op))) {
      group.anchor = op;
      group.loads += termsOf(op);
      return;
    }
    group.loads += loadsOf(op);
    reductions += reductionOf(op).has_value();
    producers.addProducersOf(op);
  }

  const DenseSet<Operation *> &constants;
  Group group;
  Worklist producers;
  unsigned reductions = 0;
};

} // namespace

/// The rows that a group at `root` might reduce: short ones first, and
/// otherwise the nearest. A broadcast alone does not tell, as it may be that of
/// a bias.
static SmallVector<RowShape, 2> findRows(Operation *root,
                                         const Target &target) {
  SmallVector<RowShape, 2> found;
  SmallPtrSet<Operation *, 16> seen;
  auto isSeen = [&](Operation *op) { return seen.contains(op); };
  Worklist producers;
  for (Operation *op = root; op && seen.size() < 2 * Group::kMaxMembers;
       op = producers.next()) {
    if (op != root && !llvm::all_of(op->getUsers(), isSeen))
      continue;
    if (std::optional<RowShape> rows = rowsOf(op)) {
      if (!llvm::is_contained(found, *rows) && fitOneRowDispatch(*rows, target))
        found.insert(rowsFitRegisters(*rows)
                         ? llvm::find_if_not(found, rowsFitRegisters)
                         : found.end(),
                     *rows);
    } else if (!operatorOf(op) && (op == root || !keepsOrder(op))) {
      continue;
    }
    seen.insert(op);
    producers.addProducersOf(op);
  }
  return found;
}

static Group growGroup(Operation *root, const DenseSet<Operation *> &constants,
                       const Target &target) {
  auto fusesSeveral = [](const Group &group) {
    return llvm::count_if(group.members, std::not_fn(keepsOrder)) > 1;
  };
  for (const RowShape &rows : findRows(root, target))
    if (Group group = GroupBuilder(constants, rows).grow(root);
        fusesSeveral(group))
      return group;
  Group group = GroupBuilder(constants, std::nullopt).grow(root);
  if (!fusesSeveral(group))
    group.members.remove_if(keepsOrder);
  return group;
}

static DenseMap<Operation *, Group>
growGroups(Operation *function, const DenseSet<Operation *> &constants,
           const Target &target) {
  DenseSet<Operation *> taken;
  DenseMap<Operation *, Group> groups;
  DestinationFinder destinations;
  function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (taken.contains(op) || isa_and_present<AttentionOp>(op->getParentOp()))
      return;
    bool concatenates = isa<tosa::ConcatOp>(op);
    Group group = concatenates ? Group() : growGroup(op, constants, target);
    if (partsGemv(op)) {
      group.members.insert(op);
      group.count = elementsOf(op->getResult(0));
    }
    if (group.members.empty() && !concatenates)
      return;
    if (isa_and_present<tosa::Conv2DOp, tosa::DepthwiseConv2DOp>(
            group.anchor) &&
        group.loads < Group::kMaxLoads && !constants.contains(op))
      group.destination = destinations.findInterleaved(op->getResult(0));
    if (!group.destination)
      group.destination =
          destinations.find(op->getResult(0), group.rows.has_value());
    // What follows from constants must not share a buffer with what does not.
    if (group.destination &&
        constants.contains(op) !=
            constants.contains(group.destination->view.base.getDefiningOp()))
      group.destination.reset();
    // The indices take a buffer.
    if (group.destination && group.destination->scatter &&
        group.loads >= Group::kMaxLoads)
      group.destination.reset();
    if (concatenates) {
      if (!group.destination)
        return;
      destinations.nest(op, group.destination->view);
      group.members.insert(op);
    }
    taken.insert_range(group.members);
    groups[op] = std::move(group);
  });
  return groups;
}

DenseMap<Operation *, Group> tosagpu::findGroups(Operation *function,
                                                 const Target &target) {
  // What is recomputed may leave its own producer with several readers.
  constexpr int kMaxRounds = 3;
  DenseSet<Operation *> constants = findConstantOps(function);
  DenseMap<Operation *, Group> groups = growGroups(function, constants, target);
  for (int i = 0; i < kMaxRounds && recompute(function, groups, constants);
       ++i) {
    constants = findConstantOps(function);
    groups = growGroups(function, constants, target);
  }
  return groups;
}
