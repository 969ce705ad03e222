//===- Depthwise.h - Convolution of each channel by itself ------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_CONV_DEPTHWISE_H
#define TOSAGPU_KERNELS_CONV_DEPTHWISE_H

#include "Kernels/Conv/Conv.h"

namespace tosagpu {

/// On NHWC, with weights [taps down, taps across, depth, output channels]. Sums
/// run over no channels, or the few of a group, so there is nothing for a tile
/// to share: a thread takes a line of channels in a column of pixels, which
/// reuse its weights.
struct DepthwiseKey {
  static constexpr llvm::StringLiteral kFamily = "depthwise";
  static constexpr uint32_t kMaxTaps = 16, kMaxDepth = 8;

  GemmTypes types;
  /// Whether each output channel loads its input by itself, as it must unless
  /// the filters of a group are a power of two.
  bool multiplied = false;
  uint32_t line = 1;
  /// Divides the output's channels.
  uint32_t alignment = 1;
  uint32_t pixels = 1;
  uint32_t workgroup = 128;
  /// The taps of one iteration: one, or a whole column of the window.
  uint32_t taps = 1;
  /// The vertical stride, if the windows of a thread's pixels overlap and have
  /// no dilation; else zero. The pixels then share their common rows.
  uint32_t stride = 0;
  /// Whether the loop is unrolled, which suits small windows.
  bool unroll = false;
  /// Whether an iteration's loads start in the one before.
  bool prefetch = false;
  /// The input channels of a group, and how many output channels of a line
  /// share them.
  uint32_t depth = 1, sharers = 1;

  void fields(auto &visit) {
    types.fields(visit);
    visit("multiplied", multiplied, false);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("pixels", pixels);
    visit("workgroup", workgroup);
    visit("taps", taps, 1u);
    visit("stride", stride, 0u);
    visit("unroll", unroll, false);
    visit("prefetch", prefetch, false);
    visit("depth", depth, 1u);
    visit("sharers", sharers, 1u);
  }

  template <typename T> struct Constants {
    /// `multiplier` is the filters of a group, and `pitch` the elements from
    /// one pixel of the input to the next.
    T batch{}, groups{}, multiplier{}, pitch{};
    ConvAxis<T> y, x;

    void each(const DepthwiseKey &, auto f) {
      f(batch, groups, multiplier, pitch);
      y.each(f);
      x.each(f);
    }
  };

  /// How many of an iteration's rows each further pixel adds.
  uint32_t rowsPerPixel() const { return stride ? stride : taps; }
  /// What a line of output channels reads of a pixel.
  Line inputLine() const {
    uint32_t length = line / sharers * depth;
    return {length, depth * sharers > 1 ? length : alignment};
  }
  /// Of the input, in an iteration.
  uint32_t rows() const { return (pixels - 1) * rowsPerPixel() + taps; }

  ir::BufferCounts buffers() const { return types.buffers(); }
  const char *whyInvalid() const;
  ElementType outputType() const { return types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<DepthwiseKey> variants();
};

Candidates depthwiseCandidates(Planner &planner, const GemmProblem &problem,
                               llvm::ArrayRef<ConvSteps> axes);
/// For a grouped convolution of images. None unless a group's channels are a
/// power of two that one load covers, and with several its filters one too.
Candidates smallGroupCandidates(Planner &planner, GemmProblem problem,
                                llvm::ArrayRef<ConvSteps> axes);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_CONV_DEPTHWISE_H
