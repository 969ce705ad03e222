//===- Safetensors.h - Named tensors in mapped files ------------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_SAFETENSORS_H
#define TOSAGPU_TENSORS_SAFETENSORS_H

#include "Base/TensorSpec.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <set>
#include <vector>

namespace llvm::json {
class Object;
} // namespace llvm::json

namespace tosagpu {

/// The tensors of any number of `.safetensors` files.
class Safetensors {
public:
  /// Takes a file, the index of a sharded checkpoint, or a checkpoint's folder.
  /// Maps the files, and checks every entry of their headers. Reads no tensor.
  llvm::Error add(llvm::StringRef path);

  /// Every file that was read, indexes included. Its identifier is its path.
  llvm::ArrayRef<std::unique_ptr<llvm::MemoryBuffer>> mapped() const {
    return files;
  }

  /// The bytes mostly lie in the file, so they need not be aligned. They last
  /// as long as this object.
  llvm::Expected<llvm::ArrayRef<char>> find(llvm::StringRef name,
                                            const TensorSpec &spec) const;

  struct Entry {
    /// The format's own name for the element type, as in `F16`.
    std::string type;
    Shape shape;
    llvm::ArrayRef<char> bytes;
    llvm::StringRef path;
  };

private:
  llvm::Error addFile(llvm::StringRef path);
  llvm::Error addShards(const llvm::MemoryBuffer &index);
  llvm::Error addEntries(const llvm::MemoryBuffer &file);
  void addTies(const llvm::json::Object &metadata);
  llvm::Expected<const llvm::StringMapEntry<Entry> &>
  lookUp(llvm::StringRef name) const;
  llvm::ArrayRef<char> unpack(llvm::ArrayRef<char> pairs) const;

  /// What `add` was given.
  std::vector<std::string> sources;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  llvm::StringMap<Entry> entries;
  /// Of tensors that shared memory, a checkpoint keeps one, and its metadata
  /// maps the names of the others to that one's. Other notes are among these.
  llvm::StringMap<std::set<std::string>> ties;
  /// MLIR takes a byte for each fp4 element.
  mutable std::vector<std::vector<char>> unpacked;
  mutable std::vector<std::vector<float>> narrowed;
};

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_SAFETENSORS_H
