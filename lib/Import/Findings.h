//===- Findings.h - The faults found in a module ----------------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_FINDINGS_H
#define TOSAGPU_IMPORT_FINDINGS_H

#include "Support/Failure.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"

namespace tosagpu {

/// Emits diagnostics and counts them, so that one run reports every fault.
class Findings {
public:
  /// A fault of the graph.
  mlir::InFlightDiagnostic invalid(mlir::Location loc) {
    ++invalidCount;
    return mlir::emitError(loc);
  }
  mlir::InFlightDiagnostic invalid(mlir::Operation *op) {
    return about(op, invalid(op->getLoc()));
  }

  /// Something that may be valid TOSA, but that tosa-gpu does not support.
  mlir::InFlightDiagnostic unsupported(mlir::Location loc) {
    ++unsupportedCount;
    return mlir::emitError(loc);
  }
  mlir::InFlightDiagnostic unsupported(mlir::Operation *op) {
    return about(op, unsupported(op->getLoc()));
  }

  /// Runs MLIR's verifier on `op`, and counts its complaint as a fault.
  bool verify(mlir::Operation *op);

  unsigned size() const { return invalidCount + unsupportedCount; }
  bool empty() const { return size() == 0; }

  /// Success if nothing was found.
  llvm::Error summary() const;

private:
  /// Unlike emitOpError, this does not print the operation with its weights.
  static mlir::InFlightDiagnostic about(mlir::Operation *op,
                                        mlir::InFlightDiagnostic diagnostic) {
    diagnostic << "'" << op->getName() << "' op ";
    return diagnostic;
  }

  unsigned invalidCount = 0;
  unsigned unsupportedCount = 0;
};

inline bool isFromDialect(mlir::Operation *op, llvm::StringRef dialect) {
  return op->getName().getDialectNamespace() == dialect;
}

/// Erases `op`, whose fault has been reported. Its users get values of the same
/// types and unknown contents, so that they can be judged on their own.
void replaceByPlaceholder(mlir::Operation *op);

bool isPlaceholder(mlir::Location loc);
bool isPlaceholder(mlir::Operation *op);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_FINDINGS_H
