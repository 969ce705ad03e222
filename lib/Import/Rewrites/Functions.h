//===- Functions.h - Float functions that TOSA lacks ------------*- C++ -*-===//

#ifndef TOSAGPU_IMPORT_REWRITES_FUNCTIONS_H
#define TOSAGPU_IMPORT_REWRITES_FUNCTIONS_H

#include "Import/Rewrites/Term.h"

/// Each takes and returns f32, treats infinities, NaN and the sign of zero as
/// C's function of that name does, and is accurate to a few ulp.
namespace tosagpu::f32 {

/// Exact where the quotient or the root is a float, so that it can be floored.
Term divide(Term a, Term b);
Term sqrt(Term x);
Term cbrt(Term x);
/// Exact, but for subnormals that the device flushes.
Term fmod(Term a, Term b);

Term copySign(Term magnitude, Term sign);
Term trunc(Term x);
Term round(Term x);
Term roundEven(Term x);

Term exp2(Term x);
Term expm1(Term x);
Term log2(Term x);
Term log10(Term x);
Term log1p(Term x);
Term erfc(Term x);

Term tan(Term x);
Term asin(Term x);
Term acos(Term x);
Term atan(Term x);
Term atan2(Term y, Term x);

Term sinh(Term x);
Term cosh(Term x);
Term asinh(Term x);
Term acosh(Term x);
Term atanh(Term x);

/// Within 2 ulp, which is enough for a result that is then rounded to 16 bits.
Term roughDivide(Term a, Term b);

} // namespace tosagpu::f32

#endif // TOSAGPU_IMPORT_REWRITES_FUNCTIONS_H
