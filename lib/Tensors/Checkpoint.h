//===- Checkpoint.h - The files that make up a checkpoint -------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_CHECKPOINT_H
#define TOSAGPU_TENSORS_CHECKPOINT_H

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tosagpu {

/// What a `model.safetensors.index.json` says.
struct ShardIndex {
  /// The path of each file, once.
  std::vector<std::string> shards;
  llvm::json::Object metadata;
};

/// Whether `bytes` are JSON, which a safetensors file is not.
bool isShardIndex(llvm::StringRef bytes);

/// The shards lie beside the path that `file` was opened by. In the hub's cache
/// that is a link, whose target has no such neighbours.
llvm::Expected<ShardIndex> readShardIndex(const llvm::MemoryBuffer &file);

/// The path of the folder's index, or else those of its safetensors files.
llvm::Expected<std::vector<std::string>> findCheckpoint(llvm::StringRef folder);

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_CHECKPOINT_H
