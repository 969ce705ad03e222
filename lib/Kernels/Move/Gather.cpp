//===- Gather.cpp - Rows picked by indices --------------------------------===//

#include "Kernels/Move/Gather.h"

#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *GatherKey::whyInvalid() const {
  if (type != bitsType(type) || index != bitsType(index))
    return "a gather takes integer types";
  return splice.whyInvalid(mapping, byteSize(type));
}

void GatherKey::build(Builder &k, const Constants<Value> &c,
                      const Output &out) const {
  auto stretchOf = [&](Value pick) {
    Value row = Input(k, 1, index).load(pick);
    row = min(max(row, 0), (c.rows - 1).to(row.type())).to(Type::U32);
    return Stretch{(pick / c.picks * c.rows + row) * c.channels, k.u32(0),
                   c.channels};
  };
  SplicedRows rows{Input(k, 0, type),    type,      splice, mapping.line,
                   c.count / c.channels, c.channels};
  mapLines(k, mapping, c.count, out, [&](Value first) {
    return out.finishWords(first, {mapping.line}, type,
                           rows.load(first, stretchOf));
  });
}

std::vector<GatherKey> GatherKey::variants() {
  using enum ElementType;
  std::vector<GatherKey> keys;
  for (ElementType type : {I8, I16, I32, I64}) {
    keys.push_back({type, I32, {1, 4}, {.line = 4}});
    keys.push_back({type, I64, {2, 1}, {.line = 4, .tail = Boundary::Masked}});
  }
  return keys;
}

Candidates tosagpu::gatherCandidates(Planner &planner, const Tensor &table,
                                     const Tensor &indices,
                                     const Tensor &result) {
  auto count = u32(result.elements());
  auto rows = u32(table.shape[1]), picks = u32(indices.shape[1]);
  auto channels = u32(table.shape[2]);

  GatherKey key{table.asBits().type, indices.asBits().type};
  uint32_t line = splicedLine(key.type, channels);
  key.splice = {piecesOf(line, channels), alignmentOf(channels, line)};
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  // A row waits for its index, so a thread keeps twice as much in flight once
  // there are threads to spare.
  if (ceilDiv(count, line * key.mapping.unroll) > 4 * planner.busyThreads())
    key.mapping.unroll *= 2;
  return {planner.launch(
      key, {count, rows, picks, channels}, workgroupsFor(count, key.mapping),
      {table.asBits(), indices, planner.resultAsBits(result)},
      {.bytesMoved = 2 * result.bytes() + indices.bytes()})};
}
