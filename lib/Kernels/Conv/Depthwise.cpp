//===- Depthwise.cpp - Convolution of each channel by itself --------------===//

#include "Kernels/Conv/Depthwise.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/GemmOperands.h"

#include <map>

using namespace tosagpu;
using namespace tosagpu::ir;

const char *DepthwiseKey::whyInvalid() const {
  if (const char *reason = types.whyInvalid())
    return reason;
  for (const Side &side : {down, across}) {
    if (side.pixels < 1 || side.pixels > 16 || side.taps < 1 ||
        side.taps > kMaxTaps)
      return "a thread takes 1 to 16 pixels a side, and as many taps at once";
    if (side.stride > side.taps)
      return "windows that share inputs overlap";
  }
  if (across.taps > 1 ? prefetch : across.pixels > 1)
    return "a loop takes one column of pixels, and only a loop prefetches";
  if (across.pixels > 1 && !across.stride)
    return "pixels side by side share their inputs";
  uint32_t biasBytes = types.bias == Bias::Scaled ? 2 * sizeof(float) : 0;
  if (!isPowerOfTwoUpTo(depth, kMaxDepth) || !isPowerOfTwoUpTo(sharers, line) ||
      inputLine().length > kMaxLine ||
      (depth * sharers > 1 && (multiplied || alignment != line)))
    return "groups are small powers of two, within aligned lines";
  return whyInvalidLines(line, alignment, workgroup,
                         std::max(byteSize(types.output), biasBytes));
}

/// All ones if `position` is below `extent`, else zero. One instruction applies
/// two such masks, where conditions would take two.
static Value maskBelow(Value position, Value extent) {
  return (((position - extent) & (position ^ ~0u)).as(Type::I32) >> 31)
      .as(Type::U32);
}

namespace {

/// One thread's tile. It goes through the columns of the input in *steps*: one
/// for each column of the window, or for each tap where an iteration takes one,
/// and more for the pixels further across.
class DepthwiseTile {
public:
  DepthwiseTile(Builder &k, const DepthwiseKey &key,
                const DepthwiseKey::Constants<Value> &c);

  void run(const Output &out) const;

private:
  /// A step's lines of weights or of inputs. Each is decoded when it is first
  /// used, which keeps fewer registers alive.
  struct Column {
    Value step;
    Values words;
    std::map<uint32_t, Values> decoded;
  };

  Value tapOf(Value step) const {
    return key.down.taps > 1 ? k.u32(0) : step % stepsDown;
  }
  Value rowOf(Value step, uint32_t i) const;
  Value columnOf(Value step) const;
  Values loadWeights(Value step) const;
  Values loadInputs(Value step) const;
  const Values &weightAt(Column &weights, uint32_t i) const;
  const Values &inputAt(Column &inputs, uint32_t i) const;
  /// Adds to the sums of one column of pixels.
  void accumulate(Column &weights, Column &inputs,
                  llvm::MutableArrayRef<Value> sums) const;
  /// These return the sums, column by column.
  Values sumInLoop() const;
  Values sumUnrolled() const;

  Builder &k;
  const DepthwiseKey &key;
  const DepthwiseKey::Constants<Value> &c;
  GemmOperands operands;
  Line line;
  size_t sumsPerColumn;
  Value outputChannels, stepsDown, channel, left, top, image;
};

} // namespace

DepthwiseTile::DepthwiseTile(Builder &k, const DepthwiseKey &key,
                             const DepthwiseKey::Constants<Value> &c)
    : k(k), key(key), c(c), operands(k, key.types),
      line{key.line, key.alignment},
      sumsPerColumn(size_t{key.down.pixels} * key.line),
      outputChannels(c.groups * c.multiplier),
      stepsDown(c.y.taps / key.down.taps) {
  Values at = unflatten(k.workgroupId() * key.workgroup + k.threadId(),
                        {divideCeil(outputChannels, key.line),
                         divideCeil(c.x.output, key.across.pixels),
                         divideCeil(c.y.output, key.down.pixels)});
  channel = at[0] * key.line;
  left = at[1] * key.across.pixels;
  top = at[2] * key.down.pixels;
  image = at[3];
}

Value DepthwiseTile::rowOf(Value step, uint32_t i) const {
  uint32_t pixel = std::min(i / key.down.pitch(), key.down.pixels - 1);
  Value tap = tapOf(step) + (i - pixel * key.down.pitch());
  return top * c.y.stride +
         (pixel * c.y.stride + tap * c.y.dilation - c.y.padBefore);
}

Value DepthwiseTile::columnOf(Value step) const {
  return left * c.x.stride + (step / stepsDown * c.x.dilation - c.x.padBefore);
}

Values DepthwiseTile::loadWeights(Value step) const {
  Input weights(k, 1, key.types.rhs);
  Value firstTap = tapOf(step) * c.x.taps + step / stepsDown;
  Values words;
  for (uint32_t tap = 0; tap < key.down.taps; ++tap)
    for (uint32_t d = 0; d < key.depth; ++d)
      words.append(weights.loadWords(
          firstTap * key.depth * outputChannels + channel,
          (tap * key.depth * c.x.taps + d) * outputChannels, line));
  return words;
}

/// A tap in the padding reads some real pixel, which is then discarded.
Values DepthwiseTile::loadInputs(Value step) const {
  ElementType bits = bitsType(key.types.lhs);
  Input input(k, 0, bits);
  Value column =
      (image * c.y.input * c.x.input + min(columnOf(step), c.x.input - 1)) *
      c.pitch;
  Values words;
  for (uint32_t i = 0; i < key.down.inputs(); ++i) {
    Value row = min(rowOf(step, i), c.y.input - 1) * (c.x.input * c.pitch);
    if (!key.multiplied) {
      words.append(input.loadWords(column + channel / c.multiplier * key.depth,
                                   row, key.inputLine()));
      continue;
    }
    Values elements;
    for (uint32_t j = 0; j < key.line; ++j)
      elements.push_back(
          input.load(column + row + (channel + j) / c.multiplier));
    words.append(encode(bits, elements));
  }
  return words;
}

const Values &DepthwiseTile::weightAt(Column &weights, uint32_t i) const {
  auto [found, isNew] = weights.decoded.try_emplace(i);
  size_t each = weights.words.size() / key.down.taps / key.depth;
  if (isNew)
    found->second = operands.rhs.values(
        llvm::ArrayRef(weights.words).slice(i * each, each), key.line);
  return found->second;
}

const Values &DepthwiseTile::inputAt(Column &inputs, uint32_t i) const {
  auto [found, isNew] = inputs.decoded.try_emplace(i);
  if (!isNew)
    return found->second;
  Value inside = maskBelow(rowOf(inputs.step, i), c.y.input) &
                 maskBelow(columnOf(inputs.step), c.x.input);
  size_t each = inputs.words.size() / key.down.inputs();
  Values kept;
  for (Value word : llvm::ArrayRef(inputs.words).slice(i * each, each))
    kept.push_back(key.types.lhsZeroPoint
                       ? select(inside != 0, word, operands.lhs.zeroWord())
                       : word & inside);
  return found->second = operands.lhs.values(kept, key.inputLine().length);
}

void DepthwiseTile::accumulate(Column &weights, Column &inputs,
                               llvm::MutableArrayRef<Value> sums) const {
  for (uint32_t tap = 0; tap < key.down.taps; ++tap)
    for (uint32_t d = 0; d < key.depth; ++d) {
      const Values &factors = weightAt(weights, tap * key.depth + d);
      for (auto [i, sum] : llvm::enumerate(sums)) {
        uint32_t pixel = i / key.line, j = i % key.line;
        const Values &input = inputAt(inputs, pixel * key.down.pitch() + tap);
        sum =
            addProduct(sum, input[j / key.sharers * key.depth + d], factors[j]);
      }
    }
}

Values DepthwiseTile::sumInLoop() const {
  Value steps = stepsDown * c.x.taps;
  size_t weightWords = 0;
  auto load = [&](Value step) {
    Values words = loadWeights(step);
    weightWords = words.size();
    words.append(loadInputs(step));
    return words;
  };
  // The state is the sums, and then what has been prefetched.
  auto iterate = [&](Value step, llvm::ArrayRef<Value> state) {
    Values loaded = load(key.prefetch ? min(step + 1, steps - 1) : step),
           next(state.take_front(sumsPerColumn));
    llvm::ArrayRef<Value> words =
        key.prefetch ? state.drop_front(sumsPerColumn) : loaded;
    Column weights{step, Values(words.take_front(weightWords))},
        inputs{step, Values(words.drop_front(weightWords))};
    accumulate(weights, inputs, next);
    if (key.prefetch)
      next.append(loaded);
    return next;
  };
  Values state(sumsPerColumn, operands.zero());
  if (key.prefetch)
    state.append(load(k.u32(0)));
  return k.fold(steps, state, iterate,
                key.prefetch ? Unroll::No : Unroll::Auto);
}

Values DepthwiseTile::sumUnrolled() const {
  const DepthwiseKey::Side &across = key.across;
  Values sums(across.pixels * sumsPerColumn, operands.zero());
  std::vector<Column> weights;
  for (uint32_t i = 0; i < across.inputs(); ++i) {
    Value step = k.u32(i);
    if (i < across.taps)
      weights.push_back({step, loadWeights(step)});
    Column inputs{step, loadInputs(step)};
    for (uint32_t x = 0; x < across.pixels; ++x)
      if (uint32_t tap = i - x * across.stride; tap < across.taps)
        accumulate(weights[tap], inputs,
                   llvm::MutableArrayRef(sums).slice(x * sumsPerColumn,
                                                     sumsPerColumn));
  }
  return sums;
}

void DepthwiseTile::run(const Output &out) const {
  k.when(image < c.batch, [&] {
    std::optional<BiasLine> bias;
    if (key.prefetch)
      bias = operands.loadBias(channel, line);
    Values sums = key.across.taps > 1 ? sumUnrolled() : sumInLoop();
    if (!bias)
      bias = operands.loadBias(channel, line);
    for (uint32_t i = 0; i < key.across.pixels * key.down.pixels; ++i) {
      Value x = left + i / key.down.pixels, y = top + i % key.down.pixels;
      Values results = bias->apply(
          Values(llvm::ArrayRef(sums).slice(size_t{i} * key.line, key.line)));
      Value pixel = (image * c.y.output + y) * c.x.output + x,
            inside = y < c.y.output;
      k.when(i < key.down.pixels ? inside : inside & (x < c.x.output), [&] {
        out.storeInRow(pixel * outputChannels, channel, outputChannels, line,
                       results);
      });
    }
  });
}

void DepthwiseKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  DepthwiseTile(k, *this, c).run(out);
}

std::vector<DepthwiseKey> DepthwiseKey::variants() {
  std::vector<DepthwiseKey> keys;
  for (const Gemm &gemm : Gemm::variants()) {
    if (gemm.tiling.cooperative() || gemm.tiling.isPacked() ||
        gemm.splitK != SplitKReduction::SecondPass || gemm.tiling.isAsync())
      continue;
    keys.push_back({gemm.types, false, 4, 4, {2, 3, 1}, {2, 3, 1}});
    keys.push_back(
        {.types = gemm.types, .line = 2, .down = {2, 3}, .prefetch = true});
    keys.push_back({gemm.types, true, 4});
    keys.push_back({.types = gemm.types,
                    .line = 4,
                    .alignment = 4,
                    .depth = 2,
                    .sharers = 2});
  }
  return keys;
}
