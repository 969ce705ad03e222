//===- Steps.h - The steps of an import, in order ---------------*- C++ -*-===//
//
// None of them uses a pattern driver or the inliner: those fold as they go, and
// TOSA's folders change values (x * 0 becomes 0 where x is NaN).
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_IMPORT_STEPS_H
#define TOSAGPU_IMPORT_STEPS_H

#include "Import/Findings.h"
#include "Import/Import.h"

namespace tosagpu {

/// What MLIR prints in place of a constant that it was told to leave out.
constexpr llvm::StringLiteral kElidedResource = "__elided__";

/// Returns the main file of `sources` as MLIR 22's parser needs it, with every
/// operation on the line where it was. Nothing is copied unless something
/// changes. Reports what no change of syntax can fix.
std::unique_ptr<llvm::MemoryBuffer>
upgradeSyntax(const llvm::SourceMgr &sources, mlir::MLIRContext &context,
              Findings &findings);

/// Inlines every call, and erases the private functions. Returns false if it
/// had to leave the module in a form that no other step can take.
bool inlineCalls(mlir::ModuleOp module, Findings &findings);

/// Notes the names and the quantisation of arguments and results, as
/// PortMarks.h says, before other steps change the signature.
void markPorts(mlir::ModuleOp module);

/// Turns the arguments that name a weight into constants.
void replaceWeightArguments(mlir::ModuleOp module, Findings &findings);

/// Gives a blob to each resource that lacks one, unless `weights` is null.
/// Works on a module that has not been verified.
void supplyWeights(mlir::ModuleOp module, WeightSource weights,
                   Findings &findings);

/// Checks where each constant's data lies, and gives the constants that
/// verifiers and kernels look into a form they can read. Works on a module that
/// has not been verified.
void resolveConstants(mlir::ModuleOp module, Findings &findings);

/// Whether `op` holds only constants that are dense or resources.
bool checkEncodings(mlir::Operation *op, Findings &findings);

/// Gives every tensor a static shape, and checks every operator. Constants,
/// casts and reshapes of other dialects become TOSA. What fails leaves a
/// placeholder.
void inferAndCheck(mlir::ModuleOp module, Findings &findings);

/// Erases the unused shapes, and the unused operations of other dialects.
void eraseReplaced(mlir::ModuleOp module);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_STEPS_H
