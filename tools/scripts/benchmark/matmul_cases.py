"""Matmuls and convolutions."""

import math
from collections.abc import Callable
from dataclasses import replace

import torch
from case import Case, Peer, calling, sum_tolerance
from tensors import TensorType


def scaled_mm(a: torch.Tensor, b: torch.Tensor) -> Callable[[], torch.Tensor]:
    one = torch.ones((), device=a.device)
    column_major = b[0].t().contiguous().t()
    return lambda: torch._scaled_mm(
        a[0], column_major, one, one, out_dtype=torch.float16
    )[None]


def int_mm(a: torch.Tensor, b: torch.Tensor) -> Callable[[], torch.Tensor]:
    # cuBLAS is quick only in this layout, so PyTorch gets it for free.
    column_major = b[0].t().contiguous().t()
    return lambda: torch._int_mm(a[0], column_major)[None]


def zero_points(element: str) -> tuple[tuple[TensorType, str], ...]:
    return ((TensorType((1,), element), "0" if element == "i8" else "0.0"),) * 2


def matmul_peer(element: str, result: TensorType, k: int, n: int) -> Peer | None:
    if element == "i8":
        return int_mm if k % 8 == 0 and n % 8 == 0 else None
    if element == "f8E4M3FN":
        return scaled_mm if k % 16 == 0 and n % 16 == 0 else None
    if element == result.element:
        return calling(torch.matmul)
    return calling(lambda a, b: torch.mm(a[0], b[0], out_dtype=result.dtype)[None])


def matmul(
    element: str, result_element: str, target: float | None, m: int, k: int, n: int
) -> Case:
    result = TensorType((1, m, n), result_element)
    return Case(
        f"matmul, {element} to {result_element}",
        (m, k, n),
        [TensorType((1, m, k), element), TensorType((1, k, n), element)],
        result,
        "tosa.matmul %arg0, %arg1, %c0, %c1",
        torch.matmul,
        matmul_peer(element, result, k, n),
        target=target,
        flops=2 * m * k * n,
        tolerance=sum_tolerance(k, result_element),
        constants=zero_points(element),
    )


def gemm(
    element: str,
    result_element: str,
    vulkan: float | None,
    cuda: float | None,
    *size: int,
) -> Case:
    """A matmul with a target for each of the two interfaces."""
    return replace(matmul(element, result_element, vulkan, *size), cuda_target=cuda)


def stream(element: str, target: float, rows: int, k: int, n: int) -> Case:
    """A matmul with so few rows that memory, not arithmetic, limits it."""
    case = matmul(element, "f16", target, rows, k, n)
    return replace(case, work=f"stream {case.work}", flops=None)


def convolution(*shape: int, depthwise: bool = False) -> Case:
    """A 3x3 convolution in f16 that keeps the shape of its NHWC input."""
    image, channels = TensorType(shape, "f16"), shape[3]
    terms = 9 if depthwise else 9 * channels

    def peer(x: torch.Tensor, w: torch.Tensor) -> Callable[[], torch.Tensor]:
        w = w.permute(2, 3, 0, 1) if depthwise else w.permute(0, 3, 1, 2)
        w = w.contiguous(memory_format=torch.channels_last)
        return lambda: torch.nn.functional.conv2d(
            x.permute(0, 3, 1, 2), w, padding=1, groups=9 * channels // terms
        ).permute(0, 2, 3, 1)

    # PyTorch would add a bias in a second kernel, so ours is zero and it has none.
    weights = (3, 3, channels, 1) if depthwise else (channels, 3, 3, channels)
    return Case(
        f"{'depthwise' if depthwise else 'conv'} 3x3, f16",
        shape,
        [image, TensorType(weights, "f16")],
        image,
        f"tosa.{'depthwise_' if depthwise else ''}conv2d %arg0, %arg1, %c0, %c1, %c2 "
        "{pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, "
        "dilation = array<i64: 1, 1>, acc_type = f32}",
        lambda x, w: peer(x, w)(),
        peer,
        target=0.6 if depthwise else 0.28,
        flops=None if depthwise else 2 * terms * math.prod(shape),
        tolerance=sum_tolerance(terms, "f16"),
        constants=((TensorType((channels,), "f16"), "0.0"), *zero_points("f16")),
    )
