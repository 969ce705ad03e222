//===- Constants.cpp - The stored bytes of a constant ---------------------===//

#include "Dialect/TosaGpu.h"

#include "Support/Failure.h"

#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

using namespace mlir;
using namespace tosagpu;

llvm::Expected<ArrayRef<char>>
tosagpu::storedBytes(ElementsAttr elements, llvm::BumpPtrAllocator &allocator) {
  TensorSpec spec = specOf(elements.getType());
  unsigned bits = significantBits(elements.getType());
  size_t given = llvm::divideCeil(bits, 8), stored = byteSize(spec.type);
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  size_t count = dense && dense.isSplat() ? 1 : spec.elements();

  ArrayRef<char> raw;
  if (dense) {
    raw = dense.getRawData();
  } else {
    DenseResourceElementsHandle handle =
        cast<DenseResourceElementsAttr>(elements).getRawHandle();
    if (!handle.getBlob())
      return fail(FailureKind::BadInput, "the resource '{0}' has no data",
                  handle.getKey());
    raw = handle.getBlob()->getData();
    if (raw.size() != count * given)
      return fail(FailureKind::BadInput,
                  "the resource '{0}' has {1} bytes, but {2} takes {3}",
                  handle.getKey(), raw.size(), spec.str(), count * given);
  }
  if (bits == stored * 8)
    return raw;

  MutableArrayRef<char> bytes(allocator.Allocate<char>(count * stored),
                              count * stored);
  for (size_t i = 0; i < count; ++i) {
    int64_t value = 0;
    if (bits == 1) {
      value = dense ? dense.getValues<bool>()[i] : raw[i] != 0;
    } else {
      std::memcpy(&value, &raw[i * given], given);
      value = llvm::SignExtend64(value, bits);
    }
    std::memcpy(&bytes[i * stored], &value, stored);
  }
  return bytes;
}
