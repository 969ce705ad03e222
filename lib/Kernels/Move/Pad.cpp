//===- Pad.cpp - A tensor within a border ---------------------------------===//

#include "Kernels/Move/Pad.h"

#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *PadKey::whyInvalid() const {
  if (type != bitsType(type))
    return "a pad takes an integer type";
  if (rank < 1 || rank > kMaxRank)
    return "a pad needs a rank from 1 to 6";
  return splice.whyInvalid(mapping, byteSize(type));
}

void PadKey::build(Builder &k, const Constants<Value> &c,
                   const Output &out) const {
  auto stretchOf = [&](Value row) {
    Values at = unflatten(row, llvm::ArrayRef(c.output).drop_front());
    Value source = k.u32(0), length = c.input[0];
    for (uint32_t axis = rank - 1; axis > 0; --axis) {
      // In front of the input this wraps, so one comparison sees both borders.
      Value coordinate = at[axis - 1] - c.before[axis];
      length = select(coordinate < c.input[axis], length, 0);
      source = (source + coordinate) * c.input[axis - 1];
    }
    return Stretch{source, c.before[0], c.before[0] + length};
  };
  Value filler = Input(k, 1, type).load(k.u32(0));
  SplicedRows rows{Input(k, 0, type),
                   type,
                   splice,
                   mapping.line,
                   c.count / c.output[0],
                   c.output[0],
                   encode(type, Values(mapping.line, filler))};
  mapLines(k, mapping, c.count, out, [&](Value first) {
    return out.finishWords(first, {mapping.line}, type,
                           rows.load(first, stretchOf));
  });
}

std::vector<PadKey> PadKey::variants() {
  using enum ElementType;
  std::vector<PadKey> keys;
  for (ElementType type : {I8, I16, I32, I64}) {
    keys.push_back({type, kMaxRank, {1, 4}, {.line = 4}});
    keys.push_back({type, 1, {2, 1}, {.line = 4, .tail = Boundary::Masked}});
  }
  return keys;
}

Candidates tosagpu::padCandidates(Planner &planner, const Tensor &input,
                                  const Tensor &filler, const Tensor &result,
                                  llvm::ArrayRef<int64_t> before) {
  // An axis without padding merges into the next one outside it.
  auto count = u32(result.elements());
  PadKey::Constants<uint32_t> constants{count, {1}, {1}, {0}};
  for (size_t axis = input.shape.size(); axis-- > 0;) {
    if (constants.input.back() != constants.output.back()) {
      constants.input.push_back(1);
      constants.output.push_back(1);
      constants.before.push_back(0);
    }
    constants.before.back() = before[axis] * constants.input.back();
    constants.input.back() *= input.shape[axis];
    constants.output.back() *= result.shape[axis];
  }

  PadKey key{input.asBits().type,
             static_cast<uint32_t>(constants.input.size())};
  uint32_t columns = constants.output[0], line = splicedLine(key.type, columns);
  Vectorization alignment = Vectorization().atMost(line).dividing(columns);
  alignment.dividing(constants.input[0]).dividing(constants.before[0]);
  key.splice = {piecesOf(line, columns), alignment.length()};
  key.mapping =
      mappingFor(count, line, byteSize(key.type), planner.workgroupSize());
  return {planner.launch(
      key, constants, workgroupsFor(count, key.mapping),
      {input.asBits(), filler.asBits(), planner.resultAsBits(result)})};
}
