//===- Map.h - Kernels that compute each line by itself ---------*- C++ -*-===//
//
// The skeleton of the elementwise, cast, move and gather families. The output
// is walked as a flat array, so its lines are aligned whatever its shape.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_COMMON_MAP_H
#define TOSAGPU_KERNELS_COMMON_MAP_H

#include "Kernels/Common/Storage.h"
#include "Kernels/Family.h"

namespace tosagpu {

/// Calls `compute` with the index of each line's first element, and passes the
/// words that it returns to `store`.
void mapLines(
    ir::Builder &k, const Mapping &mapping, ir::Value count,
    llvm::function_ref<ir::Values(ir::Value)> compute,
    llvm::function_ref<void(ir::Value, llvm::ArrayRef<ir::Value>)> store);

/// As above, but each line is stored at its own index in `output`.
void mapLines(ir::Builder &k, const Mapping &mapping, ir::Value count,
              const Output &output,
              llvm::function_ref<ir::Values(ir::Value)> compute);

/// Splits a flat index into coordinates, innermost first. The outermost extent
/// is not needed, so there is one coordinate more than `extents`.
ir::Values unflatten(ir::Value index, llvm::ArrayRef<ir::Value> extents);

/// The row and the column of a tile, in swizzled (grouped) order. Workgroups
/// that run together go down a band of rows before they go across, so that they
/// share both operands in the cache.
std::pair<ir::Value, ir::Value> inBands(ir::Value index, ir::Value rows,
                                        ir::Value columns, uint32_t bandRows);

ir::Value offsetOf(llvm::ArrayRef<ir::Value> coordinates,
                   llvm::ArrayRef<ir::Value> strides);

/// Where `walk` takes `index`. See `walkSize`.
ir::Value follow(llvm::ArrayRef<ir::Value> walk, ir::Value index);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_COMMON_MAP_H
