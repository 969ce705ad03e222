//===- Npy.cpp - Fuzzes the reader of .npy files --------------------------===//

#include "Tensors/Npy.h"
#include "Fuzzer.h"

using namespace tosagpu;

void test::fuzz(llvm::StringRef input) {
  llvm::StringRef rest = input;
  std::optional<NpyHeader> header =
      llvm::expectedToStdOptional(consumeNpyHeader(rest));
  if (!header)
    return;
  auto ignore = [](const llvm::Twine &) {};
  forEachSpec(header->shape, [&](const TensorSpec &spec) {
    auto tensor =
        llvm::expectedToStdOptional(readNpy(asFile(input), spec, ignore));
    if (!tensor)
      return;
    std::string written;
    llvm::raw_string_ostream os(written);
    writeNpy(os, *tensor);
    auto again = readNpy(asFile(written), spec, ignore);
    require(again && again->bytes() == tensor->bytes());
  });
}
