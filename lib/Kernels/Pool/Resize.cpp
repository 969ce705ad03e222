//===- Resize.cpp - Images sampled on another grid ------------------------===//

#include "Kernels/Pool/Resize.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ResizeKey::whyInvalid() const {
  if (input == ElementType::Bool || output == ElementType::Bool)
    return "a resize takes numbers";
  if (input != output &&
      (sampling == Sampling::Nearest || isFloat(input) || isFloat(output)))
    return "only bilinear integers change their type";
  return mapping.whyInvalid(std::max(byteSize(input), byteSize(output)));
}

namespace {

/// The two cells between which an output lies along one axis.
struct Neighbours {
  std::array<Value, 2> cells;
  /// The distance from the first, in parts of which `whole` reach the second.
  Value parts, whole;

  Neighbours(const ResizeAxis<Value> &axis, Value output)
      : whole(axis.numerator) {
    Value place = output * axis.denominator + axis.origin;
    Value second = place / whole;
    cells = {min(max(second, 1), axis.input) - 1, min(second, axis.input - 1)};
    parts = place % whole;
  }

  Value nearest() const {
    return select(parts + parts >= whole, cells[1], cells[0]);
  }

  Value weight(uint32_t which, Type type) const {
    Value share = (which ? parts : whole - parts).to(type);
    return type == Type::F32 ? share / whole.to(type) : share;
  }
};

} // namespace

void ResizeKey::build(Builder &k, const Constants<Value> &c,
                      const Output &out) const {
  Input image(k, 0, input);
  PixelLine pixel(mapping, c);
  Neighbours y(c.y, pixel.y), x(c.x, pixel.x);
  pixel.store(out, [&] {
    if (sampling == Sampling::Nearest)
      return pixel.load(image, y.nearest(), x.nearest());

    Type type = computeType(output);
    Values sums(mapping.line, k.number(type, 0));
    for (uint32_t row : {0, 1}) {
      for (uint32_t column : {0, 1}) {
        Values corner = pixel.load(image, y.cells[row], x.cells[column]);
        Value weight = y.weight(row, type) * x.weight(column, type);
        for (auto [sum, value] : llvm::zip_equal(sums, corner))
          sum = mulAdd(value.to(type), weight, sum);
      }
    }
    return sums;
  });
}

std::vector<ResizeKey> ResizeKey::variants() {
  using enum ElementType;
  std::vector<ResizeKey> keys;
  for (ElementType type : {I8, I16, I32, I64})
    keys.push_back({Sampling::Nearest, type, type, {4, 1}});
  for (auto [input, output] :
       {std::pair{I8, I32}, {I16, I64}, {F16, F16}, {BF16, BF16}, {F32, F32}})
    keys.push_back({Sampling::Bilinear, input, output, {4, 4}});
  return keys;
}

Candidates tosagpu::resizeCandidates(Planner &planner, Sampling sampling,
                                     const Tensor &input, const Tensor &result,
                                     Resampling y, Resampling x) {
  auto axis = [](Resampling grid) -> ResizeAxis<uint32_t> {
    return {{},
            u32(grid.numerator),
            u32(grid.denominator),
            u32(grid.offset + grid.numerator)};
  };
  bool copies = sampling == Sampling::Nearest;
  Tensor from = copies ? input.asBits() : input;
  Tensor to = copies ? planner.resultAsBits(result) : result;
  ResizeKey key{sampling, from.type, to.type, pixelMapping(planner, from, to)};
  return {
      launchPixels(planner, key, axis(y), axis(x), {from, to}, copies ? 0 : 8)};
}
