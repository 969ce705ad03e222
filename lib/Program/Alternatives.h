//===- Alternatives.h - Choosing among the targets in a file ----*- C++ -*-===//

#ifndef TOSAGPU_PROGRAM_ALTERNATIVES_H
#define TOSAGPU_PROGRAM_ALTERNATIVES_H

#include "Program/Program.h"

namespace tosagpu {

/// The `alternative` that suits `target` best. Of several, it fails as
/// Unsupported if the target runs none.
uint32_t bestAlternative(std::span<const Program> programs,
                         const Target &target);

/// Only the programs of that one. All of a module's functions are for one
/// target, so that they share the weights that are derived on loading.
std::vector<Program> bestFor(std::vector<Program> programs,
                             const Target &target);

/// Whether there are kernels, and all are PTX.
bool needsCuda(std::span<const Program> programs);

} // namespace tosagpu

#endif // TOSAGPU_PROGRAM_ALTERNATIVES_H
