//===- KernelIRTest.cpp - The builder and its analyses --------------------===//

#include "Convergence.h"
#include "KernelIR/Builder.h"
#include "KernelIR/IR.h"
#include "Spirv/Spirv.h"

#include <gtest/gtest.h>

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

Kernel kernelOf(llvm::function_ref<void(Builder &)> body) {
  Builder k({}, /*localSize=*/64, {1, 1});
  body(k);
  return std::move(k).finish();
}

TEST(Builder, GivesTheSameBytesInAnyOrderOfEvaluation) {
  Kernel leftFirst = kernelOf([](Builder &k) {
    Value left = k.threadId() * 3, right = k.workgroupId() + 5;
    k.store(1, k.u32(0), {left ^ right});
  });
  Kernel rightFirst = kernelOf([](Builder &k) {
    Value right = k.workgroupId() + 5, left = k.threadId() * 3;
    k.store(1, k.u32(0), {left ^ right});
  });
  EXPECT_EQ(writeSpirv(leftFirst), writeSpirv(rightFirst));
}

TEST(Liveness, KeepsWhatALoopUsesThroughAllOfIt) {
  Kernel kernel = kernelOf([](Builder &k) {
    Value steps = k.constant() * 2;
    Values outside = k.load(0, k.u32(0), 4);
    Values sum = k.fold(steps, {k.u32(0)}, [&](Value i, Values acc) {
      for (Value word : outside)
        acc[0] = acc[0] + word;
      for (Value word : k.load(0, i, 2))
        acc[0] = acc[0] ^ word;
      return acc;
    });
    k.store(1, k.u32(0), sum);
  });
  // The four from outside, the sum, and the two that are loaded.
  EXPECT_EQ(liveRegisters(kernel), 7u);
}

TEST(Builder, DropsTrivialAndUnusedArithmetic) {
  Kernel plain =
      kernelOf([](Builder &k) { k.store(1, k.threadId(), {k.u32(6)}); });
  Kernel wordy = kernelOf([](Builder &k) {
    (void)(k.workgroupId() * 7);
    k.store(1, (k.threadId() * 1 + 0) / 1, {k.u32(2) * 3});
  });
  EXPECT_EQ(writeSpirv(plain), writeSpirv(wordy));
}

TEST(Builder, NeverFoldsFloats) {
  Kernel kernel = kernelOf([](Builder &k) {
    Value x = k.load(0, k.threadId(), 1)[0].as(Type::F32);
    k.store(1, k.threadId(), {(x * 0).as(Type::U32)});
  });
  EXPECT_TRUE(
      llvm::any_of(kernel.body.instructions, [](const Instruction &inst) {
        return inst.opcode == Opcode::Mul;
      }));
}

TEST(Analysis, FindsABarrierThatSomeThreadsSkip) {
  EXPECT_TRUE(isConvergent(kernelOf([](Builder &k) {
    k.when(k.workgroupId() < k.constant(), [&] { k.barrier(); });
  })));
  EXPECT_FALSE(isConvergent(kernelOf([](Builder &k) {
    k.when(k.threadId() < k.constant(), [&] { k.barrier(); });
  })));
  EXPECT_FALSE(isConvergent(kernelOf([](Builder &k) {
    k.fold(k.load(0, k.threadId(), 1)[0], {}, [&](Value, Values state) {
      k.barrier();
      return state;
    });
  })));
}

TEST(Analysis, CountsNestedLoopsFromTheConstants) {
  Kernel kernel = kernelOf([](Builder &k) {
    Value outer = k.constant(), inner = divideCeil(k.constant(), 4);
    k.fold(outer, {}, [&](Value, const Values &state) {
      return k.fold(inner, state, [](Value, Values same) { return same; });
    });
  });
  EXPECT_EQ(loopIterations(kernel, {10, 9}), 10 * (3 + 1 + 1) + 1);
}

} // namespace
