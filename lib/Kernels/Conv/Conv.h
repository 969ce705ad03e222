//===- Conv.h - Convolutions ------------------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_CONV_CONV_H
#define TOSAGPU_KERNELS_CONV_CONV_H

#include "Kernels/Matmul/GemmProblem.h"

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

/// An implicit GEMM, whose lhs (im2col) is never stored: each row is the window
/// of one output pixel, read from a channels-last input. The weights are the
/// transposed rhs, and `alignmentK` divides the input's channels.
struct ConvKey {
  static constexpr llvm::StringLiteral kFamily = "conv";

  /// Spatial axes.
  uint32_t rank = 2;
  Gemm gemm;

  void fields(auto &visit) {
    visit("rank", rank);
    gemm.fields(visit);
  }

  template <typename T> struct Constants {
    Gemm::Constants<T> gemm;
    /// Of one group; and the elements from one pixel of the input to the next.
    T channels{}, pitch{};
    /// Innermost first.
    std::array<ConvAxis<T>, 3> axes;

    void each(const ConvKey &key, auto f) {
      gemm.each(f);
      f(channels, pitch);
      for (uint32_t i = 0; i < key.rank; ++i)
        axes[i].each(f);
    }
  };

  uint32_t localSize() const { return gemm.tiling.workgroup; }
  ir::BufferCounts buffers() const { return gemm.buffers(); }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return gemm.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<ConvKey> variants();
};

/// How a convolution steps along one spatial axis. See ConvAxis.
struct ConvSteps {
  int64_t stride = 1, dilation = 1, padBefore = 0, spread = 1;
};

/// `axes` run from the outermost in, as in TOSA. Weights with fewer channels
/// than the input are those of groups.
Candidates convCandidates(Planner &planner, GemmProblem problem,
                          llvm::ArrayRef<ConvSteps> axes);

/// Replaces `operand` by a copy with so many `channels`. The new ones hold the
/// zero point, and so add nothing.
Candidate padChannels(Planner &planner, Tensor &operand,
                      std::optional<Tensor> zeroPoint, int64_t channels);

/// The input's pixels: within a wider tensor, if they are evenly spaced there.
StoredRows pixelsOf(const GemmProblem &problem);
/// The elements from one of those to the next.
uint32_t pitchOf(const GemmProblem &problem);

ConvAxis<uint32_t> axisOf(const GemmProblem &problem, size_t axis, int64_t taps,
                          const ConvSteps &steps);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_CONV_CONV_H
