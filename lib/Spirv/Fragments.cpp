//===- Fragments.cpp - The components of cooperative matrices -------------===//

#include "Spirv/Writer.h"

using namespace tosagpu;
using namespace tosagpu::spirv;
using ir::Type;
using enum spv::Op;

/// The component of a thread's element number `element`, as `ir::partsOf`
/// counts them. Where fragments are known, the blocks of a lhs and of an
/// accumulator are listed row by row.
static uint32_t componentOf(Type fragment, uint32_t element) {
  uint32_t block = element / 2;
  return fragment == Type::MatrixRhs
             ? element
             : block % 2 * 4 + block / 2 * 2 + element % 2;
}

Id Writer::writePart(const ir::Instruction &inst) {
  Type fragment = kernel.types[inst.operands[0]];
  assert(kernel.features.knownFragments && fragment == Type::MatrixAccumulator);
  return compute(OpCompositeExtract, {typeOf(inst.results[0]), operand(inst, 0),
                                      componentOf(fragment, inst.detail)});
}

Id Writer::writeJoin(const ir::Instruction &inst) {
  assert(kernel.features.knownFragments);
  Type fragment = kernel.types[inst.results[0]];
  std::vector<Id> elements;
  for (ir::ValueId part : inst.operands) {
    if (fragment == Type::MatrixAccumulator) {
      elements.push_back(ids[part]);
      continue;
    }
    Id pair =
        compute(OpBitcast, {vectorType(matrixOperandType(), 2), ids[part]});
    for (uint32_t half : {0, 1})
      elements.push_back(
          compute(OpCompositeExtract, {matrixOperandType(), pair, half}));
  }
  Id type = typeFor(fragment);
  Id matrix = compute(OpCompositeConstruct, {type, elements[0]});
  for (uint32_t i = 1; i < elements.size(); ++i)
    matrix = compute(OpCompositeInsert,
                     {type, elements[i], matrix, componentOf(fragment, i)});
  return matrix;
}
