//===- Findings.cpp - The faults found in a module ------------------------===//

#include "Import/Findings.h"

#include "Import/Constants.h"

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

bool Findings::verify(Operation *op) {
  if (wouldDivideByZero(op)) {
    invalid(op) << "expects positive extents that multiply to the input's "
                   "size, but got "
                << constantElements(op->getOperand(1));
    return false;
  }
  bool valid = succeeded(mlir::verify(op));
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
