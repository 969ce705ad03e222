//===- Blocks.cpp - Reading block-scaled tensors --------------------------===//

#include "Kernels/BlockScaled/Blocks.h"

#include "Kernels/Common/Math.h"

#include <cmath>

using namespace tosagpu;
using namespace tosagpu::ir;
using math::powerOfTwo;

Value tosagpu::timesPowerOfTwo(Value value, Value exponent) {
  exponent = max(min(exponent, 254), -252);
  Value half = exponent >> 1;
  return value * powerOfTwo(half) * powerOfTwo(exponent - half);
}

Value tosagpu::unlessNanScale(Value byte, Value value) {
  return select(byte == kNanExponent, NAN, value);
}

//===----------------------------------------------------------------------===//
// Lines
//===----------------------------------------------------------------------===//

Values BlockLine::group(uint32_t i) const {
  if (!format.packed)
    return decode(format.element, llvm::ArrayRef(data).drop_front(2 * i),
                  kGroup);
  Values values;
  for (uint32_t j = 0; j < kGroup; ++j)
    values.append(decode(format.element, {data[i] >> (4 * j)}, 1));
  return values;
}

Value BlockLine::scaleOf(uint32_t i) const {
  return decode(format.isMicroscaled() ? ElementType::U8 : format.scale, scales,
                i * kGroup / format.block + 1)
      .back();
}

/// Gives a pair of e2m1 in f16's places their true exponents.
static Value rebiased(Value pair) {
  Value codes = pair & 0x0e000e00;
  auto atLeast = [&](uint32_t code) {
    return ((codes + (0x8000 - (code << 9)) * 0x10001) >> 15) & 0x10001;
  };
  constexpr uint32_t kOneHalf = 0x3800;
  return (pair & 0x80008000) + atLeast(1) * kOneHalf +
         (codes & (atLeast(2) * 0x0e00));
}

// e2m1's exponent and mantissa go where f16's meet. Building the upper bytes of
// four halves at once takes 11 operations for 8 elements.
Values BlockLine::halves(uint32_t i) const {
  auto upperBytes = [](Value signs, Value magnitudes) {
    return magnitudes ^ ((magnitudes ^ signs) & 0x80808080);
  };
  constexpr uint32_t kUsed = 0x8e008e00;
  Value word = data[i];
  Value even = upperBytes(word << 4, word << 1),
        odd = upperBytes(word, word >> 3);
  Values pairs{even << 8, odd << 8, even, odd};
  for (Value &pair : pairs)
    pair = word.builder().features().halfSubnormals ? pair & kUsed
                                                    : rebiased(pair);
  return pairs;
}

/// The part of `halvesExponent` that is left to a block's f16 factor. That
/// factor's range is too short to also lift the least weights out of the
/// subnormals, so where those may flush the elements are scaled first.
static int factorExponent(const BlockFormat &format, const Features &features) {
  return format.packed && mmaKeepsSubnormals(features)
             ? halvesExponent(features)
             : 0;
}

Values BlockLine::staged(uint32_t i, Value largestScale) const {
  Value factor = scaleOf(i);
  const Features &features = factor.builder().features();
  int exponent =
      HalfStaging(format, features).gain + factorExponent(format, features);
  if (format.isMicroscaled()) {
    Value biased = max(factor - largestScale + (exponent + kExponentBias), 1);
    factor = unlessNanScale(factor, (biased << 23).as(Type::F32));
  } else {
    factor = factor * std::exp2(exponent);
  }

  if (!format.packed) {
    Values values = group(i);
    for (Value &value : values)
      value = value * factor;
    return interleavedHalves(values);
  }
  Values pairs = halves(i);
  factor = packHalves(factor, factor);
  int early = halvesExponent(features) - factorExponent(format, features);
  for (Value &pair : pairs)
    pair = mulHalves(early ? scaleHalves(pair, early) : pair, factor);
  return pairs;
}

Values tosagpu::interleavedHalves(llvm::ArrayRef<Value> group) {
  Values words;
  for (uint32_t j = 0; j < kGroup / 2; ++j)
    words.push_back(packHalves(group[j], group[j + kGroup / 2]));
  return words;
}

BlockInput::BlockInput(Builder &k, const BlockFormat &format, uint32_t length)
    : format(format), data(k, BlockScaledGemm::Weights, ElementType::U8),
      scales(k, BlockScaledGemm::WeightScales, ElementType::U8),
      dataLine{format.packed ? length / 2 : length},
      scaleLine{std::max(length / format.block, 1u)} {}

uint32_t BlockInput::fetchedWords() const {
  return data.fetchedWords(dataLine) + scales.fetchedWords(scaleLine);
}

Values BlockInput::fetch(Value first) const {
  Values words = data.fetch(format.packed ? first / 2 : first, dataLine);
  words.append(scales.fetch(first / format.block, scaleLine));
  return words;
}

BlockLine BlockInput::align(llvm::ArrayRef<Value> fetched, Value first) const {
  uint32_t count = data.fetchedWords(dataLine);
  return {
      format, Values(fetched.take_front(count)),
      scales.align(fetched.drop_front(count), first / format.block, scaleLine)};
}

//===----------------------------------------------------------------------===//
// Accumulators
//===----------------------------------------------------------------------===//

TensorScale::TensorScale(const BlockScaledGemm &gemm, Value batch) {
  Builder &k = batch.builder();
  if (gemm.weights.isMicroscaled()) {
    early = late = k.f32(1);
    exponent = k.number(Type::I32, 0);
    return;
  }
  // Within these bounds every block scale stays a normal number.
  constexpr int kMaxExponent = 96;
  Value scale =
      Input(k, BlockScaledGemm::OtherScales, ElementType::F32).load(batch);
  exponent =
      max(min((abs(scale).as(Type::I32) >> 23) - kExponentBias, kMaxExponent),
          -kMaxExponent);
  early = powerOfTwo(exponent);
  late = scale * powerOfTwo(-exponent);
}

BlockDot::BlockDot(Builder &k, const BlockScaledGemm &gemm,
                   const TensorScale &scale, uint32_t length, bool wantsTable)
    : weights(k, gemm.weights, length), k(k), gemm(gemm), early(scale.early),
      length(length) {
  if (!wantsTable)
    return;
  constexpr uint32_t kCodes = 16;
  Shared values = k.shared(kCodes);
  Value code = k.threadId();
  k.when(code < kCodes, [&] {
    k.store(values, code,
            {decode(ElementType::F4E2M1, {code}, 1)[0].as(Type::U32)});
  });
  k.barrier();
  table = values;
}

Values BlockDot::decodeGroup(const BlockLine &line, uint32_t i) const {
  Values values;
  if (table) {
    for (uint32_t j = 0; j < kGroup; ++j)
      values.push_back(
          k.load(*table, (line.data[i] >> (4 * j)) & 15)[0].as(Type::F32));
    return values;
  }
  if (!line.hasHalves(k.features()))
    return line.group(i);
  Values halves = line.halves(i);
  for (uint32_t j = 0; j < kGroup; ++j)
    values.push_back(unpackHalf(halves[j % 4], j / 4));
  return values;
}

Values BlockDot::add(Values acc, llvm::ArrayRef<Value> rows,
                     llvm::ArrayRef<BlockLine> columns) const {
  const BlockFormat &format = gemm.weights;
  Input input(k, BlockScaledGemm::Input, gemm.input),
      inputScales(k, BlockScaledGemm::OtherScales, ElementType::U8);
  uint32_t groupsPerScale = std::min(length, format.block) / kGroup;
  // What decodeGroup leaves for the scales to make up.
  int exponent = !table && columns[0].hasHalves(k.features())
                     ? halvesExponent(k.features())
                     : 0;

  for (uint32_t first = 0; first < length / kGroup; first += groupsPerScale) {
    Values parts(acc.size(), k.f32(0));
    for (uint32_t i = first; i < first + groupsPerScale; ++i) {
      std::vector<Values> right;
      for (const BlockLine &column : columns)
        right.push_back(decodeGroup(column, i));
      for (auto [r, row] : llvm::enumerate(rows)) {
        Values left = input.load(row + i * kGroup, {kGroup});
        for (size_t c = 0; c < columns.size(); ++c)
          for (auto [a, b] : llvm::zip_equal(left, right[c]))
            parts[r * columns.size() + c] =
                mulAdd(a, b, parts[r * columns.size() + c]);
      }
    }

    Values scales;
    for (const BlockLine &column : columns)
      scales.push_back(format.isMicroscaled()
                           ? column.scaleOf(first)
                           : column.scaleOf(first) *
                                 (early * std::exp2(exponent)));
    for (auto [r, row] : llvm::enumerate(rows)) {
      Value own = format.isMicroscaled()
                      ? inputScales.load((row + first * kGroup) / format.block)
                      : Value();
      for (auto [c, scale] : llvm::enumerate(scales)) {
        Value &sum = acc[r * columns.size() + c];
        Value part = parts[r * columns.size() + c];
        if (!format.isMicroscaled()) {
          sum = mulAdd(part, scale, sum);
          continue;
        }
        // One scale may be far too large for f32 if the other makes up for it.
        part =
            timesPowerOfTwo(part, own + scale + (exponent - 2 * kExponentBias));
        sum = sum + unlessNanScale(max(own, scale), part);
      }
    }
  }
  return acc;
}

Values tosagpu::recomputeInF32(Builder &k, const BlockScaledGemm &gemm,
                               const TensorScale &scale, Value row,
                               Value column, uint32_t count, Value length) {
  constexpr uint32_t kRun = 16;
  BlockDot dot(k, gemm, scale, kRun, /*wantsTable=*/false);
  auto addRun = [&](Value iteration, const Values &acc) {
    std::vector<BlockLine> lines;
    for (uint32_t i = 0; i < count; ++i) {
      Value first = (column + i) * length + iteration * kRun;
      lines.push_back(dot.weights.align(dot.weights.fetch(first), first));
    }
    return dot.add(acc, {row * length + iteration * kRun}, lines);
  };
  return k.fold(length / kRun, Values(count, k.f32(0)), addRun, Unroll::No);
}

Value tosagpu::needsRecompute(Value sum, Value missing) {
  // Rounding the input to f16 costs another 2^-11 of the products.
  constexpr float kMargin = 0x1p12;
  // A NaN is recomputed too: it may be an infinity times what became zero.
  return (missing > 0) & !(abs(sum) >= missing * kMargin);
}

Values tosagpu::activate(const BlockScaledGemm &gemm, const TensorScale &scale,
                         Values acc) {
  for (Value &sum : acc) {
    sum = sum * scale.late;
    if (gemm.activation == Activation::Silu)
      sum = sum * math::sigmoid(sum);
    else if (gemm.activation == Activation::Sigmoid)
      sum = math::sigmoid(sum);
  }
  return acc;
}

HalfStaging::HalfStaging(const BlockFormat &format, const Features &features) {
  // BlockLine::halves meets an f16 factor, which is at most 2^15 or 448 * 2^7.
  constexpr int kTopExponent = 15, kTopE4m3Factor = 7;
  FloatRange range = rangeOf(format.element);
  // This also covers mxint8's -2.
  float bound = range.largest + range.lastStep;
  if (!format.isMicroscaled())
    gain = std::min(kTopE4m3Factor - factorExponent(format, features), 0);
  else
    gain = kTopExponent -
           std::max(std::ilogb(bound), factorExponent(format, features));
  largest = std::ldexp(bound, gain) *
            (format.isMicroscaled() ? 1 : rangeOf(format.scale).largest);
  exactBinades = gain + std::ilogb(range.least / leastHalf(features));
}
