//===- WarpgroupEpilogue.cpp - Storing the results of wgmma ---------------===//

#include "Kernels/Matmul/WarpgroupEpilogue.h"

#include "Kernels/Common/ThreadGroup.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

static constexpr uint32_t kLineBytes = 16;
/// Of each 8 columns, a thread has a pair in two rows.
static constexpr uint32_t kPairColumns = 8, kRowsApart = 8, kPairStack = 4;

Values WarpgroupEpilogue::Operands::words() const {
  return llvm::to_vector_of<Value, 8>(
      llvm::concat<const Value>(bias, ofColumns, ofElements));
}

WarpgroupEpilogue::Operands
WarpgroupEpilogue::Operands::like(ArrayRef<Value> words) const {
  return {Values(words.take_front(bias.size())),
          Values(words.slice(bias.size(), ofColumns.size())),
          Values(words.take_back(ofElements.size()))};
}

WarpgroupEpilogue::WarpgroupEpilogue(Builder &k, const WarpgroupGemm &gemm,
                                     const WarpgroupGemm::Constants<Value> &c,
                                     const Output &output)
    : k(k), gemm(gemm), c(c), output(output),
      memory(k.shared(gemm.tiling.consumers() * kWarpsPerGroup *
                          gemm.stripBytes() / kLineBytes,
                      4)),
      columns(gemm.stripColumns()),
      stripsAcross(llvm::divideCeil(gemm.tiling.tileN, columns)),
      strips(gemm.tiling.tileM / gemm.tiling.warpgroups / kWgmmaRows *
             stripsAcross),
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

Value WarpgroupEpilogue::topOf(const WorkTile &work, Operand block) const {
  const WarpgroupTiling &tiling = gemm.tiling;
  return work.top +
         warpInConsumer / kWarpsPerGroup * (tiling.tileM / tiling.warpgroups) +
         (warpInConsumer % kWarpsPerGroup +
          block.resolve(k, Type::U32) * kWarpsPerGroup) *
             kWarpRows;
}

Value WarpgroupEpilogue::leftOf(const WorkTile &work, Value strip) const {
  return work.left + strip % stripsAcross * columns;
}

Value WarpgroupEpilogue::matrixOf(const WorkTile &work) const {
  return gemm.relays() ? work.batch : work.batch * c.splits + work.split;
}

WarpgroupEpilogue::Stack WarpgroupEpilogue::stackAt(const WorkTile &work,
                                                    ArrayRef<Value> rows,
                                                    Value column,
                                                    Line line) const {
  Stack stack{min(column, (c.n - 1) / line.length * line.length), line};
  for (Value row : rows)
    stack.rowStarts.push_back((matrixOf(work) * c.m + min(row, c.m - 1)) * c.n);
  return stack;
}

WarpgroupEpilogue::Operands WarpgroupEpilogue::fetch(const Stack &stack) const {
  Operands operands{
      GemmOperands(k, gemm.types).fetchBias(stack.column, stack.line),
      output.fetch(stack.column, stack.line, /*ofColumns=*/true)};
  for (Value start : stack.rowStarts)
    operands.ofElements.append(
        output.fetch(start + stack.column, stack.line, /*ofColumns=*/false));
  return operands;
}

size_t WarpgroupEpilogue::wordsOf(const Stack &stack) const {
  size_t words = 0;
  k.rehearse([&] { words = fetch(stack).words().size(); });
  return words;
}

std::vector<Values> WarpgroupEpilogue::finishStack(const WorkTile &work,
                                                   const Stack &stack,
                                                   const Operands &operands,
                                                   ArrayRef<Value> acc) const {
  BiasLine bias = GemmOperands(k, gemm.types)
                      .decodeBias(operands.bias, stack.column, stack.line);
  if (!gemm.relays())
    bias = bias.forSplit(work.split);
  size_t length = stack.line.length,
         words = operands.ofElements.size() / stack.rowStarts.size();
  std::vector<Values> finished;
  for (auto [i, start] : llvm::enumerate(stack.rowStarts))
    finished.push_back(
        output.finish(start + stack.column, stack.line,
                      bias.apply(Values(acc.slice(i * length, length))),
                      {operands.ofColumns,
                       ArrayRef(operands.ofElements).slice(i * words, words)}));
  return finished;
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

Values WarpgroupEpilogue::rowsInStrip() const {
  uint32_t perRow = columns / WarpgroupGemm::kLine;
  Values rows;
  for (uint32_t first = 0; first < kWarpRows; first += kWarp / perRow)
    rows.push_back(first + lane / perRow);
  return rows;
}

WarpgroupEpilogue::Stack WarpgroupEpilogue::linesAt(const WorkTile &work,
                                                    Value strip) const {
  Values rows = rowsInStrip();
  for (Value &row : rows)
    row = topOf(work, strip / stripsAcross) + row;
  return stackAt(work, rows, leftOf(work, strip) + columnInStrip(),
                 {WarpgroupGemm::kLine, gemm.alignment});
}

void WarpgroupEpilogue::storeLines(const WorkTile &work, Value strip,
                                   const Operands &operands) const {
  Stack stack = linesAt(work, strip);
  Values rows = rowsInStrip(), words;
  for (Value row : rows)
    for (uint32_t half : {0, 4})
      words.append(k.load(memory, lineOf(row, columnInStrip() + half)));
  std::vector<Values> finished =
      finishStack(work, stack, operands,
                  decode(wideType(gemm.types.output), words, words.size()));
  Value top = topOf(work, strip / stripsAcross),
        isInside = leftOf(work, strip) + columnInStrip() < c.n;
  for (size_t i = 0; i < rows.size(); ++i)
    k.when((top + rows[i] < c.m) & isInside, [&] {
      output.storeWordsInRow(stack.rowStarts[i], stack.column, c.n, stack.line,
                             finished[i]);
    });
}

void WarpgroupEpilogue::storeElements(const WorkTile &work, Value strip) const {
  Values rows;
  for (uint32_t row = 0; row < kWarpRows; ++row)
    rows.push_back(topOf(work, strip / stripsAcross) + row);
  auto storeColumn = [&](Value i, Values none) {
    Value across = i * kWarp + lane, column = leftOf(work, strip) + across;
    Stack stack = stackAt(work, rows, column, {});
    Operands operands = fetch(stack);
    Values words;
    for (uint32_t row = 0; row < kWarpRows; ++row)
      words.append(
          k.loadPart(memory, lineOf(k.u32(row), across) * 4 + across % 4, 1));
    std::vector<Values> finished =
        finishStack(work, stack, operands,
                    decode(wideType(gemm.types.output), words, kWarpRows));
    for (uint32_t row = 0; row < kWarpRows; ++row)
      k.when((rows[row] < c.m) & (column < c.n), [&] {
        output.storeWords(stack.rowStarts[row] + stack.column, {},
                          finished[row]);
      });
    return none;
  };
  k.fold(k.u32(columns / kWarp), {}, storeColumn, Unroll::No);
}

WarpgroupEpilogue::Stack WarpgroupEpilogue::pairsAt(const WorkTile &work,
                                                    uint32_t index) const {
  uint32_t across = gemm.tiling.tileN / kPairColumns;
  Value row = topOf(work, index / across) + lane / 4;
  return stackAt(work, {row, row + kRowsApart},
                 work.left + lane % 4 * 2 + index % across * kPairColumns, {2});
}

void WarpgroupEpilogue::fetchPairs(const WorkTile &work, Ahead &ahead,
                                   uint32_t done) const {
  size_t words = wordsOf(pairsAt(work, 0)),
         room = gemm.spareRegisters() + done * kPairStack;
  while (ahead.size() < gemm.tiling.accumulatorsPerThread() / kPairStack &&
         (ahead.size() + 1 - done) * words <= room)
    ahead.push_back(fetch(pairsAt(work, ahead.size())));
}

/// A strip that would pass the tile's edge overlaps the one before instead.
void WarpgroupEpilogue::storeByTma(const WorkTile &work, ArrayRef<Value> acc,
                                   Ahead ahead) const {
  uint32_t perLine = kLineBytes / byteSize(gemm.tmaType),
           tileN = gemm.tiling.tileN;
  uint32_t pairWords = byteSize(gemm.tmaType) / 2, done = 0;
  Values finished;
  for (uint32_t strip = 0; strip < strips; ++strip) {
    uint32_t block = strip / stripsAcross,
             left = std::min(strip % stripsAcross * columns, tileN - columns),
             first = (block * tileN + left) / kPairColumns,
             end = first + columns / kPairColumns;
    fetchPairs(work, ahead, done);
    auto compute = [&] {
      Values words;
      for (uint32_t i = done; i < end; ++i) {
        if (ahead.size() == i)
          ahead.push_back(fetch(pairsAt(work, i)));
        for (const Values &pair :
             finishStack(work, pairsAt(work, i), ahead[i],
                         acc.slice(size_t{i} * kPairStack, kPairStack)))
          words.append(pair);
      }
      return words;
    };
    // Without a branch, the assembler computes all strips before it stores one.
    Values unused;
    for (uint32_t i = done * kPairStack; i < end * kPairStack;
         i += 2 / pairWords)
      unused.push_back(acc[i].as(Type::U32));
    finished.append(k.choose(work.left + left < c.n, compute, unused));
    done = end;

    Value half = firstLine + strip % 2 * kWarpRows * kTileRowLines;
    // After an odd number of strips, the next tile starts in the same half.
    k.when(elect(k),
           [&] { tma->map.waitForStores(strip == 0 && strips % 2 ? 0 : 1); });
    k.subgroupBarrier();
    for (uint32_t i = 0; i < columns / kPairColumns * 2; ++i) {
      Value column = lane % 4 * 2 + i / 2 * kPairColumns,
            line = half +
                   swizzled(lane / 4 + i % 2 * kRowsApart, column / perLine);
      k.storePart(memory, line * (perLine / 2) + column % perLine / 2,
                  ArrayRef(finished).slice(size_t{first * 2 + i} * pairWords,
                                           pairWords));
    }
    asyncFence(k);
    k.subgroupBarrier();
    k.when(elect(k), [&] {
      tma->map.store({memory, half},
                     tma->coordinates(matrixOf(work), topOf(work, block),
                                      work.left + left));
    });
  }
}

WarpgroupEpilogue::Ahead
WarpgroupEpilogue::fetchAhead(const WorkTile &work) const {
  Ahead ahead;
  if (tma) {
    fetchPairs(work, ahead, 0);
  } else if (Stack first = linesAt(work, k.u32(0));
             gemm.alignment > 1 &&
             2 * wordsOf(first) + columns / 2 <= gemm.spareRegisters()) {
    ahead.push_back(fetch(first));
  }
  return ahead;
}

void WarpgroupEpilogue::store(const WorkTile &work, ArrayRef<Value> acc,
                              const Ahead &ahead) const {
  if (tma)
    return storeByTma(work, acc, ahead);
  // A loop, since copies of a long epilogue outgrow the instruction cache. Its
  // state is the operands of its strip, if those are fetched ahead.
  auto pass = [&](Value strip, const Values &state) {
    Operands operands;
    Values next;
    if (!ahead.empty()) {
      operands = ahead[0].like(state);
      next = fetch(linesAt(work, min(strip + 1, strips - 1))).words();
    } else if (gemm.alignment > 1) {
      operands = fetch(linesAt(work, strip));
    }
    for (uint32_t i = 0; i < strips; ++i)
      k.when(strip == i, [&] {
        for (uint32_t j = 0; j < columns / 2; j += 2) {
          Value column = lane % 4 * 2 + j / kPairStack * kPairColumns;
          k.storePart(memory,
                      lineOf(lane / 4 + j / 2 % 2 * kRowsApart, column) * 2 +
                          column / 2 % 2,
                      encode(wideType(gemm.types.output),
                             acc.slice(i * columns / 2 + j, 2)));
        }
      });
    k.subgroupBarrier();
    if (gemm.alignment > 1)
      storeLines(work, strip, operands);
    else
      storeElements(work, strip);
    k.subgroupBarrier();
    return next;
  };
  k.fold(k.u32(strips), ahead.empty() ? Values() : ahead[0].words(), pass,
         Unroll::No);
}

/// Serial split-K: each warp waits for the same warp of the steps before.
/// Partial accumulators are stored in register order, and so in whole lines.
void WarpgroupEpilogue::relay(const WorkTile &work, const Values &acc,
                              const Ahead &ahead) const {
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
  k.when(!work.given.happens, [&] { store(work, total, ahead); });
}

void WarpgroupEpilogue::write(const WorkTile &work, const Values &acc,
                              const Ahead &ahead) const {
  if (gemm.relays())
    relay(work, acc, ahead);
  else
    store(work, acc, ahead);
}

void WarpgroupEpilogue::finish() const {
  if (tma)
    k.when(elect(k), [&] { tma->map.waitForStores(0); });
}
