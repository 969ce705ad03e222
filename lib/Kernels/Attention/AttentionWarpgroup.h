//===- AttentionWarpgroup.h - Attention on Hopper ---------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTIONWARPGROUP_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTIONWARPGROUP_H

#include "Kernels/Attention/Attention.h"

namespace tosagpu {

/// What AttentionKey computes, from the same buffers, with wgmma on f16 or
/// bf16. k and the width are multiples of eight.
///
/// A warpgroup takes 64 queries at a time. S = Q K^T stays in the accumulators,
/// where four threads (a quad) share a row, and P goes from registers into P V.
/// Only K and V lie in shared memory.
struct AttentionWarpgroupKey {
  static constexpr llvm::StringLiteral kFamily = "attention_warpgroup";
  static constexpr uint32_t kRows = 64, kLine = 8, kQuad = 4;
  /// The k of one wgmma: Q K^T steps through k by it, and P V through keys.
  static constexpr uint32_t kStep = 16;
  /// The elements in a row of a tile in shared memory.
  static constexpr uint32_t kBlock = 64;
  /// The widest wgmma, and the longest P V that need not be promoted.
  static constexpr uint32_t kMaxKeys = 256;

  Expression query, weights;
  ElementType output = ElementType::F32;
  /// The keys whose scores are in registers together.
  uint32_t tileN = 64;
  /// One tile covers k, and one the width.
  uint32_t tileK = kBlock, tileWidth = kBlock;
  uint32_t warpgroups = 1;
  /// Workgroups per SM, for which the registers are rationed.
  uint32_t occupancy = 1;
  /// Whether there are more keys than a tile. They then stream through two
  /// stages, once for each reduction or online softmax, and once more for P V.
  bool recompute = false;
  /// Whether the last tile passes n. If it is the only one, just its last lines
  /// may.
  Boundary edge = Boundary::Masked;
  /// How many neighbouring scores a thread holds, and a divisor of n.
  uint32_t line = 2, alignment = 1;
  uint32_t keyRank = 0, valueRank = 0;

  void fields(auto &visit) {
    visit("query", query);
    visit("weights", weights);
    visit("output", output);
    visit("tile_n", tileN);
    visit("tile_k", tileK);
    visit("tile_width", tileWidth);
    visit("warpgroups", warpgroups);
    visit("occupancy", occupancy);
    visit("recompute", recompute, false);
    visit("edge", edge, Boundary::Unchecked);
    visit("line", line);
    visit("alignment", alignment, line);
    visit("key_rank", keyRank, 0u);
    visit("value_rank", valueRank, 0u);
  }

  template <typename T> struct Constants : AttentionKey::Constants<T> {
    /// How many tiles of queries a warpgroup takes.
    T queryTiles{};
    void each(const AttentionWarpgroupKey &key, auto f) {
      AttentionKey::Constants<T>::each(key, f);
      f(queryTiles);
    }
  };

  uint32_t tileM() const { return warpgroups * kRows; }
  uint32_t sharedBytes() const;
  uint32_t registersPerThread(const Features &features) const;

  uint32_t localSize() const;
  ir::BufferCounts buffers() const {
    return {query.bufferCount() + 2 + weights.bufferCount(), 1};
  }
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AttentionWarpgroupKey> variants();
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTIONWARPGROUP_H
