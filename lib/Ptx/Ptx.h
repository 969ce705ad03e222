//===- Ptx.h - From the kernel IR to PTX ------------------------*- C++ -*-===//

#ifndef TOSAGPU_PTX_PTX_H
#define TOSAGPU_PTX_PTX_H

#include "KernelIR/IR.h"
#include "Ptx/Instructions.h"

namespace tosagpu::ptx {

constexpr uint32_t kWarpSize = 32;

/// Whether `kernel` assumes only subgroups and matrix units that PTX has.
bool canLower(const ir::Kernel &kernel);

/// PTX has no specialization, so `constants` become part of the code.
Function lower(const ir::Kernel &kernel, llvm::ArrayRef<uint32_t> constants,
               std::string name);

/// A module, for the oldest architecture that has all its instructions.
std::string print(llvm::ArrayRef<Function> functions);

} // namespace tosagpu::ptx

namespace tosagpu {

/// A module of one kernel, which starts with `title` as a comment.
PtxCode writePtx(const ir::Kernel &kernel, llvm::ArrayRef<uint32_t> constants,
                 std::string title);

} // namespace tosagpu

#endif // TOSAGPU_PTX_PTX_H
