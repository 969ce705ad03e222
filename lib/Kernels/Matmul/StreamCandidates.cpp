//===- StreamCandidates.cpp - The ways to stream a GEMV -------------------===//

#include "Kernels/Matmul/MatmulStream.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using Key = MatmulStreamKey;
static constexpr int64_t kRowStride = StreamProblem::kRowStride;

namespace {

struct StreamPlanner {
  StreamPlanner(Planner &planner, const StreamProblem &problem);

  /// Sorts the result's axes into rows, units, and places within a unit.
  bool findUnits();
  bool losesToTiles() const;
  void add(uint32_t units, uint32_t depth, uint32_t unroll, uint32_t groupSize);
  void addAlongK();
  void addOnUnits();
  void addAlongN();

  Planner &planner;
  const StreamProblem &p;
  Key key;
  Key::Constants<uint32_t> constants;
  /// From a unit to its column, less its stream's offset.
  Layout columns;
  Candidate preparation;
  llvm::SmallVector<Tensor> operands;
  Candidates candidates;

private:
  bool findStreams(const Walk &within);
};

} // namespace

StreamPlanner::StreamPlanner(Planner &planner, const StreamProblem &problem)
    : planner(planner), p(problem),
      key{.prologue = p.prologue.expression,
          .weights = p.matrices[0].weights.format,
          .transposed = p.matrices[0].weights.transposed,
          .combine = p.combine.expression,
          .rows = u32(p.m),
          .workgroup = planner.workgroupSize(),
          .early = planner.target.features.capabilities().earlyStart},
      constants{.batch = u32(p.batch),
                .k = u32(p.k),
                .prologue = p.prologue.constants,
                .combine = p.combine.constants},
      operands(p.prologue.inputs) {
  for (const auto &[weights, n] : p.matrices) {
    preparation = preparation + weights.preparation;
    operands.append(weights.inputs);
    constants.widths.push_back(u32(n));
    constants.dequantize.append(weights.constants);
    key.early &= llvm::all_of(weights.inputs, std::mem_fn(&Tensor::settled));
  }
  operands.append(operandsOf(p.combine, p.result));
}

/// The last stride of an axis is the result's, and the others are the sources'.
bool StreamPlanner::findStreams(const Walk &within) {
  std::vector<Shape> places{Shape(p.sources.size() + 1)};
  for (const WalkAxis &axis : within) {
    if (axis.extent * places.size() > Key::kMaxStreams)
      return false;
    for (size_t before = places.size(), i = before; i < axis.extent * before;
         ++i) {
      places.push_back(places[i - before]);
      for (auto [offset, stride] : llvm::zip_equal(places.back(), axis.strides))
        offset += stride;
    }
  }
  for (const Shape &place : places)
    constants.resultOffsets.push_back(u32(place.back()));

  llvm::SmallVector<std::pair<uint32_t, int64_t>> streams;
  key.streams = key.sources = {};
  for (auto [i, source] : llvm::enumerate(p.sources))
    for (const Shape &place : places) {
      std::pair stream{source.first, source.second.offset + place[i]};
      if (stream.second < 0 || stream.second >= kRowStride / 2)
        return false;
      key.sources.push_back(llvm::find(streams, stream) - streams.begin());
      if (key.sources.back() < streams.size())
        continue;
      streams.push_back(stream);
      key.streams.push_back(stream.first);
      constants.streamOffsets.push_back(u32(stream.second));
    }
  // No column may be computed twice.
  return streams.size() <= Key::kMaxStreams &&
         llvm::all_of(key.streams, [&](uint32_t matrix) {
           return llvm::count(key.streams, matrix) * columns.count() <=
                  p.matrices[matrix].n;
         });
}

bool StreamPlanner::findUnits() {
  llvm::SmallVector<Layout> layouts(llvm::make_second_range(p.sources));
  layouts.push_back(Layout::dense(layouts[0].count()));
  std::optional<Walk> axes = commonAxes(layouts);
  if (!axes)
    return false;
  // In the order of the matmul's own result, outermost first.
  llvm::sort(*axes, [](const WalkAxis &a, const WalkAxis &b) {
    return a.strides > b.strides;
  });
  Layout rows, rowsOfSource, results;
  Walk within;
  for (const WalkAxis &axis : *axes) {
    int64_t stride = axis.strides[0];
    auto append = [&](Layout &ofResult, Layout &ofSource, int64_t step) {
      ofResult.box.push_back(axis.extent);
      ofResult.strides.push_back(axis.strides.back());
      ofSource.box.push_back(axis.extent);
      ofSource.strides.push_back(step);
    };
    if (stride <= 0 || !llvm::all_equal(llvm::drop_end(axis.strides)))
      within.push_back(axis);
    else if (stride % kRowStride == 0)
      append(rows, rowsOfSource, stride / kRowStride);
    else
      append(results, columns, stride);
  }
  if (rowsOfSource.count() != p.batch * p.m || !rowsOfSource.isDense() ||
      !findStreams(within))
    return false;
  key.rowRank = rows.walk().size();
  key.unitRank = results.walk().size();
  key.columnRank = columns.walk().size();
  constants.rows = rows.constants();
  constants.results = results.constants();
  constants.columns = columns.constants();
  constants.units = u32(columns.count());
  return true;
}

void StreamPlanner::add(uint32_t units, uint32_t depth, uint32_t unroll,
                        uint32_t groupSize) {
  // A thread holds `depth` values of each row and of each column.
  if (uint32_t budget = planner.target.maxRegisters;
      budget && !key.mma &&
      depth * (p.m + units * key.streams.size()) > budget / 2 &&
      depth * (key.transposed ? key.weights.bits() : 32) > 32)
    add(units, depth / 2, unroll, groupSize);
  key.units = units;
  key.depth = depth;
  key.unroll = unroll;
  key.groupSize = groupSize;
  key.alignmentK = std::gcd(p.k, depth);
  if (key.transposed)
    key.alignmentN = units;
  int64_t span = key.span(), groups = p.batch * ceilDiv(columns.count(), units),
          steps = ceilDiv(p.k, span);
  key.boundary = boundaryFor(p.k, span);
  key.whole = steps == 1 && !key.mma;
  if (key.whyInvalid(planner.target.features) || steps > kMaxIterations / 4)
    return;

  // These count for a whole workgroup, in one iteration.
  int64_t streams = std::ssize(key.streams), threads = key.workgroup,
          along = threads * unroll * depth,
          weights = along * key.unitsPerThread() * streams,
          lhs = along * (key.mma ? 1 : p.m),
          inFlight = weights * key.weights.bits() / 32 / threads,
          computed = std::ssize(key.prologue.steps) - 1;
  uint64_t read = p.batch * columns.count() * streams * p.k;
  for (bool prefetch : {false, true}) {
    key.prefetch = prefetch;
    if (prefetch && (steps < 3 || inFlight > 32 ||
                     (p.m == 1 && key.weights.bits() > 8 && key.transposed)))
      break;
    Work work{key.mma ? Engine::StreamMma : Engine::Stream,
              ceilDiv(groups * groupSize, threads),
              threads,
              occupancyFor(threads,
                           key.accumulators() + inFlight * (1 + prefetch) +
                               lhs / threads + 24,
                           0, planner.target),
              {1, steps},
              1 + prefetch};
    work.multiplyAdds = weights * (key.mma ? 1 : p.m);
    work.loadedBytes = weights * key.weights.bits() / 8;
    work.loads = weights / key.weightLine().alignment;
    // Sectors that a subgroup's loads touch and leave unused, as cache traffic.
    int64_t contiguous =
        (key.transposed ? (key.mma ? Key::kQuad : groupSize) * depth
                        : threads / groupSize * units) *
        key.weights.bits() / 8;
    work.sharedBytes =
        work.loadedBytes * 128 / std::min<int64_t>(contiguous, 128) -
        work.loadedBytes +
        lhs * byteSize(key.prologue.resultType()) * std::max(depth / 8, 1u);
    work.instructions =
        (key.weights.dequantize.empty() ? 0 : weights) *
            (key.weights.operandType() == ElementType::F16 ? 1 : 3) +
        lhs;
    work.rowSteps = (key.staged ? ceilDiv(p.m * p.k, steps) : lhs) * computed;
    work.stored = threads / groupSize * p.m * units * streams;
    candidates.push_back(
        preparation +
        planner.launch(key, constants, work.tasks, operands,
                       {.subgroups = groupSize > 1,
                        .bytesMoved = read * key.weights.bits() / 8 +
                                      p.batch * p.m * p.k *
                                          byteSize(key.prologue.resultType()) +
                                      p.result.bytes(),
                        .flops = 2 * read * p.m,
                        .work = work}));
  }
}

void StreamPlanner::addAlongK() {
  uint32_t bits = key.weights.bits(),
           longest = powerOfTwoFor(p.k, std::min(128 / bits, 16u));
  // Only a run that ends with k may be longer than the slack behind a tensor.
  while (p.k % longest &&
         (bits == 4 || longest * key.prologue.widestBytes() > kReadSlack))
    longest /= 2;
  uint32_t depth = p.m > 4 ? std::min(longest, 8u) : longest;
  int64_t lines = ceilDiv(p.k, depth);
  for (uint32_t groupSize =
           powerOfTwoFor(lines, p.m > 2 || key.staged ? 32 : 64);
       groupSize <= powerOfTwoFor(lines, key.workgroup / (key.staged ? 2 : 1));
       groupSize *= 2)
    for (uint32_t units : {1, 2, 4, 8})
      for (uint32_t unroll : {1, 2})
        if ((unroll == 1 || (groupSize < lines && p.m <= 2)) &&
            units * unroll * key.streams.size() <= 8 &&
            units < 2 * columns.count())
          add(units, depth, unroll, groupSize);
}

void StreamPlanner::addOnUnits() {
  uint32_t depth = 128 / key.weights.bits();
  while (depth > 8 && p.k % (Key::kQuad * depth))
    depth /= 2;
  // One row of wide weights is bound by memory anyway.
  if (p.k % (Key::kQuad * depth) || (p.m == 1 && key.weights.bits() > 8))
    return;
  key.mma = true;
  for (uint32_t groupSize = key.workgroup / (key.staged ? 4 : 2);
       groupSize <= key.workgroup; groupSize *= 2)
    for (uint32_t units : {8, 16, 32})
      for (uint32_t unroll : {1, 2, 4})
        if (uint32_t inFlight =
                units / Key::kAcross * unroll * key.streams.size();
            inFlight <= 8 && unroll * depth <= 64)
          add(units, depth, unroll, groupSize);
  key.mma = false;
}

void StreamPlanner::addAlongN() {
  Walk walk = columns.walk();
  // The units of a line must be neighbouring columns.
  uint32_t widest = walk[0].strides[0] != 1 ? 1
                    : walk.size() > 1 ? alignmentOf(walk[0].extent, kMaxLine)
                                      : powerOfTwoFor(walk[0].extent, kMaxLine);
  widest = std::min(
      {widest, 128 / key.weights.bits(),
       llvm::bit_floor(u32(Key::kMaxAccumulators / p.m / key.streams.size()))});
  for (uint32_t units = widest; units >= 1; units /= 2) {
    Vectorization alignment = Vectorization().atMost(units);
    for (uint32_t step :
         llvm::concat<uint32_t>(constants.widths, constants.streamOffsets))
      alignment.dividing(step);
    for (const WalkAxis &axis : llvm::drop_begin(walk))
      alignment.dividing(axis.strides[0]);
    key.alignmentN = alignment.length();
    // Shorter lines only serve where shared memory is too small for the sums.
    if (units < widest && units * p.m * key.streams.size() * 2 <= 16)
      break;
    for (uint32_t across : {1, 2, 4, 8, 16})
      add(units, key.streams.size() > 1 ? 4 : 8, 1, key.workgroup / across);
  }
}

bool StreamPlanner::losesToTiles() const {
  // No workgroup takes less than a sector of each row of [k, n]. If that leaves
  // most compute units idle for long, split-K is needed.
  constexpr int64_t kSectorBits = 256, kLongBits = 8 << 18;
  int64_t bits = key.weights.bits(), outputs = p.batch * columns.count(),
          together = key.transposed ? 1 : kSectorBits / bits,
          computeUnits = planner.target.computeUnits;
  if (outputs < together * computeUnits / 2 &&
      p.k * together * bits > kLongBits)
    return true;
  // Multiply-adds bound this many rows. A tile has matrix units for them, but
  // no prologue or second stream, and must fill the device.
  constexpr int64_t kRowsAtMemorySpeed = 4, kTileColumns = 64;
  ElementType operand = p.prologue.expression.resultType();
  return !key.transposed && p.m > kRowsAtMemorySpeed &&
         key.streams.size() == 1 && key.prologue.steps.size() == 1 &&
         byteSize(operand) < 4 && !planner.target.matrixUnits.empty() &&
         outputs >= kTileColumns * computeUnits;
}

Candidates tosagpu::matmulStreamCandidates(Planner &planner,
                                           const StreamProblem &problem) {
  StreamPlanner stream(planner, problem);
  if (!stream.findUnits() || stream.losesToTiles())
    return {};
  if (stream.key.transposed) {
    stream.addAlongK();
    stream.addOnUnits();
    // One row of wide weights has instructions to spare.
    if (problem.batch == 1 && stream.key.prologue.steps.size() > 1 &&
        (problem.m > 1 || stream.key.weights.bits() <= 8)) {
      stream.key.staged =
          ceilDiv(problem.k, stream.key.workgroup * Key::kStagedLine);
      stream.addAlongK();
      stream.addOnUnits();
    }
  } else {
    stream.addAlongN();
  }
  return stream.candidates;
}
