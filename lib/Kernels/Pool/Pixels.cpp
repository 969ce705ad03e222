//===- Pixels.cpp - Kernels that compute each pixel by itself -------------===//

#include "Kernels/Pool/Pixels.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

PixelLine::PixelLine(const PixelMapping &mapping, Value batch, Value channels,
                     ImageAxis<Value> height, ImageAxis<Value> width)
    : line{mapping.line, mapping.alignment}, batch(batch), channels(channels),
      height(height), width(width) {
  Builder &k = batch.builder();
  Value thread = k.workgroupId() * mapping.workgroup + k.threadId();
  Values at = unflatten(
      thread, {divideCeil(channels, line.length), width.output, height.output});
  channel = at[0] * line.length;
  x = at[1];
  y = at[2];
  image = at[3];
}

Values PixelLine::load(const Input &input, Value row, Value column) const {
  Value pixel = (image * height.input + row) * width.input + column;
  return input.load(pixel * channels + channel, line);
}

void PixelLine::store(const Output &output,
                      llvm::function_ref<Values()> compute) const {
  batch.builder().when(image < batch, [&] {
    Value pixel = (image * height.output + y) * width.output + x;
    output.storeInRow(pixel * channels, channel, channels, line, compute());
  });
}

/// Where a tap lies in the input. In front of it, this wraps.
static Value place(const PoolAxis<Value> &axis, Value output, Value tap) {
  return output * axis.stride + tap - axis.padBefore;
}

static Value nearestCell(const PoolAxis<Value> &axis, Value output, Value tap) {
  return min(max(output * axis.stride + tap, axis.padBefore) - axis.padBefore,
             axis.input - 1);
}

Value PoolWindow::cells() const {
  auto along = [](const PoolAxis<Value> &axis, Value output) {
    return nearestCell(axis, output, axis.window - 1) -
           nearestCell(axis, output, output.builder().u32(0)) + 1;
  };
  return along(y, pixel.y) * along(x, pixel.x);
}

Value PoolWindow::isCell(Value tap) const {
  return (place(y, pixel.y, tap / x.window) < y.input) &
         (place(x, pixel.x, tap % x.window) < x.input);
}

Values PoolWindow::load(const Input &input, Value tap) const {
  return pixel.load(input, nearestCell(y, pixel.y, tap / x.window),
                    nearestCell(x, pixel.x, tap % x.window));
}

PixelMapping tosagpu::pixelMapping(const Planner &planner, const Tensor &input,
                                   const Tensor &result) {
  int64_t channels = result.shape[3];
  uint32_t line = Vectorization()
                      .within(16, input.type)
                      .within(32, result.type)
                      .covering(channels)
                      .length();
  return {line, alignmentOf(channels, line), planner.workgroupSize()};
}
