//===- Axes.cpp - Bringing operators within the rank limit ----------------===//

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rewrites/Term.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

/// The first axis of each run of neighbours that becomes one axis.
using Runs = SmallVector<size_t>;

static Shape merged(ArrayRef<int64_t> shape, const Runs &runs) {
  Shape result(runs.size());
  for (size_t run = runs.size(); run-- > 0; shape = shape.take_front(runs[run]))
    result[run] = llvm::product_of(shape.drop_front(runs[run]));
  return result;
}

/// Gives `result` the `shape`, and its users a reshape to the one that it had.
static void reshapeResult(OpResult result, ArrayRef<int64_t> shape) {
  auto type = cast<RankedTensorType>(result.getType());
  result.setType(type.clone(shape));
  Value restored = Term::after(result).reshape(type.getShape()).get();
  result.replaceAllUsesExcept(restored, restored.getDefiningOp());
}

/// Merges the axes of every operand and result with the first operand's rank.
static void applyRuns(Operation *op, const Runs &runs) {
  size_t rank = shapeOf(op->getOperand(0)).size();
  auto hasRank = [&](Value value) {
    return isa<TensorType>(value.getType()) && shapeOf(value).size() == rank;
  };
  for (OpOperand &operand : op->getOpOperands())
    if (Term x(op, operand.get()); hasRank(x.get()))
      operand.set(x.reshape(merged(x.shape(), runs)).get());
  for (OpResult result : op->getResults())
    if (hasRank(result))
      reshapeResult(result, merged(shapeOf(result), runs));
}

/// Neighbours merge where the same operands broadcast along both.
static void mergeElementwise(Operation *op) {
  ArrayRef<int64_t> shape = shapeOf(op->getResult(0));
  Runs runs{0};
  SmallVector<bool> last;
  for (auto [axis, extent] : llvm::enumerate(shape)) {
    if (extent == 1)
      continue;
    SmallVector<bool> broadcasts;
    for (Value operand : op->getOperands())
      if (shapeOf(operand).size() == shape.size())
        broadcasts.push_back(shapeOf(operand)[axis] == 1);
    if (!last.empty() && broadcasts != last)
      runs.push_back(axis);
    last = broadcasts;
  }
  applyRuns(op, runs);
}

/// Leaves three axes: those before the operator's own, that, and those after.
static void mergeAroundAxis(Operation *op) {
  auto axis =
      static_cast<size_t>(op->getAttrOfType<IntegerAttr>("axis").getInt());
  applyRuns(op, {0, axis, axis + 1});
  op->setAttr("axis", Builder(op).getI32IntegerAttr(1));
  if (ArrayRef<int64_t> input = shapeOf(op->getOperand(0)); isa<ArgMaxOp>(op))
    reshapeResult(op->getResult(0), {input[0], input[2]});
}

/// An axis joins the one before if it is taken whole, or if only one index of
/// that one is.
static void mergeSlice(SliceOp op) {
  Shape input(shapeOf(op.getInput1())), start, size;
  Runs runs;
  for (auto [axis, extent, from, count] : llvm::enumerate(
           input, extentsOf(op.getStart()), extentsOf(op.getSize()))) {
    if (axis == 0 || (count != extent && size.back() != 1)) {
      runs.push_back(axis);
      start.push_back(0);
      size.push_back(1);
    }
    start.back() = start.back() * extent + from;
    size.back() *= count;
  }
  op.getStartMutable().set(createShape(op, start));
  op.getSizeMutable().set(createShape(op, size));
  applyRuns(op, runs);
}

/// An axis joins the one before if it is not padded, or if that one is and
/// stays of extent 1.
static void mergePad(PadOp op) {
  Shape padding = extentsOf(op.getPadding()), amounts;
  Runs runs;
  int64_t padded = 1;
  for (auto [axis, extent] : llvm::enumerate(shapeOf(op.getInput1()))) {
    int64_t before = padding[2 * axis], after = padding[2 * axis + 1];
    if (axis == 0 || (before + after != 0 && padded != 1)) {
      runs.push_back(axis);
      amounts.insert(amounts.end(), 2, 0);
      padded = 1;
    }
    amounts.end()[-2] = amounts.end()[-2] * extent + before;
    amounts.back() = amounts.back() * extent + after;
    padded *= before + extent + after;
  }
  op.getPaddingMutable().set(createShape(op, amounts));
  applyRuns(op, runs);
}

/// An axis joins the one before if it is not repeated, or if that one has
/// extent 1.
static void mergeTile(TileOp op) {
  Shape multiples;
  Runs runs;
  int64_t spanned = 1;
  for (auto [axis, extent, multiple] :
       llvm::enumerate(shapeOf(op.getInput1()), extentsOf(op.getMultiples()))) {
    if (axis == 0 || (multiple != 1 && spanned != 1)) {
      runs.push_back(axis);
      multiples.push_back(1);
      spanned = 1;
    }
    multiples.back() *= multiple;
    spanned *= extent;
  }
  op.getMultiplesMutable().set(createShape(op, multiples));
  applyRuns(op, runs);
}

/// Has the elements of the transposed `x` in their order, but fewer axes.
static Term transposeMerged(Term x, ArrayRef<int64_t> perms) {
  // Axes of extent 1 belong to whichever run they lie in.
  ArrayRef<int64_t> shape = x.shape();
  Runs starts;
  size_t next = shape.size();
  for (size_t axis : perms) {
    if (shape[axis] == 1)
      continue;
    if (axis < next || llvm::product_of(shape.slice(next, axis - next)) != 1)
      starts.push_back(axis);
    next = axis + 1;
  }
  if (starts.empty())
    return x;
  Runs runs = starts;
  llvm::sort(runs);
  Shape order;
  for (size_t start : starts)
    order.push_back(llvm::lower_bound(runs, start) - runs.begin());
  x = x.reshape(merged(shape, runs));
  if (order.size() <= kMaxRank)
    return x.transpose(order);

  // Moving one axis takes a transpose of low rank. Once the second of the
  // result follows the first, the two merge.
  auto moved = llvm::to_vector(llvm::seq<int64_t>(std::ssize(order)));
  llvm::erase(moved, order[1]);
  moved.insert(llvm::find(moved, order[0]) + 1, order[1]);
  x = transposeMerged(x, moved).reshape(applyPermutation(x.shape(), moved));
  return transposeMerged(
      x, applyPermutation(ArrayRef(invertPermutationVector(moved)), order));
}

static size_t rankOf(Operation *op) {
  auto input = op->getNumOperands()
                   ? dyn_cast<RankedTensorType>(op->getOperand(0).getType())
                   : RankedTensorType();
  return input ? input.getRank() : 0;
}

void tosagpu::mergeAxes(ModuleOp module, Findings &findings) {
  module.walk([&](Operation *op) {
    // What only renames, carries or copies a whole tensor takes any rank.
    size_t rank = rankOf(op);
    if (rank <= kMaxRank || !isFromDialect(op, "tosa") ||
        isa<ReshapeOp, IdentityOp, IfOp, WhileOp, YieldOp, VariableWriteOp,
            CustomOp>(op))
      return;
    if (auto transpose = dyn_cast<TransposeOp>(op))
      return replace(op, transposeMerged({op, transpose.getInput1()},
                                         Shape(transpose.getPerms().begin(),
                                               transpose.getPerms().end()))
                             .reshape(shapeOf(transpose)));
    TypeSwitch<Operation *>(op)
        .Case(mergeSlice)
        .Case(mergePad)
        .Case(mergeTile)
        // These have parameters for each channel, or blocks along it.
        .Case<RescaleOp, CastFromBlockScaledOp, CastToBlockScaledOp>(
            [&](auto) { applyRuns(op, {0, rank - 1}); })
        .Default(op->hasAttr("axis") ? mergeAroundAxis : mergeElementwise);
    if (rankOf(op) <= kMaxRank)
      return;
    findings.unsupported(op)
        << "needs " << rankOf(op) << " of its " << rank
        << " axes after neighbours are merged, past the limit of rank "
        << kMaxRank;
    replaceByPlaceholder(op);
  });
}
