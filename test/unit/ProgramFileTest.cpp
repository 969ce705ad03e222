//===- ProgramFileTest.cpp - Writing and reading .tgp files ---------------===//

#include "Outcomes.h"
#include "Program/FileLayout.h"
#include "Program/ProgramFile_generated.h"
#include "Programs.h"

using namespace tosagpu;
using namespace tosagpu::test;
using llvm::StringRef;

static constexpr std::array<char, 4> kSplat{1, 2, 3, 4};
static constexpr std::array<char, 3> kBytes{5, 6, 7};

/// Sets every field that a file holds. It is not meant to run.
static Program everything() {
  Program program = chain(70, 3);
  program.target = "some GPU";
  program.buffers.push_back({Kind::Constant, 400, 0, kSplat});
  program.buffers.push_back({Kind::Variable, 3, 0, kBytes});
  program.buffers.push_back({Kind::Derived, 8});
  program.buffers.push_back({Kind::Joined, 283});
  program.buffers.push_back({Kind::Constant, 3, 280, kBytes, /*whole=*/7});
  program.buffers[0].whole = 7;
  program.results.push_back({{{3, 1}, ElementType::I8}, 5, /*graphBits=*/4});
  program.results.push_back({{{}, ElementType::I64}, 6, /*graphBits=*/48});
  program.arguments[0].name = "x";
  program.results[1].quantization = {{0.5, 2, 1e-9}, {-1, 0, 7}, /*axis=*/0};
  program.variables.push_back({{{1, 3}, ElementType::I8},
                               5,
                               0,
                               "état",
                               {{1, 2, 3}, {4, 5, 6}, /*axis=*/1}});
  Requirements &needs = program.kernels[0].requirements;
  tgp::forEachFeature(needs.features,
                      [](StringRef, auto &value) { value = 1; });
  needs.features.subgroupSize = 32;
  needs.features.sm = 0;
  needs.matrixUnit = {ElementType::I8, 8, 16, 32};
  needs.sharedBytes = 512;
  Dispatch &last = program.dispatches.back();
  last.grid = {2, 3, 4};
  last.offsets = {276, 0};
  last.loopIterations = 11;
  last.bytesMoved = 12;
  last.flops = uint64_t{1} << 40;
  program.setupCount = 1;
  program.segments = {{1, 2, 1, /*condition=*/0, 2, "the loop"}, {2, 3, 0}};
  return program;
}

static llvm::Expected<std::vector<Program>>
readAll(StringRef file, const WeightFinder &findWeights = {}) {
  auto copy = std::make_shared<std::string>(file);
  return catching([&] { return readPrograms({*copy, copy}, findWeights); });
}

static llvm::Expected<Program> read(StringRef file) {
  llvm::Expected<std::vector<Program>> programs = readAll(file);
  if (!programs)
    return programs.takeError();
  return programs->front();
}

static tgp::Header &headerOf(std::string &file) {
  return *reinterpret_cast<tgp::Header *>(&file[tgp::kMagic.size()]);
}

/// Makes the header agree with a description that was changed.
static std::string seal(std::string file) {
  tgp::Header &header = headerOf(file);
  header.fileBytes = file.size();
  header.descriptionChecksum =
      checksumOf({&file[tgp::kDescriptionStart], header.descriptionBytes});
  return file;
}

static auto refused(const std::string &fragment) {
  return failsWith(FailureKind::BadInput, fragment);
}

TEST(ProgramFile, KeepsEveryField) {
  Program wanted = everything(), got = must(read(fileOf(wanted)));
  auto same = [](const auto &first, const auto &second, auto fields) {
    return std::ranges::equal(first, second, {}, fields, fields);
  };
  auto ofPort = [](const Port &it) {
    return std::tie(it.spec, it.buffer, it.graphBits, it.name, it.quantization);
  };
  EXPECT_EQ(std::tie(got.name, got.target, got.setupCount, got.arenaBytes),
            std::tie(wanted.name, wanted.target, wanted.setupCount,
                     wanted.arenaBytes));
  EXPECT_TRUE(same(got.arguments, wanted.arguments, ofPort));
  EXPECT_TRUE(same(got.variables, wanted.variables, ofPort));
  EXPECT_TRUE(same(got.results, wanted.results, ofPort));
  EXPECT_TRUE(same(got.buffers, wanted.buffers, [](const Buffer &it) {
    return std::tuple(it.kind, it.bytes, it.offset,
                      StringRef(it.contents.data(), it.contents.size()),
                      it.whole);
  }));
  EXPECT_TRUE(same(got.kernels, wanted.kernels, [](const KernelBinary &it) {
    const Requirements &needs = it.requirements;
    return std::tie(it.key, it.spirv, it.bufferCount, it.constantCount,
                    needs.features, needs.matrixUnit, needs.localSize,
                    needs.sharedBytes, it.readCount);
  }));
  EXPECT_TRUE(same(got.dispatches, wanted.dispatches, [](const Dispatch &it) {
    return std::tie(it.kernel, it.constants, it.buffers, it.grid,
                    it.barrierBefore, it.loopIterations, it.location,
                    it.bytesMoved, it.flops, it.offsets);
  }));
  EXPECT_TRUE(same(got.segments, wanted.segments, [](const Segment &it) {
    return std::tie(it.begin, it.end, it.next, it.condition, it.otherwise,
                    it.location);
  }));
}

static Program withPtx() {
  return ptxChain({ptxKernel("a", {.maps = tensorMaps(), .resident = true}),
                   ptxKernel("b", {.startsEarly = true})});
}

TEST(ProgramFile, KeepsPtxInALaterVersion) {
  std::string spirv = fileOf(chain(1, 1)), ptx = fileOf(withPtx());
  EXPECT_EQ(headerOf(spirv).version, 1u);
  EXPECT_EQ(headerOf(ptx).version, 2u);
  auto fields = [](const KernelBinary &it) {
    return std::tie(it.ptx.text, it.ptx.maps, it.ptx.resident,
                    it.ptx.startsEarly, it.requirements.features);
  };
  EXPECT_TRUE(std::ranges::equal(must(read(ptx)).kernels, withPtx().kernels, {},
                                 fields, fields));
}

TEST(ProgramFile, KeepsOffsetsInALaterVersion) {
  std::string file = fileOf(everything());
  EXPECT_EQ(headerOf(file).version, 3u);
  headerOf(file).version = 1;
  EXPECT_THAT(outcome(read(file)), refused("those of version 3"));
}

TEST(ProgramFile, ChecksTensorMapsFromTheirOffsets) {
  auto withOffset = [](uint64_t offset) {
    Program program = withPtx();
    program.dispatches[0].offsets = {0, offset};
    return outcome(read(fileOf(program)));
  };
  EXPECT_EQ(withOffset(64), "ok") << "the map ends with its buffer";
  EXPECT_THAT(withOffset(80), refused("ends past its buffer"));
  EXPECT_THAT(withOffset(8), refused("not aligned"));
}

TEST(ProgramFile, ChecksTensorMaps) {
  // The first is tiled, and the second has corners.
  std::pair<void (*)(TensorMap *), const char *> faults[] = {
      {[](TensorMap *m) { m->buffer = 2; }, "names no buffer"},
      {[](TensorMap *m) { m->elementBytes = 3; }, "1, 2, 4 or 8"},
      {[](TensorMap *m) { m->extents[1] = 0; }, "is empty"},
      {[](TensorMap *m) { m->extents.resize(6, 1); }, "over 5 axes"},
      {[](TensorMap *m) { m->strides.clear(); }, "match its rank"},
      {[](TensorMap *m) { m->steps.clear(); }, "match its rank"},
      {[](TensorMap *m) { m->steps[1] = 9; }, "outside 1 to 8"},
      {[](TensorMap *m) { m->box[1] = 257; }, "1 to 256 long"},
      {[](TensorMap *m) { m->box[0] = 6; }, "16 bytes"},
      {[](TensorMap *m) { m->offset = 8; }, "16 bytes"},
      {[](TensorMap *m) { m->strides[0] = 40; }, "16 bytes"},
      {[](TensorMap *m) { m->swizzle = 96; }, "swizzle"},
      {[](TensorMap *m) { m->box[0] = 12; }, "shorter than its rows"},
      {[](TensorMap *m) { m->offset = 96; }, "ends past its buffer"},
      {[](TensorMap *m) { m[1].upperCorner.clear(); }, "corners do not match"},
      {[](TensorMap *m) { m[1].box[1] = 1025; }, "1024 pixels"},
      {[](TensorMap *m) { m[1].lowerCorner[0] = -129; }, "too far out"},
      {[](TensorMap *m) { m[1].upperCorner[0] = -4; }, "no pixel between"},
  };
  for (auto [spoil, message] : faults) {
    Program program = withPtx();
    spoil(program.kernels[0].ptx.maps.data());
    EXPECT_THAT(outcome(read(fileOf(program))), refused(message));
  }
  Program program = withPtx();
  program.kernels[0].ptx.maps[0].offset = 80;
  EXPECT_EQ(outcome(read(fileOf(program))), "ok") << "it ends with its buffer";
  program.kernels[1].ptx.text[1] = 0;
  EXPECT_THAT(outcome(read(fileOf(program))), refused("kernel 1 is not PTX"));
}

TEST(ProgramFile, LeavesWeightsInPlaceAndAligned) {
  std::string file = fileOf(everything());
  Program program = readPrograms({file}).front();
  for (size_t buffer : {4, 5, 8})
    EXPECT_EQ((program.buffers[buffer].contents.data() - file.data()) % 256, 0);
  EXPECT_EQ(program.buffers[8].contents.data() + 3, file.data() + file.size());
}

/// Two functions, with equal weights at different addresses.
static std::vector<Program> twoFunctions() {
  static Words first = countFrom(1000, 100), second = first;
  return {derived("f", asBytes(first), 1), derived("g", asBytes(second), 2)};
}

TEST(ProgramFile, HoldsSeveralFunctionsAndEqualWeightsOnce) {
  std::vector<Program> wanted = twoFunctions();
  std::string file = fileOf(wanted);
  EXPECT_EQ(headerOf(file).version, 4u);
  Bytes weight = wanted[0].buffers[0].contents;
  EXPECT_EQ(StringRef(file).count({weight.data(), weight.size()}), 1u);
  std::vector<Program> got = must(readAll(file));
  ASSERT_EQ(got.size(), 2u);
  EXPECT_EQ(got[1].signature(), "g()");
  EXPECT_TRUE(std::ranges::equal(got[1].buffers[0].contents, weight));

  wanted[1].name = "f";
  EXPECT_THAT(outcome(read(fileOf(wanted))), refused("it has f() twice"));
}

TEST(ProgramFile, LeavesWeightsInOtherFilesAndChecksThem) {
  std::string other = "header" + std::string(400, 'w');
  Program program = derived("f", Bytes(other).subspan(6), 1);
  std::array<WeightFile, 2> outside{{{"unused", kBytes}, {"w", other}}};
  std::string file = fileOf({&program, 1}, outside);
  EXPECT_EQ(headerOf(file).version, 4u);
  EXPECT_EQ(file.find("wwww"), std::string::npos);

  auto findWeights = [&](const std::string &name) {
    EXPECT_EQ(name, "w");
    return HeldBytes{other};
  };
  EXPECT_EQ(must(readAll(file, findWeights))[0].buffers[0].contents.data(),
            &other[6]);
  EXPECT_THAT(outcome(readAll(file)), refused("weights are in w"));
  other.back() = '?';
  EXPECT_THAT(outcome(readAll(file, findWeights)), refused("w has changed"));
  other.pop_back();
  EXPECT_THAT(outcome(readAll(file, findWeights)), refused("w is shorter"));
}

TEST(ProgramFile, RefusesEveryFlipCutAndAddition) {
  for (const std::string &good :
       {fileOf(everything()), fileOf(chain(1, 1)), fileOf(twoFunctions())}) {
    for (size_t at = 0; at < good.size(); ++at) {
      std::string flipped = good;
      flipped[at] ^= 1 << at % 8;
      ASSERT_THAT(outcome(read(flipped)), refused("")) << at;
      ASSERT_THAT(outcome(read(good.substr(0, at))), refused("")) << at;
    }
    EXPECT_THAT(outcome(read(good + '\0')), refused("bytes, but it has"));
    EXPECT_THAT(outcome(read(seal(good + '\0'))), refused("goes on after"));
  }
}

TEST(ProgramFile, NamesWhatANewerReleaseWrote) {
  std::string good = fileOf(everything());
  for (const auto &[known, unknown] :
       {std::pair<std::string, std::string>{"spirv", "cubin"},
        {"narrow_stores", "future_stores"},
        {"i48", "i96"}}) {
    std::string file = good;
    file.replace(file.find(known), known.size(), unknown);
    EXPECT_THAT(outcome(read(seal(file))),
                testing::AllOf(refused("newer"), refused(unknown)));
  }
  headerOf(good).version = tgp::kVersion + 1;
  EXPECT_THAT(outcome(read(good)),
              refused("newer tosa-gpu: it has format version"));
}

TEST(ProgramFile, ChecksEveryIndexAndSize) {
  std::pair<void (*)(Program &), const char *> faults[] = {
      {[](Program &p) { p.buffers[1].bytes = 0; }, "buffer 1 is empty"},
      {[](Program &p) { p.buffers[4].bytes = uint64_t{1} << 40; }, "too large"},
      {[](Program &p) { p.buffers[4].contents = {}; }, "has no contents"},
      {[](Program &p) { p.buffers[6].contents = kSplat; }, "must not have"},
      {[](Program &p) { p.buffers[4].bytes = 2; }, "no multiple"},
      {[](Program &p) { p.buffers[1].offset = 4; }, "not aligned"},
      {[](Program &p) { p.buffers[1].offset = -256; }, "past the arena"},
      {[](Program &p) { p.buffers[6].whole = 7; }, "cannot be a part"},
      {[](Program &p) { p.buffers[8].whole = 9; }, "no joined buffer"},
      {[](Program &p) { p.buffers[8].whole = 8; }, "no joined buffer"},
      {[](Program &p) { ++p.buffers[8].offset; }, "past its whole"},
      {[](Program &p) { ++p.buffers[7].bytes; }, "from its parts"},
      {[](Program &p) { --p.arenaBytes; }, "past the arena"},
      {[](Program &p) { p.results[0].buffer = 9; }, "result 0 names no buffer"},
      {[](Program &p) { p.results[0].spec.shape.resize(65, 1); }, "dimensions"},
      {[](Program &p) { p.results[0].spec.shape = {71}; }, "differs in size"},
      {[](Program &p) { p.results[0].spec.shape.assign(6, 1 << 30); },
       "is too large"},
      {[](Program &p) {
         p.results[0].spec.shape = {1 << 30, 1 << 30, 1 << 30, 0};
       },
       "is too large"},
      {[](Program &p) { p.arguments[0].buffer = 1; }, "no buffer of its own"},
      {[](Program &p) { p.arguments.push_back(port(70, 0)); },
       "argument 1 has no"},
      {[](Program &p) { p.variables.push_back(p.variables[0]); },
       "variable 1 has no"},
      {[](Program &p) { p.variables[0].buffer = 8; }, "variable 0 has no"},
      {[](Program &p) { p.variables[0].quantization.axis = 2; },
       "each channel"},
      {[](Program &p) { p.variables[0].quantization.zeroPoints = {1}; },
       "each channel"},
      {[](Program &p) { p.kernels[0].readCount = 3; }, "reads more"},
      {[](Program &p) { p.kernels[0].spirv[0] = 0; }, "not SPIR-V"},
      {[](Program &p) { p.kernels[0].bufferCount = 17; }, "too many"},
      {[](Program &p) { p.kernels[0].requirements.localSize = 0; },
       "no threads"},
      {[](Program &p) { p.dispatches[0].kernel = 1; }, "names no kernel"},
      {[](Program &p) { p.dispatches[0].constants.pop_back(); },
       "what it takes"},
      {[](Program &p) { p.dispatches[0].buffers.pop_back(); }, "what it takes"},
      {[](Program &p) { p.dispatches[0].buffers[0] = 9; }, "names no buffer"},
      {[](Program &p) { p.dispatches[2].offsets.pop_back(); },
       "an offset for each"},
      {[](Program &p) { p.dispatches[2].offsets[0] = 2; }, "not aligned"},
      {[](Program &p) { p.dispatches[2].offsets[0] = 280; }, "past its buffer"},
      {[](Program &p) { p.dispatches[2].offsets[1] = -4; }, "past its buffer"},
      {[](Program &p) { p.dispatches[0].grid[2] = 0; }, "empty grid"},
      {[](Program &p) { p.setupCount = 4; }, "the setup has more"},
      {[](Program &p) { p.segments[1].end = 1; }, "names no dispatches"},
      {[](Program &p) { p.segments[1].end = 4; }, "names no dispatches"},
      {[](Program &p) { p.segments[1].next = 3; }, "leads to no segment"},
      {[](Program &p) { p.segments[0].otherwise = 3; }, "leads to no segment"},
      {[](Program &p) { p.segments[0].condition = 9; }, "names no buffer"},
      {[](Program &p) { p.segments[0].condition.reset(); }, "has no condition"},
  };
  for (auto [spoil, message] : faults) {
    Program program = everything();
    spoil(program);
    EXPECT_THAT(outcome(read(fileOf(program))), refused(message));
  }
}

TEST(ProgramFile, DoesNotExpandPartsThatOverlap) {
  flatbuffers::FlatBufferBuilder out;
  tgp::Extents grid(1, 1, 1);
  Words constants(10'000);
  std::vector dispatches(10'000, tgp::CreateDispatchDirect(out, 0, &constants,
                                                           &constants, &grid,
                                                           false, 0, ""));
  // One empty list serves as all the others.
  flatbuffers::uoffset_t none = out.CreateVector(Words()).o;
  auto name = out.CreateString("");
  out.Finish(tgp::CreateProgram(out, name, name, none, none, none, none,
                                out.CreateVector(dispatches), 0, none));

  std::string file = fileOf(Program()).substr(0, tgp::kDescriptionStart);
  file.append(out.GetBufferPointer(), out.GetBufferPointer() + out.GetSize());
  headerOf(file).descriptionBytes = out.GetSize();
  EXPECT_THAT(outcome(read(seal(file))), refused("overlap"));
}
