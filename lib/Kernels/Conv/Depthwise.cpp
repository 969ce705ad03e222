//===- Depthwise.cpp - Convolution of each channel by itself --------------===//

#include "Kernels/Conv/Conv.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/GemmOperands.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *DepthwiseKey::flaw() const {
  if (const char *reason = types.flaw())
    return reason;
  if (pixels < 1 || pixels > 16)
    return "a thread takes 1 to 16 pixels";
  return flawInLines(line, alignment, workgroup, byteSize(types.output));
}

void DepthwiseKey::build(Builder &k, const Constants<Value> &c,
                         const Output &out) const {
  DotOperands dot(k, types);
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
      word = select(inside, word, dot.lhs.zeroWord());
    return dot.lhs.values(words, line);
  };

  // Columns of taps come outermost: once the loop is unrolled, the rows that
  // the pixels share are then read close together, and only once.
  auto accumulate = [&](Value tap, Values sums) {
    Value down = tap % c.y.taps, across = tap / c.y.taps;
    Values factors = dot.rhs.values(
        weights.loadWords((down * c.x.taps + across) * outputChannels + channel,
                          lines),
        line);
    for (uint32_t p = 0; p < pixels; ++p) {
      Values inputs =
          read(top * c.y.stride +
                   (p * c.y.stride + down * c.y.dilation - c.y.padBefore),
               x * c.x.stride + (across * c.x.dilation - c.x.padBefore));
      for (uint32_t i = 0; i < line; ++i)
        sums[p * line + i] =
            addProduct(sums[p * line + i], inputs[i], factors[i]);
    }
    return sums;
  };

  k.when(image < c.batch, [&] {
    Values sums = k.fold(c.y.taps * c.x.taps, Values(pixels * line, dot.zero()),
                         accumulate, Unroll{unroll});
    Values bias = dot.loadBias(channel, lines);
    for (uint32_t p = 0; p < pixels; ++p) {
      Values results(llvm::ArrayRef(sums).slice(p * line, line));
      for (auto [result, addend] : llvm::zip(results, bias))
        result = result + addend;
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
  for (const Product &product : Product::variants()) {
    if (product.tiling.cooperative() || product.combine != Combine::Later ||
        product.tiling.copies())
      continue;
    keys.push_back({product.types, false, 4, 4, 2, 128, true});
    keys.push_back({product.types, true, 4, 1, 1, 128, false});
  }
  return keys;
}
