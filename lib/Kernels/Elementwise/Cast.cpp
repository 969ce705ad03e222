//===- Cast.cpp - Conversions between element types -----------------------===//

#include "Kernels/Elementwise/Cast.h"

#include "Kernels/Common/Formats.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void CastKey::build(Builder &k, const Constants<Value> &c) const {
  k.keepHalfSubnormals();
  mapLines(k, mapping, c.count, Output(k, 1, to), [&](Value first) {
    Values line = Input(k, 0, from).load(first, {mapping.line});
    for (Value &value : line)
      value = convert(value, to);
    return encode(to, line);
  });
}

std::vector<CastKey> CastKey::variants() {
  std::vector<CastKey> keys;
  for (ElementType from : everyPlainType())
    for (ElementType to : everyPlainType())
      if (from != to)
        keys.push_back({from, to, {.line = 4, .tail = Boundary::Masked}});
  return keys;
}

Candidates tosagpu::castCandidates(Planner &planner, const Tensor &input,
                                   const Tensor &result) {
  int64_t count = result.elements();
  CastKey key{input.type, result.type,
              mappingFor(count, lineFor({input.type, result.type}),
                         std::max(byteSize(input.type), byteSize(result.type)),
                         planner.workgroupSize())};
  return {planner.launch(key, {u32(count)}, workgroupsFor(count, key.mapping),
                         {input, result}, {.keepSubnormals = true})};
}
