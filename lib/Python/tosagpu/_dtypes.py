"""Element types, under the names that NumPy, ml_dtypes and PyTorch share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import BadInputError, UnsupportedError

Array = NDArray[Any]


class Dtype(NamedTuple):
    # MLIR's name.
    element: str
    # DLPack's code, and the width.
    dlpack: tuple[int, int]
    # A type of NumPy's own that holds the bits.
    storage: str


DTYPES = {
    "bool": Dtype("i1", (6, 8), "bool"),
    "int8": Dtype("i8", (0, 8), "int8"),
    "int16": Dtype("i16", (0, 16), "int16"),
    "int32": Dtype("i32", (0, 32), "int32"),
    "int64": Dtype("i64", (0, 64), "int64"),
    "uint8": Dtype("ui8", (1, 8), "uint8"),
    "uint16": Dtype("ui16", (1, 16), "uint16"),
    "float16": Dtype("f16", (2, 16), "float16"),
    "float32": Dtype("f32", (2, 32), "float32"),
    "float64": Dtype("f64", (2, 64), "float64"),
    "bfloat16": Dtype("bf16", (4, 16), "int16"),
    "float8_e4m3fn": Dtype("f8E4M3FN", (10, 8), "uint8"),
    "float8_e5m2": Dtype("f8E5M2", (12, 8), "uint8"),
    "float8_e8m0fnu": Dtype("f8E8M0FNU", (14, 8), "uint8"),
    "float6_e2m3fn": Dtype("f6E2M3FN", (15, 8), "uint8"),
    "float6_e3m2fn": Dtype("f6E3M2FN", (16, 8), "uint8"),
    "float4_e2m1fn": Dtype("f4E2M1FN", (17, 8), "uint8"),
}
NARROW_BITS = {"i4": 4, "i48": 48}
_BY_ELEMENT = {dtype.element: name for name, dtype in DTYPES.items()} | {
    "i4": "int8",
    "i48": "int64",
    "mxint8": "int8",
}
# What a library gives unasked is converted to what the model takes.
_NARROWED = {("float32", "float16"), ("float32", "bfloat16"), ("int32", "int64")}


def dtype_of(element: str) -> str:
    """The type in which users hold the elements that MLIR calls `element`."""
    return _BY_ELEMENT.get(element, element)


def device_dtype(dtype: str) -> str:
    return "float32" if dtype == "float64" else dtype


def is_numpys_own(dtype: str) -> bool:
    return DTYPES[dtype].storage == dtype


def numpy_dtype(dtype: str) -> np.dtype[Any]:
    if is_numpys_own(dtype):
        return np.dtype(dtype)
    try:
        import ml_dtypes
    except ModuleNotFoundError:
        raise UnsupportedError(
            f"NumPy has no {dtype} of its own; run `pip install ml_dtypes`"
        ) from None
    found: np.dtype[Any] = np.dtype(getattr(ml_dtypes, dtype))
    return found


def is_accepted(given: str, wanted: str) -> bool:
    return given in (wanted, "float64", "int64") or (given, wanted) in _NARROWED


def convert(bits: Array, given: str, element: str, place: str) -> Array:
    """The bits that a device holds for these elements. Floats may be rounded."""
    wanted = device_dtype(dtype_of(element))
    if given == wanted and element not in NARROW_BITS:
        return bits
    with np.errstate(all="ignore"):
        converted = bits.astype(numpy_dtype(wanted))
    if "float" in wanted:
        fits = np.isfinite(converted) | ~np.isfinite(bits)
    else:
        fits = converted == bits
    if element in NARROW_BITS:
        limit = 1 << NARROW_BITS[element] - 1
        fits &= (-limit <= converted) & (converted < limit)
    if not fits.all():
        where = tuple(map(int, np.unravel_index(np.argmin(fits), bits.shape)))
        name = element if element in NARROW_BITS else wanted
        raise BadInputError(
            f"{place}: {bits[where]} at {list(where)} does not fit in {name}"
        )
    return converted.view(DTYPES[wanted].storage)
