//===- Stem.h - The first convolution of an image ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_CONV_STEM_H
#define TOSAGPU_KERNELS_CONV_STEM_H

#include "Kernels/Conv/Conv.h"
#include "Kernels/Move/Move.h"

namespace tosagpu {

/// A convolution of up to four channels, in any layout, on matrix units whose
/// fragments are known.
///
/// As an implicit GEMM it would find and load each tiny pixel again for each
/// tap. Here a workgroup copies the *patch* of the image under its tile to
/// shared memory once, with two words for each pixel. A subgroup keeps all
/// weights of its filters in registers, and goes down the tile's rows.
struct StemKey {
  static constexpr llvm::StringLiteral kFamily = "stem";
  static constexpr uint32_t kMaxChannels = 4, kMaxTaps = 49, kMaxSpans = 4;

  GemmTypes types;
  uint32_t channels = 3;
  /// Of the whole window.
  uint32_t taps = 9;
  /// Subgroups down the tile, and across the filters, of which each has a span:
  /// see PackFragmentsKey.
  uint32_t workersM = 4, workersN = 1;
  /// The pixels of the patch that a thread copies.
  uint32_t unroll = 1;
  /// Divides the number of filters.
  uint32_t alignment = 8;

  void fields(auto &visit) {
    types.fields(visit);
    visit("channels", channels);
    visit("taps", taps);
    visit("workers_m", workersM);
    visit("workers_n", workersN);
    visit("unroll", unroll);
    visit("alignment", alignment, 8u);
  }

  template <typename T> struct Constants {
    /// `rows` are those of a tile, which is as wide as a fragment is high.
    T batch{}, filters{}, rows{};
    ConvAxis<T> y, x;
    /// Where the image starts, and its strides in the order of NHWC.
    T offset{};
    std::array<T, 4> strides{};

    void each(const StemKey &, auto f) {
      f(batch, filters, rows);
      y.each(f);
      x.each(f);
      f(offset, strides[0], strides[1], strides[2], strides[3]);
    }
  };

  uint32_t localSize() const;
  ir::BufferCounts buffers() const { return types.buffers(); }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<StemKey> variants();
};

/// For a CONV2D whose input can also be found as `image`. None unless the
/// kernel suits it.
Candidates stemCandidates(Planner &planner, GemmProblem problem,
                          llvm::ArrayRef<ConvSteps> axes,
                          const StridedView &image);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_CONV_STEM_H
