//===- PackFragments.h - A rhs as matrix units hold it ----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_PACKFRAGMENTS_H
#define TOSAGPU_KERNELS_MATMUL_PACKFRAGMENTS_H

#include "Kernels/Matmul/GemmProblem.h"

namespace tosagpu {

/// Rearranges a rhs of f16 or bf16, so that a subgroup reads each 16 x 16
/// fragment with one load of consecutive lines. It pads k and n with zeros.
///
/// The result is [batch, spans, fragments along k, fragments of a span, lanes,
/// 8]. Within a span, columns are dealt out so that each thread's accumulators
/// are one line of the product: that from column lane % 4 * span / 4 on.
struct PackFragmentsKey {
  static constexpr llvm::StringLiteral kFamily = "pack_fragments";
  static constexpr uint32_t kSide = 16, kLanes = 32;

  /// The columns of one or two fragments.
  uint32_t span = 2 * kSide;
  /// Whether the rhs is stored as [n, k].
  bool transposed = false;
  /// Divides the length of the stored rows.
  uint32_t alignment = 1;
  /// Of the walk to where those rows start, or zero if they follow one another.
  uint32_t rank = 0;
  uint32_t workgroup = 128;
  /// Whether k is dealt out too, so that what a lane holds of two fragments is
  /// one line of the lhs. The fragments along k then come in pairs.
  bool dealsK = false;

  void fields(auto &visit) {
    visit("span", span);
    visit("transposed", transposed, false);
    visit("alignment", alignment);
    visit("rank", rank, 0u);
    visit("workgroup", workgroup);
    visit("deals_k", dealsK, false);
  }

  template <typename T> struct Constants {
    T batch{}, n{}, k{};
    ConstantList<T> walk;

    void each(const PackFragmentsKey &key, auto f) {
      f(batch, n, k);
      f(sized(walk, walkSize(key.rank)));
    }
  };

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const;
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<PackFragmentsKey> variants() {
    return {{.alignment = 8},
            {.dealsK = true},
            {.span = kSide, .transposed = true, .rank = 2}};
  }
};

/// A thread's two lines of a product, from the accumulators of one span. The
/// second lies half a fragment further down.
std::array<ir::Values, 2> resultLinesOf(llvm::ArrayRef<ir::Value> span);

struct PackedRhs {
  Tensor tensor;
  Candidate preparation;
};

PackedRhs packFragments(Planner &planner, const StoredRows &rhs,
                        const GemmShape &shape, uint32_t span, bool dealsK);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_PACKFRAGMENTS_H
