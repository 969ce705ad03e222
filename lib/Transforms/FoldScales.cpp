//===- FoldScales.cpp - Batch normalization into weights ------------------===//
//
// (conv(x, w, b) + before) * scale + after is conv(x, w * scale, b'). Rounding
// the new weights costs one of the at least four units of error that TOSA
// allows a convolution with a bias, and the scaling no longer rounds. That only
// holds while the new weights stay in range, so their values are checked.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TosaGpu.h"
#include "Transforms/Cleanups.h"
#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"

#include <cmath>
#include <cstring>

using namespace mlir;
using namespace tosagpu;
using enum ElementwiseOp;

/// A number for each channel, or one for all.
using Channels = SmallVector<double, 0>;

static const llvm::fltSemantics &semanticsOf(Value value) {
  return cast<FloatType>(getElementTypeOrSelf(value)).getFloatSemantics();
}

static APFloat rounded(double number, const llvm::fltSemantics &semantics) {
  APFloat value(number);
  bool inexact = false;
  value.convert(semantics, APFloat::rmNearestTiesToEven, &inexact);
  return value;
}

namespace {
/// The stored elements of a constant of a float type up to f32.
struct FloatConstant {
  static std::optional<FloatConstant> of(Value value) {
    ElementsAttr elements;
    if (!isa<FloatType>(getElementTypeOrSelf(value)) ||
        !bufferTypeOf(value.getType()) ||
        !matchPattern(value, m_Constant(&elements)))
      return std::nullopt;
    llvm::BumpPtrAllocator unneeded;
    std::optional<ArrayRef<char>> bytes =
        llvm::expectedToOptional(storedBytes(elements, unneeded));
    if (!bytes)
      return std::nullopt;
    return FloatConstant{*bytes, byteSize(specOf(value.getType()).type),
                         &semanticsOf(value)};
  }

  uint32_t bitsAt(int64_t index) const {
    uint32_t bits = 0;
    const char *at = bytes.data() + (bytes.size() == size ? 0 : index * size);
    // Constant sizes, since this runs for every weight.
    size == 4   ? std::memcpy(&bits, at, 4)
    : size == 2 ? std::memcpy(&bits, at, 2)
                : std::memcpy(&bits, at, 1);
    return bits;
  }
  double decode(uint32_t bits) const {
    return APFloat(*semantics, APInt(size * 8, bits)).convertToDouble();
  }

  ArrayRef<char> bytes;
  uint32_t size;
  const llvm::fltSemantics *semantics;
};

/// Maps the result of a convolution to `(result + before) * scale + after`.
struct Scaling {
  Channels before{0}, scale{1}, after{0};
  /// The operations after the convolution that this stands for.
  SmallVector<Operation *> steps;
};
} // namespace

static Channels combine(const Channels &a, const Channels &b, auto function) {
  Channels result(std::max(a.size(), b.size()));
  for (auto [i, number] : llvm::enumerate(result))
    number = function(a[i % a.size()], b[i % b.size()]);
  return result;
}

/// Evaluates what exporters compute from a normalization's statistics, in at
/// most `budget` operations.
static std::optional<Channels> evaluate(Value value, int &budget) {
  Operation *op = value.getDefiningOp();
  if (!op || --budget < 0 || !isa<FloatType>(getElementTypeOrSelf(value)))
    return std::nullopt;
  if (std::optional<FloatConstant> stored = FloatConstant::of(value)) {
    Channels numbers(specOf(value.getType()).elements());
    for (auto [i, number] : llvm::enumerate(numbers))
      number = stored->decode(stored->bitsAt(static_cast<int64_t>(i)));
    return numbers;
  }
  if (keepsOrder(op))
    return evaluate(op->getOperand(0), budget);

  std::optional<Operator> described = operatorOf(op);
  if (!described ||
      !llvm::is_contained({Add, Cast, Mul, Pow, Reciprocal, Rsqrt, Sub},
                          described->op))
    return std::nullopt;
  std::optional<Channels> a = evaluate(op->getOperand(0), budget),
                          b = described->arity() == 1
                                  ? Channels{0}
                                  : evaluate(op->getOperand(1), budget);
  if (!a || !b || (a->size() != b->size() && a->size() > 1 && b->size() > 1) ||
      std::max(std::ssize(*a), std::ssize(*b)) !=
          specOf(value.getType()).elements())
    return std::nullopt;
  auto apply = [&](double x, double y) {
    switch (described->op) {
    case Add:
      return x + y;
    case Sub:
      return x - y;
    case Mul:
      return x * y;
    case Pow:
      return std::pow(x, y);
    case Reciprocal:
      return 1 / x;
    case Rsqrt:
      return 1 / std::sqrt(x);
    default:
      return x;
    }
  };
  return combine(*a, *b, [&](double x, double y) {
    return rounded(apply(x, y), semanticsOf(value)).convertToDouble();
  });
}

/// The values of a constant that varies along the last axis alone.
static std::optional<Channels> channelsOf(Value value) {
  Shape shape = specOf(value.getType()).shape;
  int budget = 32;
  return llvm::product_of(shape) == shape.back() ? evaluate(value, budget)
                                                 : std::nullopt;
}

/// Follows `result` for as long as it has one use, and only in the order shift,
/// scales, shift: a further shift might be meant to round.
static std::optional<Scaling> findScaling(Value result) {
  Scaling scaling;
  std::optional<Scaling> found;
  enum : uint8_t { Start, Shifted, Scaled, Done } stage = Start;
  for (Value value = result; value.hasOneUse();) {
    OpOperand &use = *value.use_begin();
    Operation *op = use.getOwner();
    std::optional<Operator> described = operatorOf(op);
    if (!described || op->getBlock() != result.getParentBlock() ||
        specOf(op->getResult(0).getType()).shape !=
            specOf(result.getType()).shape)
      break;
    if (described->op == Cast) {
      if (value == result ? described->result != ElementType::F32
                          : op->getResult(0).getType() != result.getType())
        break;
      stage = stage == Scaled ? Done : stage;
    } else {
      bool shifts = described->op == Add ||
                    (described->op == Sub && use.getOperandNumber() == 0);
      if (stage == Done || (shifts ? stage == Shifted : described->op != Mul))
        break;
      std::optional<Channels> other =
          channelsOf(op->getOperand(1 - use.getOperandNumber()));
      if (!other)
        break;
      if (shifts)
        (stage == Start ? scaling.before : scaling.after) = combine(
            *other, {described->op == Sub ? -1.0 : 1.0}, std::multiplies());
      else
        scaling.scale = combine(scaling.scale, *other, std::multiplies());
      stage = !shifts ? Scaled : stage == Start ? Shifted : Done;
    }
    scaling.steps.push_back(op);
    value = op->getResult(0);
    if (value.getType() != result.getType())
      continue;
    if (stage >= Scaled)
      found = scaling;
    // An explicit cast always rounds, so nothing after it may join.
    if (described->op == Cast)
      break;
  }
  return found;
}

/// The offset of each element of `layout`.
static SmallVector<int64_t, 0> offsetsOf(const Layout &layout) {
  SmallVector<int64_t, 0> offsets{0};
  for (auto [extent, stride] : llvm::zip_equal(layout.box, layout.strides)) {
    SmallVector<int64_t, 0> outer = std::exchange(offsets, {});
    for (int64_t offset : outer)
      for (int64_t i = 0; i < extent; ++i)
        offsets.push_back(offset + i * stride);
  }
  return offsets;
}

/// Whether no scaled weight overflows, and those that underflow lose less than
/// a rounding of their channel's average weight.
static bool staysInRange(Value weights, bool channelsFirst, int64_t channels,
                         const Channels &scale, bool keepsSubnormals) {
  View view = findView(weights);
  std::optional<FloatConstant> stored = FloatConstant::of(view.base);
  int64_t taps = view.layout.count() / channels;
  auto parts = view.layout.split(channelsFirst ? Shape{channels, taps}
                                               : Shape{taps, channels});
  if (!stored || !parts)
    return false;

  const llvm::fltSemantics &semantics = *stored->semantics;
  double most = APFloat::getLargest(semantics).convertToDouble();
  double least = std::ldexp(
      APFloat::getSmallestNormalized(semantics).convertToDouble(),
      keepsSubnormals
          ? 0
          : static_cast<int>(APFloat::semanticsPrecision(semantics)));
  SmallVector<int64_t, 0> within = offsetsOf((*parts)[channelsFirst]);
  for (auto [channel, start] :
       llvm::enumerate(offsetsOf((*parts)[!channelsFirst]))) {
    // Magnitudes grow faster than their bits, so the average of the bits stands
    // for no more than the average magnitude.
    uint64_t sum = 0, count = 0;
    uint32_t largest = 0, magnitude = llvm::maxUIntN(stored->size * 8 - 1);
    for (int64_t offset : within) {
      uint32_t bits =
          stored->bitsAt(view.layout.offset + start + offset) & magnitude;
      sum += bits;
      count += bits != 0;
      largest = std::max(largest, bits);
    }
    double factor = std::abs(scale[channel % scale.size()]);
    bool fits = stored->decode(largest) * factor < most &&
                (!count || stored->decode(sum / count) * factor >= least);
    if (!fits)
      return false;
  }
  return true;
}

/// All convolutions take the input, the weights and the bias.
static void foldInto(Operation *conv, const Features &features) {
  Value result = conv->getResult(0), weights = conv->getOperand(1);
  Type element = getElementTypeOrSelf(result);
  // A local bound leaves no room for weights that underflow.
  auto local = conv->getAttrOfType<BoolAttr>("local_bound");
  if (!isa<Float16Type, BFloat16Type, Float32Type>(element) ||
      getElementTypeOrSelf(weights) != element || (local && local.getValue()) ||
      !bufferTypeOf(result.getType()) || !bufferTypeOf(weights.getType()))
    return;
  std::optional<Scaling> scaling = findScaling(result);
  if (!scaling)
    return;
  std::optional<Channels> bias = channelsOf(conv->getOperand(2));
  if (!bias)
    return;
  bias = combine(combine(combine(*bias, scaling->before, std::plus()),
                         scaling->scale, std::multiplies()),
                 scaling->after, std::plus());

  OpBuilder builder(conv);
  Location loc = scaling->steps.back()->getLoc();
  auto attribute = [&](const Channels &numbers, FloatType type,
                       ArrayRef<int64_t> shape) -> DenseElementsAttr {
    auto values = llvm::map_to_vector(numbers, [&](double number) {
      return rounded(number, type.getFloatSemantics());
    });
    if (!llvm::all_of(values,
                      [](const APFloat &value) { return value.isFinite(); }))
      return {};
    return DenseElementsAttr::get(RankedTensorType::get(shape, type), values);
  };
  auto type = cast<RankedTensorType>(weights.getType());
  bool channelsFirst = !isa<tosa::DepthwiseConv2DOp>(conv);
  Shape scaleShape(type.getShape());
  for (auto [axis, extent] : llvm::enumerate(scaleShape))
    if (scaling->scale.size() == 1 || (channelsFirst ? axis > 0 : axis < 2))
      extent = 1;
  FloatType wide = builder.getF32Type();
  DenseElementsAttr scales = attribute(scaling->scale, wide, scaleShape),
                    biases = attribute(*bias, cast<FloatType>(element),
                                       {std::ssize(*bias)});
  if (!scales || !biases ||
      !llvm::all_of(scales.getValues<APFloat>(),
                    [](const APFloat &scale) { return scale.isNormal(); }) ||
      !staysInRange(weights, channelsFirst,
                    specOf(result.getType()).shape.back(), scaling->scale,
                    element.isF16() &&
                        features.half == features.halfSubnormals))
    return;

  // The device scales the weights once, on loading, so those in a file need no
  // copy on the host.
  auto constant = [&](DenseElementsAttr values) -> Value {
    return tosa::ConstOp::create(builder, loc, values.getType(), values);
  };
  auto convert = [&](Value value, Type to) -> Value {
    return element == wide
               ? value
               : tosa::CastOp::create(builder, loc, type.clone(to), value);
  };
  Value widened = convert(weights, wide), factors = constant(scales);
  Value noShift = constant(DenseElementsAttr::get(
      RankedTensorType::get({1}, builder.getI8Type()), int8_t{0}));
  conv->setOperand(1,
                   convert(tosa::MulOp::create(builder, loc, type.clone(wide),
                                               widened, factors, noShift),
                           element));
  conv->setOperand(2, constant(biases));
  scaling->steps.back()->replaceAllUsesWith(conv);
  for (Operation *step : llvm::reverse(scaling->steps))
    step->erase();
}

void tosagpu::foldScales(ModuleOp module, const Features &features) {
  SmallVector<Operation *> convolutions;
  module.walk([&](Operation *op) {
    if (isa<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp,
            tosa::TransposeConv2DOp>(op))
      convolutions.push_back(op);
  });
  for (Operation *conv : convolutions)
    foldInto(conv, features);
}
