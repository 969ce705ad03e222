//===- Term.cpp - TOSA operations, written as expressions -----------------===//

#include "Import/Rewrites/Term.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::tosa;
using namespace tosagpu;

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

Term Term::filled(ArrayRef<int64_t> shape, TypedAttr number) const {
  auto type = RankedTensorType::get(shape, number.getType());
  return create<ConstOp>(shape, number.getType(), {},
                         {{"values", DenseElementsAttr::get(type, number)}});
}

static TypedAttr integerOf(Type type, uint64_t pattern) {
  return IntegerAttr::get(type, APInt(64, pattern).sextOrTrunc(widthOf(type)));
}

Term Term::filled(ArrayRef<int64_t> shape, double number) const {
  if (element().isFloat())
    return filled(shape, FloatAttr::get(element(), number));
  return filled(shape, integerOf(element(), static_cast<int64_t>(number)));
}

Term Term::number(double number) const {
  return filled(Shape(shape().size(), 1), number);
}

Term Term::bits(uint64_t pattern) const {
  return filled(Shape(shape().size(), 1), integerOf(element(), pattern));
}

static Value zeroPointOf(Term x) { return x.filled({1}, 0).get(); }

std::pair<Term, Term> Operand::match(Operand a, Operand b) {
  auto resolve = [](Operand own, Operand other) {
    const Term *term = std::get_if<Term>(&own.held);
    return term ? *term
                : std::get<Term>(other.held).number(std::get<double>(own.held));
  };
  return {resolve(a, b), resolve(b, a)};
}

//===----------------------------------------------------------------------===//
// Types and layouts
//===----------------------------------------------------------------------===//

Term Term::to(Type target) const {
  return target == element() ? *this : create<CastOp>(shape(), target, value);
}

Term Term::reshape(ArrayRef<int64_t> target) const {
  if (target == shape())
    return *this;
  if (auto earlier = value.getDefiningOp<ReshapeOp>())
    return with(earlier.getInput1()).reshape(target);
  return create<ReshapeOp>(target, element(),
                           {value, createShape(site, target)});
}

Term Term::transpose(ArrayRef<int64_t> perms) const {
  if (isIdentityPermutation(perms))
    return *this;
  return create<TransposeOp>(
      applyPermutation(shape(), perms), element(), value,
      {{"perms",
        builder().getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(perms))}});
}

Term Term::slice(size_t axis, int64_t start, int64_t size) const {
  if (size == shape()[axis])
    return *this;
  Shape starts(shape().size()), sizes(shape());
  starts[axis] = start;
  sizes[axis] = size;
  return create<SliceOp>(
      sizes, element(),
      {value, createShape(site, starts), createShape(site, sizes)});
}

Term Term::broadcast(ArrayRef<int64_t> target) const {
  if (target == shape())
    return *this;
  Shape multiples;
  for (auto [from, to] : llvm::zip_equal(shape(), target))
    multiples.push_back(to / from);
  return create<TileOp>(target, element(),
                        {value, createShape(site, multiples)});
}

Term tosagpu::concat(ArrayRef<Term> parts, size_t axis) {
  const Term &first = parts.front();
  if (parts.size() == 1)
    return first;
  Shape shape(first.shape());
  for (const Term &part : parts.drop_front())
    shape[axis] += part.shape()[axis];
  return first.create<ConcatOp>(
      shape, first.element(),
      llvm::map_to_vector(parts, [](const Term &part) { return part.get(); }),
      {{"axis",
        first.builder().getI32IntegerAttr(static_cast<int32_t>(axis))}});
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Term tosagpu::operator+(Operand a, Operand b) { return binary<AddOp>(a, b); }
Term tosagpu::operator-(Operand a, Operand b) { return binary<SubOp>(a, b); }

Term tosagpu::operator*(Operand lhs, Operand rhs) {
  auto [a, b] = Operand::match(lhs, rhs);
  Term shift = a.filled({1}, a.builder().getI8IntegerAttr(0));
  return a.create<MulOp>(broadcastShape(a.shape(), b.shape()), a.element(),
                         {a.get(), b.get(), shift.get()});
}

Term tosagpu::operator-(Term x) {
  Value zero = zeroPointOf(x);
  return x.create<NegateOp>(x.shape(), x.element(), {x.get(), zero, zero});
}

template <typename Logical, typename Bitwise>
static Term onBits(Operand lhs, Operand rhs) {
  auto [a, b] = Operand::match(lhs, rhs);
  return a.width() == 1 ? binary<Logical>(a, b) : binary<Bitwise>(a, b);
}

Term tosagpu::operator&(Operand a, Operand b) {
  return onBits<LogicalAndOp, BitwiseAndOp>(a, b);
}
Term tosagpu::operator|(Operand a, Operand b) {
  return onBits<LogicalOrOp, BitwiseOrOp>(a, b);
}
Term tosagpu::operator^(Operand a, Operand b) {
  return onBits<LogicalXorOp, BitwiseXorOp>(a, b);
}
Term tosagpu::operator~(Term x) {
  return x.width() == 1 ? x.apply<LogicalNotOp>() : x.apply<BitwiseNotOp>();
}

Term tosagpu::operator<<(Term x, Operand amount) {
  return binary<LogicalLeftShiftOp>(x, amount);
}
Term tosagpu::operator>>(Term x, Operand amount) {
  return binary<ArithmeticRightShiftOp>(
      x, amount, {{"round", x.builder().getBoolAttr(false)}});
}

Term tosagpu::operator>(Operand a, Operand b) {
  return binary<GreaterOp>(a, b);
}
Term tosagpu::operator>=(Operand a, Operand b) {
  return binary<GreaterEqualOp>(a, b);
}
Term tosagpu::equal(Operand a, Operand b) { return binary<EqualOp>(a, b); }

Term tosagpu::abs(Term x) { return x.apply<AbsOp>(); }

Term tosagpu::select(Term condition, Operand ifTrue, Operand ifFalse) {
  auto [a, b] = Operand::match(ifTrue, ifFalse);
  return a.create<SelectOp>(
      broadcastShape(condition.shape(), broadcastShape(a.shape(), b.shape())),
      a.element(), {condition.get(), a.get(), b.get()});
}

Term tosagpu::matmul(Term a, Term b, Type result) {
  return a.create<MatMulOp>({a.shape()[0], a.shape()[1], b.shape()[2]}, result,
                            {a.get(), b.get(), zeroPointOf(a), zeroPointOf(b)});
}

void tosagpu::replace(Operation *op, Term replacement) {
  if (!replacement)
    return;
  op->getResult(0).replaceAllUsesWith(replacement.get());
  op->erase();
}
