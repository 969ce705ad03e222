"""NumPy and ml_dtypes write the inputs and read the outputs."""

import io
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from .graphs import identity

TYPES = {
    "i8": np.int8,
    "i16": np.int16,
    "i32": np.int32,
    "ui8": np.uint8,
    "ui16": np.uint16,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
    "f8E5M2": ml_dtypes.float8_e5m2,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f32": np.float32,
}
OPAQUE = {"f8E4M3FN": "|V1", "f8E5M2": "|V1", "bf16": "|V2"}


def spec(shape, element):
    return "x".join([*map(str, shape), element])


def pass_through(run, array, element, version=None):
    with open("x.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
    graph = identity(spec(array.shape, element))
    done = run(graph, "--input=@x.npy", "--output=@y.npy")
    return np.load("y.npy"), done.stderr


def random_bits(shape, dtype):
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(0).bytes(size), dtype).reshape(shape)


@pytest.mark.parametrize("shape", [(), (7,), (3, 1, 5)])
@pytest.mark.parametrize("element", TYPES)
def test_every_type_keeps_its_bits(run, element, shape):
    x = random_bits(shape, TYPES[element])
    y, messages = pass_through(run, x, element)
    assert y.dtype.str == OPAQUE.get(element, x.dtype.str)
    assert (y.shape, y.tobytes()) == (shape, x.tobytes())
    assert "note" not in messages


@pytest.mark.parametrize("element", OPAQUE)
def test_unsigned_integers_hold_bits(run, element):
    x = random_bits((9,), f"u{np.dtype(TYPES[element]).itemsize}")
    assert pass_through(run, x, element)[0].tobytes() == x.tobytes()


def test_booleans_become_zero_or_one(run):
    y, _ = pass_through(run, np.array([0, 1, 2, 255], np.uint8).view(bool), "i1")
    assert (y.dtype.str, y.tobytes()) == ("|b1", b"\0\1\1\1")


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["<f4", ">f4", ">f8"])
def test_orders_and_versions(run, dtype, order, version):
    x = np.arange(24).reshape(2, 3, 4).astype(dtype, order=order)
    np.testing.assert_array_equal(pass_through(run, x, "f32", version)[0], x)


@pytest.mark.parametrize("element", ["f16", "f32"])
def test_float64_is_rounded_with_a_note(run, element):
    x = np.random.default_rng(0).normal(size=1000) * np.logspace(-9, 3, 1000)
    y, messages = pass_through(run, x, element)
    assert y.tobytes() == x.astype(TYPES[element]).tobytes()
    assert f"argument 0: converted float64 to {element}" in messages


@pytest.mark.parametrize(("dtype", "order"), [("<f4", "C"), (">f4", "F")])
@pytest.mark.parametrize("element", ["f16", "bf16"])
def test_float32_is_rounded_to_half_precision(run, element, dtype, order):
    x = np.random.default_rng(0).normal(size=1000) * np.logspace(-9, 3, 1000)
    ties = 1 + np.array([1, 3, 8, 24]) / 2**11
    x[:8] = *ties, -0.0, np.inf, -np.inf, np.nan
    x = x.reshape(20, 50).astype(dtype, order=order)
    y, messages = pass_through(run, x, element)
    assert y.tobytes() == x.astype(np.float32).astype(TYPES[element]).tobytes()
    assert f"argument 0: converted float32 to {element}" in messages


def test_int64_is_narrowed_with_a_note(run):
    y, messages = pass_through(run, np.array([-128, 127]), "i8")
    assert y.tolist() == [-128, 127]
    assert "converted int64 to i8" in messages


@pytest.mark.parametrize(
    ("array", "complaint"),
    [
        (np.array([[0, 0, 0], [0, 128, 0]]), "128 at [1, 1] does not fit in i8"),
        (np.zeros((3, 2), np.int8), "2x3xi8, but the file holds int8 of shape (3, 2)"),
        (np.zeros((2, 3), np.float32), "2x3xi8, but the file holds float32"),
        (np.full((2, 3), None), "holds 'O'"),
        (np.zeros((2, 3), [("a", "i1")]), "structured"),
    ],
)
def test_wrong_arrays_are_named(run, array, complaint):
    np.save("x.npy", array)
    messages = run(identity("2x3xi8"), "--input=@x.npy", status=2).stderr
    assert "argument 0: x.npy" in messages
    assert complaint in messages


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_wider_float_may_be_infinite_but_not_overflow(run, dtype):
    x = dtype([np.nan, -np.inf, 65519])
    y, _ = pass_through(run, x, "f16")
    np.testing.assert_array_equal(y, x.astype(np.float16))
    np.save("x.npy", dtype([0, 65520]))
    messages = run(identity("2xf16"), "--input=@x.npy", status=2).stderr
    assert "65520 at [1] does not fit in f16" in messages


@pytest.mark.parametrize(("bits", "dtype"), [(4, np.int8), (48, np.int64)])
def test_narrow_integers_keep_to_their_range(run, bits, dtype):
    name, most = f"2xi{bits}", 2 ** (bits - 1) - 1
    ends = [-most - 1, most]
    assert pass_through(run, np.array(ends, dtype), f"i{bits}")[0].tolist() == ends
    graph = identity(name)
    run(graph, f"--input={name}={ends}", f"--expected_output={name}={ends}")
    run(graph, f"--input={name}=random")

    x = np.array([0, most + 1], dtype)
    np.save("x.npy", x)
    x.tofile("x.bin")
    stored = f"2xi{8 * x.itemsize}"
    for value in "@x.npy", f"{name}=@x.bin", f"{name}={x}", f"{stored}={x}":
        messages = run(graph, f"--input={value}", status=2).stderr
        assert "argument 0" in messages
        assert f"{most + 1} at [1] does not fit in i{bits}" in messages
        assert f"{ends[0]} to {most}" in messages


def test_wrong_files_are_named(run):
    np.savez("x.npz", np.zeros(4, np.float32))
    np.save("x.npy", np.zeros(4, np.float32))
    Path("cut.npy").write_bytes(Path("x.npy").read_bytes()[:-1])
    Path("two.npy").write_bytes(Path("x.npy").read_bytes() * 2)
    for name, complaint in {
        "x.npz": "zip archive",
        "cut.npy": "expected 16 bytes of elements for 4xf32, but it holds 15",
        "two.npy": "144 bytes follow the array",
        "absent.npy": "cannot read absent.npy",
    }.items():
        assert complaint in run(identity("4xf32"), f"--input=@{name}", status=2).stderr


def test_pipes_carry_files(run):
    x, file = np.arange(5, dtype=np.float32), io.BytesIO()
    np.save(file, x)
    flags = "--input=@/dev/stdin", "--output=@/dev/stdout"
    done = run(identity("5xf32"), *flags, input=file.getvalue(), errors=None)
    np.testing.assert_array_equal(np.load(io.BytesIO(done.stdout)), x)


def test_a_file_can_be_both_input_and_output(run):
    x = random_bits((1 << 16,), np.int32)
    np.save("é x.npy", x)
    run(identity("65536xi32"), "--input", "@é x.npy", "--output", "@é x.npy")
    np.testing.assert_array_equal(np.load("é x.npy"), x)
