//===- AttentionCore.cpp - What the attention kernels share ---------------===//

#include "Kernels/Attention/AttentionCore.h"

#include "Kernels/Attention/ScoreExpression.h"

using namespace tosagpu;
using enum ElementType;

const char *AttentionCore::whyInvalid() const {
  if (!llvm::is_contained({F16, BF16, F32}, type) || !isFloat(output) ||
      (splitKeys && output != F32))
    return "attention takes f16, bf16 or f32, and split keys give f32";
  for (const Expression *expression : {&modify, &mask})
    if (const char *reason = expression->empty()
                                 ? nullptr
                                 : ScoreExpression::whyInvalid(*expression))
      return reason;
  if (std::max({queryRank, headRank, summaryRank}) > 2 * kMaxRank ||
      mask.empty() != (summaryRank == 0))
    return "a walk has at most 12 axes, and a mask needs one to its summary";
  if (!tileWidth || tileWidth > kMaxHead)
    return "a tile is 1 to 256 wide";
  return nullptr;
}

std::vector<AttentionCore> AttentionCore::variants(ElementType type) {
  return {{.type = type, .output = type, .edge = Boundary::Unchecked},
          {.type = type,
           .modify = *Expression::parse(
               "source f32; tanh f32 %0; number f32; mul f32 %1 %2"),
           .mask = ScoreExpression::sampleMask(),
           .zeroIfHidden = true,
           .splitKeys = true,
           .queryRank = 3,
           .headRank = 2,
           .summaryRank = 2}};
}
