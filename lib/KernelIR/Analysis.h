//===- Analysis.h - Questions about a finished kernel -----------*- C++ -*-===//

#ifndef TOSAGPU_KERNELIR_ANALYSIS_H
#define TOSAGPU_KERNELIR_ANALYSIS_H

#include "KernelIR/IR.h"

namespace tosagpu::ir {

Requirements requirementsOf(const Kernel &kernel);

/// The most loop iterations that one thread makes, counting each loop's final
/// test as one more, as drivers that cap them do.
uint64_t loopIterations(const Kernel &kernel,
                        llvm::ArrayRef<uint32_t> constants);

/// Whether all threads of a workgroup reach each barrier together, and all of a
/// subgroup each subgroup-wide instruction. One that some threads skip hangs
/// certain GPUs.
bool isConvergent(const Kernel &kernel);

/// The result of a binary instruction on U32 operands, if it is defined.
std::optional<uint32_t> evaluate(Opcode opcode, uint32_t lhs, uint32_t rhs);

} // namespace tosagpu::ir

#endif // TOSAGPU_KERNELIR_ANALYSIS_H
