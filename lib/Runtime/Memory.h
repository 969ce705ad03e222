//===- Memory.h - Device memory ---------------------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_MEMORY_H
#define TOSAGPU_RUNTIME_MEMORY_H

#include "Base/Bytes.h"

#include <memory>

namespace tosagpu {

/// One allocation of a driver. Destroying one of ours waits for queued work.
struct Block {
  virtual ~Block() = default;

  /// As kernels see it.
  uint64_t address = 0;
  /// Where the host sees it, if it is mapped. Else null.
  char *mapped = nullptr;
};

/// A range of a block. Copies share the memory, which lasts as long as any of
/// them. Its device must outlive them all.
struct DeviceBuffer {
  /// Null for an empty one.
  std::shared_ptr<const Block> block;
  uint64_t offset = 0, bytes = 0;
  /// Whether kReadSlack bytes after it are readable. Only a caller's memory can
  /// lack them.
  bool hasSlack = true;

  uint64_t address() const { return block ? block->address + offset : 0; }

  /// Fails as BadInput unless the range lies within.
  DeviceBuffer slice(uint64_t start, uint64_t count) const;
};

} // namespace tosagpu

#endif // TOSAGPU_RUNTIME_MEMORY_H
