//===- CacheFile.h - A driver's compiled code, kept on disk -----*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CACHEFILE_H
#define TOSAGPU_RUNTIME_CACHEFILE_H

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace tosagpu {

/// The one that was set, or else TOSAGPU_CACHE_DIR, or else ours among the
/// user's caches. Empty for no cache.
std::filesystem::path cacheFolder();
void setCacheFolder(std::optional<std::filesystem::path> folder);

/// A checksummed blob in the cache's folder.
/// Drivers trust what they are handed, so a damaged file reads as empty. A
/// cache only saves time, so nothing here fails.
class CacheFile {
public:
  static constexpr uint64_t kDefaultMaxBytes = uint64_t{128} << 20;

  explicit CacheFile(std::string_view name,
                     uint64_t maxBytes = kDefaultMaxBytes);

  std::string read();

  /// Replaces the file atomically, unless `blob` is what it held. A blob past
  /// the limit empties the cache, which then refills with what is still in use.
  void write(std::string_view blob);

private:
  /// Empty where there is no cache.
  std::filesystem::path path;
  uint64_t maxBytes;
  std::optional<uint64_t> storedChecksum;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_CACHEFILE_H
