//===- Rows.h - Lines spliced from the rows that they cross -----*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_ROWS_H
#define TOSAGPU_KERNELS_MOVE_ROWS_H

#include "Kernels/Common/Map.h"
#include "Kernels/Move/Splice.h"

namespace tosagpu {

/// Columns `begin` up to `end` of a row come from the input, from `source` on.
struct Stretch {
  ir::Value source, begin, end;
};

struct SplicedRows {
  Input input;
  ElementType type;
  Splice splice;
  uint32_t line;
  /// Of the output.
  ir::Value rows, columns;
  /// The words of a line that fill what no stretch covers. Empty if the
  /// stretches are whole rows.
  ir::Values background;

  /// The words of the output's line at `first`.
  ir::Values load(ir::Value first,
                  llvm::function_ref<Stretch(ir::Value row)> stretchOf) const;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_ROWS_H
