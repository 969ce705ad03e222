//===- SinkTransposes.cpp - Bringing transposes to their inverses ---------===//
//
// Exporters wrap each convolution in transposes, with elementwise operations
// between them. Pushing each transpose past those brings it to its inverse.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <numeric>

using namespace mlir;
using namespace tosagpu;

static Shape permutationOf(tosa::TransposeOp op) {
  return Shape(op.getPerms().begin(), op.getPerms().end());
}

static RankedTensorType permuted(Type type, ArrayRef<int64_t> permutation) {
  auto tensor = cast<RankedTensorType>(type);
  return tensor.clone(applyPermutation(tensor.getShape(), permutation));
}

/// How many of an operation's operands, from the first, have its result's axes.
/// Zero if it cannot work in another order of axes.
static unsigned shapedOperands(Operation *op) {
  if (std::optional<Reduction> reduction = reductionOf(op))
    return reduction->op != ReduceOp::Argmax;
  if (isa<tosa::PadOp>(op))
    return 1;
  if (isa<tosa::ConcatOp>(op))
    return op->getNumOperands();
  auto rescale = dyn_cast<tosa::RescaleOp>(op);
  return rescale && rescale.getPerChannel() ? 0 : broadcastOperands(op).size();
}

/// How many uses a search around one operation looks at. A value may have
/// thousands, and a limit keeps compiling linear in time.
static constexpr size_t kMaxUses = 64;

namespace {

class Sinker {
public:
  explicit Sinker(ModuleOp module)
      : constants(findConstantOps(module)), builder(module.getContext()) {}

  void visit(Operation *op) {
    builder.setInsertionPoint(op);
    if (auto outer = dyn_cast<tosa::TransposeOp>(op)) {
      if (outer.getInput1().getDefiningOp<tosa::TransposeOp>())
        outer.replaceAllUsesWith(
            transpose(outer.getInput1(), permutationOf(outer), outer.getLoc()));
    } else if (auto view = dyn_cast<tosa::ReshapeOp>(op)) {
      if (!sinkPastShuffle(view))
        sinkPastUnitAxes(view);
    } else if (auto part = dyn_cast<tosa::SliceOp>(op)) {
      sinkPastSlice(part);
    } else if (unsigned count = shapedOperands(op);
               count && !constants.contains(op)) {
      sinkPast(op, op->getOpOperands().take_front(count));
    }
  }

private:
  Value transpose(Value value, Shape permutation, Location loc) {
    if (auto inner = value.getDefiningOp<tosa::TransposeOp>()) {
      permutation = Shape(ArrayRef(
          applyPermutation(ArrayRef(permutationOf(inner)), permutation)));
      value = inner.getInput1();
    }
    if (isIdentityPermutation(permutation))
      return value;
    auto op = tosa::TransposeOp::create(
        builder, loc, permuted(value.getType(), permutation), value,
        llvm::to_vector_of<int32_t>(permutation));
    if (constants.contains(value.getDefiningOp()))
      constants.insert(op);
    return op;
  }

  /// The transpose that gives `value`, if it takes the stored rows apart.
  tosa::TransposeOp turnedRows(Value value) const {
    auto op = value.getDefiningOp<tosa::TransposeOp>();
    return op && !constants.contains(op) && !keepsOrder(op) &&
                   op.getPerms().back() + 1 != op.getType().getRank()
               ? op
               : nullptr;
  }

  /// Only a slice of the axis that is stored last, such as a split of channels.
  void sinkPastSlice(tosa::SliceOp op) {
    tosa::TransposeOp sunk = turnedRows(op.getInput1());
    if (!sunk)
      return;
    Shape permutation = permutationOf(sunk);
    SmallVector<int64_t> inverse = invertPermutationVector(permutation),
                         size = applyPermutation(shapeOf(op), inverse),
                         start = applyPermutation(
                             ArrayRef(*constantIntegers(op.getStart())),
                             inverse);
    if (ArrayRef(size).drop_back() != shapeOf(sunk.getInput1()).drop_back())
      return;
    ImplicitLocOpBuilder here(op.getLoc(), builder);
    op.replaceAllUsesWith(transpose(slice(here, sunk.getInput1(), start, size),
                                    permutation, sunk.getLoc()));
    op.erase();
  }

  /// A channel shuffle splits the axis that is stored last in two, swaps those,
  /// and joins them again in `joined`.
  bool sinkPastShuffle(tosa::ReshapeOp joined) {
    auto swap = joined.getInput1().getDefiningOp<tosa::TransposeOp>();
    auto split =
        swap ? swap.getInput1().getDefiningOp<tosa::ReshapeOp>() : nullptr;
    tosa::TransposeOp sunk = split ? turnedRows(split.getInput1()) : nullptr;
    if (!sunk || sunk.getType() != joined.getType())
      return false;
    Shape permutation = permutationOf(sunk);
    size_t axis = invertPermutationVector(permutation).back();
    auto swapped = [&](size_t first) {
      auto order = llvm::to_vector(llvm::seq<int64_t>(permutation.size() + 1));
      std::swap(order[first], order[first + 1]);
      return Shape(ArrayRef(order));
    };
    ArrayRef<int64_t> whole = shapeOf(sunk), parts = shapeOf(split);
    if (permutationOf(swap) != swapped(axis) ||
        parts.take_front(axis) != whole.take_front(axis) ||
        parts.drop_front(axis + 2) != whole.drop_front(axis + 1))
      return false;

    ArrayRef<int64_t> stored = shapeOf(sunk.getInput1());
    Shape shape(stored.drop_back());
    llvm::append_range(shape, parts.slice(axis, 2));
    Value shuffled =
        transpose(reshape(builder, sunk.getInput1(), shape, split.getLoc()),
                  swapped(stored.size() - 1), swap.getLoc());
    joined.replaceAllUsesWith(
        transpose(reshape(builder, shuffled, stored, joined.getLoc()),
                  permutation, sunk.getLoc()));
    for (Operation *op : std::array<Operation *, 3>{joined, swap, split})
      if (op->use_empty())
        op->erase();
    return true;
  }

  /// Exporters spell a 1-D convolution as a 2-D one, between reshapes that only
  /// add and drop axes of one element.
  void sinkPastUnitAxes(tosa::ReshapeOp op) {
    auto sunk = op.getInput1().getDefiningOp<tosa::TransposeOp>();
    if (!sunk || !sunk->hasOneUse() || constants.contains(sunk) ||
        !isView(sunk) || keepsOrder(sunk) ||
        sunk.getPerms().back() + 1 == sunk.getType().getRank())
      return;
    // With no kernel before it, it would only part the work that follows.
    if (!findView(sunk.getInput1()).base.getDefiningOp())
      return;
    auto longAxes = [](ArrayRef<int64_t> shape) {
      return llvm::filter_to_vector(
          llvm::seq(std::ssize(shape)),
          [&](int64_t axis) { return shape[axis] > 1; });
    };
    ArrayRef<int64_t> stored = sunk.getInput1().getType().getShape(),
                      from = sunk.getType().getShape(),
                      to = op.getType().getShape();
    auto storedAxes = longAxes(stored), fromAxes = longAxes(from),
         toAxes = longAxes(to);
    if (!llvm::equal(fromAxes, toAxes,
                     [&](int64_t a, int64_t b) { return from[a] == to[b]; }))
      return;
    // The long axes change places among themselves, and the others stay.
    Shape shape(to.begin(), to.end()), permutation(to.size());
    std::iota(permutation.begin(), permutation.end(), 0);
    for (auto [i, axis] : llvm::enumerate(toAxes)) {
      shape[axis] = stored[storedAxes[i]];
      permutation[axis] =
          toAxes[llvm::find(storedAxes, sunk.getPerms()[fromAxes[i]]) -
                 storedAxes.begin()];
    }
    op.replaceAllUsesWith(
        transpose(reshape(builder, sunk.getInput1(), shape, op.getLoc()),
                  permutation, sunk.getLoc()));
  }

  /// Whether undoing `permutation` on `value` adds no work to a run.
  bool isFreeToUndo(Value value, ArrayRef<int64_t> permutation,
                    bool strided) const {
    auto producer = value.getDefiningOp<tosa::TransposeOp>();
    ArrayRef<int64_t> shape = cast<ShapedType>(value.getType()).getShape();
    return shape.size() == permutation.size() &&
           (strided ||
            (producer && llvm::equal(permutationOf(producer), permutation)) ||
            constants.contains(value.getDefiningOp()) ||
            llvm::count(shape, 1) + 1 >= std::ssize(shape));
  }

  /// Whether `op` is all that keeps its user out of the kernel that computes
  /// its input, and other operands can undo it by their strides.
  static bool onlyBlocksFusion(tosa::TransposeOp op) {
    Value input = op.getInput1();
    if (!op->hasOneUse() || !input.hasOneUse() ||
        !bufferTypeOf(input.getType()))
      return false;
    TensorSpec spec = specOf(input.getType());
    Operation *producer = findView(input, [](const Layout &layout) {
                            return layout.isDense();
                          }).base.getDefiningOp();
    return producer &&
           (isa<tosa::MatMulOp>(producer) || operatorOf(producer)) &&
           !keepsOrder(op) &&
           Layout::dense(spec.elements())
               .transposed(spec.shape, op.getPerms())
               ->keepsLines(spec.type);
  }

  /// Whether slices keep `op` alive, as in a rotary embedding, and loads can
  /// follow it anyway. Sinking it past its other users would only part them.
  static bool isSlicedInLines(tosa::TransposeOp op) {
    return op.getPerms().back() + 1 == op.getType().getRank() &&
           llvm::any_of(llvm::zip(op->getUsers(), llvm::seq(kMaxUses)),
                        [](auto numbered) {
                          return isa<tosa::SliceOp>(std::get<0>(numbered));
                        });
  }

  /// Whether `op` reduces rows that are then combined with the result, as in a
  /// softmax. One kernel does all that, unless a transpose stops halfway.
  static bool startsRowWork(Operation *op) {
    std::optional<Reduction> reduction = reductionOf(op);
    Type reduced = op->getResult(0).getType();
    if (!reduction ||
        reduction->axis + 1 != cast<ShapedType>(reduced).getRank())
      return false;
    return llvm::any_of(
        llvm::zip(op->getOperand(0).getUsers(), llvm::seq(kMaxUses)),
        [&](auto numbered) {
          Operation *user = std::get<0>(numbered);
          return llvm::is_contained(
              user->getOperands().take_front(kMaxUses).getTypes(), reduced);
        });
  }

  /// Whether `op` would sink through all that depends on it, and meet only its
  /// inverse.
  bool cancelsSoon(tosa::TransposeOp op) const {
    constexpr size_t kMaxPassed = 32;
    Shape permutation = permutationOf(op);
    llvm::SetVector<Operation *> passed;
    passed.insert(op);
    for (size_t i = 0; i < passed.size(); ++i) {
      if (passed[i]->getResult(0).hasNUsesOrMore(kMaxUses))
        return false;
      for (Operation *user : passed[i]->getUsers()) {
        auto last = dyn_cast<tosa::TransposeOp>(user);
        if (last && llvm::equal(permutationOf(last),
                                invertPermutationVector(permutation)))
          continue;
        if (!shapedOperands(user) || isa<tosa::ConcatOp>(user) ||
            passed.size() > kMaxPassed)
          return false;
        passed.insert(user);
      }
    }
    return llvm::all_of(llvm::drop_begin(passed), [&](Operation *user) {
      return llvm::all_of(user->getOperands().take_front(shapedOperands(user)),
                          [&](Value operand) {
                            return passed.contains(operand.getDefiningOp()) ||
                                   isFreeToUndo(operand, permutation,
                                                /*strided=*/false);
                          });
    });
  }

  /// A concatenation is only worth transposing if that leaves fewer transposes.
  bool leavesFewerTransposes(Operation *op) const {
    return !isa<tosa::ConcatOp>(op) ||
           llvm::count_if(op->getOperands(), [&](Value part) {
             return part.getDefiningOp<tosa::TransposeOp>() &&
                    !constants.contains(part.getDefiningOp());
           }) > 1;
  }

  void sinkPast(Operation *op, MutableArrayRef<OpOperand> operands) {
    Value result = op->getResult(0);
    auto *lead = llvm::find_if(operands, [&](OpOperand &operand) {
      auto producer = operand.get().getDefiningOp<tosa::TransposeOp>();
      return producer && !constants.contains(producer) &&
             (isa<tosa::ConcatOp, tosa::PadOp>(op) ||
              producer.getType().getNumElements() >=
                  cast<ShapedType>(result.getType()).getNumElements());
    });
    if (lead == operands.end() || !leavesFewerTransposes(op))
      return;
    auto sunk = lead->get().getDefiningOp<tosa::TransposeOp>();
    Shape permutation = permutationOf(sunk),
          inverse(ArrayRef(invertPermutationVector(permutation)));
    if (startsRowWork(op) &&
        permutation.back() + 1 != std::ssize(permutation) && !cancelsSoon(sunk))
      pinned.insert(sunk);
    if (pinned.contains(sunk) || isSlicedInLines(sunk))
      return;
    bool strided = operatorOf(op) && onlyBlocksFusion(sunk);
    if (!llvm::all_of(operands, [&](OpOperand &operand) {
          return isFreeToUndo(operand.get(), permutation, strided);
        }))
      return;

    if (auto axis = op->getAttrOfType<IntegerAttr>("axis"))
      op->setAttr("axis",
                  builder.getI32IntegerAttr(permutation[axis.getInt()]));
    if (auto pad = dyn_cast<tosa::PadOp>(op)) {
      Shape given = *constantIntegers(pad.getPadding()), amounts;
      for (int64_t axis : inverse)
        amounts.insert(amounts.end(), {given[2 * axis], given[2 * axis + 1]});
      ImplicitLocOpBuilder here(op->getLoc(), builder);
      pad.getPaddingMutable().set(tosa::getTosaConstShape(here, amounts));
    }
    for (OpOperand &operand : operands)
      operand.set(transpose(operand.get(), inverse, sunk.getLoc()));
    result.setType(permuted(result.getType(), inverse));
    builder.setInsertionPointAfter(op);
    Value after = transpose(result, permutation, sunk.getLoc());
    if (after != result)
      result.replaceAllUsesExcept(after, after.getDefiningOp());
  }

  DenseSet<Operation *> constants;
  /// Transposes that stay where they are.
  DenseSet<Operation *> pinned;
  OpBuilder builder;
};

} // namespace

void tosagpu::sinkTransposes(ModuleOp module) {
  Sinker sinker(module);
  module.walk([&](Operation *op) { sinker.visit(op); });
}
