//===- Scatter.cpp - Rows placed by indices -------------------------------===//

#include "Kernels/Move/Scatter.h"

#include "Kernels/Move/Move.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ScatterKey::whyInvalid() const {
  if (type != bitsType(type) || index != bitsType(index))
    return "a scatter takes integer types";
  return mapping.whyInvalid(byteSize(type));
}

void ScatterKey::build(Builder &k, const Constants<Value> &c) const {
  Line line{mapping.line};
  // The index is appended to the words, so that both loads are in flight.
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
    keys.push_back({type, I64, {.line = 1, .unroll = 2}});
  }
  return keys;
}

Candidates tosagpu::scatterCandidates(Planner &planner, const Tensor &table,
                                      const Tensor &indices,
                                      const Tensor &input,
                                      const Tensor &result) {
  auto count = u32(input.elements());
  auto rows = u32(table.shape[1]), picks = u32(indices.shape[1]);
  auto channels = u32(table.shape[2]);

  ScatterKey key{table.asBits().type, indices.asBits().type};
  uint32_t line =
      Vectorization().within(16, key.type).dividing(channels).length();
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  // The second launch is not `partial`: it overwrites some of what the first
  // wrote, and so must wait for it.
  return {
      planner.best(moveCandidates(planner, table.shape, {table}, {result})) +
      planner.launch(key, {count, rows, picks, channels},
                     workgroupsFor(count, key.mapping),
                     {input.asBits(), indices, result.asBits()},
                     {.bytesMoved = 2 * input.bytes() + indices.bytes()})};
}
