//===- Nvfp4Stripes.cpp - Tiles of packed weights -------------------------===//

// With few rows, the time goes into accesses to L1, which is both cache and
// shared memory. A load takes one for each cache line that it touches, so a
// step's worth of 32 bytes from each of many rows would cost as much as staging
// the decoded weights. Hence the Stripe order of k.

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/BlockScaled/Nvfp4Matmul.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/TiledGemm.h"

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// Brings both operands of a tile to shared memory. In each pass the workgroup
/// covers some rows, with a thread for each of their runs.
class StripeLoader {
public:
  StripeLoader(const Nvfp4MatmulKey &key, Builder &k, const MmaEngine &engine,
               const Gemm::Constants<Value> &c, Value batch, Value top,
               Value left)
      : k(k), engine(engine), stripe(key.stripe()), run(key.run), length(c.k),
        weights(k, key.gemm.weights, run),
        rowsPerPass(k.localSize() / stripe.runs),
        lane(k.threadId() % stripe.runs), firstRow(k.threadId() / stripe.runs),
        height(min(c.m - top, key.tiling.tileM)),
        fused(key.kernel == Nvfp4Kernel::Fused) {
    Value lines =
        divideCeil(c.k, stripe.length()) * (stripe.runs * stripe.steps);
    for (uint32_t row = 0; row < key.tiling.tileM; row += rowsPerPass) {
      Value index = batch * c.m + top + min(firstRow + row, height - 1);
      inputStarts.push_back(fused ? index * c.k : index * lines + lane);
    }
    for (uint32_t row = 0; row < key.tiling.tileN; row += rowsPerPass) {
      Value column = batch * c.n + min(left + firstRow + row, c.n - 1);
      weightStarts.push_back(column * c.k);
      largestScales.push_back(
          key.gemm.weights.isMicroscaled()
              ? Input(k, BlockScaledGemm::OtherScales, ElementType::U8)
                    .load(column)
              : Value());
    }
  }

  /// Call before the first fetch of an f32 input. Finds how each row fits f16,
  /// and leaves two words for it in `rowScales`: the exponent that undoes the
  /// scaling, and how much its smallest elements may lose.
  void measureRows(Shared rowScales) {
    // For each row, the bits of its largest magnitude, and the complement of
    // those just below its least that is not zero.
    auto widen = [&](Value index, Values bounds) {
      for (auto [pass, start] : llvm::enumerate(inputStarts)) {
        for (uint32_t i = 0; i < stripe.steps; ++i) {
          for (Value value : loadGroup(start, index, i)) {
            Value bits = abs(value).as(Type::U32);
            bounds[2 * pass] = max(bounds[2 * pass], bits);
            bounds[2 * pass + 1] = max(bounds[2 * pass + 1], 0 - bits);
          }
        }
      }
      return bounds;
    };
    Values bounds =
        k.fold(divideCeil(length, stripe.length()),
               Values(2 * inputStarts.size(), k.u32(0)), widen, Unroll::No);
    bounds = reduceGroup(k, {stripe.runs}, bounds, maxEach);

    // An infinity or a NaN may hide the rest of its row: no result survives it.
    for (uint32_t pass = 0; pass < inputStarts.size(); ++pass) {
      Value top = max(bounds[2 * pass] >> 23, kRowExponent + 1),
            bottom = (bounds[2 * pass + 1] ^ ~0u) >> 23;
      Value exponent = top.as(Type::I32) - (kExponentBias + kRowExponent);
      factors.push_back(math::powerOfTwo(-exponent));
      Value lost = select(bottom + 2 * kRowExponent < top,
                          length.to(Type::F32) * leastHalf(k.features()), 0);
      Value row = firstRow + pass * rowsPerPass;
      k.when((row < height) & (lane == 0), [&] {
        k.store(rowScales, row, {exponent.as(Type::U32), lost.as(Type::U32)});
      });
    }
  }

  Values fetch(Value index) const {
    Values words;
    for (Value start : weightStarts)
      words.append(weights.fetch(start + position(index)));
    for (auto [pass, start] : llvm::enumerate(inputStarts))
      for (uint32_t i = 0; i < stripe.steps; ++i)
        words.append(
            fused ? halvesOf(pass, index, i)
                  : k.load(BlockScaledGemm::Input,
                           start + (index * stripe.steps + i) * stripe.runs,
                           kLineWords));
    return words;
  }

  /// Stores the tiles of one `step` of stripe number `index`.
  void toShared(llvm::ArrayRef<Value> words, Value index, uint32_t step) const {
    for (auto [pass, start] : llvm::enumerate(weightStarts)) {
      BlockLine line = weights.align(words.take_front(weights.fetchedWords()),
                                     start + position(index));
      words = words.drop_front(weights.fetchedWords());
      k.store(engine.memory,
              engine.rhs.lineAt(firstRow, lane) +
                  pass * rowsPerPass * engine.rhs.pitch,
              line.staged(step, largestScales[pass]));
    }
    // Garbage in the rows past m only reaches results that are not stored.
    for (uint32_t pass = 0; pass < inputStarts.size(); ++pass) {
      Value row = firstRow + pass * rowsPerPass;
      auto store = [&](Value line, uint32_t i) {
        k.store(
            engine.memory, engine.lhs.lineAt(row, line),
            words.slice((pass * stripe.steps + i) * kLineWords, kLineWords));
      };
      if (!fused) {
        k.when(row < height, [&] { store(lane, step); });
        continue;
      }
      // Neighbours load neighbouring groups of f32, so all of a thread's belong
      // to one step.
      k.when((row < height) & (lane % stripe.steps == step), [&] {
        for (uint32_t i = 0; i < stripe.steps; ++i)
          store((i * stripe.runs + lane) / stripe.steps, i);
      });
    }
  }

private:
  static constexpr uint32_t kLineWords = 4;

  /// Past the end of k the last run comes again, and meets the input's zeros.
  Value position(Value index) const {
    return min(index * stripe.length() + lane * run, length - run);
  }

  /// Where this thread's group `i` of f32 lies in its row.
  Value groupAt(Value index, uint32_t i) const {
    return index * stripe.length() + (i * stripe.runs + lane) * kGroup;
  }
  Values loadGroup(Value start, Value index, uint32_t i) const {
    return Input(k, BlockScaledGemm::Input, ElementType::F32)
        .load(start + min(groupAt(index, i), length - kGroup), {kGroup});
  }
  Values halvesOf(size_t pass, Value index, uint32_t i) const {
    Values group = loadGroup(inputStarts[pass], index, i);
    for (Value &value : group)
      value = value * factors[pass];
    Values words = interleavedHalves(group);
    for (Value &word : words)
      word = select(groupAt(index, i) < length, word, 0);
    return words;
  }

  Builder &k;
  const MmaEngine &engine;
  Stripe stripe;
  uint32_t run;
  Value length;
  BlockInput weights;
  uint32_t rowsPerPass;
  Value lane, firstRow, height;
  bool fused;
  Values inputStarts, weightStarts, largestScales;
  /// What scales each pass's row of f32.
  Values factors;
};

} // namespace

/// The results for a line of accumulators, given its row's two words from
/// `measureRows`.
static Values finishAccumulators(Builder &k, const BlockScaledGemm &gemm,
                                 const Gemm::Constants<Value> &c, Value batch,
                                 Value row, Value column,
                                 llvm::ArrayRef<Value> rowScales, Values acc) {
  HalfStaging staging(gemm.weights, k.features());
  TensorScale scale(gemm, batch);
  Value exponent = rowScales[0].as(Type::I32) + scale.exponent - staging.gain,
        missing = rowScales[1].as(Type::F32) * staging.largest;
  Value inexact = k.number(Type::Bool, false);
  for (Value &sum : acc) {
    inexact = inexact | needsRecompute(sum, missing);
    sum = timesPowerOfTwo(sum, exponent);
  }
  // A loop, to keep short the code that is repeated for each line of a tile.
  auto replace = [&](Value i, Values all) {
    Value exact =
        recomputeInF32(k, gemm, scale, batch * c.m + row,
                       batch * c.n + min(column + i, c.n - 1), 1, c.k)[0];
    for (auto [j, sum] : llvm::enumerate(all))
      sum = select(i == j, exact, sum);
    return all;
  };
  auto again = [&] {
    return k.fold(k.u32(acc.size()), acc, replace, Unroll::No);
  };
  return activate(gemm, scale, k.choose(inexact, again, acc));
}

void Nvfp4MatmulKey::buildStriped(Builder &k, const Gemm::Constants<Value> &c,
                                  Output out) const {
  Gemm staged = stagedGemm();
  uint32_t parts = stripe().steps;
  TiledGemm tiled(k, staged, c, out, parts);
  std::optional<Shared> rowScales;
  if (kernel == Nvfp4Kernel::Fused) {
    rowScales = k.shared(tiling.tileM, 2);
    out.prepend([&](Value first, llvm::ArrayRef<Value> acc) {
      Value row = first / c.n % c.m;
      return finishAccumulators(k, gemm, c, tiled.batch, row, first % c.n,
                                k.load(*rowScales, row - tiled.top),
                                Values(acc));
    });
  }

  tiled.run([&](const MmaEngine &engine) {
    StripeLoader loader(*this, k, engine, c, tiled.batch, tiled.top,
                        tiled.left);
    if (rowScales)
      loader.measureRows(*rowScales);
    // The step past the end loads the last stripe again, which needs no branch.
    auto stripeOf = [&](Value step) {
      return tiled.firstStep + min(step, tiled.steps - 1);
    };
    auto load = [&](Value step) { return loader.fetch(stripeOf(step)); };
    auto toShared = [&](llvm::ArrayRef<Value> words, Value step,
                        uint32_t part) {
      loader.toShared(words, stripeOf(step), part);
    };
    return MainLoop{k,
                    Delivery::Threads,
                    /*lookahead=*/1,
                    load,
                    toShared,
                    engine.multiplier(),
                    parts,
                    /*loadsEarly=*/tiling.prefetch > 1}
        .run(tiled.steps, engine.initialState());
  });
}
