//===- Bf16x3Split.cpp - f32 as three terms of bf16 -----------------------===//

#include "Kernels/Matmul/Bf16x3Split.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

/// Each term is in the upper half of a word. Truncation gives each the sign of
/// `x`, so products that overflow do so in one direction.
static std::array<Value, Bf16x3SplitKey::kTerms> termsOf(Value x) {
  constexpr uint32_t kUpper = 0xffff0000, kSign = 0x80000000, kLeast = 0x10000,
                     kOne = 0x3f800000, kInfinity = 0x7f800000,
                     kNan = 0x7fc00000;
  auto truncated = [](Value v) { return v.as(Type::U32) & kUpper; };
  auto rest = [&](Value v, Value term) {
    return (v - term.as(Type::F32)) * (1 << Bf16x3SplitKey::kShift);
  };
  Value bits = x.as(Type::U32), magnitude = bits & ~kSign;

  // Infinity times a low term of zero would be NaN. So it is stored as the
  // third term, which meets only first terms: those are zero only for zero.
  Value finite = magnitude < kInfinity;
  Value leading = select(magnitude == 0, 0, max(magnitude & kUpper, kLeast));
  Value first = select(finite, leading, kOne) | (bits & kSign),
        remainder = rest(x, first), second = truncated(remainder);
  return {first, select(finite, second, 0),
          select(finite, truncated(rest(remainder, second)),
                 select(isNan(x), kNan, bits))};
}

void Bf16x3SplitKey::build(Builder &k, const Constants<Value> &c) const {
  constexpr size_t kWords = kLine / 2;
  Value count = c.rows * c.pitch;
  auto split = [&](Value first) {
    Values at = unflatten(first, {c.pitch});
    Values line = Input(k, 0, ElementType::F32)
                      .load(at[1] * c.columns + at[0], {kLine, alignment});
    Values words(kTerms * kWords);
    for (size_t i = 0; i < kWords; ++i) {
      auto low = termsOf(line[2 * i]), high = termsOf(line[2 * i + 1]);
      for (size_t term = 0; term < kTerms; ++term)
        words[term * kWords + i] = (low[term] >> 16) | high[term];
    }
    return words;
  };
  mapLines(k, {.line = kLine, .workgroup = workgroup}, count, split,
           [&](Value first, llvm::ArrayRef<Value> words) {
             for (size_t term = 0; term < kTerms; ++term)
               Output(k, 1, ElementType::BF16)
                   .storeWords(count * term + first, {kLine},
                               words.slice(term * kWords, kWords));
           });
}
