//===- Scatter.cpp - Rows placed by indices -------------------------------===//

#include "Kernels/Move/Scatter.h"

#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ScatterKey::flaw() const {
  if (type != bitsType(type) || index != bitsType(index))
    return "a scatter takes integer types";
  return mapping.flaw(byteSize(type));
}

void ScatterKey::build(Builder &k, const Constants<Value> &c) const {
  Line line{mapping.line};
  // The index travels after the words, so that both loads are in flight.
  auto read = [&](Value first) {
    Values words = Input(k, 0, type).loadWords(first, line);
    words.push_back(Input(k, 1, index).load(first / c.channels));
    return words;
  };
  auto write = [&](Value first, llvm::ArrayRef<Value> words) {
    Value row = words.back(), table = first / c.channels / c.picks;
    Value start = (table * c.rows + row.to(Type::U32)) * c.channels;
    k.when((row >= 0) & (row < c.rows.to(row.type())), [&] {
      Output(k, 2, type)
          .storeWords(start + first % c.channels, line, words.drop_back());
    });
  };
  mapLines(k, mapping, c.count, read, write);
}

std::vector<ScatterKey> ScatterKey::variants() {
  using enum ElementType;
  std::vector<ScatterKey> keys;
  for (ElementType type : {I8, I16, I32, I64}) {
    keys.push_back({type, I32, {.line = 4}});
    keys.push_back({type, I64, {.line = 1, .depth = 2}});
  }
  return keys;
}
