//===- Conv.cpp - Convolution as an implicit product ----------------------===//

#include "Kernels/Conv/Conv.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Matmul/TiledGemm.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ConvKey::flaw(const Features &features) const {
  if (rank < 1 || rank > 3)
    return "a convolution has one to three spatial axes";
  return product.flaw(features);
}

namespace {

/// Rows are output pixels, and columns are taps times channels.
class Windows final : public MatrixSource {
public:
  Windows(Builder &k, const ConvKey &key, const ConvKey::Constants<Value> &c,
          Value padding)
      : k(k), axes(llvm::ArrayRef(c.axes).take_front(key.rank)),
        channels(c.channels), padding(padding),
        bits(bitsType(key.product.types.lhs)), line(key.product.tiling.line),
        piece(key.product.alignmentK) {}

  /// Where the window starts on each axis, and then its image.
  Values openRow(Value row) const override {
    Values outputs;
    for (const ConvAxis<Value> &axis : axes)
      outputs.push_back(axis.output);
    Values at = unflatten(row, outputs);
    for (auto [start, axis] : llvm::zip(at, axes))
      start = start * axis.stride - axis.padBefore;
    return at;
  }

  uint32_t fetchedWords() const override { return line * byteSize(bits) / 4; }

  /// A line may cross from one tap to the next, but a piece of it cannot.
  Values fetch(llvm::ArrayRef<Value> row, Value column) const override {
    Input input(k, 0, bits);
    uint32_t pieceWords = piece * byteSize(bits) / 4;
    Values words, elements;
    for (uint32_t i = 0; i < line; i += piece) {
      auto [index, inside] = locate(row, column + i);
      if (pieceWords) {
        words.append(k.choose(
            inside, [&] { return input.loadWords(index, {piece}); },
            Values(pieceWords, padding)));
        continue;
      }
      // Unpacking waits for a load, so behind branches they would go one by
      // one.
      for (Value element : input.load(select(inside, index, 0), {piece}))
        elements.push_back(select(inside, element, padding.as(Type::I32)));
    }
    return pieceWords ? words : encode(bits, elements);
  }

  Place placeOf(llvm::ArrayRef<Value> row, Value column) const override {
    auto [index, inside] = locate(row, column);
    return {0, index / line, inside};
  }

private:
  std::pair<Value, Value> locate(llvm::ArrayRef<Value> row,
                                 Value column) const {
    Values extents{channels};
    for (const ConvAxis<Value> &axis : axes.drop_back())
      extents.push_back(axis.taps);
    Values at = unflatten(column, extents);

    Value pixel = row.back(), inside = k.number(Type::Bool, 1);
    for (size_t i = axes.size(); i-- > 0;) {
      const ConvAxis<Value> &axis = axes[i];
      Value position = row[i] + at[i + 1] * axis.dilation;
      inside = inside & (position <= (axis.input - 1) * axis.spread) &
               (position % axis.spread == 0);
      pixel = pixel * axis.input + position / axis.spread;
    }
    return {pixel * channels + at[0], inside};
  }

  Builder &k;
  llvm::ArrayRef<ConvAxis<Value>> axes;
  Value channels, padding;
  ElementType bits;
  uint32_t line, piece;
};

} // namespace

void ConvKey::build(Builder &k, const Constants<Value> &c,
                    const Output &out) const {
  Contraction contraction(k, product, c.product, out);
  contraction.run(Windows(k, *this, c, contraction.operands().lhs.zeroWord()));
}

std::vector<ConvKey> ConvKey::variants() {
  std::vector<ConvKey> keys;
  for (Product product : Product::variants()) {
    uint32_t rank = std::exchange(product.transposed, true) ? 3 : 2;
    keys.push_back({rank, product});
  }
  return keys;
}
