"""Operations of arith, math and tensor that exporters leave among their TOSA."""

import math
import operator

import numpy as np
import pytest
import scipy.special

from . import tosa
from .dtypes import (
    ARITHMETIC_FLOATS,
    BOOL,
    F16,
    F32,
    I8,
    I16,
    I32,
    I64,
    narrow,
    normal_min,
    ulp,
    widen,
)
from .printer import Verbatim

INTEGERS = (BOOL, I8, I16, I32, I64)
SPECIALS = [0.0, -0.0, 1, -1, 0.5, -2.5, 1.5, 8, np.inf, -np.inf, np.nan]


def apply(op, *operands, dtype=None, **attributes):
    return tosa.operation(op, operands, operands[0].shape, dtype, **attributes)


def compare(op, number, a, b):
    return apply(op, a, b, dtype=BOOL, predicate=Verbatim(f"{number} : i64"))


def floats(rng, dtype, count=3000):
    """Normal numbers of every size, more of them near 1, and the special values."""
    reach = -math.log2(normal_min(dtype))
    exponents = np.append(rng.uniform(-reach, reach, count), rng.normal(0, 2, count))
    values = rng.choice([-1, 1], 2 * count) * 2**exponents
    return narrow(np.append(SPECIALS, values), dtype)


def float_pairs(rng, dtype):
    grid = [narrow(x.ravel(), dtype) for x in np.meshgrid(SPECIALS, SPECIALS)]
    return [np.append(x, floats(rng, dtype)) for x in grid]


def within_ulps(name, got, wanted, ulps):
    """A complaint, or None. A subnormal result may be flushed."""
    dtype, rounded = got.dtype, widen(narrow(wanted, got.dtype))
    got = widen(got)
    close = np.abs(got - wanted) <= ulps * ulp(wanted, dtype)
    tiny = np.maximum(np.abs(got), np.abs(wanted)) <= normal_min(dtype)
    same_sign = np.signbit(got) == np.signbit(wanted)
    ok = (close | tiny | (got == rounded)) & same_sign
    bad = np.flatnonzero(~(ok | (np.isnan(got) & np.isnan(wanted))))
    if bad.size:
        return f"{name}: at {bad[:5]}, got {got[bad[:5]]}, wanted {wanted[bad[:5]]}"
    return None


def check_floats(device, table, operands):
    run = device.run([apply(op, *operands) for op in table])
    run.require(
        within_ulps(op, got, oracle(*map(widen, operands)), ulps)
        for got, (op, (oracle, ulps)) in zip(run.results, table.items(), strict=True)
    )


def round_half_away(x):
    return np.copysign(np.floor(np.abs(x) + 0.5), x)


# Each has its oracle, and the error that the manual states for f32, in ulp.
UNARY = {
    "arith.negf": (np.negative, 0),
    "math.absf": (np.abs, 0),
    "math.ceil": (np.ceil, 0),
    "math.floor": (np.floor, 0),
    "math.trunc": (np.trunc, 0),
    "math.round": (round_half_away, 0),
    "math.roundeven": (np.rint, 0),
    "math.sqrt": (np.sqrt, 4),
    "math.rsqrt": (lambda x: 1 / np.sqrt(x), 2),
    "math.cbrt": (np.cbrt, 4),
    "math.exp2": (np.exp2, 6),
    "math.log": (np.log, 6),
    "math.log2": (np.log2, 6),
    "math.log10": (np.log10, 6),
    "math.log1p": (np.log1p, 6),
    "math.erf": (scipy.special.erf, 6),
    "math.sin": (np.sin, 6),
    "math.cos": (np.cos, 6),
    "math.tan": (np.tan, 6),
    "math.asin": (np.arcsin, 6),
    "math.acos": (np.arccos, 6),
    "math.atan": (np.arctan, 6),
    "math.tanh": (np.tanh, 6),
    "math.asinh": (np.arcsinh, 6),
    "math.acosh": (np.arccosh, 6),
    "math.atanh": (np.arctanh, 6),
}

BINARY = {
    "arith.addf": (np.add, 0),
    "arith.subf": (np.subtract, 0),
    "arith.mulf": (np.multiply, 0),
    "arith.divf": (np.divide, 6),
    "arith.remf": (np.fmod, 0),
    "math.copysign": (lambda a, b: np.copysign(a, np.where(np.isnan(b), 1, b)), 0),
    "math.atan2": (np.arctan2, 6),
}


@pytest.mark.parametrize("dtype", ARITHMETIC_FLOATS)
def test_float_functions(device, rng, dtype):
    def narrowed(table):
        """A narrow type is computed in f32, and rounded once."""
        limit = np.inf if dtype == F32 else 1
        return {op: (oracle, min(ulps, limit)) for op, (oracle, ulps) in table.items()}

    check_floats(device, narrowed(UNARY), [floats(rng, dtype)])
    check_floats(device, narrowed(BINARY), float_pairs(rng, dtype))


def test_exponential_functions(device, rng):
    """These inherit the error of EXP, which grows with its argument."""
    x = np.append(floats(rng, F32), rng.uniform(-90, 90, 2000).astype(F32))
    size = np.abs(np.nan_to_num(widen(x), posinf=0, neginf=0))
    table = {
        "math.exp": (np.exp, 6 + 4 * size),
        "math.expm1": (np.expm1, 8 + 4 * size),
        "math.sinh": (np.sinh, 14 + 4 * size),
        "math.cosh": (np.cosh, 14 + 4 * size),
        "math.erfc": (scipy.special.erfc, 40 + 6 * np.minimum(size, 20) ** 2),
    }
    check_floats(device, table, [x])


def test_results_that_are_floats_are_exact(device, rng):
    """A FLOOR after one of these must not fall short."""
    a, b = (rng.integers(1, 4096, 20000).astype(F32) for _ in range(2))
    powers = np.arange(-125, 128).astype(F32)
    device.expect(
        [
            (apply("arith.divf", a * b, b), a),
            (apply("math.sqrt", a * a), a),
            (apply("math.exp2", powers), np.exp2(widen(powers))),
            (apply("math.log2", narrow(np.exp2(widen(powers)), F32)), powers),
        ]
    )


def test_choices_and_powers(device, rng):
    a, b = float_pairs(rng, F32)
    a, b = a + np.float32(0), b + np.float32(0)  # Either zero may win a tie.
    table = {
        "arith.maximumf": (np.maximum, 0),
        "arith.minimumf": (np.minimum, 0),
        "arith.maxnumf": (np.fmax, 0),
        "arith.minnumf": (np.fmin, 0),
    }
    check_floats(device, table, [a, b])

    x, y, z = (rng.integers(-5, 6, 200).astype(F32) for _ in range(3))
    x[x == 0] = 2
    n = y.astype(I32)
    x[:2], n[:2] = -1, (2**24 + 1, 2**24)
    device.expect(
        [
            (apply("math.fma", x, y, z), x * y + z, 0),
            (apply("math.clampf", x, -abs(y), abs(z)), x.clip(-abs(y), abs(z)), 0),
            (apply("math.powf", x, y), widen(x) ** y, 1e-5 * abs(x) ** y),
            (apply("math.fpowi", x, n), widen(x) ** n, 1e-5 * abs(x) ** n),
            (apply("arith.select", y > 0, x, z, dtype=F32), np.where(y > 0, x, z)),
        ]
    )


@pytest.mark.parametrize("dtype", [F32, F16])
def test_float_predicates(device, rng, dtype):
    a, b = float_pairs(rng, dtype)
    unordered = np.isnan(a) | np.isnan(b)
    ordered = [a == b, a > b, a >= b, a < b, a <= b, (a < b) | (a > b)]
    wanted = [np.zeros_like(unordered), *ordered, ~unordered]
    wanted += [*(x | unordered for x in ordered), unordered, np.ones_like(unordered)]
    classes = {
        "isnan": np.isnan(a),
        "isinf": np.isinf(a),
        "isfinite": np.isfinite(a),
        "isnormal": np.isfinite(a) & (abs(a) >= normal_min(dtype)),
    }
    device.expect(
        [(compare("arith.cmpf", i, a, b), x) for i, x in enumerate(wanted)]
        + [(apply(f"math.{name}", a, dtype=BOOL), x) for name, x in classes.items()]
    )


def width(dtype):
    return 1 if dtype == BOOL else 8 * dtype.itemsize


def from_bits(numbers, dtype):
    """Python's integers, wrapped into `dtype`."""
    low = [int(n) % 2 ** width(dtype) for n in numbers]
    return np.array(low, f"u{dtype.itemsize}").view(dtype)


def unsigned(x):
    return [int(n) % 2 ** width(x.dtype) for n in x]


def signed(x):
    return [-int(n) if x.dtype == BOOL else int(n) for n in x]


def integers(rng, dtype):
    """Of every magnitude, and the ends of both ranges."""
    bits = width(dtype)
    edges = [0, 1, -1, 2, -2, 2 ** (bits - 1), 2 ** (bits - 1) - 1]
    drawn = [
        int(rng.integers(-(2**63), 2**63)) >> int(rng.integers(64 - bits, 64))
        for _ in range(300)
    ]
    return from_bits(rng.permutation(np.array(edges * 20 + drawn, object)), dtype)


def toward_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def each(oracle, view, dtype, *operands):
    return from_bits(map(oracle, *map(view, operands)), dtype)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_arithmetic(device, rng, dtype):
    bits = width(dtype)
    a, b = integers(rng, dtype), integers(rng, dtype)
    # A division by zero or one that overflows, and a long shift, are undefined.
    pairs = zip(signed(a), signed(b), strict=True)
    defined = np.array(
        [y != 0 and (x, y) != (-(2 ** (bits - 1)), -1) for x, y in pairs]
    )
    division = a[defined], b[defined]
    shift = a, from_bits(rng.integers(0, bits, a.size), dtype)
    table = [
        ("arith.addi", operator.add, signed, (a, b)),
        ("arith.subi", operator.sub, signed, (a, b)),
        ("arith.muli", operator.mul, signed, (a, b)),
        ("arith.andi", operator.and_, signed, (a, b)),
        ("arith.ori", operator.or_, signed, (a, b)),
        ("arith.xori", operator.xor, signed, (a, b)),
        ("arith.maxsi", max, signed, (a, b)),
        ("arith.minsi", min, signed, (a, b)),
        ("arith.maxui", max, unsigned, (a, b)),
        ("arith.minui", min, unsigned, (a, b)),
        ("arith.divsi", toward_zero, signed, division),
        ("arith.remsi", lambda x, y: x - toward_zero(x, y) * y, signed, division),
        ("arith.floordivsi", operator.floordiv, signed, division),
        ("arith.ceildivsi", lambda x, y: -(-x // y), signed, division),
        ("arith.divui", operator.floordiv, unsigned, division),
        ("arith.remui", operator.mod, unsigned, division),
        ("arith.ceildivui", lambda x, y: -(-x // y), unsigned, division),
        ("arith.shli", operator.lshift, signed, shift),
        ("arith.shrsi", operator.rshift, signed, shift),
        ("arith.shrui", operator.rshift, unsigned, shift),
        ("math.absi", abs, signed, (a,)),
        ("math.ctlz", lambda x: bits - x.bit_length(), unsigned, (a,)),
        ("math.cttz", lambda x: (~x & (x - 1) % 2**bits).bit_count(), unsigned, (a,)),
        ("math.ctpop", int.bit_count, unsigned, (a,)),
    ]
    cases = [(apply(op, *x), each(f, view, dtype, *x)) for op, f, view, x in table]

    orders = [operator.lt, operator.le, operator.gt, operator.ge]
    predicates = [(f, signed) for f in (operator.eq, operator.ne, *orders)]
    predicates += [(f, unsigned) for f in orders]
    for number, (f, view) in enumerate(predicates):
        cases.append((compare("arith.cmpi", number, a, b), each(f, view, BOOL, a, b)))
    device.expect(cases)


@pytest.mark.parametrize("dtype", [I8, I32])
def test_integer_powers(device, rng, dtype):
    def power(x, n):
        return pow(x, abs(n), 2**64) if n >= 0 or abs(x) == 1 else 0

    a, b = integers(rng, dtype), integers(rng, dtype)
    a[a == 0] = 3
    device.expect([(apply("math.ipowi", a, b), each(power, signed, dtype, a, b))])


@pytest.mark.parametrize("dtype", INTEGERS)
def test_conversions(device, rng, dtype):
    x, cases = integers(rng, dtype), []
    for other in INTEGERS:
        if width(other) > width(dtype):
            ops = {"extsi": signed, "extui": unsigned}
        else:
            ops = {"trunci": signed} if other != dtype else {}
        for op, view in ops.items():
            cases.append(
                (apply(f"arith.{op}", x, dtype=other), from_bits(view(x), other))
            )

    for kind, view in {"si": signed, "ui": unsigned}.items():
        wide = np.array(view(x), np.float64)
        cases.append(
            (apply(f"arith.{kind}tofp", x, dtype=F32), wide, ulp(wide, F32) / 2)
        )
        # Shrunk, they stay in range, and the small ones get a fraction.
        inside = narrow(wide * 0.9, F32)
        cases.append(
            (apply(f"arith.fpto{kind}", inside, dtype=dtype), from_bits(inside, dtype))
        )
    device.expect(cases)


def test_float_conversions(device, rng):
    x = rng.normal(0, 100, 100).astype(F32)
    half = narrow(x, F16)
    device.expect(
        [
            (apply("arith.truncf", x, dtype=F16), half),
            (apply("arith.extf", half, dtype=F32), half),
        ]
    )


def test_strided_slices(device, rng):
    def array(numbers):
        return Verbatim(f"array<i64: {', '.join(map(str, numbers))}>")

    cases = []
    for _ in range(40):
        x = rng.normal(size=rng.integers(1, 8, rng.integers(1, 7))).astype(F32)
        starts = [int(rng.integers(extent)) for extent in x.shape]
        strides = [int(rng.choice([1, 1, 2, 3, 5, -1, -2])) for _ in x.shape]
        wanted = x[
            tuple(slice(a, None, b) for a, b in zip(starts, strides, strict=True))
        ]
        sizes = wanted.shape
        if rng.integers(2):
            wanted = wanted.squeeze()
        tensor = tosa.operation(
            "tensor.extract_slice",
            [x],
            wanted.shape,
            static_offsets=array(starts),
            static_sizes=array(sizes),
            static_strides=array(strides),
            operandSegmentSizes=Verbatim("array<i32: 1, 0, 0, 0>"),
        )
        cases.append((tensor, wanted))
    device.expect(cases)
