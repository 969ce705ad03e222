//===- StagedFiles.cpp - Files that appear whole or not at all ------------===//

#include "Support/StagedFiles.h"

#include "Support/Failure.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <csignal>

using namespace tosagpu;
namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::StringRef;

bool tosagpu::isStandardOutput(StringRef path) {
  return path == "-" || path == "/dev/stdout";
}

/// Whether `path` must be written in place. That holds for /dev/fd/N even if it
/// is a regular file, since its owner keeps it open.
static bool isStream(StringRef path) {
  fs::file_status status;
  return isStandardOutput(path) || path == "/dev/stderr" ||
         path.starts_with("/dev/fd/") ||
         (!fs::status(path, status) && fs::is_other(status));
}

/// The file that a write to `path` reaches. Renaming onto a symbolic link would
/// replace the link instead.
static std::string resolve(StringRef path) {
  llvm::SmallString<128> real, given = path;
  if (!fs::real_path(path, real))
    return real.str().str();
  llvm::sys::path::remove_filename(given);
  if (fs::real_path(given.empty() ? "." : given.str(), real))
    return path.str();
  llvm::sys::path::append(real, llvm::sys::path::filename(path));
  return real.str().str();
}

static Error cannotWrite(StringRef path, StringRef reason,
                         FailureKind kind = FailureKind::System) {
  return fail(kind, "cannot write {0}: {1}", path, reason);
}

Error tosagpu::flushChecked(llvm::raw_fd_ostream &os, StringRef name) {
  os.flush();
  std::error_code error = os.error();
  os.clear_error();
  return error ? cannotWrite(name, error.message()) : Error::success();
}

Error StagedFiles::checkDestinations(llvm::ArrayRef<std::string> paths,
                                     llvm::ArrayRef<std::string> sources) {
  llvm::StringSet<> seen;
  for (StringRef path : paths) {
    if (isStream(path))
      continue;
    auto refuse = [&](StringRef reason) {
      return cannotWrite(path, reason, FailureKind::BadInput);
    };
    std::string file = resolve(path);
    StringRef folder = llvm::sys::path::parent_path(file);
    if (fs::is_directory(file))
      return refuse("it is a folder");
    if (!fs::is_directory(folder))
      return refuse("its folder does not exist");
    if (fs::is_symlink_file(file))
      return refuse("it is a link that leads nowhere");
    // The temporary name is short, so only the final rename would fail on this.
    if (fs::access(file, fs::AccessMode::Exist) == std::errc::filename_too_long)
      return refuse("its name is too long");
    if (!fs::can_write(folder) || (fs::exists(file) && !fs::can_write(file)))
      return refuse("permission denied");
    if (!seen.insert(file).second)
      return refuse("it is named twice");
    for (StringRef source : sources)
      if (fs::equivalent(file, source))
        return refuse(
            "that would replace the graph, its weights or its target");
  }
  return Error::success();
}

StagedFiles::~StagedFiles() {
  for (const AtomicFile &file : files)
    llvm::sys::DontRemoveFileOnSignal(file.path);
}

Error StagedFiles::add(StringRef path, Writer write) {
  if (isStream(path)) {
    streams.emplace_back(path, std::move(write));
    return Error::success();
  }

  AtomicFile &file = files.emplace_back(resolve(path));
  llvm::sys::RemoveFileOnSignal(file.path);
  std::error_code error = file.write(write);
  return error ? cannotWrite(path, error.message()) : Error::success();
}

static Error writeStream(StringRef path, StagedFiles::Writer &write) {
  if (isStandardOutput(path)) {
    write(llvm::outs());
    return flushChecked(llvm::outs(), "standard output");
  }
  std::error_code error;
  llvm::raw_fd_ostream os(path, error, fs::OF_Append);
  if (error)
    return cannotWrite(path, error.message());
  write(os);
  return flushChecked(os, path);
}

Error StagedFiles::commit() {
  // Streams go first: they are the likelier to fail.
  for (auto &[path, write] : std::exchange(streams, {}))
    if (Error error = writeStream(path, write))
      return error;
  // Ctrl-C must not leave some files new and others old.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  llvm::scope_exit unblock(
      [&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });
  for (AtomicFile &file : files)
    if (std::error_code error = file.commit())
      return cannotWrite(file.destination, error.message());
  return Error::success();
}
