//===- Image.h - What the keys of image kernels share -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_POOL_IMAGE_H
#define TOSAGPU_KERNELS_POOL_IMAGE_H

#include "Kernels/Family.h"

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
  const char *flaw(uint32_t widestBytes) const {
    return flawInLines(line, alignment, workgroup, widestBytes);
  }
  bool operator==(const PixelMapping &) const = default;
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

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_IMAGE_H
