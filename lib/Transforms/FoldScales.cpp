//===- FoldScales.cpp - Batch normalization into a convolution's bias -----===//
//
// (conv(x, w, b) + before) * scale + after is conv(x, w, 0) * scale + b'. The
// kernel does that in one multiply-add on its f32 accumulators, so the errors
// of `scale` and b' are far below one rounding of a 16-bit result. For an f32
// result they would not be, so its normalization stays an epilogue.
//
// Scaling the weights instead would round each of them again, and the small
// ones to subnormals or to zero.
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

  double operator[](size_t index) const {
    uint32_t bits = 0;
    const char *at = bytes.data() + (bytes.size() == size ? 0 : index * size);
    std::memcpy(&bits, at, size);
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
      number = (*stored)[i];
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

/// The operand of a Bias::Scaled, or null if f32 cannot hold its numbers.
static DenseElementsAttr scaledBias(const Channels &scale, const Channels &bias,
                                    int64_t channels, Builder builder) {
  SmallVector<APFloat, 0> pairs;
  for (int64_t i = 0; i < channels; ++i) {
    double exact = scale[i % std::ssize(scale)];
    APFloat factor = rounded(exact, APFloat::IEEEsingle()),
            addend = rounded(bias[i % std::ssize(bias)], APFloat::IEEEsingle());
    if ((exact != 0 && !factor.isNormal()) || !addend.isFinite())
      return {};
    pairs.append({factor, addend});
  }
  return DenseElementsAttr::get(
      RankedTensorType::get({channels, 2}, builder.getF32Type()), pairs);
}

/// Erases `op` if it is unused, and then what only it used.
static void eraseWithProducers(Operation *op) {
  llvm::SetVector<Operation *> waiting;
  waiting.insert(op);
  while (!waiting.empty()) {
    op = waiting.pop_back_val();
    if (!isOpTriviallyDead(op))
      continue;
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        waiting.insert(producer);
    op->erase();
  }
}

/// All convolutions take the input, the weights and the bias.
static void foldInto(Operation *conv) {
  Value input = conv->getOperand(0), result = conv->getResult(0),
        given = conv->getOperand(2);
  Type element = getElementTypeOrSelf(result);
  if (!isa<Float16Type, BFloat16Type>(element) ||
      getElementTypeOrSelf(input) != element || !bufferTypeOf(result.getType()))
    return;
  std::optional<Scaling> scaling = findScaling(result);
  std::optional<Channels> bias = scaling ? channelsOf(given) : std::nullopt;
  // Without a use, the convolution would be erased along with the steps.
  if (!bias || scaling->steps.back()->use_empty())
    return;
  bias = combine(combine(combine(*bias, scaling->before, std::plus()),
                         scaling->scale, std::multiplies()),
                 scaling->after, std::plus());

  OpBuilder builder(conv);
  DenseElementsAttr pairs = scaledBias(
      scaling->scale, *bias, specOf(result.getType()).shape.back(), builder);
  if (!pairs)
    return;
  Operation *last = scaling->steps.back();
  conv->setOperand(2, tosa::ConstOp::create(builder, last->getLoc(),
                                            pairs.getType(), pairs));
  eraseWithProducers(given.getDefiningOp());
  last->replaceAllUsesWith(conv);
  eraseWithProducers(last);
}

void tosagpu::foldScales(Operation *function) {
  SmallVector<Operation *> convolutions;
  function->walk([&](Operation *op) {
    if (isa<tosa::Conv2DOp, tosa::Conv3DOp, tosa::DepthwiseConv2DOp,
            tosa::TransposeConv2DOp>(op))
      convolutions.push_back(op);
  });
  llvm::for_each(convolutions, foldInto);
}
