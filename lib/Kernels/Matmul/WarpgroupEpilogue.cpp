//===- WarpgroupEpilogue.cpp - From a warp's sums to the output -----------===//

#include "Kernels/Matmul/WarpgroupEpilogue.h"

#include "Kernels/Common/ThreadGroup.h"
#include "Kernels/Matmul/GemmOperands.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

static constexpr uint32_t kWarpsPerGroup = kWarpgroup / kWarp, kLineBytes = 16;

SumWriter::SumWriter(Builder &k, const Pipeline &pipeline,
                     const Pipeline::Constants<Value> &c, const Output &output)
    : k(k), pipeline(pipeline), c(c), output(output),
      memory(k.shared(pipeline.tiling.consumers() * kWarpsPerGroup *
                          pipeline.stripBytes() / kLineBytes,
                      4)),
      columns(pipeline.stripColumns()),
      stripsAcross(pipeline.tiling.tileN / columns),
      strips(pipeline.tiling.sumsPerThread() / (columns / 2)),
      warpsPerTeam(pipeline.tiling.groups * kWarpsPerGroup),
      lane(k.threadId() % kWarp), warpInTeam(subgroupId(k) % warpsPerTeam),
      firstLine(subgroupId(k) * (pipeline.stripBytes() / kLineBytes)) {
  if (pipeline.destination != SumDestination::Boxes)
    return;
  Value pitch = c.n * byteSize(pipeline.types.output);
  boxes.emplace(k, k.buffers().total() - 1, pipeline.types.output,
                Box<Value>{c.n, c.m, pitch, k.u32(0),
                           pipeline.relay ? c.batch : c.batch * c.slices,
                           pitch * c.m, k.u32(1), pitch},
                kWarpRows);
}

Value SumWriter::topOf(const Job &job, Value strip) const {
  const PipelineTiling &tiling = pipeline.tiling;
  return job.top +
         warpInTeam / kWarpsPerGroup * (tiling.tileM / tiling.groups) +
         strip / stripsAcross * kGroupRows +
         warpInTeam % kWarpsPerGroup * kWarpRows;
}

Value SumWriter::leftOf(const Job &job, Value strip) const {
  return job.left + strip % stripsAcross * columns;
}

Value SumWriter::matrixOf(const Job &job) const {
  return pipeline.relay ? job.batch : job.batch * c.slices + job.slice;
}

void SumWriter::forEachPair(
    ArrayRef<Value> sums, uint32_t strip,
    llvm::function_ref<void(Value, Value, ArrayRef<Value>)> use) const {
  for (uint32_t i = 0; i < columns / 2; i += 2)
    use(lane / 4 + i / 2 % 2 * 8, lane % 4 * 2 + i / 4 * 8,
        sums.slice(strip * columns / 2 + i, 2));
}

/// Pairs are written down four rows, and every other line is read across them.
/// The shuffle keeps both free of bank conflicts.
Value SumWriter::lineOf(Value row, Value column) const {
  Value line = row * (columns / 4) + column / 4;
  return firstLine + (line ^ (line / 8 % 2) ^ (row % 4 * 2));
}

void SumWriter::storeLines(const Job &job, Value strip) const {
  Line line{Pipeline::kLine, pipeline.alignment};
  uint32_t perRow = columns / line.length, rowsAtOnce = kWarp / perRow;
  Value top = topOf(job, strip), across = lane % perRow * line.length,
        column = leftOf(job, strip) + across;
  // Past the edges a thread works on the last line, so that no load of the
  // epilogue is behind a branch.
  Value inside = min(column, (c.n - 1) / line.length * line.length);
  auto startOf = [&](Value row) {
    return (matrixOf(job) * c.m + min(top + row, c.m - 1)) * c.n;
  };

  Values bias = DotOperands(k, pipeline.types).loadBias(inside, line);
  if (!pipeline.relay)
    for (Value &addend : bias)
      addend = select(job.slice == 0, addend, 0);
  std::vector<std::pair<Value, Values>> finished;
  for (uint32_t first = 0; first < kWarpRows; first += rowsAtOnce) {
    Value row = first + lane / perRow;
    Values words = k.load(memory, lineOf(row, across));
    words.append(k.load(memory, lineOf(row, across + 4)));
    Values sums = decode(wideType(pipeline.types.output), words, line.length);
    finished.emplace_back(
        row, output.finish(startOf(row) + inside, line,
                           bias.empty() ? sums : addEach(sums, bias)));
  }
  for (const auto &[row, words] : finished)
    k.when((top + row < c.m) & (column < c.n), [&] {
      output.storeWordsInRow(startOf(row), inside, c.n, line, words);
    });
}

void SumWriter::storeBoxes(const Job &job, ArrayRef<Value> sums) const {
  uint32_t size = byteSize(pipeline.types.output), perLine = kLineBytes / size;
  for (uint32_t strip = 0; strip < strips; ++strip) {
    Value half = firstLine + strip % 2 * kWarpRows * kTileRowLines;
    // After an odd number of strips, the next tile starts in the same half.
    k.when(elect(k),
           [&] { boxes->map.waitForStores(strip == 0 && strips % 2 ? 0 : 1); });
    k.subgroupBarrier();
    forEachPair(
        sums, strip, [&](Value row, Value column, ArrayRef<Value> pair) {
          Value line = half + swizzled(row, column / perLine);
          k.storePart(memory, line * (perLine / 2) + column % perLine / 2,
                      encode(pipeline.types.output, pair));
        });
    asyncFence(k);
    k.subgroupBarrier();
    k.when(elect(k), [&] {
      boxes->map.store({memory, half},
                       boxes->coordinates(matrixOf(job),
                                          topOf(job, k.u32(strip)),
                                          leftOf(job, k.u32(strip))));
    });
  }
}

void SumWriter::store(const Job &job, ArrayRef<Value> sums) const {
  if (boxes)
    return storeBoxes(job, sums);
  // A loop, since copies of a long epilogue outgrow the instruction cache.
  auto pass = [&](Value strip, Values none) {
    for (uint32_t i = 0; i < strips; ++i)
      k.when(strip == i, [&] {
        forEachPair(
            sums, i, [&](Value row, Value column, ArrayRef<Value> pair) {
              k.storePart(memory, lineOf(row, column) * 2 + column / 2 % 2,
                          encode(wideType(pipeline.types.output), pair));
            });
      });
    k.subgroupBarrier();
    storeLines(job, strip);
    k.subgroupBarrier();
    return none;
  };
  k.fold(k.u32(strips), {}, pass, Unroll::No);
}

/// Each warp waits for its twin in the slice before. The carry keeps the order
/// of the registers, so that it is read and written in whole lines.
void SumWriter::relay(const Job &job, const Values &sums) const {
  uint32_t carry = k.buffers().reads, turns = carry + 1, count = sums.size();
  k.exchange(carry);
  ElementType type = wideType(pipeline.types.output);
  Value warp = job.tile * warpsPerTeam + warpInTeam;
  auto place = [&](uint32_t i) {
    return (warp * count + i) * kWarp + lane * 4;
  };

  auto addCarry = [&] {
    awaitWord(turns, warp, job.slice);
    Values carried;
    for (uint32_t i = 0; i < count; i += 4)
      carried.append(Input(k, carry, type).load(place(i), {4}));
    return addEach(carried, sums);
  };
  Values total = k.choose(job.slice > 0, addCarry, sums);
  k.when(job.slice + 1 < c.slices, [&] {
    for (uint32_t i = 0; i < count; i += 4)
      Output(k, carry, type).store(place(i), {4}, ArrayRef(total).slice(i, 4));
    k.subgroupBarrier();
    k.when(lane == 0, [&] { releaseWord(turns, warp, job.slice + 1); });
  });
  k.when(job.slice + 1 == c.slices, [&] { store(job, total); });
}

void SumWriter::write(const Job &job, const Values &sums) const {
  if (pipeline.relay)
    relay(job, sums);
  else
    store(job, sums);
}

void SumWriter::finish() const {
  if (boxes)
    k.when(elect(k), [&] { boxes->map.waitForStores(0); });
}
