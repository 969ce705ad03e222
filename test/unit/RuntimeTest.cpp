//===- RuntimeTest.cpp - Programs on a device, under validation -----------===//

#include "KernelIR/Builder.h"
#include "KernelIR/IR.h"
#include "Outcomes.h"
#include "Programs.h"
#include "Runtime/Executable.h"
#include "Runtime/Submissions.h"
#include "Runtime/Timing.h"
#include "Spirv/Spirv.h"

#include <random>
#include <set>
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
    device = openDevice("", options);
  }

  void close() {
    executable.reset();
    if (device) {
      EXPECT_EQ(outcome([&] { device->close(); }), "ok");
    }
    device.reset();
  }

  std::string load(Program newProgram, Words argument = {}) {
    executable.reset();
    program = std::move(newProgram);
    return outcome([&] {
      executable = std::make_unique<Executable>(*device, program);
      if (!argument.empty())
        executable->setArgument(0, asBytes(argument));
    });
  }

  Words result() {
    Words words(program.results[0].spec.elements());
    executable->readResult(0, asBytes(words));
    return words;
  }

  Words run() {
    executable->run();
    return result();
  }

  Runner &runner() { return executable->runner(); }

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
    executable->setArgument(0, asBytes(other));
    EXPECT_EQ(run(), countFrom(75, 1001));
  }
}

TEST_F(Runtime, FollowsEveryChangeOfBuffers) {
  open();
  // Long enough to share its middle, and with more buffers than are remembered.
  ASSERT_EQ(load(chain(100, 40)), "ok");
  std::vector<DeviceBuffer> buffers(13);
  for (DeviceBuffer &buffer : buffers)
    buffer = device->allocate(400);
  Words words = countFrom(0, 100);
  device->write(buffers[0], asBytes(words).data());
  // No run waits, and each takes the result of the one before.
  for (size_t run = 0; run < 39; ++run)
    runner().enqueue({{&buffers[run % 13], 1}, {&buffers[(run + 1) % 13], 1}});
  runner().enqueue({{&buffers[0], 1}, {&buffers[0], 1}});
  device->read(buffers[0], asBytes(words).data());
  EXPECT_EQ(words, countFrom(40 * 40, 100));
  device->read(buffers[12], asBytes(words).data());
  EXPECT_EQ(words, countFrom(38 * 40, 100));
}

TEST_F(Runtime, LosesNoRunOfABacklog) {
  open();
  // Each run takes the device longer than it takes the host to queue it.
  Program slow = counter("count", 1);
  slow.dispatches[0].grid[0] = 2000;
  ASSERT_EQ(load(slow), "ok");
  for (int run = 0; run < 203; ++run)
    runner().enqueue(executable->call());
  EXPECT_THAT(result(), ElementsAre(210, 210));
}

TEST_F(Runtime, RefusesBuffersThatOverlapAResult) {
  open();
  Program two = chain(64, 2);
  two.results.push_back(port(64, 1));
  ASSERT_EQ(load(two), "ok");
  DeviceBuffer whole = device->allocate(1024);
  auto runAt = [&](uint64_t argument, uint64_t first, uint64_t second) {
    std::array buffers{whole.slice(argument, 256), whole.slice(first, 256),
                       whole.slice(second, 256)};
    return outcome([&] {
      runner().enqueue(
          {std::span(buffers).first(1), std::span(buffers).subspan(1)});
    });
  };
  EXPECT_EQ(runAt(256, 512, 0), "ok");
  EXPECT_EQ(runAt(512, 512, 0), "ok");
  EXPECT_THAT(runAt(272, 512, 0),
              failsWith(FailureKind::BadInput, "result 0 overlaps argument 0"));
  EXPECT_THAT(runAt(240, 512, 0),
              failsWith(FailureKind::BadInput, "result 1 overlaps argument 0"));
  EXPECT_THAT(runAt(768, 240, 0),
              failsWith(FailureKind::BadInput,
                        "result 1 shares its buffer with result 0"));
}

TEST_F(Runtime, CutsSmallBuffersFromFewAllocations) {
  open();
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  std::vector<DeviceBuffer> buffers(5000);
  for (int round = 0; round < 3; ++round)
    for (DeviceBuffer &buffer : buffers)
      if (!buffer.block || random() % 2)
        buffer = device->allocate(1 + random() % 9000);
  std::ranges::sort(buffers, {}, &DeviceBuffer::address);
  std::set<const Block *> blocks;
  uint64_t end = 0;
  for (const DeviceBuffer &buffer : buffers) {
    blocks.insert(buffer.block.get());
    EXPECT_EQ(buffer.address() % kBufferAlignment, 0u);
    EXPECT_GE(buffer.address(), end);
    end = buffer.address() + buffer.bytes;
  }
  EXPECT_EQ(blocks.size(), 2u);

  // What is freed joins up again, while one buffer keeps its slab.
  DeviceBuffer kept = buffers.front();
  std::ranges::shuffle(buffers, random);
  buffers.clear();
  device->trim();
  for (int count = 0; count < 3; ++count)
    EXPECT_EQ(
        buffers.emplace_back(device->allocate(Heap::kSlabBytes / 4)).block,
        kept.block);
}

TEST_F(Runtime, MovesPartsOfLargeBuffers) {
  open();
  constexpr size_t kWords = 9'000'000;
  DeviceBuffer large = device->allocate(4 * kWords + 4);
  Words written = countFrom(1, kWords), seen(kWords + 1, 7);
  device->backend->fill(large, 0);
  device->write(large.slice(4, 4 * kWords), asBytes(written).data());
  device->read(large, asBytes(seen).data());
  EXPECT_TRUE(seen == countFrom(0, kWords + 1));

  std::array<char, 3> bytes{5, 6, 7};
  device->write(large.slice(1, 1), bytes.data());
  device->read(large.slice(0, 3), bytes.data());
  EXPECT_THAT(bytes, ElementsAre(0, 5, 0));
}

TEST_F(Runtime, RunsAndTimesSeveralSubmissions) {
  open();
  Program heavy = chain(1001, 5);
  heavy.dispatches[1].flops = heavy.dispatches[3].flops = uint64_t{1} << 50;
  ASSERT_THAT(submissionsOf(heavy, device->target()), testing::SizeIs(5));
  ASSERT_EQ(load(heavy, countFrom(0, 1001)), "ok");
  EXPECT_EQ(run(), countFrom(5, 1001));

  ASSERT_EQ(load(heavy, countFrom(10, 1001)), "ok");
  EXPECT_GT(runner().timeRuns(executable->call(), 2).count(), 0);
  EXPECT_EQ(result(), countFrom(15, 1001));
  EXPECT_THAT(runner().timeDispatches(executable->call()),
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
  EXPECT_THAT(outcome([&] { executable->readResult(1, {}); }),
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
  std::array<char, 1> zero{};
  for (uint64_t bytes = 1'000'000'000; huge.buffers.size() < 502; ++bytes) {
    huge.results.push_back(
        {{{}, ElementType::I8}, uint32_t(huge.buffers.size())});
    huge.buffers.push_back({Kind::Constant, bytes, 0, zero});
  }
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
    EXPECT_THAT(outcome([&] { executable->run(); }),
                failsWith(FailureKind::System,
                          llvm::formatv("add at step {0}), at byte 40", step)));
  }
}

TEST_F(Runtime, GuardsStartAtTheExactLastByte) {
  open({.checkGuards = true});
  Program ragged = chain(10, 1);
  ragged.buffers[1].bytes = 39;
  ragged.results[0].spec = {{39}, ElementType::I8};
  ASSERT_EQ(load(ragged, countFrom(0, 10)), "ok");
  EXPECT_THAT(
      outcome([&] { executable->run(); }),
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
  std::vector<DispatchTime> times = profile(runner(), executable->call());
  ASSERT_EQ(times.size(), 2u);
  EXPECT_GT(times[0].total, times[1].total);
  Benchmark large = benchmark(runner(), executable->call());

  ASSERT_EQ(load(chain(1, 1), {41}), "ok");
  Benchmark small = benchmark(runner(), executable->call());
  EXPECT_GT(small.median.count(), 0);
  EXPECT_LT(small.median, large.median);
  EXPECT_THAT(result(), ElementsAre(42));
}

TEST_F(Runtime, RunsALongDispatchInSlices) {
  open();
  uint32_t words = 24 * kThreads;
  for (std::array<uint32_t, 3> grid :
       {std::array{24u, 1u, 1u}, {4, 6, 1}, {2, 3, 4}}) {
    Program slow = chain(words, 2);
    slow.dispatches[0].grid = grid;
    slow.dispatches[0].flops = uint64_t{1} << 50;
    ASSERT_EQ(load(slow, countFrom(0, words)), "ok");
    Ticket before = device->backend->mark();
    executable->run();
    EXPECT_GE(device->backend->mark() - before, 4u);
    EXPECT_EQ(result(), countFrom(2, words));
    EXPECT_GT(runner().timeDispatches(executable->call())[0].total.count(), 0);
  }
}

TEST_F(Runtime, ReplacesACorruptPipelineCache) {
  open();
  ASSERT_THAT(cache.names(),
              testing::Contains(testing::StartsWith("vulkan-")).Times(1));
  std::string name = std::ranges::max(cache.names()),
              corrupt = cache.read(name);
  corrupt.back() ^= 1;
  cache.write(name, corrupt);

  open();
  ASSERT_EQ(load(chain(1, 1), {1}), "ok");
  EXPECT_THAT(run(), ElementsAre(2));
  EXPECT_NE(cache.read(name), corrupt);
}

TEST(Devices, HaveNames) {
  EXPECT_THAT(outcome([] { openDevice("vulkan:"); }),
              failsWith(FailureKind::BadInput, "unknown device"));
  EXPECT_THAT(outcome([] { openDevice("vulkan:99"); }),
              failsWith(FailureKind::BadInput, "no device vulkan:99"));
  EXPECT_THAT(outcome([] { openDevice("cuda:x"); }),
              failsWith(FailureKind::BadInput, "unknown device"));
}
