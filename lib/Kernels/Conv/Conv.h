//===- Conv.h - Convolutions ------------------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_CONV_CONV_H
#define TOSAGPU_KERNELS_CONV_CONV_H

#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

/// One spatial axis. Tap t of output o reads position o * stride + t * dilation
/// - padBefore of an input whose elements lie `spread` apart.
///
/// A transposed convolution is the same with a spread input and a dilation of
/// minus one. Negative numbers wrap around, as the sum does.
template <typename T> struct ConvAxis {
  T input{}, output{}, taps{}, stride{}, dilation{}, padBefore{}, spread{};

  void each(auto f) {
    f(input, output, taps, stride, dilation, padBefore, spread);
  }
};

/// A product whose lhs is never stored: each row is the window of one output
/// pixel, read from a channels-last input. The weights are its transposed rhs,
/// and `alignmentK` divides the input's channels.
struct ConvKey {
  static constexpr llvm::StringLiteral kFamily = "conv";

  /// Spatial axes.
  uint32_t rank = 2;
  Product product;

  void fields(auto &visit) {
    visit("rank", rank);
    product.fields(visit);
  }

  template <typename T> struct Constants {
    Product::Constants<T> product;
    T channels{};
    /// Innermost first.
    std::array<ConvAxis<T>, 3> axes;

    void each(const ConvKey &key, auto f) {
      product.each(f);
      f(channels);
      for (uint32_t i = 0; i < key.rank; ++i)
        axes[i].each(f);
    }
  };

  uint32_t localSize() const { return product.tiling.workgroup; }
  ir::BufferCounts buffers() const { return product.buffers(); }
  const char *flaw(const Features &features) const;
  ElementType outputType() const { return product.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<ConvKey> variants();
  bool operator==(const ConvKey &) const = default;
};

/// On NHWC, with weights [taps down, taps across, output channels]. No sum runs
/// over channels, so there is nothing for a tile to share: a thread takes a
/// line of channels in a column of pixels, which reuse its weights.
struct DepthwiseKey {
  static constexpr llvm::StringLiteral kFamily = "depthwise";

  DotTypes types;
  /// Whether several output channels read each input channel.
  bool multiplied = false;
  uint32_t line = 1;
  /// Divides the output's channels.
  uint32_t alignment = 1;
  uint32_t pixels = 1;
  uint32_t workgroup = 128;
  /// For small windows.
  bool unroll = false;

  void fields(auto &visit) {
    types.fields(visit);
    visit("multiplied", multiplied, false);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("pixels", pixels);
    visit("workgroup", workgroup);
    visit("unroll", unroll, false);
  }

  template <typename T> struct Constants {
    T batch{}, channels{}, multiplier{};
    ConvAxis<T> y, x;

    void each(const DepthwiseKey &, auto f) {
      f(batch, channels, multiplier);
      y.each(f);
      x.each(f);
    }
  };

  uint32_t localSize() const { return workgroup; }
  ir::BufferCounts buffers() const { return types.buffers(); }
  const char *flaw() const;
  ElementType outputType() const { return types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<DepthwiseKey> variants();
  bool operator==(const DepthwiseKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_CONV_CONV_H
