//===- KernelKey.cpp - From a key to a kernel -----------------------------===//

#include "Kernels/KernelKey.h"

#include "KernelIR/Analysis.h"
#include "KernelIR/Builder.h"
#include "Kernels/Common/Evaluator.h"
#include "Ptx/Ptx.h"
#include "Spirv/Spirv.h"

using namespace tosagpu;

template <typename... Keys>
static void appendVariants(std::vector<KernelKey> &all,
                           const Features &features, std::variant<Keys...> *) {
  auto append = [&](const auto &variants) {
    bool fused = false;
    for (const auto &variant : variants) {
      KernelKey key{variant, features};
      if (features.sm && key.flaw())
        key.features.sm = kHopper;
      if (key.flaw())
        continue;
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

std::vector<KernelKey> KernelKey::everyVariant() {
  std::vector<KernelKey> all;
  for (Features features : {Features{}, Features{true, true, true, true, 32},
                            Features{true, true, true, true, 32, kAmpere}})
    appendVariants(all, features, static_cast<Family *>(nullptr));
  return all;
}

std::optional<ElementType> KernelKey::epilogueSource() const {
  auto typeOf = [](const auto &key) -> std::optional<ElementType> {
    if constexpr (requires { key.outputType(); })
      return key.outputType();
    else
      return std::nullopt;
  };
  return std::visit(typeOf, family);
}

std::vector<Expression> KernelKey::expressions() const {
  std::vector<Expression> all{epilogue};
  auto collect = [&](llvm::StringRef, const auto &field, auto &&...) {
    if constexpr (requires { field.steps; })
      all.push_back(field);
  };
  std::visit([&](auto key) { key.fields(collect); }, family);
  return all;
}

static const char *flawInEpilogue(const KernelKey &key) {
  if (!key.epilogueSource() || key.epilogue.widestBytes() > 4)
    return "the family takes no epilogue, or none of 64 bits";
  if (key.epilogue.sourceType() != key.epilogueSource())
    return "the epilogue has no source of the family's output type";
  auto storesBoxes = [](const auto &family) {
    if constexpr (requires { family.pipeline; })
      return family.pipeline.destination == SumDestination::Boxes;
    return false;
  };
  if (std::visit(storesBoxes, key.family))
    return "boxes are stored without an epilogue";
  return key.epilogue.flaw(ExpressionUse::Epilogue);
}

const char *KernelKey::flaw() const {
  if (buffers().total() > kMaxKernelBuffers)
    return "there are too many buffers";
  if (const char *reason = epilogue.empty() ? nullptr : flawInEpilogue(*this))
    return reason;
  if (uint32_t size = features.subgroupSize;
      size && (!isPowerOfTwoUpTo(size, 128) || localSize() % size))
    return "the subgroup size must be a power of two that divides the "
           "workgroup";
  if (features.sm &&
      (!llvm::is_contained({kAmpere, kHopper}, features.sm) ||
       !llvm::is_contained({0u, ptx::kWarpSize}, features.subgroupSize)))
    return "sm must be 80 or 90, with subgroups of 32";
  if (features.halfSubnormals && !features.half)
    return "half_subnormals needs half";
  auto check = [&](const auto &key) {
    if constexpr (requires { key.flaw(features); })
      return key.flaw(features);
    else
      return key.flaw();
  };
  return std::visit(check, family);
}

ir::Kernel KernelKey::build() const {
  assert(!flaw());
  ir::Builder k(features, localSize(), buffers());
  if (llvm::any_of(expressions(), std::mem_fn(&Expression::castsHalves)))
    k.keepHalfSubnormals();
  auto buildFamily = [&]<typename Key>(const Key &key) {
    typename Key::template Constants<ir::Value> constants;
    forEachConstant<Key, ir::Value>(
        key, constants, [&](ir::Value &value) { value = k.constant(); });
    ir::Values fused;
    for (uint32_t i = 0; i < epilogue.constantCount(); ++i)
      fused.push_back(k.constant());
    if constexpr (requires { key.outputType(); }) {
      uint32_t buffer = buffers().total() - 1;
      Evaluator evaluator{k, epilogue, fused, key.buffers().reads};
      auto finish = [&](ir::Value first, Line line,
                        llvm::ArrayRef<ir::Value> values) {
        return evaluator.evaluate({first, line, values});
      };
      key.build(k, constants,
                epilogue.empty() ? Output(k, buffer, key.outputType())
                                 : evaluator.output(finish));
    } else {
      key.build(k, constants);
    }
  };
  std::visit(buildFamily, family);
  return std::move(k).finish();
}

KernelBinary KernelKey::assemble(llvm::ArrayRef<uint32_t> constants) const {
  ir::Kernel kernel = build();
  if (features.sm)
    return {.key = str(),
            .bufferCount = kernel.buffers.total(),
            .requirements = requirementsOf(kernel),
            .ptx = writePtx(kernel, constants, str())};
  return {str(), writeSpirv(kernel), kernel.buffers.total(),
          kernel.constantCount, requirementsOf(kernel)};
}

uint32_t KernelKey::specConstantCount() const {
  return epilogue.constantCount() +
         std::visit(
             [](const auto &key) { return flattenConstants(key, {}).size(); },
             family);
}

uint32_t KernelKey::localSize() const {
  return std::visit([](const auto &key) { return key.localSize(); }, family);
}

ir::BufferCounts KernelKey::buffers() const {
  ir::BufferCounts own =
      std::visit([](const auto &key) { return key.buffers(); }, family);
  return {own.reads + epilogue.bufferCount(), own.writes};
}
