//===- Findings.cpp - The faults found in a module ------------------------===//

#include "Import/Findings.h"

#include "Import/Constants.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace tosagpu;

/// For a static input, MLIR's verifier for RESHAPE divides by the product of
/// the given extents, and crashes if that is or wraps to zero.
static bool wouldDivideByZero(Operation *op) {
  if (op->getName().getStringRef() != "tosa.reshape" ||
      op->getNumOperands() != 2)
    return false;
  auto input = dyn_cast<ShapedType>(op->getOperand(0).getType());
  DenseElementsAttr extents = constantElements(op->getOperand(1));
  if (!input || !input.hasStaticShape() || !extents ||
      !extents.getElementType().isIndex())
    return false;
  auto values = extents.getValues<uint64_t>();
  return llvm::product_of(values) == 0;
}

/// Whether `op` is a read or a write with the parts that its accessors expect.
static bool isVariableAccess(Operation *op) {
  bool reads = isa<tosa::VariableReadOp>(op);
  return (reads || isa<tosa::VariableWriteOp>(op)) &&
         op->getNumResults() == reads && op->getNumOperands() == !reads &&
         op->getNumRegions() == 0 && op->getNumSuccessors() == 0;
}

static LogicalResult verifyOwnParts(Operation *access) {
  if (auto read = dyn_cast<tosa::VariableReadOp>(access))
    return read.verifyInvariantsImpl();
  return cast<tosa::VariableWriteOp>(access).verifyInvariantsImpl();
}

/// MLIR's verifier builds a table of all variables for each read and write,
/// which is quadratic. Casts stand in for those meanwhile, since import's own
/// rule holds each to its variable.
static LogicalResult verifyWithoutLookups(Operation *root) {
  if (isVariableAccess(root))
    return verifyOwnParts(root);
  SmallVector<std::pair<Operation *, Operation *>> hidden;
  bool isValid = true;
  root->walk([&](Operation *op) {
    if (!isVariableAccess(op))
      return;
    isValid &= succeeded(verifyOwnParts(op));
    OpBuilder builder(op);
    Type type = op->getNumResults() ? op->getResult(0).getType()
                                    : builder.getNoneType();
    Operation *cast = UnrealizedConversionCastOp::create(
        builder, op->getLoc(), type, op->getOperands());
    op->replaceAllUsesWith(cast->getResults().take_front(op->getNumResults()));
    op->remove();
    hidden.emplace_back(op, cast);
  });
  isValid = isValid && succeeded(mlir::verify(root));
  for (auto [op, cast] : hidden) {
    OpBuilder(cast).insert(op);
    if (op->getNumResults())
      cast->replaceAllUsesWith(op);
    cast->erase();
  }
  return success(isValid);
}

bool Findings::verify(Operation *op) {
  if (wouldDivideByZero(op)) {
    invalid(op) << "expects positive extents that multiply to the input's "
                   "size, but got "
                << constantElements(op->getOperand(1));
    return false;
  }
  bool valid = succeeded(verifyWithoutLookups(op));
  invalidCount += !valid;
  return valid;
}

llvm::Error Findings::summary() const {
  if (empty())
    return llvm::Error::success();
  const char *errors = size() == 1 ? "error" : "errors";
  if (invalidCount)
    return fail(FailureKind::BadInput, "the graph is invalid ({0} {1})", size(),
                errors);
  return fail(FailureKind::Unsupported, "the graph is not supported ({0} {1})",
              size(), errors);
}

/// A placeholder is marked by its location, which is all that a diagnostic
/// handler sees of an operation.
static constexpr StringLiteral kMark = "tosagpu.placeholder";

void tosagpu::replaceByPlaceholder(Operation *op) {
  OpBuilder builder(op);
  // The operands stay in use, or errors in their producers would go unreported.
  auto data = llvm::filter_to_vector(op->getOperands(), [](Value operand) {
    auto tensor = dyn_cast<TensorType>(operand.getType());
    return tensor && !tensor.getElementType().isIndex();
  });
  op->replaceAllUsesWith(UnrealizedConversionCastOp::create(
      builder, NameLoc::get(builder.getStringAttr(kMark)), op->getResultTypes(),
      ValueRange(data)));
  op->erase();
}

bool tosagpu::isPlaceholder(Location loc) {
  auto name = loc->findInstanceOf<NameLoc>();
  return name && name.getName() == kMark;
}

bool tosagpu::isPlaceholder(Operation *op) {
  return isa<UnrealizedConversionCastOp>(op) && isPlaceholder(op->getLoc());
}
