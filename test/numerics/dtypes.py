"""TOSA's element types as NumPy dtypes, and facts about their formats."""

import ml_dtypes
import numpy as np

BOOL = np.dtype(np.bool_)
I8 = np.dtype(np.int8)
I16 = np.dtype(np.int16)
I32 = np.dtype(np.int32)
I64 = np.dtype(np.int64)
E4M3 = np.dtype(ml_dtypes.float8_e4m3fn)
E5M2 = np.dtype(ml_dtypes.float8_e5m2)
F16 = np.dtype(np.float16)
BF16 = np.dtype(ml_dtypes.bfloat16)
F32 = np.dtype(np.float32)
F64 = np.dtype(np.float64)
E2M1 = np.dtype(ml_dtypes.float4_e2m1fn)
E2M3 = np.dtype(ml_dtypes.float6_e2m3fn)
E3M2 = np.dtype(ml_dtypes.float6_e3m2fn)
E8M0 = np.dtype(ml_dtypes.float8_e8m0fnu)
# NumPy has no such type. The field counts 64ths.
MXINT8 = np.dtype([("mxint8", np.int8)])

ONLY_IN_BLOCKS = (E2M1, E2M3, E3M2, E8M0, MXINT8)
FP8 = (E4M3, E5M2)
ARITHMETIC_FLOATS = (F32, F16, BF16)
FLOATS = ARITHMETIC_FLOATS + FP8

MLIR_NAMES = {
    BOOL: "i1",
    I8: "i8",
    I16: "i16",
    I32: "i32",
    I64: "i64",
    E4M3: "f8E4M3FN",
    E5M2: "f8E5M2",
    F16: "f16",
    BF16: "bf16",
    F32: "f32",
    F64: "f64",
    E2M1: "f4E2M1FN",
    E2M3: "f6E2M3FN",
    E3M2: "f6E3M2FN",
    E8M0: "f8E8M0FNU",
    MXINT8: "!tosa.mxint8",
}


def bits(array):
    return array.view(f"u{array.dtype.itemsize}")


def epsilon(dtype):
    return 2.0 ** -ml_dtypes.finfo(dtype).nmant


def normal_min(dtype):
    return 2.0 ** ml_dtypes.finfo(dtype).minexp


def normal_max(dtype):
    return float(ml_dtypes.finfo(dtype).max)


def ulp(x, dtype):
    """The spacing of `dtype` at float64 `x`; 0 at zero, infinity and NaN."""
    binade = np.ldexp(0.5, np.frexp(x)[1])
    spacing = np.maximum(binade, normal_min(dtype)) * epsilon(dtype)
    return np.where(np.isfinite(x) & (x != 0), spacing, 0.0)


def widen(array):
    """Floats as float64 and integers as int64, which hold every value exactly."""
    if array.dtype == BOOL:
        return array
    return array.astype(np.float64 if array.dtype in FLOATS else np.int64)


def narrow(values, dtype):
    """Floats round once, ties to even, and never saturate. Integers wrap."""
    values = np.asarray(values)
    if dtype in FLOATS and values.dtype != dtype:
        # ml_dtypes may pass through float32, which would round twice.
        values = values.astype(np.float64)
        spacing = ulp(values, dtype)
        values = np.where(spacing > 0, np.rint(values / spacing) * spacing, values)
    return values.astype(dtype)


def flush(values, dtype):
    """Float64 `values`, with those subnormal in `dtype` as zeros of the same sign."""
    return np.where(np.abs(values) < normal_min(dtype), values * 0.0, values)
