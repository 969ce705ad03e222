//===- PtxTest.cpp - Every variant as PTX ---------------------------------===//

#include "Ptx/Ptx.h"
#include "KernelIR/Builder.h"
#include "Variants.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

#include <gmock/gmock.h>

using namespace tosagpu;
using testing::HasSubstr;
using testing::StartsWith;

namespace {

ptx::Function lower(const KernelKey &key, const std::string &name = "kernel") {
  return ptx::lower(key.build(),
                    std::vector<uint32_t>(key.specConstantCount(), 48), name);
}

std::string textOf(llvm::StringRef key) {
  return ptx::print(lower(llvm::cantFail(KernelKey::parse(key))));
}

/// Whether ptxas accepts `module`. It prints its complaints.
bool assembles(llvm::StringRef module, llvm::StringRef architecture) {
  llvm::SmallString<128> path;
  int file = 0;
  EXPECT_FALSE(
      llvm::sys::fs::createTemporaryFile("variants", "ptx", file, path));
  llvm::FileRemover remover(path);
  llvm::raw_fd_ostream(file, /*shouldClose=*/true) << module;
  return llvm::sys::ExecuteAndWait(TOSAGPU_PTXAS,
                                   {"ptxas", "-O0", "-arch", architecture, "-o",
                                    "/dev/null", path}) == 0;
}

/// Code for sm_80 must also assemble for later cards.
void expectToAssemble(llvm::ArrayRef<KernelKey> keys) {
  for (uint32_t sm : {kAmpere, kHopper}) {
    std::vector<ptx::Function> functions;
    for (const KernelKey &key : keys)
      if (key.features.sm == sm)
        functions.push_back(lower(key, key.familyName().str() + "_" +
                                           std::to_string(functions.size())));
    for (llvm::ArrayRef<ptx::Function> rest = functions; !rest.empty();) {
      llvm::ArrayRef<ptx::Function> some = rest.take_front(32);
      rest = rest.drop_front(some.size());
      std::string module = ptx::print(some);
      ASSERT_TRUE(sm == kHopper || assembles(module, "sm_80")) << some[0].name;
      ASSERT_TRUE(assembles(module, "sm_90a")) << some[0].name;
    }
  }
}

TEST(Ptx, EveryVariantAssembles) {
  std::vector<KernelKey> keys = variantsInPtx();
  EXPECT_GT(keys.size(), 500u);
  expectToAssemble(keys);
}

TEST(Ptx, ASampleOfFusedKeysAssembles) {
  std::vector<KernelKey> keys = fusedSample(variantsInPtx());
  EXPECT_GT(keys.size(), 40u);
  expectToAssemble(keys);
}

TEST(Ptx, TheAssemblerCanFail) {
  ptx::Function function = lower({CastKey{ElementType::F32, ElementType::I8}});
  EXPECT_TRUE(assembles(ptx::print(function), "sm_80"));
  function.parameters = 1;
  EXPECT_FALSE(assembles(ptx::print(function), "sm_80"));
}

TEST(Ptx, TheHeaderFollowsFromTheInstructions) {
  EXPECT_THAT(
      textOf("cast<from = f16, to = f32, line = 8, workgroup = 128, half, "
             "half_subnormals>"),
      StartsWith(".version 6.3\n.target sm_75\n"));
  EXPECT_THAT(
      textOf("cast<from = f32, to = f16, line = 8, workgroup = 128, half, "
             "half_subnormals>"),
      testing::AllOf(StartsWith(".version 7.0\n.target sm_80\n"),
                     HasSubstr("cvt.rn.f16x2.f32"),
                     HasSubstr("ld.global.nc.v4.b32")));
}

TEST(Ptx, ProductsUseTensorCores) {
  std::string tile =
      ", tile_m = 32, tile_n = 32, tile_k = 32, workers_m = 2, workers_n = 2, "
      "workgroup = 128, unit_m = 16, unit_n = 16, half, subgroup = 32";
  EXPECT_THAT(textOf("matmul<input = f16, output = f32, line = 8, unit_k = 16" +
                     tile + ">"),
              testing::AllOf(HasSubstr("m16n8k16.row.col.f32.f16.f16.f32"),
                             HasSubstr("ldmatrix.sync.aligned.m8n8.x4.trans")));
  EXPECT_THAT(textOf("matmul<input = i8, output = i32, line = 16, unit_k = 32" +
                     tile + ">"),
              HasSubstr("m16n8k32.row.col.s32.s8.s8.s32"));
}

/// The two words that `thread` stores. The kernel may have only cheap integer
/// arithmetic.
std::vector<uint32_t> storedBy(const ptx::Function &function, uint32_t thread) {
  std::map<uint32_t, uint32_t> words;
  auto read = [&](const ptx::Operand &operand) {
    if (const auto *reg = std::get_if<ptx::Register>(&operand))
      return words[reg->number];
    const auto *number = std::get_if<ptx::Immediate>(&operand);
    return number ? number->bits : thread;
  };
  auto compute = [&](const ptx::Arithmetic &inst) -> uint32_t {
    uint64_t a = read(inst.operands[0]), b = read(inst.operands[1]);
    using namespace ptx::arithmetic;
    if (inst.op == kMulAdd)
      return a * b + read(inst.operands[2]);
    for (auto [op, result] : {std::pair{kAdd, a + b},
                              {kSub, a - b},
                              {kMulHigh, a * b >> 32},
                              {kAnd, a & b},
                              {kShiftRight, a >> b % 32}})
      if (inst.op == op)
        return result;
    ADD_FAILURE() << "an expensive instruction";
    return 0;
  };
  for (const ptx::Instruction &inst : function.body) {
    const auto *move = std::get_if<ptx::Move>(&inst.what);
    const auto *arithmetic = std::get_if<ptx::Arithmetic>(&inst.what);
    const auto *access = std::get_if<ptx::Memory>(&inst.what);
    if (move && move->type == ptx::Type::B32)
      words[std::get<ptx::Register>(move->to).number] = read(move->from);
    else if (arithmetic && arithmetic->result.type == ptx::Type::B32)
      words[arithmetic->result.number] = compute(*arithmetic);
    else if (access && access->op == ptx::memory::kStore)
      return {read(access->values[0]), read(access->values[1])};
  }
  return {};
}

TEST(Ptx, DividesByConstantsExactlyWithoutADivision) {
  ir::Builder k({.sm = kAmpere}, 1, {0, 1});
  ir::Value constant = k.constant();
  k.store(0, k.u32(0), {k.threadId() / constant, k.threadId() % constant});
  ir::Kernel kernel = std::move(k).finish();
  for (uint32_t divisor : {1u, 2u, 3u, 7u, 14u, 56u, 64u, 197u, 641u, 65537u,
                           1u << 31, (1u << 31) + 1, ~0u}) {
    ptx::Function function = ptx::lower(kernel, divisor, "kernel");
    uint32_t last = ~0u / divisor * divisor;
    for (uint32_t x : {0u, divisor - 1, divisor, 1u << 31, last - 1, last, ~0u})
      EXPECT_THAT(storedBy(function, x),
                  testing::ElementsAre(x / divisor, x % divisor))
          << x << " / " << divisor;
  }
}

TEST(Ptx, AKeyIsRefusedWhatPtxCannotDo) {
  auto complaint = [](const std::string &fields) {
    return llvm::toString(
        KernelKey::parse("matmul<input = f16, output = f32, line = 8, tile_m = "
                         "32, tile_n = 32, tile_k = 32, workers_m = 2, "
                         "workers_n = 2, workgroup = 128, unit_m = 16, unit_n "
                         "= 16, half, subgroup = 32, " +
                         fields + ">")
            .takeError());
  };
  std::string copied = "unit_k = 16, delivery = async_copy, stages = 3";
  EXPECT_EQ(complaint(copied + ", sm = 80"), "");
  EXPECT_THAT(complaint(copied), HasSubstr("no asynchronous copies"));
  EXPECT_THAT(complaint(copied + ", sm = 80, alignment_k = 4"),
              HasSubstr("aligned to 16 bytes"));
  EXPECT_THAT(complaint(copied + ", sm = 80, weight = f8E4M3FN"),
              HasSubstr("cannot convert"));
  EXPECT_THAT(complaint("unit_k = 8, sm = 80"), HasSubstr("no matrix unit"));
}

TEST(Ptx, ACommentStaysOnItsLine) {
  ptx::Function function{.name = "kernel",
                         .body = {{ptx::Comment{"a\ntrap;"}}}};
  EXPECT_THAT(ptx::print(function), HasSubstr("// a\\ntrap;\n"));
}

} // namespace
