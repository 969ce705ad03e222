//===- Pixels.h - Kernels that compute each pixel by itself -----*- C++ -*-===//
//
// The skeleton of the pools and of resizing.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_POOL_PIXELS_H
#define TOSAGPU_KERNELS_POOL_PIXELS_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Pool/Image.h"

namespace tosagpu {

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

  /// In the output.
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

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_PIXELS_H
