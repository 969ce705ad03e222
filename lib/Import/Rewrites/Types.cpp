//===- Types.cpp - Element types that only exporters write ----------------===//

#include "Import/Rewrites/Rewrites.h"
#include "Import/Rewrites/Term.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

//===----------------------------------------------------------------------===//
// Booleans
//===----------------------------------------------------------------------===//

/// As in PyTorch, true is greater than false, and a sum saturates.
static Term rewriteBooleans(Operation *op) {
  SmallVector<Term> x = operandsOf(op);
  auto reduce = [&]<typename Op>() {
    return x[0].create<Op>(shapeOf(op->getResult(0)), x[0].element(),
                           x[0].get(), {{"axis", op->getAttr("axis")}});
  };
  return TypeSwitch<Operation *, Term>(op)
      .Case<AddOp, MaximumOp>([&](auto) { return x[0] | x[1]; })
      .Case<MulOp, MinimumOp>(
          [&](auto) { return (x[0] & x[1]).to(elementOf(op->getResult(0))); })
      .Case([&](GreaterOp) { return x[0] & ~x[1]; })
      .Case([&](GreaterEqualOp) { return x[0] | ~x[1]; })
      // Exporters negate only to reverse the order, for an argmin.
      .Case([&](NegateOp) { return ~x[0]; })
      .Case([&](ReduceSumOp) { return reduce.operator()<ReduceAnyOp>(); })
      .Case([&](ReduceProductOp) { return reduce.operator()<ReduceAllOp>(); })
      .Default(Term());
}

//===----------------------------------------------------------------------===//
// Integer GEMMs
//===----------------------------------------------------------------------===//

/// Accumulates in i32 and then truncates, so that sums wrap as in PyTorch.
static void accumulateInI32(Operation *op) {
  OpResult result = op->getResult(0);
  Type narrow = elementOf(result);
  auto type = cast<ShapedType>(result.getType())
                  .clone(IntegerType::get(op->getContext(), 32));
  if (!isa<MatMulOp>(op))
    op->setOperand(2, Term(op, op->getOperand(2)).toInteger(32).get());
  result.setType(type);
  Value truncated = Term::after(result).to(narrow).get();
  result.replaceAllUsesExcept(truncated, truncated.getDefiningOp());
}

/// Whether nothing reads the bits of `value` past the lowest 32.
static bool isTruncatedTo32Bits(Value value) {
  while (value.hasOneUse() && isa<ReshapeOp, TransposeOp>(*value.user_begin()))
    value = value.user_begin()->getResult(0);
  return llvm::all_of(value.getUsers(), [](Operation *user) {
    Type to = isa<CastOp>(user) ? elementOf(user->getResult(0)) : Type();
    return to && to.isInteger() && widthOf(to) > 1 && widthOf(to) <= 32;
  });
}

/// Signed digits to the base 2^16, lowest first, that give `x` modulo 2^64.
static SmallVector<Term> digitsOf(Term x) {
  // A negative digit carries into the next, so an i32 may need three.
  size_t count = std::min(x.width() / 16 + 1, 4U);
  Term rest = x.toInteger(64);
  SmallVector<Term> digits{rest.toInteger(16)};
  while (digits.size() < count) {
    rest = (rest - digits.back().toInteger(64)) >> 16;
    digits.push_back(rest.toInteger(16));
  }
  return digits;
}

/// Kernels give 64-bit sums only of signed 16-bit operands, so wider ones are
/// multiplied digit by digit.
static Term multiplyWide(MatMulOp op) {
  Term a(op, op.getA()), b(op, op.getB());
  Type wide = elementOf(op), i32 = a.builder().getI32Type();
  if (isTruncatedTo32Bits(op))
    return matmul(a.to(i32), b.to(i32), i32).to(wide);

  SmallVector<Term> lhs = digitsOf(a), rhs = digitsOf(b);
  Term sum;
  for (size_t i = 0; i < lhs.size(); ++i)
    for (size_t j = 0; j < rhs.size() && i + j < 4; ++j) {
      Term product = matmul(lhs[i], rhs[j], wide);
      sum =
          sum ? sum + (product << 16.0 * static_cast<double>(i + j)) : product;
    }
  return sum;
}

void tosagpu::rewriteTypes(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() != 1)
    return;
  Type input = elementOf(op->getOperand(0)),
       result = elementOf(op->getResult(0));
  if (input.isInteger(1))
    return replace(op, rewriteBooleans(op));
  if (!isGemm(op) || !result.isInteger())
    return;
  if (widthOf(result) < 32)
    accumulateInI32(op);
  else if (isa<MatMulOp>(op) &&
           (widthOf(input) > 16 || input.isUnsignedInteger(16)) &&
           result.isInteger(64))
    replace(op, multiplyWide(cast<MatMulOp>(op)));
}
