//===- Integers.cpp - TOSA's integer arithmetic ---------------------------===//

#include "Kernels/Common/Integers.h"

#include "Kernels/Common/Formats.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static bool isWide(Value x) { return x.type() == Type::I64; }

/// The bits of an I32 as an element of `type` holds them, with zeros above.
static Value storedBits(Value x, ElementType type) {
  return x.as(Type::U32) & llvm::maxUIntN(byteSize(type) * 8);
}

Value integers::saturate(Value x, ElementType type) {
  unsigned bits = byteSize(type) * 8;
  if (isUnsigned(type))
    x = min(max(x, 0), llvm::maxUIntN(bits));
  else if (bits < (isWide(x) ? 64 : 32))
    x = min(max(x, llvm::minIntN(bits)), llvm::maxIntN(bits));
  return x.to(computeType(type));
}

/// How many bits of a U32 follow its leading zeros.
static Value bitLength(Value word) {
  Value length = word.builder().u32(0);
  for (uint32_t half = 16; half > 0; half /= 2) {
    Value step = (word >= 1u << half).to(Type::U32) * half;
    word = word >> step;
    length = length + step;
  }
  return length + word;
}

Value integers::countLeadingZeros(Value x, ElementType type) {
  Value length = isWide(x) ? select(highWord(x) == 0, bitLength(lowWord(x)),
                                    32 + bitLength(highWord(x)))
                           : bitLength(storedBits(x, type));
  return (byteSize(type) * 8 - length).to(x.type());
}

/// Long division of unsigned numbers up to 2^63. The quotient's digits enter
/// `dividend` from below as its own leave at the top.
static Value divideMagnitudes(Value dividend, Value divisor) {
  Builder &k = dividend.builder();
  auto step = [&](Value, Values state) -> Values {
    Value digits = state[0], rest = state[1];
    rest = rest + rest + (digits < 0).to(Type::I64);
    Value fits = rest - divisor >= 0;
    return {digits + digits + fits.to(Type::I64),
            select(fits, rest - divisor, rest)};
  };
  return k.fold(k.u32(64), {dividend, k.number(Type::I64, 0)}, step)[0];
}

Value integers::divide(Value a, Value b) {
  if (isWide(a)) {
    Value quotient = divideMagnitudes(abs(a), abs(b));
    return select(b == 0, 0, select((a ^ b) < 0, -quotient, quotient));
  }
  // Dividing by zero is undefined, and so is the least number by -1.
  Value undefined = (b == 0) | (b == -1);
  return select(undefined, a * b, a / select(undefined, 1, b));
}

static Value inWidth(Value distance) {
  return distance & (isWide(distance) ? 63 : 31);
}

Value integers::shiftLeft(Value x, Value distance) {
  return x << inWidth(distance);
}

Value integers::shiftRight(Value x, Value distance) {
  return x >> inWidth(distance);
}

Value integers::shiftRightRounded(Value x, Value distance) {
  // Adding a half first could overflow.
  Value lastOut = shiftRight(x + x, distance) & 1;
  return shiftRight(x, distance) + lastOut;
}

Value integers::shiftRightLogical(Value x, Value distance, ElementType type) {
  if (!isWide(x))
    return shiftRight(storedBits(x, type), distance.as(Type::U32))
        .as(Type::I32);
  Value signCopies = shiftRight(x & INT64_MIN, distance) << 1;
  return shiftRight(x, distance) ^ signCopies;
}

Value integers::multiplyShifted(Value a, Value b, Value shift) {
  Value product = join((a * b).as(Type::U32), mulHigh(a, b).as(Type::U32));
  return shiftRightRounded(product, shift.to(Type::I64)).to(Type::I32);
}

/// All but the lowest 32 bits of x * multiplier, in x's type.
static Value upperProduct(Value x, Value multiplier) {
  if (!isWide(x))
    return mulHigh(x, multiplier);
  return (x >> 32) * multiplier.to(Type::I64) +
         mulHigh(lowWord(x), multiplier.as(Type::U32)).to(Type::I64);
}

// A general shift of the product would cost more than moving the element does.
// So short and long shifts each get the few instructions that they need.
Value integers::scale(Value x, Scale by, ScaleOptions options) {
  Type type = x.type();
  Value low = x.to(Type::U32) * by.multiplier.as(Type::U32);
  Value upper = upperProduct(x, by.multiplier);
  Value down = by.shift.as(Type::U32) & 31;

  // The product shifted by 31 fits the type. Double rounding first adds 2^30
  // with x's sign, which concerns only the top two bits of the low word.
  Value carry = (low >> 31).as(Type::I32);
  if (options.doubleRound)
    carry = ((low >> 30).as(Type::I32) +
             ((x >> (isWide(x) ? 63 : 31)).to(Type::I32) | 1)) >>
            1;
  Value halves = (upper + upper + carry.to(type)) >> down.to(type);
  Value afterLong = (halves + 1) >> 1;
  if (options.longShift)
    return afterLong;

  Value up = (32 - down) & 31;
  Value afterShort =
      (upper << up.to(type)) + ((low >> down) + ((low << up) >> 31)).to(type);
  return select(by.shift < 32, afterShort, afterLong);
}

integers::Scale integers::reciprocalScale(Value count) {
  // (2^30 + 1) * 2^exponent / count by long division, in which no remainder
  // passes a word.
  Value exponent = bitLength(count - 1), power = 1 << exponent;
  Value quotient = count.builder().u32(1), rest = power - count;
  for (int digit = 0; digit < 30; ++digit) {
    Value fits = rest + rest >= count;
    quotient = quotient + quotient + fits.to(Type::U32);
    rest = rest + rest - select(fits, count, 0);
  }
  quotient = quotient + (rest + power) / count;
  return {quotient.as(Type::I32), (30 + exponent).as(Type::I32)};
}

Value integers::interpolate(Value x, llvm::function_ref<Values(Value)> pairAt) {
  Values pair = pairAt(((x + 32768) >> 7).as(Type::U32));
  return (pair[0] << 7) + (pair[1] - pair[0]) * (x & 127);
}
