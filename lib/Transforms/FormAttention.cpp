//===- FormAttention.cpp - From TOSA to tosagpu.attention -----------------===//
//
// Q K^T, elementwise work on the scores, a softmax and P V become one
// operation. Its operands are rebuilt without the TILEs that repeat them, so
// that grouped heads and masks are plain broadcasting.
//
//===----------------------------------------------------------------------===//

#include "Kernels/Attention/AttentionCore.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Passes.h"
#include "Transforms/ScoreRegion.h"
#include "Transforms/Softmax.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace tosagpu;

/// With the attention's own buffers, this leaves some for an epilogue.
static constexpr size_t kMaxTerms = 7;

/// The positive factor by which `op` multiplies its `operand`, if that is all
/// it does.
static std::optional<double> factorOf(Operation *op, unsigned operand) {
  std::optional<double> factor = isa_and_present<tosa::MulOp>(op)
                                     ? numberOf(op->getOperand(1 - operand))
                                     : std::nullopt;
  return factor && *factor > 0x1p-30 && *factor < 0x1p30 ? factor
                                                         : std::nullopt;
}

/// Whether `op` ends a multiplication by a factor that is done in f32, between
/// two casts, as PyTorch does for 16-bit tensors.
static bool narrowsScaled(Operation *op) {
  Operation *mul =
      castsFloats(op) ? op->getOperand(0).getDefiningOp() : nullptr;
  unsigned operand = factorOf(mul, 1).has_value();
  auto widening = factorOf(mul, operand)
                      ? mul->getOperand(operand).getDefiningOp<tosa::CastOp>()
                      : nullptr;
  return widening && getElementTypeOrSelf(widening.getType()).isF32() &&
         widening.getInput().getType() == op->getResult(0).getType();
}

/// A layout that repeats where `layout` does, and is otherwise dense.
static Layout repeatsOf(const Layout &layout) {
  Layout pattern{layout.box, layout.strides};
  int64_t dense = 1;
  for (auto [extent, stride] :
       llvm::reverse(llvm::zip_equal(pattern.box, pattern.strides)))
    stride = stride ? std::exchange(dense, dense * extent) : 0;
  return pattern;
}

namespace {

class Former {
public:
  explicit Former(tosa::MatMulOp pv)
      : pv(pv), element(getElementTypeOrSelf(pv.getB())),
        builder(pv.getLoc(), pv) {}
  void run();

private:
  bool findScores(Value value, size_t depth);
  bool isOnlyUse() const;
  /// Where the elements of a matmul's operand come from, if it `mayRepeat`
  /// them. Positive factors on the way go into `scale`, if that is given.
  View operandOf(Value value, bool mayRepeat, double *scale) const;
  /// A tensor of `shape` with the elements of `view`, but with extents of one
  /// where those repeat. Null if it has no such form.
  Value withoutRepeats(const View &view, const Shape &shape);
  Value padded(Value value, int64_t length);
  void replace(const Shape &rows, const View &query, const View &keys,
               const View &values, ScoreRegion &modify, ScoreRegion &mask,
               double scale);

  tosa::MatMulOp pv, qk;
  Type element;
  ImplicitLocOpBuilder builder;
  Softmax softmax;
  /// From the scores to the softmax, first to last.
  SmallVector<ScoreStep> steps;
};

} // namespace

/// Goes back from the softmax's input, through elementwise operations.
bool Former::findScores(Value value, size_t depth) {
  Operation *op = value.getDefiningOp();
  if (!op || op->getBlock() != pv->getBlock() || depth > 2 * kMaxChainLength ||
      !bufferTypeOf(value.getType()) ||
      !isFloat(specOf(value.getType()).type) || (depth && !value.hasOneUse()) ||
      specOf(value.getType()).elements() !=
          specOf(pv.getA().getType()).elements())
    return false;
  bool found = (qk = dyn_cast<tosa::MatMulOp>(op))
                   ? shapeOf(qk) == shapeOf(pv.getA())
                   : keepsOrder(op) && findScores(op->getOperand(0), depth + 1);
  for (OpOperand &operand : broadcastOperands(op))
    if (!found && whyUnsupported(op, *operatorOf(op)).empty() &&
        findScores(operand.get(), depth + 1)) {
      steps.push_back({op, operand.getOperandNumber()});
      found = true;
    }
  if (found)
    softmax.operations.insert(op);
  return found;
}

/// Whether nothing else wants the scores or the weights.
bool Former::isOnlyUse() const {
  return llvm::all_of(softmax.operations, [&](Operation *op) {
    return op->getBlock() == pv->getBlock() &&
           llvm::all_of(op->getUses(), [&](OpOperand &use) {
             return softmax.operations.contains(use.getOwner()) ||
                    use == pv->getOpOperand(0);
           });
  });
}

View Former::operandOf(Value value, bool mayRepeat, double *scale) const {
  Path path;
  for (Operation *op;
       (op = value.getDefiningOp()) && path.size() < kMaxChainLength;) {
    unsigned operand = factorOf(op, 1).has_value();
    std::optional<double> factor = scale ? factorOf(op, operand) : std::nullopt;
    path.push_back(op);
    // Products of widened numbers are as exact without the casts.
    bool widens = castsFloats(op) &&
                  getElementTypeOrSelf(op->getOperand(0)) == element &&
                  getElementTypeOrSelf(value).isF32();
    bool repeats = (factor || isa<tosa::TileOp>(op)) &&
                   llvm::product_of(shapeOf(op->getOperand(operand))) !=
                       llvm::product_of(shapeOf(value));
    bool narrows =
        scale && path.size() + 2 <= kMaxChainLength && narrowsScaled(op);
    if (!(factor || widens || narrows ||
          isa<tosa::ReshapeOp, tosa::TransposeOp, tosa::IdentityOp,
              tosa::TileOp>(op)) ||
        (repeats && !mayRepeat) ||
        !layoutAlong(op->getOperand(operand), path)) {
      path.pop_back();
      break;
    }
    if (factor)
      *scale *= *factor;
    value = op->getOperand(operand);
  }
  return {value, *layoutAlong(value, path)};
}

Value Former::withoutRepeats(const View &view, const Shape &shape) {
  std::optional<SmallVector<Layout, 0>> parts = view.layout.split(shape);
  if (!parts)
    return {};
  Shape distinct = shape;
  Layout kept;
  for (auto [extent, part] : llvm::zip_equal(distinct, *parts)) {
    auto repeats = llvm::count(part.strides, 0);
    if (repeats && repeats != std::ssize(part.strides))
      return {};
    extent = repeats ? 1 : extent;
    llvm::append_range(kept.box, repeats ? Shape() : part.box);
    llvm::append_range(kept.strides, repeats ? Shape() : part.strides);
  }
  // What is left permutes the base. Its axes, outermost first, are sorted back.
  Walk axes = kept.walk();
  std::reverse(axes.begin(), axes.end());
  auto order = llvm::to_vector(llvm::seq<int64_t>(std::ssize(axes)));
  llvm::sort(order, [&](int64_t a, int64_t b) {
    return axes[a].strides[0] > axes[b].strides[0];
  });
  auto extents = llvm::map_to_vector(
      axes, [](const WalkAxis &axis) { return axis.extent; });
  Value value = view.base;
  if (axes.size() > kMaxRank)
    return {};
  if (axes.size() > 1)
    value = transposed(
        builder,
        reshape(builder, value, applyPermutation(extents, order), pv.getLoc()),
        llvm::to_vector_of<int32_t>(invertPermutationVector(order)),
        builder.getLoc());
  return reshape(builder, value, distinct, pv.getLoc());
}

/// With zeros at the end of its last axis, up to `length`.
Value Former::padded(Value value, int64_t length) {
  Shape shape = shapeOf(value), padding(2 * shape.size());
  padding.back() = length - std::exchange(shape.back(), length);
  if (!padding.back())
    return value;
  auto type = cast<RankedTensorType>(value.getType());
  Value zero = tosa::ConstOp::create(
      builder, type.clone({1}),
      cast<ElementsAttr>(builder.getZeroAttr(type.clone({1}))));
  return tosa::PadOp::create(builder, type.clone(shape), value,
                             tosa::getTosaConstShape(builder, padding), zero);
}

/// `rows` are the axes of the queries.
void Former::replace(const Shape &rows, const View &query, const View &keys,
                     const View &values, ScoreRegion &modify, ScoreRegion &mask,
                     double scale) {
  int64_t batch = shapeOf(pv)[0], k = shapeOf(qk.getB())[1],
          n = shapeOf(qk.getB())[2], width = shapeOf(pv)[2],
          line = kTmaAlignment / byteSize(specOf(pv.getB().getType()).type);
  auto with = [&](int64_t matrixRows, int64_t columns) {
    Shape shape = rows;
    shape.back() = matrixRows;
    shape.push_back(columns);
    return shape;
  };
  // The rows of one head may have several axes, along which K and V repeat.
  int64_t repeats = shapeOf(pv)[1] / rows.back();
  auto perHead = [&](View view, int64_t columns) {
    view.layout = *view.layout.tiled({batch, 1, n * columns},
                                     {batch, repeats, n * columns});
    return withoutRepeats(view, with(n, columns));
  };
  std::optional<Layout> byKey =
      keys.layout.transposed({batch, k, n}, {0, 2, 1});
  SmallVector<Value> operands{withoutRepeats(query, with(rows.back(), k)),
                              byKey ? perHead({keys.base, *byKey}, k) : Value(),
                              perHead(values, width)};
  for (const View &term : llvm::concat<View>(modify.terms, mask.terms))
    operands.push_back(withoutRepeats(term, with(rows.back(), n)));
  if (llvm::is_contained(operands, Value())) {
    for (Value operand : llvm::make_filter_range(
             operands, [](Value value) { return static_cast<bool>(value); }))
      eraseUnusedFrom(operand.getDefiningOp());
    return;
  }

  // Zeros in the heads change no score, and let kernels move whole lines.
  for (Value &head : MutableArrayRef(operands).take_front(3))
    head = padded(head, ceilDiv(shapeOf(head).back(), line) * line);
  SmallVector<Location> locations{pv.getLoc()};
  for (Operation *op : softmax.operations)
    locations.push_back(op->getLoc());
  auto type = cast<RankedTensorType>(pv.getType());
  auto attention = AttentionOp::create(
      builder, builder.getFusedLoc(locations),
      type.clone(with(rows.back(), shapeOf(operands[2]).back())), operands[0],
      operands[1], operands[2],
      ArrayRef(operands).slice(3, modify.terms.size()),
      ArrayRef(operands).take_back(mask.terms.size()),
      APFloat(static_cast<float>(scale)), softmax.zeroIfHidden);
  attention.getModify().takeBody(*modify.region);
  attention.getMask().takeBody(*mask.region);
  Value result = attention;
  if (Shape wanted = with(rows.back(), width); !shapeOf(result).equals(wanted))
    result = slice(builder, result, Shape(wanted.size()), wanted);
  pv.replaceAllUsesWith(reshape(builder, result, type.getShape(), pv.getLoc()));
  eraseUnusedFrom(pv);
}

void Former::run() {
  if (!isa<Float16Type, BFloat16Type, Float32Type>(element) ||
      !bufferTypeOf(pv.getType()) || getElementTypeOrSelf(pv.getA()) != element)
    return;
  int64_t batch = shapeOf(pv)[0], m = shapeOf(pv)[1], width = shapeOf(pv)[2],
          n = shapeOf(pv.getB())[1];
  std::optional<Softmax> matched = matchSoftmax(pv.getA(), n);
  if (!matched)
    return;
  softmax = *matched;
  if (!findScores(softmax.input, 0) || !isOnlyUse())
    return;
  int64_t k = shapeOf(qk.getA())[2];
  // Padding may add a line to each row.
  if (std::max(k, width) > AttentionCore::kMaxHead ||
      (std::min(k, width) < kTmaAlignment &&
       batch * std::max(m, n) * (std::max(k, width) + kTmaAlignment) *
               sizeof(float) >
           kMaxTensorBytes))
    return;

  // The steps are factors, then any others, and last those of a mask.
  double scale = 1;
  ArrayRef<ScoreStep> rest = ArrayRef(steps).drop_while([&](ScoreStep step) {
    std::optional<double> factor = factorOf(step.op, step.operand);
    scale *= factor.value_or(1);
    return factor || castsFloats(step.op);
  });
  size_t masking =
      llvm::find_if_not(llvm::reverse(rest), onlyMasks) - rest.rbegin();
  ScoreRegion modify(builder, rest.drop_back(masking), n),
      mask(builder, rest.take_back(masking), n);
  SmallVector<View> terms = modify.terms;
  terms.append(mask.terms);
  if (!modify.region || !mask.region || terms.size() > kMaxTerms)
    return;

  // Heads share K and V if both repeat alike, and only from head to head.
  auto headsOf = [&](const View &view) -> std::optional<Layout> {
    auto parts = view.layout.split({batch, view.layout.count() / batch});
    if (!parts || llvm::is_contained(parts->back().strides, 0))
      return std::nullopt;
    return repeatsOf(parts->front());
  };
  double keyScale = 1;
  View keys = operandOf(qk.getB(), /*mayRepeat=*/true, &keyScale),
       values = operandOf(pv.getB(), /*mayRepeat=*/true, nullptr),
       query = operandOf(qk.getA(), /*mayRepeat=*/false, &scale);
  std::optional<Layout> heads = headsOf(keys), others = headsOf(values);
  if (heads && others && heads->constants() == others->constants()) {
    scale *= keyScale;
  } else {
    heads = Layout::dense(batch);
    keys = {qk.getB(), Layout::dense(batch * k * n)};
    values = {pv.getB(), Layout::dense(batch * n * width)};
  }

  if (getElementTypeOrSelf(query.base) != element ||
      getElementTypeOrSelf(keys.base) != element)
    return;

  // The rows get an axis for each stretch along which some operand repeats. The
  // stride of -1 keeps the queries of a head apart from the rest.
  heads->box.push_back(m);
  heads->strides.push_back(-1);
  SmallVector<Layout> patterns{*heads};
  for (const View &term : terms)
    patterns.push_back(repeatsOf(term.layout.split({batch * m, n})->front()));
  std::optional<Walk> axes = commonAxes(patterns);
  if (!axes || axes->size() + 2 > kMaxRank ||
      !std::isnormal(static_cast<float>(scale)))
    return;
  Shape rows(m == 1, 1);
  for (const WalkAxis &axis : *axes)
    rows.insert(rows.begin(), axis.extent);
  replace(rows, query, keys, values, modify, mask, scale);
}

void tosagpu::formAttention(ModuleOp module) {
  module.walk([](tosa::MatMulOp op) { Former(op).run(); });
}

void tosagpu::formLargeAttention(ModuleOp module) {
  module.walk([](tosa::MatMulOp op) {
    if (ShapedType weights = op.getA().getType();
        weights.hasStaticShape() &&
        weights.getNumElements() * sizeof(float) > kMaxTensorBytes)
      Former(op).run();
  });
}
