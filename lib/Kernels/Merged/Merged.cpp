//===- Merged.cpp - Independent kernels in one dispatch -------------------===//

#include "Kernels/Merged/Merged.h"

#include "KernelIR/Inliner.h"
#include "Kernels/KernelKey.h"

#include "llvm/ADT/SmallSet.h"

using namespace tosagpu;
using namespace tosagpu::ir;

bool MergedKey::canHold(const KernelKey &part) {
  return llvm::is_contained({MatmulStreamKey::kFamily, MoveKey::kFamily,
                             ElementwiseKey::kFamily, RowKey::kFamily},
                            part.familyName());
}

uint32_t MergedKey::constantCount() const {
  uint32_t count = 0;
  for (const auto &part : parts)
    count += 1 + part->specConstantCount();
  return count;
}

uint32_t MergedKey::localSize() const { return parts.front()->localSize(); }

Features MergedKey::features() const {
  Features all = parts.front()->features;
  for (const auto &part : parts) {
    all.roundToEven |= part->features.roundToEven;
    all.half |= part->features.half;
    all.halfSubnormals |= part->features.halfSubnormals;
    all.narrowStores |= part->features.narrowStores;
    for (auto [name, feature] : kSpirvFeatures)
      all.*feature |= part->features.*feature;
    all.subgroupSize = std::max(all.subgroupSize, part->features.subgroupSize);
  }
  return all;
}

const char *MergedKey::whyInvalid(const Features &given) const {
  llvm::ArrayRef<uint32_t> rest = operands;
  llvm::SmallSet<ElementType, 2> units;
  for (const auto &part : parts) {
    if (const auto *gemv = std::get_if<MatmulStreamKey>(&part->family);
        gemv && gemv->mma)
      units.insert(gemv->weights.operandType());
    if (units.size() > 1)
      return "the parts must agree in their matrix unit";
    if (!canHold(*part) || part->localSize() != localSize() ||
        given != features() || part->features.minimal() != given.minimal() ||
        !llvm::is_contained({0u, given.subgroupSize},
                            part->features.subgroupSize))
      return "the parts must be GEMVs, moves or expressions, and agree in "
             "their workgroups and features";
    for (uint32_t i = 0; i < part->buffers().total(); ++i)
      if (rest.empty() ||
          (rest.consume_front() < reads) != (i < part->buffers().reads))
        return "each part must read buffers that are read, and write those "
               "that are written";
  }
  return rest.empty() && *llvm::max_element(operands) < kMaxKernelBuffers
             ? nullptr
             : "there are too many operands";
}

void MergedKey::build(Builder &k, const Constants<Value> &c) const {
  Inliner inliner(k);
  llvm::ArrayRef<Value> constants = c.parts;
  llvm::ArrayRef<uint32_t> buffers = operands;
  Value first = k.u32(0);
  for (const auto &part : parts) {
    Kernel kernel = part->build();
    // Before the part's range this wraps around, and is too large as well.
    Value count = constants.consume_front(),
          workgroup = k.workgroupId() - first;
    k.when(workgroup < count,
           [&] { inliner.add(kernel, workgroup, constants, buffers); });
    constants = constants.drop_front(kernel.constantCount);
    buffers = buffers.drop_front(kernel.buffers.total());
    first = first + count;
  }
}
