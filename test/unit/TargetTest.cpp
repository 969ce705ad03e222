//===- TargetTest.cpp - Device descriptions and their limits --------------===//

#include "Outcomes.h"
#include "Program/Limits.h"
#include "Program/Program.h"
#include "Support/TargetFile.h"

using namespace tosagpu;
using namespace tosagpu::test;
using testing::HasSubstr;
using Reason = Refusal::Reason;
namespace json = llvm::json;

static Target bigTarget() {
  return {.name = "big",
          .features = {.roundToEven = true,
                       .half = true,
                       .halfSubnormals = true,
                       .narrowStores = true,
                       .subgroupSize = 32},
          .matrixUnits = {{ElementType::F16, 16, 8, 16},
                          {ElementType::I8, 16, 16, 32}},
          .maxWorkgroupSize = 1024,
          .maxSharedBytes = 49152,
          .maxGrid = {2147483647, 65535, 65536},
          .maxAllocationBytes = uint64_t{80} << 30,
          .maxLoopIterations = 65535,
          .computeUnits = 132};
}

static llvm::Expected<Target> loadText(llvm::StringRef text) {
  return loadTarget(Scratch().write("target.json", text));
}

static llvm::Expected<Target> load(const json::Value &value) {
  return loadText(llvm::formatv("{0}", value).str());
}

TEST(Target, SurvivesJSON) {
  EXPECT_EQ(must(load(toJSON(bigTarget()))), bigTarget());
  EXPECT_EQ(must(load(toJSON(Target()))), must(loadTarget("baseline")));
}

TEST(Target, TakesTheFirstOfAList) {
  EXPECT_EQ(must(load(json::Array{toJSON(bigTarget()), toJSON(Target())})),
            bigTarget());
}

TEST(Target, NamesTheFaultyField) {
  struct {
    const char *from, *to, *complaint;
  } const edits[] = {
      {"\"format_version\":1", "\"format_version\":2",
       "'format_version' is newer"},
      {"\"half\":true", "\"half\":1", "'features.half' must be true or false"},
      {"\"half\":true", "\"half\":false", "must be false without 'half'"},
      {"\"subgroup_size\":32", "\"subgroup_size\":0",
       "'matrix_units' must be empty"},
      {"\"half\":true", "\"half\":true,\"halve\":true",
       "'features.halve' is not a known field"},
      {"\"half\":true,", "", "'features.half' is missing"},
      {"\"subgroup_size\":32", "\"subgroup_size\":24", "a power of two"},
      {"\"subgroup_size\":32", "\"subgroup_size\":4294967328",
       "'features.subgroup_size'"},
      {"\"k\":32", "\"k\":0", "'matrix_units[1].k'"},
      {"\"i8\"", "\"f32\"", "'matrix_units[1].operand'"},
      {"1024", "64", "'max_workgroup_size' must be an integer from 128"},
      {"49152", "-49152", "'max_shared_bytes'"},
      {"49152", "49152.5", "'max_shared_bytes'"},
      {",65536]", "]", "'max_grid' must have three elements"},
      {",65536]", ",9]", "'max_grid[2]'"},
      {"132", "0", "'compute_units'"},
      {"\"big\"", "7", "'name' must be a string"}};
  for (auto [from, to, complaint] : edits) {
    std::string text = llvm::formatv("{0}", toJSON(bigTarget()));
    ASSERT_THAT(text, HasSubstr(from));
    text.replace(text.find(from), strlen(from), to);
    EXPECT_THAT(outcome(loadText(text)),
                failsWith(FailureKind::BadInput, complaint));
  }
}

TEST(Target, RefusesWhatIsNoDescription) {
  EXPECT_THAT(outcome(loadText("{")), failsWith(FailureKind::BadInput, "JSON"));
  EXPECT_THAT(outcome(loadText("[]")),
              failsWith(FailureKind::BadInput, "must be an object"));
  EXPECT_THAT(outcome(loadText(std::string(1 << 20, '['))),
              failsWith(FailureKind::BadInput, "too large"));
  EXPECT_THAT(outcome(loadTarget("basline")),
              failsWith(FailureKind::BadInput, "neither 'baseline'"));
}

TEST(Target, DescribesCudaOnlyWhereItIsUsed) {
  EXPECT_EQ(must(loadTarget("sm_80")).features.sm, kAmpere);
  Target card = must(loadTarget("sm_90a"));
  EXPECT_FALSE(card.residentGrids);
  card.residentGrids = true;
  EXPECT_EQ(must(load(toJSON(card))), card);
  EXPECT_THAT(llvm::formatv("{0}", toJSON(bigTarget())).str(),
              testing::Not(testing::ContainsRegex("\"sm\"|resident")));

  std::pair<void (*)(Target &), const char *> faults[] = {
      {[](Target &t) { t.features.sm = 86; }, "'features.sm' must be 80 or 90"},
      {[](Target &t) { t.features.subgroupSize = 64; }, "subgroups of 32"},
      {[](Target &t) { t.matrixUnits[0].n = 8; }, "must be 16x16x16"},
      {[](Target &t) { t.matrixUnits[1].operand = ElementType::F32; },
       "must be 16x16x16"}};
  for (auto [spoil, complaint] : faults) {
    Target target = card;
    spoil(target);
    EXPECT_THAT(outcome(load(toJSON(target))),
                failsWith(FailureKind::BadInput, complaint));
  }
}

TEST(Limits, AdmitTheLimitAndRefuseOneMore) {
  Target target = bigTarget();
  EXPECT_FALSE(checkKernel({.localSize = 1024, .sharedBytes = 49152}, target));
  EXPECT_EQ(checkKernel({.localSize = 1025}, target),
            (Refusal{Reason::WorkgroupSize, 1025, 1024}));
  EXPECT_EQ(checkKernel({.sharedBytes = 49153}, target),
            (Refusal{Reason::SharedMemory, 49153, 49152}));

  EXPECT_FALSE(checkDispatch(target.maxGrid, 65535, target));
  EXPECT_EQ(checkDispatch({1, 65536, 1}, 0, target),
            (Refusal{Reason::Grid, 65536, 65535, "y"}));
  EXPECT_EQ(checkDispatch({1, 1, 1}, 65536, target),
            (Refusal{Reason::LoopIterations, 65536, 65535}));
  EXPECT_FALSE(checkDispatch({1, 1, 1}, UINT64_MAX, Target()));

  uint64_t most = target.maxAllocationBytes - kReadSlack;
  EXPECT_FALSE(checkAllocation(most, "it", target));
  EXPECT_TRUE(checkAllocation(most + 1, "it", target));
  EXPECT_TRUE(checkAllocation(UINT64_MAX, "it", target));
}

TEST(Limits, NameWhatIsMissing) {
  auto refusal = [](const Requirements &needs, const Target &target) {
    std::optional<Refusal> refusal = checkKernel(needs, target);
    return refusal ? refusal->message() : "accepted";
  };
  Target big = bigTarget();
  EXPECT_EQ(refusal({big.features, big.matrixUnits[1]}, big), "accepted");
  EXPECT_THAT(refusal({{.roundToEven = true}}, {}), HasSubstr("round_to_even"));
  EXPECT_THAT(refusal({{.half = true}}, {}), HasSubstr("f16"));
  EXPECT_THAT(refusal({{.halfSubnormals = true}}, {}), HasSubstr("subnormals"));
  EXPECT_THAT(refusal({{.narrowStores = true}}, {}),
              HasSubstr("narrow_stores"));
  EXPECT_THAT(refusal({{.subgroupSize = 8}}, big), HasSubstr("subgroups of 8"));
  EXPECT_THAT(refusal({{}, MatrixUnit{ElementType::F16, 8, 8, 8}}, big),
              HasSubstr("8x8x8 f16 matrix unit"));
}

TEST(Limits, NameTheDispatchOfAProgram) {
  Program program{
      .kernels = {{.key = "wide", .requirements = {.localSize = 256}}},
      .dispatches = {{.location = "model.mlir:3:8"}}};
  EXPECT_EQ(outcome([&] { checkProgram(program, bigTarget()); }), "ok");
  EXPECT_THAT(outcome([&] { checkProgram(program, Target()); }),
              failsWith(FailureKind::Unsupported, "model.mlir:3:8: wide"));
  program.arenaBytes = uint64_t{1} << 38;
  EXPECT_THAT(outcome([&] { checkProgram(program, bigTarget()); }),
              failsWith(FailureKind::Unsupported, "the arena"));
}
