//===- KernelKey.cpp - From a key to a kernel -----------------------------===//

#include "Kernels/KernelKey.h"

#include "Kernels/Common/Evaluator.h"
#include "Ptx/Ptx.h"
#include "Spirv/Spirv.h"

using namespace tosagpu;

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

static const char *whyInvalidEpilogue(const KernelKey &key) {
  if (!key.epilogueSource() || key.epilogue.widestBytes() > 4)
    return "the family takes no epilogue, or none of 64 bits";
  if (key.epilogue.sourceType() != key.epilogueSource())
    return "the epilogue has no source of the family's output type";
  return key.epilogue.whyInvalid(ExpressionUse::Epilogue);
}

static bool suitsTmaStores(const KernelKey &key) {
  return std::visit(
      [&](const auto &family) {
        if constexpr (requires { family.gemm.destination; }) {
          const Expression &epilogue = key.epilogue;
          if (family.gemm.destination != StoreDestination::Tma)
            return true;
          if (epilogue.empty())
            return family.gemm.tmaType == family.gemm.types.output;
          return epilogue.steps.back().kind != Step::Kind::Store &&
                 family.gemm.tmaType == epilogue.resultType();
        }
        return true;
      },
      key.family);
}

const char *KernelKey::whyInvalid() const {
  if (!suitsTmaStores(*this))
    return "TMA stores the results in order, and tma_type must be their type";
  if (buffers().total() > kMaxKernelBuffers)
    return "there are too many buffers";
  if (const char *reason =
          epilogue.empty() ? nullptr : whyInvalidEpilogue(*this))
    return reason;
  if (uint32_t size = features.subgroupSize;
      size && (!isPowerOfTwoUpTo(size, 128) || localSize() % size))
    return "the subgroup size must be a power of two that divides the "
           "workgroup";
  if (const char *reason = features.whyInvalid())
    return reason;
  auto check = [&](const auto &key) {
    if constexpr (requires { key.whyInvalid(features); })
      return key.whyInvalid(features);
    else
      return key.whyInvalid();
  };
  return std::visit(check, family);
}

ir::Kernel KernelKey::build() const {
  assert(!whyInvalid());
  ir::Builder k(features, localSize(), buffers());
  if (llvm::any_of(expressions(),
                   std::mem_fn(&Expression::keepsHalfSubnormals)))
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
      key.build(k, constants,
                epilogue.empty() ? Output(k, buffer, key.outputType())
                                 : evaluator.output(evaluator.asEpilogue()));
    } else {
      key.build(k, constants);
    }
  };
  std::visit(buildFamily, family);
  return std::move(k).finish();
}

KernelBinary KernelKey::assemble(llvm::ArrayRef<uint32_t> constants) const {
  ir::Kernel kernel = build();
  if (features.isPtx())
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
  auto sizeOf = [](const auto &key) {
    if constexpr (requires { key.localSize(); })
      return key.localSize();
    else if constexpr (requires { key.workgroup; })
      return key.workgroup;
    else
      return key.mapping.workgroup;
  };
  return std::visit(sizeOf, family);
}

ir::BufferCounts KernelKey::buffers() const {
  ir::BufferCounts own =
      std::visit([](const auto &key) { return key.buffers(); }, family);
  return {own.reads + epilogue.bufferCount(), own.writes};
}
