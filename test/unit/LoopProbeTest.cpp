//===- LoopProbeTest.cpp - The source of the runtime's loop probe ---------===//
//
// The runtime links no compiler, so it holds this kernel as SPIR-V words.
//
//===----------------------------------------------------------------------===//

#include "Outcomes.h"
#include "Programs.h"
#include "Support/AtomicFile.h"
#include "Support/MapFile.h"

#include "llvm/ADT/StringExtras.h"

using namespace tosagpu;
using namespace tosagpu::test;

KernelBinary test::loopProbe() {
  ir::Builder k({}, /*localSize=*/1, {.writes = 1});
  // The count goes through a float, for which no compiler has a closed form.
  ir::Values count =
      k.fold(k.constant(), {k.f32(0)}, [](ir::Value, ir::Values state) {
        return ir::Values{state[0] + 1};
      });
  k.store(0, k.threadId(), {count[0].to(ir::Type::U32)});

  ir::Kernel kernel = std::move(k).finish();
  return {"loop_probe", writeSpirv(kernel), kernel.buffers.total(),
          kernel.constantCount, requirementsOf(kernel)};
}

static std::string asInitializer(llvm::ArrayRef<uint32_t> words) {
  std::string text =
      "// SPIR-V, written by test/unit/LoopProbeTest.cpp. Do not edit.\n";
  std::string line;
  for (uint32_t word : words) {
    std::string item =
        (word < 256 ? llvm::utostr(word) : "0x" + llvm::utohexstr(word)) + ",";
    if (line.size() + item.size() >= 80)
      text += std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : " ") + item;
  }
  return text + line + "\n";
}

TEST(LoopProbe, IsCurrent) {
  std::string text = asInitializer(loopProbe().spirv);
  if (getenv("TOSAGPU_REFRESH")) {
    AtomicFile file(TOSAGPU_LOOP_PROBE);
    ASSERT_FALSE(file.write([&](llvm::raw_ostream &os) { os << text; }));
    ASSERT_FALSE(file.commit());
  }
  EXPECT_TRUE(must(mapFile(TOSAGPU_LOOP_PROBE))->getBuffer() == text)
      << TOSAGPU_LOOP_PROBE " is stale. To write it again, run\n"
      << "  TOSAGPU_REFRESH=1 build/test/unit/RuntimeTests "
         "--gtest_filter='LoopProbe.*'";
}

TEST(LoopProbe, NeedsWhatTheRuntimeAssumes) {
  KernelBinary probe = loopProbe();
  EXPECT_EQ(probe.bufferCount, 1u);
  EXPECT_EQ(probe.constantCount, 1u);
  auto [features, matrixUnit, localSize, sharedBytes] = probe.requirements;
  EXPECT_EQ(features, Features());
  EXPECT_FALSE(matrixUnit);
  EXPECT_EQ(localSize, 1u);
  EXPECT_EQ(sharedBytes, 0u);
}
