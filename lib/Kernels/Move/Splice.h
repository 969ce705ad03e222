//===- Splice.h - Lines spliced from the rows that they cross ---*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_SPLICE_H
#define TOSAGPU_KERNELS_MOVE_SPLICE_H

#include "Kernels/Common/Map.h"

namespace tosagpu {

/// For kernels that copy rows, or a stretch of each, from anywhere in an input.
/// The output leaves in whole aligned lines, whatever the length of a row.
struct Splice {
  /// The most rows that one line touches.
  uint32_t pieces = 1;
  /// Divides the length of a row, and where its stretch begins and ends both in
  /// the output and in the input.
  uint32_t alignment = 1;

  void fields(auto &visit, const Mapping &mapping) {
    visit("pieces", pieces, 1u);
    visit("alignment", alignment, mapping.line);
  }
  const char *whyInvalid(const Mapping &mapping, uint32_t elementBytes) const {
    if (pieces < 1 || pieces > mapping.line ||
        !isPowerOfTwoUpTo(alignment, mapping.line))
      return "the pieces and their alignment must fit a line";
    return mapping.whyInvalid(elementBytes);
  }
};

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

/// The most rows that an aligned line touches.
uint32_t piecesOf(uint32_t line, int64_t columns);

/// Each row that a line touches costs a load, so short rows get short lines. A
/// thread still writes a whole word.
uint32_t splicedLine(ElementType type, int64_t columns);

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_SPLICE_H
