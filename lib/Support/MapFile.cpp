//===- MapFile.cpp - Reading the files that users name --------------------===//

#include "Support/MapFile.h"

#include "Support/Failure.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

using namespace tosagpu;
namespace fs = llvm::sys::fs;
using llvm::MemoryBuffer;
using llvm::StringRef;

static FileOrError explain(StringRef name,
                           llvm::ErrorOr<std::unique_ptr<MemoryBuffer>> file) {
  if (file)
    return std::move(*file);
  bool isSystem = file.getError() == std::errc::not_enough_memory ||
                  file.getError() == std::errc::io_error;
  return fail(isSystem ? FailureKind::System : FailureKind::BadInput,
              "cannot read {0}: {1}", name, file.getError().message());
}

FileOrError tosagpu::mapFile(StringRef path, bool terminated) {
  // The likes of /dev/zero have no end to read to.
  if (fs::get_file_type(path) == fs::file_type::character_file)
    return fail(FailureKind::BadInput, "cannot read {0}: it is a device", path);
  // LLVM's getFile would leave it open if std::bad_alloc passed through.
  int descriptor = -1;
  if (std::error_code error = fs::openFileForRead(path, descriptor))
    return explain(path, error);
  llvm::scope_exit close([&] { std::ignore = fs::closeFile(descriptor); });
  return explain(path, MemoryBuffer::getOpenFile(descriptor, path,
                                                 /*FileSize=*/-1, terminated));
}

FileOrError tosagpu::mapFileOrStdin(StringRef path, bool terminated) {
  if (path != "-")
    return mapFile(path, terminated);
  static bool isTaken = false;
  if (std::exchange(isTaken, true))
    return fail(FailureKind::BadInput,
                "standard input can serve as only one file");
  return explain("standard input", MemoryBuffer::getSTDIN());
}

llvm::Error tosagpu::refuseKnownFormat(StringRef bytes, FileRole role) {
  if (std::optional<std::string> reason = whyMisused(bytes, role))
    return fail(FailureKind::BadInput, "{0}", *reason);
  return llvm::Error::success();
}
