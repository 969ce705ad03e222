//===- Math.cpp - TOSA's floating-point functions -------------------------===//

#include "Kernels/Common/Math.h"

#include <limits>
#include <numbers>

using namespace tosagpu;
using namespace tosagpu::ir;

static constexpr float kInfinity = std::numeric_limits<float>::infinity();
static constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
/// ln 2 in two parts. The first is short enough to multiply exactly by any
/// exponent.
static constexpr double kLn2High = 0x1.62ep-1;
static constexpr double kLn2Low = std::numbers::ln2 - kLn2High;

/// The constant term comes first.
static Value polynomial(Value x, llvm::ArrayRef<double> coefficients) {
  Value sum = x.builder().f32(static_cast<float>(coefficients.back()));
  for (double coefficient : llvm::reverse(coefficients.drop_back()))
    sum = mulAdd(sum, x, coefficient);
  return sum;
}

/// `magnitude`, with its sign flipped where `sign` is negative.
static Value timesSign(Value magnitude, Value sign) {
  return (magnitude.as(Type::U32) ^ (sign.as(Type::U32) & 0x80000000))
      .as(Type::F32);
}

static bool hasIeeeFunctions(Value x) {
  return x.builder().features().capabilities().ieeeFunctions;
}

static Value choose(Value condition, float ifTrue, float ifFalse) {
  return select(condition, condition.builder().f32(ifTrue), ifFalse);
}

Value math::powerOfTwo(Value exponent) {
  return ((exponent + 127) << 23).as(Type::F32);
}

/// One Newton step of third order from a 12-bit guess. With `x` split in two,
/// every product in the residual is exact.
static Value refinedReciprocal(Value x) {
  auto top12Bits = [](Value v) {
    return (v.as(Type::U32) & 0xfffff000).as(Type::F32);
  };
  Value guess = top12Bits(1 / x), high = top12Bits(x);
  Value residual = (1 - high * guess) - (x - high) * guess;
  return mulAdd(guess, mulAdd(residual, residual, residual), guess);
}

Value math::reciprocal(Value x) {
  // Scaling keeps every step far from subnormals and from overflow.
  Value scale = choose(abs(x) > 1, 0x1p-32f, 0x1p32f);
  Value scaled = abs(x) * scale;
  Value result = refinedReciprocal(scaled) * scale;
  result =
      select(scaled == 0, kInfinity, select(scaled == kInfinity, 0, result));
  return timesSign(result, x);
}

Value math::rsqrt(Value x) {
  Value small = x < 1;
  Value scaled = x * choose(small, 0x1p24f, 1);
  Value result = nativeRsqrt(scaled) * choose(small, 0x1p12f, 1);
  result = select(scaled > 0, select(scaled == kInfinity, 0, result), kNan);
  return select(scaled == 0, timesSign(x.builder().f32(kInfinity), x), result);
}

namespace {
/// e^x = 2^exponent * (1 + fraction)
struct Exponential {
  Value exponent, fraction;
};
} // namespace

static Exponential splitExponential(Value x) {
  Value n = roundEven(x * std::numbers::log2e);
  Value r = mulAdd(n, -kLn2Low, mulAdd(n, -kLn2High, x));
  Value series = polynomial(
      r, {1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040});
  return {n.to(Type::I32), mulAdd(r * r, series, r)};
}

/// Within about an ulp, which the functions built on it count on.
static Value tightExp(Value x) {
  // Outside this range the result is zero or infinite anyway.
  auto [exponent, fraction] =
      splitExponential(select(x > -110, select(x < 90, x, 90), -110));
  // The exponent can pass f32's range where the result does not.
  Value part = exponent >> 1;
  Value result = (1 + fraction) * math::powerOfTwo(part) *
                 math::powerOfTwo(exponent - part);
  return select(isNan(x), x, result);
}

Value math::exp(Value x) {
  Builder &k = x.builder();
  if (!k.features().capabilities().floatIntrinsics)
    return tightExp(x);
  // TOSA allows a relative error of (3 + 2 |x|) eps. The instruction takes 2.5
  // eps, the product's rounding 0.5 |x| eps, and the constant's 0.12 |x| eps.
  return k.compute(Opcode::Exp2, Type::F32, {x * std::numbers::log2e});
}

Value math::exp2Below(Value x) {
  Builder &k = x.builder();
  // Vulkan does not say what minus infinity gives. This underflows as surely.
  if (!hasIeeeFunctions(x))
    x = k.compute(Opcode::Max, Type::F32, {x, k.f32(-200)});
  return k.compute(Opcode::Exp2, Type::F32, {x});
}

Value math::log(Value x) {
  Value tiny = x < 0x1p-100;
  Value scaled = x * choose(tiny, 0x1p24f, 1);

  // x = 2^n * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
  constexpr int32_t kSqrtHalfBits = 0x3f3504f3;
  Value exponent = (scaled.as(Type::I32) - kSqrtHalfBits) >> 23;
  Value f = (scaled.as(Type::I32) - (exponent << 23)).as(Type::F32) - 1;
  Value n = exponent.to(Type::F32) - choose(tiny, 24, 0);

  // log(1 + f) = 2 atanh(s) = f - s * (f - tail), so the error of the division
  // reaches only the smaller term.
  Value s = f / (2 + f);
  Value tail = s * s * polynomial(s * s, {2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9});
  Value result = mulAdd(n, kLn2High, f + mulAdd(s, tail - f, n * kLn2Low));

  result = select(scaled > 0, select(x == kInfinity, x, result), kNan);
  return select(scaled == 0, -kInfinity, result);
}

Value math::pow(Value x, Value y) {
  Value result = select(abs(x) == 1, 1, tightExp(y * log(abs(x))));
  Value whole = ir::floor(y) == y;
  Value odd = whole & (ir::floor(y * 0.5) != y * 0.5);
  result = select(odd, timesSign(result, x), result);
  result = select((x < 0) & (x != -kInfinity) & !whole, kNan, result);
  result = select(isNan(y) & (x != 1), y, result);
  // Exporters spell squares and cubes this way, and expect products.
  result = select(y == 2, x * x, select(y == 3, x * x * x, result));
  return select(y == 0, 1, select(y == 1, x, result));
}

Value math::sigmoid(Value x) {
  // At this end the power of two is zero, and the true result subnormal.
  auto [exponent, fraction] =
      splitExponential(select(abs(x) > 88, -88, -abs(x)));
  Value decay = (1 + fraction) * powerOfTwo(exponent);
  return refinedReciprocal(1 + decay) * select(x < 0, decay, 1);
}

Value math::tanh(Value x) {
  Value saturates = abs(x) >= 9.1;
  auto [exponent, fraction] =
      splitExponential(2 * select(abs(x) < 9.1, abs(x), 0));
  Value scale = powerOfTwo(exponent);
  Value expm1 = mulAdd(scale, fraction, scale - 1);
  Value result = select(saturates, 1, expm1 * refinedReciprocal(expm1 + 2));
  return select(isNan(x), x, timesSign(result, x));
}

Value math::roughSigmoid(Value x) {
  Value power = x * -std::numbers::log2e;
  // A plain quotient would first be scaled into range.
  Value root = nativeRsqrt(1 + exp2Below(power));
  if (hasIeeeFunctions(x))
    return root * root;
  return select(power < 127, root * root, select(isNan(x), x, 0));
}

Value math::roughTanh(Value x) {
  Builder &k = x.builder();
  // Vulkan does not say what the root of infinity gives.
  Value bounded = hasIeeeFunctions(x)
                      ? x
                      : k.compute(Opcode::Max, Type::F32, {x, k.f32(-20)});
  Value root = nativeRsqrt(1 + exp2Below(bounded * (-2 * std::numbers::log2e)));
  // Below this, the difference would cancel. NaN passes here too.
  return select(abs(x) >= 0x1p-6, mulAdd(root * root, 2, -1), x);
}

Value math::halfTanh(Value x) {
  Builder &k = x.builder();
  return k.features().capabilities().floatIntrinsics
             ? k.compute(Opcode::Tanh, Type::F32, {x})
             : roughTanh(x);
}

/// Within 3.3 ulp, with the least exact Exp2 that Vulkan allows. It is short,
/// since every GELU has it in a GEMM's epilogue.
Value math::erf(Value x) {
  // Both polynomials are minimax fits. The first is no x + (c - 1) x, since
  // without an FMA that product may flush to zero.
  Value a = abs(x);
  Value near = a * polynomial(a * a, {1.12837911, -0.376122177, 0.112789579,
                                      -0.0266604684, 0.00482137501,
                                      -0.000478949252, -2.77179734e-05});
  // log2 erfc on [1, 4]. Beyond, it keeps falling, and erf rounds to one.
  Value logTail =
      polynomial(a - 1, {-2.66841674, -3.80721498, -1.21650314, -0.0592250749,
                         0.0130557455, -0.00167007442});
  return timesSign(select(a >= 1, 1 - exp2Below(logTail), near), x);
}

Value math::roughErf(Value x) {
  // A minimax fit to log2 erfc. It keeps falling, so it needs no bound.
  Value a = abs(x);
  Value tail =
      exp2Below(a * polynomial(a, {-1.62718009, -0.922060892, -0.143198913,
                                   0.0263155804, -0.00227716105}));
  Value result = timesSign(1 - tail, x);
  return hasIeeeFunctions(x) ? result : select(isNan(x), x, result);
}

Value math::halfErf(Value x) {
  // From here on the result rounds to one. A minimax fit covers the rest.
  constexpr float kEnd = 2.625;
  x = select(abs(x) > kEnd, timesSign(x.builder().f32(kEnd), x), x);
  return x * polynomial(x * x, {1.12837458, -0.376026869, 0.112467133,
                                -0.0263128188, 0.0047933748, -0.000656771474,
                                6.2729363e-05, -3.6549493e-06, 9.63694973e-08});
}

namespace {
/// |x| = quadrant * pi/2 + rest, modulo whole turns, with |rest| <= pi/4.
struct Angle {
  Value quadrant, rest;
};
} // namespace

/// Payne and Hanek's reduction. It multiplies the mantissa by only those bits
/// of 2/pi that matter at its exponent, and so stays accurate for every float.
static Angle reduceAngle(Value x) {
  constexpr uint32_t kTwoOverPi[] = {0,          0xa2f9836e, 0x4e441529,
                                     0xfc2757d1, 0xf534ddc0, 0xdb629599,
                                     0x3c439041, 0xfe5163ab};
  Builder &k = x.builder();
  Value bits = abs(x).as(Type::U32);
  Value mantissa = (bits & 0x7fffff) | 0x800000;
  Value firstBit = max(bits >> 23, 120) - 120;

  Values words;
  for (uint32_t i = 0; i < 4; ++i) {
    Value word = k.u32(kTwoOverPi[i]);
    for (uint32_t skip = 1; skip <= 4; ++skip)
      word = select(firstBit >= 32 * skip, kTwoOverPi[i + skip], word);
    words.push_back(word);
  }
  auto window = [&](uint32_t i) {
    return (words[i] << (firstBit & 31)) |
           ((words[i + 1] >> 1) >> (31 - (firstBit & 31)));
  };

  // Quarter turns, with 62 bits after the point.
  Value turns = join(window(1), window(0)) * mantissa.to(Type::I64) +
                mulHigh(window(2), mantissa).to(Type::I64);
  Value quadrant = (highWord(turns) + (1u << 29)) >> 30;
  Value high = (highWord(turns) - (quadrant << 30)).as(Type::I32);
  Value fraction =
      mulAdd(lowWord(turns).to(Type::F32), 0x1p-32, high.to(Type::F32));
  Value rest = fraction * (std::numbers::pi / 2 * 0x1p-30);

  Value small = abs(x) < std::numbers::pi / 4;
  return {select(small, 0, quadrant), select(small, abs(x), rest)};
}

/// sin(angle + quarterTurns * pi/2)
static Value shiftedSine(Angle angle, uint32_t quarterTurns) {
  Value quadrant = angle.quadrant + quarterTurns, r = angle.rest;
  Value sine = mulAdd(
      r * (r * r),
      polynomial(r * r, {-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880}), r);
  Value cosine = polynomial(
      r * r, {1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800});
  return timesSign(select((quadrant & 1) != 0, cosine, sine), quadrant << 30);
}

Value math::sin(Value x) {
  Value sine = shiftedSine(reduceAngle(x), 0);
  return timesSign(select(abs(x) < kInfinity, sine, kNan), x);
}

Value math::cos(Value x) {
  return select(abs(x) < kInfinity, shiftedSine(reduceAngle(x), 1), kNan);
}

std::pair<Value, Value> math::unitCircle(Value phase) {
  Value quadrant = (phase + (1u << 29)) >> 30;
  Value rest = (phase - (quadrant << 30)).as(Type::I32).to(Type::F32);
  Angle angle{quadrant, rest * (std::numbers::pi / 2 * 0x1p-30)};
  return {shiftedSine(angle, 1), shiftedSine(angle, 0)};
}

/// Built-in rounding need not keep NaN, infinity or the sign of zero.
static Value keepSpecials(Value rounded, Value x) {
  return select(abs(x) < 0x1p23, timesSign(abs(rounded), x), x);
}

Value math::floor(Value x) { return keepSpecials(ir::floor(x), x); }
Value math::ceil(Value x) { return keepSpecials(ir::ceil(x), x); }

Value math::maximum(Value a, Value b, bool ignoreNan) {
  if (a.type() != Type::F32)
    return max(a, b);
  if (Builder &k = a.builder(); k.features().capabilities().floatIntrinsics)
    return k.compute(Opcode::Max, Type::F32, {a, b}, !ignoreNan);
  return select((a > b) | isNan(ignoreNan ? b : a), a, b);
}

Value math::minimum(Value a, Value b, bool ignoreNan) {
  if (a.type() != Type::F32)
    return min(a, b);
  if (Builder &k = a.builder(); k.features().capabilities().floatIntrinsics)
    return k.compute(Opcode::Min, Type::F32, {a, b}, !ignoreNan);
  return select((a < b) | isNan(ignoreNan ? b : a), a, b);
}

Value math::clamp(Value x, Value low, Value high, bool ignoreNan) {
  if (x.type() != Type::F32 ||
      x.builder().features().capabilities().floatIntrinsics)
    return minimum(maximum(x, low, ignoreNan), high, ignoreNan);
  // The bounds are never NaN, so the comparisons alone decide about it.
  x = ignoreNan ? select(x > low, x, low) : select(x <= low, low, x);
  return select(x >= high, high, x);
}
