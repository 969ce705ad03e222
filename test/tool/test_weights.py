"""--weights, with sound and damaged safetensors files."""

import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

from .safetensors_files import TYPES, WEIGHTS, entry, framed, save

SCALED = """\
!t = tensor<2xf32>
func.func @main(%x: !t) -> !t {
  %w = "tosa.const"() {values = dense_resource<"layer.0/w"> : !t} : () -> !t
  %b = "tosa.const"() {values = dense_resource<b> : tensor<1xf32>} : () -> tensor<1xf32>
  %d = tosa.sub %x, %w : (!t, !t) -> !t
  %y = tosa.add %d, %b : (!t, tensor<1xf32>) -> !t
  return %y : !t
}
"""
NAMED_ARGUMENTS = """\
!t = tensor<2xf32>
func.func @main(%w: !t {tosagpu.weight = "layer.0/w"}, %x: !t,
                %b: tensor<1xf32> {tosagpu.weight = "b"}) -> !t {
  %d = tosa.sub %x, %w : (!t, !t) -> !t
  %y = tosa.add %d, %b : (!t, tensor<1xf32>) -> !t
  return %y : !t
}
"""
TENSORS = {"layer.0/w": np.float32([1, 2]), "b": np.float32([0.5])}
CHECKED = "--input=2xf32=10 20", "--expected_output=2xf32=9.5 18.5"


def constants(specs):
    """Returns the resources w0, w1, ..."""
    types = [f"tensor<{spec}>" for spec in specs]
    body = "".join(
        f'%{i} = "tosa.const"() {{values = dense_resource<w{i}> : {t}}} : () -> {t}\n'
        for i, t in enumerate(types)
    )
    values, results = ", ".join(f"%{i}" for i in range(len(types))), ", ".join(types)
    return f"func.func @main() -> ({results}) {{\n{body}return {values} : {results}\n}}"


@pytest.mark.parametrize(
    "graph",
    [
        SCALED,
        NAMED_ARGUMENTS,
        NAMED_ARGUMENTS.replace("%x: !t", "%x: tensor<?xf32>").replace(
            "%w : (!t,", "%w : (tensor<?xf32>,"
        ),
    ],
    ids=["resources", "arguments", "dynamic"],
)
def test_weights_are_found_by_name(run, graph):
    save({"unused": np.float64([3])} | TENSORS)
    run(graph, WEIGHTS, *CHECKED)
    assert "pass --weights" in run(graph, *CHECKED, status=2).stderr


@pytest.mark.parametrize(
    "graph", [SCALED, NAMED_ARGUMENTS], ids=["resources", "arguments"]
)
def test_a_graph_is_lowered_without_its_weights(run, binary, graph):
    command = [binary.with_name("tosagpu-opt"), "--tosa-to-kernels"]
    lowered = subprocess.check_output(command, input=graph, text=True)
    assert 'tosagpu.constant dense_resource<"layer.0/w">' in lowered
    save(TENSORS)
    run(lowered, WEIGHTS, *CHECKED)
    assert "weight 'layer.0/w'" in run(lowered, *CHECKED, status=2).stderr


def test_every_type_keeps_its_bits_at_any_alignment(run):
    rng = np.random.default_rng(0)
    arrays = [rng.uniform(0, 2, (3, 5)).round(2).astype(t) for t, _ in TYPES.values()]
    arrays[0][1] = False
    save({f"w{i}": array for i, array in enumerate(arrays)})
    outputs = [f"--output=@{i}.npy" for i in range(len(arrays))]
    run(constants(f"3x5x{name}" for _, name in TYPES.values()), WEIGHTS, *outputs)
    for i, array in enumerate(arrays):
        assert np.load(f"{i}.npy").tobytes() == array.tobytes()


def test_unsigned_bytes_serve_as_signless_ones(run):
    save({"w0": np.uint8([1, 255])})
    run(constants(["2xi8"]), WEIGHTS, "--expected_output=2xi8=1 -1")


def test_a_zero_point_may_be_a_weight(run, binary):
    graph = """
      func.func @main(%x: tensor<2xi8>, %z: tensor<1xi8> {tosagpu.weight = "z"})
          -> tensor<2xi8> {
        %y = tosa.negate %x, %z, %z
            : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
        return %y : tensor<2xi8>
      }"""
    save({"z": np.int8([3])})
    run(graph, WEIGHTS, "--input=2xi8=1 2", "--expected_output=2xi8=5 4")
    command = [binary.with_name("tosagpu-opt"), "--tosa-to-kernels", "graph.mlir"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "lowering needs the data of the resource 'z'" in done.stderr


def test_weights_may_be_spread_over_files(run):
    save({"b": TENSORS["b"]}, "first")
    save({"layer.0/w": TENSORS["layer.0/w"]}, "second")
    run(SCALED, "--weights=first", "--weights=second", *CHECKED)
    save(TENSORS, "second")
    done = run(SCALED, "--weights=first", "--weights=second", *CHECKED, status=2)
    assert "second: tensor 'b' is also in first" in done.stderr


def test_the_graphs_own_data_comes_first(run):
    save(TENSORS | {"b": np.float32([100])})
    blob = '{-# dialect_resources: {builtin: {b: "0x040000000000003F"}} #-}'
    run(SCALED + blob, WEIGHTS, *CHECKED)


@pytest.mark.uninstrumented("ASan needs more address space")
def test_the_file_is_mapped(run):
    """It is sparse, and four times the memory that the process may allocate."""
    size = 2**36
    header = {"w0": entry(), "rest": entry("U8", [size], [8, 8 + size])}
    start = framed(header, np.float32([1, 2]).tobytes())
    Path("w.safetensors").write_bytes(start)
    os.truncate("w.safetensors", len(start) + size)

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (size // 4, size // 4))

    run(constants(["2xf32"]), WEIGHTS, "--expected_output=2xf32=1 2", preexec_fn=limit)
    os.remove("w.safetensors")


@pytest.mark.parametrize(
    ("tensors", "message"),
    [
        ({"w": np.float32([1, 2])}, "there is no such tensor in w.safetensors"),
        ({"w0": np.int32([1, 2])}, "expected 2xf32, but w.safetensors holds I32"),
        ({"w0": np.float64([1])}, "holds F64 of shape (1)"),
        ({"w0": np.float32([[1, 2]])}, "holds F32 of shape (1, 2)"),
    ],
)
def test_a_weight_must_match(run, tensors, message):
    save(tensors)
    errors = run(constants(["2xf32"]), WEIGHTS, status=2).stderr
    assert "graph.mlir:2:" in errors
    assert "needs the weight 'w0'" in errors
    assert message in errors


def test_only_the_first_missing_weights_are_listed(run):
    errors = run(constants(["2xf32"] * 10), status=2).stderr
    assert errors.count("needs the weight") == 3
    assert "and 7 more" in errors


@pytest.mark.parametrize(
    "argument",
    ["tensor<2xf32> {tosagpu.weight = 1}", 'tensor<?xf32> {tosagpu.weight = "b"}'],
)
def test_a_named_argument_needs_a_string_and_a_shape(run, argument):
    save(TENSORS)
    done = run(f"func.func @main(%w: {argument}) {{ return }}", WEIGHTS, status=2)
    assert "must be a string, on a tensor with a static shape" in done.stderr


def test_empty_tensors_leave_no_hole_and_overlap_nothing(run):
    none = np.float32([])
    save({"z": none, "w0": np.float32([1, 2]), "a": none, "c": none})
    run(constants(["2xf32"]), WEIGHTS, "--expected_output=2xf32=1 2")


W0 = framed(entry())[8:]
DAMAGED = {
    "it has only 3 bytes": b"abc",
    "does not start with the length of a header": b"<!doctype html>",
    "cut off: its header claims 4 bytes, and 2 follow": framed(b"{}  ")[:-2],
    "the header is not JSON": framed(b"{\xff}"),
    "not a JSON object": framed([]),
    "nests too deeply": framed(b"[" * 10**6),
    "names 'w0' twice": framed(b'{"w0": %s, "w\\u0030": %s}' % (W0, W0), bytes(8)),
    "names 'dtype' twice": framed(b'{"w0": {"dtype": "I32", %s}' % W0[1:], bytes(8)),
    "'w0' at [0, 8] overlaps 'a' at [0, 8]": framed(
        {"w0": entry(), "a": entry()}, bytes(8)
    ),
    "'a' at [4, 12] overlaps 'w0' at [0, 8]": framed(
        {"w0": entry(), "a": entry("C64", [1], [4, 12])}, bytes(12)
    ),
    "bytes 0 to 4 of the data": framed({"w0": entry(offsets=[4, 12])}, bytes(12)),
    "bytes 8 to 9 of the data belong to no tensor": framed({"w0": entry()}, bytes(9)),
    "bytes 8 to 12 of the data": framed(
        {"w0": entry(), "a": entry(offsets=[12, 20])}, bytes(20)
    ),
}
BAD_ENTRIES = {
    "expected object": 1,
    "missing value at entry.shape": {"dtype": "F32"},
    "expected integer at entry.shape[0]": entry(shape=[0.5]),
    "has a negative extent": entry(shape=[-1, -2]),
    "F32 of shape (3) takes 12 bytes, but its offsets span 8": entry(shape=[3]),
    "takes 2^64 or more bytes": entry(shape=[2**62 + 2]),
    "8 bytes of data, but got [4, 12]": entry(offsets=[4, 12]),
    "but got [-8, 0]": entry(offsets=[-8, 0]),
    "but got [8, 0]": entry(offsets=[8, 0]),
    "but got [0]": entry(offsets=[0]),
}


@pytest.mark.parametrize("message", DAMAGED)
def test_a_damaged_header_is_refused(run, message):
    Path("w.safetensors").write_bytes(DAMAGED[message])
    errors = run(constants(["2xf32"]), WEIGHTS, status=2).stderr
    assert "w.safetensors: " in errors
    assert message in errors


@pytest.mark.parametrize("message", BAD_ENTRIES)
def test_a_damaged_entry_is_named(run, message):
    Path("w.safetensors").write_bytes(framed({"w0": BAD_ENTRIES[message]}, bytes(8)))
    errors = run(constants(["2xf32"]), WEIGHTS, status=2).stderr
    assert "w.safetensors: tensor 'w0': " in errors
    assert message in errors


def test_a_missing_file_is_named(run):
    assert "cannot read w.safetensors" in run(SCALED, WEIGHTS, status=2).stderr
