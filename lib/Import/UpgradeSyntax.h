//===- UpgradeSyntax.h - TOSA text from other versions of LLVM --*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_UPGRADESYNTAX_H
#define TOSAGPU_IMPORT_UPGRADESYNTAX_H

#include "Import/Findings.h"

#include "llvm/Support/SourceMgr.h"

namespace tosagpu {

/// Returns the main file of `sources` as MLIR 22's parser needs it, with every
/// operation on the line where it was. Nothing is copied unless something
/// changes. Reports what no change of spelling can mend.
std::unique_ptr<llvm::MemoryBuffer> respell(const llvm::SourceMgr &sources,
                                            mlir::MLIRContext &context,
                                            Findings &findings);

} // namespace tosagpu

#endif // TOSAGPU_IMPORT_UPGRADESYNTAX_H
