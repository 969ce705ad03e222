//===- Monoid.cpp - The algebra of a reduction ----------------------------===//

#include "Kernels/Common/Monoid.h"

#include "Kernels/Common/Math.h"

#include "llvm/Support/ErrorHandling.h"

#include <limits>

using namespace tosagpu;
using namespace tosagpu::ir;
using Op = ReduceOp;

Values Monoid::identity(Builder &k) const {
  unsigned bits = type == Type::I64 ? 64 : 32;
  if (op == Op::Argmax)
    return {k.number(type, llvm::minIntN(bits)), k.u32(UINT32_MAX)};
  if (op != Op::Max && op != Op::Min)
    return {k.number(type, op == Op::Product || op == Op::All)};
  if (type != Type::F32)
    return {k.number(type, op == Op::Max ? llvm::minIntN(bits)
                                         : llvm::maxIntN(bits))};
  using Limits = std::numeric_limits<float>;
  if (ignoreNan)
    return {k.f32(Limits::quiet_NaN())};
  return {k.f32(op == Op::Max ? -Limits::infinity() : Limits::infinity())};
}

Values Monoid::lift(Value value, Value index) const {
  if (op != Op::Argmax)
    return {value};
  if (value.type() != Type::F32)
    return {value, index};
  // Integers that order as the floats do, with NaN above or below them all.
  Value magnitude = abs(value).as(Type::I32);
  Value rank = select(value.as(Type::I32) < 0, -magnitude, magnitude);
  return {select(isNan(value), ignoreNan ? INT32_MIN : INT32_MAX, rank), index};
}

Values Monoid::combine(llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) const {
  switch (op) {
  case Op::Sum:
    return {a[0] + b[0]};
  case Op::Product:
    return {a[0] * b[0]};
  case Op::Max:
    return {math::maximum(a[0], b[0], ignoreNan)};
  case Op::Min:
    return {math::minimum(a[0], b[0], ignoreNan)};
  case Op::All:
    return {a[0] & b[0]};
  case Op::Any:
    return {a[0] | b[0]};
  case Op::Argmax: {
    Value keep = (a[0] > b[0]) | ((a[0] == b[0]) & (a[1] < b[1]));
    return {select(keep, a[0], b[0]), select(keep, a[1], b[1])};
  }
  }
  llvm_unreachable("unknown operator");
}

Values Monoid::total(Builder &k, ThreadGroup group, Values states) const {
  auto combineEach = [&](llvm::ArrayRef<Value> a, llvm::ArrayRef<Value> b) {
    Values all(a);
    for (size_t i = 0; i < all.size() / width(); ++i)
      absorb(all, i, b.slice(i * width(), width()));
    return all;
  };
  return reduceGroup(k, group, std::move(states), combineEach);
}
