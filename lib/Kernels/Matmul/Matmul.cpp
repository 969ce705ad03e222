//===- Matmul.cpp - Tiled matrix products ---------------------------------===//

#include "Kernels/Matmul/Matmul.h"

#include "Kernels/Matmul/TiledGemm.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void MatmulKey::build(Builder &k, const Constants<Value> &constants,
                      const Output &out) const {
  const Product::Constants<Value> &c = constants.product;
  Contraction contraction(k, product, c, out);
  contraction.run(StoredMatrix(Input(k, 0, product.types.lhs),
                               {product.tiling.line, product.alignmentK},
                               contraction.batch() * c.m, c.k, constants.lhs),
                  constants.rhs);
}

std::vector<MatmulKey> MatmulKey::variants() {
  std::vector<MatmulKey> keys;
  for (const Product &product : Product::variants())
    keys.push_back({product});
  keys.push_back({keys.front().product, /*lhsRank=*/2, /*rhsRank=*/3});
  return keys;
}
