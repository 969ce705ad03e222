//===- Bf16x3Split.h - f32 as three terms of bf16 ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_BF16X3SPLIT_H
#define TOSAGPU_KERNELS_MATMUL_BF16X3SPLIT_H

#include "Kernels/Family.h"

namespace tosagpu {

/// Turns f32 [rows, columns] into bf16 [3, rows, pitch], so that tensor cores
/// can multiply it. Each term takes the next eight bits of the mantissa.
///
/// Of the nine products of terms, the six largest give f32's accuracy.
struct Bf16x3SplitKey {
  static constexpr llvm::StringLiteral kFamily = "bf16x3_split";
  static constexpr uint32_t kTerms = 3, kProducts = 6, kLine = 8;
  /// Term i is stored times 2^(i kShift). The terms of tiny numbers then do not
  /// underflow, and their products stay below those of the first terms.
  static constexpr uint32_t kShift = 6;

  /// Divides the columns. A line divides the pitch.
  uint32_t alignment = kLine;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("alignment", alignment, kLine);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    T rows{}, columns{}, pitch{};

    void each(const Bf16x3SplitKey &, auto f) { f(rows, columns, pitch); }
  };

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const {
    return whyInvalidLines(kLine, alignment, workgroup, 4);
  }
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<Bf16x3SplitKey> variants() { return {{kLine}, {1}}; }
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_BF16X3SPLIT_H
