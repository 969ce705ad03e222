//===- ScatterRows.cpp - Permutations that no strides describe ------------===//
//
// A roll, as of Swin's shifted windows, is exported as slices and CONCATs, each
// of which would be a copy. As one SCATTER by constant indices, it is instead
// the way in which the kernel before it stores its results.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

#include <numeric>

using namespace mlir;
using namespace tosagpu;

/// With shorter or more rows, the indices would cost too much.
static constexpr int64_t kMinRowBytes = 64, kMaxRows = 1 << 18;
/// Rows times moves, in a whole function. It bounds the time of compiling, and
/// the size of all indices.
static constexpr int64_t kTracingBudget = 1 << 24;

/// The operands whose elements a view or a CONCAT moves.
static OperandRange movedBy(Operation *op) {
  return op->getOperands().take_front(isView(op) ? 1 : op->getNumOperands());
}

/// How much of `part` follows unbroken in `concat`.
static int64_t stretchOf(tosa::ConcatOp concat, Value part) {
  return llvm::product_of(shapeOf(part).drop_front(concat.getAxis()));
}

/// The length of the longest aligned rows that `op` moves whole.
static int64_t rowLengthOf(Operation *op) {
  int64_t length = 0;
  if (auto concat = dyn_cast<tosa::ConcatOp>(op)) {
    for (Value part : concat.getInput1())
      length = std::gcd(length, stretchOf(concat, part));
    return length;
  }
  std::optional<Layout> layout = layoutAlong(op->getOperand(0), op);
  if (!layout || layout->walk()[0].strides[0] != 1)
    return 1;
  Walk axes = layout->walk();
  length = std::gcd(axes[0].extent, layout->offset);
  for (const WalkAxis &axis : llvm::drop_begin(axes))
    length = std::gcd(length, axis.strides[0]);
  return std::gcd(length, elementsOf(op->getOperand(0)));
}

static bool movesLongRows(Operation *op) {
  return (isView(op) || (isa_and_present<tosa::ConcatOp>(op) &&
                         bufferTypeOf(op->getResult(0).getType()))) &&
         rowLengthOf(op) * byteSize(specOf(op->getResult(0).getType()).type) >=
             kMinRowBytes;
}

/// The moves that make `last` from a single tensor of its size, latest first.
/// That tensor is the first operand of the earliest.
static SmallVector<Operation *> findMoves(Operation *last) {
  constexpr size_t kMaxMoves = 4 * kMaxChainLength;
  int64_t count = elementsOf(last->getResult(0));
  SmallVector<Operation *> moves;
  // How many of the moves lead back to a single tensor.
  size_t found = 0;
  llvm::SmallSetVector<Value, 8> open;
  open.insert(last->getResult(0));
  while (moves.size() + open.size() < kMaxMoves) {
    Operation *latest = nullptr;
    for (Value value : open)
      if (Operation *op = value.getDefiningOp();
          op && op->getBlock() == last->getBlock() &&
          (!latest || latest->isBeforeInBlock(op)))
        latest = op;
    // Views before the first roll are left to the producer's own strides.
    bool onlyViewsRemain = found && found == moves.size() && isView(latest);
    if (!movesLongRows(latest) || elementsOf(latest->getResult(0)) > count ||
        onlyViewsRemain)
      break;
    moves.push_back(latest);
    open.remove(latest->getResult(0));
    open.insert_range(movedBy(latest));
    if (open.size() == 1 && elementsOf(open[0]) == count &&
        llvm::any_of(moves, llvm::IsaPred<tosa::ConcatOp>))
      found = moves.size();
  }
  moves.truncate(found);
  return moves;
}

/// For each row at the end of `moves`, which row of `source` it is.
static std::vector<int32_t> traceRows(ArrayRef<Operation *> moves, Value source,
                                      int64_t length) {
  DenseMap<Value, std::vector<int32_t>> rows;
  rows[source].resize(elementsOf(source) / length);
  std::iota(rows[source].begin(), rows[source].end(), 0);
  for (Operation *op : llvm::reverse(moves)) {
    std::vector<int32_t> moved;
    int64_t count = elementsOf(op->getResult(0)) / length;
    if (auto concat = dyn_cast<tosa::ConcatOp>(op)) {
      for (int64_t outer = 0; std::ssize(moved) < count; ++outer)
        for (Value part : concat.getInput1()) {
          int64_t size = stretchOf(concat, part) / length;
          llvm::append_range(moved,
                             ArrayRef(rows[part]).slice(outer * size, size));
        }
    } else {
      Layout layout = *layoutAlong(op->getOperand(0), op);
      ArrayRef<int32_t> from = rows[op->getOperand(0)];
      for (int64_t row = 0; row < count; ++row)
        moved.push_back(from[layout.at(row * length) / length]);
    }
    rows[op->getResult(0)] = std::move(moved);
  }
  return rows[moves.front()->getResult(0)];
}

/// Returns the moves that a SCATTER has replaced, if any.
static SmallVector<Operation *> scatterAt(tosa::ConcatOp concat,
                                          int64_t &budget) {
  Operation *last = concat;
  for (size_t i = 0; i < kMaxChainLength && last->hasOneUse(); ++i) {
    Operation *user = *last->user_begin();
    if (!isView(user) || isa<tosa::SliceOp, tosa::TileOp>(user) ||
        user->getBlock() != last->getBlock() || !movesLongRows(user))
      break;
    last = user;
  }
  SmallVector<Operation *> moves = findMoves(last);
  if (moves.empty())
    return {};
  Value source = moves.back()->getOperand(0), result = last->getResult(0);
  int64_t length = 0;
  for (Operation *op : moves)
    length = std::gcd(length, rowLengthOf(op));
  TensorSpec spec = specOf(result.getType());
  int64_t count = spec.elements() / length;
  if (length * byteSize(spec.type) < kMinRowBytes || count > kMaxRows ||
      count * std::ssize(moves) > budget)
    return {};
  budget -= count * std::ssize(moves);

  std::vector<int32_t> indices(count, -1);
  for (auto [to, from] : llvm::enumerate(traceRows(moves, source, length)))
    indices[from] = static_cast<int32_t>(to);
  if (llvm::is_contained(indices, -1))
    return {};

  ImplicitLocOpBuilder builder(concat.getLoc(), last);
  Value rows = reshape(builder, source, {1, count, length}, concat.getLoc());
  if (!llvm::is_sorted(indices)) {
    auto table = cast<ShapedType>(rows.getType());
    auto type = RankedTensorType::get({1, count}, builder.getI32Type());
    // Selection sees that every row is overwritten, and drops this table.
    Value unread = tosa::ConstOp::create(
        builder, table, cast<ElementsAttr>(builder.getZeroAttr(table)));
    Value places = tosa::ConstOp::create(
        builder, type, DenseElementsAttr::get(type, ArrayRef(indices)));
    rows = tosa::ScatterOp::create(builder, table, unread, places, rows);
  }
  result.replaceAllUsesWith(
      reshape(builder, rows, spec.shape, concat.getLoc()));
  return moves;
}

void tosagpu::scatterRows(Operation *function) {
  DenseSet<Operation *> constants = findConstantOps(function);
  SmallVector<tosa::ConcatOp> concats;
  function->walk([&](tosa::ConcatOp op) {
    if (!constants.contains(op) && movesLongRows(op) &&
        op.getType().getElementType().isIntOrFloat())
      concats.push_back(op);
  });
  // The last of several rolls takes in those before it.
  DenseSet<Operation *> erased;
  int64_t budget = kTracingBudget;
  for (tosa::ConcatOp concat : llvm::reverse(concats))
    if (!erased.contains(concat))
      for (Operation *op : scatterAt(concat, budget))
        if (op->use_empty()) {
          erased.insert(op);
          op->erase();
        }
}
