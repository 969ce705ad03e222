//===- Arithmetic.cpp - Elementwise arith and math, as TOSA ---------------===//

#include "Import/Rewrites/Functions.h"
#include "Import/Rewrites/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tosagpu;

using Switch = TypeSwitch<Operation *, Term>;

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

static Term isNumber(Term x) { return equal(x, x); }

static Term compareFloats(arith::CmpFPredicate predicate, Term a, Term b) {
  using enum arith::CmpFPredicate;
  // TOSA's comparisons are ordered: false where an operand is NaN. Each
  // unordered one is the negation of one of those.
  switch (predicate) {
  case AlwaysFalse:
    return equal(a, b) & 0.0;
  case OEQ:
    return equal(a, b);
  case OGT:
    return a > b;
  case OGE:
    return a >= b;
  case OLT:
    return a < b;
  case OLE:
    return a <= b;
  case ONE:
  case ORD: {
    Term less = a < b;
    return less | (predicate == ONE ? a > b : a >= b);
  }
  case UEQ:
    return ~compareFloats(ONE, a, b);
  case UGT:
    return ~(a <= b);
  case UGE:
    return ~(a < b);
  case ULT:
    return ~(a >= b);
  case ULE:
    return ~(a > b);
  case UNE:
    return ~equal(a, b);
  case UNO:
    return ~compareFloats(ORD, a, b);
  case AlwaysTrue:
    return equal(a, b) | 1;
  }
  llvm_unreachable("unknown predicate");
}

template <typename Op> static Term ignoringNan(Term a, Term b) {
  auto mode = tosa::NanPropagationModeAttr::get(
      a.get().getContext(), tosa::NanPropagationMode::IGNORE);
  return binary<Op>(a, b, {{"nan_mode", mode}});
}

static Term isNormal(Term x) {
  APFloat least = APFloat::getSmallestNormalized(
      cast<FloatType>(x.element()).getFloatSemantics());
  Term a = abs(x.toF32()), isFinite = a < INFINITY;
  return isFinite & (a >= least.convertToDouble());
}

/// The operations that TOSA has under another name, and the tests of a class.
static Term renameFloat(Operation *op, ArrayRef<Term> x) {
  using namespace arith;
  using namespace math;
  return Switch(op)
      .Case([&](AddFOp) { return x[0] + x[1]; })
      .Case([&](SubFOp) { return x[0] - x[1]; })
      .Case([&](MulFOp) { return x[0] * x[1]; })
      .Case([&](NegFOp) { return -x[0]; })
      .Case([&](AbsFOp) { return abs(x[0]); })
      .Case([&](MaximumFOp) { return binary<tosa::MaximumOp>(x[0], x[1]); })
      .Case([&](MinimumFOp) { return binary<tosa::MinimumOp>(x[0], x[1]); })
      .Case([&](MaxNumFOp) { return ignoringNan<tosa::MaximumOp>(x[0], x[1]); })
      .Case([&](MinNumFOp) { return ignoringNan<tosa::MinimumOp>(x[0], x[1]); })
      .Case([&](ClampFOp) {
        return binary<tosa::MinimumOp>(binary<tosa::MaximumOp>(x[0], x[1]),
                                       x[2]);
      })
      .Case([&](PowFOp) { return binary<tosa::PowOp>(x[0], x[1]); })
      .Case([&](CeilOp) { return x[0].apply<tosa::CeilOp>(); })
      .Case([&](FloorOp) { return x[0].apply<tosa::FloorOp>(); })
      .Case([&](RsqrtOp) { return x[0].apply<tosa::RsqrtOp>(); })
      .Case([&](ExpOp) { return x[0].apply<tosa::ExpOp>(); })
      .Case([&](LogOp) { return x[0].apply<tosa::LogOp>(); })
      .Case([&](ErfOp) { return x[0].apply<tosa::ErfOp>(); })
      .Case([&](SinOp) { return x[0].apply<tosa::SinOp>(); })
      .Case([&](CosOp) { return x[0].apply<tosa::CosOp>(); })
      .Case([&](TanhOp) { return x[0].apply<tosa::TanhOp>(); })
      .Case([&](CmpFOp compare) {
        return compareFloats(compare.getPredicate(), x[0], x[1]);
      })
      .Case([&](IsNaNOp) { return ~isNumber(x[0]); })
      .Case([&](IsInfOp) { return equal(abs(x[0].toF32()), INFINITY); })
      .Case([&](IsFiniteOp) { return abs(x[0].toF32()) < INFINITY; })
      .Case([&](IsNormalOp) { return isNormal(x[0]); })
      .Default(Term());
}

/// The operations that take several of TOSA's. `x` and the result are f32, so
/// that a narrower type is rounded to only once.
static Term composeFloat(Operation *op, ArrayRef<Term> x) {
  using namespace math;
  bool isNarrow = !elementOf(op->getResult(0)).isF32();
  return Switch(op)
      .Case([&](arith::DivFOp) {
        return (isNarrow ? f32::roughDivide : f32::divide)(x[0], x[1]);
      })
      .Case([&](arith::RemFOp) { return f32::fmod(x[0], x[1]); })
      .Case([&](FmaOp) { return x[0] * x[1] + x[2]; })
      .Case([&](FPowIOp power) {
        // A large exponent loses its lowest bit as a float.
        Term size = binary<tosa::PowOp>(abs(x[0]), x[1]);
        Term withSign = f32::copySign(size, x[0]);
        return select(equal(x[0].with(power.getRhs()) & 1, 1), withSign, size);
      })
      .Case([&](CopySignOp) { return f32::copySign(x[0], x[1]); })
      .Case([&](SqrtOp) { return f32::sqrt(x[0]); })
      .Case([&](CbrtOp) { return f32::cbrt(x[0]); })
      .Case([&](TruncOp) { return f32::trunc(x[0]); })
      .Case([&](RoundOp) { return f32::round(x[0]); })
      .Case([&](RoundEvenOp) { return f32::roundEven(x[0]); })
      .Case([&](Exp2Op) { return f32::exp2(x[0]); })
      .Case([&](ExpM1Op) { return f32::expm1(x[0]); })
      .Case([&](Log2Op) { return f32::log2(x[0]); })
      .Case([&](Log10Op) { return f32::log10(x[0]); })
      .Case([&](Log1pOp) { return f32::log1p(x[0]); })
      .Case([&](ErfcOp) { return f32::erfc(x[0]); })
      .Case([&](TanOp) { return f32::tan(x[0]); })
      .Case([&](AsinOp) { return f32::asin(x[0]); })
      .Case([&](AcosOp) { return f32::acos(x[0]); })
      .Case([&](AtanOp) { return f32::atan(x[0]); })
      .Case([&](Atan2Op) { return f32::atan2(x[0], x[1]); })
      .Case([&](SinhOp) { return f32::sinh(x[0]); })
      .Case([&](CoshOp) { return f32::cosh(x[0]); })
      .Case([&](AsinhOp) { return f32::asinh(x[0]); })
      .Case([&](AcoshOp) { return f32::acosh(x[0]); })
      .Case([&](AtanhOp) { return f32::atanh(x[0]); })
      .Default(Term());
}

static Term rewriteFloat(Operation *op, SmallVector<Term> x) {
  if (Term renamed = renameFloat(op, x))
    return renamed;
  for (Term &operand : x)
    operand = operand.toF32();
  Term result = composeFloat(op, x);
  return result ? result.to(elementOf(op->getResult(0))) : result;
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static Term shiftRightUnsigned(Term x, Operand amount) {
  return binary<tosa::LogicalRightShiftOp>(x, amount);
}

/// Flipping the top bit turns the unsigned order into the signed one.
static Term flipSign(Term x) { return x ^ x.bits(llvm::minIntN(x.width())); }

static Term isBelow(Term a, Term b) {
  a = flipSign(a);
  return a < flipSign(b);
}

static Term compareIntegers(arith::CmpIPredicate predicate, Term a, Term b) {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case eq:
    return equal(a, b);
  case slt:
    return a < b;
  case sgt:
    return a > b;
  case ult:
    return isBelow(a, b);
  case ugt:
    return isBelow(b, a);
  default:
    return ~compareIntegers(arith::invertPredicate(predicate), a, b);
  }
}

static Term divide(Term a, Term b) { return binary<tosa::IntDivOp>(a, b); }

/// Half of `a` is not negative, so a signed division gives all but the last bit
/// of the quotient. With its top bit set, `b` fits at most once.
static Term divideUnsigned(Term a, Term b) {
  Term most = divide(shiftRightUnsigned(a, 1), b) << 1;
  most = select(b < 0, 0.0, most);
  return most + (~isBelow(a - most * b, b)).to(a.element());
}

/// Rounds the quotient up or down, where TOSA's goes toward zero.
static Term divideRounding(Term a, Term b, bool up) {
  Term quotient = divide(a, b), isInexact = ~equal(quotient * b, a);
  Term signs = a ^ b;
  Term step = (isInexact & (up ? signs >= 0 : signs < 0)).to(a.element());
  return up ? quotient + step : quotient - step;
}

/// Adds neighbouring fields of 1, 2, 4 and more bits.
static Term countOnes(Term x) {
  for (unsigned field = 1; field < x.width(); field *= 2) {
    Term mask = x.bits(UINT64_MAX / ((uint64_t{1} << field) + 1));
    Term low = x & mask;
    x = low + (shiftRightUnsigned(x, field) & mask);
  }
  return x;
}

/// By squaring. A negative power is 0, except of 1 and -1.
static Term power(Term base, Term exponent) {
  Term result = base.number(1), square = base;
  for (unsigned bit = 0; bit + 1 < base.width(); ++bit) {
    Term product = result * square;
    result = select(equal((exponent >> bit) & 1, 1), product, result);
    square = square * square;
  }
  Term vanishes = ~equal(abs(base), 1);
  return select(vanishes & (exponent < 0), 0.0, result);
}

static Term computeInteger(Operation *op, ArrayRef<Term> x) {
  using namespace arith;
  using namespace math;
  return Switch(op)
      .Case([&](AddIOp) { return x[0] + x[1]; })
      .Case([&](SubIOp) { return x[0] - x[1]; })
      .Case([&](MulIOp) { return x[0] * x[1]; })
      .Case([&](AbsIOp) { return abs(x[0]); })
      .Case([&](DivSIOp) { return divide(x[0], x[1]); })
      .Case([&](DivUIOp) { return divideUnsigned(x[0], x[1]); })
      .Case([&](RemSIOp) { return x[0] - divide(x[0], x[1]) * x[1]; })
      .Case([&](RemUIOp) { return x[0] - divideUnsigned(x[0], x[1]) * x[1]; })
      .Case<CeilDivSIOp, FloorDivSIOp>([&](auto) {
        return divideRounding(x[0], x[1], isa<CeilDivSIOp>(op));
      })
      .Case([&](CeilDivUIOp) {
        Term quotient = divideUnsigned(x[0] - 1, x[1]) + 1;
        return select(equal(x[0], 0), x[0], quotient);
      })
      .Case([&](IPowIOp) { return power(x[0], x[1]); })
      .Case([&](MaxSIOp) { return binary<tosa::MaximumOp>(x[0], x[1]); })
      .Case([&](MinSIOp) { return binary<tosa::MinimumOp>(x[0], x[1]); })
      .Case([&](MaxUIOp) { return select(isBelow(x[0], x[1]), x[1], x[0]); })
      .Case([&](MinUIOp) { return select(isBelow(x[0], x[1]), x[0], x[1]); })
      .Case([&](ShLIOp) { return x[0] << x[1]; })
      .Case([&](ShRSIOp) { return x[0] >> x[1]; })
      .Case([&](ShRUIOp) { return shiftRightUnsigned(x[0], x[1]); })
      .Case([&](CmpIOp compare) {
        return compareIntegers(compare.getPredicate(), x[0], x[1]);
      })
      .Case([&](CountLeadingZerosOp) { return x[0].apply<tosa::ClzOp>(); })
      .Case([&](CountTrailingZerosOp) {
        Term trailing = ~(x[0] | (0.0 - x[0]));
        return x[0].width() - trailing.apply<tosa::ClzOp>();
      })
      .Case([&](CtPopOp) { return countOnes(x[0]); })
      .Default(Term());
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

// To arith an i1 is an integer of one bit: -1 if it is signed, and the lowest
// bit of what is truncated to it. TOSA's CAST takes it for a boolean.

static Term convertSigned(Term x, Type to) {
  return x.width() == 1 ? 0.0 - x.to(to) : x.to(to);
}

static Term truncate(Term x, Type to) {
  return to.isInteger(1) && x.width() > 1 ? equal(x & 1, 1) : x.to(to);
}

static Term convertUnsigned(Term x, Type to) {
  if (x.width() == 1)
    return x.to(to);
  if (x.width() < 64) {
    Term wide = x.toInteger(x.width() < 32 ? 32 : 64);
    return (wide & wide.bits(llvm::maxUIntN(x.width()))).to(to);
  }
  // Halved, it is not negative. The bit that is lost still decides a tie.
  Term half = shiftRightUnsigned(x, 1);
  half = (half | (x & 1)).to(to);
  Term large = half + half, small = x.to(to);
  return select(x < 0, large, small);
}

static Term floatToUnsigned(Term x, Type to) {
  Term whole = f32::trunc(x.toF32());
  // Past the signed range, the same bits mean 2^64 less.
  Term wrapped = whole - 0x1p64;
  return truncate(select(whole >= 0x1p63, wrapped, whole).toInteger(64), to);
}

static Term convert(Operation *op, Term x, Type to) {
  using namespace arith;
  return Switch(op)
      .Case([&](ExtFOp) { return x.to(to); })
      .Case([&](TruncFOp narrow) {
        bool isNearest = narrow.getRoundingmode().value_or(
                             arith::RoundingMode::to_nearest_even) ==
                         arith::RoundingMode::to_nearest_even;
        return isNearest ? x.to(to) : Term();
      })
      .Case<ExtSIOp, SIToFPOp>([&](auto) { return convertSigned(x, to); })
      .Case<ExtUIOp, UIToFPOp>([&](auto) { return convertUnsigned(x, to); })
      .Case([&](TruncIOp) { return truncate(x, to); })
      // TOSA's CAST would round to nearest.
      .Case([&](FPToSIOp) { return f32::trunc(x.toF32()).to(to); })
      .Case([&](FPToUIOp) { return floatToUnsigned(x, to); })
      .Case([&](BitcastOp) { return x.element() == to ? x : Term(); })
      .Default(Term());
}

static Term rewriteElementwise(Operation *op) {
  SmallVector<Term> x = operandsOf(op);
  Type result = elementOf(op->getResult(0));
  if (isa<CastOpInterface>(op))
    return convert(op, x[0], result);
  if (isa<arith::SelectOp>(op))
    return select(x[0], x[1], x[2]);
  if (x[0].element().isFloat())
    return rewriteFloat(op, x);
  if (isa<arith::AndIOp>(op))
    return x[0] & x[1];
  if (isa<arith::OrIOp>(op))
    return x[0] | x[1];
  if (isa<arith::XOrIOp>(op))
    return x[0] ^ x[1];

  // A count of bits depends on the width; all else is the same in a wider type.
  if (x[0].width() == 1) {
    if (isa<math::CountLeadingZerosOp, math::CountTrailingZerosOp>(op))
      return ~x[0];
    if (isa<math::CtPopOp>(op))
      return x[0];
    for (Term &operand : x)
      operand = convertSigned(operand, operand.builder().getI8Type());
  }
  Term computed = computeInteger(op, x);
  return computed ? truncate(computed, result) : computed;
}

void tosagpu::rewriteArithmetic(Operation *op) {
  if (isElementwiseLeftover(op))
    replace(op, rewriteElementwise(op));
}
