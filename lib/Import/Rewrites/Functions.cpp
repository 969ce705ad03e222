//===- Functions.cpp - Float functions that TOSA lacks --------------------===//

#include "Import/Rewrites/Functions.h"

#include <numbers>

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;
using std::numbers::ln2;
using std::numbers::pi;

static Term exp(Term x) { return x.apply<ExpOp>(); }
static Term log(Term x) { return x.apply<LogOp>(); }
static Term floor(Term x) { return x.apply<FloorOp>(); }
static Term reciprocal(Term x) { return x.apply<ReciprocalOp>(); }

/// The sum of `coefficient(n) * x^n`, for `count` terms from n = 0.
static Term series(Term x, int count, function_ref<double(int)> coefficient) {
  Term sum = x.number(coefficient(count - 1));
  for (int n = count - 2; n >= 0; --n)
    sum = sum * x + coefficient(n);
  return sum;
}

static double factorial(int n) { return std::tgamma(n + 1); }

//===----------------------------------------------------------------------===//
// Quotients and roots
//===----------------------------------------------------------------------===//

/// `x` rounded to 8 bits, so that its product with up to 16 bits is exact.
static Term leadingBits(Term x) {
  return x.to(x.builder().getBF16Type()).toF32();
}

/// A refinement goes astray where it overflows or underflows, and at zeros and
/// infinities. There `rough` stays.
static Term refine(Term rough, Term refined) {
  return select(abs(refined - rough) < abs(rough) * 0x1p-21, refined, rough);
}

/// The reciprocal of the largest floats is subnormal, and may be flushed.
static std::pair<Term, Term> scaleForDivision(Term a, Term b) {
  Term scale = select(abs(b) > 0x1p64, b.number(0.25), 1);
  return {a * scale, b * scale};
}

Term f32::roughDivide(Term a, Term b) {
  std::tie(a, b) = scaleForDivision(a, b);
  return a * reciprocal(b);
}

Term f32::divide(Term a, Term b) {
  std::tie(a, b) = scaleForDivision(a, b);
  Term inverse = reciprocal(b);
  Term rough = a * inverse;
  Term guess = leadingBits(rough), high = leadingBits(b);
  Term residual = a - guess * high;
  residual = residual - guess * (b - high);
  return refine(rough, guess + residual * inverse);
}

Term f32::sqrt(Term x) {
  Term rough = x * x.apply<RsqrtOp>();
  Term guess = leadingBits(rough);
  Term residual = x - guess * guess;
  Term root = refine(rough, guess + residual * reciprocal(guess + rough));
  Term isZero = equal(x, 0);
  return select(isZero | equal(x, INFINITY), x, root);
}

Term f32::cbrt(Term x) {
  Term a = abs(x);
  Term rough = binary<PowOp>(a, 1.0 / 3);
  Term step = (rough - divide(a, rough * rough)) * (1.0 / 3);
  return copySign(select(abs(step) < rough, rough - step, rough), x);
}

//===----------------------------------------------------------------------===//
// Signs and rounding
//===----------------------------------------------------------------------===//

/// True for -0 too, whose reciprocal is minus infinity.
static Term hasSignBit(Term x) { return x + reciprocal(x) < 0; }

Term f32::copySign(Term magnitude, Term sign) {
  Term a = abs(magnitude);
  Term negative = -a;
  return select(hasSignBit(sign), negative, a);
}

Term f32::trunc(Term x) {
  Term up = x.apply<CeilOp>(), down = floor(x);
  return select(x < 0, up, down);
}

Term f32::round(Term x) {
  Term a = abs(x), whole = floor(a);
  return copySign(whole + (a - whole >= 0.5).toF32(), x);
}

Term f32::roundEven(Term x) {
  // Floats from 2^23 on have no fraction, so adding that rounds one away.
  Term a = abs(x);
  Term whole = (a + 0x1p23) - 0x1p23;
  return copySign(select(a < 0x1p23, whole, a), x);
}

//===----------------------------------------------------------------------===//
// Exponentials and logarithms
//===----------------------------------------------------------------------===//

/// Exact, since rounding to 8 bits removes the error of the power.
static Term powerOfTwo(Term whole) {
  return leadingBits(binary<PowOp>(2, whole));
}

Term f32::exp2(Term x) {
  // Far outside f32's range, but the fraction of an infinity would be NaN.
  x = binary<MinimumOp>(binary<MaximumOp>(x, -256), 256);
  Term whole = floor(x), power = powerOfTwo(whole);
  return power * exp((x - whole) * ln2);
}

Term f32::expm1(Term x) {
  Term near = x * series(x, 10, [](int n) { return 1 / factorial(n + 1); });
  Term far = exp(x) - 1;
  return select(abs(x) < 1, near, far);
}

Term f32::log2(Term x) {
  Term rough = log(x) * std::numbers::log2e, whole = floor(rough + 0.5);
  return select(equal(powerOfTwo(whole), x), whole, rough);
}

Term f32::log10(Term x) { return log(x) * std::numbers::log10e; }

/// The quotient makes up for what the rounding of 1 + x has lost.
Term f32::log1p(Term x) {
  Term sum = 1 + x, kept = sum - 1, logarithm = log(sum);
  Term corrected = logarithm * roughDivide(x, kept);
  Term isTiny = equal(kept, 0);
  return select(isTiny | equal(x, INFINITY), x, corrected);
}

/// In the tail, 1 - erf would cancel, so Laplace's continued fraction serves.
Term f32::erfc(Term x) {
  Term denominator = x;
  for (int n = 40; n > 0; --n)
    denominator = x + 0.5 * n * reciprocal(denominator);
  Term decay = exp(-(x * x)) * std::numbers::inv_sqrtpi;
  Term tail = decay * reciprocal(denominator);
  Term body = 1 - x.apply<ErfOp>();
  return select(x > 1.25, tail, body);
}

//===----------------------------------------------------------------------===//
// Remainders
//===----------------------------------------------------------------------===//

/// `x * 2^exponent`, in two steps, since that power need not be a float.
static Term timesPowerOfTwo(Term x, Term exponent) {
  Term half = floor(exponent * 0.5);
  x = x * powerOfTwo(half);
  return x * powerOfTwo(exponent - half);
}

/// The exponent of a unit of which `size` is a whole number, less than 2^26.
/// One bit is to spare for the error of the logarithm.
static Term exponentOfUnit(Term size) {
  return floor(log(size) * std::numbers::log2e) - 24;
}

/// The quotient may have hundreds of bits, so this is a long division of
/// integers, which brings down up to 36 zeros at a time.
Term f32::fmod(Term a, Term b) {
  constexpr int kStep = 36, kWidestGap = 277;
  Term top = abs(a), bottom = abs(b), unit = exponentOfUnit(bottom);
  Term topUnit = binary<MaximumOp>(exponentOfUnit(top), unit);
  Term rest = timesPowerOfTwo(top, -topUnit).toInteger(64);
  Term divisor = timesPowerOfTwo(bottom, -unit).toInteger(64);
  Term gap = (topUnit - unit).toInteger(64);
  for (int done = 0; done < kWidestGap; done += kStep) {
    Term step = binary<MinimumOp>(gap, kStep);
    rest = rest << step;
    rest = rest - binary<IntDivOp>(rest, divisor) * divisor;
    gap = gap - step;
  }
  Term result = copySign(timesPowerOfTwo(rest.toF32(), unit), a);
  Term isFinite = top < INFINITY;
  result = select(isFinite & (bottom > 0), result, NAN);
  return select(top < bottom, a, result);
}

//===----------------------------------------------------------------------===//
// Circular functions
//===----------------------------------------------------------------------===//

Term f32::tan(Term x) {
  Term sine = x.apply<SinOp>();
  return sine * reciprocal(x.apply<CosOp>());
}

/// For `t` from 0 to 1. Past tan(pi/8), the angle is measured from pi/4, so
/// that Taylor's series converges quickly.
static Term atanOfFraction(Term t) {
  Term isSteep = t > std::numbers::sqrt2 - 1, below = t - 1;
  t = select(isSteep, below * reciprocal(t + 1), t);
  Term angle = t * series(t * t, 9, [](int n) {
                 return (n % 2 ? -1 : 1) / (2. * n + 1);
               });
  return select(isSteep, angle + pi / 4, angle);
}

Term f32::atan2(Term y, Term x) {
  Term rise = abs(y), run = abs(x);
  Term least = binary<MinimumOp>(rise, run),
       most = binary<MaximumOp>(rise, run);
  // Two zeros and two infinities have no quotient.
  Term slope = roughDivide(least, most), tie = (most > 0).toF32();
  Term angle = atanOfFraction(select(equal(least, most), tie, slope));
  Term mirrored = pi / 2 - angle;
  angle = select(rise > run, mirrored, angle);
  mirrored = pi - angle;
  return copySign(select(hasSignBit(x), mirrored, angle), y);
}

Term f32::atan(Term x) { return atan2(x, x.number(1)); }

/// The other side of a right triangle whose hypotenuse is 1.
static Term otherLeg(Term x) {
  Term below = 1 - x;
  return f32::sqrt(below * (1 + x));
}

Term f32::asin(Term x) { return atan2(x, otherLeg(x)); }
Term f32::acos(Term x) { return atan2(otherLeg(x), x); }

//===----------------------------------------------------------------------===//
// Hyperbolic functions
//===----------------------------------------------------------------------===//

/// e^|x| / 2, which is finite a little longer than e^|x|.
static Term halfExp(Term x) {
  Term root = exp(abs(x) * 0.5);
  return root * 0.5 * root;
}

Term f32::sinh(Term x) {
  Term near =
      x * series(x * x, 6, [](int n) { return 1 / factorial(2 * n + 1); });
  Term half = halfExp(x), far = copySign(half - 0.25 * reciprocal(half), x);
  return select(abs(x) < 1, near, far);
}

Term f32::cosh(Term x) {
  Term half = halfExp(x);
  return half + 0.25 * reciprocal(half);
}

/// Where a square has no room for the 1 beside it, asinh and acosh are log 2x.
static Term orLogOfDouble(Term x, Term near) {
  Term far = log(x) + ln2;
  return select(x > 0x1p12, far, near);
}

Term f32::asinh(Term x) {
  Term a = abs(x), square = a * a;
  Term near = log1p(a + square * reciprocal(1 + sqrt(1 + square)));
  return copySign(orLogOfDouble(a, near), x);
}

Term f32::acosh(Term x) {
  Term excess = x - 1, root = sqrt(excess);
  return orLogOfDouble(x, log1p(excess + root * sqrt(x + 1)));
}

Term f32::atanh(Term x) {
  Term a = abs(x), twice = a + a;
  return copySign(0.5 * log1p(twice * reciprocal(1 - a)), x);
}
