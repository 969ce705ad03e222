//===- MaxPool.cpp - The largest element of each window -------------------===//

#include "Kernels/Pool/MaxPool.h"

#include "Kernels/Common/Math.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *MaxPoolKey::whyInvalid() const {
  if (type == ElementType::Bool)
    return "a pool takes numbers";
  return mapping.whyInvalid(byteSize(type));
}

void MaxPoolKey::build(Builder &k, const Constants<Value> &c,
                       const Output &out) const {
  Input input(k, 0, type);
  PixelLine pixel(mapping, c);
  PoolWindow window{pixel, c.y, c.x};

  // Padding repeats a cell, which changes no maximum.
  auto step = [&](Value i, Values best) {
    Values next = window.load(input, i + 1);
    for (auto [old, value] : llvm::zip_equal(best, next))
      old = math::maximum(old, value, ignoreNan);
    return best;
  };
  pixel.store(out, [&] {
    return k.fold(window.taps() - 1, window.load(input, k.u32(0)), step,
                  Unroll{unroll});
  });
}

std::vector<MaxPoolKey> MaxPoolKey::variants() {
  std::vector<MaxPoolKey> keys;
  for (ElementType type : everyPlainType()) {
    keys.push_back({type, false, {4, 4}, true});
    keys.push_back({type, isFloat(type), {4, 1}, false});
  }
  return keys;
}

Candidates tosagpu::maxPoolCandidates(Planner &planner, const Tensor &input,
                                      const Tensor &result, Window y, Window x,
                                      bool ignoreNan) {
  MaxPoolKey key{input.type, ignoreNan, pixelMapping(planner, input, result),
                 isSmall(y, x)};
  return {launchPixels(planner, key, axisFor(y), axisFor(x), {input, result},
                       y.size * x.size)};
}
