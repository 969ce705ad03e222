//===- PackNibbles.h - Small integers, two to a byte ------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_PACKNIBBLES_H
#define TOSAGPU_KERNELS_MATMUL_PACKNIBBLES_H

#include "Kernels/Family.h"
#include "Kernels/Matmul/Weights.h"

namespace tosagpu {

/// Packs bytes as Nibbles describes. A thread writes one word.
struct PackNibblesKey {
  static constexpr llvm::StringLiteral kFamily = "pack_nibbles";

  Nibbles nibbles = Nibbles::Signed;
  uint32_t workgroup = 128;

  void fields(auto &visit) {
    visit("nibbles", nibbles);
    visit("workgroup", workgroup);
  }

  template <typename T> struct Constants {
    T words{};

    void each(const PackNibblesKey &, auto f) { f(words); }
  };

  ir::BufferCounts buffers() const { return {1, 1}; }
  const char *whyInvalid() const { return whyInvalidLines(1, 1, workgroup, 4); }
  void build(ir::Builder &k, const Constants<ir::Value> &c) const;
  static std::vector<PackNibblesKey> variants() {
    return {{Nibbles::Signed}, {Nibbles::Unsigned}};
  }
};

/// Packs the first `count` bytes of `weights`, which then has them so.
void packNibbles(Planner &planner, Weights &weights, int64_t count,
                 Nibbles nibbles);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_PACKNIBBLES_H
