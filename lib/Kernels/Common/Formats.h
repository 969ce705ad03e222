//===- Formats.h - Elements in words, and their values ----------*- C++ -*-===//
//
// Kernels compute on Bool, I32, I64 and F32. Everything narrower exists only
// as bits, packed little-endian into 32-bit words.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_COMMON_FORMATS_H
#define TOSAGPU_KERNELS_COMMON_FORMATS_H

#include "KernelIR/Builder.h"

namespace tosagpu {

ir::Type computeType(ElementType type);

/// The least and the largest positive number, and the spacing at the latter.
struct FloatRange {
  float least, largest, lastStep;
};
/// For the formats that a block's elements can have.
FloatRange rangeOf(ElementType type);

/// The first `count` elements in `words`. Exact, except that 16-bit
/// subnormals may flush, here and in `encode`, unless
/// Builder::keepHalfSubnormals forbids it.
ir::Values decode(ElementType type, llvm::ArrayRef<ir::Value> words,
                  uint32_t count);

/// Floats round to nearest, ties to even, and never saturate; integers wrap.
/// A format without NaN takes only what fits it.
/// What follows the last element in its word is unspecified.
ir::Values encode(ElementType type, llvm::ArrayRef<ir::Value> values);

/// As `decode` of `encode`.
ir::Values roundTo(ElementType type, llvm::ArrayRef<ir::Value> values);
/// A cheaper `encode` for whole words of floats. Ties may round away from zero,
/// and NaN may become anything.
ir::Values encodeNumbers(ElementType type, llvm::ArrayRef<ir::Value> values);

/// Some formats are cheapest to widen when they come out too small by a power
/// of two. `decodeUnscaled` leaves that factor to its caller, who can apply it
/// once to an accumulator.
float decodingScale(ElementType type, const Features &features);
ir::Values decodeUnscaled(ElementType type, llvm::ArrayRef<ir::Value> words,
                          uint32_t count);

/// Whether matrix units take f16 subnormals at their value. Vulkan never
/// promises that: DenormPreserve covers conversions and products, but not
/// OpCooperativeMatrixMulAddKHR.
inline bool mmaKeepsSubnormals(const Features &features) {
  return features.halfSubnormals && features.isPtx();
}
/// Both f16 of `word`, times two to the `exponent`.
ir::Value scaleHalves(ir::Value word, int exponent);

/// Widens f16 or fp8 to f16 for a matrix unit, exactly, but too small by
/// `stagingScale`. The target must have Features::half. Unless they must be
/// `inOrder`, element i lands at `halfPosition(i)`.
ir::Values stagedHalves(ElementType type, llvm::ArrayRef<ir::Value> words,
                        bool inOrder);
float stagingScale(ElementType type, const Features &features);
uint32_t halfPosition(ElementType type, const Features &features, uint32_t i);

/// The value that `encode(to, ...)` turns into the result of the cast. Floats
/// round to the nearest integer, ties to even, and saturate; NaN gives zero.
ir::Value convert(ir::Value value, ElementType to);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_FORMATS_H
