//===- MaskSummary.h - Which keys each query sees ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_MASKSUMMARY_H
#define TOSAGPU_KERNELS_ATTENTION_MASKSUMMARY_H

#include "Kernels/Common/Fusion.h"

namespace tosagpu {

/// A mask hides a key if it makes a score of zero at most this: f16's least
/// number. Beside a visible key, the weight of a hidden one is taken as zero.
constexpr float kHiddenScore = -65504;
/// A tensor of wider floats may be a bias of that size, which scores outweigh.
/// It hides only from -1e9 on, which this is in bf16.
constexpr float kHiddenWideScore = -0x1.dcp29;

/// Finds the interval of keys outside which a row of a mask hides everything.
/// Causal masks, sliding windows, padding and the unused part of a cache are
/// then one case, and split keys can share out just that interval.
///
/// It writes [rows, kWords] of i32.
struct MaskSummaryKey {
  static constexpr llvm::StringLiteral kFamily = "mask_summary";
  enum Word : uint8_t {
    First,
    End,
    /// Nonzero if the mask changes a score inside the interval, by a bias or a
    /// hole. So is a row that hides all keys with finite numbers, which leaves
    /// them their weights: its interval is the whole row.
    Irregular,
  };
  static constexpr uint32_t kWords = 4, kLine = 8;

  /// See ScoreExpression.
  Expression mask;
  /// Threads that share a row.
  uint32_t groupSize = 1;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("mask", mask);
    visit("group_size", groupSize);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    T rows{}, n{};
    ConstantList<T> mask;

    void each(const MaskSummaryKey &key, auto f) {
      f(rows, n, sized(mask, key.mask.constantCount()));
    }
  };

  ir::BufferCounts buffers() const { return {mask.bufferCount(), 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<MaskSummaryKey> variants();
};

/// `summary` is [rows, kWords], and `mask` walks through those rows of `keys`.
Candidate summarizeMask(Planner &planner, const Fusion &mask, int64_t keys,
                        const Tensor &summary);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_MASKSUMMARY_H
