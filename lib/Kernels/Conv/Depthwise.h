//===- Depthwise.h - Convolution of each channel by itself ------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_CONV_DEPTHWISE_H
#define TOSAGPU_KERNELS_CONV_DEPTHWISE_H

#include "Kernels/Conv/Conv.h"

namespace tosagpu {

/// On NHWC, with weights [taps down, taps across, depth, output channels]. Sums
/// run over no channels, or the few of a group, so there is nothing for a tile
/// to share: a thread takes a line of channels in a tile of pixels, which reuse
/// its weights and, where their windows overlap, its inputs.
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
  /// A thread's pixels along one axis.
  struct Side {
    uint32_t pixels = 1;
    /// The taps of one iteration: one, or all of the window's.
    uint32_t taps = 1;
    /// The stride, if neighbouring windows overlap and have no dilation; else
    /// zero.
    uint32_t stride = 0;

    /// How many of an iteration's inputs each further pixel adds.
    uint32_t pitch() const { return stride ? stride : taps; }
    uint32_t inputs() const { return (pixels - 1) * pitch() + taps; }
  };
  /// With several taps across, there is no loop.
  Side down, across;
  uint32_t workgroup = 128;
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
    visit("pixels", down.pixels);
    visit("workgroup", workgroup);
    visit("taps", down.taps, 1u);
    visit("stride", down.stride, 0u);
    visit("pixels_across", across.pixels, 1u);
    visit("taps_across", across.taps, 1u);
    visit("stride_across", across.stride, 0u);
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

  /// What a line of output channels reads of a pixel.
  Line inputLine() const {
    uint32_t length = line / sharers * depth;
    return {length, depth * sharers > 1 ? length : alignment};
  }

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
