//===- Depthwise.cpp - Convolution of each channel by itself --------------===//

#include "Kernels/Conv/Depthwise.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/GemmOperands.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *DepthwiseKey::whyInvalid() const {
  if (const char *reason = types.whyInvalid())
    return reason;
  if (pixels < 1 || pixels > 16)
    return "a thread takes 1 to 16 pixels";
  uint32_t biasBytes = types.bias == Bias::Scaled ? 2 * sizeof(float) : 0;
  return whyInvalidLines(line, alignment, workgroup,
                         std::max(byteSize(types.output), biasBytes));
}

void DepthwiseKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  GemmOperands operands(k, types);
  Input input(k, 0, types.lhs), weights(k, 1, types.rhs);
  Line lines{line, alignment};
  Value outputChannels = c.channels * c.multiplier;
  Values at = unflatten(k.workgroupId() * workgroup + k.threadId(),
                        {divideCeil(outputChannels, line), c.x.output,
                         divideCeil(c.y.output, pixels)});
  Value channel = at[0] * line, x = at[1], top = at[2] * pixels, image = at[3];

  // A tap in the padding reads some real pixel, and then discards it.
  auto read = [&](Value row, Value column) {
    Value inside = (row < c.y.input) & (column < c.x.input);
    Value first = ((image * c.y.input + min(row, c.y.input - 1)) * c.x.input +
                   min(column, c.x.input - 1)) *
                  c.channels;
    Values words;
    if (multiplied) {
      Values elements;
      for (uint32_t i = 0; i < line; ++i)
        elements.push_back(Input(k, 0, bitsType(types.lhs))
                               .load(first + (channel + i) / c.multiplier));
      words = encode(bitsType(types.lhs), elements);
    } else {
      words = input.loadWords(first + channel, lines);
    }
    for (Value &word : words)
      word = select(inside, word, operands.lhs.zeroWord());
    return operands.lhs.values(words, line);
  };

  // Columns of taps come outermost: once the loop is unrolled, the rows that
  // the pixels share are then read close together, and only once.
  auto accumulate = [&](Value tap, Values acc) {
    Value down = tap % c.y.taps, across = tap / c.y.taps;
    Values factors = operands.rhs.values(
        weights.loadWords((down * c.x.taps + across) * outputChannels + channel,
                          lines),
        line);
    for (uint32_t p = 0; p < pixels; ++p) {
      Values inputs =
          read(top * c.y.stride +
                   (p * c.y.stride + down * c.y.dilation - c.y.padBefore),
               x * c.x.stride + (across * c.x.dilation - c.x.padBefore));
      for (uint32_t i = 0; i < line; ++i)
        acc[p * line + i] =
            addProduct(acc[p * line + i], inputs[i], factors[i]);
    }
    return acc;
  };

  k.when(image < c.batch, [&] {
    Values acc =
        k.fold(c.y.taps * c.x.taps, Values(pixels * line, operands.zero()),
               accumulate, Unroll{unroll});
    BiasLine bias = operands.loadBias(channel, lines);
    for (uint32_t p = 0; p < pixels; ++p) {
      Values results =
          bias.apply(Values(llvm::ArrayRef(acc).slice(p * line, line)));
      Value pixel = (image * c.y.output + top + p) * c.x.output + x;
      k.when(top + p < c.y.output, [&] {
        out.storeInRow(pixel * outputChannels, channel, outputChannels, lines,
                       results);
      });
    }
  });
}

std::vector<DepthwiseKey> DepthwiseKey::variants() {
  std::vector<DepthwiseKey> keys;
  for (const Gemm &gemm : Gemm::variants()) {
    if (gemm.tiling.cooperative() || gemm.tiling.isPacked() ||
        gemm.splitK != SplitKReduction::SecondPass || gemm.tiling.isAsync())
      continue;
    keys.push_back({gemm.types, false, 4, 4, 2, 128, true});
    keys.push_back({gemm.types, true, 4, 1, 1, 128, false});
  }
  return keys;
}

Candidates tosagpu::depthwiseCandidates(Planner &planner,
                                        const GemmProblem &problem,
                                        llvm::ArrayRef<ConvSteps> axes) {
  constexpr int64_t kLargestUnrolled = 9;
  const Shape &weights = problem.rhs.shape, &result = problem.result.shape;
  int64_t taps = weights[0] * weights[1];

  DepthwiseKey key{problem.types(), /*multiplied=*/weights[3] > 1};
  key.line = Vectorization()
                 .within(16, problem.lhs.type)
                 .within(32, problem.result.type)
                 .covering(result[3])
                 .length();
  key.alignment = alignmentOf(result[3], key.line);
  key.workgroup = std::min(planner.workgroupSize(), 128u);
  key.unroll = taps <= kLargestUnrolled && !key.multiplied;
  int64_t columns = result[0] * result[2] * ceilDiv(result[3], key.line);
  key.pixels = std::clamp<int64_t>(columns * result[1] / planner.busyThreads(),
                                   1, std::min<int64_t>(result[1], 4));
  // Drivers start the loads of many taps at once, beside the accumulators.
  if (uint32_t budget = planner.target.maxRegisters) {
    key.line = std::min(key.line, llvm::bit_floor(budget / 8));
    key.alignment = std::min(key.alignment, key.line);
    key.pixels = std::clamp(budget / 4 / key.line, 1u, key.pixels);
    key.unroll &= key.alignment == key.line;
    columns = result[0] * result[2] * ceilDiv(result[3], key.line);
  }

  return {planner.launch(
      key,
      {u32(result[0]), u32(weights[2]), u32(weights[3]),
       axisOf(problem, 1, weights[0], axes[0]),
       axisOf(problem, 2, weights[1], axes[1])},
      ceilDiv(columns * ceilDiv(result[1], key.pixels), key.workgroup),
      problem.buffers(problem.lhs, problem.rhs, problem.result),
      {.flops = uint64_t{2} * taps * problem.result.elements()})};
}
