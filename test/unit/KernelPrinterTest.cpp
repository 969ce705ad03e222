//===- KernelPrinterTest.cpp - The kernel IR as text ----------------------===//

#include "KernelIR/Builder.h"
#include "KernelIR/IR.h"
#include "Kernels/KernelKey.h"
#include "Variants.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

using namespace tosagpu;
using namespace tosagpu::ir;

static std::string textOf(const Kernel &kernel, llvm::StringRef key) {
  std::string text;
  llvm::raw_string_ostream os(text);
  print(os, kernel, key);
  return text;
}

TEST(KernelPrinter, ShowsRegionsWithTheirValues) {
  Builder k({}, /*localSize=*/64, {.reads = 1, .writes = 1});
  Values sum = k.fold(k.constant(), {k.f32(0)}, [&](Value i, Values state) {
    Values term =
        k.choose(i < k.threadId(),
                 [&] { return Values{k.load(0, i, 1)[0].as(Type::F32)}; },
                 {k.f32(-1.5)});
    return Values{state[0] + term[0]};
  });
  k.store(1, k.threadId(), {sum[0].as(Type::U32) & 0xFFFF0000});

  EXPECT_EQ(textOf(std::move(k).finish(), "sum<>"), R"(kernel sum<>
workgroup: 64 threads
buffer0: read
buffer1: write

%0 = constant #0 : u32
%1 = thread_id : u32
%2 = for %3 < %0, %4 = 0.0 : f32 {
  %5 = less %3, %1 : bool
  %6 = if %5 : f32 {
    %7 = load buffer0, %3 : u32
    %8 = bitcast %7 : f32
    yield %8
  } else -1.5
  %9 = add %4, %6 : f32
  yield %9
}
%10 = bitcast %2 : u32
%11 = and %10, 0xFFFF0000 : u32
store buffer1, %1, %11
)");
}

/// A value that first appears as an operand was never printed as a result.
static bool definesBeforeUse(llvm::StringRef body) {
  unsigned defined = 0;
  for (llvm::StringRef line : llvm::split(body, '\n')) {
    size_t equals = line.find(" = ");
    bool isLoop = line.contains("for %");
    for (size_t at = line.find('%'); at != line.npos;
         at = line.find('%', at + 1)) {
      unsigned number = 0;
      llvm::StringRef rest = line.substr(at + 1);
      rest.consumeInteger(10, number);
      bool defines = (equals != line.npos && at < equals && !isLoop) ||
                     (isLoop && number == defined);
      if (defines ? number != defined++ : number >= defined)
        return false;
    }
  }
  return true;
}

TEST(EveryVariant, Prints) {
  for (const KernelKey &key : everyVariant()) {
    std::string text = textOf(key.build(), key.str());
    auto [header, body] = llvm::StringRef(text).split("\n\n");
    EXPECT_TRUE(header.starts_with("kernel " + key.str() + "\n")) << key.str();
    EXPECT_TRUE(!body.empty() && definesBeforeUse(body)) << key.str();
  }
}
