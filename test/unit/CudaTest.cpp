//===- CudaTest.cpp - The CUDA backend, on a mock driver ------------------===//

#include "MockCuda.h"
#include "Outcomes.h"
#include "Programs.h"
#include "Runtime/Device.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace tosagpu;
using namespace tosagpu::test;
using llvm::Error;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

class Cuda : public testing::Test {
protected:
  Cuda() { mock = {}; }
  ~Cuda() override {
    EXPECT_EQ(mock.alive, 0);
    EXPECT_EQ(mock.pushed, 0);
  }

  std::string tryToLoad(const Program &program) {
    return outcome(must(openDevice("cuda"))->load(program));
  }
  /// The edges of the last graph that `use` launches.
  template <typename Use = Error (Executable::*)()>
  std::string edgesOf(const Program &program, const DeviceOptions &options = {},
                      Use use = &Executable::run) {
    std::unique_ptr<Device> device = must(openDevice("cuda", options));
    EXPECT_EQ(outcome(std::invoke(use, *must(device->load(program)))), "ok");
    return llvm::join(mock.launched.back().edges, " ");
  }

  MockCuda &mock = mockCuda();
};

} // namespace

/// A kernel for each letter, with barriers at the bars. Those from `p` on start
/// early, and capitals are also resident.
static Program levels(llvm::StringRef letters) {
  std::vector<KernelBinary> kernels;
  for (char letter : letters)
    if (letter != '|')
      kernels.push_back(
          ptxKernel({letter}, {.resident = llvm::isUpper(letter),
                               .startsEarly = llvm::toLower(letter) >= 'p'}));
  Program program = ptxChain(kernels);
  for (Dispatch &dispatch : program.dispatches) {
    dispatch.barrierBefore = letters.consume_front("|");
    letters = letters.drop_front();
  }
  return program;
}

TEST_F(Cuda, DescribesUsableCards) {
  mock.capabilities = {75, 86, 90, 120};
  std::vector<DeviceInfo> cards = must(listDevices("cuda"));
  ASSERT_EQ(cards.size(), 3u);
  EXPECT_EQ(cards[1].id + ", " + cards[1].driver, "cuda:2, CUDA 12.3");
  Target hopper = cudaTarget(kHopper);
  hopper.name = "Mock 90";
  hopper.residentGrids = true;
  EXPECT_EQ(cards[1].target, hopper);
  EXPECT_EQ(cards[0].target.features.sm, kAmpere);
  EXPECT_EQ(cards[2].target.features.sm, kAmpere);

  EXPECT_EQ(must(openDevice("cuda"))->info().id, "cuda:1");
  EXPECT_EQ(must(openDevice("cuda:3"))->target().name, "Mock 120");
  EXPECT_THAT(outcome(openDevice("cuda:0")),
              failsWith(FailureKind::System, "compute capability 7.5"));
  EXPECT_THAT(outcome(openDevice("cuda:4")),
              failsWith(FailureKind::BadInput, "the last is cuda:3"));
}

TEST_F(Cuda, RefusesWhatTheCardCannotRun) {
  auto refused = [](const char *fragment) {
    return failsWith(FailureKind::Unsupported, fragment);
  };
  EXPECT_THAT(tryToLoad(chain(1, 1)), refused("is SPIR-V, which needs Vulkan"));

  Program resident = levels("A");
  resident.dispatches[0].grid = {66, 2, 2};
  EXPECT_THAT(tryToLoad(resident),
              refused("step 0: A: it needs 264 workgroups"));
  mock.workgroupsPerCore = 2;
  EXPECT_EQ(tryToLoad(resident), "ok");
  mock.cooperates = false;
  EXPECT_THAT(tryToLoad(resident), refused("resident_grids"));

  Program program = levels("a");
  mock.capabilities = {100};
  EXPECT_THAT(tryToLoad(program), refused("another architecture"));
  program.kernels[0].requirements.features.sm = kAmpere;
  for (int capability : {80, 90, 100}) {
    mock.capabilities = {capability};
    EXPECT_EQ(tryToLoad(program), "ok");
  }
}

TEST_F(Cuda, ShowsWhyAKernelDidNotCompile) {
  Program program = levels("abc");
  program.kernels[1].ptx.text = "nonsense";
  EXPECT_THAT(tryToLoad(program),
              testing::AllOf(failsWith(FailureKind::System, "step 1: b: "),
                             HasSubstr("\nline 1; error: nonsense")));
}

TEST_F(Cuda, LinksOnlyWhatABarrierParts) {
  EXPECT_EQ(edgesOf(levels("abc")), "");
  EXPECT_EQ(edgesOf(levels("a|bc|d")), "a>b a>c b>d c>d");
  EXPECT_EQ(edgesOf(levels("abc"), {.fullBarriers = true}), "a>b b>c");
  EXPECT_EQ(edgesOf(levels("abcde|pqrst")),
            "a>join b>join c>join d>join e>join "
            "join>p join>q join>r join>s join>t");
}

TEST_F(Cuda, StartsKernelsEarlyOnlyWhereThatIsSafe) {
  Program program = levels("a|pb|q|R|s");
  EXPECT_EQ(edgesOf(program), "a~p a>b p~q b~q q>R R>s");
  for (const MockNode &node : mock.launched.back().nodes)
    EXPECT_EQ(node.cooperative, node.name == "R");

  program = levels("p|q");
  EXPECT_EQ(edgesOf(program, {.fullBarriers = true}), "p>q");
  EXPECT_EQ(edgesOf(program, {}, &Executable::timeDispatches),
            "mark>p p>mark mark>q q>mark");
  EXPECT_EQ(edgesOf(program, {}, [](Executable &it) { return it.timeRuns(2); }),
            "mark>p p~q q>p p~q q>mark");
}

TEST_F(Cuda, PassesBuffersAndThenTensorMaps) {
  Program program = ptxChain({ptxKernel("a", {.maps = tensorMaps()})});
  program.kernels[0].requirements.sharedBytes = 200'000;
  program.dispatches[0].grid = {2, 3, 4};
  std::unique_ptr<Device> device = must(openDevice("cuda"));
  std::unique_ptr<Executable> executable = must(device->load(program));
  Words in = countFrom(5, 64), out(64);
  ASSERT_EQ(outcome(executable->setArgument(0, asBytes(in))), "ok");
  ASSERT_EQ(outcome(executable->run()), "ok");

  MockNode node = mock.launched.at(0).nodes.at(0);
  EXPECT_THAT(node.grid, ElementsAre(2, 3, 4));
  EXPECT_THAT(node.block, ElementsAre(kThreads, 1, 1));
  EXPECT_EQ(node.sharedBytes, 200'000u);
  EXPECT_THAT(node.mapStarts,
              ElementsAre(node.buffers[1] + 16, node.buffers[0]));
  EXPECT_THAT(
      node.maps,
      ElementsAre(
          "type 2 extents 8,4 strides 48 box 8,2 steps 1,1 modes 0,1,2,0",
          "type 1 extents 16,3,2,1 strides 32,96,192 corners -1,0 -2,1 "
          "channels 16 pixels 64 steps 1,2,1,1 modes 0,3,2,0"));

  // The test does the kernel's work.
  std::copy_n(node.buffers[0], 256, node.buffers[1]);
  ASSERT_EQ(outcome(executable->readResult(0, asBytes(out))), "ok");
  EXPECT_EQ(out, in);
}

TEST_F(Cuda, AddsOffsetsToBuffersAndToTheirTensorMaps) {
  Program program = ptxChain({ptxKernel("a", {.maps = tensorMaps()})});
  program.dispatches.push_back(program.dispatches[0]);
  program.dispatches[1].offsets = {64, 32};
  program.dispatches[1].barrierBefore = true;
  std::unique_ptr<Device> device = must(openDevice("cuda"));
  ASSERT_EQ(outcome(must(device->load(program))->run()), "ok");

  const std::vector<MockNode> &nodes = mock.launched.at(0).nodes;
  char *from = nodes.at(0).buffers[0] + 64, *to = nodes.at(0).buffers[1] + 32;
  EXPECT_THAT(nodes.at(1).buffers, ElementsAre(from, to));
  EXPECT_THAT(nodes.at(1).mapStarts, ElementsAre(to + 16, from));
}

/// Sets up with `a`, and repeats `b` while its argument's first byte is set.
static Program loop() {
  Program program = levels("abc");
  program.setupCount = 1;
  program.segments = {
      {1, 1, 1, /*condition=*/0, 2, "the loop"}, {1, 2, 0}, {2, 3, 3}};
  return program;
}

TEST_F(Cuda, SetsUpOnceAndFollowsConditions) {
  Program program = loop();
  std::unique_ptr<Device> device = must(openDevice("cuda"));
  std::unique_ptr<Executable> executable = must(device->load(program));
  Words condition(64);
  ASSERT_EQ(outcome(executable->setArgument(0, asBytes(condition))), "ok");
  ASSERT_EQ(outcome(executable->run()), "ok");
  std::vector<DispatchTime> times = must(executable->timeDispatches());
  EXPECT_EQ(times[0].executions + times[1].executions, 0u);
  EXPECT_EQ(times[2].total, Microseconds(500));
  EXPECT_EQ(must(executable->timeRuns(2)), Microseconds(1000));

  condition[0] = 1;
  ASSERT_EQ(outcome(executable->setArgument(0, asBytes(condition))), "ok");
  executable->setTimeLimit(std::chrono::milliseconds(200));
  EXPECT_THAT(outcome(executable->run()),
              failsWith(FailureKind::Unsupported, "the loop: the run was"));
  std::string names;
  for (const MockGraph &graph : mock.launched)
    for (const MockNode &node : graph.nodes)
      names += node.grid[0] ? node.name : "";
  EXPECT_THAT(names, testing::MatchesRegex("accccb*"));
}

TEST_F(Cuda, CopiesBetweenBuffersOnTheDevice) {
  Program program = levels("a");
  program.results = program.arguments;
  std::unique_ptr<Device> device = must(openDevice("cuda"));
  std::unique_ptr<Executable> executable = must(device->load(program));
  auto from = must(device->allocate(256)), to = must(device->allocate(256));
  Words in = countFrom(1, 63), out(64);
  ASSERT_EQ(outcome(from->write(4, asBytes(in))), "ok");
  for (int run = 0; run < 2; ++run)
    ASSERT_EQ(outcome(executable->runOn(from.get(), to.get())), "ok");
  ASSERT_EQ(outcome(to->read(0, asBytes(out))), "ok");
  EXPECT_EQ(out, countFrom(0, 64));
  EXPECT_EQ(llvm::count(mock.calls, "cuMemcpyDtoDAsync_v2"), 3)
      << "an unchanged argument is copied once";
}

TEST_F(Cuda, NoticesAWriteOutsideABuffer) {
  Program program = levels("a");
  std::unique_ptr<Device> device =
      must(openDevice("cuda", {.checkGuards = true}));
  std::unique_ptr<Executable> executable = must(device->load(program));
  ASSERT_EQ(outcome(executable->run()), "ok");
  mock.launched.at(0).nodes.at(0).buffers[0][256] = 0;
  EXPECT_THAT(outcome(executable->run()),
              failsWith(FailureKind::System, "past the end of buffer 0"));
}

static Error useEverything(const Program &program) {
  std::unique_ptr<Device> device;
  if (Error error = openDevice("cuda", {.checkGuards = true}).moveInto(device))
    return error;
  {
    std::unique_ptr<Executable> executable;
    std::unique_ptr<DeviceBuffer> buffer;
    Words words(64);
    if (Error error = device->load(program).moveInto(executable))
      return error;
    if (Error error = device->allocate(256).moveInto(buffer))
      return error;
    if (Error error = executable->setArgument(0, asBytes(words)))
      return error;
    if (Error error = executable->timeRuns(1).takeError())
      return error;
    if (Error error = executable->timeDispatches().takeError())
      return error;
    if (Error error = executable->runOn(buffer.get(), buffer.get()))
      return error;
    mockCuda().calls.emplace_back("teardown");
  }
  return device->close();
}

TEST_F(Cuda, EndsCleanlyWhicheverCallFails) {
  // One kernel each, so that calls come from one thread and in a fixed order.
  Program wide = levels("aaaaa|aaaaa"), branching = loop();
  for (Program *program : {&wide, &branching}) {
    program->kernels = {
        ptxKernel("a", {.maps = tensorMaps(), .resident = true})};
    for (Dispatch &dispatch : program->dispatches)
      dispatch.kernel = 0;
  }

  std::set<std::string> failed;
  for (const Program &program : {wide, branching}) {
    mock = {};
    ASSERT_EQ(outcome(useEverything(program)), "ok");
    std::vector<std::string> calls = mock.calls;
    calls.erase(llvm::find(calls, "teardown"), calls.end());
    size_t unnoticed = 0;
    for (auto [index, call] : llvm::enumerate(calls)) {
      mock = {.failingCall = index};
      std::string result = outcome(useEverything(program));
      ASSERT_EQ(std::pair(mock.alive, mock.pushed), std::pair(0, 0)) << call;
      // Releasing a finished graph enters the context too, and reports nothing.
      if (result == "ok" && call == "cuCtxPushCurrent_v2" &&
          ++unnoticed <= size_t(llvm::count(calls, "cuGraphCreate")) + 1)
        continue;
      ASSERT_THAT(result, failsWith(FailureKind::System,
                                    call.substr(0, call.find('_')) +
                                        " failed with CUresult 999: an "
                                        "injected fault"));
      failed.insert(call);
    }
  }
  EXPECT_EQ(failed.size(), 32u) << "each that the mock can fail";
}
