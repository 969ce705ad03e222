//===- WarpSpecializedLoop.cpp - The main loop on wgmma -------------------===//

#include "Kernels/Matmul/WarpSpecializedLoop.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/Bf16x3Split.h"
#include "Kernels/Matmul/TileLoader.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static uint32_t productsOf(const WarpgroupGemm &gemm) {
  return gemm.bf16x3 ? Bf16x3SplitKey::kProducts : 1;
}

WarpSpecializedLoop::WarpSpecializedLoop(
    Builder &k, const WarpgroupGemm &gemm,
    const WarpgroupGemm::Constants<Value> &c)
    : k(k), gemm(gemm), tiling(gemm.tiling), c(c),
      memory(k.shared(
          tiling.stages * (tiling.tileM + tiling.tileN) * kTileRowLines, 4)),
      full(k, tiling.stages), empty(k, tiling.stages),
      order(k, tiling.pingPong),
      stepsPerTap(divideCeil(c.channels, gemm.tileK())),
      allSteps(stepsPerTap * c.taps * productsOf(gemm)),
      lane(k.threadId() % kWarp), scheduler(k, gemm, c, allSteps) {
  k.declarations().cluster = tiling.cluster;
  if (tiling.decodes)
    return;
  uint32_t rows = gemm.transposed ? tiling.tileN : gemm.tileK();
  rhs.emplace(k, 1, gemm.types.rhs, c.rhs, rows / tiling.cluster);
  rhsTiles.emplace(rhs->map, c.n, rows, tiling.cluster, gemm.shortRhs);
}

/// What a short tile leaves in its stage reaches only results past the edge.
WarpSpecializedLoop::TileRows::TileRows(const TmaDescriptor &whole,
                                        Value extent, uint32_t tile,
                                        uint32_t sharers, bool isShort)
    : whole(whole), lastFirst((extent - 1) / tile * tile),
      wholeRows(extent.builder().u32(tile / sharers)) {
  // A sharer's part starts where the swizzle repeats.
  uint32_t step = sharers > 1 ? 8 : 1;
  lastRows = divideCeil(extent - lastFirst, sharers * step) * step;
  if (isShort)
    last.emplace(whole.withRows(lastRows));
}

Value WarpSpecializedLoop::TileRows::rows(Value first) const {
  return last ? select(first == lastFirst, lastRows, wholeRows) : wholeRows;
}

void WarpSpecializedLoop::TileRows::withMap(
    Value first, llvm::function_ref<void(const TmaDescriptor &)> load) const {
  if (!last)
    return load(whole);
  first.builder().when(first != lastFirst, [&] { load(whole); });
  first.builder().when(first == lastFirst, [&] { load(*last); });
}

Value WarpSpecializedLoop::lhsLine(Value stage) const {
  return stage * ((tiling.tileM + tiling.tileN) * kTileRowLines);
}

Value WarpSpecializedLoop::rhsLine(Value stage) const {
  return lhsLine(stage) + tiling.tileM * kTileRowLines;
}

uint32_t WarpSpecializedLoop::blockLines() const {
  return gemm.transposed ? 0 : gemm.tileK() * kTileRowLines;
}

void WarpSpecializedLoop::repeat(Value iterations,
                                 llvm::function_ref<void(Value)> body) const {
  auto step = [&](Value i, Values none) {
    body(i);
    return none;
  };
  k.fold(iterations, {}, step, Unroll::No);
}

std::pair<Value, Value> WarpSpecializedLoop::termsOf(Value step) const {
  // The (lhs, rhs) terms, from the lowest digit: 00, 01, 10, 02, 11, 20.
  constexpr uint32_t kLhs = 0x210100, kRhs = 0x012010;
  if (!gemm.bf16x3)
    return {k.u32(0), k.u32(0)};
  Value digit = step % Bf16x3SplitKey::kProducts * 4;
  return {(kLhs >> digit) & 3, (kRhs >> digit) & 3};
}

std::pair<WarpSpecializedLoop::Request, Value>
WarpSpecializedLoop::requestOf(const WorkTile &work, Value i) const {
  // A cluster's last tile may lie past the edge. It repeats the one before.
  Value top = min(work.top, (c.m - 1) / tiling.tileM * tiling.tileM);
  Value step = work.firstStep + i;
  auto [lhsTerm, rhsTerm] = termsOf(step);
  Values at =
      unflatten(min(step, allSteps - 1) / productsOf(gemm), {stepsPerTap});
  // The last split's spare steps read zeros from past the end.
  return {{work.batch, top, at[1],
           select(step < allSteps, at[0], stepsPerTap) * gemm.tileK(), lhsTerm},
          rhsTerm};
}

void WarpSpecializedLoop::loadLhs(const TileRows &lhs, Locator locate,
                                  const Request &request, Value stage,
                                  Value rhsRows) const {
  full.arriveExpecting(stage,
                       (lhs.rows(request.row) + rhsRows) * kTileRowBytes);
  Values at = locate(request);
  lhs.withMap(request.row, [&](const TmaDescriptor &map) {
    map.load({memory, lhsLine(stage)}, at, full, stage);
  });
}

/// In a cluster, each workgroup loads its share of the rows for all of them.
void WarpSpecializedLoop::loadRhs(const WorkTile &work, const Request &request,
                                  Value term, Value stage) const {
  Value matrix = term * (c.batch * c.taps) + work.batch + request.tap,
        share = scheduler.rank * rhsTiles->rows(work.left);
  auto load = [&](uint32_t block, Value row, Value column) {
    rhsTiles->withMap(work.left, [&](const TmaDescriptor &map) {
      map.load({memory,
                rhsLine(stage) + block * blockLines() + share * kTileRowLines},
               rhs->coordinates(matrix, row + share, column), full, stage,
               tiling.cluster > 1);
    });
  };
  if (gemm.transposed)
    return load(0, work.left, request.channel);
  for (uint32_t block = 0; block < tiling.tileN / gemm.tileK(); ++block)
    load(block, request.channel, work.left + block * gemm.tileK());
}

Value WarpSpecializedLoop::awaitStage(Value position) const {
  empty.wait(position % tiling.stages, position / tiling.stages);
  return position % tiling.stages;
}

void WarpSpecializedLoop::produce(const TileRows &lhs, Locator locate) const {
  repeat(scheduler.waves, [&](Value wave) {
    WorkTile work = scheduler.tileOf(wave);
    repeat(work.steps, [&](Value i) {
      auto [request, rhsTerm] = requestOf(work, i);
      Value position = work.position + i, stage = awaitStage(position);
      auto fill = [&](bool withRhs) {
        loadLhs(lhs, locate, request, stage,
                withRhs && gemm.shortRhs
                    ? rhsTiles->rows(work.left) * tiling.cluster
                    : k.u32(withRhs ? tiling.tileN : 0));
        if (withRhs)
          loadRhs(work, request, rhsTerm, stage);
      };
      if (!gemm.stationaryRhs)
        return fill(/*withRhs=*/true);
      k.when(position < tiling.stages, [&] { fill(/*withRhs=*/true); });
      k.when(position >= tiling.stages, [&] { fill(/*withRhs=*/false); });
    });
  });
  // The mbarriers must outlive the other workgroups' last arrivals.
  if (tiling.cluster > 1)
    repeat(k.u32(tiling.stages),
           [&](Value i) { awaitStage(scheduler.positions + i); });
}

/// The producer, as a whole warpgroup. Its loads run some steps ahead of its
/// stores, in registers.
void WarpSpecializedLoop::decode(const TileRows &lhs, Locator locate,
                                 const MatrixSource &source) const {
  constexpr uint32_t kWordsInFlight = 40, kMaxLookahead = 4;
  uint32_t parts = source.linesPerFetch(), perRow = kTileRowLines / parts,
           rowsAtOnce = kWarpgroup / perRow,
           fetches = tiling.tileN / rowsAtOnce, words = source.fetchedWords(),
           perStep = fetches * words,
           lookahead = std::clamp(kWordsInFlight / perStep, 1u, kMaxLookahead),
           run = gemm.tileK() / perRow;
  Value thread = k.threadId() % kWarpgroup, firstRow = thread / perRow,
        firstLine = thread % perRow * parts;

  repeat(scheduler.waves, [&](Value wave) {
    WorkTile work = scheduler.tileOf(wave);
    llvm::SmallVector<Values> rows;
    for (uint32_t i = 0; i < fetches; ++i)
      rows.push_back(
          source.openRow(work.batch * c.n +
                         min(work.left + firstRow + i * rowsAtOnce, c.n - 1)));
    auto channelOf = [&](Value i) {
      return (work.firstStep + i) * gemm.tileK();
    };
    auto columnOf = [&](Value i) {
      return channelOf(i) + thread % perRow * run;
    };
    auto inside = [&](Value i) {
      return min(columnOf(i), (c.channels - 1) / run * run);
    };
    auto fetch = [&](Value i) {
      Values fetched;
      for (const Values &row : rows)
        fetched.append(source.fetch(row, inside(i)));
      return fetched;
    };
    auto fill = [&](Value i, llvm::ArrayRef<Value> fetched) {
      Value stage = awaitStage(work.position + i);
      k.when(thread == 0, [&] {
        loadLhs(lhs, locate,
                {work.batch, work.top, k.u32(0), channelOf(i), k.u32(0)}, stage,
                k.u32(0));
      });
      auto forEachLine = [&](llvm::function_ref<Values(uint32_t)> contents) {
        for (uint32_t j = 0; j < fetches; ++j) {
          Values decoded = contents(j);
          for (uint32_t part = 0; part < parts; ++part)
            k.store(memory,
                    rhsLine(stage) + swizzled(firstRow, firstLine + part) +
                        j * rowsAtOnce * kTileRowLines,
                    llvm::ArrayRef(decoded).slice(size_t{part} * 4, 4));
        }
      };
      k.when(columnOf(i) < c.channels, [&] {
        forEachLine([&](uint32_t j) {
          return source.align(fetched.slice(size_t{j} * words, words), rows[j],
                              inside(i));
        });
      });
      k.when(columnOf(i) >= c.channels, [&] {
        forEachLine(
            [&](uint32_t) { return Values(size_t{parts} * 4, k.u32(0)); });
      });
      asyncFence(k);
      k.subgroupBarrier();
      k.when(lane == 0, [&] { full.arrive(stage); });
    };

    // Registers cannot be indexed, so each load in flight has its own copy of
    // the body.
    auto iterate = [&](Value iteration, const Values &inFlight) {
      Values next;
      for (uint32_t slot = 0; slot < lookahead; ++slot) {
        Value i = iteration * lookahead + slot;
        k.when(i < work.steps, [&] {
          fill(i,
               llvm::ArrayRef(inFlight).slice(size_t{slot} * perStep, perStep));
        });
        next.append(fetch(i + lookahead));
      }
      return next;
    };
    Values inFlight;
    for (uint32_t slot = 0; slot < lookahead; ++slot)
      inFlight.append(fetch(k.u32(slot)));
    k.fold(divideCeil(work.steps, lookahead), inFlight, iterate, Unroll::No);
  });
}

void WarpSpecializedLoop::startStep(llvm::ArrayRef<WgmmaAccumulators> blocks,
                                    Value position, bool adds) const {
  Value stage = position % tiling.stages;
  Value group = subgroupId(k) / kWarpsPerGroup % tiling.warpgroups;
  Value rows = lhsLine(stage) +
               group * (tiling.tileM / tiling.warpgroups * kTileRowLines);
  full.wait(stage, position / tiling.stages + 1);

  constexpr uint32_t kMmas = kTileRowBytes / kWgmmaBytesK,
                     kMmaLines = kTileRowLines / kMmas;
  uint32_t rhsMmaLines = gemm.transposed ? kMmaLines : blockLines() / kMmas;
  WgmmaAccumulators::begin(k);
  for (uint32_t mma = 0; mma < kMmas; ++mma)
    for (auto [i, block] : llvm::enumerate(blocks))
      block.multiply(memory,
                     rows + (i * kWgmmaRows * kTileRowLines + mma * kMmaLines),
                     rhsLine(stage) + mma * rhsMmaLines,
                     /*add=*/mma > 0 || adds);
  WgmmaAccumulators::commit(k);
}

void WarpSpecializedLoop::release(Value position) const {
  k.when(lane < tiling.cluster, [&] {
    if (tiling.cluster == 1)
      empty.arrive(position % tiling.stages);
    else
      empty.arriveAt(position % tiling.stages, lane);
  });
}

std::vector<WgmmaAccumulators> WarpSpecializedLoop::newAccumulators() const {
  std::vector<WgmmaAccumulators> blocks;
  for (uint32_t row = 0; row < tiling.tileM / tiling.warpgroups;
       row += kWgmmaRows)
    blocks.emplace_back(k, WgmmaShape{gemm.types.lhs, gemm.types.rhs,
                                      tiling.tileN, blockLines()});
  return blocks;
}

Values WarpSpecializedLoop::complete(llvm::ArrayRef<WgmmaAccumulators> blocks,
                                     Value position) const {
  WgmmaAccumulators::wait(k, 0);
  release(position);
  Values acc;
  for (const WgmmaAccumulators &block : blocks)
    acc.append(block.read());
  return acc;
}

Values
WarpSpecializedLoop::multiplySteps(Value first, Value count,
                                   llvm::function_ref<void()> issued) const {
  std::vector<WgmmaAccumulators> blocks = newAccumulators();
  repeat(count, [&](Value i) {
    startStep(blocks, first + i, /*adds=*/true);
    WgmmaAccumulators::wait(k, 1);
    k.when(i > 0, [&] { release(first + i - 1); });
  });
  issued();
  return complete(blocks, first + count - 1);
}

Values WarpSpecializedLoop::multiply(const WorkTile &work, Value wave,
                                     Value consumer) const {
  auto passOn = [&] {
    if (tiling.pingPong > 1)
      k.when(lane == 0,
             [&] { order.arrive((consumer + 1) % tiling.pingPong); });
  };
  // Ping-pong consumers enter the loop in order. An mbarrier has one phase bit,
  // so one that ran ahead would take another's stage for its own.
  if (tiling.pingPong > 1)
    order.wait(consumer, divideCeil(wave, tiling.pingPong));
  if (!gemm.promote)
    return multiplySteps(work.position, work.steps, passOn);

  uint32_t interval = gemm.promotionSteps;
  std::vector<WgmmaAccumulators> blocks;
  if (interval == 1)
    blocks = newAccumulators();
  auto promote = [&](Value i, Values totals) {
    Value first = work.position + i * interval;
    if (interval > 1)
      return addEach(
          totals, multiplySteps(first, min(work.steps - i * interval, interval),
                                [] {}));
    startStep(blocks, first, /*adds=*/false);
    auto [lhsTerm, rhsTerm] = termsOf(work.firstStep + i);
    Value scale = math::powerOfTwo(
        (0 - (lhsTerm + rhsTerm) * Bf16x3SplitKey::kShift).as(Type::I32));
    for (auto [total, sum] : llvm::zip_equal(totals, complete(blocks, first)))
      total = gemm.bf16x3 ? mulAdd(sum, scale, total) : total + sum;
    return totals;
  };
  Values totals = k.fold(divideCeil(work.steps, interval),
                         Values(tiling.accumulatorsPerThread(), k.f32(0)),
                         promote, Unroll::No);
  passOn();
  return totals;
}

void WarpSpecializedLoop::consume(const WarpgroupEpilogue &writer) const {
  Value consumer = subgroupId(k) / (tiling.warpgroups * kWarpsPerGroup);
  repeat((scheduler.waves + (tiling.pingPong - 1) - consumer) / tiling.pingPong,
         [&](Value i) {
           Value wave = i * tiling.pingPong + consumer;
           WorkTile work = scheduler.tileOf(wave);
           WarpgroupEpilogue::Ahead ahead = writer.fetchAhead(work);
           writer.write(work, multiply(work, wave, consumer), ahead);
         });
  writer.finish();
}

void WarpSpecializedLoop::run(const TmaDescriptor &map, Locator locate,
                              const Output &out,
                              const MatrixSource *decoded) const {
  TileRows lhs(map, c.m, tiling.tileM, /*sharers=*/1, gemm.shortLhs);
  WarpgroupEpilogue writer(k, gemm, c, out);
  uint32_t warpsPerConsumer = tiling.warpgroups * kWarpsPerGroup,
           producer = tiling.pingPong * warpsPerConsumer;
  Value thread = k.threadId();
  k.when(thread < tiling.stages, [&] {
    full.initialize(thread, 1 + (decoded ? kWarpsPerGroup : 0));
    empty.initialize(thread, warpsPerConsumer * tiling.cluster);
  });
  k.when(thread < tiling.pingPong,
         [&] { order.initialize(thread, warpsPerConsumer); });
  clusterBarrier(k);
  gridDependencyWait(k);

  // Registers are allocated in eights.
  uint32_t consumers = tiling.consumers(),
           initial = k.features().capabilities().registersPerUnit /
                     tiling.threads() / 8 * 8;
  auto keep = [&](uint32_t registers) {
    if (consumers > 1)
      setMaxRegisters(k, initial, registers);
  };
  k.when(subgroupId(k) >= producer, [&] {
    keep(initial * (consumers + 1) - tiling.registers() * consumers);
    if (decoded)
      return decode(lhs, locate, *decoded);
    k.when(subgroupId(k) == producer,
           [&] { k.when(elect(k), [&] { produce(lhs, locate); }); });
  });
  k.when(subgroupId(k) < producer, [&] {
    keep(tiling.registers());
    consume(writer);
  });
}
