"""What goes into a call, and what comes out."""

import gc
import sys
import types

import ml_dtypes
import numpy as np
import pytest
import torch
import tosagpu
from numpy.testing import assert_array_equal
from tool.graphs import SUM_AND_DIFFERENCE, identity

from .samples import DIFFERENCE

ELEMENTS = {
    "i1": "bool",
    "i8": "int8",
    "i16": "int16",
    "i32": "int32",
    "i64": "int64",
    "ui8": "uint8",
    "ui16": "uint16",
    "f16": "float16",
    "bf16": "bfloat16",
    "f32": "float32",
    "f8E4M3FN": "float8_e4m3fn",
    "f8E5M2": "float8_e5m2",
}
A, B = np.float32([[1, 2], [3, 4], [5, 6]]), np.float32([[0, 7], [9, 1], [2, 2]])


class Lent:
    """Has DLPack, and nothing else."""

    def __init__(self, tensor):
        self.__dlpack__ = tensor.__dlpack__
        self.__dlpack_device__ = tensor.__dlpack_device__


class OfALibrary(Lent):
    def __array_namespace__(self):
        return types.SimpleNamespace(from_dlpack=OfALibrary)


@pytest.mark.parametrize(("element", "name"), ELEMENTS.items())
def test_every_type_comes_back_in_the_kind_that_went_in(build, element, name):
    model = build(identity(f"2x2x{element}"))
    values = [[0, 1], [3, 96]]

    array = np.array(values).astype(getattr(ml_dtypes, name, name))
    assert_array_equal(model(array), array, strict=True)

    tensor = torch.tensor(values).to(getattr(torch, name))
    from_library = model(OfALibrary(tensor))
    assert isinstance(from_library, OfALibrary)
    lent = map(torch.from_dlpack, [from_library, model(Lent(tensor))])
    for result in model(tensor), *lent:
        assert result.dtype == tensor.dtype
        assert result.tolist() == tensor.tolist()


def test_bf16_is_computed_as_such(build):
    model = build(DIFFERENCE.replace("f32", "bf16"))
    a, b = torch.randn(2, 9, 2).bfloat16()
    assert torch.equal(model(a, b), a - b)


def test_bf16_for_numpy_names_the_package_that_it_needs(build, monkeypatch):
    model = build(identity("2xbf16"))
    monkeypatch.setitem(sys.modules, "ml_dtypes", None)
    assert model(torch.ones(2).bfloat16()).tolist() == [1, 1]
    with pytest.raises(tosagpu.UnsupportedError, match="pip install ml_dtypes"):
        model(np.ones(2, np.float32))


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(3, 2)


LAYOUTS = {
    "fortran": np.asfortranarray,
    "strided": lambda a: np.repeat(a, 2, 1)[:, ::2],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "big-endian": lambda a: a.astype(">f4"),
    "read-only and unaligned": unaligned,
    "list": lambda a: a.tolist(),
    "torch transposed": lambda a: torch.tensor(a.T.copy()).T,
    "torch with a gradient": lambda a: torch.nn.Parameter(torch.tensor(a)),
    "torch with a lazy sign": lambda a: torch.tensor(-1j * a).conj().imag,
    "torch sparse": lambda a: torch.tensor(a).to_sparse(),
    "dlpack transposed": lambda a: Lent(np.asfortranarray(a)),
    "dlpack reversed": lambda a: Lent(a[::-1].copy()[::-1]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_same_result(build, layout):
    assert build(DIFFERENCE)(LAYOUTS[layout](A), B).tolist() == (A - B).tolist()


def test_a_producer_from_before_dlpack_1_works(build):
    old = Lent(A)
    old.__dlpack__ = lambda stream=None: A.__dlpack__()
    assert_array_equal(build(DIFFERENCE)(old, B), A - B)


@pytest.mark.parametrize("kind", [np.asarray, torch.tensor, Lent])
def test_scalars_and_empty_tensors(build, kind):
    scalar = build(identity("f32"))(kind(np.array(3, np.float32)))
    assert (scalar.shape, float(scalar)) == ((), 3)
    assert build(DIFFERENCE)(kind(A[:0]), kind(B[:0])).shape == (0, 2)


def test_numbers_are_scalars(build):
    model = build(identity("f32"))
    assert [model(2), model(2.5), model(np.float32(3))] == [2, 2.5, 3]


def test_pytorch_decides_among_mixed_kinds(build):
    assert torch.equal(build(DIFFERENCE)(A, torch.tensor(B)), torch.tensor(A - B))


def test_results_are_the_callers_own(build):
    model = build(SUM_AND_DIFFERENCE)
    first = model(A[:2], B[:2])
    assert isinstance(first, tuple)
    model(B[:2], B[:2])
    del model
    gc.collect()
    first[1][0, 0] = -1
    assert_array_equal(first[0], (A + B)[:2])


def test_arguments_go_by_position_or_by_name(build):
    model = build(DIFFERENCE)
    for result in model(A, B), model(A, b=B), model(b=B, a=A):
        assert_array_equal(result, A - B)


@pytest.mark.parametrize(
    ("args", "kwargs", "message"),
    [
        ((A,), {}, "argument 'b' is missing"),
        ((A, B, B), {}, "too many arguments: 3"),
        ((A,), {"c": B}, r"no argument 'c'; the model takes \(a: float32\[\?, 2\], b"),
        ((A,), {"a": B}, "'a' is given twice"),
        ((A, B.T), {}, r"'b': expected float32\[\?, 2\], but got float32\[2, 3\]"),
        ((A, B[0]), {}, r"but got float32\[2\]"),
        ((A, B.astype("f2")), {}, r"but got float16\[3, 2\]"),
        ((A, B.astype("c8")), {}, "but got complex64"),
        ((A, Lent(B.astype("u4"))), {}, "but got DLPack's type 1 of 32 bits"),
        ((A, None), {}, "expected a tensor, but got a NoneType"),
        ((A, "B"), {}, "expected a tensor, but got a str"),
        ((A, [[1], [2, 3]]), {}, "is no tensor"),
        ((A, torch.empty(3, 2, device="meta")), {}, "meta device has no values"),
        ((A, B[:2]), {}, r"graph.mlir:3:8: .*\n    %y = tosa.sub"),
    ],
)
def test_a_wrong_call_is_refused_and_harms_nothing(build, args, kwargs, message):
    model = build(DIFFERENCE)
    with pytest.raises(tosagpu.BadInputError, match=message):
        model(*args, **kwargs)
    assert_array_equal(model(A, B), A - B)


@pytest.mark.parametrize(
    ("element", "given", "expected"),
    [
        ("f32", np.float64([0.1, np.inf]), np.float32([0.1, np.inf])),
        ("f32", np.int64([1, -2]), np.float32([1, -2])),
        ("f16", np.float32([0.1, np.nan]), np.float16([0.1, np.nan])),
        ("i8", np.float64([-128, 127]), np.int8([-128, 127])),
        ("i64", np.int32([-1, 7]), np.int64([-1, 7])),
        ("i1", np.int64([0, 1]), np.array([False, True])),
        ("i48", np.int64([-(2**47), 5]), np.int64([-(2**47), 5])),
    ],
)
def test_the_libraries_default_types_are_converted(build, element, given, expected):
    assert_array_equal(build(identity(f"2x{element}"))(given), expected, strict=True)


@pytest.mark.parametrize(
    ("element", "given"),
    [
        ("f32", np.float64([0, 1e39])),
        ("f16", np.float32([0, 7e4])),
        ("i32", np.int64([0, 2**31])),
        ("i32", np.float64([0, 0.5])),
        ("i64", np.float64([0, 2.0**63])),
        ("i64", np.float64([0, np.nan])),
        ("ui8", np.int64([0, -1])),
        ("i1", np.int64([0, 2])),
        ("i4", np.int8([0, 8])),
        ("i48", np.int64([0, 2**47])),
    ],
)
def test_a_number_that_does_not_fit_is_refused(build, element, given):
    with pytest.raises(tosagpu.BadInputError, match=r"0: .* at \[1\] does not fit"):
        build(identity(f"2x{element}"))(given)


def test_f64_is_computed_in_f32_with_a_warning_at_the_users_line(build):
    with pytest.warns(UserWarning, match="f64") as caught:
        model = build(identity("2xf64"))
    assert [each.filename.endswith("conftest.py") for each in caught] == [True]
    result = model(np.float64([0.1, 2]))
    assert_array_equal(result, np.float64([np.float32(0.1), 2]), strict=True)
