//===- Fuzzer.h - What the fuzz targets share -------------------*- C++ -*-===//

#ifndef TOSAGPU_TEST_FUZZ_FUZZER_H
#define TOSAGPU_TEST_FUZZ_FUZZER_H

#include "Base/TensorSpec.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tosagpu::test {

/// Each target defines this, and includes this header once.
void fuzz(llvm::StringRef input);

inline void require(bool condition) {
  if (!condition)
    std::abort();
}

/// Ends exactly where the input does, so that ASan sees any read past it.
inline std::unique_ptr<llvm::MemoryBuffer> asFile(llvm::StringRef input) {
  return llvm::MemoryBuffer::getMemBuffer(input, "input",
                                          /*RequiresNullTerminator=*/false);
}

/// Calls `visit` for each element type with `shape`, unless no graph could have
/// that shape, or it would take long.
template <typename Visit> void forEachSpec(const Shape &shape, Visit visit) {
  uint64_t elements = 1;
  for (uint64_t extent : shape)
    elements = llvm::SaturatingMultiply(elements, extent);
  bool isUsable = shape.size() <= kMaxRank && elements > 0 && elements <= 256;
  for (ElementType type : everyValue<ElementType>())
    visit(TensorSpec{isUsable ? shape : Shape{2, 3}, type});
}

} // namespace tosagpu::test

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tosagpu::test::fuzz(llvm::toStringRef(llvm::ArrayRef(data, size)));
  return 0;
}

#endif // TOSAGPU_TEST_FUZZ_FUZZER_H
