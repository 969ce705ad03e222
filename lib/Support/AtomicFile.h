//===- AtomicFile.h - Replacing a file by a rename --------------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_ATOMICFILE_H
#define TOSAGPU_SUPPORT_ATOMICFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <string>

namespace tosagpu {

/// A file beside `destination`, which takes its place or is removed. LLVM's
/// TempFile installs signal handlers, and garbles folders with `%` in their
/// names.
class AtomicFile {
public:
  explicit AtomicFile(llvm::StringRef destination);
  AtomicFile(const AtomicFile &) = delete;
  AtomicFile &operator=(const AtomicFile &) = delete;
  ~AtomicFile();

  /// Creates the file, with the destination's permissions, and closes it.
  std::error_code write(llvm::function_ref<void(llvm::raw_ostream &)> writer);
  std::error_code commit();

  const std::string destination, path;

private:
  bool exists = false;
};

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_ATOMICFILE_H
