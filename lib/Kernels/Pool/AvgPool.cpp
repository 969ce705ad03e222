//===- AvgPool.cpp - The mean of each window ------------------------------===//

#include "Kernels/Pool/AvgPool.h"

#include "Kernels/Common/Integers.h"
#include "Kernels/Common/Math.h"
#include "Kernels/Reduce/Reduce.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *AvgPoolKey::whyInvalid() const {
  if (type == ElementType::Bool)
    return "a pool takes numbers";
  if (countsPadding && !isFloat(type))
    return "only floats are padded with zeros";
  return mapping.whyInvalid(byteSize(summed ? wideType(type) : type));
}

static Values addUp(Builder &k, const AvgPoolKey &key,
                    const PoolWindow &window) {
  auto step = [&](Value tap, Values sums) {
    Values next = window.load(Input(k, 0, key.type), tap);
    Value counts = window.isCell(tap);
    for (auto [sum, value] : llvm::zip_equal(sums, next))
      sum = sum + select(counts, value, 0);
    return sums;
  };
  Values zeros(key.mapping.line, k.number(computeType(key.type), 0));
  return k.fold(window.taps(), zeros, step, Unroll{key.unroll});
}

static Values means(Builder &k, ElementType type, Values sums, Value cells) {
  if (isFloat(type)) {
    Value share = math::reciprocal(cells.to(Type::F32));
    for (Value &sum : sums)
      sum = sum * share;
    return sums;
  }
  Value inputZero = Input(k, 1, type).load(k.u32(0));
  Value resultZero = Input(k, 2, type).load(k.u32(0));
  Value bias = inputZero * cells.to(computeType(type));
  integers::Scale share = integers::reciprocalScale(cells);
  for (Value &sum : sums)
    sum = integers::saturate(integers::scale(sum - bias, share) + resultZero,
                             type);
  return sums;
}

void AvgPoolKey::build(Builder &k, const Constants<Value> &c,
                       const Output &out) const {
  PixelLine pixel(mapping, c);
  PoolWindow window{pixel, c.y, c.x};
  pixel.store(out, [&] {
    if (!summed)
      return means(k, type, addUp(k, *this, window),
                   countsPadding ? window.taps() : window.cells());
    Values sums = pixel.load(Input(k, 0, wideType(type)), pixel.y, pixel.x);
    return means(k, type, sums, window.taps());
  });
}

std::vector<AvgPoolKey> AvgPoolKey::variants() {
  std::vector<AvgPoolKey> keys;
  for (ElementType type : everyPlainType()) {
    keys.push_back({type, {4, 4}, true, false});
    keys.push_back({type, {4, 1}, false, true});
  }
  keys.push_back({.mapping = {4, 4}, .countsPadding = true});
  return keys;
}

Candidates tosagpu::avgPoolCandidates(Planner &planner, const Tensor &input,
                                      llvm::ArrayRef<Tensor> zeroPoints,
                                      const Tensor &result, Window y, Window x,
                                      bool countsPadding) {
  int64_t batch = input.shape[0], channels = input.shape[3];
  int64_t taps = y.size * x.size;
  llvm::SmallVector<Tensor> operands{input};
  llvm::append_range(operands, zeroPoints);
  operands.push_back(result);

  // A window over the whole image leaves few pixels to share out among
  // threads. A reduction shares out the window too.
  bool global = !isSmall(y, x) && result.elements() == batch * channels &&
                y.size == input.shape[1] && x.size == input.shape[2] &&
                y.padBefore == 0 && x.padBefore == 0;
  Candidate summing;
  if (global) {
    operands[0] = planner.add({result.shape, wideType(input.type)});
    summing = planner.best(reduceCandidates(
        planner, {ReduceOp::Sum, input.withShape({batch, taps, channels}),
                  operands[0], /*axis=*/1}));
  }
  AvgPoolKey key{input.type, pixelMapping(planner, operands[0], result),
                 isSmall(y, x), global, countsPadding};
  return {summing + launchPixels(planner, key, axisFor(y), axisFor(x), operands,
                                 global ? 1 : taps)};
}
