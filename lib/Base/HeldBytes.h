//===- HeldBytes.h - Bytes with their owner, and files as such --*- C++ -*-===//

#ifndef TOSAGPU_BASE_HELDBYTES_H
#define TOSAGPU_BASE_HELDBYTES_H

#include "Base/Bytes.h"

#include <memory>
#include <string>

namespace tosagpu {

struct HeldBytes {
  Bytes bytes;
  /// Keeps `bytes` alive. Null where whoever made this does.
  std::shared_ptr<const void> owner;
};

/// Maps a file, or reads a pipe to its end.
HeldBytes holdFile(const std::string &path);

} // namespace tosagpu

#endif // TOSAGPU_BASE_HELDBYTES_H
