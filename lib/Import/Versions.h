//===- Versions.h - What other versions of TOSA have ------------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_VERSIONS_H
#define TOSAGPU_IMPORT_VERSIONS_H

#include "Import/Findings.h"

namespace tosagpu {

/// These end a message that says "... belongs to", with advice.
inline constexpr llvm::StringLiteral kOlderTosa =
    "TOSA 0.x, as LLVM 20 and earlier wrote it, but tosa-gpu reads TOSA 1.0; "
    "export the model again with a current exporter";
inline constexpr llvm::StringLiteral kNewerTosa =
    "a newer TOSA than the 1.0 of MLIR 22, which tosa-gpu reads; export the "
    "model for TOSA 1.0";

/// Reports `name`, as in `tosa.fully_connected`, if another version of TOSA has
/// such an operator and ours does not.
void reportOperatorOfOtherVersion(llvm::StringRef name, mlir::Location loc,
                                  Findings &findings);

/// Whether `name` is an attribute of TOSA 0.x whose meaning `op` would lose.
bool isOlderAttribute(mlir::OperationName op, llvm::StringRef name);

/// An attribute that we do not know may change an operator's meaning. Those of
/// other dialects, as in `tf.device`, cannot.
bool checkAttributesAreKnown(mlir::Operation *op, Findings &findings);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_VERSIONS_H
