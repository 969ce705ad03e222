//===- MapFile.h - Reading the files that users name ------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_MAPFILE_H
#define TOSAGPU_SUPPORT_MAPFILE_H

#include "Base/FileFormat.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tosagpu {

using FileOrError = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

/// Maps a file, or reads a pipe to its end. Parsers of text need it
/// `terminated` by a zero.
FileOrError mapFile(llvm::StringRef path, bool terminated = false);

/// Like `mapFile`, but `-` is standard input, which can be read only once.
FileOrError mapFileOrStdin(llvm::StringRef path, bool terminated = false);

/// Fails as BadInput with what `whyMisused` says, if anything.
llvm::Error refuseKnownFormat(llvm::StringRef bytes, FileRole role);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_MAPFILE_H
