//===- RuntimeTest.cpp - Programs on a device, under validation -----------===//

#include "KernelIR/Builder.h"
#include "KernelIR/IR.h"
#include "Outcomes.h"
#include "Programs.h"
#include "Runtime/Device.h"
#include "Runtime/Placement.h"
#include "Runtime/Submissions.h"
#include "Spirv/Spirv.h"

#include <unistd.h>

using namespace tosagpu;
using namespace tosagpu::test;
using testing::ElementsAre;

namespace {

class Runtime : public testing::Test {
protected:
  Runtime() { setenv("TOSAGPU_CACHE_DIR", cache.path().c_str(), 1); }
  ~Runtime() override { close(); }

  void open(DeviceOptions options = {}) {
    close();
    options.validate = true;
    device = must(openDevice("", options));
  }

  void close() {
    executable.reset();
    if (device) {
      EXPECT_EQ(outcome(device->close()), "ok");
    }
    device.reset();
  }

  std::string load(Program newProgram, Words argument = {}) {
    executable.reset();
    program = std::move(newProgram);
    if (llvm::Error error = device->load(program).moveInto(executable))
      return outcome(std::move(error));
    return argument.empty()
               ? "ok"
               : outcome(executable->setArgument(0, asBytes(argument)));
  }

  Words result() {
    Words words(program.results[0].spec.elements());
    EXPECT_EQ(outcome(executable->readResult(0, asBytes(words))), "ok");
    return words;
  }

  Words run() {
    EXPECT_EQ(outcome(executable->run()), "ok");
    return result();
  }

  Scratch cache;
  Program program;
  std::unique_ptr<Device> device;
  std::unique_ptr<Executable> executable;
};

} // namespace

TEST_F(Runtime, ReplaysWithNewArguments) {
  for (const DeviceOptions &options :
       {DeviceOptions{}, {.checkGuards = true}, {.fullBarriers = true}}) {
    open(options);
    ASSERT_EQ(load(chain(1001, 5), countFrom(0, 1001)), "ok");
    EXPECT_EQ(run(), countFrom(5, 1001));
    EXPECT_EQ(run(), countFrom(5, 1001));
    Words other = countFrom(70, 1001);
    ASSERT_EQ(outcome(executable->setArgument(0, asBytes(other))), "ok");
    EXPECT_EQ(run(), countFrom(75, 1001));
  }
}

TEST_F(Runtime, KeepsBuffersOnTheDevice) {
  for (const DeviceOptions &options :
       {DeviceOptions{}, {.checkGuards = true}}) {
    open(options);
    ASSERT_EQ(load(chain(1001, 3)), "ok");
    auto in = must(device->allocate(4004)), out = must(device->allocate(4004));
    auto runOn = [&](DeviceBuffer &argument, DeviceBuffer &result) {
      Words words(1001);
      EXPECT_EQ(outcome(executable->runOn({&argument}, {&result})), "ok");
      EXPECT_EQ(outcome(result.read(0, asBytes(words))), "ok");
      return words;
    };
    EXPECT_EQ(runOn(*in, *out), Words(1001, 3));
    Words words = countFrom(0, 1001);
    ASSERT_EQ(outcome(in->write(0, asBytes(words))), "ok");
    EXPECT_EQ(runOn(*in, *out), countFrom(3, 1001));
    EXPECT_EQ(runOn(*in, *out), countFrom(3, 1001));

    // Neither of these may leave a stale copy of an argument in use.
    words = countFrom(50, 1001);
    ASSERT_EQ(outcome(executable->setArgument(0, asBytes(words))), "ok");
    EXPECT_EQ(runOn(*in, *in), countFrom(3, 1001));
    EXPECT_EQ(runOn(*in, *in), countFrom(6, 1001));
  }
}

TEST_F(Runtime, MovesPartsOfLargeBuffers) {
  open();
  constexpr size_t kWords = 5'000'000;
  auto small = must(device->allocate(3));
  auto large = must(device->allocate(4 * kWords + 4));
  Words written = countFrom(1, kWords), seen(kWords + 1, 7);
  ASSERT_EQ(outcome(large->write(4, asBytes(written))), "ok");
  ASSERT_EQ(outcome(large->read(0, asBytes(seen))), "ok");
  EXPECT_TRUE(seen == countFrom(0, kWords + 1));

  std::array<char, 3> bytes{1, 2, 3};
  ASSERT_EQ(outcome(small->write(1, llvm::ArrayRef(bytes).take_front(1))),
            "ok");
  ASSERT_EQ(outcome(small->read(0, bytes)), "ok");
  EXPECT_THAT(bytes, ElementsAre(0, 1, 0));
}

TEST_F(Runtime, RunsAndTimesSeveralSubmissions) {
  open();
  Program heavy = chain(1001, 5);
  heavy.dispatches[1].flops = heavy.dispatches[3].flops = uint64_t{1} << 50;
  ASSERT_THAT(splitIntoSubmissions(heavy, device->target()),
              testing::SizeIs(5));
  ASSERT_EQ(load(heavy, countFrom(0, 1001)), "ok");
  EXPECT_EQ(run(), countFrom(5, 1001));

  ASSERT_EQ(load(heavy, countFrom(10, 1001)), "ok");
  EXPECT_GT(must(executable->timeRuns(2)).count(), 0);
  EXPECT_EQ(result(), countFrom(15, 1001));
  EXPECT_THAT(must(executable->timeDispatches()),
              testing::Each(testing::Field(&DispatchTime::executions, 1)));
}

TEST_F(Runtime, SharesPipelinesOnlyBetweenEqualConstants) {
  open();
  Program mixed = chain(1, 4);
  mixed.dispatches[1].constants[1] = mixed.dispatches[3].constants[1] = 100;
  ASSERT_EQ(load(mixed, {0}), "ok");
  EXPECT_THAT(run(), ElementsAre(202));
}

TEST_F(Runtime, MovesMoreThanTheStagingBufferHolds) {
  open();
  uint32_t words = (10 << 20) + 3;
  ASSERT_EQ(load(chain(words, 0), countFrom(0, words)), "ok");
  EXPECT_TRUE(run() == countFrom(0, words));
}

TEST_F(Runtime, RepeatsTheContentsOfConstants) {
  open({.checkGuards = true});
  Words pattern = {7, 8, 9}, wanted;
  while (wanted.size() < 600001)
    wanted.push_back(pattern[wanted.size() % 3]);
  ASSERT_EQ(load({.results = {port(wanted.size(), 0)},
                  .buffers = {{Kind::Constant, 4 * wanted.size(), 0,
                               asBytes(pattern)}}}),
            "ok");
  EXPECT_TRUE(run() == wanted);
}

TEST_F(Runtime, RefusesBytesOfTheWrongSize) {
  open();
  EXPECT_THAT(load(chain(4, 1), {1, 2, 3}),
              failsWith(FailureKind::BadInput, "argument 0 is 4xi32"));
  EXPECT_THAT(outcome(executable->readResult(1, {})),
              failsWith(FailureKind::BadInput, "no result 1"));
}

TEST_F(Runtime, RefusesWhatTheDeviceCannotRun) {
  open();
  Program greedy = chain(4, 1);
  greedy.kernels[0].requirements.sharedBytes = 1 << 30;
  EXPECT_THAT(load(greedy), failsWith(FailureKind::Unsupported, "step 0: add"));
}

TEST_F(Runtime, RefusesMoreMemoryThanThereIs) {
  if (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) > 250'000'000'000)
    GTEST_SKIP() << "this machine may hold the largest program";
  open();
  Program huge = chain(1, 1);
  huge.buffers.resize(502, {Kind::Derived, 1'000'000'000});
  EXPECT_THAT(load(huge),
              failsWith(FailureKind::System, "bytes of memory, but"));
}

TEST_F(Runtime, RunsALongLoopInFullOrRefusesIt) {
  open();
  uint32_t iterations = 1000000;
  std::string loaded = load({.results = {port(1, 0)},
                             .buffers = {{Kind::Arena, 4}},
                             .kernels = {loopProbe()},
                             .dispatches = {{.constants = {iterations},
                                             .buffers = {0},
                                             .loopIterations = iterations}},
                             .arenaBytes = 4});
  if (device->target().maxLoopIterations) {
    EXPECT_THAT(loaded, failsWith(FailureKind::Unsupported, "ends loops"));
  } else {
    ASSERT_EQ(loaded, "ok");
    EXPECT_THAT(run(), ElementsAre(iterations));
  }
}

TEST_F(Runtime, GuardsCatchACopyThatRunsOver) {
  open({.checkGuards = true});
  // The word too many is itself poison, read from the guard of the operand.
  for (uint32_t step : {0, 1}) {
    Program overrun = chain(10, 2);
    overrun.dispatches[step].constants = {11, 0};
    ASSERT_EQ(load(overrun, countFrom(0, 10)), "ok");
    EXPECT_THAT(outcome(executable->run()),
                failsWith(FailureKind::System,
                          llvm::formatv("add at step {0}), at byte 40", step)));
  }
}

TEST_F(Runtime, GuardsStartAtTheExactLastByte) {
  open({.checkGuards = true});
  Program ragged = chain(10, 1);
  ragged.buffers[1].bytes = 39;
  ASSERT_EQ(load(ragged, countFrom(0, 10)), "ok");
  EXPECT_THAT(
      outcome(executable->run()),
      failsWith(FailureKind::System, "past the end of buffer 1 (39 bytes"));
}

TEST_F(Runtime, GuardsLeaveNaNWhereNothingWasWritten) {
  open({.checkGuards = true});
  Program lazy = chain(2, 1);
  lazy.dispatches[0].constants[0] = 1;
  ASSERT_EQ(load(lazy, {0, 0}), "ok");
  EXPECT_TRUE(std::isnan(std::bit_cast<float>(run()[1])));
}

TEST_F(Runtime, ReportsWhatValidationFinds) {
  open();
  // Capability Float64, which the runtime never enables.
  Program invalid = chain(4, 1);
  Words &spirv = invalid.kernels[0].spirv;
  spirv.insert(spirv.begin() + 5, {0x00020011, 10});
  EXPECT_THAT(load(invalid), failsWith(FailureKind::System, "Float64"));
}

TEST_F(Runtime, TimesGrowWithTheWork) {
  open();
  uint32_t words = 4000000;
  Program uneven = chain(words, 2);
  uneven.dispatches[1].grid[0] = 1;
  ASSERT_EQ(load(uneven, countFrom(0, words)), "ok");
  std::vector<DispatchTime> times = must(profile(*executable));
  ASSERT_EQ(times.size(), 2u);
  EXPECT_GT(times[0].total, times[1].total);
  Benchmark large = must(benchmark(*executable, program));

  ASSERT_EQ(load(chain(1, 1), {41}), "ok");
  Benchmark small = must(benchmark(*executable, program));
  EXPECT_GT(small.median.count(), 0);
  EXPECT_LT(small.median, large.median);
  EXPECT_THAT(result(), ElementsAre(42));
}

TEST_F(Runtime, ReplacesACorruptPipelineCache) {
  open();
  ASSERT_THAT(cache.names(), testing::SizeIs(1));
  std::string name = cache.names()[0], corrupt = cache.read(name);
  corrupt.back() ^= 1;
  cache.write(name, corrupt);

  open();
  ASSERT_EQ(load(chain(1, 1), {1}), "ok");
  EXPECT_THAT(run(), ElementsAre(2));
  EXPECT_NE(cache.read(name), corrupt);
}

TEST(Devices, HaveNames) {
  EXPECT_THAT(outcome(openDevice("vulkan:")),
              failsWith(FailureKind::BadInput, "unknown device"));
  EXPECT_THAT(outcome(openDevice("vulkan:99")),
              failsWith(FailureKind::BadInput, "no device vulkan:99"));
  EXPECT_THAT(outcome(openDevice("cuda:x")),
              failsWith(FailureKind::BadInput, "unknown device"));
}

TEST(Placement, KeepsBuffersAlignedApartAndWithinBlocks) {
  constexpr uint64_t limit = 1 << 16;
  Program program;
  for (uint64_t bytes : {1, 256, 40000, 30000, 65472, 3, 20000})
    program.buffers.push_back({Kind::Constant, bytes});
  Placement placement = placeBuffers(program, limit);

  EXPECT_THAT(placement.blockBytes, testing::SizeIs(3));
  EXPECT_THAT(placement.blockBytes, testing::Each(testing::Le(limit)));
  std::vector<uint64_t> ends(placement.blockBytes.size());
  for (auto [buffer, place] :
       llvm::zip_equal(program.buffers, placement.places)) {
    EXPECT_EQ(place.offset % kBufferAlignment, 0u);
    EXPECT_GE(place.offset, ends[place.block]);
    ends[place.block] = place.offset + buffer.bytes;
    EXPECT_LE(ends[place.block] + kReadSlack,
              placement.blockBytes[place.block]);
  }
}
