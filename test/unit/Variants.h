//===- Variants.h - Keys for the sweeps over kernels ------------*- C++ -*-===//

#ifndef TOSAGPU_TEST_UNIT_VARIANTS_H
#define TOSAGPU_TEST_UNIT_VARIANTS_H

#include "Kernels/KernelKey.h"

#include <map>
#include <random>

namespace tosagpu {

/// Appends each variant of each family, with the first of `choices` that suits
/// it. The first f16 variant of a family also comes with an epilogue.
template <typename... Keys>
void appendVariants(std::vector<KernelKey> &all,
                    llvm::ArrayRef<Features> choices, std::variant<Keys...> *) {
  auto append = [&](const auto &variants) {
    bool fused = false;
    for (const auto &variant : variants) {
      const Features *features = llvm::find_if(choices, [&](Features choice) {
        return !KernelKey{variant, choice}.whyInvalid();
      });
      if (features == choices.end())
        continue;
      KernelKey key{variant, *features};
      all.push_back(key);
      if (key.epilogueSource() == ElementType::F16 &&
          !std::exchange(fused, true)) {
        key.epilogue =
            *Expression::parse("source f16; load f16 run 8 rank 2; add f16 %0 "
                               "%1; load f16; maximum f16 %2 %3; cast i8 %4");
        all.push_back(key);
      }
    }
  };
  (append(Keys::variants()), ...);
}

/// Each family's variants: with no features, with all of Vulkan's, and for the
/// oldest NVIDIA architecture that has them. Those that can use known fragments
/// also come with them.
inline std::vector<KernelKey> everyVariant() {
  std::vector cuda{cudaTarget(kAmpere).features, cudaTarget(kHopper).features};
  std::vector<KernelKey> all;
  for (const std::vector<Features> &choices :
       {{Features{}}, {findNamedTarget("rdna3")->features}, cuda})
    appendVariants(all, choices, static_cast<KernelKey::Family *>(nullptr));

  Features known = findNamedTarget("rdna3")->features;
  known.subgroupSize = 32;
  known.knownFragments = known.ieeeFunctions = known.flushingFma = true;
  std::vector<KernelKey> more;
  appendVariants(more, known, static_cast<KernelKey::Family *>(nullptr));
  llvm::copy_if(more, std::back_inserter(all), [](const KernelKey &key) {
    const auto *attention = std::get_if<AttentionKey>(&key.family);
    return (attention && attention->tiling.cooperative()) ||
           llvm::StringRef(key.str()).contains("rhs_fragments");
  });
  return all;
}

inline std::vector<KernelKey> variantsInSpirv() {
  std::vector<KernelKey> keys = everyVariant();
  std::erase_if(keys,
                [](const KernelKey &key) { return key.features.isPtx(); });
  return keys;
}

inline std::vector<KernelKey> variantsInPtx() {
  std::vector<KernelKey> keys = everyVariant();
  std::erase_if(keys,
                [](const KernelKey &key) { return !key.features.isPtx(); });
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
    if (idle || expression.whyInvalid(use))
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
      if (!key.whyInvalid())
        fused.push_back(key);
    }
  }
  return fused;
}

} // namespace tosagpu

#endif // TOSAGPU_TEST_UNIT_VARIANTS_H
