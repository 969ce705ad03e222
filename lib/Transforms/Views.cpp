//===- Views.cpp - Operations that only rearrange elements ----------------===//

#include "Transforms/Views.h"

#include "Transforms/DistinctIndices.h"
#include "Transforms/Operators.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tosagpu;

static Layout denseLayoutOf(Value value) {
  return Layout::dense(elementsOf(value));
}

/// The layout of the result, given that of the operand.
static std::optional<Layout> layoutAfter(Operation *op, const Layout &layout) {
  ArrayRef<int64_t> from = shapeOf(op->getOperand(0)),
                    to = shapeOf(op->getResult(0));
  return TypeSwitch<Operation *, std::optional<Layout>>(op)
      .Case([&](tosa::TransposeOp op) {
        return layout.transposed(from, op.getPerms());
      })
      .Case([&](tosa::ReverseOp op) {
        return layout.reversed(from, op.getAxis());
      })
      .Case([&](tosa::SliceOp op) {
        return layout.sliced(from, *constantIntegers(op.getStart()), to);
      })
      .Case([&](tosa::TileOp) { return layout.tiled(from, to); })
      .Default([&](Operation *) { return layout; });
}

bool tosagpu::isView(Operation *op) {
  return isa_and_present<tosa::IdentityOp, tosa::ReshapeOp, tosa::ReverseOp,
                         tosa::SliceOp, tosa::TileOp, tosa::TransposeOp>(op) &&
         bufferTypeOf(op->getOperand(0).getType()) &&
         bufferTypeOf(op->getResult(0).getType());
}

bool tosagpu::keepsOrder(Operation *op) {
  return isView(op) && !isa<tosa::SliceOp>(op) &&
         layoutAfter(op, denseLayoutOf(op->getOperand(0)))->isDense();
}

View tosagpu::findView(Value value, function_ref<bool(const Layout &)> suits,
                       function_ref<bool(Operation *)> hides) {
  SmallVector<Operation *> chain;
  for (Operation *op = value.getDefiningOp();
       isView(op) && !(hides && hides(op)) && chain.size() < kMaxChainLength;
       op = op->getOperand(0).getDefiningOp())
    chain.push_back(op);

  for (; !chain.empty(); chain.pop_back()) {
    Value base = chain.back()->getOperand(0);
    std::optional<Layout> layout = denseLayoutOf(base);
    for (Operation *op : llvm::reverse(chain))
      layout = layout ? layoutAfter(op, *layout) : std::nullopt;
    if (layout && (!suits || suits(*layout)))
      return {base, *layout};
  }
  return {value, denseLayoutOf(value)};
}

std::optional<Layout> tosagpu::layoutAlong(Value value,
                                           ArrayRef<Operation *> path,
                                           std::optional<Layout> layout) {
  layout = layout.value_or(denseLayoutOf(value));
  for (Operation *op : llvm::reverse(path)) {
    ArrayRef<int64_t> from = shapeOf(value), to = shapeOf(op->getResult(0));
    value = op->getResult(0);
    if (layout && isView(op))
      layout = layoutAfter(op, *layout);
    else if (layout && from != to)
      layout =
          from.size() == to.size() ? layout->tiled(from, to) : std::nullopt;
  }
  return layout;
}

Value tosagpu::reshape(OpBuilder &builder, Value value, ArrayRef<int64_t> shape,
                       Location loc) {
  ImplicitLocOpBuilder here(loc, builder);
  return tosa::ReshapeOp::create(
      builder, loc, cast<RankedTensorType>(value.getType()).clone(shape), value,
      tosa::getTosaConstShape(here, shape));
}

Value tosagpu::transposed(OpBuilder &builder, Value value,
                          ArrayRef<int32_t> order, Location loc) {
  auto type = cast<RankedTensorType>(value.getType());
  return tosa::TransposeOp::create(
      builder, loc,
      type.clone(tosa::applyTOSAPermutation(type.getShape(), order)), value,
      order);
}

Value tosagpu::slice(ImplicitLocOpBuilder &builder, Value value,
                     ArrayRef<int64_t> start, ArrayRef<int64_t> size) {
  Value corner = tosa::getTosaConstShape(builder, start);
  return tosa::SliceOp::create(
      builder, cast<RankedTensorType>(value.getType()).clone(size), value,
      corner, tosa::getTosaConstShape(builder, size));
}

/// The only use of `value`, if it has one and that is in the same block.
static OpOperand *onlyUseOf(Value value) {
  return value.hasOneUse() &&
                 value.user_begin()->getBlock() == value.getParentBlock()
             ? &*value.use_begin()
             : nullptr;
}

/// The slice of a concatenation that `value` fills, or else `value` itself.
View DestinationFinder::placeOf(Value value) {
  OpOperand *use = onlyUseOf(value);
  auto concat = use ? dyn_cast<tosa::ConcatOp>(use->getOwner()) : nullptr;
  if (!concat || !bufferTypeOf(concat.getType()) ||
      interleaved.contains(concat))
    return {value, denseLayoutOf(value)};
  auto [along, isNew] = starts.try_emplace(concat, Shape{0});
  if (isNew)
    for (Value input : concat.getInput1())
      along->second.push_back(along->second.back() +
                              shapeOf(input)[concat.getAxis()]);
  Shape corner(shapeOf(value).size());
  corner[concat.getAxis()] = along->second[use->getOperandNumber()];
  View whole = nested.lookup_or(concat, View{concat, denseLayoutOf(concat)});
  return {whole.base,
          *whole.layout.sliced(shapeOf(concat), corner, shapeOf(value))};
}

/// The layout of the operand, given that of the result.
static std::optional<Layout> layoutBefore(Operation *op, const Layout &layout) {
  auto transpose = dyn_cast<tosa::TransposeOp>(op);
  if (!transpose)
    return layout;
  SmallVector<int32_t> inverse(transpose.getPerms().size());
  for (auto [to, from] : llvm::enumerate(transpose.getPerms()))
    inverse[from] = static_cast<int32_t>(to);
  return layout.transposed(shapeOf(transpose), inverse);
}

/// Whether a concatenation can be built in a slice of another. Each axis must
/// have a single stride, so that its inputs' slices are layouts too. Lines must
/// stay whole, or its producers could not store there, unless both concatenate
/// along the same axis.
static bool nests(tosa::ConcatOp inner, const Layout &layout) {
  auto outer = dyn_cast<tosa::ConcatOp>(*inner->user_begin());
  return layout.stridesAlong(shapeOf(inner)) &&
         (layout.keepsLines(specOf(inner.getType()).type) ||
          (outer && outer.getAxis() == inner.getAxis()));
}

/// Long runs that are aligned only to words, such as half of 116 channels, take
/// narrower stores. That is still faster than a move.
static bool isWorthStoring(const Layout &layout, ElementType type,
                           bool byRows) {
  constexpr int64_t kLongRun = 64;
  WalkAxis row = layout.walk()[0];
  return layout.keepsLines(type) || (byRows && layout.keepsWords(type)) ||
         (layout.run() * byteSize(type) >= 4 && row.strides[0] == 1 &&
          row.extent * byteSize(type) >= kLongRun);
}

/// The SCATTER that takes `value` as its input, if no two of its rows can meet.
static Operation *scatterOf(Value value) {
  OpOperand *use = onlyUseOf(value);
  auto scatter = use ? dyn_cast<tosa::ScatterOp>(use->getOwner()) : nullptr;
  return scatter && scatter.getInput() == value &&
                 getElementTypeOrSelf(scatter.getIndices()).isInteger(32) &&
                 areDistinct(scatter.getIndices())
             ? scatter
             : nullptr;
}

std::optional<Destination> DestinationFinder::find(Value value, bool byRows) {
  SmallVector<Operation *> chain;
  for (OpOperand *use = onlyUseOf(value);
       use && isView(use->getOwner()) && chain.size() < kMaxChainLength &&
       (isa<tosa::TransposeOp>(use->getOwner()) || keepsOrder(use->getOwner()));
       use = onlyUseOf(chain.back()->getResult(0)))
    chain.push_back(use->getOwner());

  for (;; chain.pop_back()) {
    Value last = chain.empty() ? value : chain.back()->getResult(0);
    View place = placeOf(last);
    std::optional<Layout> layout = place.layout;
    for (Operation *op : llvm::reverse(chain))
      layout = layout ? layoutBefore(op, *layout) : std::nullopt;
    // A reshape at the end may belong to the group of its user.
    auto concat = value.getDefiningOp<tosa::ConcatOp>();
    Operation *scatter = concat ? nullptr : scatterOf(last);
    bool moves = place.base != last || scatter ||
                 (!concat && !chain.empty() && !keepsOrder(chain.back()));
    if (moves && layout &&
        (concat
             ? nests(concat, *layout)
             : isWorthStoring(*layout, specOf(value.getType()).type, byRows)))
      return Destination{{place.base, *layout}, chain, scatter};
    if (chain.empty())
      return std::nullopt;
  }
}

std::optional<Destination> DestinationFinder::findInterleaved(Value value) {
  OpOperand *use = onlyUseOf(value);
  auto concat = use ? dyn_cast<tosa::ConcatOp>(use->getOwner()) : nullptr;
  if (!concat || concat->getNumOperands() != 2 || nested.contains(concat) ||
      !bufferTypeOf(concat.getType()))
    return std::nullopt;
  TensorSpec spec = specOf(value.getType());
  OpOperand &partner = concat->getOpOperand(1 - use->getOperandNumber());
  Operation *other = partner.get().getDefiningOp();
  // An epilogue stores no more than 32 bits for an element.
  if (byteSize(spec.type) > 2 || partner.get().getType() != value.getType() ||
      (other && other->getBlock() == concat->getBlock() &&
       !other->isBeforeInBlock(value.getDefiningOp())))
    return std::nullopt;

  Path views;
  Value last = concat;
  do {
    OpOperand *next = onlyUseOf(last);
    if (!next || !isView(next->getOwner()) || views.size() == kMaxChainLength)
      return std::nullopt;
    views.insert(views.begin(), next->getOwner());
    last = next->getOwner()->getResult(0);
  } while (keepsOrder(views.front()));
  int64_t run =
      llvm::product_of(ArrayRef(spec.shape).drop_front(concat.getAxis()));
  Layout inTurn{{spec.elements() / run, run, 2}, {2 * run, 1, run}};
  std::optional<Layout> layout = layoutAlong(concat, views);
  if (!layout || layout->count() != inTurn.count() ||
      layout->constants() != inTurn.constants())
    return std::nullopt;

  interleaved.insert(concat);
  Destination found{.view = {last, denseLayoutOf(last)},
                    .bypassed = {concat},
                    .partner = &partner};
  llvm::append_range(found.bypassed, llvm::reverse(views));
  return found;
}

void tosagpu::eraseUnusedFrom(Operation *last) {
  llvm::SetVector<Operation *> waiting;
  for (waiting.insert(last); !waiting.empty();) {
    Operation *op = waiting.pop_back_val();
    if (!op || !op->use_empty() || !isOpTriviallyDead(op))
      continue;
    for (Value operand : op->getOperands())
      waiting.insert(operand.getDefiningOp());
    op->erase();
  }
}
