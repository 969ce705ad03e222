//===- AttentionCombine.h - Joining the splits of the keys ------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTIONCOMBINE_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTIONCOMBINE_H

#include "Kernels/Family.h"
#include "Launch/Candidate.h"

namespace tosagpu {

/// Adds up what an AttentionCore with split keys wrote, each split rescaled to
/// the largest maximum, and divides by the sum. It reads the maxima and sums,
/// and then the parts of O.
struct AttentionCombineKey {
  static constexpr llvm::StringLiteral kFamily = "attention_combine";
  static constexpr uint32_t kLine = 4;

  ElementType output = ElementType::F32;
  bool zeroIfHidden = false;
  /// Threads that share a line of O, and the splits that each takes.
  uint32_t groupSize = 1, unroll = 1;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("output", output);
    visit("zero_if_hidden", zeroIfHidden, false);
    visit("group_size", groupSize);
    visit("unroll", unroll);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    T rows{}, splits{}, width{};

    void each(const AttentionCombineKey &, auto f) { f(rows, splits, width); }
  };

  ir::BufferCounts buffers() const { return {2, 1}; }
  const char *whyInvalid() const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AttentionCombineKey> variants();
};

/// `parts` is [rows, splits, width].
Candidate combineSplits(Planner &planner, const Tensor &statistics,
                        const Tensor &parts, const Tensor &result,
                        bool zeroIfHidden);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTIONCOMBINE_H
