//===- FileFormat.h - Naming the files that users confuse -------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_FILEFORMAT_H
#define TOSAGPU_SUPPORT_FILEFORMAT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace tosagpu {

/// What a file was given as.
enum class FileRole : uint8_t { Graph, Weights, Tensor, Program };

/// If `bytes` are of a known format that cannot serve in `role`, fails with
/// what they are and what to do. Text and safetensors have no magic number, so
/// for those this must precede the parser, whose complaint would mislead.
llvm::Error refuseKnownFormat(llvm::StringRef bytes, FileRole role);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_FILEFORMAT_H
