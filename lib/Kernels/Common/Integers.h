//===- Integers.h - TOSA's integer arithmetic -------------------*- C++ -*-===//
//
// Values are I32 or I64. Where TOSA calls a result unpredictable, these give
// some number, and never reach an instruction that is undefined.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_COMMON_INTEGERS_H
#define TOSAGPU_KERNELS_COMMON_INTEGERS_H

#include "KernelIR/Builder.h"

namespace tosagpu::integers {

/// To the range of `type`, in computeType(type).
ir::Value saturate(ir::Value x, ElementType type);

ir::Value countLeadingZeros(ir::Value x, ElementType type);

/// Rounds towards zero. Overflow wraps, and division by zero gives zero.
ir::Value divide(ir::Value a, ir::Value b);

/// A distance counts modulo the width of x's computing type.
ir::Value shiftLeft(ir::Value x, ir::Value distance);
ir::Value shiftRight(ir::Value x, ir::Value distance);
/// Ties go up.
ir::Value shiftRightRounded(ir::Value x, ir::Value distance);
ir::Value shiftRightLogical(ir::Value x, ir::Value distance, ElementType type);

/// The whole product of two I32, shifted right and rounded, as I32.
ir::Value multiplyShifted(ir::Value a, ir::Value b, ir::Value shift);

/// The number multiplier / 2^shift. Both are I32: the multiplier is not
/// negative, and the shift is from 2 to 62.
struct Scale {
  ir::Value multiplier, shift;
};

struct ScaleOptions {
  bool doubleRound = false;
  /// Whether the shift is known to be at least 32.
  bool longShift = false;
};

/// x times `by`. Exact whenever that fits x's type: more than TOSA asks.
ir::Value scale(ir::Value x, Scale by, ScaleOptions options = {});

/// What TOSA multiplies by instead of dividing by `count`, a positive U32.
Scale reciprocalScale(ir::Value count);

/// Interpolates in a table of 513 entries for a 16-bit `x`. `pairAt` gives the
/// entry at an index and the next one.
ir::Value interpolate(ir::Value x,
                      llvm::function_ref<ir::Values(ir::Value)> pairAt);

} // namespace tosagpu::integers

#endif // TOSAGPU_KERNELS_COMMON_INTEGERS_H
