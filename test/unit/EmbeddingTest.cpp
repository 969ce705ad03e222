//===- EmbeddingTest.cpp - The C interface, through the shared library ----===//

#include "Handles.h"

#include "llvm/Support/Compiler.h"
#include "llvm/Support/Process.h"

#include <csignal>
#include <fstream>
#include <future>
#include <sys/mman.h>
#include <sys/resource.h>

using namespace tosagpu;
using namespace tosagpu::test;

/// The first figure counts all the process's pages, and the second those in
/// use.
static std::pair<uint64_t, uint64_t> processBytes() {
  uint64_t mapped = 0, resident = 0,
           page = llvm::sys::Process::getPageSizeEstimate();
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return {mapped * page, resident * page};
}

static std::vector<void (*)(int)> signalHandlers() {
  std::vector<void (*)(int)> handlers;
  for (int signal : {SIGINT, SIGTERM, SIGPIPE, SIGSEGV, SIGABRT}) {
    struct sigaction action;
    sigaction(signal, nullptr, &action);
    handlers.push_back(action.sa_handler);
  }
  return handlers;
}

namespace {

class Embedding : public testing::Test {
protected:
  Embedding() {
    setenv("TOSAGPU_CACHE_DIR", scratch.path("cache").c_str(), 1);
    device = openBest();
  }

  Scratch scratch;
  std::vector<void (*)(int)> handlers = signalHandlers();
  Owned<TosaGpuDevice> device{nullptr, nullptr};
};

} // namespace

TEST_F(Embedding, TakesEmptyTensorsAndCallsF64ByItsStorage) {
  Program source = chain(6, 1);
  Port none{{{2, 0}, ElementType::F32},
            static_cast<uint32_t>(source.buffers.size()),
            /*graphBits=*/64};
  source.buffers.push_back({Buffer::Kind::Argument});
  source.arguments.push_back(none);
  source.results.push_back(none);
  auto program = load(device.get(), source);
  const TosaGpuTensorType &type =
      *tosaGpuProgramSignature(program.get())->results[1];
  EXPECT_STREQ(type.element, "f32");
  EXPECT_EQ(type.bytes, 0u);

  auto buffer = upload(device.get(), countFrom(1, 6));
  auto empty = upload(device.get(), {});
  ASSERT_EQ(
      run(program, {buffer.get(), empty.get()}, {buffer.get(), empty.get()}),
      "ok");
  EXPECT_EQ(download(buffer, 6), countFrom(2, 6));
  EXPECT_EQ(download(empty, 0), Words());
}

TEST_F(Embedding, DescribesAndRunsAFile) {
  Program source = chain(6, 2);
  source.results[0].spec = {{3, 1}, ElementType::I64};
  source.results[0].graphBits = 48;
  std::string path = scratch.write("é p.tgp", fileOf(source));
  TosaGpuProgram *loaded = nullptr;
  ASSERT_EQ(outcome(tosaGpuProgramLoad(device.get(), path.c_str(), &loaded)),
            "ok");
  Owned<TosaGpuProgram> program(loaded, tosaGpuProgramFree);
  scratch.write("é p.tgp", "");

  EXPECT_STRNE(tosaGpuDeviceName(device.get()), "");
  const TosaGpuSignature &signature = *tosaGpuProgramSignature(loaded);
  EXPECT_STREQ(signature.name, "chain");
  ASSERT_EQ(signature.argumentCount, 1u);
  ASSERT_EQ(signature.resultCount, 1u);
  EXPECT_STREQ(signature.arguments[0]->element, "i32");
  const TosaGpuTensorType &result = *signature.results[0];
  EXPECT_STREQ(result.element, "i48");
  EXPECT_THAT(llvm::ArrayRef(result.shape, result.rank),
              testing::ElementsAre(3, 1));
  EXPECT_EQ(result.bytes, 24u);

  auto buffer = upload(device.get(), countFrom(1, 6));
  ASSERT_EQ(run(program, {buffer.get()}, {buffer.get()}), "ok");
  EXPECT_EQ(download(buffer, 6), countFrom(3, 6));
  EXPECT_EQ(signalHandlers(), handlers);
}

TEST_F(Embedding, PassesBuffersBetweenProgramsAndOutlivesTheDevicesHandle) {
  auto first = load(device.get(), chain(9, 1)),
       second = load(device.get(), chain(9, 10));
  auto a = upload(device.get(), countFrom(0, 9)),
       b = upload(device.get(), Words(9));
  device.reset();
  ASSERT_EQ(run(first, {a.get()}, {b.get()}), "ok");
  first.reset();
  ASSERT_EQ(run(second, {b.get()}, {a.get()}), "ok");
  second.reset();
  EXPECT_EQ(download(a, 9), countFrom(11, 9));
}

TEST_F(Embedding, ReadsArgumentsBeforeItWritesResults) {
  auto program =
      load(device.get(),
           Program{.arguments = {port(1, 0), port(1, 1)},
                   .results = {port(1, 1), port(1, 0)},
                   .buffers = {{Kind::Argument, 4}, {Kind::Argument, 4}}});
  auto a = upload(device.get(), {1}), b = upload(device.get(), {2});
  ASSERT_EQ(run(program, {a.get(), b.get()}, {a.get(), b.get()}), "ok");
  EXPECT_EQ(download(a, 1), Words{2});
  EXPECT_EQ(download(b, 1), Words{1});
  EXPECT_THAT(run(program, {a.get(), a.get()}, {b.get(), b.get()}),
              refused("result 1 shares its buffer"));
}

TEST_F(Embedding, ReturnsErrorsAndPrintsNothing) {
  auto program = load(device.get(), chain(2, 1));
  auto good = upload(device.get(), {1, 2}),
       large = upload(device.get(), {1, 2, 3});
  auto foreign = upload(openBest().get(), {1, 2});
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();

  TosaGpuDevice *noDevice = device.get();
  EXPECT_THAT(outcome(tosaGpuDeviceOpen("metal", &noDevice)),
              refused("'metal'"));
  EXPECT_EQ(noDevice, nullptr);
  EXPECT_THAT(outcome(tosaGpuDeviceOpen("", nullptr)), refused("null pointer"));

  TosaGpuBuffer *noBuffer = nullptr;
  EXPECT_THAT(outcome(tosaGpuBufferCreate(nullptr, 4, &noBuffer)),
              refused("tosaGpuBufferCreate"));
  EXPECT_THAT(outcome(tosaGpuBufferCreate(device.get(), SIZE_MAX, &noBuffer)),
              failsWith(FailureKind::Unsupported, "limit"));
  char bytes[8] = {};
  EXPECT_THAT(outcome(tosaGpuBufferWrite(good.get(), 1, bytes, 8)),
              refused("past a buffer of 8"));
  EXPECT_THAT(outcome(tosaGpuBufferRead(good.get(), SIZE_MAX, bytes, 2)),
              refused("past a buffer of 8"));
  EXPECT_THAT(outcome(tosaGpuBufferRead(good.get(), 0, nullptr, 2)),
              refused("null pointer"));

  TosaGpuProgram *noProgram = nullptr;
  EXPECT_THAT(
      outcome(tosaGpuProgramLoad(device.get(), "absent.tgp", &noProgram)),
      refused("absent.tgp"));
  EXPECT_THAT(
      outcome(tosaGpuProgramLoadMemory(device.get(), bytes, 8, &noProgram)),
      refused("not a compiled program"));
  Program demanding = chain(2, 1);
  demanding.kernels[0].requirements.matrixUnit = {ElementType::F16, 4, 64, 4};
  std::string file = fileOf(demanding);
  EXPECT_THAT(outcome(tosaGpuProgramLoadMemory(device.get(), file.data(),
                                               file.size(), &noProgram)),
              failsWith(FailureKind::Unsupported, "4x64x4 f16 matrix unit"));

  EXPECT_THAT(run(program, {}, {good.get()}),
              refused("1 argument(s), but got buffers for 0"));
  EXPECT_THAT(run(program, {good.get()}, {large.get()}),
              refused("result 0 is 2xi32, of 8 bytes, not 12"));
  EXPECT_THAT(run(program, {nullptr}, {good.get()}),
              refused("argument 0 is null"));
  EXPECT_THAT(run(program, {foreign.get()}, {good.get()}),
              refused("another device"));
  EXPECT_THAT(outcome(tosaGpuProgramSetTimeLimit(program.get(), 0)),
              refused("positive"));
  tosaGpuProgramFree(nullptr);

  EXPECT_EQ(run(program, {good.get()}, {good.get()}), "ok");
  std::string printed = testing::internal::GetCapturedStdout();
  EXPECT_EQ(printed + testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(download(good, 2), countFrom(2, 2));
}

TEST_F(Embedding, NamesFunctionsPortsAndScales) {
  std::vector programs{chain(2, 1), chain(3, 1), counter("count", 1)};
  programs[1].arguments[0].name = "x";
  programs[1].results[0].quantization = {{0.5}, {-3}};
  auto program = load(device.get(), programs);
  EXPECT_EQ(tosaGpuProgramFunction(program.get(), 3), nullptr);

  const TosaGpuSignature *found = nullptr;
  auto find = [&](const char *name) {
    return outcome(tosaGpuProgramFind(program.get(), name, &found));
  };
  EXPECT_THAT(find("f"), refused("no function 'f'; name one of: chain(2xi32)"));
  EXPECT_THAT(find("chain"), refused("more than one function 'chain'"));
  EXPECT_EQ(found, nullptr);
  ASSERT_EQ(find("count"), "ok");
  EXPECT_EQ(found, tosaGpuProgramFunction(program.get(), 2));
  ASSERT_EQ(find("chain(3xi32)"), "ok");
  EXPECT_STREQ(found->arguments[0]->name, "x");
  EXPECT_EQ(found->arguments[0]->scaleCount, 0u);
  const TosaGpuTensorType &result = *found->results[0];
  EXPECT_EQ(std::tuple(result.scaleCount, *result.scales, *result.zeroPoints),
            std::tuple(1u, 0.5, -3));

  auto other = load(device.get(), chain(3, 1));
  EXPECT_THAT(outcome(tosaGpuProgramEnqueue(other.get(), found, nullptr, 1,
                                            nullptr, 1, nullptr)),
              refused("not one of this program's"));
}

TEST_F(Embedding, GivesEachInstanceVariablesOfItsOwn) {
  auto first = load(device.get(), counter("one", 1));
  TosaGpuProgram *made = nullptr;
  ASSERT_EQ(outcome(tosaGpuProgramInstantiate(first.get(), &made)), "ok");
  Owned<TosaGpuProgram> second(made, tosaGpuProgramFree);
  auto count = [](const Owned<TosaGpuProgram> &program) {
    Words words(2);
    EXPECT_EQ(outcome(tosaGpuProgramReadVariable(program.get(), "count", 0,
                                                 words.data(), 8)),
              "ok");
    return words;
  };
  auto write = [&](const char *name, size_t offset, uint32_t word) {
    return outcome(tosaGpuProgramWriteVariable(made, name, offset, &word, 4));
  };
  EXPECT_EQ(write("count", 4, 100), "ok");
  EXPECT_THAT(write("count", 5, 0), refused("'count': 4 bytes from offset 5"));
  EXPECT_THAT(write("sum", 0, 0), refused("no variable 'sum'"));

  std::string path = scratch.write("ten.tgp", fileOf(counter("ten", 10)));
  ASSERT_EQ(outcome(tosaGpuProgramAdd(first.get(), path.c_str())), "ok");
  EXPECT_THAT(outcome(tosaGpuProgramAdd(made, path.c_str())),
              refused("ten.tgp: the module already has ten()"));
  EXPECT_STREQ(tosaGpuProgramVariable(made, 0)->name, "count");
  EXPECT_EQ(tosaGpuProgramVariable(made, 1), nullptr);

  auto result = upload(device.get(), Words(2));
  TosaGpuBuffer *results[] = {result.get()};
  const TosaGpuSignature *ten = tosaGpuProgramFunction(first.get(), 1);
  for (TosaGpuProgram *instance : {first.get(), made, first.get()})
    ASSERT_EQ(outcome(tosaGpuProgramEnqueue(instance, ten, nullptr, 0, results,
                                            1, nullptr)),
              "ok");
  // An instance is freed while its run is queued.
  first.reset();
  EXPECT_EQ(download(result, 2), Words(2, 27));
  EXPECT_EQ(count(second), (Words{17, 110}));
  ASSERT_EQ(outcome(tosaGpuProgramReset(made)), "ok");
  EXPECT_EQ(count(second), Words(2, 7));
}

TEST_F(Embedding, AddsAFunctionWithoutMoreMemoryForItsWeights) {
  Words weight = countFrom(0, 10'000);
  auto program = load(device.get(), derived("f", asBytes(weight), 1));
  size_t bytes = tosaGpuProgramDeviceBytes(program.get());
  EXPECT_EQ(bytes, 40'000 + kReadSlack);
  std::string file = fileOf(derived("g", asBytes(weight), 1));
  ASSERT_EQ(
      outcome(tosaGpuProgramAddMemory(program.get(), file.data(), file.size())),
      "ok");
  EXPECT_EQ(tosaGpuProgramDeviceBytes(program.get()), bytes);
}

TEST_F(Embedding, QueuesRunsAndWaitsForTheirTickets) {
  auto program = load(device.get(), chain(100, 3));
  std::vector<Owned<TosaGpuBuffer>> buffers;
  buffers.push_back(upload(device.get(), countFrom(0, 100)));
  std::array<TosaGpuTicket, 20> tickets{};
  for (TosaGpuTicket &ticket : tickets) {
    TosaGpuBuffer *from = buffers.back().get(),
                  *to = buffers.emplace_back(upload(device.get(), Words(100)))
                            .get();
    ASSERT_EQ(outcome(tosaGpuProgramEnqueue(
                  program.get(), tosaGpuProgramSignature(program.get()), &from,
                  1, &to, 1, &ticket)),
              "ok");
    // Its memory goes to the next buffer at once.
    buffers[buffers.size() - 2].reset();
  }
  EXPECT_EQ(std::ranges::adjacent_find(tickets, std::greater_equal()),
            tickets.end());
  for (TosaGpuTicket ticket : {tickets[3], tickets.back(), tickets[0]})
    EXPECT_EQ(outcome(tosaGpuDeviceWait(device.get(), ticket)), "ok");
  EXPECT_THAT(outcome(tosaGpuDeviceWait(device.get(), tickets.back() + 1)),
              refused("has not been given out"));
  EXPECT_EQ(outcome(tosaGpuDeviceFinish(device.get())), "ok");
  EXPECT_EQ(download(buffers.back(), 100), countFrom(60, 100));
}

TEST_F(Embedding, MapsBuffersWhereMemoryIsUnified) {
  auto program = load(device.get(), chain(2, 1));
  auto in = upload(device.get(), {1, 2}), out = upload(device.get(), {0, 0});
  void *from = nullptr, *to = nullptr;
  if (std::string mapped = outcome(tosaGpuBufferMap(in.get(), &from));
      mapped != "ok") {
    EXPECT_THAT(mapped, failsWith(FailureKind::Unsupported, "of its own"));
    GTEST_SKIP() << "this device's memory is not unified";
  }
  ASSERT_EQ(outcome(tosaGpuBufferMap(out.get(), &to)), "ok");
  static_cast<uint32_t *>(from)[1] = 40;
  ASSERT_EQ(run(program, {in.get()}, {out.get()}), "ok");
  EXPECT_THAT(std::span(static_cast<uint32_t *>(to), 2),
              testing::ElementsAre(2, 41));
}

TEST_F(Embedding, RefusesCudasThingsOnVulkan) {
  TosaGpuBuffer *buffer = nullptr;
  uint64_t memory = 0;
  EXPECT_THAT(outcome(tosaGpuBufferWrapCuda(device.get(), &memory, 8, &buffer)),
              refused("needs a CUDA device"));
  EXPECT_THAT(outcome(tosaGpuDeviceSetCudaStream(device.get(), nullptr)),
              refused("needs a CUDA device"));
}

TEST_F(Embedding, ChecksCountsBeforeItReadsTheArrays) {
  auto program = load(device.get(), chain(2, 1));
  void *page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(page, MAP_FAILED);
  auto *unreadable = static_cast<TosaGpuBuffer *const *>(page);
  auto runWith = [&](size_t arguments, size_t results) {
    return outcome(tosaGpuProgramRun(program.get(), unreadable, arguments,
                                     unreadable, results));
  };
  EXPECT_THAT(runWith(2, 1), refused("1 argument(s), but got buffers for 2"));
  EXPECT_THAT(runWith(1, SIZE_MAX), refused("1 result(s), but got buffers"));
  munmap(page, 1);
}

TEST_F(Embedding, StopsAnEndlessLoopAndGoesOn) {
  // Repeats its dispatch while the argument is not zero.
  Program source = chain(1, 1);
  source.segments = {{0, 1, 0, /*condition=*/0, 1, "the loop"}};
  auto program = load(device.get(), source);
  auto one = upload(device.get(), {1}), zero = upload(device.get(), {0}),
       result = upload(device.get(), {77});
  ASSERT_EQ(outcome(tosaGpuProgramSetTimeLimit(program.get(), 0.02)), "ok");
  EXPECT_THAT(
      run(program, {one.get()}, {result.get()}),
      failsWith(FailureKind::Unsupported, "the loop: the run was stopped"));
  EXPECT_EQ(download(result, 1), Words{77});
  ASSERT_EQ(outcome(tosaGpuProgramSetTimeLimit(program.get(), HUGE_VAL)), "ok");
  ASSERT_EQ(run(program, {zero.get()}, {result.get()}), "ok");
  EXPECT_EQ(download(result, 1), Words{1});
}

TEST_F(Embedding, SurvivesALackOfHostMemory) {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "ASan ends the process where an allocation fails";
  constexpr size_t kLarge = 128 << 20;
  Program source = chain(1, 1);
  source.name.resize(kLarge);
  std::string file = fileOf(source);
  // A pipe cannot be mapped, so it is read into a buffer that grows.
  FILE *pipe = // NOLINTNEXTLINE(bugprone-command-processor): it is fixed.
      popen(("head -c " + std::to_string(kLarge) + " /dev/zero").c_str(), "r");
  std::string path = "/dev/fd/" + std::to_string(fileno(pipe));

  rlimit usual;
  getrlimit(RLIMIT_AS, &usual);
  rlimit tight{processBytes().first + kLarge / 8, usual.rlim_max};
  TosaGpuProgram *program = nullptr;
  ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
  std::array errors{tosaGpuProgramLoadMemory(device.get(), file.data(),
                                             file.size(), &program),
                    tosaGpuProgramLoad(device.get(), path.c_str(), &program)};
  setrlimit(RLIMIT_AS, &usual);
  pclose(pipe);
  for (const TosaGpuError *error : errors)
    EXPECT_THAT(outcome(error),
                failsWith(FailureKind::System, "out of memory"));
  EXPECT_NE(load(device.get(), chain(1, 1)), nullptr);
}

TEST_F(Embedding, ServesSeveralThreads) {
  auto shared = load(device.get(), chain(100, 2));
  auto work = [](TosaGpuDevice *device, const Owned<TosaGpuProgram> &program,
                 uint32_t first) {
    for (uint32_t start = first; start < first + 100; ++start) {
      auto buffer = upload(device, countFrom(start, 100));
      ASSERT_EQ(run(program, {buffer.get()}, {buffer.get()}), "ok");
      ASSERT_EQ(download(buffer, 100), countFrom(start + 2, 100));
    }
  };
  std::vector<std::future<void>> threads;
  auto start = [&](auto body) {
    threads.push_back(std::async(std::launch::async, body));
  };
  for (uint32_t first : {1000, 2000}) {
    start([&, first] { work(device.get(), shared, first); });
    start([&, first] {
      work(device.get(), load(device.get(), chain(100, 2)), first + 200);
    });
    start([&, first] {
      auto own = openBest();
      work(own.get(), load(own.get(), chain(100, 2)), first + 400);
    });
  }
  threads.clear();
}

TEST_F(Embedding, RunsTenThousandTimesInFlatMemory) {
  auto program = load(device.get(), chain(100, 2));
  auto in = upload(device.get(), Words(100)),
       out = upload(device.get(), Words(100));
  auto repeat = [&](unsigned runs) {
    for (unsigned done = 0; done < runs; ++done) {
      Words input = countFrom(done, 100);
      ASSERT_EQ(outcome(tosaGpuBufferWrite(in.get(), 0, input.data(), 400)),
                "ok");
      ASSERT_EQ(run(program, {in.get()}, {out.get()}), "ok");
      ASSERT_EQ(download(out, 100), countFrom(done + 2, 100));
    }
  };
  repeat(100);
  size_t allocated = llvm::sys::Process::GetMallocUsage(),
         resident = processBytes().second;
  repeat(10'000);
  // ASan holds freed memory back, and looks for leaks itself.
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    return;
  // The smallest allocation in each run would come to 320,000 bytes.
  EXPECT_LT(llvm::sys::Process::GetMallocUsage(), allocated + 100'000);
  // A page in each would come to 40 MB. Malloc may touch its free pages again.
  EXPECT_LT(processBytes().second, resident + 10'000'000);
}
