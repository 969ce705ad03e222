//===- ProbesTest.cpp - The source of the runtime's probes ----------------===//
//
// The runtime links no compiler, so it holds these kernels as SPIR-V words.
//
//===----------------------------------------------------------------------===//

#include "Outcomes.h"
#include "Programs.h"
#include "Runtime/CacheFile.h"
#include "Runtime/Vulkan/MatrixProbe.h"
#include "Support/AtomicFile.h"
#include "Support/MapFile.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace tosagpu;
using namespace tosagpu::test;
using vulkan::MatrixProbe;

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

/// These stand for what differs between devices, and are written as names.
static constexpr uint32_t kFirstName = 1001;
static constexpr std::array kNames{"m", "n", "k", "threads"};

/// One subgroup. Its constants are its size, and the number of MMAs.
static std::vector<uint32_t> matrixProbe(ElementType operand) {
  using ir::Value, ir::Values;
  using enum ir::Type;
  constexpr uint32_t kLines = MatrixProbe::kBytes / 16,
                     kPitch = MatrixProbe::kRowBytes / 16;
  ir::Builder k({.half = operand == ElementType::F16}, kFirstName + 3,
                {.reads = 1, .writes = 1});
  k.useMatrixUnit({operand, kFirstName, kFirstName + 1, kFirstName + 2});
  Value threads = k.constant();
  Value steps = k.constant();
  ir::Shared memory = k.shared(kLines, 4);
  auto forEachLine = [&](auto move) {
    k.fold(
        kLines / threads, {},
        [&](Value i, Values none) {
          move(i * threads + k.threadId());
          return none;
        },
        ir::Unroll::No);
  };

  forEachLine([&](Value line) { k.store(memory, line, k.load(0, line, 4)); });
  k.barrier();
  Value lhs =
      k.loadMatrix(MatrixLhs, memory, k.u32(0), kPitch, /*transposed=*/false);
  Value rhs = k.loadMatrix(MatrixRhs, memory, k.u32(kLines / 2), kPitch,
                           /*transposed=*/false);
  Value zero =
      splat(MatrixAccumulator, k.number(isFloat(operand) ? F32 : I32, 0));
  Values sum = k.fold(
      steps, {zero},
      [&](Value, Values acc) { return Values{mulAdd(lhs, rhs, acc[0])}; },
      ir::Unroll::No);
  k.barrier();
  k.storeMatrix(memory, k.u32(0), kMaxMatrixExtent / 4, sum[0]);
  k.barrier();
  forEachLine([&](Value line) { k.store(1, line, k.load(memory, line)); });
  return writeSpirv(std::move(k).finish());
}

/// The same sums, where every other lhs and every other rhs is joined from
/// parts, and the accumulators are taken apart.
static std::vector<uint32_t> fragmentProbe(ElementType operand) {
  using ir::Value, ir::Values;
  using enum ir::Type;
  constexpr uint32_t kThreads = 32, kSide = 16,
                     kRowWords = MatrixProbe::kRowBytes / 4,
                     kPitch = kRowWords / 4, kTile = kSide * kPitch;
  ir::Builder k({.half = operand == ElementType::F16,
                 .subgroupSize = kThreads,
                 .knownFragments = true},
                kThreads, {.reads = 1, .writes = 1});
  k.useMatrixUnit({operand, kSide, kSide, kSide});
  k.constant();
  Value steps = k.constant();
  ir::Shared memory = k.shared(2 * kTile, 4);
  for (uint32_t first = 0; first < 2 * kTile; first += kThreads)
    k.store(memory, first + k.threadId(),
            k.load(0,
                   first / kTile * MatrixProbe::kRows * kPitch + first % kTile +
                       k.threadId(),
                   4));
  k.barrier();
  Value lhs =
      k.loadMatrix(MatrixLhs, memory, k.u32(0), kPitch, /*transposed=*/false);
  Value rhs = k.loadMatrix(MatrixRhs, memory, k.u32(kTile), kPitch,
                           /*transposed=*/false);

  Value line = k.threadId() / 4, pair = k.threadId() % 4 * 2;
  auto pairAt = [&](Value row, Value column) {
    return k.load(0, row * kRowWords + column / 2, 1)[0];
  };
  Values left, right;
  for (uint32_t block = 0; block < 4; ++block) {
    uint32_t top = block % 2 * 8, start = block / 2 * 8;
    left.push_back(pairAt(top + line, start + pair));
    Value word = k.u32(0);
    for (uint32_t half : {0, 1}) {
      Value both = pairAt(MatrixProbe::kRows + top + half + pair, start + line);
      word = word | (((both >> (line % 2 * 16)) & 0xffff) << (half * 16));
    }
    right.push_back(word);
  }
  Values sums = k.fold(
      steps / 2, Values(8, k.f32(0)),
      [&](Value, const Values &parts) {
        Value acc = mulAdd(joinParts(MatrixLhs, left), rhs,
                           joinParts(MatrixAccumulator, parts));
        return partsOf(mulAdd(lhs, joinParts(MatrixRhs, right), acc));
      },
      ir::Unroll::No);
  for (auto [i, sum] : llvm::enumerate(sums))
    k.store(
        1, (i / 2 % 2 * 8 + line) * kMaxMatrixExtent + i / 4 * 8 + pair + i % 2,
        {sum.as(U32)});
  return writeSpirv(std::move(k).finish());
}

static std::vector<uint32_t> arithmeticProbe() {
  using enum ir::Type;
  ir::Builder k({}, kFirstName + 3, {.reads = 1, .writes = 1});
  ir::Value x = k.load(0, k.threadId(), 1)[0].as(F32),
            power = k.compute(ir::Opcode::Exp2, F32, {x});
  // The sum keeps a compiler from making one function of the two.
  k.store(1, k.threadId(),
          {power.as(U32), nativeRsqrt(1 + power).as(U32),
           mulAdd(x, 0x1p-16, x).as(U32), k.u32(0)});
  return writeSpirv(std::move(k).finish());
}

static std::string asInitializer(llvm::ArrayRef<uint32_t> words) {
  std::string text =
      "// SPIR-V, written by test/unit/ProbesTest.cpp. Do not edit.\n";
  std::string line;
  for (uint32_t word : words) {
    std::string item =
        (word < 256 ? llvm::utostr(word) : "0x" + llvm::utohexstr(word)) + ",";
    if (word - kFirstName < kNames.size())
      item = kNames[word - kFirstName] + std::string(",");
    if (line.size() + item.size() >= 80)
      text += std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : " ") + item;
  }
  return text + line + "\n";
}

TEST(Probes, AreCurrent) {
  for (const auto &[name, words] :
       {std::pair{"LoopProbe.inc", loopProbe().spirv},
        {"ArithmeticProbe.inc", arithmeticProbe()},
        {"MatrixProbeF16.inc", matrixProbe(ElementType::F16)},
        {"MatrixProbeBF16.inc", matrixProbe(ElementType::BF16)},
        {"MatrixProbeI8.inc", matrixProbe(ElementType::I8)},
        {"FragmentProbeF16.inc", fragmentProbe(ElementType::F16)},
        {"FragmentProbeBF16.inc", fragmentProbe(ElementType::BF16)}}) {
    std::string path = std::string(TOSAGPU_PROBES) + name,
                text = asInitializer(words);
    if (getenv("TOSAGPU_REFRESH")) {
      AtomicFile file(path);
      ASSERT_FALSE(file.write([&](llvm::raw_ostream &os) { os << text; }));
      ASSERT_FALSE(file.commit());
    }
    EXPECT_TRUE(must(mapFile(path))->getBuffer() == text)
        << path << " is stale. To write it again, run\n"
        << "  TOSAGPU_REFRESH=1 build/test/unit/RuntimeTests "
           "--gtest_filter='Probes.*'";
  }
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

/// The results of a unit that truncates its sums to so many bits.
static std::vector<uint32_t> simulate(const MatrixProbe &probe,
                                      const MatrixUnit &unit, int bits) {
  std::vector<uint32_t> results(MatrixProbe::kBytes / 4);
  for (uint32_t row = 0; row < unit.m; ++row) {
    for (uint32_t column = 0; column < unit.n; ++column) {
      double sum = 0;
      for (uint32_t i = 0; i < MatrixProbe::kProducts; ++i) {
        sum += probe.element(row, i % unit.k) *
               probe.element(MatrixProbe::kRows + i % unit.k, column);
        int exponent = 0;
        double fraction = std::frexp(sum, &exponent);
        sum =
            std::ldexp(std::trunc(std::ldexp(fraction, bits)), exponent - bits);
      }
      results[row * kMaxMatrixExtent + column] =
          isFloat(unit.operand)
              ? std::bit_cast<uint32_t>(static_cast<float>(sum))
              : static_cast<int32_t>(sum);
    }
  }
  return results;
}

TEST(MatrixProbe, AcceptsTruncatedF32ButNothingNarrower) {
  for (const MatrixUnit &unit : kPtxMatrixUnits) {
    MatrixProbe probe(unit);
    EXPECT_TRUE(probe.accepts(simulate(probe, unit, 24)));
    EXPECT_FALSE(probe.accepts(simulate(probe, unit, 16)));
  }
}

TEST(MatrixProbe, AWrongAnswerIsRememberedAndHeeded) {
  Scratch folder;
  setCacheFolder(folder.path());
  auto open = [] { return openDevice("", {.validate = true})->info(); };
  DeviceInfo first = open();
  EXPECT_THAT(first.wrongMatrixUnits, testing::IsEmpty());

  for (const std::string &name : folder.names()) {
    if (name.starts_with("matrix-units")) {
      CacheFile file(name);
      std::string answers = file.read();
      file.write(answers.replace(answers.find("right"), 5, "wrong"));
    }
  }
  DeviceInfo second = open();
  setCacheFolder(std::nullopt);
  if (first.target.matrixUnits.empty())
    GTEST_SKIP() << "the device has no matrix units";
  EXPECT_THAT(second.wrongMatrixUnits,
              testing::ElementsAre(first.target.matrixUnits.front()));
  EXPECT_EQ(second.target.matrixUnits.size(),
            first.target.matrixUnits.size() - 1);
}
