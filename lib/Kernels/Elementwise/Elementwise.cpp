//===- Elementwise.cpp - An expression, element by element ----------------===//

#include "Kernels/Elementwise/Elementwise.h"

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Map.h"
#include "Kernels/Planner.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ElementwiseKey::whyInvalid() const {
  if (const char *reason = expression.whyInvalid(ExpressionUse::Elementwise))
    return reason;
  return mapping.whyInvalid(expression.widestBytes());
}

void ElementwiseKey::build(Builder &k, const Constants<Value> &c) const {
  Evaluator evaluator{k, expression, c.expression};
  ElementType type = evaluator.storedType();
  mapLines(k, mapping, evaluator.count(), evaluator.output(), [&](Value first) {
    return encode(type, evaluator.evaluate({first, {mapping.line}}));
  });
}

std::vector<ElementwiseKey> ElementwiseKey::variants() {
  std::vector<ElementwiseKey> keys;
  for (const Expression &expression : Expression::variants())
    keys.push_back({expression, {.line = 4}});
  keys.push_back({keys.back().expression, {4, 2, 128, Boundary::Masked}});
  return keys;
}

Candidates tosagpu::elementwiseCandidates(Planner &planner,
                                          const Fusion &fusion,
                                          const Tensor &result) {
  int64_t count = result.elements();
  ElementwiseKey key{fusion.expression,
                     mappingFor(count, lineOf(fusion, result),
                                fusion.expression.widestBytes(),
                                planner.workgroupSize())};
  return {planner.launch(key, {fusion.constants},
                         workgroupsFor(count, key.mapping),
                         operandsOf(fusion, result), optionsFor(fusion))};
}

Candidates tosagpu::zeroFillCandidates(Planner &planner, const Tensor &tensor) {
  FusionBuilder builder(tensor.elements());
  builder.number(tensor.type, 0);
  return elementwiseCandidates(planner, builder.fusion, tensor);
}
