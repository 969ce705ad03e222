//===- Stem.cpp - The first convolution of an image -----------------------===//

#include "Kernels/Conv/Stem.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/GemmOperands.h"
#include "Kernels/Matmul/PackFragments.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

static constexpr uint32_t kSide = PackFragmentsKey::kSide,
                          kLanes = PackFragmentsKey::kLanes, kSpan = 2 * kSide;
/// The filters of a pixel that one thread stores.
static constexpr uint32_t kLine = kSpan / 4;
static constexpr uint32_t kMaxUnroll = 16;

static MatrixUnit unitFor(const GemmTypes &types) {
  return {types.lhs, kSide, kSide, kSide};
}

/// How much of the input the windows cover, if the last starts at `last`.
template <typename T> static T reachOf(const ConvAxis<T> &axis, T last) {
  return last + (axis.taps - 1) * axis.dilation + 1;
}

/// With an even stride, a lane's neighbours read every other pixel. One spare
/// column puts those that have wrapped to the next row on the banks between.
template <typename T> static T patchWidthOf(const ConvAxis<T> &x) {
  return reachOf(x, x.stride * (kSide - 1)) + 1;
}

/// A lane holds one tap of each fragment along k: this one, plus twice its
/// place in its quad. See PackFragmentsKey::dealsK.
static uint32_t firstTapOf(uint32_t fragment) {
  return fragment / 2 * 8 + fragment % 2;
}

uint32_t StemKey::localSize() const { return workersM * workersN * kLanes; }

const char *StemKey::whyInvalid(const Features &features) const {
  if (const char *reason = types.whyInvalid())
    return reason;
  if (types.lhs != types.rhs || !features.knowsFragmentsOf(unitFor(types)))
    return "a stem takes f16 or bf16 on both sides, and known fragments";
  for (auto [count, most] : {std::pair{channels, kMaxChannels},
                             {taps, kMaxTaps},
                             {workersM, kMaxSpans},
                             {workersN, kMaxSpans},
                             {unroll, kMaxUnroll}})
    if (count < 1 || count > most)
      return "a stem has 1 to 4 channels and subgroups each way, 1 to 49 taps, "
             "and copies 1 to 16 pixels a thread";
  return whyInvalidLines(kLine, alignment, kLanes, byteSize(types.output));
}

namespace {

class StemTile {
public:
  StemTile(Builder &k, const StemKey &key, const StemKey::Constants<Value> &c);

  void run(const Output &out) const;

private:
  /// A pixel of the patch, with zeros for the padding and for spare channels.
  Values loadPixel(Value index) const;
  /// This lane's parts of the weights: two fragments for each one along k.
  Values loadWeights() const;
  /// A row of the tile. Returns this lane's line of each of its two pixels.
  std::array<Values, 2> multiply(Value row,
                                 llvm::ArrayRef<Value> weights) const;

  Builder &k;
  const StemKey &key;
  const StemKey::Constants<Value> &c;
  Shared patch;
  /// The fragments along k.
  uint32_t deep = 0;
  Value lane, span, patchWidth, left, top, image;
};

} // namespace

StemTile::StemTile(Builder &k, const StemKey &key,
                   const StemKey::Constants<Value> &c)
    : k(k), key(key), c(c),
      patch(k.shared(key.unroll * k.localSize(), /*wordsPerLine=*/2)),
      lane(k.threadId() % kLanes), span(k.threadId() / kLanes % key.workersN),
      patchWidth(patchWidthOf(c.x)) {
  k.useMatrixUnit(unitFor(key.types));
  while (firstTapOf(deep) < key.taps)
    ++deep;
  Values at = unflatten(k.workgroupId(), {divideCeil(c.x.output, kSide),
                                          divideCeil(c.y.output, c.rows)});
  left = at[0] * kSide;
  top = at[1] * c.rows;
  image = at[2];
}

Values StemTile::loadPixel(Value index) const {
  Values at = unflatten(index, {patchWidth});
  // In front of the image these wrap, so one comparison sees both borders.
  Value x = left * c.x.stride - c.x.padBefore + at[0],
        y = top * c.y.stride - c.y.padBefore + at[1],
        inside = (x < c.x.input) & (y < c.y.input);
  // Unpacking waits for its load, so branches would serialize the loads.
  Value first = c.offset + image * c.strides[0] +
                select(inside, y * c.strides[1] + x * c.strides[2], 0);
  Input input(k, 0, ElementType::U16);
  Values elements;
  for (uint32_t i = 0; i < key.channels; ++i)
    elements.push_back(input.load(first + c.strides[3] * i));
  elements.resize(StemKey::kMaxChannels, k.number(elements[0].type(), 0));
  Values words = encode(ElementType::U16, elements);
  for (Value &word : words)
    word = select(inside, word, 0);
  return words;
}

Values StemTile::loadWeights() const {
  Value first = span * (llvm::alignTo(deep, 2) * 2 * kLanes) + lane;
  Values fragments;
  for (uint32_t i = 0; i < 2 * deep; ++i)
    fragments.push_back(
        joinParts(Type::MatrixRhs, k.load(1, first, 4, k.u32(i * kLanes))));
  return fragments;
}

std::array<Values, 2> StemTile::multiply(Value row,
                                         llvm::ArrayRef<Value> weights) const {
  Value corner = row * c.y.stride * patchWidth + lane / 4 * c.x.stride;
  Values sums(2, splat(Type::MatrixAccumulator, k.f32(0)));
  for (uint32_t d = 0; d < deep; ++d) {
    Value tap = lane % 4 * 2 + firstTapOf(d);
    Values at = unflatten(min(tap, key.taps - 1), {c.x.taps});
    Value place =
        corner + (at[1] * c.y.dilation * patchWidth + at[0] * c.x.dilation);
    Values upper = k.load(patch, place),
           lower = k.load(patch, place + c.x.stride * (kSide / 2)),
           parts{upper[0], lower[0], upper[1], lower[1]};
    // The weights past the last tap are zero, but a pixel may be infinite.
    if (firstTapOf(d) + 3 * 2 >= key.taps)
      for (Value &part : parts)
        part = select(tap < key.taps, part, 0);
    Value pixels = joinParts(Type::MatrixLhs, parts);
    for (auto [j, sum] : llvm::enumerate(sums))
      sum = mulAdd(pixels, weights[size_t{2} * d + j], sum);
  }
  return resultLinesOf(sums);
}

void StemTile::run(const Output &out) const {
  GemmOperands operands(k, key.types);
  Line line{kLine, key.alignment};
  // Past an edge a thread works on the last line, so that no load is behind a
  // branch.
  Value wanted = span * kSpan + lane % 4 * kLine,
        filter = min(wanted, (c.filters - 1) / kLine * kLine);
  // A folded grid may have a few spare workgroups.
  k.when(image < c.batch, [&] {
    llvm::SmallVector<Values> pixels;
    for (uint32_t i = 0; i < key.unroll; ++i)
      pixels.push_back(loadPixel(k.threadId() + i * k.localSize()));
    for (auto [i, pixel] : llvm::enumerate(pixels))
      k.store(patch, k.threadId() + i * k.localSize(), pixel);
    Values weights = loadWeights();
    BiasLine bias = operands.loadBias(filter, line);
    Values ofColumns = out.fetch(filter, line, /*ofColumns=*/true);
    k.barrier();

    auto storeRow = [&](Value i, const Values &none) {
      Value row = i * key.workersM + k.threadId() / kLanes / key.workersN,
            y = top + row;
      std::array<Values, 2> lines = multiply(row, weights);
      for (auto [half, sums] : llvm::enumerate(lines)) {
        Value x = left + lane / 4 + half * kSide / 2,
              start =
                  ((image * c.y.output + min(y, c.y.output - 1)) * c.x.output +
                   min(x, c.x.output - 1)) *
                  c.filters;
        Values words =
            out.finish(start + filter, line, bias.apply(sums), {ofColumns});
        k.when((x < c.x.output) & (y < c.y.output) & (wanted < c.filters), [&] {
          out.storeWordsInRow(start, filter, c.filters, line, words);
        });
      }
      return none;
    };
    k.fold(c.rows / key.workersM, {}, storeRow, Unroll::No);
  });
}

void StemKey::build(Builder &k, const Constants<Value> &c,
                    const Output &out) const {
  StemTile(k, *this, c).run(out);
}

std::vector<StemKey> StemKey::variants() {
  using enum ElementType;
  return {{.types = {F16, F16, F16, false, false, Bias::Scaled, F32},
           .taps = kMaxTaps,
           .workersM = 2,
           .workersN = 2,
           .unroll = 11},
          {.types = {BF16, BF16, BF16}, .channels = 1, .alignment = 1}};
}

Candidates tosagpu::stemCandidates(Planner &planner, GemmProblem problem,
                                   llvm::ArrayRef<ConvSteps> axes,
                                   const StridedView &image) {
  const Target &target = planner.target;
  const Shape weights = problem.rhs.shape, &result = problem.result.shape;
  int64_t filters = weights[0], taps = weights[1] * weights[2];
  StemKey key{.types = problem.types(),
              .channels = u32(weights[3]),
              .taps = u32(taps),
              .workersN = u32(ceilDiv(filters, kSpan)),
              .alignment = alignmentOf(filters, kLine)};
  key.workersM = std::max(StemKey::kMaxSpans / key.workersN, 1u);
  // Most of a tile must lie inside the result.
  constexpr int64_t kFewRows = 8;
  if (key.whyInvalid(target.features) ||
      !llvm::is_contained(target.matrixUnits, unitFor(key.types)) ||
      problem.lhs.shape[3] != key.channels || taps == 1 ||
      result[1] < kFewRows || result[2] < kSide ||
      needsPromotion(planner, key.types.output, taps * key.channels))
    return {};

  StemKey::Constants<uint32_t> c{.batch = u32(result[0]),
                                 .filters = u32(filters),
                                 .y = axisOf(problem, 1, weights[1], axes[0]),
                                 .x = axisOf(problem, 2, weights[2], axes[1]),
                                 .offset = u32(image.offset)};
  llvm::transform(image.strides, c.strides.begin(), llvm::Lo_32);
  ConvAxis<int64_t> y{.taps = weights[1],
                      .stride = axes[0].stride,
                      .dilation = axes[0].dilation},
      x{.taps = weights[2],
        .stride = axes[1].stride,
        .dilation = axes[1].dilation};
  // Tall tiles copy fewer pixels twice, and load the weights less often.
  int64_t workgroups = 0;
  for (int64_t most = 16; most >= key.workersM; most /= 2) {
    int64_t down = ceilDiv(result[1], most),
            rows = ceilDiv(result[1], down * key.workersM) * key.workersM,
            high = reachOf(y, y.stride * (rows - 1)), wide = patchWidthOf(x);
    if (wide > int64_t{kMaxUnroll} * key.localSize() / high)
      continue;
    c.rows = rows;
    key.unroll = ceilDiv(high * wide, key.localSize());
    workgroups =
        result[0] * ceilDiv(result[1], rows) * ceilDiv(result[2], kSide);
    if (workgroups >= int64_t{2} * target.computeUnits)
      break;
  }
  if (!workgroups)
    return {};

  GemmShape shape{1, problem.result.elements() / filters, filters,
                  taps * StemKey::kMaxChannels};
  Candidate padding;
  if (key.channels < StemKey::kMaxChannels)
    padding =
        padChannels(planner, problem.rhs, std::nullopt, StemKey::kMaxChannels);
  PackedRhs packed =
      packFragments(planner, {.tensor = problem.rhs, .transposed = true}, shape,
                    kSpan, /*dealsK=*/true);
  return {padding + packed.preparation +
          planner.launch(
              key, c, workgroups,
              problem.buffers(image.tensor, packed.tensor, problem.result),
              {.subgroups = true,
               .knownFragments = true,
               .flops = shape.flops() / StemKey::kMaxChannels * key.channels,
               .columns = filters})};
}
