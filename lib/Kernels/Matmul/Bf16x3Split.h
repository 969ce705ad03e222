//===- Bf16x3Split.h - f32 as three terms of bf16 ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_BF16X3SPLIT_H
#define TOSAGPU_KERNELS_MATMUL_BF16X3SPLIT_H

#include "Kernels/Family.h"

namespace tosagpu {

/// Turns f32 [rows, columns] into bf16 [3, rows, pitch], so that tensor cores
/// can multiply it. Each term takes the next eight bits of the mantissa.
///
/// Of the nine products of terms, the six largest give f32's accuracy.
struct TermsKey {
  static constexpr llvm::StringLiteral kFamily = "bf16_terms";
  static constexpr uint32_t kTerms = 3, kProducts = 6, kLine = 8;
  /// Term i is stored i times so many bits too large. That keeps the terms of
  /// tiny numbers from underflowing, and no sum of them passes the whole sum.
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

    void each(const TermsKey &, auto f) { f(rows, columns, pitch); }
  };

  uint32_t localSize() const { return workgroup; }
  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *flaw() const {
    return flawInLines(kLine, alignment, workgroup, 4);
  }
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<TermsKey> variants() { return {{kLine}, {1}}; }
  bool operator==(const TermsKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_BF16X3SPLIT_H
