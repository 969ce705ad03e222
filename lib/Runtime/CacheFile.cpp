//===- CacheFile.cpp - A driver's compiled code, kept on disk -------------===//

#include "Runtime/CacheFile.h"

#include "Base/Bytes.h"
#include "Base/Format.h"

#include <fstream>
#include <mutex>
#include <random>

using namespace tosagpu;
namespace fs = std::filesystem;

/// A file holds this, and then the blob.
static std::string headerFor(uint64_t checksum) {
  return std::string("TGCACHE1")
      .append(reinterpret_cast<const char *>(&checksum), sizeof(checksum));
}

static std::mutex folderMutex;
static std::optional<fs::path> folderThatWasSet;

void tosagpu::setCacheFolder(std::optional<fs::path> folder) {
  std::scoped_lock lock(folderMutex);
  folderThatWasSet = std::move(folder);
}

fs::path tosagpu::cacheFolder() {
  if (std::scoped_lock lock(folderMutex); folderThatWasSet)
    return *folderThatWasSet;
  if (const char *chosen = std::getenv("TOSAGPU_CACHE_DIR"))
    return chosen;
  if (const char *caches = std::getenv("XDG_CACHE_HOME"); caches && *caches)
    return fs::path(caches) / "tosa-gpu";
  const char *home = std::getenv("HOME");
  return home && *home ? fs::path(home) / ".cache/tosa-gpu" : fs::path();
}

CacheFile::CacheFile(std::string_view name, uint64_t maxBytes)
    : path(cacheFolder()), maxBytes(maxBytes) {
  if (!path.empty())
    path /= name;
}

std::string CacheFile::read() {
  storedChecksum.reset();
  std::string header = headerFor(0);
  std::error_code error;
  uint64_t bytes = fs::file_size(path, error);
  if (error || bytes < header.size() || bytes - header.size() > maxBytes)
    return {};
  std::string blob(bytes - header.size(), '\0');
  std::ifstream(path, std::ios::binary)
      .read(header.data(), header.size())
      .read(blob.data(), blob.size());
  uint64_t checksum = checksumOf(blob);
  if (header != headerFor(checksum))
    return {};
  storedChecksum = checksum;
  return blob;
}

void CacheFile::write(std::string_view blob) {
  if (blob.size() > maxBytes)
    blob = {};
  uint64_t checksum = checksumOf(blob);
  if (path.empty() || checksum == storedChecksum)
    return;

  // Other processes write theirs at the same time, and the last rename wins.
  fs::path draft = path;
  draft += formatted(".{:x}.tmp", std::random_device()());
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  std::ofstream file(draft, std::ios::binary);
  file << headerFor(checksum) << blob;
  file.close();
  if (file)
    fs::rename(draft, path, error);
  if (file && !error)
    storedChecksum = checksum;
  else
    fs::remove(draft, error);
}
