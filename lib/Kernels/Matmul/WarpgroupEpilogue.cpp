//===- WarpgroupEpilogue.cpp - Storing the results of wgmma ---------------===//

#include "Kernels/Matmul/WarpgroupEpilogue.h"

#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

static constexpr uint32_t kLineBytes = 16;

WarpgroupEpilogue::WarpgroupEpilogue(Builder &k, const WarpgroupGemm &gemm,
                                     const WarpgroupGemm::Constants<Value> &c,
                                     const Output &output)
    : k(k), gemm(gemm), c(c), output(output),
      memory(k.shared(gemm.tiling.consumers() * kWarpsPerGroup *
                          gemm.stripBytes() / kLineBytes,
                      4)),
      columns(gemm.stripColumns()), stripsAcross(gemm.tiling.tileN / columns),
      strips(gemm.tiling.accumulatorsPerThread() / (columns / 2)),
      warpsPerConsumer(gemm.tiling.warpgroups * kWarpsPerGroup),
      lane(k.threadId() % kWarp),
      warpInConsumer(subgroupId(k) % warpsPerConsumer),
      firstLine(subgroupId(k) * (gemm.stripBytes() / kLineBytes)) {
  if (gemm.destination != StoreDestination::Tma)
    return;
  Value pitch = c.n * byteSize(gemm.tmaType);
  tma.emplace(k, k.buffers().total() - 1, gemm.tmaType,
              TmaLayout<Value>{c.n, c.m, pitch, k.u32(0),
                               gemm.relays() ? c.batch : c.batch * c.splits,
                               pitch * c.m, k.u32(1), pitch},
              kWarpRows);
}

Value WarpgroupEpilogue::topOf(const WorkTile &work, Value strip) const {
  const WarpgroupTiling &tiling = gemm.tiling;
  return work.top +
         warpInConsumer / kWarpsPerGroup * (tiling.tileM / tiling.warpgroups) +
         strip / stripsAcross * kWgmmaRows +
         warpInConsumer % kWarpsPerGroup * kWarpRows;
}

Value WarpgroupEpilogue::leftOf(const WorkTile &work, Value strip) const {
  return work.left + strip % stripsAcross * columns;
}

Value WarpgroupEpilogue::matrixOf(const WorkTile &work) const {
  return gemm.relays() ? work.batch : work.batch * c.splits + work.split;
}

void WarpgroupEpilogue::forEachPair(
    ArrayRef<Value> acc, uint32_t strip,
    llvm::function_ref<void(Value, Value, ArrayRef<Value>)> use) const {
  for (uint32_t i = 0; i < columns / 2; i += 2)
    use(lane / 4 + i / 2 % 2 * 8, lane % 4 * 2 + i / 4 * 8,
        acc.slice(strip * columns / 2 + i, 2));
}

/// Pairs are written down four rows, and every other line is read across them.
/// The swizzle keeps both free of bank conflicts.
Value WarpgroupEpilogue::lineOf(Value row, Value column) const {
  Value line = row * (columns / 4) + column / 4;
  return firstLine + (line ^ (line / 8 % 2) ^ (row % 4 * 2));
}

Value WarpgroupEpilogue::columnInStrip() const {
  return lane % (columns / WarpgroupGemm::kLine) * WarpgroupGemm::kLine;
}

/// Past the edges a thread works on the last line, so that no load of the
/// epilogue is behind a branch.
Value WarpgroupEpilogue::clamped(Value column) const {
  return min(column, (c.n - 1) / WarpgroupGemm::kLine * WarpgroupGemm::kLine);
}

void WarpgroupEpilogue::storeLines(const WorkTile &work, Value strip,
                                   BiasLine bias) const {
  Line line{WarpgroupGemm::kLine, gemm.alignment};
  uint32_t perRow = columns / line.length, rowsAtOnce = kWarp / perRow;
  Value top = topOf(work, strip), across = columnInStrip(),
        column = leftOf(work, strip) + across, inside = clamped(column);
  auto startOf = [&](Value row) {
    return (matrixOf(work) * c.m + min(top + row, c.m - 1)) * c.n;
  };

  if (!gemm.relays())
    bias = bias.forSplit(work.split);
  std::vector<std::pair<Value, Values>> finished;
  for (uint32_t first = 0; first < kWarpRows; first += rowsAtOnce) {
    Value row = first + lane / perRow;
    Values words = k.load(memory, lineOf(row, across));
    words.append(k.load(memory, lineOf(row, across + 4)));
    Values acc = decode(wideType(gemm.types.output), words, line.length);
    finished.emplace_back(
        row, output.finish(startOf(row) + inside, line, bias.apply(acc)));
  }
  for (const auto &[row, words] : finished)
    k.when((top + row < c.m) & (column < c.n), [&] {
      output.storeWordsInRow(startOf(row), inside, c.n, line, words);
    });
}

void WarpgroupEpilogue::storeElements(const WorkTile &work, Value strip) const {
  Value top = topOf(work, strip);
  auto storeColumn = [&](Value i, Values none) {
    Value across = i * kWarp + lane, column = leftOf(work, strip) + across,
          inside = min(column, c.n - 1);
    BiasLine bias = GemmOperands(k, gemm.types).loadBias(inside, {});
    if (!gemm.relays())
      bias = bias.forSplit(work.split);
    Values places;
    std::vector<Values> words;
    for (uint32_t row = 0; row < kWarpRows; ++row) {
      Values word =
          k.loadPart(memory, lineOf(k.u32(row), across) * 4 + across % 4, 1);
      places.push_back((matrixOf(work) * c.m + min(top + row, c.m - 1)) * c.n +
                       inside);
      words.push_back(output.finish(
          places.back(), {},
          bias.apply(decode(wideType(gemm.types.output), word, 1))));
    }
    for (uint32_t row = 0; row < kWarpRows; ++row)
      k.when((top + row < c.m) & (column < c.n),
             [&] { output.storeWords(places[row], {}, words[row]); });
    return none;
  };
  k.fold(k.u32(columns / kWarp), {}, storeColumn, Unroll::No);
}

std::vector<Values> WarpgroupEpilogue::finishPairs(const WorkTile &work,
                                                   ArrayRef<Value> acc,
                                                   uint32_t strip) const {
  Value top = topOf(work, k.u32(strip)), left = leftOf(work, k.u32(strip));
  std::vector<Values> finished;
  BiasLine bias;
  forEachPair(acc, strip, [&](Value row, Value column, ArrayRef<Value> pair) {
    Value inside = min(left + column, c.n - 2);
    // Two pairs in turn share their columns.
    if (finished.size() % 2 == 0)
      bias = GemmOperands(k, gemm.types)
                 .loadBias(inside, {2})
                 .forSplit(gemm.relays() ? k.u32(0) : work.split);
    Value start = (matrixOf(work) * c.m + min(top + row, c.m - 1)) * c.n;
    finished.push_back(
        output.finish(start + inside, {2}, bias.apply(Values(pair))));
  });
  return finished;
}

void WarpgroupEpilogue::storeByTma(const WorkTile &work,
                                   ArrayRef<Value> acc) const {
  uint32_t size = byteSize(gemm.tmaType), perLine = kLineBytes / size;
  for (uint32_t strip = 0; strip < strips; ++strip) {
    std::vector<Values> finished = finishPairs(work, acc, strip);
    auto next = finished.begin();
    Value half = firstLine + strip % 2 * kWarpRows * kTileRowLines;
    // After an odd number of strips, the next tile starts in the same half.
    k.when(elect(k),
           [&] { tma->map.waitForStores(strip == 0 && strips % 2 ? 0 : 1); });
    k.subgroupBarrier();
    forEachPair(acc, strip, [&](Value row, Value column, ArrayRef<Value>) {
      Value line = half + swizzled(row, column / perLine);
      k.storePart(memory, line * (perLine / 2) + column % perLine / 2, *next++);
    });
    asyncFence(k);
    k.subgroupBarrier();
    k.when(elect(k), [&] {
      tma->map.store({memory, half},
                     tma->coordinates(matrixOf(work), topOf(work, k.u32(strip)),
                                      leftOf(work, k.u32(strip))));
    });
  }
}

void WarpgroupEpilogue::store(const WorkTile &work, ArrayRef<Value> acc) const {
  if (tma)
    return storeByTma(work, acc);
  // A loop, since copies of a long epilogue outgrow the instruction cache.
  auto pass = [&](Value strip, Values none) {
    // It arrives while the accumulators pass through shared memory.
    BiasLine bias;
    if (gemm.alignment > 1)
      bias = GemmOperands(k, gemm.types)
                 .loadBias(clamped(leftOf(work, strip) + columnInStrip()),
                           {WarpgroupGemm::kLine, gemm.alignment});
    for (uint32_t i = 0; i < strips; ++i)
      k.when(strip == i, [&] {
        forEachPair(acc, i, [&](Value row, Value column, ArrayRef<Value> pair) {
          k.storePart(memory, lineOf(row, column) * 2 + column / 2 % 2,
                      encode(wideType(gemm.types.output), pair));
        });
      });
    k.subgroupBarrier();
    if (gemm.alignment > 1)
      storeLines(work, strip, bias);
    else
      storeElements(work, strip);
    k.subgroupBarrier();
    return none;
  };
  k.fold(k.u32(strips), {}, pass, Unroll::No);
}

/// Serial split-K: each warp waits for the same warp of the steps before.
/// Partial accumulators are stored in register order, and so in whole lines.
void WarpgroupEpilogue::relay(const WorkTile &work, const Values &acc) const {
  uint32_t carry = k.buffers().reads, semaphores = carry + 1,
           count = acc.size();
  k.exchange(carry);
  ElementType type = wideType(gemm.types.output);
  auto warpOf = [&](const Handover &handover) {
    return handover.slot * warpsPerConsumer + warpInConsumer;
  };
  auto place = [&](const Handover &handover, uint32_t i) {
    return (warpOf(handover) * count + i) * kWarp + lane * 4;
  };

  auto addCarry = [&] {
    semaphoreWait(semaphores, warpOf(work.taken), work.taken.turn);
    Values carried;
    for (uint32_t i = 0; i < count; i += 4)
      carried.append(Input(k, carry, type).load(place(work.taken, i), {4}));
    return addEach(carried, acc);
  };
  Values total = k.choose(work.taken.happens, addCarry, acc);
  k.when(work.given.happens, [&] {
    for (uint32_t i = 0; i < count; i += 4)
      Output(k, carry, type)
          .store(place(work.given, i), {4}, ArrayRef(total).slice(i, 4));
    k.subgroupBarrier();
    k.when(lane == 0, [&] {
      semaphoreRelease(semaphores, warpOf(work.given), work.given.turn);
    });
  });
  k.when(!work.given.happens, [&] { store(work, total); });
}

void WarpgroupEpilogue::write(const WorkTile &work, const Values &acc) const {
  if (gemm.relays())
    relay(work, acc);
  else
    store(work, acc);
}

void WarpgroupEpilogue::finish() const {
  if (tma)
    k.when(elect(k), [&] { tma->map.waitForStores(0); });
}
