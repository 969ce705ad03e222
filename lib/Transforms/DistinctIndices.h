//===- DistinctIndices.h - Proving that indices do not repeat ---*- C++ -*-===//

#ifndef TOSAGPU_TRANSFORMS_DISTINCTINDICES_H
#define TOSAGPU_TRANSFORMS_DISTINCTINDICES_H

#include "mlir/IR/Value.h"

namespace tosagpu {

/// Whether no row of the integer matrix `indices` can hold a number twice,
/// whatever the graph's arguments are. False where that is not known.
bool areDistinct(mlir::Value indices);

} // namespace tosagpu

#endif // TOSAGPU_TRANSFORMS_DISTINCTINDICES_H
