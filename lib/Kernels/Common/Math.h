//===- Math.h - TOSA's floating-point functions -----------------*- C++ -*-===//
//
// Vulkan's built-in functions are looser than TOSA allows, or are undefined at
// NaN and infinity. These rest on addition and multiplication, use division
// only where 2.5 ulp do no harm, and hold whether or not mulAdd is fused.
//
//===----------------------------------------------------------------------===//

#ifndef TOSAGPU_KERNELS_COMMON_MATH_H
#define TOSAGPU_KERNELS_COMMON_MATH_H

#include "KernelIR/Builder.h"

namespace tosagpu::math {

/// For an I32 `exponent` that a normal f32 can have.
ir::Value powerOfTwo(ir::Value exponent);
ir::Value reciprocal(ir::Value x);
ir::Value rsqrt(ir::Value x);
ir::Value exp(ir::Value x);
/// Two to the `x`, as exact as `exp`. Without Features::ieeeFunctions, x must
/// be below 128, and not NaN.
ir::Value exp2Below(ir::Value x);
ir::Value log(ir::Value x);
/// Also defined where TOSA leaves it open, and there as in C.
ir::Value pow(ir::Value x, ir::Value y);
ir::Value sigmoid(ir::Value x);
ir::Value tanh(ir::Value x);
/// Within about ten ulp, at a fifth of the cost.
ir::Value roughSigmoid(ir::Value x);
/// The relative error is below 1e-4, and the absolute one below 1e-6.
ir::Value roughTanh(ir::Value x);
/// The relative error is at most 2^-11.
ir::Value halfTanh(ir::Value x);
ir::Value erf(ir::Value x);
/// For 1 + erf, which it leaves within 4e-5 of itself, plus 1e-7. Near zero it
/// has no relative accuracy.
ir::Value roughErf(ir::Value x);
/// Within 1e-5 of the result: enough for f16, at half the cost.
ir::Value halfErf(ir::Value x);
ir::Value sin(ir::Value x);
ir::Value cos(ir::Value x);
/// The cosine and the sine of `phase`, a U32 that counts 2^32 to the turn.
/// Exact at the quarters.
std::pair<ir::Value, ir::Value> unitCircle(ir::Value phase);
ir::Value floor(ir::Value x);
ir::Value ceil(ir::Value x);

/// Also for integers. With `ignoreNan`, NaN results only from two NaNs.
ir::Value maximum(ir::Value a, ir::Value b, bool ignoreNan);
ir::Value minimum(ir::Value a, ir::Value b, bool ignoreNan);
ir::Value clamp(ir::Value x, ir::Value low, ir::Value high, bool ignoreNan);

} // namespace tosagpu::math

#endif // TOSAGPU_KERNELS_COMMON_MATH_H
