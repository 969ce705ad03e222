//===- Nvfp4Matmul.cpp - Products with block-scaled weights ---------------===//

#include "Kernels/BlockScaled/Nvfp4Matmul.h"

#include "Kernels/BlockScaled/Blocks.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/TiledGemm.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using Sizes = BlockProduct::Constants<Value>;

static void buildStream(Builder &k, const Nvfp4MatmulKey &key, const Sizes &c,
                        const Output &out) {
  const Streaming &s = key.streaming;

  Team team{s.team};
  Values at = unflatten(team.index(k),
                        {divideCeil(c.n, s.columns), divideCeil(c.m, s.rows)});
  Value left = at[0] * s.columns, top = at[1] * s.rows,
        batch = min(at[2], c.batch - 1);
  TensorScale scale(key.product, batch);
  BlockDot dot(k, key.product, scale, key.run, s.table);

  // Past an edge the last row or column is computed again, and never stored.
  auto starts = [&](Value first, uint32_t count, Value extent) {
    Values all;
    for (uint32_t i = 0; i < count; ++i)
      all.push_back((batch * extent + min(first + i, extent - 1)) * c.k);
    return all;
  };
  Values rows = starts(top, s.rows, c.m),
         columns = starts(left, s.columns, c.n);

  bool masked = s.boundary == Boundary::Masked;
  auto position = [&](Value trip) {
    return (trip * s.team + team.member(k)) * key.run;
  };
  auto inside = [&](Value trip) {
    return masked ? min(position(trip), c.k - key.run) : position(trip);
  };
  auto fetch = [&](Value trip) {
    Values words;
    for (Value column : columns)
      words.append(dot.weights.fetch(column + inside(trip)));
    return words;
  };

  // The state is the sums, and then what was prefetched.
  uint32_t count = s.rows * s.columns, size = dot.weights.fetchedWords();
  Value trips = divideCeil(c.k, s.team * key.run);
  auto accumulate = [&](Value trip, const Values &state) {
    Values fetched = fetch(s.prefetch ? min(trip + 1, trips - 1) : trip);
    llvm::ArrayRef<Value> words =
        s.prefetch ? llvm::ArrayRef(state).drop_front(count) : fetched;
    std::vector<BlockLine> lines;
    for (auto [i, column] : llvm::enumerate(columns))
      lines.push_back(dot.weights.align(words.slice(i * size, size),
                                        column + inside(trip)));
    Values firsts;
    for (Value row : rows)
      firsts.push_back(row + inside(trip));
    Values sums =
        dot.add(Values(llvm::ArrayRef(state).take_front(count)), firsts, lines);
    for (uint32_t i = 0; masked && i < count; ++i)
      sums[i] = select(position(trip) < c.k, sums[i], state[i]);
    if (s.prefetch)
      sums.append(fetched);
    return sums;
  };
  Values sums(count, k.f32(0));
  if (s.prefetch)
    sums.append(fetch(k.u32(0)));
  sums = k.fold(trips, sums, accumulate, Unroll::No);
  sums.truncate(count);
  sums = reduceTeam(k, team, sums, addEach);

  // Every member has all the sums, and finishes its share of them.
  for (uint32_t first = 0; first < count; first += s.team) {
    Value mine = first + team.member(k), sum = sums[first];
    for (uint32_t i = first + 1; i < std::min(count, first + s.team); ++i)
      sum = select(mine == i, sums[i], sum);
    Value row = top + mine / s.columns, column = left + mine % s.columns;
    k.when((mine < count) & (row < c.m) & (column < c.n) & (at[2] < c.batch),
           [&] {
             Values result = activate(key.product, scale, {sum});
             out.store((batch * c.m + row) * c.n + column, result[0]);
           });
  }
}

namespace {

/// The weights times their scales: as f32, or as HalfStaging describes.
class DecodedWeights final : public MatrixSource {
public:
  DecodedWeights(Builder &k, const Nvfp4MatmulKey &key, Value early,
                 Value firstRow, Value rowLength)
      : k(k), key(key), format(key.product.weights),
        weights(k, format, key.run), early(early), firstRow(firstRow),
        rowLength(rowLength) {}

  Values openRow(Value row) const override {
    Values opened{(firstRow + row) * rowLength};
    if (format.isMicroscaled())
      opened.push_back(Input(k, BlockProduct::OtherScales, ElementType::U8)
                           .load(firstRow + row));
    return opened;
  }
  uint32_t linesPerFetch() const override { return key.run / key.tiling.line; }
  uint32_t fetchedWords() const override { return weights.fetchedWords(); }
  Values fetch(llvm::ArrayRef<Value> row, Value column) const override {
    return weights.fetch(row[0] + column);
  }

  Values align(llvm::ArrayRef<Value> fetched, llvm::ArrayRef<Value> row,
               Value column) const override {
    BlockLine line = weights.align(fetched, row[0] + column);
    Values words;
    for (uint32_t i = 0; i < key.run / kGroup; ++i) {
      if (key.isCooperative()) {
        words.append(line.staged(i, row.back()));
        continue;
      }
      Value scale = line.scaleOf(i) * early;
      for (Value value : line.group(i))
        words.push_back((value * scale).as(Type::U32));
    }
    return words;
  }

private:
  Builder &k;
  const Nvfp4MatmulKey &key;
  const BlockFormat &format;
  BlockInput weights;
  /// TensorScale's, for f32.
  Value early;
  Value firstRow, rowLength;
};

} // namespace

Product Nvfp4MatmulKey::stagedProduct() const {
  ElementType type = isCooperative() ? ElementType::F16 : ElementType::F32;
  return {.types = {type, type, ElementType::F32},
          .tiling = tiling,
          .transposed = true,
          .alignmentK = tiling.line,
          .alignmentN = alignmentN,
          .edges = edges,
          .depth = depth};
}

void Nvfp4MatmulKey::build(Builder &k, const Constants<Value> &constants,
                           const Output &out) const {
  const Sizes &c = constants.sizes;
  if (!tiled)
    return buildStream(k, *this, c, out);
  if (striped)
    return buildStriped(k, constants, out);

  Product staged = stagedProduct();
  Product::Constants<Value> sizes{.batch = c.batch,
                                  .m = c.m,
                                  .n = c.n,
                                  .k = c.k,
                                  .stepsPerSlice = constants.stepsPerSlice};
  Output finished = out;
  Contraction contraction(k, staged, sizes, finished);
  Value batch = contraction.batch();
  Value early;
  if (!isCooperative()) {
    TensorScale scale(product, min(batch, c.batch - 1));
    early = scale.early;
    finished.prepend([this, scale](Value, Line, llvm::ArrayRef<Value> sums) {
      return activate(product, scale, Values(sums));
    });
  }
  contraction.run(StoredMatrix(Input(k, BlockProduct::Input, staged.types.lhs),
                               {tiling.line}, batch * c.m, c.k),
                  DecodedWeights(k, *this, early, batch * c.n, c.k));
}

const char *Nvfp4MatmulKey::flaw(const Features &features) const {
  if (const char *reason = product.flaw())
    return reason;
  if (run != 16 && run != 32)
    return "a run has 16 or 32 weights";
  if (variant != Nvfp4Variant::Portable && !features.subgroupSize)
    return "only the portable variant does without subgroups";
  if (isCooperative() != (tiled && tiling.cooperative()) ||
      (variant == Nvfp4Variant::Subgroup && tiled))
    return "the variant does not fit the tiling";
  if (tiled && (tiling.tileK < run ||
                (!isCooperative() && product.weights.isMicroscaled())))
    return "a tile must hold a run, and microscaled tiles need a matrix unit";
  if (striped &&
      !(isCooperative() && product.weights.packed && tiling.prefetch <= 2 &&
        tiling.tileK / 8 <= tiling.workgroup &&
        tiling.tileN * tiling.tileK / 8 >= tiling.workgroup))
    return "stripes take packed weights on a matrix unit, and whole rows of "
           "runs for all threads";
  if (alone && (!striped || product.weights.isMicroscaled()))
    return "only stripes of NVFP4 work alone";
  if (tiled)
    return tiling.copies() ? "only threads can decode weights"
                           : stagedProduct().flaw(features);

  const Streaming &s = streaming;
  if (s.rows < 1 || s.rows > Streaming::kMaxRows ||
      !isPowerOfTwoUpTo(s.columns, 16) ||
      !isPowerOfTwoUpTo(s.workgroup, kMaxWorkgroup) ||
      !isPowerOfTwoUpTo(s.team, s.workgroup))
    return "rows must be 1 to 8, and the other sizes small powers of two";
  if (s.table && (!product.weights.packed || s.workgroup < 16))
    return "a table takes packed elements, and 16 threads to fill it";
  return nullptr;
}

std::vector<Nvfp4MatmulKey> Nvfp4MatmulKey::variants() {
  using enum Nvfp4Variant;
  using enum Boundary;
  const Streaming narrow{1, 2, 64, 128, false, Unchecked, true};
  const Tiling registers{32, 32, 16, 16, 8, 128},
      small{32, 32, 16, 2, 2, 128, 8, 8, 8, 8},
      flat{16, 64, 64, 1, 4, 128, 8, 16, 16, 16, 2};
  std::vector<Nvfp4MatmulKey> keys;
  for (const BlockProduct &product : BlockProduct::variants()) {
    Streaming ragged{3, 2, 4, 128, product.weights.packed, Masked};
    keys.push_back({Portable, product, 16, false, ragged});
    keys.push_back({Subgroup, product, 32, false, narrow});
    keys.push_back({Portable, product, 16, true, {}, registers});
    keys.push_back({Cooperative, product, 16, true, {}, small});
    keys.push_back({Cooperative,
                    product,
                    32,
                    true,
                    {},
                    flat,
                    Unchecked,
                    Unchecked,
                    8,
                    /*striped=*/product.weights.packed});
    if (!product.weights.isMicroscaled()) {
      keys.push_back(keys.back());
      keys.back().alone = true;
    }
  }
  return keys;
}
