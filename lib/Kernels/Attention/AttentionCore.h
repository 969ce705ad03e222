//===- AttentionCore.h - What the attention kernels share -------*- C++ -*-===//
//
// Every kernel runs FlashAttention's algorithm. A workgroup takes a tile of Q
// through the tiles of keys that its mask leaves, and never stores the scores:
//
//   AttentionTile   finds that tile and its keys, and stores the results
//   OnlineSoftmax   turns a tile of scores S into weights P
//   the kernel      computes S = Q K^T and O += P V
//
// The kernels are in AttentionWarpgroup.cpp (wgmma), AttentionMma.cpp (matrix
// units) and AttentionSimt.cpp (plain multiply-adds).
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTIONCORE_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTIONCORE_H

#include "Kernels/Common/Expression.h"
#include "Kernels/Matmul/Tma.h"

namespace tosagpu {

/// O = softmax(mask(modify(scale Q K^T))) V, for Q [batch, m, k], and matrices
/// K [n, k] and V [n, width]. k and the width are multiples of 16 bytes.
///
/// The buffers are Q, K, V, `modify`'s, `mask`'s, the mask's summary, and O.
/// With split keys O is [batch, m, splits, width] and not yet divided by the
/// sums. Before it comes [batch, m, splits, 2], with each maximum and sum.
struct AttentionCore {
  static constexpr int64_t kMaxHead = 256;

  /// Of Q, K and V. Matrix units take P in it too.
  ElementType type = ElementType::F32;
  ElementType output = ElementType::F32;
  /// Either may be empty. See ScoreExpression.
  Expression modify, mask;
  /// Whether a row without any weight gives zeros, and not NaN.
  bool zeroIfHidden = false;
  /// Whether workgroups share out the keys of a row, as in Flash-Decoding.
  bool splitKeys = false;
  /// The columns of O that a workgroup computes. Wider heads take several, each
  /// of which computes the scores.
  uint32_t tileWidth = 64;
  /// Whether a tile can pass the last key.
  Boundary edge = Boundary::Masked;
  /// Of the walks in the constants. Zero where none is needed.
  uint32_t queryRank = 0, headRank = 0, summaryRank = 0;

  void fields(auto &visit) {
    visit("type", type);
    visit("output", output);
    visit("modify", modify, Expression());
    visit("mask", mask, Expression());
    visit("zero_if_hidden", zeroIfHidden, false);
    visit("split_keys", splitKeys, false);
    visit("tile_width", tileWidth);
    visit("edge", edge, Boundary::Unchecked);
    visit("query_rank", queryRank, 0u);
    visit("head_rank", headRank, 0u);
    visit("summary_rank", summaryRank, 0u);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, k{}, width{}, splits{};
    /// The bits of a positive f32.
    T scale{};
    TmaLayout<T> keys, values;
    /// From a row, counted through all batches, to its start in Q and to its
    /// entry in the summary. From a batch to its matrix of K and V.
    ConstantList<T> queries, summary, heads;
    ConstantList<T> modify, mask;

    void each(const auto &key, auto f) {
      const AttentionCore &core = key.core;
      f(batch, m, n, k, width, splits, scale);
      keys.each(f);
      values.each(f);
      f(sized(queries, walkSize(core.queryRank)),
        sized(summary, walkSize(core.summaryRank)),
        sized(heads, walkSize(core.headRank)),
        sized(modify, core.modify.constantCount()),
        sized(mask, core.mask.constantCount()));
    }
  };

  enum Buffer : uint8_t { Queries, Keys, Values, Terms };
  ir::BufferCounts buffers() const {
    return {Terms + modify.bufferCount() + mask.bufferCount() + !mask.empty(),
            1u + splitKeys};
  }
  const char *whyInvalid() const;
  /// A plain one, and one with every option.
  static std::vector<AttentionCore> variants(ElementType type);
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTIONCORE_H
