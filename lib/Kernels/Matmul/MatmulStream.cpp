//===- MatmulStream.cpp - GEMV, for up to eight rows ----------------------===//

#include "Kernels/Matmul/MatmulStream.h"

#include "KernelIR/Async.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Common/RowShare.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

static uint32_t sourcesIn(const Expression &expression) {
  return llvm::count_if(expression.steps, [](const Step &step) {
    return step.kind == Step::Kind::Source;
  });
}

uint32_t MatmulStreamKey::resultsPerUnit() const {
  return sources.size() / sourcesIn(combine);
}

const char *MatmulStreamKey::whyInvalid(const Features &features) const {
  for (const char *reason :
       {prologue.whyInvalid(ExpressionUse::Prologue),
        combine.whyInvalid(ExpressionUse::Epilogue),
        weights.whyInvalid(weightLine().length, weightLine().alignment)})
    if (reason)
      return reason;
  if (!isFloat(prologue.resultType()) || !isFloat(*combine.sourceType()))
    return "the GEMV takes floats";
  auto isStream = [&](uint32_t number) { return number < streams.size(); };
  if (streams.size() > kMaxStreams || !llvm::all_of(streams, isStream) ||
      !llvm::all_of(sources, isStream) || sources.size() % sourcesIn(combine) ||
      resultsPerUnit() > kMaxStreams)
    return "a unit has up to 4 streams and 4 results, and each source names a "
           "stream for each result";
  if (rows < 1 || rows > kMaxRows || !isPowerOfTwoUpTo(units, kMaxGroup) ||
      accumulators() > kMaxAccumulators)
    return "a thread has 1 to 8 rows, a power of two of units, and up to 64 "
           "accumulators";
  if (!isPowerOfTwoUpTo(depth, kMaxGroup) ||
      !isPowerOfTwoUpTo(alignmentK, depth) || unroll < 1 || unroll > 8 ||
      (alignmentK < depth && depth * prologue.widestBytes() > kReadSlack) ||
      !isPowerOfTwoUpTo(workgroup, kMaxWorkgroup) ||
      !isPowerOfTwoUpTo(groupSize, workgroup))
    return "the depth, the group and the workgroup must be small powers of "
           "two, and unroll 1 to 8";
  if (mma && !(features.isPtx() && features.subgroupSize == kWarp &&
               transposed && byteSize(prologue.resultType()) == 2 &&
               weights.operandType() == prologue.resultType() && depth >= 8 &&
               alignmentK == depth && groupSize >= kWarp && units >= kAcross &&
               unitsPerThread() * streams.size() % 2 == 0 && !whole))
    return "mma.sync takes [n, k] of 16 bits in aligned runs, 16 columns at a "
           "time";
  if (staged && (staged > 8 || byteSize(prologue.resultType()) != 2 ||
                 alignmentK != depth || depth < kStagedLine))
    return "a staged lhs has 16 bits, and up to 8 whole lines for a thread";
  for (uint32_t rank : {rowRank, unitRank, columnRank})
    if (rank < 1 || rank > 2 * kMaxRank)
      return "a walk has 1 to 12 axes";
  return nullptr;
}

/// With `mma`: a thread's neighbours along k, and across the units.
static constexpr ThreadGroup kQuad{MatmulStreamKey::kQuad},
    kAcross{MatmulStreamKey::kAcross, kQuad.size};

static constexpr Line kStagedLine{MatmulStreamKey::kStagedLine};

namespace {

/// One thread's part in a GEMV. Its accumulators are by row, then by unit, then
/// by stream. With `mma` they are by unit, by stream, and then for two rows.
class Stream {
public:
  Stream(Builder &k, const MatmulStreamKey &key,
         const MatmulStreamKey::Constants<Value> &c);
  void run();

private:
  /// This thread's runs along k.
  RowShare shareOf(Value iteration) const;
  /// Calls `visit` with each line of weights: its stream, its first index, its
  /// run, and its unit in [n, k] or its place in the run in [k, n].
  void forEachLine(Value iteration,
                   llvm::function_ref<void(uint32_t stream, Value first,
                                           uint32_t run, uint32_t other)>
                       visit) const;
  Values fetchWeights(Value iteration) const;
  /// As `forEachLine` for one run, with each line's matrix and its words.
  void forEachFetched(
      Value iteration, ArrayRef<Value> fetched, uint32_t wanted,
      llvm::function_ref<void(const Dequantizer &, ArrayRef<Value>, Value first,
                              uint32_t stream, uint32_t other)>
          visit) const;

  /// The runs of one of `rows`, or of the operand of its first reduction whose
  /// total is not known yet. With `mma` or `staged` they are not rounded yet.
  Values evaluateLhs(Value iteration, uint32_t row) const;
  /// The lines of the lhs that this thread computes.
  RowShare lhsShare(Value iteration) const;
  Portion lhsPortion(ArrayRef<Value> firsts, uint32_t row) const {
    return {.firsts = firsts,
            .line = key.staged ? kStagedLine : line,
            .row = rows[row]};
  }
  void reduceLhs();
  void stageLhs();
  /// This thread's runs of a staged row, as words.
  Values loadStaged(Value iteration, Operand row) const;
  /// A spare line puts the rows on different banks.
  uint32_t stagedPitch() const { return key.staged * key.workgroup + 1; }
  Values multiply(Value iteration, Values acc, ArrayRef<Value> fetched) const;
  Values multiplyOnUnits(Value iteration, Values acc,
                         ArrayRef<Value> fetched) const;
  GroupSums addUp(ArrayRef<Value> acc) const;

  /// The results of one row of one unit. Their loads start before the loop.
  struct Item {
    Value index, isMine;
    Values firsts, fetched;
    llvm::SmallVector<Output::Place, 2> places;
  };
  Item prepare(uint32_t first) const;
  void finish(const Item &item, const GroupSums &sums) const;

  Builder &k;
  const MatmulStreamKey &key;
  const MatmulStreamKey::Constants<Value> &c;
  ThreadGroup group;
  Line line;
  Evaluator prologue, combine;
  std::vector<Dequantizer> matrices;
  Value iterations, batch, firstUnit, isSpare;
  /// Those of the lhs that this thread loads, counted through all batches.
  Values rows;
  /// For each of them: what its prologue loads, if `whole`, and the totals so
  /// far.
  std::vector<Values> loaded, totals;
  Shared stagedLhs{};
};

} // namespace

Stream::Stream(Builder &k, const MatmulStreamKey &key,
               const MatmulStreamKey::Constants<Value> &c)
    : k(k), key(key), c(c),
      group{key.groupSize, key.transposed ? 1 : key.workgroup / key.groupSize},
      line{key.depth, key.alignmentK},
      prologue{k, key.prologue, c.prologue, 0, /*isStored=*/false},
      combine{k, key.combine, c.combine,
              key.buffers().reads - key.combine.bufferCount()},
      iterations(key.whole ? k.u32(1) : divideCeil(c.k, key.span())) {
  size_t each = key.weights.dequantize.constantCount();
  for (uint32_t i = 0; i < key.matrices(); ++i)
    matrices.emplace_back(
        k, key.weights, ArrayRef(c.dequantize).slice(i * each, each),
        key.prologue.bufferCount() + i * key.weights.bufferCount(),
        key.weightLine());
  // Spare groups repeat a tile, since they must reach the barriers.
  Values at = unflatten(group.index(k), {divideCeil(c.units, key.units)});
  firstUnit = at[0] * key.units;
  batch = min(at[1], c.batch - 1);
  isSpare = at[1] >= c.batch;
  bool loadsOneRow = key.mma && !key.staged;
  for (uint32_t row = 0; row < (loadsOneRow ? 1 : key.rows); ++row)
    rows.push_back(
        batch * key.rows +
        (loadsOneRow ? min(kAcross.member(k), key.rows - 1) : k.u32(row)));
  loaded.resize(rows.size());
  totals.resize(rows.size());
}

RowShare Stream::shareOf(Value iteration) const {
  Value origin = iteration * key.span();
  if (key.mma)
    origin = origin +
             group.member(k) / kWarp * (kQuad.size * key.unroll * key.depth);
  return {k,
          key.mma ? kQuad : group,
          line,
          c.k,
          origin,
          key.unroll,
          key.boundary == Boundary::Masked ? key.unroll : 0};
}

RowShare Stream::lhsShare(Value iteration) const {
  if (!key.staged)
    return shareOf(iteration);
  return {k,        {key.workgroup}, kStagedLine, c.k,
          k.u32(0), key.staged,      key.staged};
}

void Stream::forEachLine(
    Value iteration,
    llvm::function_ref<void(uint32_t, Value, uint32_t, uint32_t)> visit) const {
  for (auto [run, position] :
       llvm::enumerate(shareOf(iteration).firsts(k.u32(0))))
    for (uint32_t other = 0;
         other < (key.transposed ? key.unitsPerThread() : key.depth); ++other)
      for (auto [stream, matrix] : llvm::enumerate(key.streams)) {
        // Past the edge the last unit is computed again, and never stored.
        Value within =
            key.mma ? kAcross.member(k) + other * kAcross.size : k.u32(other);
        Value n = c.widths[matrix],
              unit = key.transposed ? min(firstUnit + within, c.units - 1)
                                    : firstUnit,
              column = follow(c.columns, unit) + c.streamOffsets[stream];
        Value along = key.alignmentK < key.depth
                          ? min(position + other, c.k - 1)
                          : position + other;
        visit(stream,
              key.transposed ? (batch * n + column) * c.k + position
                             : (batch * c.k + along) * n + column,
              run, other);
      }
}

Values Stream::fetchWeights(Value iteration) const {
  Values fetched;
  forEachLine(iteration, [&](uint32_t stream, Value first, uint32_t, uint32_t) {
    fetched.append(matrices[key.streams[stream]].fetch(first));
  });
  return fetched;
}

void Stream::forEachFetched(
    Value iteration, ArrayRef<Value> fetched, uint32_t wanted,
    llvm::function_ref<void(const Dequantizer &, ArrayRef<Value>, Value,
                            uint32_t, uint32_t)>
        visit) const {
  forEachLine(iteration,
              [&](uint32_t stream, Value first, uint32_t run, uint32_t other) {
                const Dequantizer &matrix = matrices[key.streams[stream]];
                if (run == wanted)
                  visit(matrix, fetched.take_front(matrix.fetchedWords()),
                        first, stream, other);
                fetched = fetched.drop_front(matrix.fetchedWords());
              });
}

Values Stream::evaluateLhs(Value iteration, uint32_t row) const {
  Values pending;
  ArrayRef<Value> known = totals[row];
  auto lookUp = [&](const Step &, ArrayRef<Value> operand) {
    if (known.empty() && pending.empty())
      pending = Values(operand);
    return Values{known.empty() ? operand[0] : known.consume_front()};
  };
  Values firsts = lhsShare(iteration).firsts(rows[row]);
  Portion portion = lhsPortion(firsts, row);
  portion.reduce = lookUp;
  portion.loaded = loaded[row];
  Values lhs = key.mma || key.staged ? prologue.evaluate(portion)
                                     : prologue.evaluateRounded(portion);
  return pending.empty() ? lhs : pending;
}

/// Each reduction of the prologue, such as a norm's, takes one pass over k.
void Stream::reduceLhs() {
  for (const Step &step : key.prologue.steps) {
    if (step.kind != Step::Kind::Reduce)
      continue;
    Monoid monoid = monoidOf(step);
    auto absorb = [&](Value iteration, Values states) {
      for (auto [row, state] : llvm::enumerate(states))
        state = lhsShare(iteration).absorb(monoid, {state},
                                           evaluateLhs(iteration, row))[0];
      return states;
    };
    Values states(rows.size(), monoid.identity(k)[0]);
    if (key.staged)
      states = monoid.total(k, {key.workgroup}, absorb(k.u32(0), states));
    else if (states = k.fold(iterations, states, absorb); key.mma)
      states = monoid.total(k, {key.groupSize / kWarp, kWarp},
                            monoid.total(k, kQuad, states));
    else
      states = monoid.total(k, group, states);
    for (auto [known, total] : llvm::zip_equal(totals, states))
      known.push_back(total);
  }
}

void Stream::stageLhs() {
  stagedLhs = k.shared(key.rows * stagedPitch(), 4);
  for (uint32_t row = 0; row < key.rows; ++row) {
    Values words =
        encode(key.prologue.resultType(), evaluateLhs(k.u32(0), row));
    for (auto [i, column] : llvm::enumerate(lhsShare(k.u32(0)).columns))
      k.store(stagedLhs, column / kStagedLine.length + row * stagedPitch(),
              ArrayRef(words).slice(4 * i, 4));
  }
  k.barrier();
}

Values Stream::loadStaged(Value iteration, Operand row) const {
  Values words;
  for (Value first : shareOf(iteration).firsts(k.u32(0)))
    for (uint32_t i = 0; i < key.depth / kStagedLine.length; ++i)
      words.append(k.load(stagedLhs, first / kStagedLine.length +
                                         row * k.u32(stagedPitch()) + i));
  return words;
}

Values Stream::multiply(Value iteration, Values acc,
                        ArrayRef<Value> fetched) const {
  // Past the end of k both factors become zero, as either could be a NaN. Where
  // runs end with k, it is cheaper to leave them out.
  RowShare share = shareOf(iteration);
  bool isRagged = key.alignmentK < key.depth,
       skips = key.boundary == Boundary::Masked && !isRagged;
  std::vector<Values> lhs;
  for (uint32_t row = 0; row < key.rows; ++row) {
    Values values =
        key.staged ? decode(key.prologue.resultType(),
                            loadStaged(iteration, row), key.unroll * key.depth)
                   : evaluateLhs(iteration, row);
    lhs.push_back(isRagged ? share.masked(values, k.f32(0)) : values);
  }
  size_t streams = key.streams.size();
  auto addRun = [&](uint32_t run) {
    Values sums = acc;
    forEachFetched(
        iteration, fetched, run,
        [&](const Dequantizer &matrix, ArrayRef<Value> words, Value first,
            uint32_t stream, uint32_t other) {
          for (auto [i, weight] :
               llvm::enumerate(matrix.values(words, first))) {
            size_t unit = key.transposed ? other : i,
                   along = key.transposed ? i : other;
            Value factor =
                isRagged ? select(share.columns[run] + along < c.k, weight, 0)
                         : weight;
            for (size_t row = 0; row < key.rows; ++row) {
              Value &sum = sums[(row * key.units + unit) * streams + stream];
              sum = mulAdd(lhs[row][size_t{run} * key.depth + along], factor,
                           sum);
            }
          }
        });
    return sums;
  };
  for (uint32_t run = 0; run < key.unroll; ++run)
    acc = skips
              ? k.choose(
                    share.columns[run] < c.k, [&] { return addRun(run); }, acc)
              : addRun(run);
  return acc;
}

/// Weights are the lhs of an MMA, and the rows half of its rhs. Both may take k
/// in any order, so each thread passes the words of its runs as they come.
Values Stream::multiplyOnUnits(Value iteration, Values acc,
                               ArrayRef<Value> fetched) const {
  ElementType type = key.prologue.resultType();
  k.useMatrixUnit({type, 16, 16, 16});
  RowShare share = shareOf(iteration);
  Values lhs;
  if (key.staged)
    lhs = loadStaged(iteration, min(kAcross.member(k), key.rows - 1));
  else if (key.prologue.steps.size() == 1 &&
           key.prologue.steps[0].kind == Step::Kind::Load &&
           !key.prologue.steps[0].rank)
    for (Value first : share.firsts(rows[0]))
      lhs.append(Input(k, 0, type).loadWords(first, line));
  else
    lhs = encode(type, evaluateLhs(iteration, 0));

  auto addRun = [&](uint32_t wanted) {
    std::vector<Values> columns;
    forEachFetched(iteration, fetched, wanted,
                   [&](const Dequantizer &matrix, ArrayRef<Value> words,
                       Value first, uint32_t, uint32_t) {
                     columns.push_back(matrix.words(words, first));
                   });
    ArrayRef<Value> x = ArrayRef(lhs).drop_front(wanted * key.depth / 2);
    Values sums;
    for (size_t i = 0; i < columns.size(); i += 2) {
      // Tensor cores truncate, so each run starts from zero.
      Value product = splat(Type::MatrixAccumulator, k.f32(0));
      const Values &a = columns[i], &b = columns[i + 1];
      for (size_t j = 0; j < a.size(); j += 2)
        product =
            mulAdd(joinParts(Type::MatrixLhs, {a[j], b[j], a[j + 1], b[j + 1]}),
                   joinParts(Type::MatrixRhs, {x[j], x[j + 1], x[j], x[j + 1]}),
                   product);
      llvm::append_range(sums, ArrayRef(partsOf(product)).take_front(4));
    }
    return addEach(acc, sums);
  };
  for (uint32_t run = 0; run < key.unroll; ++run)
    // k is a multiple of a quad's runs.
    acc = key.boundary == Boundary::Masked
              ? k.choose(
                    sameInSubgroup(share.columns[run] < c.k),
                    [&] { return addRun(run); }, acc)
              : addRun(run);
  return acc;
}

GroupSums Stream::addUp(ArrayRef<Value> acc) const {
  if (!key.mma)
    return {k, group, acc};
  // The MMAs have added along each warp. A thread has two rows of all eight.
  size_t streams = key.streams.size();
  Values indices;
  for (size_t i = 0; i < acc.size(); ++i) {
    Value row = kQuad.member(k) * 2 + i % 2,
          unit = kAcross.member(k) + i / 2 / streams * kAcross.size;
    indices.push_back((row * key.units + unit) * streams + i / 2 % streams);
  }
  return {k, group, acc, indices};
}

Stream::Item Stream::prepare(uint32_t first) const {
  uint32_t items = key.rows * key.units;
  Item item{min(first + group.member(k), items - 1)};
  Value unit = firstUnit + item.index % key.units;
  item.isMine = (first + group.member(k) < items) & (unit < c.units) & !isSpare;
  Value start = follow(c.rows, batch * key.rows + item.index / key.units) +
                follow(c.results, min(unit, c.units - 1));
  for (Value offset : c.resultOffsets) {
    item.firsts.push_back(start + offset);
    item.places.push_back(combine.output().place(start + offset));
  }
  item.fetched = k.choose(
      item.isMine, [&] { return combine.fetch({item.firsts}); },
      Values(item.firsts.size() * combine.fetchedWords({}), k.u32(0)));
  return item;
}

void Stream::finish(const Item &item, const GroupSums &sums) const {
  k.when(item.isMine, [&] {
    Values products, sources;
    for (uint32_t stream = 0; stream < key.streams.size(); ++stream)
      products.push_back(sums.total(item.index * key.streams.size() + stream) *
                         matrices[0].scale());
    for (uint32_t stream : key.sources)
      sources.push_back(products[stream]);
    Values operands = combine.decodeFetched({item.firsts}, item.fetched);
    Values results = combine.evaluate(
        {.firsts = item.firsts, .source = sources, .loaded = operands});
    for (auto [place, result] : llvm::zip_equal(item.places, results))
      combine.output().storeAt(place, result);
  });
}

void Stream::run() {
  Value zero = k.u32(0);
  Values state(key.accumulators(), k.f32(0));
  state.append(fetchWeights(zero));
  if (key.early)
    gridDependencyWait(k);

  std::vector<std::pair<Values, Values>> held;
  for (uint32_t row = 0; (key.whole || key.staged) && row < key.rows; ++row) {
    Values firsts = lhsShare(zero).firsts(rows[row]);
    held.emplace_back(firsts, prologue.fetch(lhsPortion(firsts, row)));
  }
  std::vector<Item> items;
  for (uint32_t first = 0; first < key.rows * key.units; first += key.groupSize)
    items.push_back(prepare(first));
  for (auto [row, fetched] : llvm::enumerate(held))
    loaded[row] =
        prologue.decodeFetched(lhsPortion(fetched.first, row), fetched.second);
  reduceLhs();
  if (key.staged)
    stageLhs();

  // The loop carries the next weights after the accumulators.
  auto iterate = [&](Value iteration, const Values &before) {
    ArrayRef<Value> fetched = ArrayRef(before).drop_front(key.accumulators());
    auto fetchNext = [&] {
      return key.whole
                 ? Values(fetched)
                 : k.choose(
                       iteration + 1 < iterations,
                       [&] { return fetchWeights(iteration + 1); }, fetched);
    };
    Values next = key.prefetch ? fetchNext() : Values(),
           acc(ArrayRef(before).take_front(key.accumulators()));
    Values after = key.mma ? multiplyOnUnits(iteration, acc, fetched)
                           : multiply(iteration, acc, fetched);
    after.append(key.prefetch ? next : fetchNext());
    return after;
  };
  state = key.whole ? iterate(zero, state)
                    : k.fold(iterations, state, iterate, Unroll::No);
  GroupSums sums = addUp(ArrayRef(state).take_front(key.accumulators()));
  for (const Item &item : items)
    finish(item, sums);
}

void MatmulStreamKey::build(Builder &k, const Constants<Value> &c) const {
  Stream(k, *this, c).run();
}

std::vector<MatmulStreamKey> MatmulStreamKey::variants() {
  using enum ElementType;
  std::vector<MatmulStreamKey> keys;
  for (ElementType type : {F32, F16, BF16, F8E4M3, F8E5M2})
    for (bool transposed : {false, true})
      keys.push_back({.prologue = {{{Step::Kind::Load, type}}},
                      .weights = {type},
                      .transposed = transposed,
                      .combine = {{{Step::Kind::Source, F32}}},
                      .rows = transposed ? kMaxRows : 3,
                      .units = 2,
                      .depth = 4,
                      .groupSize = 8});
  for (const WeightFormat &format : WeightFormat::variants())
    keys.push_back(
        {.prologue = *Expression::parse("load f16; mul f16 %0 %0; reduce_sum "
                                        "f16 %1; rsqrt f16 %2; mul f16 %0 %3"),
         .weights = format,
         .transposed = true,
         .streams = {0, 1},
         .combine = *Expression::parse(
             "source f32; source f32; load f32 run 1 rank 2; mul f32 %0 %2; "
             "add f32 %1 %3; store f32 run 1 rank 2 scatter %4"),
         .sources = {0, 1, 1, 0},
         .units = 2,
         .depth = 16,
         .alignmentK = 16,
         .groupSize = 128,
         .whole = format.nibbles == Nibbles::None});
  keys.push_back(keys.back());
  keys.back().units = kAcross;
  keys.back().mma = keys.back().prefetch = true;
  for (bool mma : {false, true}) {
    keys.push_back(keys.back());
    keys.back().mma = mma;
    keys.back().staged = 2;
  }
  return keys;
}
