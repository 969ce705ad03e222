//===- CacheFile.cpp - A driver's compiled code, kept on disk -------------===//

#include "Runtime/CacheFile.h"

#include "Support/AtomicFile.h"

#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace tosagpu;
namespace endian = llvm::support::endian;
namespace fs = llvm::sys::fs;

/// A file holds this, the blob's checksum, and the blob.
static constexpr llvm::StringLiteral kMagic = "TGCACHE1";

CacheFile::CacheFile(llvm::StringRef name, uint64_t maxBytes)
    : maxBytes(maxBytes) {
  llvm::SmallString<128> folder;
  if (auto chosen = llvm::sys::Process::GetEnv("TOSAGPU_CACHE_DIR"))
    folder = *chosen;
  else if (llvm::sys::path::cache_directory(folder))
    llvm::sys::path::append(folder, "tosa-gpu");
  if (folder.empty())
    return;
  llvm::sys::path::append(folder, name);
  path = folder.str();
}

std::string CacheFile::read() {
  storedChecksum.reset();
  uint64_t bytes = 0;
  if (!fs::is_regular_file(path) || fs::file_size(path, bytes) ||
      bytes > kMagic.size() + sizeof(uint64_t) + maxBytes)
    return {};
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return {};

  llvm::StringRef rest = (*file)->getBuffer();
  if (!rest.consume_front(kMagic) || rest.size() < sizeof(uint64_t))
    return {};
  uint64_t checksum = endian::read64le(rest.data());
  llvm::StringRef blob = rest.drop_front(sizeof(uint64_t));
  if (checksum != llvm::xxh3_64bits(blob))
    return {};
  storedChecksum = checksum;
  return blob.str();
}

void CacheFile::write(llvm::StringRef blob) {
  if (blob.size() > maxBytes)
    blob = {};
  uint64_t checksum = llvm::xxh3_64bits(blob);
  if (path.empty() || checksum == storedChecksum ||
      fs::create_directories(llvm::sys::path::parent_path(path)))
    return;

  AtomicFile file(path);
  auto contents = [&](llvm::raw_ostream &os) {
    os << kMagic;
    endian::write(os, checksum, llvm::endianness::little);
    os << blob;
  };
  if (!file.write(contents) && !file.commit())
    storedChecksum = checksum;
}
