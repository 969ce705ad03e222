//===- AtomicFile.cpp - Replacing a file by a rename ----------------------===//

#include "Support/AtomicFile.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace tosagpu;
namespace fs = llvm::sys::fs;

/// Staying in the folder keeps the rename on one file system.
static std::string nameBeside(llvm::StringRef destination) {
  llvm::SmallString<128> name, path = llvm::sys::path::parent_path(destination);
  fs::createUniquePath(".tosagpu-%%%%%%%%%%%%%%%%.tmp", name,
                       /*MakeAbsolute=*/false);
  llvm::sys::path::append(path, name);
  return path.str().str();
}

AtomicFile::AtomicFile(llvm::StringRef destination)
    : destination(destination), path(nameBeside(destination)) {}

AtomicFile::~AtomicFile() {
  if (exists)
    std::ignore = fs::remove(path);
}

std::error_code
AtomicFile::write(llvm::function_ref<void(llvm::raw_ostream &)> writer) {
  std::error_code error;
  llvm::raw_fd_ostream os(path, error, fs::CD_CreateNew);
  if (error)
    return error;
  exists = true;
  if (llvm::ErrorOr<fs::perms> mode = fs::getPermissions(destination))
    error = fs::setPermissions(path, *mode);
  if (error)
    return error;
  writer(os);
  // Some file systems report a full disk only now.
  os.close();
  error = os.error();
  os.clear_error();
  return error;
}

std::error_code AtomicFile::commit() {
  std::error_code error = fs::rename(path, destination);
  exists = static_cast<bool>(error);
  return error;
}
