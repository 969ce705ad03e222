"""Tensors that no kernel produces: views, arguments and constants."""

import numpy as np
import pytest

from . import samples, tosa
from .dtypes import F16, F32, F64, I8, MLIR_NAMES, ONLY_IN_BLOCKS

PLAIN_TYPES = [dtype for dtype in MLIR_NAMES if dtype not in (F64, *ONLY_IN_BLOCKS)]


def test_views_of_arguments_take_no_dispatch(device, rng):
    x = samples.random_bits(rng, (3, 5, 7), F16)
    one = samples.random_bits(rng, (1, 1), I8)
    cases = [tosa.identity(x), tosa.reshape(x, (105,)), tosa.reshape(one, ())]
    cases.append(tosa.reshape(tosa.identity(cases[1]), (1, 7, 1, 3, 5, 1)))
    assert device.check(cases).families == []


def test_views_round_a_kernel_take_no_dispatch(device, rng):
    x = samples.small_integers(rng, (6, 10), F32)
    sums = tosa.reduce_sum(tosa.identity(tosa.reshape(x, (15, 4))), 1)
    cases = [tosa.identity(tosa.reshape(sums, (3, 5)))]
    assert device.check(cases, exact=True).families == ["reduce"]


@pytest.mark.parametrize("guards", [True, False], ids=["guards", "arena"])
def test_results_may_be_anything(device, rng, guards):
    x = tosa.argument(samples.small_integers(rng, (5, 7), F32))
    constant = tosa.const(samples.small_integers(rng, (5, 7), F32))
    total = tosa.add(x, constant)
    cases = [x, total, constant, total, x, tosa.reshape(total, (35,)), constant]
    # A result that a later operator still reads.
    cases.append(tosa.mul(total, total))
    device.check(cases, exact=True, guards=guards)


@pytest.mark.parametrize("form", ["dense", "resource"])
def test_constants(device, rng, form):
    cases = []
    for dtype in PLAIN_TYPES:
        shapes = [(), (3,), (13, 11)]
        cases += [tosa.const(samples.random_bits(rng, s, dtype), form) for s in shapes]
        cases.append(tosa.reverse(cases[-1], 1))
    device.check(cases)


def test_splats(device, rng):
    cases = []
    for dtype in PLAIN_TYPES:
        cases += [tosa.splat(1, (), dtype), tosa.splat(0, (9,), dtype)]
        cases.append(tosa.splat(-3, (13, 11), dtype))
        cases.append(tosa.concat([cases[-1], samples.ordinary(rng, (1, 11), dtype)], 0))
    cases += [tosa.splat(value, (5,), F32) for value in (-0.0, -np.inf, np.nan)]
    device.check(cases)
