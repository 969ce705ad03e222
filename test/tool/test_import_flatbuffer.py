"""Reading .tosa files.

These tests share the reader's schema. The conformance suite reads files that Arm's
own serializer wrote.
"""

import random
import struct
import subprocess
from pathlib import Path

import pytest

from .tosa_files import (
    SAME,
    SCHEMA,
    add_and_clamp,
    block,
    branch,
    floats,
    operator,
    tensor,
    write,
)


@pytest.mark.parametrize("version", [(1, 0), (1, 1)])
def test_a_graph_runs(run, version):
    done = run(None, write(add_and_clamp(), version=version), "--input=2xf32=10")
    assert "2xf32=11 11.5" in done.stdout


def test_data_may_follow_the_flatbuffer(run):
    path = Path(write(add_and_clamp(data_offset=4096, data_size=8)))
    assert "expected 8 bytes of data" in run(None, path, status=2).stderr
    path.write_bytes(path.read_bytes().ljust(4096, b"\0") + floats(-1, -2))
    assert "2xf32=9 8" in run(None, path, "--input=2xf32=10").stdout


@pytest.mark.parametrize(
    ("type", "data", "printed"),
    [
        ("BOOL", b"\1\0\1", "3xi1=1 0 1"),
        ("INT4", b"\x79\x0f", "3xi8=-7 7 -1"),
        ("INT48", b"\xff" * 6 + b"\0" * 5 + b"\1" + b"\2" + b"\0" * 5, f"-1 {2**40} 2"),
        ("BF16", b"\x80\x3f\x00\xc0\x00\x00\0\0", "3xbf16=1 -2 0"),
    ],
)
def test_constants_are_unpacked(run, type, data, printed):
    graph = block([operator("CONST", "", "y")], [tensor("y", [3], type, data)], "")
    assert printed in run(None, write(graph)).stdout


EXTENTS = struct.pack("<2q", -1, 1)


@pytest.mark.parametrize(
    ("tensors", "shapes"),
    [
        ([tensor("s", [2], "SHAPE", EXTENTS)], []),
        ([], [{"name": "s", "length": 2, "data": [*EXTENTS]}]),
    ],
    ids=["1.0", "1.1"],
)
def test_shapes_and_dynamic_extents(run, tensors, shapes):
    graph = block(
        [operator("CONST_SHAPE", "", "s"), operator("RESHAPE", "x s", "y")],
        [tensor("x", [-1]), tensor("y", [], is_unranked=True), *tensors],
        shapes=shapes,
    )
    assert "3x1xf32=[1][2][3]" in run(None, write(graph), "--input=3xf32=1 2 3").stdout


def test_further_regions_are_functions(run):
    other = block([operator("ABS", "x", "y")], [*map(tensor, "xy")], name="other")
    flags = "--function=other", "--input=2xf32=-4"
    assert "2xf32=4 4" in run(None, write(add_and_clamp(), other), *flags).stdout


def test_a_fault_in_a_nested_graph_names_its_operator(run):
    then = block([operator("CLZ", "x", "y")], [*map(tensor, "xy")], name="then")
    errors = run(None, write(branch("then"), then, SAME), status=2).stderr
    assert "model.bin: CLZ -> y: error: 'tosa.clz' op expects" in errors


def test_a_graph_cannot_contain_itself(run):
    assert "contains itself" in run(None, write(branch("main"), SAME), status=2).stderr


@pytest.mark.parametrize(
    ("operators", "status", "message"),
    [
        ([operator("ABS", "y", "y")], 2, "ABS -> y: nothing computes 'y'"),
        ([operator("ABS", "x", "z")], 2, "'z' is not declared"),
        ([operator("ABS", "x", "y")] * 2, 2, "'y' is computed twice"),
        ([operator("ADD", "x", "y")], 2, "expected 2 operands"),
        ([operator("CONST", "", "y")], 2, "expected 8 bytes of data"),
        ([operator("MAXIMUM", "x x", "y", nan_mode=7)], 2, "no value numbered 7"),
        ([operator("ARGMIN", "x", "y")], 3, "ARGMIN -> y: this operator belongs to"),
        ([operator("ABS", "x", "y") | {"code": 999}], 3, "operator 999 -> y"),
    ],
)
def test_faulty_operators(run, operators, status, message):
    path = write(block(operators, [*map(tensor, "xy")]))
    assert message in run(None, path, status=status).stderr


def test_other_versions_are_named(run):
    errors = run(None, write(add_and_clamp(), version=(0, 80)), status=3).stderr
    assert "flatbuffer of TOSA 0.80" in errors
    path = write(add_and_clamp(), compatibility={"features": 8})
    assert "features of a newer TOSA" in run(None, path, status=3).stderr


def test_an_attribute_of_a_later_schema_is_not_ignored(run):
    later = SCHEMA.replace("table Plain {}", "table Plain { saturate: bool; }")
    graph = block([operator("ABS", "x", "y", saturate=True)], [*map(tensor, "xy")])
    errors = run(None, write(graph, schema=later), status=3).stderr
    assert "an attribute of a newer TOSA" in errors


def test_a_damaged_file_never_crashes(run, binary):
    whole = Path(write(branch("then"), add_and_clamp() | {"name": "then"}, SAME))
    content = whole.read_bytes()
    Path("cut.tosa").write_bytes(content[: len(content) // 2])
    assert "damaged or cut short" in run(None, "cut.tosa", status=2).stderr

    generator = random.Random(0)
    for _ in range(300):
        damaged = bytearray(content)
        damaged[generator.randrange(len(content))] ^= 1 << generator.randrange(8)
        # No graph has this many results, so a sound one stops before the device.
        done = subprocess.run(
            [binary, "-", *["--output=-"] * 99], input=damaged, capture_output=True
        )
        assert done.returncode in (2, 3), done.stderr


def negation(zero_point):
    return block(
        [operator("NEGATE", "x z z", "y"), operator("CONST", "", "z")],
        [
            *(tensor(name, type="INT8") for name in "xy"),
            tensor("z", [1], "INT8", zero_point),
        ],
    )


@pytest.mark.parametrize(
    "stored", [[3] * 5, [3] * 16, [3] * 10 + [0] * 6, [3] + [0] * 7]
)
def test_a_zero_point_may_be_stored_for_each_channel(run, stored):
    assert "2xi8=5 -4" in run(None, write(negation(stored)), "--input=2xi8=1 10").stdout


@pytest.mark.parametrize("stored", [[3, 4], [3, 0, 0], [3] * 15 + [4], [3] + [0] * 15])
def test_its_channels_must_agree(run, stored):
    errors = run(None, write(negation(stored)), "--input=2xi8=1", status=2).stderr
    assert "CONST -> z: a zero point has one value, but this one's differ" in errors


def test_no_other_constant_may_be_too_long(run):
    graph = block(
        [operator("CONST", "", "y")], [tensor("y", [1], "INT8", [3] * 16)], ""
    )
    assert "expected 1 bytes of data" in run(None, write(graph), status=2).stderr
