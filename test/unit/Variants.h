//===- Variants.h - Keys for the sweeps over kernels ------------*- C++ -*-===//

#ifndef TOSAGPU_TEST_UNIT_VARIANTS_H
#define TOSAGPU_TEST_UNIT_VARIANTS_H

#include "Kernels/KernelKey.h"

#include <map>
#include <random>

namespace tosagpu {

inline std::vector<KernelKey> variantsInSpirv() {
  std::vector<KernelKey> keys = KernelKey::everyVariant();
  std::erase_if(keys, [](const KernelKey &key) { return key.features.sm; });
  return keys;
}

inline std::vector<KernelKey> variantsInPtx() {
  std::vector<KernelKey> keys = KernelKey::everyVariant();
  std::erase_if(keys, [](const KernelKey &key) { return !key.features.sm; });
  return keys;
}

/// Draws steps at random, and keeps those that leave the expression sound.
inline Expression randomExpression(std::mt19937 &random,
                                   std::optional<ElementType> source,
                                   ExpressionUse use) {
  auto any = [&](auto values) {
    return *std::next(values.begin(), random() % std::size(values));
  };
  using enum ElementType;
  using Kind = Step::Kind;
  constexpr std::array kTypes{Bool, I8, I32, F16, F32};
  Expression expression{
      {{source ? Kind::Source : Kind::Load, source.value_or(any(kTypes))}}};
  while (expression.steps.size() < 10) {
    uint32_t count = expression.steps.size();
    Step step{
        any(std::array{Kind::Load, Kind::Number, Kind::Apply, Kind::Reduce}),
        any(kTypes)};
    if (step.kind == Kind::Load) {
      step.access = any(std::array{Access::Run, Access::Splat});
      step.group = 1 << random() % 5;
      step.rank = random() % 3 + 1;
    } else if (step.kind != Kind::Number) {
      step.op = any(llvm::to_vector(everyValue<ElementwiseOp>()));
      step.reduction = any(llvm::to_vector(everyValue<ReduceOp>()));
      step.operands = {count - 1};
      while (step.kind == Kind::Apply &&
             step.operands.size() < Operator{step.op}.arity())
        step.operands.push_back(random() % count);
    }
    // A leaf comes only after an operator, so that most steps are used.
    bool idle = step.operands.empty() && count > 1 &&
                expression.steps.back().operands.empty();
    expression.steps.push_back(step);
    if (idle || expression.flaw(use))
      expression.steps.pop_back();
  }
  return expression;
}

/// A few `variants` of each family that fuses, with random expressions.
inline std::vector<KernelKey> fusedSample(llvm::ArrayRef<KernelKey> variants) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable.
  std::map<llvm::StringRef, std::vector<KernelKey>> byFamily;
  for (const KernelKey &key : variants)
    byFamily[key.familyName()].push_back(key);

  std::vector<KernelKey> fused;
  for (const auto &[family, keys] : byFamily) {
    for (int trial = 0; trial < 6; ++trial) {
      KernelKey key = keys[random() % keys.size()];
      if (auto *map = std::get_if<ElementwiseKey>(&key.family))
        map->expression =
            randomExpression(random, {}, ExpressionUse::Elementwise);
      else if (auto *row = std::get_if<RowKey>(&key.family))
        row->expression = randomExpression(random, {}, ExpressionUse::Row);
      else if (std::optional<ElementType> source = key.epilogueSource())
        key.epilogue =
            randomExpression(random, source, ExpressionUse::Epilogue);
      else
        continue;
      if (!key.flaw())
        fused.push_back(key);
    }
  }
  return fused;
}

} // namespace tosagpu

#endif // TOSAGPU_TEST_UNIT_VARIANTS_H
