"""How block-scaled tensors enter and leave tosa-run."""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from .safetensors_files import WEIGHTS, entry, framed

LAYER = """\
func.func @main(%x: tensor<?x?xf32>,
    %w: tensor<1x8xi8> {tosagpu.weight = "up.weight"},
    %s: tensor<1x1xf8E4M3FN> {tosagpu.weight = "up.weight_scale"},
    %t: tensor<1xf32> {tosagpu.weight = "up.weight_scale_2"}) -> tensor<?x?xf32> {
  %y = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu",
      operator_name = "nvfp4_matmul", implementation_attrs = "activation=none"}
      : (tensor<?x?xf32>, tensor<1x8xi8>, tensor<1x1xf8E4M3FN>, tensor<1xf32>)
      -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
"""
MICROSCALED = """\
!b = tensor<1x1x32xf4E2M1FN>
!s = tensor<1x1x1xf8E8M0FNU>
func.func @main(%a: !b, %s: !s, %b: !b {tosagpu.weight = "b"},
                %t: !s {tosagpu.weight = "t"}) -> tensor<1x1x1xf32> {
  %y = tosa.matmul_t_block_scaled %a, %s, %b, %t {block_size = BLOCK_SIZE_32}
      : (!b, !s, !b, !s) -> tensor<1x1x1xf32>
  return %y : tensor<1x1x1xf32>
}
"""
# 0.5 in the first low nibble, and -6 in the high one.
PAIR = b"\xf1"
FORMATS = {
    "f4E2M1FN": (ml_dtypes.float4_e2m1fn, 16),
    "f6E2M3FN": (ml_dtypes.float6_e2m3fn, 64),
    "f6E3M2FN": (ml_dtypes.float6_e3m2fn, 64),
    "f8E8M0FNU": (ml_dtypes.float8_e8m0fnu, 256),
}


def save(**tensors):
    header, data = {}, b""
    for name, (dtype, shape, contents) in tensors.items():
        header[name] = entry(dtype, shape, [len(data), len(data) + len(contents)])
        data += contents
    Path("w.safetensors").write_bytes(framed(header, data))


def save_layer():
    tensors = {
        "up.weight": ("U8", [1, 8], PAIR + bytes(7)),
        "up.weight_scale": ("F8_E4M3", [1, 1], b"\x44"),  # 3
        "up.weight_scale_2": ("F32", [], np.float32(0.25).tobytes()),
    }
    save(**tensors)


def identity(type_):
    return f"func.func @main(%x: {type_}) -> {type_} {{ return %x : {type_} }}"


def test_a_checkpoint_loads_as_it_is(run):
    save_layer()
    x = "--input=1x16xf32=100 1" + " 7" * 14
    run(LAYER, WEIGHTS, x, f"--expected_output=1x1xf32={(50 - 6) * 3 * 0.25}")


@pytest.mark.parametrize(
    ("graph", "k", "complaint"),
    [
        (LAYER, 24, "the last axis of x to be a multiple of 16"),
        (LAYER, 32, "expects packed to have shape [1, 16], but got [1, 8]"),
        (LAYER.replace("=none", "=gelu"), 16, "but got 'activation=gelu'"),
    ],
    ids=["block", "shape", "activation"],
)
def test_faults_name_the_operand(run, graph, k, complaint):
    save_layer()
    assert complaint in run(graph, WEIGHTS, f"--input=1x{k}xf32=1", status=2).stderr


@pytest.mark.parametrize(
    ("b", "scale_type"),
    [
        (("F4", [1, 1, 32], PAIR + bytes(15)), "F8_E8M0"),
        (("U8", [1, 1, 16], PAIR + bytes(15)), "U8"),
        (("U8", [1, 1, 32], b"\x01\x0f" + bytes(30)), "U8"),
    ],
    ids=["f4", "pairs", "bytes"],
)
def test_fp4_weights_stay_packed(run, b, scale_type):
    save(b=b, t=(scale_type, [1, 1, 1], bytes([127 + 3])))
    inputs = "--input=1x1x32xf4E2M1FN=4 1" + " 3" * 30, "--input=1x1x1xf8E8M0FNU=0.5"
    expected = f"--expected_output=1x1x1xf32={(2 - 6) * 8 * 0.5}"
    run(MICROSCALED, WEIGHTS, *inputs, expected, "--report=r.json")
    (dispatch,) = json.loads(Path("r.json").read_text())["dispatches"]
    assert "packed" in dispatch["key"]


@pytest.mark.parametrize("name", FORMATS)
def test_every_code_in_files_and_text(run, name):
    dtype, count = FORMATS[name]
    array = np.arange(count, dtype=np.uint8).view(dtype)
    np.save("typed.npy", array)
    np.save("wide.npy", array.astype(np.float64))
    graph = identity(f"tensor<{count}x{name}>")
    printed = run(graph, "--input=@typed.npy", "--output=-").stdout.strip()
    numbers = np.float32(printed.split("=")[-1].split())
    np.testing.assert_array_equal(numbers, array.astype(np.float32))
    for value in "@wide.npy", printed.split(": ")[-1]:
        run(graph, f"--input={value}", "--output=@out.npy")
        assert np.load("out.npy").tobytes() == array.tobytes()


def test_mxint8_counts_64ths(run):
    graph = identity("tensor<3x!tosa.mxint8>")
    run(graph, "--input=3xmxint8=-2 0.015625 1.5", "--output=@out.npy")
    assert np.load("out.npy").tolist() == [-128, 1, 96]
    run(graph, "--input=@out.npy", "--expected_output=3xmxint8=-2 0.015625 1.5")


@pytest.mark.parametrize(
    ("name", "value"),
    [("f4E2M1FN", 7), ("f6E2M3FN", "nan"), ("f8E8M0FNU", -1), ("!tosa.mxint8", 2)],
)
def test_what_a_format_lacks_is_refused(run, name, value):
    flag = f"--input=1x{name.removeprefix('!tosa.')}={value}"
    assert "does not fit" in run(identity(f"tensor<1x{name}>"), flag, status=2).stderr


def test_a_branch_passes_blocks_on(run):
    graph = """\
    !t = tensor<2x!tosa.mxint8>
    func.func @main(%c: tensor<i1>, %x: !t) -> !t {
      %k = "tosa.const"() {values = dense<"0x60F0"> : !t} : () -> !t
      %y = tosa.cond_if %c : tensor<i1> -> !t {
        tosa.yield %x : !t
      } else {
        tosa.yield %k : !t
      }
      return %y : !t
    }"""
    run(graph, "--input=i1=0", "--input=random", "--expected_output=2xmxint8=1.5 -0.25")
