//===- BlockEpilogue.cpp - Finishing a cooperative block-scaled product ---===//

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/BlockScaled/Nvfp4Matmul.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *BlockSumsKey::flaw() const {
  if (const char *reason = product.flaw())
    return reason;
  return mapping.line > 4 ? "a line has up to 4 sums" : mapping.flaw(4);
}

void BlockSumsKey::build(Builder &k, const Constants<Value> &constants,
                         const Output &out) const {
  enum : uint8_t { Sums = BlockProduct::Count, Rows, Largest, Least };
  const BlockProduct::Constants<Value> &c = constants.sizes;
  HalfStaging staging(product.weights, k.features());
  Line line{mapping.line};

  auto finish = [&](Value first) {
    Value row = first / c.n, batch = row / c.m,
          column = batch * c.n + first % c.n;
    auto addSlice = [&](Value slice, const Values &sums) {
      Value before = batch * (constants.slices - 1) + slice;
      return addEach(sums, Input(k, Sums, ElementType::F32)
                               .load(before * c.m * c.n + first, line));
    };
    Values sums =
        k.fold(constants.slices, Values(line.length, k.f32(0)), addSlice);

    Values words = k.load(Rows, row, HalfRowsKey::kWordsPerRow);
    TensorScale scale(product, batch);
    Values exponents(line.length,
                     words[0].as(Type::I32) + scale.exponent - staging.gain),
        missing(line.length, words[1].as(Type::F32) * staging.largest);
    if (product.weights.isMicroscaled()) {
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

    Value doubtful = k.number(Type::Bool, false);
    for (auto [sum, exponent, gap] : llvm::zip(sums, exponents, missing)) {
      doubtful = doubtful | isInDoubt(sum, gap);
      sum = timesPowerOfTwo(sum, exponent);
    }
    auto again = [&] {
      return multiplyAgain(k, product, scale, row, column, line.length, c.k);
    };
    return activate(product, scale, k.choose(doubtful, again, sums));
  };
  mapLines(k, mapping, c.batch * c.m * c.n, finish,
           [&](Value first, llvm::ArrayRef<Value> sums) {
             out.store(first, line, sums);
           });
}

std::vector<BlockSumsKey> BlockSumsKey::variants() {
  std::vector<BlockSumsKey> keys;
  for (const BlockProduct &product : BlockProduct::variants())
    keys.push_back({product, {.line = 2}});
  return keys;
}
