//===- Matmul.h - Tiled matrix products -------------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_MATMUL_H
#define TOSAGPU_KERNELS_MATMUL_MATMUL_H

#include "Kernels/Matmul/Gemm.h"

namespace tosagpu {

/// [batch, m, k] times [batch, k, n].
struct MatmulKey {
  static constexpr llvm::StringLiteral kFamily = "matmul";

  Product product;
  /// Of the walks to the rows, if they do not follow one another.
  uint32_t lhsRank = 0, rhsRank = 0;

  void fields(auto &visit) {
    product.fields(visit);
    visit("lhs_rank", lhsRank, 0u);
    visit("rhs_rank", rhsRank, 0u);
  }

  template <typename T> struct Constants {
    Product::Constants<T> product;

    ConstantList<T> lhs, rhs;
    void each(const MatmulKey &key, auto f) {
      product.each(f);
      f(sized(lhs, walkSize(key.lhsRank)), sized(rhs, walkSize(key.rhsRank)));
    }
  };

  uint32_t localSize() const { return product.tiling.workgroup; }
  ir::BufferCounts buffers() const { return product.buffers(); }
  const char *flaw(const Features &features) const {
    return std::max(lhsRank, rhsRank) > kMaxRank ? "a walk has at most 6 axes"
                                                 : product.flaw(features);
  }
  ElementType outputType() const { return product.types.output; }
  void build(ir::Builder &k, const Constants<ir::Value> &c,
             const Output &out) const;
  static std::vector<MatmulKey> variants();
  bool operator==(const MatmulKey &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_MATMUL_H
