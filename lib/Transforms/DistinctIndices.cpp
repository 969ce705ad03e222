//===- DistinctIndices.cpp - Proving that indices do not repeat -----------===//
//
// Each index is evaluated to an unknown plus a constant. Indices with the same
// unknown and different constants differ, as the positions `start + arange(n)`
// of a KV cache do, also once an exporter has flattened them with other axes.
//
//===----------------------------------------------------------------------===//

#include "Transforms/DistinctIndices.h"

#include "Transforms/Operators.h"
#include "Transforms/Views.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"

#include <cstring>

using namespace mlir;
using namespace tosagpu;

namespace {

struct Term {
  /// Names a number that only a run knows. Equal names mean equal numbers, and
  /// the name zero means zero.
  uint64_t unknown = 0;
  uint64_t constant = 0;
};

/// The elements of a tensor, by their flat index.
using Terms = std::function<Term(int64_t)>;

class TermBuilder {
public:
  /// `budget` bounds the operations that are followed. Whatever lies beyond it,
  /// or is not understood, is unknown.
  Terms termsOf(Value value, int64_t budget);

  /// Integers wrap, so terms hold only for as many of their lowest bits.
  unsigned bits = 64;

private:
  enum Kind : uint8_t { Element, Sum, Product, PlusConstant, TimesConstant };
  uint64_t nameOf(Kind kind, uint64_t a, uint64_t b) {
    return names.try_emplace({unsigned{kind}, a, b}, names.size() + 1)
        .first->second;
  }
  Term add(Term a, Term b);
  Term multiply(Term a, Term b);

  // Each of these returns null for what it cannot follow.
  Terms ofConstant(ElementsAttr elements);
  Terms ofOperator(Operation *op, ElementwiseOp kind, int64_t budget);
  Terms ofSum(Operation *op, uint32_t axis, int64_t budget);
  Terms ofConcat(tosa::ConcatOp op, int64_t budget);
  Terms ofResult(Value value, int64_t budget);

  DenseMap<std::tuple<unsigned, uint64_t, uint64_t>, uint64_t> names;
  llvm::BumpPtrAllocator allocator;
};

} // namespace

static Terms through(Terms terms, const Layout &layout) {
  if (layout.isDense())
    return terms;
  return [terms = std::move(terms), layout](int64_t index) {
    return terms(layout.at(index));
  };
}

Term TermBuilder::add(Term a, Term b) {
  return {a.unknown && b.unknown ? nameOf(Sum, a.unknown, b.unknown)
                                 : a.unknown | b.unknown,
          a.constant + b.constant};
}

Term TermBuilder::multiply(Term a, Term b) {
  if (b.unknown)
    std::swap(a, b);
  if (!b.unknown)
    return {a.unknown ? nameOf(TimesConstant, a.unknown, b.constant) : 0,
            a.constant * b.constant};
  uint64_t left = nameOf(PlusConstant, a.unknown, a.constant);
  return {nameOf(Product, left, nameOf(PlusConstant, b.unknown, b.constant))};
}

Terms TermBuilder::ofConstant(ElementsAttr elements) {
  std::optional<ArrayRef<char>> bytes =
      llvm::expectedToOptional(storedBytes(elements, allocator));
  if (!bytes)
    return {};
  ElementType type = specOf(elements.getType()).type;
  return [bytes = *bytes, type](int64_t index) {
    size_t size = byteSize(type);
    uint64_t word = 0;
    std::memcpy(&word, &bytes[bytes.size() == size ? 0 : index * size], size);
    return Term{0, isUnsigned(type) ? word
                                    : static_cast<uint64_t>(
                                          llvm::SignExtend64(word, size * 8))};
  };
}

Terms TermBuilder::ofOperator(Operation *op, ElementwiseOp kind,
                              int64_t budget) {
  using enum ElementwiseOp;
  if (kind == Cast)
    return termsOf(op->getOperand(0), budget - 1);
  if (kind != Add && kind != Sub && kind != Mul)
    return {};
  std::array<Terms, 2> operands;
  ArrayRef<int64_t> shape = shapeOf(op->getResult(0));
  for (auto [terms, operand] : llvm::zip(operands, op->getOperands()))
    terms = through(
        termsOf(operand, budget / 2),
        {Shape(shape), broadcastStrides(shapeOf(operand), shape.size())});
  return [this, kind, operands](int64_t index) {
    Term a = operands[0](index), b = operands[1](index);
    if (kind == Mul)
      return multiply(a, b);
    return add(a, kind == Sub ? multiply(b, {0, ~uint64_t{0}}) : b);
  };
}

Terms TermBuilder::ofSum(Operation *op, uint32_t axis, int64_t budget) {
  RowShape rows = RowShape::along(shapeOf(op->getOperand(0)), axis);
  if (rows.length >= budget)
    return {};
  return [this, rows,
          terms = termsOf(op->getOperand(0), (budget - 1) / rows.length)](
             int64_t index) {
    int64_t first =
        index / rows.inner * rows.length * rows.inner + index % rows.inner;
    Term sum;
    for (int64_t i = 0; i < rows.length; ++i)
      sum = add(sum, terms(first + i * rows.inner));
    return sum;
  };
}

Terms TermBuilder::ofConcat(tosa::ConcatOp op, int64_t budget) {
  int64_t count = op->getNumOperands();
  if (count >= budget)
    return {};
  RowShape rows = RowShape::along(shapeOf(op), op.getAxis());
  // Each part, with the length of its stretch in a row of the result.
  std::vector<std::pair<Terms, int64_t>> parts;
  for (Value part : op.getInput1())
    parts.emplace_back(termsOf(part, (budget - 1) / count),
                       shapeOf(part)[op.getAxis()] * rows.inner);
  return [parts, length = rows.length * rows.inner](int64_t index) {
    int64_t column = index % length;
    auto part = parts.begin();
    for (; column >= part->second; ++part)
      column -= part->second;
    return part->first(index / length * part->second + column);
  };
}

Terms TermBuilder::ofResult(Value value, int64_t budget) {
  Operation *op = value.getDefiningOp();
  auto type = dyn_cast<IntegerType>(getElementTypeOrSelf(value));
  if (!op || !type || type.getWidth() < 8)
    return {};
  if (ElementsAttr elements; matchPattern(value, m_Constant(&elements)))
    return ofConstant(elements);
  if (budget <= 1)
    return {};
  if (auto concat = dyn_cast<tosa::ConcatOp>(op))
    return ofConcat(concat, budget);

  Terms terms;
  if (std::optional<Operator> described = operatorOf(op))
    terms = isFloat(described->type) ? Terms()
                                     : ofOperator(op, described->op, budget);
  else if (std::optional<Reduction> reduction = reductionOf(op);
           reduction && reduction->op == ReduceOp::Sum)
    terms = ofSum(op, reduction->axis, budget);
  if (terms)
    bits = std::min(bits, type.getWidth());
  return terms;
}

Terms TermBuilder::termsOf(Value value, int64_t budget) {
  View view = findView(value);
  // A chain of rearrangements may be more than one view.
  if (view.base != value && budget > 0)
    return through(termsOf(view.base, budget - 1), view.layout);
  if (Terms terms = ofResult(value, budget))
    return terms;
  return [this, value](int64_t index) {
    return Term{nameOf(Element,
                       reinterpret_cast<uintptr_t>(value.getAsOpaquePointer()),
                       index)};
  };
}

bool tosagpu::areDistinct(Value indices) {
  constexpr int64_t kBudget = 1024;
  int64_t rows = shapeOf(indices)[0], length = shapeOf(indices)[1];
  if (length == 1)
    return true;
  TermBuilder builder;
  Terms terms = builder.termsOf(indices, kBudget);
  for (int64_t row = 0; row < rows; ++row) {
    uint64_t shared = terms(row * length).unknown;
    std::vector<uint64_t> constants;
    for (int64_t i = 0; i < length; ++i) {
      Term term = terms(row * length + i);
      if (term.unknown != shared)
        return false;
      constants.push_back(term.constant & llvm::maxUIntN(builder.bits));
    }
    llvm::sort(constants);
    if (llvm::adjacent_find(constants) != constants.end())
      return false;
  }
  return true;
}
