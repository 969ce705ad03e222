//===- Convergence.h - Whether barriers are reached together ----*- C++ -*-===//

#ifndef TOSAGPU_TEST_UNIT_CONVERGENCE_H
#define TOSAGPU_TEST_UNIT_CONVERGENCE_H

#include "KernelIR/IR.h"

#include "llvm/ADT/DenseSet.h"

namespace tosagpu::ir {

inline bool needsWorkgroup(Opcode opcode) {
  return llvm::is_contained(
      {Opcode::ExchangeBarrier, Opcode::Barrier, Opcode::ClusterBarrier},
      opcode);
}

inline bool needsSubgroup(Opcode opcode) {
  // These two only move a thread's own registers.
  if (opcode == Opcode::WgmmaSet || opcode == Opcode::WgmmaRead)
    return false;
  return opcode == Opcode::MatrixMulAdd || opcode >= Opcode::Elect ||
         (opcode >= Opcode::ShuffleXor && opcode <= Opcode::SubgroupBarrier);
}

/// Checks that a whole workgroup, or subgroup, reaches each collective.
struct Convergence {
  bool ofSubgroups;
  /// The values that are the same throughout such a group.
  llvm::DenseSet<ValueId> uniform;

  bool varies(Opcode opcode) const {
    return !isPure(opcode) || opcode == Opcode::ThreadId ||
           (opcode == Opcode::SubgroupId && !ofSubgroups);
  }

  bool holds(const Region &region, bool everyThreadEnters) {
    auto isUniform = [&](ValueId value) { return uniform.contains(value); };
    for (const Instruction &inst : region.instructions) {
      if ((ofSubgroups ? needsSubgroup : needsWorkgroup)(inst.opcode) &&
          !everyThreadEnters)
        return false;
      if (inst.opcode == Opcode::If || inst.opcode == Opcode::For) {
        bool together = everyThreadEnters && isUniform(inst.operands[0]);
        if (inst.opcode == Opcode::For && together)
          uniform.insert(inst.body.arguments[0]);
        if (!holds(inst.body, together))
          return false;
      } else if ((inst.opcode == Opcode::Uniform &&
                  (ofSubgroups || !inst.detail)) ||
                 (!varies(inst.opcode) &&
                  llvm::all_of(inst.operands, isUniform))) {
        uniform.insert(inst.results[0]);
      }
    }
    return true;
  }
};

/// Whether all threads of a workgroup reach each barrier together, and all of a
/// subgroup each subgroup-wide instruction. Certain GPUs hang if some threads
/// skip one.
inline bool isConvergent(const Kernel &kernel) {
  return llvm::all_of(std::array{false, true}, [&](bool ofSubgroups) {
    return Convergence{ofSubgroups}.holds(kernel.body,
                                          /*everyThreadEnters=*/true);
  });
}

} // namespace tosagpu::ir

#endif // TOSAGPU_TEST_UNIT_CONVERGENCE_H
