"""Block-scaled operators as graph nodes, and their meaning in float64."""

import re

import ml_dtypes
import numpy as np
import pytest

from . import tosa
from .dtypes import E2M1, E2M3, E3M2, E4M3, E5M2, E8M0, F32, MXINT8

ELEMENTS = (E2M1, E2M3, E3M2, E4M3, E5M2, MXINT8)
BLOCK = 32
_SIZE = {"block_size": "BLOCK_SIZE_32"}


def nvfp4_matmul(x, packed, scales, tensor_scale, activation="none"):
    return tosa.operation(
        "custom",
        [x, packed, scales, tensor_scale],
        (*x.shape[:-1], packed.shape[-2]),
        domain_name=b"tosagpu",
        operator_name=b"nvfp4_matmul",
        implementation_attrs=f"activation={activation}".encode(),
    )


def matmul(a, a_scale, b, b_scale):
    operands, shape = [a, a_scale, b, b_scale], (*a.shape[:2], b.shape[1])
    return tosa.operation("matmul_t_block_scaled", operands, shape, F32, **_SIZE)


def cast_from(data, scale, dtype):
    operands = [data, scale]
    return tosa.operation(
        "cast_from_block_scaled", operands, data.shape, dtype, **_SIZE
    )


def cast_to(x, dtype):
    both = tosa.operation("cast_to_block_scaled", [x], x.shape, dtype, **_SIZE)
    scale = np.empty((*x.shape[:-1], x.shape[-1] // BLOCK), E8M0)
    return tosa.results_of(both, 2, like=tosa.argument(scale))


def code_count(dtype):
    return 256 if dtype == MXINT8 else 2 ** ml_dtypes.finfo(dtype).bits


def from_codes(codes, dtype):
    return np.asarray(codes).astype(np.uint8).view(dtype)


def values(data):
    if data.dtype == MXINT8:
        return data.view(np.int8) / 64
    return data.astype(np.float64)


def dequantize(data, scales):
    return values(data) * values(scales).repeat(data.shape[-1] // scales.shape[-1], -1)


def pack(data):
    codes = data.view(np.uint8)
    return (codes[..., ::2] | codes[..., 1::2] << 4).view(np.int8)


def dot(a, b):
    """a times b transposed, and the sum of the products' magnitudes."""
    # Not BLAS, which may skip a zero and so lose a NaN.
    signature = "...mk,...nk->...mn"
    return np.einsum(signature, a, b), np.einsum(signature, np.abs(a), np.abs(b))


def complaint(label, got, wanted, allowed):
    """NaNs and infinities must match, and the rest lie within `allowed`."""
    got = got.astype(np.float64)
    same = (got == wanted) | (np.isnan(got) & np.isnan(wanted))
    bad = ~(same | (np.isfinite(wanted) & (np.abs(got - wanted) <= allowed)))
    if not bad.any():
        return None
    at = tuple(int(i) for i in np.argwhere(bad)[0])
    return f"{label}: {bad.sum()} wrong, first at {at}: {got[at]}, not {wanted[at]}"


def check(device, cases, prefer="variant = cooperative", **options):
    """Each case is a tensor, its wanted value, and the error allowed.

    Matrix units are offered only for many rows, and are then what is to be tested.
    """
    cases = list(cases)
    device.prefer(prefer)
    run = device.run([case[0] for case in cases], **options)
    run.require(
        complaint(tensor, got, *expected)
        for (tensor, *expected), got in zip(cases, run.results, strict=True)
    )
    return run


def variants(run):
    return set(re.findall(r"variant = (\w+)", " ".join(run.keys)))


def variant_for(device, target, many_rows):
    """The variant that small GEMMs take."""
    if target == "baseline":
        return "portable"
    if many_rows and not device.has_matrix_units():
        pytest.skip("the device has no matrix units")
    if not device.description()["features"]["subgroup_size"]:
        return "portable"
    return "cooperative" if many_rows else "subgroup"
