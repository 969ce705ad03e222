//===- Blocks.h - Reading block-scaled tensors ------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_BLOCKS_H
#define TOSAGPU_KERNELS_BLOCKSCALED_BLOCKS_H

#include "Kernels/BlockScaled/BlockFormat.h"
#include "Kernels/Common/Storage.h"

namespace tosagpu {

/// Elements are decoded in groups of a packed word.
constexpr uint32_t kGroup = 8;
/// An e8m0 byte is the exponent plus this, or else kNanExponent.
constexpr int kExponentBias = 127, kNanExponent = 255;

/// `value` times two to the I32 `exponent`, whose power need not fit an f32.
ir::Value timesPowerOfTwo(ir::Value value, ir::Value exponent);
/// `value`, unless the byte of an e8m0 scale says NaN.
ir::Value unlessNanScale(ir::Value byte, ir::Value value);

/// e2m1's bits read as an f16 too small by two to this power. That needs f16
/// subnormals, since 0.5 becomes one; without them the exponents are rebiased.
inline int halvesExponent(const Features &features) {
  return features.halfSubnormals ? 14 : 0;
}

/// Consecutive elements with their scales, as they lie in memory.
struct BlockLine {

  BlockFormat format;
  ir::Values data, scales;

  /// The elements of a group, unscaled.
  ir::Values group(uint32_t i) const;
  /// The scale of a group: an F32 for e4m3, and the byte as an I32 for e8m0.
  ir::Value scaleOf(uint32_t i) const;

  bool hasHalves(const Features &features) const {
    return format.packed && features.half;
  }
  /// Elements j and j + 4 of a group in word j, as f16 that are too small by
  /// two to the `halvesExponent`.
  ir::Values halves(uint32_t i) const;
  /// A group times its scale, in the same order, and as HalfStaging describes.
  /// `largestScale` is only for microscaled lines.
  ir::Values staged(uint32_t i, ir::Value largestScale) const;
};

/// A group as f16, in the order of BlockLine::halves. A GEMM may take k in any
/// order, if both operands agree on it.
ir::Values interleavedHalves(llvm::ArrayRef<ir::Value> group);

/// Reads lines of `length` weights that start at multiples of it.
class BlockInput {
public:
  BlockInput(ir::Builder &k, const BlockFormat &format, uint32_t length);

  /// As Input's functions of the same names.
  uint32_t fetchedWords() const;
  ir::Values fetch(ir::Value first) const;
  BlockLine align(llvm::ArrayRef<ir::Value> fetched, ir::Value first) const;

private:
  BlockFormat format;
  Input data, scales;
  Line dataLine, scaleLine;
};

/// NVFP4's tensor scale, in two factors. Block scales take the first, a power
/// of two, so that accumulators leave f32's range no sooner than the results
/// do. Microscaled GEMMs have no tensor scale, so both factors are one.
struct TensorScale {
  TensorScale(const BlockScaledGemm &gemm, ir::Value batch);

  /// The first factor, and its I32 exponent.
  ir::Value early, exponent;
  ir::Value late;
};

/// The dot products of a few rows and columns, in one thread's registers.
class BlockDot {
public:
  /// With a table, packed elements are looked up in shared memory, and every
  /// thread must construct the BlockDot.
  BlockDot(ir::Builder &k, const BlockScaledGemm &gemm,
           const TensorScale &scale, uint32_t length, bool wantsTable);

  /// Adds a line's worth to each of `acc`, which is rows by columns. `rows`
  /// are where the lines start in the input.
  ir::Values add(ir::Values acc, llvm::ArrayRef<ir::Value> rows,
                 llvm::ArrayRef<BlockLine> columns) const;

  const BlockInput weights;

private:
  ir::Values decodeGroup(const BlockLine &line, uint32_t i) const;

  ir::Builder &k;
  const BlockScaledGemm &gemm;
  ir::Value early;
  uint32_t length;
  std::optional<ir::Shared> table;
};

/// Whether a matrix unit's result is too small beside what staging in f16 may
/// have lost of it, which is at most `missing`.
ir::Value needsRecompute(ir::Value sum, ir::Value missing);
/// The f32 dot products of one row of the input with `count` consecutive rows
/// of weights.
ir::Values recomputeInF32(ir::Builder &k, const BlockScaledGemm &gemm,
                          const TensorScale &scale, ir::Value row,
                          ir::Value column, uint32_t count, ir::Value length);

/// Applies the rest of the tensor scale, and the activation, after all of k.
ir::Values activate(const BlockScaledGemm &gemm, const TensorScale &scale,
                    ir::Values acc);

/// How weights times their scales are fitted into f16 for a matrix unit.
/// Microscaled ones are taken relative to their row's largest scale.
struct HalfStaging {
  HalfStaging(const BlockFormat &format, const Features &features);

  /// Weights are staged too large by two to this power.
  int gain;
  /// No finite staged weight is larger.
  float largest;
  /// Staging is exact for scales up to this many binades below the largest.
  int exactBinades;
};

/// A row of the input is scaled so that its largest element has this exponent
/// as an f16, in which the least normal number has the negative of it.
constexpr int kRowExponent = 14;

/// The most that a small number loses as a matrix unit's f16 operand.
inline float leastHalf(const Features &features) {
  return mmaKeepsSubnormals(features) ? 0x1p-24 : 0x1p-14;
}

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_BLOCKS_H
