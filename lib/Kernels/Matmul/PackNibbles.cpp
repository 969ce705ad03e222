//===- PackNibbles.cpp - Small integers, two to a byte --------------------===//

#include "Kernels/Matmul/PackNibbles.h"

#include "Kernels/Common/Map.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

void PackNibblesKey::build(Builder &k, const Constants<Value> &c) const {
  mapLines(
      k, {.workgroup = workgroup}, c.words, Output(k, 1, ElementType::I32),
      [&](Value index) {
        Value word = k.u32(0);
        for (auto [i, byte] :
             llvm::enumerate(Input(k, 0, ElementType::U8).load(index * 8, {8})))
          word =
              word | ((byte.as(Type::U32) & 0xf) << (i / 2 * 4 + i % 2 * 16));
        return Values{nibbles == Nibbles::Signed ? word ^ 0x88888888 : word};
      });
}

void tosagpu::packNibbles(Planner &planner, Weights &weights, int64_t count,
                          Nibbles nibbles) {
  Tensor packed = planner.add({{count / 8}, ElementType::I32});
  packed.origin = weights.inputs[0].origin;
  packed.settled = weights.inputs[0].settled;
  PackNibblesKey key{nibbles, planner.workgroupSize()};
  weights.preparation =
      weights.preparation +
      planner.launch(key, {u32(count / 8)}, ceilDiv(count / 8, key.workgroup),
                     {weights.inputs[0], packed}, {.reusable = true});
  weights.inputs[0] = packed;
  weights.format.nibbles = nibbles;
}
