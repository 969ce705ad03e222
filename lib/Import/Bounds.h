//===- Bounds.h - How large and how deep a graph may be ---------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_BOUNDS_H
#define TOSAGPU_IMPORT_BOUNDS_H

#include "Import/Findings.h"

#include "llvm/Support/SourceMgr.h"

namespace tosagpu {

constexpr size_t kMaxOperations = size_t{1} << 20;
/// The deepest nesting of branches and loops within a function.
constexpr unsigned kMaxNesting = 64;

/// Checks the main file before parsing, since MLIR's parser recurses and
/// allocates as much as the text asks.
void checkTextBounds(const llvm::SourceMgr &sources, mlir::MLIRContext &context,
                     Findings &findings);

/// Checks the size and nesting of `module`. Unlike verifying, walking or
/// destroying it, this does not recurse.
void checkModuleBounds(mlir::Operation *module, Findings &findings);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_BOUNDS_H
