//===- Inliner.cpp - Finished kernels as parts of another -----------------===//

#include "KernelIR/Inliner.h"

#include "KernelIR/Async.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace tosagpu;
using namespace tosagpu::ir;
using llvm::ArrayRef;

namespace {

struct Copier {
  Builder &k;
  const Kernel &kernel;
  Value workgroup;
  ArrayRef<Value> constants;
  ArrayRef<uint32_t> buffers;
  std::vector<Shared> arrays;
  /// By the ids in `kernel`.
  std::vector<Value> values{kernel.types.size()};

  Values lookUp(ArrayRef<ValueId> ids) const {
    return llvm::map_to_vector<8>(ids, [&](ValueId id) { return values[id]; });
  }

  void bind(ArrayRef<ValueId> ids, ArrayRef<Value> copies) {
    for (auto [id, copy] : llvm::zip_equal(ids, copies))
      values[id] = copy;
  }

  Values copy(const Region &region) {
    for (const Instruction &inst : region.instructions)
      bind(inst.results, copy(inst));
    return lookUp(region.yields);
  }

  Values copy(const Instruction &inst) {
    using enum Opcode;
    Values operands = lookUp(inst.operands);
    if (inst.opcode == Constant)
      return {constants[inst.detail]};
    if (inst.opcode == WorkgroupId)
      return {workgroup};
    if (isPure(inst.opcode)) {
      Type type = kernel.types[inst.results[0]];
      return {operands.empty()
                  ? k.leaf(inst.opcode, type, inst.detail)
                  : k.compute(inst.opcode, type, operands, inst.detail)};
    }
    if (inst.opcode == If)
      return k.choose(
          operands[0], [&] { return copy(inst.body); },
          ArrayRef(operands).drop_front());
    if (inst.opcode == For)
      return k.fold(
          operands[0], ArrayRef(operands).drop_front(),
          [&](Value iteration, Values state) {
            state.insert(state.begin(), iteration);
            bind(inst.body.arguments, state);
            return copy(inst.body);
          },
          static_cast<Unroll>(inst.detail));

    uint32_t detail = inst.opcode < LoadShared ? buffers[inst.detail]
                      : inst.opcode <= StoreShared
                          ? llvm::to_underlying(arrays[inst.detail])
                          : inst.detail;
    Values results = llvm::map_to_vector<8>(
        inst.results, [&](ValueId id) { return k.define(kernel.types[id]); });
    k.effect(inst.opcode, detail, operands, results);
    return results;
  }
};

} // namespace

void Inliner::add(const Kernel &kernel, Value workgroup,
                  ArrayRef<Value> constants, ArrayRef<uint32_t> buffers) {
  assert(kernel.exchanged.empty() && kernel.maps.empty());
  if (kernel.matrixUnit)
    k.useMatrixUnit(*kernel.matrixUnit);
  Copier copier{k, kernel, workgroup, constants, buffers};
  std::map<uint32_t, size_t> taken;
  for (auto [lines, words] : kernel.sharedArrays) {
    if (arrays[words].size() == taken[words])
      arrays[words].push_back(k.shared(0, words));
    copier.arrays.push_back(arrays[words][taken[words]++]);
    k.reserve(copier.arrays.back(), lines);
  }
  // Once one part waits for earlier dispatches itself, the others have to.
  auto waits = [](const Instruction &inst) {
    return inst.opcode == Opcode::GridDependencyWait;
  };
  if (k.features().capabilities().earlyStart &&
      llvm::none_of(kernel.body.instructions, waits))
    gridDependencyWait(k);
  copier.copy(kernel.body);
}
