"""What is measured, at which sizes, and against which targets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from attention_cases import attention
from case import Case
from matmul_cases import convolution, gemm, matmul, stream
from memory_cases import (
    add,
    argmax,
    cast,
    concat,
    gather,
    max_pool,
    pad,
    reduce_sum,
    rescale,
    transpose,
)
from nvfp4_cases import nvfp4
from row_cases import layer_norm, softmax

# The main size, then multiples of 8 that are not powers of two, then odd numbers.
MATRICES = [(8192, 8192), (8000, 8200), (8191, 8193)]
IMAGES = [(128, 112, 112, 64), (120, 110, 114, 72), (127, 111, 113, 64)]
WEIGHTS = [(8192, 16384), (8000, 16400), (8191, 16385)]
CONVOLVED = [(64, 56, 56, 256), (60, 54, 58, 248), (63, 55, 57, 256)]
DEPTHWISE = [(64, 112, 112, 96), (60, 110, 114, 104), (63, 111, 113, 96)]
TABLES = [(65536, 1024), (64000, 1000), (65535, 1023)]
GEMMS = [(4096, 4096, 4096), (4000, 4000, 4000), (4095, 4097, 4093)]
# Tiles of 128 x 256 nearly fill their last wave at the first, and not at the second.
WAVES = [(3840, 4608, 4352), (3840, 4352, 4608)]
NVFP4_WEIGHTS = [(8192, 65536), (8016, 65001)]
# Heads, key heads, keys, and the size of a head.
FULL = [
    (16, 16, 4096, 128),
    (32, 32, 2048, 64),
    (16, 16, 3001, 128),
    (24, 24, 1501, 64),
]
CAUSAL = [
    (64, 16, 2048, 128),
    (32, 32, 4096, 128),
    (32, 8, 2048, 64),
    (32, 8, 1999, 128),
]
CACHES = [(32, 8, 8192, 128), (32, 8, 8191, 64)]

TARGETED: list[tuple[Callable[..., Case], Sequence[tuple[int, ...]]]] = [
    (add, MATRICES),
    (partial(cast, "f16"), MATRICES),
    (partial(cast, "f8E4M3FN"), MATRICES),
    (partial(cast, "f8E5M2"), MATRICES),
    (partial(reduce_sum, "each row", 1), MATRICES),
    (partial(reduce_sum, "each column", 0), MATRICES),
    (softmax, MATRICES),
    (layer_norm, MATRICES),
    (partial(concat, 0), MATRICES),
    (partial(concat, 1), MATRICES),
    (rescale, MATRICES),
    (pad, MATRICES),
    (gather, TABLES),
    (transpose, MATRICES),
    (max_pool, IMAGES),
    (partial(stream, "f16", 0.8, 1), WEIGHTS),
    (partial(stream, "f16", 0.8, 8), WEIGHTS),
    (partial(stream, "f8E4M3FN", 0.6, 1), WEIGHTS),
    (partial(stream, "f8E4M3FN", 0.6, 8), WEIGHTS),
    (partial(gemm, "f16", "f16", 0.45, 0.95), GEMMS + WAVES),
    (partial(gemm, "f16", "f32", None, 0.85), GEMMS[:1] + WAVES),
    (partial(gemm, "bf16", "f32", 0.4, None), GEMMS[:2] + WAVES),
    (partial(gemm, "f32", "f32", 0.6, 1.2), GEMMS),
    (partial(gemm, "f8E4M3FN", "f16", None, 0.85), GEMMS[:2] + WAVES),
    (partial(gemm, "i8", "i32", 0.4, 0.9), GEMMS[:2]),
    (convolution, CONVOLVED),
    (partial(convolution, depthwise=True), DEPTHWISE),
    (partial(nvfp4, 0.6, 1), NVFP4_WEIGHTS),
    (partial(nvfp4, 0.4, 8), NVFP4_WEIGHTS),
    (partial(attention, "full"), FULL),
    (partial(attention, "causal"), CAUSAL),
    (partial(attention, "one query"), CACHES),
]


def every_case(neighbours: bool) -> Iterator[Case]:
    for make, sizes in TARGETED:
        for size in sizes if neighbours else sizes[:1]:
            yield make(*size)
    for size in GEMMS[: 2 if neighbours else 1]:
        yield nvfp4(0.5, *size, rival=matmul("f16", "f16", None, *size))
    yield replace(reduce_sum("each short row", 1, 2**20, 64), target=None)
    yield replace(reduce_sum("everything", 0, 2**26), target=None)
    yield argmax(*MATRICES[0])
