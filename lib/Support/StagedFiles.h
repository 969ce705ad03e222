//===- StagedFiles.h - Files that appear whole or not at all ----*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_STAGEDFILES_H
#define TOSAGPU_SUPPORT_STAGEDFILES_H

#include "Support/AtomicFile.h"

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/Error.h"

#include <list>
#include <string>
#include <vector>

namespace tosagpu {

bool isStandardOutput(llvm::StringRef path);

/// Writes files under temporary names, and renames them all on `commit`.
/// Without a commit, nothing is created or changed, even if a signal ends the
/// tool.
class StagedFiles {
public:
  using Writer = llvm::unique_function<void(llvm::raw_ostream &)>;

  StagedFiles() = default;
  StagedFiles(const StagedFiles &) = delete;
  StagedFiles &operator=(const StagedFiles &) = delete;
  ~StagedFiles();

  /// Refuses destinations that cannot work, before any effort is spent, and
  /// those that are one of the model's `sources`.
  static llvm::Error
  checkDestinations(llvm::ArrayRef<std::string> paths,
                    llvm::ArrayRef<std::string> sources = {});

  /// Pipes, devices and `-` cannot be replaced, so for those `write` is kept
  /// and called by `commit`.
  llvm::Error add(llvm::StringRef path, Writer write);

  llvm::Error commit();

private:
  std::list<AtomicFile> files;
  std::vector<std::pair<std::string, Writer>> streams;
};

/// Flushes `os`, and turns the error that LLVM would abort on into a value.
llvm::Error flushChecked(llvm::raw_fd_ostream &os, llvm::StringRef name);

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_STAGEDFILES_H
