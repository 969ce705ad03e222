//===- Nvfp4Stripes.cpp - Tiles of packed weights -------------------------===//

// With few rows, the time goes into passes over the memory that serves as both
// cache and shared memory. A load takes one for each cache line that it
// touches, so a step's worth of 32 bytes from each of many rows would cost as
// much as staging the decoded weights.

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/BlockScaled/Nvfp4Matmul.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/MmaEngine.h"

using namespace tosagpu;
using namespace tosagpu::ir;

namespace {

/// Brings both operands of a tile to shared memory. In each pass the workgroup
/// covers some rows, with a thread for each of their runs.
class StripeStager {
public:
  StripeStager(const Nvfp4MatmulKey &key, Builder &k, const TileEngine &engine,
               const BlockProduct::Constants<Value> &c, Value batch, Value top,
               Value left)
      : k(k), engine(engine), stripe(key.stripe()), run(key.run), length(c.k),
        weights(k, key.product.weights, run),
        rowsPerPass(k.localSize() / stripe.runs),
        lane(k.threadId() % stripe.runs), firstRow(k.threadId() / stripe.runs),
        height(min(c.m - top, key.tiling.tileM)), alone(key.alone) {
    Value lines =
        divideCeil(c.k, stripe.length()) * (stripe.runs * stripe.steps);
    for (uint32_t row = 0; row < key.tiling.tileM; row += rowsPerPass) {
      Value index = batch * c.m + top + min(firstRow + row, height - 1);
      inputStarts.push_back(alone ? index * c.k : index * lines + lane);
    }
    for (uint32_t row = 0; row < key.tiling.tileN; row += rowsPerPass) {
      Value column = batch * c.n + min(left + firstRow + row, c.n - 1);
      weightStarts.push_back(column * c.k);
      largestScales.push_back(
          key.product.weights.isMicroscaled()
              ? Input(k, BlockProduct::OtherScales, ElementType::U8)
                    .load(column)
              : Value());
    }
  }

  /// For an input of f32, before the first fetch. It finds how each row fits
  /// f16, and leaves two words for it in `notes`: the exponent that undoes the
  /// scaling, and how much its smallest elements may lose.
  void measureRows(Shared notes) {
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
    bounds = reduceTeam(k, {stripe.runs}, bounds, maxEach);

    // An infinity or a NaN may hide all else, since no sum survives it.
    for (uint32_t pass = 0; pass < inputStarts.size(); ++pass) {
      Value top = max(bounds[2 * pass] >> 23, kRowExponent + 1),
            bottom = (bounds[2 * pass + 1] ^ ~0u) >> 23;
      Value exponent = top.as(Type::I32) - (kExponentBias + kRowExponent);
      factors.push_back(math::powerOfTwo(-exponent));
      Value lost = select(bottom + 2 * kRowExponent < top,
                          length.to(Type::F32) * leastHalf(k.features()), 0);
      Value row = firstRow + pass * rowsPerPass;
      k.when((row < height) & (lane == 0), [&] {
        k.store(notes, row, {exponent.as(Type::U32), lost.as(Type::U32)});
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
            alone ? halvesOf(pass, index, i)
                  : k.load(BlockProduct::Input,
                           start + (index * stripe.steps + i) * stripe.runs,
                           kLineWords));
    return words;
  }

  void commit(llvm::ArrayRef<Value> words, Value index, uint32_t step) const {
    for (auto [pass, start] : llvm::enumerate(weightStarts)) {
      BlockLine line = weights.align(words.take_front(weights.fetchedWords()),
                                     start + position(index));
      words = words.drop_front(weights.fetchedWords());
      k.store(engine.memory,
              engine.rhs.lineAt(firstRow, lane) +
                  pass * rowsPerPass * engine.rhs.pitch,
              line.staged(step, largestScales[pass]));
    }
    // Whatever lies in the rows past m only reaches sums that are not stored.
    for (uint32_t pass = 0; pass < inputStarts.size(); ++pass) {
      Value row = firstRow + pass * rowsPerPass;
      auto store = [&](Value line, uint32_t i) {
        k.store(
            engine.memory, engine.lhs.lineAt(row, line),
            words.slice((pass * stripe.steps + i) * kLineWords, kLineWords));
      };
      if (!alone) {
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
    return Input(k, BlockProduct::Input, ElementType::F32)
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
  const TileEngine &engine;
  Stripe stripe;
  uint32_t run;
  Value length;
  BlockInput weights;
  uint32_t rowsPerPass;
  Value lane, firstRow, height;
  bool alone;
  Values inputStarts, weightStarts, largestScales;
  /// What scales each pass's row of f32.
  Values factors;
};

} // namespace

/// The results for a line of a matrix unit's sums, given its row's two words
/// from `measureRows`.
static Values finishSums(Builder &k, const BlockProduct &product,
                         const BlockProduct::Constants<Value> &c, Value batch,
                         Value row, Value column, llvm::ArrayRef<Value> notes,
                         Values sums) {
  HalfStaging staging(product.weights, k.features());
  TensorScale scale(product, batch);
  Value exponent = notes[0].as(Type::I32) + scale.exponent - staging.gain,
        missing = notes[1].as(Type::F32) * staging.largest;
  Value doubtful = k.number(Type::Bool, false);
  for (Value &sum : sums) {
    doubtful = doubtful | isInDoubt(sum, missing);
    sum = timesPowerOfTwo(sum, exponent);
  }
  // One sum at a time, since this is written out for each line of the tile.
  auto replace = [&](Value i, Values all) {
    Value exact =
        multiplyAgain(k, product, scale, batch * c.m + row,
                      batch * c.n + min(column + i, c.n - 1), 1, c.k)[0];
    for (auto [j, sum] : llvm::enumerate(all))
      sum = select(i == j, exact, sum);
    return all;
  };
  auto again = [&] {
    return k.fold(k.u32(sums.size()), sums, replace, Unroll::No);
  };
  return activate(product, scale, k.choose(doubtful, again, sums));
}

void Nvfp4MatmulKey::buildStriped(Builder &k, const Constants<Value> &constants,
                                  const Output &out) const {
  const BlockProduct::Constants<Value> &c = constants.sizes;
  Value stripes = divideCeil(c.k, stripe().length()),
        slices = divideCeil(stripes, constants.stepsPerSlice);
  Values at =
      unflatten(k.workgroupId(), {divideCeil(c.m, tiling.tileM),
                                  divideCeil(c.n, tiling.tileN), slices});
  Value top = at[0] * tiling.tileM, left = at[1] * tiling.tileN, slice = at[2],
        batch = min(at[3], c.batch - 1);
  Value first = slice * constants.stepsPerSlice,
        trips = min(stripes - first, constants.stepsPerSlice);

  Product staged = stagedProduct();
  DotOperands dot(k, staged.types);
  std::unique_ptr<TileEngine> engine = createTileEngine(k, staged, dot);
  StripeStager stager(*this, k, *engine, c, batch, top, left);
  Shared notes{};
  if (alone) {
    notes = k.shared(tiling.tileM, 2);
    stager.measureRows(notes);
  }

  // The state is the sums, and then the stripe that was prefetched.
  bool ahead = tiling.prefetch > 1;
  Values state = engine->initialState();
  size_t count = state.size();
  if (ahead)
    state.append(stager.fetch(first));
  auto advance = [&](Value trip, const Values &before) {
    Values fetched =
        stager.fetch(first + (ahead ? min(trip + 1, trips - 1) : trip));
    Values sums(llvm::ArrayRef(before).take_front(count));
    for (uint32_t step = 0; step < stripe().steps; ++step) {
      stager.commit(ahead ? llvm::ArrayRef(before).drop_front(count) : fetched,
                    first + trip, step);
      k.barrier();
      sums = engine->accumulate(trip, sums);
      k.barrier();
    }
    if (ahead)
      sums.append(fetched);
    return sums;
  };
  state = k.fold(trips, state, advance, Unroll::No);
  state.truncate(count);

  engine->emit(state, trips, [&](Value row, Value column, const Values &line) {
    k.when((top + row < c.m) & (left + column < c.n) & (at[3] < c.batch), [&] {
      out.storeInRow(((batch * slices + slice) * c.m + top + row) * c.n,
                     left + column, c.n, {tiling.line, alignmentN},
                     alone ? finishSums(k, product, c, batch, top + row,
                                        left + column, k.load(notes, row), line)
                           : line);
    });
  });
}
