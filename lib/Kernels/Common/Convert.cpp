//===- Convert.cpp - TOSA's CAST on one value -----------------------------===//

#include "Kernels/Common/Convert.h"

#include "Kernels/Common/Formats.h"

using namespace tosagpu;
using namespace tosagpu::ir;

/// `whole` is an integer of less than 2^63 in magnitude.
static Value floatToWide(Value whole) {
  Value high = floor(abs(whole) * 0x1p-32);
  Value magnitude =
      join((abs(whole) - high * 0x1p32).to(Type::U32), high.to(Type::U32));
  return select(whole < 0, -magnitude, magnitude);
}

static Value floatToInteger(Value value, ElementType to) {
  unsigned bits = byteSize(to) * 8;
  int64_t least = isUnsigned(to) ? 0 : llvm::minIntN(bits);
  int64_t most = isUnsigned(to) ? llvm::maxUIntN(bits) : llvm::maxIntN(bits);
  // Converting a float that does not fit is undefined.
  Value safe = select((value > least) & (value < most), roundEven(value), 0);
  Value result = bits == 64 ? floatToWide(safe) : safe.to(Type::I32);
  return select(value >= most, most, select(value <= least, least, result));
}

/// Keeps the leading bits of a large integer, and a trace of the rest in the
/// lowest one kept. It then converts to f32 exactly, and so rounds only once
/// on its way to bf16.
static Value withoutDoubleRounding(Value integer) {
  int bits = integer.type() == Type::I64 ? 64 : 32;
  for (int dropped = 8; dropped + 24 <= bits; dropped += 8) {
    int64_t threshold = int64_t{1} << (dropped + 16),
            trace = int64_t{1} << dropped;
    Value large = (integer >= threshold) | (integer < -threshold);
    Value inexact = (integer & (trace - 1)) != 0;
    integer = select(large & inexact, (integer & -trace) | trace, integer);
  }
  return integer;
}

Value tosagpu::convert(Value value, ElementType to) {
  if (value.type() == Type::F32 && !isFloat(to) && to != ElementType::Bool)
    return floatToInteger(value, to);
  if (to == ElementType::BF16 &&
      (value.type() == Type::I32 || value.type() == Type::I64))
    value = withoutDoubleRounding(value);
  return value.to(computeType(to));
}
