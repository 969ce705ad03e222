//===- Splice.h - How lines of an output cross its rows ---------*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MOVE_SPLICE_H
#define TOSAGPU_KERNELS_MOVE_SPLICE_H

#include "Kernels/Family.h"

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
  const char *flaw(const Mapping &mapping, uint32_t elementBytes) const {
    if (pieces < 1 || pieces > mapping.line ||
        !isPowerOfTwoUpTo(alignment, mapping.line))
      return "the pieces and their alignment must fit a line";
    return mapping.flaw(elementBytes);
  }
  bool operator==(const Splice &) const = default;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MOVE_SPLICE_H
