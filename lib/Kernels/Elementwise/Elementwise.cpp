//===- Elementwise.cpp - An expression, element by element ----------------===//

#include "Kernels/Elementwise/Elementwise.h"

#include "Kernels/Common/Evaluator.h"
#include "Kernels/Common/Map.h"

using namespace tosagpu;
using namespace tosagpu::ir;

const char *ElementwiseKey::flaw() const {
  if (const char *reason = expression.flaw(ExpressionUse::Elementwise))
    return reason;
  return mapping.flaw(expression.widestBytes());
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
