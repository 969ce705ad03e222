//===- Resize.h - Images sampled on another grid ----------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_POOL_RESIZE_H
#define TOSAGPU_KERNELS_POOL_RESIZE_H

#include "Kernels/Pool/Pixels.h"

namespace tosagpu {

enum class Sampling : uint8_t { Nearest, Bilinear };

/// Output i lies at (i * denominator + origin) / numerator - 1 in the input.
/// Counting from the place before the first keeps `origin` from being negative.
template <typename T> struct ResizeAxis : ImageAxis<T> {
  T numerator{}, denominator{}, origin{};

  void each(auto f) { f(numerator, denominator, origin); }
};

/// Bilinear integers come out multiplied by both numerators.
struct ResizeKey {
  static constexpr llvm::StringLiteral kFamily = "resize";

  Sampling sampling = Sampling::Nearest;
  ElementType input = ElementType::I32;
  ElementType output = input;
  PixelMapping mapping;

  void fields(auto &visit) {
    visit("sampling", sampling);
    visit("input", input);
    visit("output", output, input);
    mapping.fields(visit);
  }

  template <typename T> using Constants = ImageConstants<T, ResizeAxis>;

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<ResizeKey> variants();
};

/// Output i lies at (i * denominator + offset) / numerator in the input.
struct Resampling {
  int64_t numerator = 1, denominator = 1, offset = 0;
};
Candidates resizeCandidates(Planner &planner, Sampling sampling,
                            const Tensor &input, const Tensor &result,
                            Resampling y, Resampling x);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_POOL_RESIZE_H
