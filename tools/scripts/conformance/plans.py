"""The shapes that the standard suite asks Arm's generator for.

Arm's own settings give thousands of large cases for one convolution. These are small,
mostly ragged, and chosen so that each plan reaches another strategy of a kernel.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    # Arguments of tosa_verif_build_tests.
    arguments: str
    # Keeps only these kinds of test data, if any are named.
    only: tuple[str, ...] = ()


def _plain(arguments: str) -> Plan:
    """Without special values or run-time parameters, which other plans cover."""
    return Plan(arguments, ("PSEUDO_RANDOM", "DOT_PRODUCT"))


_ANY_RANK = [
    Plan("--tensor-dim-range 17,45 --target-rank 2"),
    _plain("--tensor-dim-range 1,7 --target-rank 0 1 3 4 5 6"),
]
_EVERY_VALUE = Plan("--target-shape 3,21847", ("FULL_RANGE",))
_LONG_AXIS = _plain("--target-shape 3,1543 1031,5")

_POOL = [
    Plan("--target-shape 2,19,14,7 --max-batch-size 2 --oversize"),
    _plain("--target-shape 1,17,23,16 --max-pooling-stride 3"),
]


def _convolution(ragged: str, aligned: str, *kernels: str) -> list[Plan]:
    odd = f"--target-shape {ragged} --max-batch-size 2 --tensor-dim-range 9,20"
    # Whole lines and tiles, as the matrix units want them.
    even = f"--target-shape {aligned} --tensor-dim-range 16,17"
    return [
        Plan(f"{odd} --conv-kernel {kernels[0]} {kernels[1]}"),
        _plain(f"{even} --conv-kernel {kernels[0]} {kernels[2]}"),
        # Strides, dilations and padding that exceed the kernel.
        _plain(f"{odd} --conv-kernel {kernels[3]} --oversize"),
    ]


_KERNELS = ("3,3", "2,5", "1,1", "3,2")

_PLANS = {
    "AVG_POOL2D": _POOL,
    "MAX_POOL2D": _POOL,
    "CONV2D": _convolution("2,15,13,5", "1,13,13,32", *_KERNELS),
    "DEPTHWISE_CONV2D": _convolution("2,15,13,7", "1,13,13,16", *_KERNELS),
    "TRANSPOSE_CONV2D": _convolution("2,7,6,5", "1,7,8,32", *_KERNELS),
    "CONV3D": _convolution(
        "2,6,7,9,3", "1,6,6,7,16", "3,2,3", "2,1,2", "1,1,1", "1,2,1"
    ),
    "MATMUL": [
        Plan("--target-shape 2,37,19 --tensor-dim-range 17,45"),
        _plain("--target-shape 3,5,33 --tensor-dim-range 70,90"),
        # A matrix unit that truncates its sums keeps the rules up to about 2,000 terms.
        _plain("--target-shape 1,32,2304 --tensor-dim-range 32,33"),
    ],
    "FFT2D": [
        Plan("--target-shape 1,32,32"),
        _plain("--target-shape 3,4,128 1,1024,1"),
    ],
    "RFFT2D": [
        Plan("--target-shape 2,32,32"),
        _plain("--target-shape 1,2,1024 3,128,4"),
    ],
    # The rules for dot products need 1,000 results.
    "REDUCE_SUM": [
        Plan("--target-shape 1009,9 7,35,31"),
        _plain("--target-shape 1001,131"),
        _plain("--target-shape 6,5,7,3,5,4"),
    ],
    "GATHER": [Plan("--target-shape 3,17,9"), _plain("--target-shape 1,40,32 5,9,1")],
    "SCATTER": [Plan("--target-shape 3,17,9"), _plain("--target-shape 1,40,32 5,9,1")],
    "RESIZE": [
        Plan("--target-shape 2,7,9,3 --max-resize-output-dim 60"),
        _plain(
            "--target-shape 1,11,6,8 1,1,13,5 --max-resize-output-dim 60"
            " --num-rand-permutations 20"
        ),
    ],
}

# Beyond these, the functions are constant.
_VALUE_RANGES = {"ERF": "-4,4", "SIGMOID": "-16,16", "TANH": "-8,8"}

# The generator fails on these when it may turn any input into a constant.
_FIXED_INPUTS = ("COND_IF", "WHILE_LOOP", "CONST")


def plans(operator: str) -> list[Plan]:
    if operator in _PLANS:
        return _PLANS[operator]
    if operator.startswith("REDUCE_") or operator == "ARGMAX":
        return [*_ANY_RANK, _LONG_AXIS]
    if operator in ("PAD", "TILE"):
        return [_ANY_RANK[0], _plain("--tensor-dim-range 1,4 --target-rank 1 3 4 5 6")]
    return [*_ANY_RANK, _EVERY_VALUE]


def common_arguments(operator: str) -> list[str]:
    arguments = [f"--fp-values-range={_VALUE_RANGES.get(operator, '-max,max')}"]
    if operator not in _FIXED_INPUTS:
        arguments.append("--random-const-inputs")
    if operator == "CONCAT":
        arguments.append("--num-const-inputs-concat=1")
    if operator in ("GATHER", "SCATTER"):
        # It would add bool, which came with TOSA 1.1.
        arguments += ["--target-dtype", "int8", "int16", "int32", "fp16", "fp32"]
        arguments += ["bf16", "fp8e4m3", "fp8e5m2"]
    return arguments
