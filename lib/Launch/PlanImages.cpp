//===- PlanImages.cpp - Launching pools and resizing ----------------------===//

#include "Launch/Plans.h"

#include "Kernels/Common/Formats.h"

using namespace tosagpu;

static PixelMapping pixelMapping(const Planner &planner, const Tensor &input,
                                 const Tensor &result) {
  int64_t channels = result.shape[3];
  uint32_t line = Vectorization()
                      .within(16, input.type)
                      .within(32, result.type)
                      .covering(channels)
                      .length();
  return {line, alignmentOf(channels, line), planner.workgroupSize()};
}

/// The first of `operands` is the input, and the last the result.
template <typename Key, typename Axis>
static bool launchPixels(Planner &planner, const Key &key, Axis y, Axis x,
                         llvm::ArrayRef<Tensor> operands, int64_t taps) {
  const Tensor &input = operands.front(), &result = operands.back();
  y.input = u32(input.shape[1]);
  x.input = u32(input.shape[2]);
  y.output = u32(result.shape[1]);
  x.output = u32(result.shape[2]);
  int64_t channels = result.shape[3];
  int64_t threads =
      result.elements() / channels * ceilDiv(channels, key.mapping.line);
  return planner.launch(
      key, {u32(result.shape[0]), u32(channels), y, x},
      ceilDiv(threads, key.mapping.workgroup), operands,
      {.flops = static_cast<uint64_t>(result.elements() * taps)});
}

static PoolAxis<uint32_t> axisFor(Window window) {
  return {{}, u32(window.size), u32(window.stride), u32(window.padBefore)};
}

static bool isSmall(Window y, Window x) {
  constexpr int64_t kLargestUnrolled = 25;
  return y.size * x.size <= kLargestUnrolled;
}

bool tosagpu::planMaxPool(Planner &planner, const Tensor &input,
                          const Tensor &result, Window y, Window x,
                          bool ignoreNan) {
  MaxPoolKey key{input.type, ignoreNan, pixelMapping(planner, input, result),
                 isSmall(y, x)};
  return launchPixels(planner, key, axisFor(y), axisFor(x), {input, result},
                      y.size * x.size);
}

bool tosagpu::planAvgPool(Planner &planner, const Tensor &input,
                          llvm::ArrayRef<Tensor> zeroPoints,
                          const Tensor &result, Window y, Window x) {
  int64_t batch = input.shape[0], channels = input.shape[3];
  int64_t taps = y.size * x.size;
  llvm::SmallVector<Tensor> operands{input};
  llvm::append_range(operands, zeroPoints);
  operands.push_back(result);

  // A window over the whole image leaves few pixels to share out among
  // threads. A reduction shares out the window too.
  bool global = !isSmall(y, x) && result.elements() == batch * channels &&
                y.size == input.shape[1] && x.size == input.shape[2] &&
                y.padBefore == 0 && x.padBefore == 0;
  if (global) {
    operands[0] = planner.add({result.shape, wideType(input.type)});
    if (!planReduce(planner,
                    {ReduceOp::Sum, input.withShape({batch, taps, channels}),
                     operands[0], /*axis=*/1}))
      return false;
  }
  AvgPoolKey key{input.type, pixelMapping(planner, operands[0], result),
                 isSmall(y, x), global};
  return launchPixels(planner, key, axisFor(y), axisFor(x), operands,
                      global ? 1 : taps);
}

bool tosagpu::planResize(Planner &planner, Sampling sampling,
                         const Tensor &input, const Tensor &result,
                         Resampling y, Resampling x) {
  auto axis = [](Resampling grid) -> ResizeAxis<uint32_t> {
    return {{},
            u32(grid.numerator),
            u32(grid.denominator),
            u32(grid.offset + grid.numerator)};
  };
  bool copies = sampling == Sampling::Nearest;
  Tensor from = copies ? input.asBits() : input;
  Tensor to = copies ? planner.resultAsBits(result) : result;
  ResizeKey key{sampling, from.type, to.type, pixelMapping(planner, from, to)};
  return launchPixels(planner, key, axis(y), axis(x), {from, to},
                      copies ? 0 : 8);
}
