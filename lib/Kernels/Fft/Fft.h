//===- Fft.h - One pass of a Fourier transform ------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_FFT_FFT_H
#define TOSAGPU_KERNELS_FFT_FFT_H

#include "Kernels/Family.h"

namespace tosagpu {

enum class FftInput : uint8_t {
  Real,    ///< Samples without an imaginary part.
  Complex, ///< Samples.
  Spectra, ///< What an earlier pass along this axis gave.
};

/// A pass of Stockham's forward FFT along the middle axis of [outer, length,
/// inner], on f32 with the real and imaginary parts in separate tensors. It
/// joins every `radix` spectra into one. A thread does one butterfly in its
/// registers, so no length is too long for a target's shared memory.
struct FftKey {
  static constexpr llvm::StringLiteral kFamily = "fft";
  static constexpr uint32_t kMaxRadix = 16;

  FftInput input = FftInput::Complex;
  uint32_t radix = 2;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("input", input);
    visit("radix", radix);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    T outer{}, length{}, inner{};
    /// The length of the spectra that are joined: one, for samples.
    T span{};
    /// The output's middle extent. Later places are dropped.
    T kept{};

    void each(const FftKey &, auto f) { f(outer, length, inner, span, kept); }
  };

  ir::BufferCounts buffers() const {
    return {input == FftInput::Real ? 1u : 2u, 2};
  }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<FftKey> variants();
};

struct ComplexTensor {
  Tensor real;
  /// Absent where it is zero.
  std::optional<Tensor> imaginary;
};
/// The forward transform of the last two axes. A narrower `result` takes the
/// first columns.
Candidates fftCandidates(Planner &planner, const ComplexTensor &input,
                         const ComplexTensor &result);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_FFT_FFT_H
