//===- SinkTransposes.cpp - Bringing transposes to their inverses ---------===//
//
// Exporters wrap each convolution in transposes, with elementwise operations
// between them. Pushing each transpose past those brings it to its inverse.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/GroupNorm.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/MapVector.h"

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

static SmallVector<int64_t> longAxes(ArrayRef<int64_t> shape) {
  return llvm::filter_to_vector(llvm::seq(std::ssize(shape)),
                                [&](int64_t axis) { return shape[axis] > 1; });
}

/// Where the long axes of a transpose's result, of this `shape`, come from.
static SmallVector<int64_t> sourceAxes(ArrayRef<int64_t> shape,
                                       ArrayRef<int64_t> permutation) {
  return llvm::map_to_vector(longAxes(shape),
                             [&](int64_t axis) { return permutation[axis]; });
}

/// Whether such a transpose takes the stored rows apart.
static bool movesInnermost(ArrayRef<int64_t> shape,
                           ArrayRef<int64_t> permutation) {
  SmallVector<int64_t> axes = sourceAxes(shape, permutation);
  return !axes.empty() && axes.back() != *llvm::max_element(axes);
}

/// The transpose that does the work of `first` and then `second`.
static Shape composed(ArrayRef<int64_t> first, ArrayRef<int64_t> second) {
  return Shape(ArrayRef(applyPermutation(first, second)));
}

namespace {

/// A transpose and a reshape, spelled with the transpose last. NHWC to NCHW and
/// then [N, C, HW] becomes a reshape to [N, HW, C] and then a transpose.
struct Exchange {
  /// The stored tensor is cut into these axes, and put in this order. That is
  /// the identity, unless the reshape joins axes that were stored otherwise, as
  /// after a shuffle of channels or of windows.
  Shape pieces, shuffle;
  /// Then it takes this shape, and is transposed.
  Shape shape, permutation;
};

} // namespace

/// For the transpose by `permutation` that gives the input of `op`. Nothing if
/// the shuffle would be as dear as that transpose: it must keep the innermost
/// axis, or only reorder the pieces within each axis.
static std::optional<Exchange> findExchange(ArrayRef<int64_t> permutation,
                                            tosa::ReshapeOp op) {
  ArrayRef<int64_t> to = shapeOf(op);
  SmallVector<int64_t> stored = applyPermutation(
      shapeOf(op.getInput1()), invertPermutationVector(permutation));
  auto parts = Layout::dense(elementsOf(op))
                   .transposed(stored, llvm::to_vector_of<int32_t>(permutation))
                   ->split(to);
  if (!parts)
    return std::nullopt;

  // The long axes are sorted by their strides into one another's places. Those
  // of one element stay.
  SmallVector<int64_t> places = longAxes(to), axes = places;
  auto strideOf = [&](int64_t axis) {
    return *llvm::min_element((*parts)[axis].strides);
  };
  llvm::sort(axes,
             [&](int64_t a, int64_t b) { return strideOf(a) > strideOf(b); });
  Exchange found{.shape = Shape(to), .permutation = Shape(to.size())};
  std::iota(found.permutation.begin(), found.permutation.end(), 0);
  Shape extents, strides;
  int64_t inner = elementsOf(op);
  bool staysInAxes = true;
  for (auto [place, axis] : llvm::zip_equal(places, axes)) {
    inner /= to[axis];
    staysInAxes &= strideOf(axis) == inner;
    found.shape[place] = to[axis];
    found.permutation[axis] = place;
    llvm::append_range(extents, (*parts)[axis].box);
    llvm::append_range(strides, (*parts)[axis].strides);
  }
  if (!staysInAxes && strides.back() != 1)
    return std::nullopt;
  found.pieces.resize(extents.size());
  for (auto [extent, stride] : llvm::zip_equal(extents, strides)) {
    found.shuffle.push_back(
        llvm::count_if(strides, [&](int64_t other) { return other > stride; }));
    found.pieces[found.shuffle.back()] = extent;
  }
  return found;
}

namespace {

class Sinker {
public:
  Sinker(ModuleOp module, const Target &target)
      : target(target), constants(findConstantOps(module)),
        builder(module.getContext()) {}

  void visit(Operation *op) {
    builder.setInsertionPoint(op);
    if (auto outer = dyn_cast<tosa::TransposeOp>(op)) {
      if (outer.getInput1().getDefiningOp<tosa::TransposeOp>())
        outer.replaceAllUsesWith(
            transpose(outer.getInput1(), permutationOf(outer), outer.getLoc()));
    } else if (auto view = dyn_cast<tosa::ReshapeOp>(op)) {
      sinkPastReshape(view);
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
      permutation = composed(permutationOf(inner), permutation);
      value = inner.getInput1();
    }
    if (isIdentityPermutation(permutation))
      return value;
    Value result = transposed(builder, value,
                              llvm::to_vector_of<int32_t>(permutation), loc);
    if (constants.contains(value.getDefiningOp()))
      constants.insert(result.getDefiningOp());
    return result;
  }

  /// The transpose that gives `value`, if it takes the stored rows apart.
  tosa::TransposeOp breakingRows(Value value) const {
    auto op = value.getDefiningOp<tosa::TransposeOp>();
    return isView(op) && !constants.contains(op) &&
                   movesInnermost(shapeOf(op), permutationOf(op))
               ? op
               : nullptr;
  }

  /// Only a slice of the axis that is stored last, such as a split of channels.
  void sinkPastSlice(tosa::SliceOp op) {
    tosa::TransposeOp sunk = breakingRows(op.getInput1());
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

  /// Models flatten an image's pixels into tokens and back, shuffle channels,
  /// and spell a 1-D convolution as a 2-D one.
  void sinkPastReshape(tosa::ReshapeOp op) {
    auto sunk = op.getInput1().getDefiningOp<tosa::TransposeOp>();
    if (!isView(sunk) || constants.contains(sunk) ||
        sunk->getBlock() != op->getBlock() ||
        !(breakingRows(sunk) || onlyBlocksFusion(sunk)))
      return;
    // With no kernel before it, it would only part the work that follows.
    if (!findView(sunk.getInput1()).base.getDefiningOp())
      return;
    if (sinkPastGroupNorm(sunk, op, target))
      return;
    // With other users, each might need a move.
    if (!sunk->hasOneUse() && !cancelsSoon(sunk))
      return;
    std::optional<Exchange> found = findExchange(permutationOf(sunk), op);
    if (!found)
      return;
    Value stored = sunk.getInput1();
    if (!isIdentityPermutation(found->shuffle)) {
      if (found->pieces.size() > kMaxRank ||
          !movesInnermost(shapeOf(op), found->permutation))
        return;
      stored = transpose(reshape(builder, stored, found->pieces, op.getLoc()),
                         found->shuffle, sunk.getLoc());
    }
    op.replaceAllUsesWith(
        transpose(reshape(builder, stored, found->shape, op.getLoc()),
                  found->permutation, sunk.getLoc()));
    op.erase();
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
            llvm::is_sorted(sourceAxes(shape, permutation)));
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

  /// Whether `op` would sink through all that depends on it, and meet only
  /// transposes that put the innermost axis back.
  bool cancelsSoon(tosa::TransposeOp op) const {
    constexpr size_t kMaxPassed = 32;
    // Each with the transpose that would then follow it.
    llvm::MapVector<Operation *, Shape> passed;
    passed[op] = permutationOf(op);
    for (size_t i = 0; i < passed.size(); ++i) {
      auto [from, permutation] = passed.begin()[i];
      if (from->getResult(0).hasNUsesOrMore(kMaxUses) || i > kMaxPassed)
        return false;
      for (OpOperand &use : from->getUses()) {
        Operation *user = use.getOwner();
        if (auto last = dyn_cast<tosa::TransposeOp>(user)) {
          if (movesInnermost(shapeOf(last),
                             composed(permutation, permutationOf(last))))
            return false;
        } else if (auto view = dyn_cast<tosa::ReshapeOp>(user)) {
          std::optional<Exchange> found = findExchange(permutation, view);
          if (!found || !isIdentityPermutation(found->shuffle))
            return false;
          passed.try_emplace(user, found->permutation);
        } else if (use.getOperandNumber() < shapedOperands(user) &&
                   !isa<tosa::ConcatOp>(user)) {
          passed.try_emplace(user, permutation);
        } else {
          return false;
        }
      }
    }
    return llvm::all_of(llvm::drop_begin(passed), [&](const auto &entry) {
      const auto &[user, permutation] = entry;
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

  const Target &target;
  DenseSet<Operation *> constants;
  /// Transposes that stay where they are.
  DenseSet<Operation *> pinned;
  OpBuilder builder;
};

} // namespace

void tosagpu::sinkTransposes(ModuleOp module, const Target &target) {
  Sinker sinker(module, target);
  module.walk([&](Operation *op) { sinker.visit(op); });
}
