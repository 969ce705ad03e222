//===- Values.cpp - Fuzzes the reader of inline values --------------------===//

#include "Tensors/Values.h"
#include "Fuzzer.h"

using namespace tosagpu;

void test::fuzz(llvm::StringRef input) {
  // That would name a file of this machine.
  if (input.contains('@'))
    return;
  std::optional<Shape> shape =
      llvm::expectedToStdOptional(PendingValue(input).shape());
  auto ignore = [](const llvm::Twine &) {};
  forEachSpec(shape.value_or(Shape()), [&](const TensorSpec &spec) {
    unsigned graphBits = spec.type == ElementType::I8    ? 4
                         : spec.type == ElementType::I64 ? 48
                                                         : 0;
    if (graphBits)
      llvm::consumeError(
          PendingValue(input).read(spec, ignore, graphBits).takeError());
    auto tensor =
        llvm::expectedToStdOptional(PendingValue(input).read(spec, ignore));
    if (!tensor)
      return;
    std::string printed;
    llvm::raw_string_ostream os(printed);
    printTensor(os, *tensor);
    auto again = PendingValue(printed).read(spec, ignore);
    // Printing drops a NaN's payload.
    require(again && (again->bytes() == tensor->bytes() ||
                      llvm::StringRef(printed).contains("nan")));
  });
}
