//===- Tensor.h - A tensor in the host's memory -----------------*- C++ -*-===//

#ifndef TOSAGPU_TENSORS_TENSOR_H
#define TOSAGPU_TENSORS_TENSOR_H

#include "Base/TensorSpec.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tosagpu {

/// Dense, row-major and little-endian. Its bytes may lie in a mapped file, so
/// they need not be aligned.
class HostTensor {
public:
  using Filler = llvm::function_ref<llvm::Error(llvm::MutableArrayRef<char>)>;

  /// `fill` must write every byte.
  static llvm::Expected<HostTensor> create(const TensorSpec &spec, Filler fill);

  /// Takes the elements from `offset` in `buffer`, which must hold them all.
  /// Only booleans other than 0 and 1 cause a copy, in which they become 1.
  static llvm::Expected<HostTensor>
  adopt(const TensorSpec &spec, std::unique_ptr<llvm::MemoryBuffer> buffer,
        size_t offset = 0);

  const TensorSpec &spec() const { return description; }
  llvm::ArrayRef<char> bytes() const { return contents; }
  const char *element(int64_t index) const {
    return contents.data() + index * byteSize(description.type);
  }

private:
  HostTensor(const TensorSpec &spec, std::unique_ptr<llvm::MemoryBuffer> buffer,
             size_t offset)
      : description(spec),
        contents(buffer->getBufferStart() + offset, spec.bytes()),
        storage(std::move(buffer)) {}

  TensorSpec description;
  llvm::ArrayRef<char> contents;
  std::unique_ptr<llvm::MemoryBuffer> storage;
};

/// Where the element with row-major `index` lies, as in `[1, 0]`.
std::string coordinatesOf(int64_t index, llvm::ArrayRef<int64_t> shape);

/// A float matches when |actual - expected| <= absolute + relative |expected|.
struct Tolerance {
  double absolute = 0, relative = 0;

  /// Loose enough for another order of summation, in all but fp8.
  static Tolerance defaultFor(ElementType type);
};

/// Integers and infinities must be equal, and NaN matches only NaN. Fails as a
/// Mismatch that counts the faults and names the first and the worst.
llvm::Error compare(const HostTensor &actual, const HostTensor &expected,
                    Tolerance tolerance);

} // namespace tosagpu

#endif // TOSAGPU_TENSORS_TENSOR_H
