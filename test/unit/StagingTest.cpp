//===- StagingTest.cpp - What matrix units are given on Vulkan ------------===//
//
// Vulkan lets a matrix unit flush f16 subnormals, even in a kernel that asks to
// keep them. Lavapipe cannot run such a kernel, so these
// tests interpret the staging code and flush its results themselves.
//
//===----------------------------------------------------------------------===//

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/Matmul/Gemm.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <gtest/gtest.h>

#include <cmath>

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::APFloat;
using enum ElementType;

namespace {

constexpr Features kVulkan{.half = true, .halfSubnormals = true};

float valueOf(const llvm::fltSemantics &format, uint32_t bits) {
  unsigned width = APFloat::getSizeInBits(format);
  return APFloat(format, llvm::APInt(width, bits & llvm::maxUIntN(width)))
      .convertToFloat();
}

float halfOf(uint32_t word, uint32_t which) {
  return valueOf(APFloat::IEEEhalf(), word >> (16 * which));
}

uint32_t pairOf(float low, float high) {
  auto bitsOf = [](float number) {
    APFloat half(number);
    bool inexact = false;
    half.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &inexact);
    return static_cast<uint32_t>(half.bitcastToAPInt().getZExtValue());
  };
  return bitsOf(low) | bitsOf(high) << 16;
}

uint32_t interpret(const Instruction &inst, Type type,
                   llvm::ArrayRef<uint32_t> x) {
  auto real = [&](size_t i) { return std::bit_cast<float>(x[i]); };
  auto integer = [&](size_t i) { return static_cast<int32_t>(x[i]); };
  switch (inst.opcode) {
  case Opcode::Bitcast:
    return x[0];
  case Opcode::Select:
    return x[0] ? x[1] : x[2];
  case Opcode::Equal:
    return x[0] == x[1];
  case Opcode::Or:
    return x[0] | x[1];
  case Opcode::Xor:
    return x[0] ^ x[1];
  case Opcode::Max:
    return std::max(integer(0), integer(1));
  case Opcode::UnpackHalf:
    return std::bit_cast<uint32_t>(halfOf(x[0], inst.detail));
  case Opcode::PackHalves:
    return pairOf(real(0), real(1));
  case Opcode::MulHalves:
    return pairOf(halfOf(x[0], 0) * halfOf(x[1], 0),
                  halfOf(x[0], 1) * halfOf(x[1], 1));
  default:
    if (inst.opcode == Opcode::Mul && type == Type::F32)
      return std::bit_cast<uint32_t>(real(0) * real(1));
    std::optional<uint32_t> result = evaluate(inst.opcode, x[0], x[1]);
    EXPECT_TRUE(result && type != Type::F32) << "an unknown instruction";
    return result.value_or(0);
  }
}

/// The f16 in the words that `stage` makes of `inputs`, subnormals flushed.
std::vector<float> asFlushed(llvm::ArrayRef<uint32_t> inputs,
                             llvm::function_ref<Values(Values)> stage) {
  Builder k(kVulkan, /*localSize=*/1, {0, 1});
  Values constants;
  while (constants.size() < inputs.size())
    constants.push_back(k.constant());
  for (Value word : stage(constants))
    k.store(0, k.u32(0), {word});
  Kernel kernel = std::move(k).finish();

  std::vector<uint32_t> known(kernel.types.size());
  std::vector<float> halves;
  for (const Instruction &inst : kernel.body.instructions) {
    auto x = llvm::map_to_vector(inst.operands,
                                 [&](ValueId id) { return known[id]; });
    if (inst.opcode == Opcode::Store)
      halves.insert(halves.end(), {halfOf(x[1], 0), halfOf(x[1], 1)});
    else if (x.empty())
      known[inst.results[0]] =
          inst.opcode == Opcode::Constant ? inputs[inst.detail] : inst.detail;
    else
      known[inst.results[0]] =
          interpret(inst, kernel.types[inst.results[0]], x);
  }
  for (float &half : halves)
    half = std::abs(half) < 0x1p-14 ? 0 : half;
  return halves;
}

/// The first weight of a block whose elements are all `code`.
float stagedWeight(const BlockFormat &format, uint32_t code, uint32_t scale,
                   uint32_t largestScale) {
  uint32_t word = code * (format.packed ? 0x11111111 : 0x01010101);
  return asFlushed({word, scale, largestScale}, [&](Values in) {
    return BlockLine{format, {in[0], in[0]}, {in[1]}}.staged(
        0, in[2].as(Type::I32));
  })[0];
}

TEST(Staging, KeepsEveryFp8ThatMatrixUnitsAreOffered) {
  for (auto [type, format] : {std::pair(F8E4M3, &APFloat::Float8E4M3FN()),
                              std::pair(F8E5M2, &APFloat::Float8E5M2())}) {
    if (!GemmTypes{type, type, F16}.matrixOperand(kVulkan)) {
      EXPECT_EQ(type, F8E5M2);
      continue;
    }
    for (uint32_t code = 0; code < 256; ++code)
      for (float half : asFlushed(code * 0x01010101, [&](const Values &in) {
             return stagedHalves(type, in, /*inOrder=*/true);
           }))
        if (float wanted = valueOf(*format, code); std::isnan(wanted))
          EXPECT_TRUE(std::isnan(half));
        else
          EXPECT_EQ(half * stagingScale(type, kVulkan), wanted);
  }
}

TEST(Staging, KeepsEveryNvfp4Weight) {
  const BlockFormat format{F4E2M1, F8E4M3, 16, true};
  HalfStaging staging(format, kVulkan);
  for (uint32_t scale = 0; scale < 127; ++scale)
    for (uint32_t code = 0; code < 16; ++code)
      ASSERT_EQ(std::ldexp(stagedWeight(format, code, scale, 0), -staging.gain),
                valueOf(APFloat::Float4E2M1FN(), code) *
                    valueOf(APFloat::Float8E4M3FN(), scale));
}

TEST(Staging, KnowsWhatMicroscaledWeightsLose) {
  constexpr uint32_t kLargest = 140;
  for (auto [type, element] : {std::pair(F4E2M1, &APFloat::Float4E2M1FN()),
                               std::pair(F8E4M3, &APFloat::Float8E4M3FN())}) {
    const BlockFormat format{type, F8E8M0, 32, type == F4E2M1};
    HalfStaging staging(format, kVulkan);
    for (int below = 0; below < 50; ++below)
      for (uint32_t code = 0; code < 16; ++code)
        ASSERT_NEAR(stagedWeight(format, code, kLargest - below, kLargest),
                    std::ldexp(valueOf(*element, code), staging.gain - below),
                    below > staging.exactBinades ? 4 * leastHalf(kVulkan) : 0);
  }
}

} // namespace
