"""MLIR files as exporters and other versions of LLVM write them."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from .graphs import identity


def function(body, argument="2x2xf32", result="2x2xf32"):
    """`body` computes %y, of type !r, from %x, of type !a."""
    return (
        f"!a = tensor<{argument}>\n!r = tensor<{result}>\n"
        f"func.func @main(%x: !a) -> !r {{\n{body}\nreturn %y : !r\n}}\n"
    )


@pytest.mark.parametrize(
    "operation",
    [
        "tosa.reduce_max %x {axis = 1 : i32, nan_mode = IGNORE}",
        'tosa.reduce_max %x {axis = 1 : i32, nan_mode = "IGNORE"}',
        '"tosa.reduce_max"(%x) <{axis = 1 : i32, nan_mode = "IGNORE"}>',
        "tosa.reduce_max %x axis(1) nan_mode<IGNORE>",
        'tosa.reduce_max %x axis(1)\n nan_mode<IGNORE> {tf.name = "a\\"}"}',
    ],
)
def test_every_spelling_of_tosa_1_runs(run, operation):
    graph = function(f"%y = {operation} : (!a) -> !r", result="2x1xf32")
    done = run(graph, "--input=2x2xf32=1 nan 4 3")
    assert "2x1xf32=[1][4]" in done.stdout


def test_newer_constants_and_arrays_run(run):
    graph = function("""
      %c = tosa.const values(dense<[[1.0, 2.0], [3.0, 4.0]]> : !a) : () -> !a
      %t = tosa.transpose %c perms([1, 0]) : (!a) -> !a
      %s = tosa.add %t, %x : (!a, !a) -> !a
      %y = tosa.clamp %s min_val(0.0 : f32) max_val(13.5 : f32) : (!a) -> !r""")
    assert "[11 13][12 13.5]" in run(graph, "--input=2x2xf32=10").stdout


def test_upgrading_the_syntax_keeps_the_lines_of_errors(run):
    graph = function(
        "%t = tosa.transpose %x\nperms([1,\n0]) : (!a) -> !a\n"
        "%y = tosa.identity %t : (!a) -> !r",
        result="3x3xf32",
    )
    assert "graph.mlir:7:6: error" in run(graph, status=2).stderr


@pytest.mark.parametrize(
    ("operation", "value"),
    [
        ("tosa.cast %x {input_unsigned = true}", "255"),
        ("tosa.cast %x input_unsigned(true)", "255"),
        ('"tosa.cast"(%x) <{input_unsigned = true}> {tf.id = 1}', "255"),
        ('"tosa.cast"(%x) <{input_unsigned = false}>', "-1"),
    ],
)
def test_input_unsigned_is_obeyed(run, operation, value):
    graph = function(f"%y = {operation} : (!a) -> !r", "1xi8", "1xf32")
    assert f"1xf32={value}\n" in run(graph, "--input=1xi8=-1").stdout


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        ('"tosa.reverse"(%x) <{axis = 0 : i32, twice}>', "unknown attribute 'twice'"),
        ("tosa.reverse %x axis(0) twice(true)", "unknown attribute 'twice'"),
        ("tosa.reshape %x {new_shape = array<i64: 2, 2>}", "belongs to TOSA 0.x"),
        ("tosa.reduce_prod %x {axis = 0 : i32}", "belongs to TOSA 0.x"),
        ("tosa.argmin %x axis(0)", "belongs to a newer TOSA"),
        ("stablehlo.sqrt %x", "'stablehlo.sqrt'"),
        ('"stablehlo.sqrt"(%x)', "'stablehlo.sqrt'"),
    ],
)
def test_what_tosa_1_lacks_is_refused_by_name(run, operation, message):
    graph = function(f"%y = {operation} : (!a) -> !r")
    errors = run(graph, "--input=random", status=3).stderr
    assert "graph.mlir:4:" in errors
    assert message in errors


def test_windows_text_and_foreign_attributes_are_harmless(run):
    text = """module attributes {tfl.metadata = {a = "tosa.div"}, tosa.v = 1} {
      // tosa.fully_connected
      func.func @main(%x: tensor<f32> {tf.path = ["x"]}) -> tensor<f32>
          attributes {llvm.linkage = #llvm.linkage<external>} {
        return %x : tensor<f32> loc("tosa.div"("model.py":1:1))
      }
    }"""
    Path("bom.mlir").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "f32=7" in run(None, "bom.mlir", "--input=f32=7").stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x1c\0\0\0TFL3\0\0", "tosa-converter-for-tflite"),
        (identity("f32").encode("utf-16"), "UTF-16"),
        (b"\x7fELF\0\0", "neither MLIR text"),
        (b"ML\xefR", "not valid MLIR bytecode"),
        (b"", "the file is empty"),
        (b"module { module { %s } }" % identity("f32").encode(), "nested module"),
    ],
)
def test_other_formats_are_named(run, content, message):
    Path("model").write_bytes(content)
    assert message in run(None, "model", status=2).stderr


def to_bytecode(binary, graph):
    command = [binary.with_name("tosagpu-opt"), "--emit-bytecode"]
    return subprocess.check_output(command, input=graph.encode())


def test_bytecode(run, binary):
    graph = function("%y = tosa.maximum %x, %x {nan_mode = IGNORE} : (!a, !a) -> !r")
    bytecode = to_bytecode(binary, graph)
    Path("model.mlirbc").write_bytes(bytecode)
    assert "[3 3][3 3]" in run(None, "model.mlirbc", "--input=2x2xf32=3").stdout

    mode = b"#tosa.nan_mode<IGNORE>"
    older = bytecode.replace(mode, b'"IGNORE"'.rjust(len(mode)))
    Path("older.mlirbc").write_bytes(older.replace(b"MLIR22", b"MLIR21"))
    assert "from MLIR 21" in run(None, "older.mlirbc", status=3).stderr

    bytecode = to_bytecode(binary, function("%y = tosa.sub %x, %x : (!a, !a) -> !r"))
    Path("renamed.mlirbc").write_bytes(bytecode.replace(b"sub\0", b"div\0"))
    assert "belongs to TOSA 0.x" in run(None, "renamed.mlirbc", status=3).stderr


def test_one_run_lists_all_that_the_verifier_finds(run):
    graph = function(
        """
      %a = tosa.reverse %x {axis = 2 : i32} : (!a) -> !a
      %y = tosa.abs %a : (!a) -> tensor<2x2xf16>""",
        result="2x2xf16",
    )
    errors = run(graph, status=2).stderr
    assert "'tosa.reverse' op" in errors
    assert "'tosa.abs' op" in errors


@pytest.mark.parametrize("extent", [0, 2**32])
@pytest.mark.parametrize("argument", ["4xf32", "?xf32"])
def test_a_reshape_that_would_crash_the_verifier(run, extent, argument):
    body = f"""
      %s = tosa.const_shape values(dense<[{extent}, {extent}, -1]> : tensor<3xindex>)
          : () -> !tosa.shape<3>
      %y = tosa.reshape %x, %s : (!a, !tosa.shape<3>) -> !r"""
    done = run(function(body, argument, "?x?x?xf32"), "--input=4xf32=1", status=2)
    assert "expects positive extents" in done.stderr


def test_invalid_outweighs_unsupported(run):
    large = "%c = arith.constant dense<1.0> : tensor<1073741824xf32>\n"
    run(function(large + "%y = tosa.erf %x : (!a) -> !r"), status=3)
    run(function(large + "%y = tosa.clz %x : (!a) -> !r"), status=2)


RANK_7 = "tensor<2x2x2x2x2x2x2xf32>"
QUANTISED = "tensor<2x2x!quant.uniform<i8:f32, 0.5>>"
# Each computes %u, of type !a.
UNSUPPORTED = {
    "'math.sincos'": "%u, %v = math.sincos %x : !a",
    "neither dense": '%u = "tosa.const"() {values = sparse<[[0, 1]], 2.0> : !a} '
    ": () -> !a",
    "rank 6": f"""%e = tensor.empty() : {RANK_7}
      %o = tensor.empty() : tensor<2x1x2x1x2x1x2xf32>
      %r = tosa.add %e, %o : ({RANK_7}, tensor<2x1x2x1x2x1x2xf32>) -> {RANK_7}
      %u = tosa.abs %x : (!a) -> !a""",
    "recursively": "%u = func.call @main(%x) : (!a) -> !a",
    "on the scale": f"""%q = tensor.empty() : {QUANTISED}
      %u = quant.dcast %q : {QUANTISED} to !a""",
    "unknown attribute": "%u = tosa.abs %x {twice} : (!a) -> !a",
}


@pytest.mark.parametrize("message", UNSUPPORTED)
def test_one_run_lists_all_that_is_unsupported(run, message):
    body = """
      %d = tosa.cast %u : (!a) -> tensor<2x2xf80>
      %y = tosa.custom %u {domain_name = "acme", operator_name = "magic",
                           implementation_attrs = ""} : (!a) -> !r"""
    graph = function(UNSUPPORTED[message] + body)
    errors = run(graph, "--input=random", status=3).stderr
    for part in message, "no kernels for 'f80'", "'magic'":
        assert part in errors
    assert errors.count("error:") == 4, "three findings and their sum"


@pytest.mark.parametrize("message", UNSUPPORTED)
def test_nothing_unsupported_hides_a_fault(run, message):
    body = """
      %s = tosa.const_shape values(dense<2> : tensor<2xindex>) : () -> !tosa.shape<2>
      %y = tosa.slice %u, %s, %s : (!a, !tosa.shape<2>, !tosa.shape<2>) -> !r"""
    errors = run(function(UNSUPPORTED[message] + body), status=2).stderr
    assert message in errors
    assert "'tosa.slice' op" in errors


def test_a_zero_point_may_be_a_resource(run):
    graph = function("""
      %z = "tosa.const"() {values = dense_resource<z> : tensor<1xf32>}
          : () -> tensor<1xf32>
      %y = tosa.negate %x, %z, %z : (!a, tensor<1xf32>, tensor<1xf32>) -> !r""")
    graph += '{-# dialect_resources: {builtin: {z: "0x0400000000000000"}} #-}'
    assert "[-2 -2][-2 -2]" in run(graph, "--input=2x2xf32=2").stdout


def test_faults_in_other_functions_do_not_count(run):
    other = function("%y = tosa.clz %x : (!a) -> !r").replace("@main", "@other")
    run(other + identity("f32"), "--input=random")
    run(other + identity("f32"), "--function=other", status=2)


DYNAMIC = """\
func.func @main(%a: tensor<?x2xf32>, %b: tensor<*xf32>) -> tensor<?x?xf32> {
  %y = tosa.add %a, %b : (tensor<?x2xf32>, tensor<*xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
"""


@pytest.mark.parametrize("rows", [1, 5])
def test_dynamic_dimensions_come_from_the_inputs(run, rows):
    a = np.arange(2 * rows, dtype=np.float32).reshape(rows, 2)
    np.save("a.npy", a)
    run(DYNAMIC, "--input=@a.npy", "--input=1x2xf32=10 20", "--output=@y.npy")
    np.testing.assert_array_equal(np.load("y.npy"), a + np.float32([10, 20]))


def test_a_flatten_may_compute_its_extent(run):
    body = """
      %zero = arith.constant 0 : index
      %two = arith.constant 2 : index
      %rows = tensor.dim %x, %zero : !a
      %all = arith.muli %rows, %two : index
      %s = tensor.from_elements %all : tensor<1xindex>
      %y = tensor.reshape %x(%s) : (!a, tensor<1xindex>) -> !r"""
    done = run(function(body, "?x2xf32", "?xf32"), "--input=3x2xf32=1 2 3 4 5 6")
    assert "6xf32=1 2 3 4 5 6" in done.stdout


def test_a_foreign_operation_is_not_blamed_on_its_dynamic_shape(run):
    graph = function('%y = "acme.blur"(%x) : (!a) -> !r', "?xf32", "?xf32")
    assert "is not TOSA" in run(graph, "--input=2xf32=1", status=3).stderr


def test_a_dynamic_input_may_be_a_pipe_or_random(run):
    np.save("a.npy", np.ones((3, 2), np.float32))
    flags = "--input=@/dev/stdin", "--input=1x1xf32=random"
    done = run(DYNAMIC, *flags, input=Path("a.npy").read_bytes(), errors=None)
    assert b"3x2xf32=" in done.stdout


@pytest.mark.parametrize(
    ("inputs", "status", "message"),
    [
        (["3x3xf32=1", "f32=1"], 2, "tensor<?x2xf32>: its input has shape (3, 3)"),
        (["3x2xf32=1", "4x2xf32=1"], 2, "graph.mlir:2:8: error"),
        (["0x2xf32=1", "3x2xf32=1"], 2, "extents are equal or 1"),
        (["random", "random"], 2, "its shape comes from its input"),
        (["3x2xf32=1"], 2, "argument 1"),
        (["4000000000x2xf32=1", "1x2xf32=1"], 3, "smaller than 2 GiB"),
    ],
)
def test_inputs_that_do_not_bind(run, inputs, status, message):
    flags = [f"--input={value}" for value in inputs]
    assert message in run(DYNAMIC, *flags, status=status).stderr
