//===- KernelKeyTest.cpp - Every variant, and keys as values --------------===//

#include "Kernels/KernelKey.h"
#include "Convergence.h"
#include "KernelIR/IR.h"
#include "Variants.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <gmock/gmock.h>
#include <spirv/unified1/spirv.hpp11>

#include <random>
#include <set>

using namespace tosagpu;
using testing::HasSubstr;

namespace {

/// The operands of each instruction `op` in a module.
std::vector<llvm::ArrayRef<uint32_t>> find(llvm::ArrayRef<uint32_t> module,
                                           spv::Op op) {
  std::vector<llvm::ArrayRef<uint32_t>> found;
  for (module = module.drop_front(5); !module.empty();) {
    uint32_t length = module[0] >> spv::WordCountShift;
    if ((module[0] & spv::OpCodeMask) == llvm::to_underlying(op))
      found.push_back(module.slice(1, length - 1));
    module = module.drop_front(length);
  }
  return found;
}

/// Whether spirv-val accepts all of `modules`. It prints its complaints.
bool validate(llvm::ArrayRef<KernelBinary> modules) {
  llvm::SmallString<128> folder;
  EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("variants", folder));
  for (auto [i, binary] : llvm::enumerate(modules)) {
    std::error_code error;
    llvm::raw_fd_ostream file((folder + "/" + llvm::Twine(i) + ".spv").str(),
                              error);
    file.write(reinterpret_cast<const char *>(binary.spirv.data()),
               binary.spirv.size() * 4);
  }
  int status = llvm::sys::ExecuteAndWait(
      TOSAGPU_SPIRV_VAL, {"spirv-val", "--target-env", "vulkan1.2", folder});
  EXPECT_FALSE(llvm::sys::fs::remove_directories(folder));
  return status == 0;
}

const std::vector<KernelBinary> &everyBinary() {
  static const std::vector<KernelBinary> binaries = [] {
    std::vector<KernelBinary> all;
    for (const KernelKey &key : variantsInSpirv())
      all.push_back(key.assemble());
    return all;
  }();
  return binaries;
}

std::string complaintAbout(llvm::StringRef text) {
  return llvm::toString(KernelKey::parse(text).takeError());
}

TEST(EveryVariant, CoversEachFamily) {
  llvm::StringSet<> families;
  for (const KernelKey &key : everyVariant())
    families.insert(key.familyName());
  // A merged kernel is made of others.
  families.insert(MergedKey::kFamily);
  EXPECT_EQ(families.size(), std::variant_size_v<KernelKey::Family>);
}

TEST(EveryVariant, PassesTheValidator) { EXPECT_TRUE(validate(everyBinary())); }

TEST(EveryVariant, TheValidatorCanFail) {
  KernelBinary broken = everyBinary().front();
  broken.spirv.pop_back();
  EXPECT_FALSE(validate({everyBinary().back(), broken, everyBinary().back()}));
}

TEST(EveryVariant, DeclaresItsConstantsBuffersAndLocalSize) {
  for (auto [key, binary] : llvm::zip_equal(variantsInSpirv(), everyBinary())) {
    SCOPED_TRACE(binary.key);
    std::vector<uint32_t> ids;
    for (llvm::ArrayRef<uint32_t> operands :
         find(binary.spirv, spv::Op::OpDecorate))
      if (operands[1] == llvm::to_underlying(spv::Decoration::SpecId))
        ids.push_back(operands[2]);
    EXPECT_THAT(ids, testing::ElementsAreArray(
                         llvm::to_vector(llvm::seq(key.specConstantCount()))));
    EXPECT_EQ(find(binary.spirv, spv::Op::OpSpecConstant).size(), ids.size());
    EXPECT_EQ(binary.bufferCount, key.buffers().total());

    llvm::ArrayRef<uint32_t> mode =
        find(binary.spirv, spv::Op::OpExecutionMode).front();
    EXPECT_THAT(
        mode.drop_front().vec(),
        testing::ElementsAre(llvm::to_underlying(spv::ExecutionMode::LocalSize),
                             key.localSize(), 1, 1));
  }
}

TEST(EveryVariant, NeedsNothingOptionalWithoutFeatures) {
  using enum spv::Capability;
  std::set<spv::Capability> used;
  for (const KernelBinary &binary : everyBinary())
    if (binary.requirements.features == Features())
      for (llvm::ArrayRef<uint32_t> operands :
           find(binary.spirv, spv::Op::OpCapability))
        used.insert(static_cast<spv::Capability>(operands[0]));
  EXPECT_THAT(used, testing::UnorderedElementsAre(
                        Shader, PhysicalStorageBufferAddresses,
                        SignedZeroInfNanPreserve));
}

TEST(EveryVariant, ReachesItsBarriersWithAllThreads) {
  for (const KernelKey &key : everyVariant())
    EXPECT_TRUE(ir::isConvergent(key.build())) << key.str();
}

TEST(KernelKey, ItsTextGivesTheSameKernel) {
  auto codeOf = [](const KernelKey &key) {
    std::string text;
    llvm::raw_string_ostream os(text);
    ir::print(os, key.build(), key.str());
    return text;
  };
  for (const KernelKey &key : everyVariant()) {
    llvm::Expected<KernelKey> parsed = KernelKey::parse(key.str());
    ASSERT_TRUE(!!parsed) << key.str() << ": " << toString(parsed.takeError());
    EXPECT_TRUE(codeOf(*parsed) == codeOf(key)) << key.str();
  }
}

TEST(KernelKey, PrintsOnlyUnusualOptions) {
  KernelKey key{CastKey{ElementType::F32, ElementType::F16, {.line = 8}},
                {.half = true}};
  EXPECT_EQ(key.str(),
            "cast<from = f32, to = f16, line = 8, workgroup = 128, half>");
}

TEST(KernelKey, EachVariantHasItsOwnText) {
  llvm::StringSet<> distinct;
  for (const KernelKey &key : everyVariant())
    EXPECT_TRUE(distinct.insert(key.str()).second) << key.str();
}

TEST(KernelKey, ExplainsBadText) {
  EXPECT_THAT(complaintAbout("blur<line = 4>"),
              HasSubstr("unknown kernel family 'blur'"));
  EXPECT_THAT(complaintAbout("cast<from = f32, line = 4, workgroup = 128>"),
              HasSubstr("'to' is missing"));
  EXPECT_THAT(
      complaintAbout("cast<from = f32, to = f64, line = 4, workgroup = 128>"),
      HasSubstr("'to' cannot be 'f64'"));
  EXPECT_THAT(
      complaintAbout(
          "cast<from = f32, to = f16, line = 4, workgroup = 128, fast>"),
      HasSubstr("no field 'fast'"));
  EXPECT_THAT(
      complaintAbout("cast<from = f32, to = f16, line = 3, workgroup = 128>"),
      HasSubstr("powers of two"));
}

TEST(KernelKey, ASampleOfFusedKeysPassesTheValidator) {
  std::vector<KernelBinary> fused;
  for (const KernelKey &key : fusedSample(variantsInSpirv()))
    fused.push_back(key.assemble());
  EXPECT_GT(fused.size(), 40u);
  EXPECT_TRUE(validate(fused));
}

/// A key in a file may have been edited. Whatever parses must assemble.
TEST(KernelKey, AnyAcceptedEditAssembles) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  std::map<llvm::StringRef, std::vector<std::string>> byFamily;
  for (const KernelKey &key : variantsInSpirv())
    byFamily[key.familyName()].push_back(key.str());

  std::vector<KernelBinary> accepted;
  for (const auto &[family, texts] : byFamily) {
    for (int trial = 0; trial < 150; ++trial) {
      std::string text = texts[random() % texts.size()];
      size_t start = text.find("= ", random() % text.size());
      if (start == std::string::npos)
        continue;
      start += 2;
      constexpr const char *kValues[] = {"0",  "1",  "2",   "3",   "4",
                                         "8",  "16", "64",  "256", "4294967295",
                                         "i1", "i8", "i64", "f16", "each"};
      text.replace(start, text.find_first_of(",>", start) - start,
                   kValues[random() % std::size(kValues)]);
      if (std::optional<KernelKey> key =
              llvm::expectedToOptional(KernelKey::parse(text)))
        accepted.push_back(key->assemble());
    }
  }
  EXPECT_GT(accepted.size(), 50u);
  EXPECT_TRUE(validate(accepted));
}

} // namespace
