//===- LargeWeights.cpp - Weights of 2 GiB or more, in pieces -------------===//
//
// Kernels index with 32 bits, and devices limit the size of an allocation. So
// an embedding table or a matmul's weight that is too large becomes several
// constants or arguments, each with a GATHER or a MATMUL of its own.
//
//===----------------------------------------------------------------------===//

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rewrites/Term.h"
#include "Support/PortMarks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

/// Less than the 1 GiB that every Vulkan device can allocate at once.
static constexpr uint64_t kMaxPieceBytes = uint64_t{768} << 20;
/// Pieces of such a multiple leave no ragged tiles, except in the last.
static constexpr int64_t kPieceAlignment = 256;
/// Bounds the work of following a weight from its user to its constant.
static constexpr unsigned kMaxSteps = 16;

static bool isLarge(Value value) { return isLargeTensor(value.getType()); }

static bool lacksData(Operation *op) {
  auto resource = op->getAttrOfType<DenseResourceElementsAttr>("values");
  return resource && !resource.getRawHandle().getBlob();
}

/// Whether a Cutter can follow `use`.
static bool cutsThrough(OpOperand &use) {
  Operation *user = use.getOwner();
  return isa<MatMulOp, AddOp, SubOp, MulOp>(user)
             ? use.getOperandNumber() < 2
             : use.getOperandNumber() == 0 &&
                   isa<GatherOp, ReshapeOp, TransposeOp, TileOp, CastOp,
                       IdentityOp, tensor::CastOp, tensor::CollapseShapeOp,
                       tensor::ExpandShapeOp>(user);
}

bool tosagpu::admitsLargeTensor(OpOperand &use) {
  Operation *user = use.getOwner();
  return cutsThrough(use) ||
         user->hasTrait<OpTrait::tosa::TosaElementwiseOperator>() ||
         isa<ReduceMaxOp, ReduceSumOp, ReduceAllOp, ReduceAnyOp>(user);
}

namespace {

/// A range of one axis.
struct AxisRange {
  size_t axis;
  int64_t start, size;
};

/// Rebuilds the operations that lead to a large tensor, for one range of it.
class Cutter {
public:
  void split(GatherOp op);
  void split(MatMulOp op);
  bool hasCut(Value value) const { return rebuilt.contains(value); }

private:
  Term cut(Term x, AxisRange range);
  ArrayRef<Value> piecesOf(Value weight);

  DenseSet<Value> rebuilt;
  /// Tied weights are gathered from and multiplied by, and should exist once.
  DenseMap<Value, SmallVector<Value>> pieces;
};

} // namespace

/// The axis of `operand` that is `axis` of its user's result.
static std::optional<size_t> axisBefore(OpOperand &operand, size_t axis) {
  Operation *user = operand.getOwner();
  if (auto transpose = dyn_cast<TransposeOp>(user))
    return transpose.getPerms()[axis];
  ArrayRef<int64_t> from = shapeOf(operand.get()),
                    to = shapeOf(user->getResult(0));
  if (!isa<ReshapeOp>(user))
    return from[axis] == 1 || from[axis] == to[axis] ? std::optional(axis)
                                                     : std::nullopt;
  for (size_t candidate = 0; candidate < from.size(); ++candidate)
    if (from[candidate] == to[axis] &&
        llvm::product_of(from.take_front(candidate)) ==
            llvm::product_of(to.take_front(axis)))
      return candidate;
  return std::nullopt;
}

/// The most that any tensor on the way to `value` takes for one index of
/// `axis`, or nothing if they cannot all be cut along it. With `inPlace`, the
/// pieces of smaller tensors must be ranges of their bytes too.
static std::optional<uint64_t>
bytesPerIndex(Value value, size_t axis, unsigned &steps, bool inPlace = false) {
  ArrayRef<int64_t> shape = shapeOf(value);
  bool isOutermost = llvm::product_of(shape.take_front(axis)) == 1;
  if (!isLarge(value))
    return inPlace && !isOutermost && shape[axis] > 1
               ? std::nullopt
               : std::optional<uint64_t>(0);
  uint64_t bytes = bytesOnDevice(value.getType()) / shape[axis];
  Operation *op = value.getDefiningOp();
  if (shape[axis] == 1 || shape[axis] > INT32_MAX || ++steps > kMaxSteps)
    return std::nullopt;
  // A piece of a weight is a range of its bytes.
  if (!op || isa<ConstOp>(op)) {
    bool hasBytes = !op || cast<ConstOp>(op).getValues().isSplat() ||
                    (widthOf(elementOf(value)) >= 8 && !lacksData(op));
    return isOutermost && hasBytes ? std::optional(bytes) : std::nullopt;
  }
  if (isa<MatMulOp, GatherOp>(op) || op->getNumOperands() == 0 ||
      !cutsThrough(op->getOpOperand(0)))
    return std::nullopt;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!cutsThrough(operand))
      continue;
    std::optional<size_t> before = axisBefore(operand, axis);
    std::optional<uint64_t> more =
        before ? bytesPerIndex(operand.get(), *before, steps, inPlace)
               : std::nullopt;
    if (!more)
      return std::nullopt;
    bytes = std::max(bytes, *more);
  }
  return bytes;
}

/// Covers the first axis along which `value` can be cut. Empty if there is
/// none. It prefers one whose pieces a kernel can dequantise where they lie.
static SmallVector<AxisRange> rangesOf(Value value, bool inPlace = true) {
  SmallVector<AxisRange> ranges;
  for (auto [axis, extent] : llvm::enumerate(shapeOf(value))) {
    unsigned steps = 0;
    std::optional<uint64_t> bytes = bytesPerIndex(value, axis, steps, inPlace);
    if (!bytes || *bytes > kMaxTensorBytes)
      continue;
    auto most =
        static_cast<int64_t>(std::max<uint64_t>(kMaxPieceBytes / *bytes, 1));
    if (most > kPieceAlignment)
      most -= most % kPieceAlignment;
    for (int64_t start = 0; start < extent; start += most)
      ranges.push_back({axis, start, std::min(most, extent - start)});
    break;
  }
  return ranges.empty() && inPlace ? rangesOf(value, /*inPlace=*/false)
                                   : ranges;
}

static RankedTensorType typeOfPiece(Value whole, AxisRange range) {
  Shape shape(shapeOf(whole));
  shape[range.axis] = range.size;
  return RankedTensorType::get(shape, elementOf(whole));
}

static Value cutConstant(ConstOp op, AxisRange range) {
  OpBuilder builder(op);
  RankedTensorType type = typeOfPiece(op, range);
  auto dense = dyn_cast<DenseElementsAttr>(op.getValues());
  if (dense && dense.isSplat())
    return ConstOp::create(builder, op.getLoc(), type, dense.resizeSplat(type));

  auto resource = dyn_cast<DenseResourceElementsAttr>(op.getValues());
  ArrayRef<char> bytes = dense ? dense.getRawData() : resource.getData();
  size_t row = bytes.size() / shapeOf(op)[range.axis];
  // The context keeps the whole, so a piece need not own its bytes.
  auto values = DenseResourceElementsAttr::get(
      type, dense ? "piece" : resource.getRawHandle().getKey(),
      UnmanagedAsmResourceBlob::allocateInferAlign(
          bytes.slice(range.start * row, range.size * row)));
  return ConstOp::create(builder, op.getLoc(), type, values);
}

/// Adds an argument in front of `whole`.
static Value cutArgument(BlockArgument whole, AxisRange range) {
  auto function = cast<func::FuncOp>(whole.getOwner()->getParentOp());
  unsigned index = whole.getArgNumber();
  DictionaryAttr marks = function.getArgAttrDict(index);
  // Only a type that cannot gain arguments would fail.
  (void)function.insertArgument(index, typeOfPiece(whole, range), marks,
                                whole.getLoc());
  // The next piece copies this mark.
  function.setArgAttr(
      index + 1, kPieceAttribute,
      Builder(function).getI64IntegerAttr(static_cast<int64_t>(range.axis)));
  return function.getArgument(index);
}

/// `weight` is a constant or an argument.
ArrayRef<Value> Cutter::piecesOf(Value weight) {
  SmallVector<Value> &made = pieces[weight];
  if (made.empty())
    for (AxisRange range : rangesOf(weight))
      made.push_back(isa<OpResult>(weight)
                         ? cutConstant(weight.getDefiningOp<ConstOp>(), range)
                         : cutArgument(cast<BlockArgument>(weight), range));
  return made;
}

Term Cutter::cut(Term x, AxisRange range) {
  if (x.shape()[range.axis] == 1)
    return x;
  if (!isLarge(x.get()))
    return x.slice(range.axis, range.start, range.size);
  Operation *op = x.get().getDefiningOp();
  rebuilt.insert(x.get());
  if (!op || isa<ConstOp>(op)) {
    // Mostly the range is one whole piece.
    SmallVector<Term> parts;
    int64_t start = range.start, end = start + range.size;
    for (Value piece : piecesOf(x.get())) {
      int64_t extent = shapeOf(piece)[range.axis];
      int64_t from = std::max<int64_t>(start, 0), to = std::min(end, extent);
      if (from < to)
        parts.push_back(x.with(piece).slice(range.axis, from, to - from));
      start -= extent;
      end -= extent;
    }
    return concat(parts, range.axis);
  }

  SmallVector<Value> operands(op->getOperands());
  for (OpOperand &operand : op->getOpOperands())
    if (cutsThrough(operand))
      operands[operand.getOperandNumber()] =
          cut(x.with(operand.get()),
              {*axisBefore(operand, range.axis), range.start, range.size})
              .get();
  RankedTensorType type = typeOfPiece(x.get(), range);
  if (isa<ReshapeOp>(op))
    return x.with(operands[0]).reshape(type.getShape());
  if (isa<TileOp>(op))
    return x.with(operands[0]).broadcast(type.getShape());
  Operation *piece = x.builder().clone(*op);
  piece->setOperands(operands);
  piece->getResult(0).setType(type);
  return x.with(piece->getResult(0));
}

void Cutter::split(GatherOp op) {
  Term table(op, op.getValues()), indices(op, op.getIndices());
  SmallVector<AxisRange> ranges = rangesOf(table.get());
  if (ranges.empty())
    return;
  auto gather = [&](AxisRange range, Term at) {
    Term piece = cut(table, range);
    return piece.create<GatherOp>(
        {at.shape()[0], at.shape()[1], piece.shape()[2]}, piece.element(),
        {piece.get(), at.get()});
  };

  SmallVector<Term> parts;
  for (AxisRange range : ranges) {
    if (range.axis != 1) {
      parts.push_back(
          gather(range, range.axis == 0 ? cut(indices, range) : indices));
      continue;
    }
    // Each piece is read for every index, and the one that holds the row wins.
    Term local = indices.toInteger(64) - static_cast<double>(range.start);
    Term inside = binary<MinimumOp>(binary<MaximumOp>(local, 0),
                                    static_cast<double>(range.size - 1));
    Term rows = gather(range, inside.toInteger(32));
    Term isHere = (local >= 0).reshape({local.shape()[0], local.shape()[1], 1});
    parts = {parts.empty() ? rows : select(isHere, rows, parts.front())};
  }
  replace(op, concat(parts, ranges.front().axis));
}

/// Calls itself on the pieces, in case the other operand is large too.
void Cutter::split(MatMulOp op) {
  bool isLhs = !isLarge(op.getB());
  SmallVector<AxisRange> ranges = rangesOf(op->getOperand(!isLhs));
  if (ranges.empty())
    return;
  // Along k the pieces' results add up. Along any other axis they are joined.
  size_t axis = ranges.front().axis;
  bool isAlongK = axis == (isLhs ? 2 : 1);
  bool cutsBoth = isAlongK || axis == 0;
  size_t otherAxis = isAlongK ? 3 - axis : 0;
  if (unsigned steps = 0;
      cutsBoth && bytesPerIndex(op->getOperand(isLhs), otherAxis, steps)
                          .value_or(UINT64_MAX) > kMaxTensorBytes)
    return;
  Type element = elementOf(op);
  Type sum = isAlongK && element.isFloat() ? Builder(op).getF32Type() : element;

  SmallVector<Term> parts;
  SmallVector<MatMulOp> unfinished;
  for (AxisRange range : ranges) {
    SmallVector<Term> x = operandsOf(op);
    x[!isLhs] = cut(x[!isLhs], range);
    if (cutsBoth)
      x[isLhs] = cut(x[isLhs], {otherAxis, range.start, range.size});
    Term part = x[0].create<MatMulOp>(
        {x[0].shape()[0], x[0].shape()[1], x[1].shape()[2]}, sum,
        {x[0].get(), x[1].get(), x[2].get(), x[3].get()});
    if (isLarge(x[isLhs].get()))
      unfinished.push_back(part.get().getDefiningOp<MatMulOp>());
    if (isAlongK && !parts.empty())
      parts.front() = parts.front() + part;
    else
      parts.push_back(part);
  }
  replace(op, concat(parts, axis).to(element));
  for (MatMulOp part : unfinished)
    split(part);
}

void tosagpu::splitLargeWeights(ModuleOp module) {
  Cutter cutter;
  module.walk([&](Operation *op) {
    if (llvm::any_of(op->getOperands(), isLarge))
      TypeSwitch<Operation *>(op).Case<GatherOp, MatMulOp>(
          [&](auto user) { cutter.split(user); });
  });
  auto isReplaced = [&](Value value) {
    return value.use_empty() && cutter.hasCut(value);
  };
  module.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op->getNumResults() == 1 && isReplaced(op->getResult(0)))
      op->erase();
  });
  for (auto function : module.getOps<func::FuncOp>()) {
    BitVector replaced;
    for (Value argument : function.getArguments())
      replaced.push_back(isReplaced(argument));
    // Only a type that cannot lose arguments would fail.
    (void)function.eraseArguments(replaced);
  }
}

static void reportLarge(Operation *op, const Twine &role, Type type,
                        Findings &findings) {
  InFlightDiagnostic message = findings.unsupported(op);
  message << "has " << role << " of type " << type
          << ", but a tensor must be smaller than 2 GiB, unless it is a weight "
             "that only GATHER or MATMUL reads, and its outermost axis cuts it "
             "into such pieces";
  if (lacksData(op))
    message << "; that needs its data, so use tosa-compile with --weights";
}

void tosagpu::reportLargeTensors(ModuleOp module, Findings &findings) {
  // A large tensor is reported where it arises, and its users are passed over.
  module.walk([&](Operation *op) {
    auto result = llvm::find_if(op->getResults(), isLarge);
    bool readsLarge = llvm::any_of(op->getOperands(), isLarge);
    if (isPlaceholder(op) || op->hasTrait<OpTrait::IsTerminator>() ||
        (!readsLarge && result == op->result_end()))
      return;
    if (!readsLarge)
      reportLarge(op, "a result", (*result).getType(), findings);
    replaceByPlaceholder(op);
  });
  for (auto function : module.getOps<func::FuncOp>()) {
    unsigned pieces = 0;
    for (BlockArgument argument : function.getArguments()) {
      unsigned index = argument.getArgNumber();
      pieces += function.getArgAttr(index, kPieceAttribute) != nullptr;
      if (!isLarge(argument))
        continue;
      reportLarge(function, "argument " + Twine(index - pieces),
                  argument.getType(), findings);
      // As a scalar, it lets selection go on.
      argument.setType(RankedTensorType::get({}, elementOf(argument)));
    }
  }
}
