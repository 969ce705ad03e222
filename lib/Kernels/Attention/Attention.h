//===- Attention.h - Two products, with rows between ------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_ATTENTION_ATTENTION_H
#define TOSAGPU_KERNELS_ATTENTION_ATTENTION_H

#include "Kernels/Common/Expression.h"
#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

/// weights(queries x keys^T) x values, for queries [batch, m, k], keys
/// [batch, n, k] and values [batch, n, width].
///
/// A workgroup takes a tile of queries through all the keys. The scores pass
/// through shared memory into registers, where a team has a row as in a row
/// kernel. So the weights can be any expression on rows, a softmax in whichever
/// spelling, and each step rounds as it would alone.
///
/// Its buffers are those of the query, the keys, the values, those of the
/// weights, and the output.
struct AttentionKey {
  static constexpr llvm::StringLiteral kFamily = "attention";
  static constexpr uint32_t kMostPerThread = 64;
  /// The first product takes one step, and so never drains.
  static constexpr uint32_t kMaxHead = Product::kDrainPeriod;

  /// Its type is also that of the keys, the values and the weights.
  Expression query;
  /// Its source is the scores.
  Expression weights;
  ElementType output = ElementType::F32;
  /// Of the first product. A tile covers k.
  Tiling tiling;
  /// The tile of the second product, which covers the width.
  uint32_t tileWidth = 64;
  /// The tiles of keys whose scores are in registers together.
  uint32_t depth = 1;
  /// Whether there are more tiles than that. The scores are then computed again
  /// for each reduction, or once for both of a softmax.
  bool recompute = false;
  bool drain = false;
  /// Divides n. A line divides k and the width.
  uint32_t alignment = 1;
  /// Whether the tiles pass k or the width.
  Boundary heads = Boundary::Masked;
  /// Of the walks to the rows, if they do not follow one another.
  uint32_t keyRank = 0, valueRank = 0;

  void fields(auto &visit) {
    visit("query", query);
    visit("weights", weights);
    visit("output", output);
    tiling.fields(visit);
    visit("tile_width", tileWidth);
    visit("depth", depth, 1u);
    visit("recompute", recompute, false);
    visit("drain", drain, false);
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

  Product scoring() const;
  Product weighing() const;
  /// The scores of one tile that a thread holds.
  uint32_t scoresPerThread() const {
    return tiling.tileM * tiling.tileN / tiling.workgroup;
  }

  uint32_t localSize() const { return tiling.workgroup; }
  ir::BufferCounts buffers() const {
    return {query.bufferCount() + 2 + weights.bufferCount(), 1};
  }
  static const char *flawIn(const Expression &query, const Expression &weights);
  const char *flaw(const Features &features) const;
  ElementType outputType() const { return output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<AttentionKey> variants();
  bool operator==(const AttentionKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_ATTENTION_ATTENTION_H
