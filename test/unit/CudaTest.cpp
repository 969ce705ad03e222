//===- CudaTest.cpp - The CUDA backend, on a mock driver ------------------===//

#include "Handles.h"
#include "MockCuda.h"
#include "Runtime/Backends.h"
#include "Runtime/Executable.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace tosagpu;
using namespace tosagpu::test;
using testing::ElementsAre;
using testing::HasSubstr;

// NOLINTBEGIN(readability-identifier-naming): the driver's names.
extern "C" int cuCtxPushCurrent_v2(void *);
extern "C" int cuCtxPopCurrent_v2(void **);
extern "C" int cuMemAlloc_v2(char **, size_t);
extern "C" int cuMemFree_v2(char *);
// NOLINTEND(readability-identifier-naming)

/// Memory that the host application has allocated by itself.
static Owned<char> callersMemory(size_t bytes) {
  char *start = nullptr;
  cuCtxPushCurrent_v2(nullptr);
  cuMemAlloc_v2(&start, bytes);
  cuCtxPopCurrent_v2(nullptr);
  return {start, [](char *it) { cuMemFree_v2(it); }};
}

namespace {

class Cuda : public testing::Test {
protected:
  Cuda() { mock = {}; }
  ~Cuda() override {
    EXPECT_EQ(mock.alive, 0);
    EXPECT_EQ(mock.pushed, 0);
  }

  std::string tryToLoad(const Program &program) {
    return outcome([&] { Executable(*openDevice("cuda"), program); });
  }
  /// The edges of the last graph that `use` launches.
  template <typename Use = void (Executable::*)()>
  std::string edgesOf(const Program &program, const DeviceOptions &options = {},
                      Use use = &Executable::run) {
    std::unique_ptr<Device> device = openDevice("cuda", options);
    Executable executable(*device, program);
    std::invoke(use, executable);
    return llvm::join(mock.launched.back().edges, " ");
  }

  MockCuda &mock = mockCuda();
};

} // namespace

TEST_F(Cuda, FitsAnElasticGridToTheCard) {
  Program program =
      ptxChain({ptxKernel("a", {.elastic = true}), ptxKernel("b")});
  for (Dispatch &dispatch : program.dispatches)
    dispatch.grid = {200, 1, 1};
  edgesOf(program);
  EXPECT_EQ(mock.launched.back().nodes[0].grid[0], 132u);
  EXPECT_EQ(mock.launched.back().nodes[1].grid[0], 200u);
}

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
  std::vector<DeviceInfo> cards = listDevices("cuda");
  ASSERT_EQ(cards.size(), 3u);
  EXPECT_EQ(cards[1].id + ", " + cards[1].driver, "cuda:2, CUDA 12.3");
  Target hopper = cudaTarget(kHopper);
  hopper.name = "Mock 90";
  hopper.residentGrids = true;
  EXPECT_EQ(cards[1].target, hopper);
  EXPECT_EQ(cards[0].target.features.sm, kAmpere);
  EXPECT_EQ(cards[2].target.features.sm, kAmpere);

  EXPECT_EQ(openDevice("cuda")->info().id, "cuda:1");
  EXPECT_EQ(openDevice("cuda:3")->target().name, "Mock 120");
  EXPECT_THAT(outcome([] { openDevice("cuda:0"); }),
              failsWith(FailureKind::System, "compute capability 7.5"));
  EXPECT_THAT(outcome([] { openDevice("cuda:4"); }),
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
  EXPECT_EQ(
      edgesOf(program, {},
              [](Executable &it) { it.runner().timeDispatches(it.call()); }),
      "mark>p p>mark mark>q q>mark");
  EXPECT_EQ(edgesOf(program, {},
                    [](Executable &it) { it.runner().timeRuns(it.call(), 2); }),
            "mark>p p~q q>p p~q q>mark");
}

TEST_F(Cuda, PassesBuffersAndThenTensorMaps) {
  Program program = ptxChain({ptxKernel("a", {.maps = tensorMaps()})});
  program.kernels[0].requirements.sharedBytes = 200'000;
  program.dispatches[0].grid = {2, 3, 4};
  std::unique_ptr<Device> device = openDevice("cuda");
  Executable executable(*device, program);
  Words in = countFrom(5, 64), out(64);
  executable.setArgument(0, asBytes(in));
  executable.run();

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
  executable.readResult(0, asBytes(out));
  EXPECT_EQ(out, in);
}

TEST_F(Cuda, AddsOffsetsToBuffersAndToTheirTensorMaps) {
  Program program = ptxChain({ptxKernel("a", {.maps = tensorMaps()})});
  program.dispatches.push_back(program.dispatches[0]);
  program.dispatches[1].offsets = {64, 32};
  program.dispatches[1].barrierBefore = true;
  std::unique_ptr<Device> device = openDevice("cuda");
  Executable(*device, program).run();

  const std::vector<MockNode> &nodes = mock.launched.at(0).nodes;
  char *from = nodes.at(0).buffers[0] + 64, *to = nodes.at(0).buffers[1] + 32;
  EXPECT_THAT(nodes.at(1).buffers, ElementsAre(from, to));
  EXPECT_THAT(nodes.at(1).mapStarts, ElementsAre(to + 16, from));
}

/// Sets up with `a`, and repeats `b` while its argument's first byte is set.
static Program loop() {
  Program program = levels("abc");
  program.setupCount = 1;
  program.buffers[1].kind = Kind::Derived;
  program.segments = {
      {1, 1, 1, /*condition=*/0, 2, "the loop"}, {1, 2, 0}, {2, 3, 3}};
  return program;
}

TEST_F(Cuda, SetsUpOnceAndFollowsConditions) {
  Program program = loop();
  std::unique_ptr<Device> device = openDevice("cuda");
  Executable executable(*device, program);
  Words condition(64);
  executable.setArgument(0, asBytes(condition));
  executable.run();
  std::vector<DispatchTime> times =
      executable.runner().timeDispatches(executable.call());
  EXPECT_EQ(times[0].executions + times[1].executions, 0u);
  EXPECT_EQ(times[2].total, Microseconds(500));
  EXPECT_EQ(executable.runner().timeRuns(executable.call(), 2),
            Microseconds(1000));

  condition[0] = 1;
  executable.setArgument(0, asBytes(condition));
  executable.instance.timeLimit = std::chrono::milliseconds(200);
  EXPECT_THAT(outcome([&] { executable.run(); }),
              failsWith(FailureKind::Unsupported, "the loop: the run was"));
  std::string names;
  for (const MockGraph &graph : mock.launched)
    for (const MockNode &node : graph.nodes)
      names += node.grid[0] ? node.name : "";
  EXPECT_THAT(names, testing::MatchesRegex("accccb*"));
}

TEST_F(Cuda, RunsOnTheCallersMemoryAndStream) {
  Owned<char> memory = callersMemory(2048);
  auto device = openBest("cuda");
  auto program =
      load(device.get(), ptxChain({ptxKernel("a", {.maps = tensorMaps()}),
                                   ptxKernel("b"), ptxKernel("c")}));
  int stream = 0;
  ASSERT_EQ(outcome(tosaGpuDeviceSetCudaStream(device.get(), &stream)), "ok");
  EXPECT_EQ(mock.calls.back(), "cuStreamWaitEvent");

  auto runAt = [&](size_t from, size_t to) {
    std::array<TosaGpuBuffer *, 2> buffers;
    for (auto [buffer, offset] : llvm::zip(buffers, std::array{from, to}))
      EXPECT_EQ(outcome(tosaGpuBufferWrapCuda(
                    device.get(), memory.get() + offset, 256, &buffer)),
                "ok");
    mock.calls.clear();
    EXPECT_EQ(outcome(tosaGpuProgramEnqueue(
                  program.get(), tosaGpuProgramSignature(program.get()),
                  &buffers[0], 1, &buffers[1], 1, nullptr)),
              "ok");
    llvm::for_each(buffers, tosaGpuBufferFree);
    llvm::erase(mock.calls, "cuCtxPushCurrent_v2");
    return llvm::join(mock.calls, " ");
  };
  runAt(0, 256);
  EXPECT_EQ(runAt(0, 256), "cuGraphLaunch");
  EXPECT_EQ(runAt(0, 512), "cuGraphExecKernelNodeSetParams_v2 cuGraphLaunch");
  runAt(16, 512);
  MockGraph graph = mock.launched.back();
  EXPECT_EQ(graph.stream, &stream);
  EXPECT_EQ(graph.nodes[0].buffers[0], memory.get() + 16);
  EXPECT_EQ(graph.nodes[0].mapStarts[1], memory.get() + 16);
  EXPECT_EQ(graph.nodes[2].buffers[1], memory.get() + 512);

  // Kernels could read past the end of this one.
  EXPECT_THAT(runAt(2048 - 256 - 48, 512), HasSubstr("cuMemcpyDtoDAsync"));
  EXPECT_THAT(runAt(2048 - 256 - 64, 512), testing::Not(HasSubstr("cuMemcpy")));
}

TEST_F(Cuda, RefusesMemoryThatKernelsCannotUse) {
  Owned<char> memory = callersMemory(1024);
  std::unique_ptr<Device> device = openDevice("cuda");
  auto wrap = [&](void *start, size_t bytes) {
    return outcome([&] { cuda::wrap(*device, start, bytes); });
  };
  alignas(16) char onHost[16];
  EXPECT_THAT(wrap(memory.get() + 4, 16), refused("starts 4 past one"));
  EXPECT_THAT(wrap(memory.get() + 16, 1024), refused("past their allocation"));
  EXPECT_THAT(wrap(onHost, 16), refused("no address of CUDA's memory"));

  // The neighbour may be freed first, so it is no slack.
  mock.seam = 512;
  EXPECT_FALSE(cuda::wrap(*device, memory.get(), 512).hasSlack);
  EXPECT_THAT(wrap(memory.get(), 528), refused("past their allocation"));
  mock.isOneReservation = true;
  EXPECT_TRUE(cuda::wrap(*device, memory.get(), 528).hasSlack);
  mock.owner = 1;
  EXPECT_THAT(wrap(memory.get(), 16), refused("memory of cuda:1"));
}

TEST_F(Cuda, MapsBuffersOnlyOnAnIntegratedGpu) {
  void *data = nullptr;
  EXPECT_THAT(outcome(tosaGpuBufferMap(
                  upload(openBest("cuda").get(), {5}).get(), &data)),
              failsWith(FailureKind::Unsupported, "memory of its own"));
  mock.isIntegrated = true;
  auto buffer = upload(openBest("cuda").get(), {5});
  ASSERT_EQ(outcome(tosaGpuBufferMap(buffer.get(), &data)), "ok");
  EXPECT_EQ(*static_cast<uint32_t *>(data), 5u);
}

TEST_F(Cuda, NoticesAWriteOutsideABuffer) {
  Program program = levels("a");
  std::unique_ptr<Device> device = openDevice("cuda", {.checkGuards = true});
  Executable executable(*device, program);
  executable.run();
  mock.launched.at(0).nodes.at(0).buffers[0][256] = 0;
  EXPECT_THAT(outcome([&] { executable.run(); }),
              failsWith(FailureKind::System, "past the end of buffer 0"));
}

static void useEverything(const Program &program, char *callers) {
  std::unique_ptr<Device> device = openDevice("cuda");
  {
    Executable executable(*device, program);
    Runner &runner = executable.runner();
    Words words(64);
    executable.setArgument(0, asBytes(words));
    runner.timeRuns(executable.call(), 1);
    runner.timeDispatches(executable.call());
    executable.run();

    cuda::setStream(*device, &words);
    DeviceBuffer buffer = cuda::wrap(*device, callers, 256);
    device->backend->fill(buffer, 0);
    runner.enqueue({{&buffer, 1}, {&buffer, 1}});
    device->backend->wait(device->backend->mark());
    mockCuda().calls.emplace_back("teardown");
  }
  device->close();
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

  Owned<char> callers = callersMemory(1024);
  std::set<std::string> failed;
  for (const Program &program : {wide, branching}) {
    auto useWith = [&](size_t failingCall) {
      mock = {.isIntegrated = program.setupCount > 0,
              .failingCall = failingCall,
              .alive = 1};
      return outcome([&] { useEverything(program, callers.get()); });
    };
    ASSERT_EQ(useWith(-1), "ok");
    std::vector<std::string> calls = mock.calls;
    calls.erase(llvm::find(calls, "teardown"), calls.end());
    for (auto [index, call] : llvm::enumerate(calls)) {
      std::string result = useWith(index);
      ASSERT_EQ(std::pair(mock.alive, mock.pushed), std::pair(1, 0)) << call;
      // Releasing something makes these calls too, and reports nothing.
      if (result == "ok" &&
          (call == "cuCtxPushCurrent_v2" || call == "cuStreamSynchronize"))
        continue;
      ASSERT_THAT(result, failsWith(FailureKind::System,
                                    call.substr(0, call.find('_')) +
                                        " failed with CUresult 999: an "
                                        "injected fault"));
      failed.insert(call);
    }
  }
  EXPECT_EQ(failed.size(), 38u) << "each that the mock can fail";
}
