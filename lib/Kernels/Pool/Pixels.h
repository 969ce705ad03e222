//===- Pixels.h - Kernels that compute each pixel by itself -----*- C++ -*-===//
//
// The skeleton of the pools and of resizing.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_POOL_PIXELS_H
#define TOSAGPU_KERNELS_POOL_PIXELS_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Family.h"
#include "Kernels/Planner.h"

namespace tosagpu {

/// On NHWC tensors. A thread takes one line of channels of one output pixel.
struct PixelMapping {
  uint32_t line = 1;
  /// Divides the number of channels.
  uint32_t alignment = 1;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("line", line);
    visit("alignment", alignment, line);
    visit("workgroup", workgroup);
  }
  const char *whyInvalid(uint32_t widestBytes) const {
    return whyInvalidLines(line, alignment, workgroup, widestBytes);
  }
};

template <typename T> struct ImageAxis {
  T input{}, output{};
};

template <typename T> struct PoolAxis : ImageAxis<T> {
  T window{}, stride{}, padBefore{};

  void each(auto f) { f(window, stride, padBefore); }
};

/// `Axis` adds to ImageAxis how an output's place maps to the input.
template <typename T, template <typename> class Axis> struct ImageConstants {
  T batch{}, channels{};
  Axis<T> y, x;

  void each(const auto &, auto f) {
    f(batch, channels);
    for (Axis<T> *axis : {&y, &x}) {
      f(axis->input, axis->output);
      axis->each(f);
    }
  }
};

/// The line of channels that this thread computes.
class PixelLine {
public:
  PixelLine(const PixelMapping &mapping, const auto &constants)
      : PixelLine(mapping, constants.batch, constants.channels, constants.y,
                  constants.x) {}

  /// The same channels of a pixel in the same image.
  ir::Values load(const Input &input, ir::Value row, ir::Value column) const;
  /// Spare threads skip `compute`.
  void store(const Output &output,
             llvm::function_ref<ir::Values()> compute) const;

  /// This thread's pixel in the output.
  ir::Value y, x;

private:
  PixelLine(const PixelMapping &mapping, ir::Value batch, ir::Value channels,
            ImageAxis<ir::Value> height, ImageAxis<ir::Value> width);

  Line line;
  ir::Value batch, channels, image, channel;
  ImageAxis<ir::Value> height, width;
};

/// The window of an output pixel. Its taps are counted row by row.
struct PoolWindow {
  const PixelLine &pixel;
  PoolAxis<ir::Value> y, x;

  ir::Value taps() const { return y.window * x.window; }
  /// How many taps are not in the padding.
  ir::Value cells() const;
  ir::Value isCell(ir::Value tap) const;
  /// A tap in the padding reads the nearest cell. That one is in the window
  /// too, since padding is narrower than a window.
  ir::Values load(const Input &input, ir::Value tap) const;
};

/// A sliding window along one spatial axis.
struct Window {
  int64_t size = 1, stride = 1, padBefore = 0;
};

PixelMapping pixelMapping(const Planner &planner, const Tensor &input,
                          const Tensor &result);

/// The first of `operands` is the input, and the last the result.
template <typename Key, typename Axis>
Candidate launchPixels(Planner &planner, const Key &key, Axis y, Axis x,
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

inline PoolAxis<uint32_t> axisFor(Window window) {
  return {{}, u32(window.size), u32(window.stride), u32(window.padBefore)};
}

inline bool isSmall(Window y, Window x) {
  constexpr int64_t kLargestUnrolled = 25;
  return y.size * x.size <= kLargestUnrolled;
}

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_PIXELS_H
