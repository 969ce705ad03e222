//===- BlockFormat.h - Tensors whose blocks share a scale -------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_BLOCKFORMAT_H
#define TOSAGPU_KERNELS_BLOCKSCALED_BLOCKFORMAT_H

#include "Kernels/Family.h"
#include "Support/Nvfp4.h"

namespace tosagpu {

/// Runs of `block` elements along the last axis each have a scale, which lies
/// in a second tensor. The defaults are NVFP4.
struct BlockFormat {
  static constexpr std::array kElements{
      ElementType::F4E2M1, ElementType::F6E2M3, ElementType::F6E3M2,
      ElementType::F8E4M3, ElementType::F8E5M2, ElementType::MxInt8};

  ElementType element = ElementType::F4E2M1;
  ElementType scale = ElementType::F8E4M3;
  uint32_t block = kNvfp4Block;
  /// Whether two elements share a byte, the first in its low half.
  bool packed = true;

  void fields(auto &visit) {
    visit("element", element);
    visit("packed", packed, false);
    visit("scale", scale);
    visit("block", block);
  }

  /// Whether the scales are powers of two, as in OCP's microscaling formats.
  bool isMicroscaled() const { return scale == ElementType::F8E8M0; }
  const char *whyInvalid() const;
  /// TOSA's formats, a byte to an element.
  static std::vector<BlockFormat> microscaled();
};

/// [batch, m, k] times block-scaled weights of [batch, n, k].
///
/// The buffers are the input, the weights, their scales, and `OtherScales`. For
/// NVFP4 the input is f32, and `OtherScales` has each batch's tensor scale. For
/// microscaled weights the input is microscaled too, and it has those scales.
struct BlockScaledGemm {
  enum Buffer : uint8_t { Input, Weights, WeightScales, OtherScales, Count };

  ElementType input = ElementType::F32;
  BlockFormat weights;
  Activation activation = Activation::None;

  void fields(auto &visit) {
    visit("input", input);
    weights.fields(visit);
    visit("activation", activation, Activation::None);
  }

  const char *whyInvalid() const;
  static std::vector<BlockScaledGemm> variants();
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_BLOCKFORMAT_H
