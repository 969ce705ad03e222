//===- Check.h - The vocabulary of the operators' rules ---------*- C++ -*-===//
//
// A rule computes the shape of an operator's result from its operands, and
// checks what the specification demands on the way. So the same code validates
// a static graph and infers the shapes of a dynamic one.
//
// A rule may assume that its operation passed MLIR's verifier, that its tensor
// operands are static and within the limits, though they may be empty, and that
// its shape operands are constants. It returns false once it has reported a
// fault.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_IMPORT_RULES_CHECK_H
#define TOSAGPU_IMPORT_RULES_CHECK_H

#include "Base/TensorSpec.h"
#include "Import/Findings.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <functional>

namespace tosagpu {

/// In a shape operand, this stands for an extent that follows from the rest.
constexpr int64_t kInferred = -1;

/// The element types that an operand may have.
enum class Domain : uint8_t {
  Any,
  Bool,
  Bits,    ///< Booleans and integers.
  Integer, ///< Not booleans.
  Float,
  Number, ///< Integers and floats.
  Scalar, ///< Booleans, integers and floats.
};

/// Prints as `[2, 3]`.
struct Listed {
  llvm::ArrayRef<int64_t> values;
};
mlir::Diagnostic &operator<<(mlir::Diagnostic &diagnostic, Listed list);

/// Checks one operation. Each method returns whether its condition holds, and
/// reports it if not. `role` names a value in the message.
class Check {
public:
  Check(mlir::Operation *op, Findings &findings) : op(op), findings(findings) {}

  /// The graph is invalid unless `condition` holds.
  template <typename... Parts>
  bool that(bool condition, const Parts &...message) {
    if (!condition)
      (findings.invalid(op) << ... << message);
    return condition;
  }

  /// The graph is unsupported unless `condition` holds.
  template <typename... Parts>
  bool supported(bool condition, const Parts &...message) {
    if (!condition)
      (findings.unsupported(op) << ... << message);
    return condition;
  }

  bool domain(mlir::Value value, llvm::StringRef role, Domain domain);
  bool element(mlir::Value value, llvm::StringRef role, mlir::Type expected);
  bool shape(mlir::Value value, llvm::StringRef role,
             llvm::ArrayRef<int64_t> expected);
  bool axis(mlir::Value value, int64_t axis);
  bool atLeast(llvm::ArrayRef<int64_t> values, llvm::StringRef role,
               int64_t least);

  /// The integers of `value` lie from `least` to `most`. Passes if they are
  /// known only at run time.
  bool constantWithin(mlir::Value value, llvm::StringRef role, int64_t least,
                      int64_t most);

  /// `zeroPoint` suits `tensor`, and is zero unless that has 8-bit integers.
  bool zeroPoint(mlir::Value zeroPoint, llvm::StringRef role,
                 mlir::Value tensor);

  /// `value` has the given shape, which replaces its dynamic dimensions.
  bool infer(mlir::Value value, llvm::StringRef role,
             llvm::ArrayRef<int64_t> shape);
  /// Like `infer`, and `value` must also have the element type of `type`.
  bool inferLike(mlir::Value value, llvm::StringRef role, mlir::Type type);

  /// `shape` has as many elements as `input`, once its -1, if any, is replaced.
  bool reshapes(mlir::Value input, Shape &shape);

  /// The operation's only result has this shape and element type.
  bool yields(llvm::ArrayRef<int64_t> shape, mlir::Type elementType);
  /// For rules that have checked the result's element type themselves.
  bool yields(llvm::ArrayRef<int64_t> shape) {
    return infer(op->getResult(0), "the result", shape);
  }

private:
  mlir::Operation *op;
  Findings &findings;
};

inline llvm::ArrayRef<int64_t> shapeOf(mlir::Value tensor) {
  return llvm::cast<mlir::ShapedType>(tensor.getType()).getShape();
}

inline mlir::Type elementOf(mlir::Value tensor) {
  return mlir::getElementTypeOrSelf(tensor);
}

/// Zero for types that are neither integers nor floats.
inline unsigned widthOf(mlir::Type type) {
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0;
}

/// Whether the types are equal, or integers that differ in signedness only.
inline bool sameStorage(mlir::Type a, mlir::Type b) {
  return a == b || (a.isInteger() && b.isInteger(widthOf(a)));
}

bool isTosaTensor(mlir::Type type);
bool isEmptyTensor(mlir::Type type);
/// For a static tensor. An axis of extent 0 counts as 1, which keeps products
/// of the other extents in range. Saturates.
uint64_t bytesOnDevice(mlir::Type type);
/// Whether `type` is a static tensor of more than `kMaxTensorBytes`.
bool isLargeTensor(mlir::Type type);

/// Whether `op` is a MATMUL or a convolution.
bool isGemm(mlir::Operation *op);
/// Whether `op` is an elementwise operation of `arith` or `math`, on tensors of
/// types that kernels compute on.
bool isElementwiseLeftover(mlir::Operation *op);

/// For shapes of one rank, whose extents are equal or 1.
Shape broadcastShape(llvm::ArrayRef<int64_t> a, llvm::ArrayRef<int64_t> b);

/// The extents in a `!tosa.shape` operand.
Shape extentsOf(mlir::Value shape);

/// Creates a `tosa.const_shape` in front of `user`.
mlir::Value createShape(mlir::Operation *user, llvm::ArrayRef<int64_t> extents);

class RuleSet {
public:
  using Rule = std::function<bool(Check &, mlir::Operation *)>;

  /// `rule` takes a Check and any of `Ops`.
  template <typename... Ops, typename Function> void add(const Function &rule) {
    (rules.try_emplace(mlir::TypeID::get<Ops>(),
                       [rule = std::decay_t<Function>(rule)](
                           Check &check, mlir::Operation *op) {
                         return rule(check, llvm::cast<Ops>(op));
                       }),
     ...);
  }

  /// Null for an operation without a rule.
  const Rule *lookup(mlir::Operation *op) const {
    auto found = rules.find(op->getName().getTypeID());
    return found == rules.end() ? nullptr : &found->second;
  }

private:
  llvm::DenseMap<mlir::TypeID, Rule> rules;
};

void populateElementwiseRules(RuleSet &rules);
void populateTensorRules(RuleSet &rules);
void populateLayoutRules(RuleSet &rules);
void populateBlockScaledRules(RuleSet &rules);

/// These rules also make their operation unused, by moving its users to TOSA
/// operations that do the same.
void populateReplacingRules(RuleSet &rules);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_RULES_CHECK_H
