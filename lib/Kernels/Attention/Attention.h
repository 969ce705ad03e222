//===- Attention.h - Fused attention on the tiled GEMM engines --*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTION_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTION_H

#include "Kernels/Common/Fusion.h"
#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

/// P V, where S = Q K^T are the scores and P = weights(S), for Q [batch, m, k],
/// K [batch, n, k] and V [batch, n, width].
///
/// A workgroup takes a tile of Q through all the keys. S passes through shared
/// memory into registers, where a thread group holds a row as in a row kernel.
/// So `weights` can be any expression on rows, a softmax in whichever spelling,
/// and each step rounds as it would alone.
///
/// The buffers are `query`'s, K, V, `weights`'s, and the output.
struct AttentionKey {
  static constexpr llvm::StringLiteral kFamily = "attention";
  static constexpr uint32_t kMaxPerThread = 64;
  /// Q K^T takes one step along k, and so never promotes its accumulators.
  static constexpr uint32_t kMaxHead = Gemm::kPromotionInterval;

  /// Computes Q, whose type is also that of K, V and P.
  Expression query;
  /// Computes P from its source, S.
  Expression weights;
  ElementType output = ElementType::F32;
  /// The tiling of Q K^T. One tile covers k.
  Tiling tiling;
  /// The columns in a tile of P V. One tile covers the width.
  uint32_t tileWidth = 64;
  /// The tiles of keys whose scores are in registers together.
  uint32_t keyTiles = 1;
  /// Whether there are more than `keyTiles` tiles. S is then computed again for
  /// each reduction, or once for both those of an online softmax.
  bool recompute = false;
  bool promote = false;
  /// Divides n. A line divides k and the width.
  uint32_t alignment = 1;
  /// Whether the tiles pass the head dimensions, k or the width.
  Boundary heads = Boundary::Masked;
  /// The ranks of the walks to the rows of K and V. Zero for dense rows.
  uint32_t keyRank = 0, valueRank = 0;

  void fields(auto &visit) {
    visit("query", query);
    visit("weights", weights);
    visit("output", output);
    tiling.fields(visit);
    visit("tile_width", tileWidth);
    visit("key_tiles", keyTiles, 1u);
    visit("recompute", recompute, false);
    visit("promote", promote, false);
    visit("alignment", alignment, tiling.line);
    visit("heads", heads, Boundary::Unchecked);
    visit("key_rank", keyRank, 0u);
    visit("value_rank", valueRank, 0u);
  }

  template <typename T> struct Constants {
    T batch{}, m{}, n{}, k{}, width{};
    ConstantList<T> query, keys, values, weights;
    void each(const auto &key, auto f) {
      f(batch, m, n, k, width, sized(query, key.query.constantCount()),
        sized(keys, walkSize(key.keyRank)),
        sized(values, walkSize(key.valueRank)),
        sized(weights, key.weights.constantCount()));
    }
  };

  Gemm qkGemm() const;
  Gemm pvGemm() const;
  /// The scores of one tile that a thread holds.
  uint32_t scoresPerThread() const {
    return tiling.tileM * tiling.tileN / tiling.workgroup;
  }

  uint32_t localSize() const { return tiling.workgroup; }
  ir::BufferCounts buffers() const {
    return {query.bufferCount() + 2 + weights.bufferCount(), 1};
  }
  static const char *whyInvalidIn(const Expression &query,
                                  const Expression &weights);
  const char *whyInvalid(const Features &features) const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AttentionKey> variants();
};

/// See AttentionKey.
struct AttentionProblem {
  struct {
    int64_t batch, m, n, k, width;
  } shape;
  Fusion query, weights;
  /// K and V. Keys that are not transposed must be dense.
  StoredRows keys, values;
  Tensor result;
};

/// Empty where the separate operations serve better.
Candidates attentionCandidates(Planner &planner,
                               const AttentionProblem &problem);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTION_H
