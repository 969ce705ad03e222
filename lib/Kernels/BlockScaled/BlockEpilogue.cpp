//===- BlockEpilogue.cpp - Finishing a block-scaled GEMM ------------------===//

#include "Kernels/BlockScaled/BlockEpilogue.h"

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/BlockScaled/HalfRows.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *BlockEpilogueKey::whyInvalid() const {
  if (const char *reason = gemm.whyInvalid())
    return reason;
  return mapping.line > 4 ? "a line has up to 4 f32" : mapping.whyInvalid(4);
}

void BlockEpilogueKey::build(Builder &k, const Constants<Value> &c,
                             const Output &out) const {
  enum : uint8_t { Splits = BlockScaledGemm::Count, Rows, Largest, Least };
  HalfStaging staging(gemm.weights, k.features());
  Line line{mapping.line};

  auto finish = [&](Value first) {
    Value row = first / c.n, batch = row / c.m,
          column = batch * c.n + first % c.n;
    auto addSplit = [&](Value split, const Values &acc) {
      Value before = batch * (c.splits - 1) + split;
      return addEach(acc, Input(k, Splits, ElementType::F32)
                              .load(before * c.m * c.n + first, line));
    };
    Values acc = k.fold(c.splits, Values(line.length, k.f32(0)), addSplit);

    Values words = k.load(Rows, row, HalfRowsKey::kWordsPerRow);
    TensorScale scale(gemm, batch);
    Values exponents(line.length,
                     words[0].as(Type::I32) + scale.exponent - staging.gain),
        missing(line.length, words[1].as(Type::F32) * staging.largest);
    if (gemm.weights.isMicroscaled()) {
      Values largest = Input(k, Largest, ElementType::U8).load(column, line);
      Values least = Input(k, Least, ElementType::U8).load(column, line);
      // A factor that flushes takes an fp4 element of up to 6 with it.
      Value lost = words[2].as(Type::F32) * (4 * leastHalf(k.features()));
      for (uint32_t i = 0; i < line.length; ++i) {
        exponents[i] = exponents[i] + largest[i] - kExponentBias;
        missing[i] =
            missing[i] +
            select(largest[i] - least[i] > staging.exactBinades, lost, 0);
      }
    }

    Value inexact = k.number(Type::Bool, false);
    for (auto [sum, exponent, gap] : llvm::zip(acc, exponents, missing)) {
      inexact = inexact | needsRecompute(sum, gap);
      sum = timesPowerOfTwo(sum, exponent);
    }
    auto again = [&] {
      return recomputeInF32(k, gemm, scale, row, column, line.length, c.k);
    };
    return activate(gemm, scale, k.choose(inexact, again, acc));
  };
  mapLines(k, mapping, c.batch * c.m * c.n, finish,
           [&](Value first, llvm::ArrayRef<Value> acc) {
             out.store(first, line, acc);
           });
}

std::vector<BlockEpilogueKey> BlockEpilogueKey::variants() {
  std::vector<BlockEpilogueKey> keys;
  for (const BlockScaledGemm &gemm : BlockScaledGemm::variants())
    keys.push_back({gemm, {.line = 2}});
  return keys;
}
