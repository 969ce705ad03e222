//===- Term.h - TOSA operations, written as expressions ---------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_REWRITES_TERM_H
#define TOSAGPU_IMPORT_REWRITES_TERM_H

#include "Import/Rules/Check.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <variant>

namespace tosagpu {

/// A static tensor. Computing with it inserts TOSA operations in front of the
/// operation that is being rewritten, at that one's location.
class Term {
public:
  /// Null, which a rewrite returns to leave its operation alone.
  Term() = default;
  Term(mlir::Operation *site, mlir::Value value)
      : site(site), loc(site->getLoc()), value(value) {}
  /// Inserts after the operation of `result`, and at its location.
  static Term after(mlir::OpResult result) {
    Term term(result.getOwner(), result);
    term.site = term.site->getNextNode();
    return term;
  }

  explicit operator bool() const { return static_cast<bool>(value); }
  mlir::Value get() const { return value; }
  llvm::ArrayRef<int64_t> shape() const { return shapeOf(value); }
  mlir::Type element() const { return elementOf(value); }
  unsigned width() const { return widthOf(element()); }
  mlir::OpBuilder builder() const { return mlir::OpBuilder(site); }

  /// Another tensor, for use in the same rewrite.
  Term with(mlir::Value other) const {
    Term term = *this;
    term.value = other;
    return term;
  }
  /// A constant that has `number` throughout.
  Term filled(llvm::ArrayRef<int64_t> shape, double number) const;
  Term filled(llvm::ArrayRef<int64_t> shape, mlir::TypedAttr number) const;
  /// Constants that broadcast to this tensor.
  Term number(double number) const;
  Term bits(uint64_t pattern) const;

  /// Makes an `Op` with one result. Its other attributes keep their defaults.
  template <typename Op>
  Term create(llvm::ArrayRef<int64_t> shape, mlir::Type element,
              mlir::ValueRange operands,
              llvm::ArrayRef<mlir::NamedAttribute> attributes = {}) const {
    mlir::OpBuilder here = builder();
    mlir::Type type = mlir::RankedTensorType::get(shape, element);
    return with(
        Op::create(here, loc, type, operands, attributes)->getResult(0));
  }
  template <typename Op> Term apply() const {
    return create<Op>(shape(), element(), value);
  }

  // These return the tensor itself where they would change nothing.
  Term to(mlir::Type target) const;
  Term toInteger(unsigned bits) const {
    return to(builder().getIntegerType(bits));
  }
  Term toF32() const { return to(builder().getF32Type()); }
  Term reshape(llvm::ArrayRef<int64_t> target) const;
  Term transpose(llvm::ArrayRef<int64_t> perms) const;
  Term slice(size_t axis, int64_t start, int64_t size) const;
  /// Repeats each axis to its extent in `target`, which must be a multiple.
  Term broadcast(llvm::ArrayRef<int64_t> target) const;

private:
  mlir::Operation *site = nullptr;
  mlir::LocationAttr loc;
  mlir::Value value;
};

/// A tensor, or a number that takes the type of the tensor beside it.
class Operand {
public:
  Operand(Term term) : held(term) {}
  Operand(double number) : held(number) {}

  /// At least one of the two must be a tensor.
  static std::pair<Term, Term> match(Operand a, Operand b);

private:
  std::variant<Term, double> held;
};

template <typename Op>
Term binary(Operand lhs, Operand rhs,
            llvm::ArrayRef<mlir::NamedAttribute> attributes = {}) {
  auto [a, b] = Operand::match(lhs, rhs);
  bool compares =
      llvm::is_one_of<Op, mlir::tosa::EqualOp, mlir::tosa::GreaterOp,
                      mlir::tosa::GreaterEqualOp>::value;
  return a.create<Op>(broadcastShape(a.shape(), b.shape()),
                      compares ? a.builder().getI1Type() : a.element(),
                      {a.get(), b.get()}, attributes);
}

Term operator+(Operand a, Operand b);
Term operator-(Operand a, Operand b);
Term operator*(Operand lhs, Operand rhs);
Term operator-(Term x);
// These three are bitwise on integers, and logical on booleans.
Term operator&(Operand a, Operand b);
Term operator|(Operand a, Operand b);
Term operator^(Operand a, Operand b);
Term operator~(Term x);
Term operator<<(Term x, Operand amount);
/// Repeats the sign.
Term operator>>(Term x, Operand amount);
Term operator>(Operand a, Operand b);
Term operator>=(Operand a, Operand b);
inline Term operator<(Operand a, Operand b) { return b > a; }
inline Term operator<=(Operand a, Operand b) { return b >= a; }
Term equal(Operand a, Operand b);

Term abs(Term x);
Term select(Term condition, Operand ifTrue, Operand ifFalse);
Term concat(llvm::ArrayRef<Term> parts, size_t axis);
/// With zero points of zero.
Term matmul(Term a, Term b, mlir::Type result);

inline llvm::SmallVector<Term> operandsOf(mlir::Operation *op) {
  return llvm::map_to_vector(op->getOperands(), [&](mlir::Value operand) {
    return Term(op, operand);
  });
}

/// Erases `op`, which has one result, unless `replacement` is null.
void replace(mlir::Operation *op, Term replacement);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_REWRITES_TERM_H
