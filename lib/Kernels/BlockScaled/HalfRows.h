//===- HalfRows.h - Fitting the rows of an input into f16 -------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_BLOCKSCALED_HALFROWS_H
#define TOSAGPU_KERNELS_BLOCKSCALED_HALFROWS_H

#include "Kernels/BlockScaled/Nvfp4Matmul.h"

namespace tosagpu {

/// Converts the input of a BlockScaledGemm to f16, each row scaled by the power
/// of two that suits its largest element.
///
/// It writes the halves, and four words for each row: the exponent that undoes
/// the scaling, how much the elements that were too small for f16 have lost,
/// the sum of all magnitudes, and a spare.
struct HalfRowsKey {
  static constexpr llvm::StringLiteral kFamily = "half_rows";
  static constexpr uint32_t kWordsPerRow = 4;

  ElementType input = ElementType::F32;
  /// Zero for f32, which has no second buffer of scales.
  uint32_t block = 0;
  /// Threads that share a row.
  uint32_t groupSize = 1;
  uint32_t workgroup = 128;
  /// Rows of halves are in this order, and padded with zeros to its length.
  Stripe stripe;

  void fields(auto &visit) {
    visit("input", input);
    visit("block", block, 0u);
    visit("group_size", groupSize);
    visit("workgroup", workgroup);
    visit("stripe_runs", stripe.runs, 1u);
    visit("stripe_steps", stripe.steps, 1u);
  }

  template <typename T> struct Constants {
    T rows{}, k{};

    void each(const HalfRowsKey &, auto f) { f(rows, k); }
  };

  ir::BufferCounts buffers() const { return {block ? 2u : 1u, 2}; }
  const char *whyInvalid(const Features &features) const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<HalfRowsKey> variants();
};

/// Writes the input of `problem` to `halves`, in the order of `stripe`.
Candidate launchHalfRows(Planner &planner, const BlockScaledProblem &problem,
                         Stripe stripe, const Tensor &halves,
                         const Tensor &rowScales);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_BLOCKSCALED_HALFROWS_H
