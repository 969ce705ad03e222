//===- Diagnostics.h - Where MLIR's diagnostics go --------------*- C++ -*-===//

#ifndef TOSAGPU_COMPILER_DIAGNOSTICS_H
#define TOSAGPU_COMPILER_DIAGNOSTICS_H

#include "Compiler/Message.h"

#include "mlir/IR/Diagnostics.h"

#include <optional>

namespace tosagpu {

/// Handles every diagnostic of a context for as long as it exists.
class DiagnosticRouter {
public:
  /// `sink` gets them as values, and `console` as text, with their source
  /// lines. Either may be null.
  DiagnosticRouter(mlir::MLIRContext &context, llvm::SourceMgr &sources,
                   MessageSink sink, llvm::raw_ostream *console);

private:
  std::optional<mlir::SourceMgrDiagnosticHandler> withLine;
  std::optional<mlir::ScopedDiagnosticHandler> first;
};

} // namespace tosagpu

#endif // TOSAGPU_COMPILER_DIAGNOSTICS_H
