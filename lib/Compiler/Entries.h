//===- Entries.h - The functions that a user asks for -----------*- C++ -*-===//

#ifndef TOSAGPU_COMPILER_ENTRIES_H
#define TOSAGPU_COMPILER_ENTRIES_H

#include "Compiler/Compiler.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace tosagpu {

/// Leaves only the functions that `options` name public, with static arguments
/// where it gives their shapes. Returns their symbols, in its order.
llvm::Expected<std::vector<mlir::StringAttr>>
chooseEntries(mlir::ModuleOp module, const LoadOptions &options);

/// The name, arguments and results of an imported or lowered function, as the
/// graph had them. A port's `buffer` is its index in the function's type.
Program signatureOf(mlir::FunctionOpInterface function);

} // namespace tosagpu

#endif // TOSAGPU_COMPILER_ENTRIES_H
