//===- Convert.h - TOSA's CAST on one value ---------------------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_COMMON_CONVERT_H
#define TOSAGPU_KERNELS_COMMON_CONVERT_H

#include "KernelIR/Builder.h"

namespace tosagpu {

/// The value that `encode(to, ...)` turns into the result of the cast. Floats
/// round to the nearest integer, ties to even, and saturate; NaN gives zero.
ir::Value convert(ir::Value value, ElementType to);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_CONVERT_H
