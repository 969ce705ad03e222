//===- Safetensors.h - Named tensors in mapped files ------------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_SAFETENSORS_H
#define TOSAGPU_TENSORS_SAFETENSORS_H

#include "Support/TensorSpec.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

namespace tosagpu {

/// The tensors of any number of `.safetensors` files.
class Safetensors {
public:
  /// Maps the file, and checks every entry of its header. Reads no tensor.
  llvm::Error add(llvm::StringRef path);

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
  llvm::Error addEntries(const llvm::MemoryBuffer &file);
  llvm::ArrayRef<char> unpack(llvm::ArrayRef<char> pairs) const;

  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  llvm::StringMap<Entry> entries;
  /// MLIR takes a byte for each fp4 element.
  mutable std::vector<std::vector<char>> unpacked;
};

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_SAFETENSORS_H
