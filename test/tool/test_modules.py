"""Several functions and shapes in one file, and what they share."""

import json
import os
import shutil
import struct
from ctypes import byref, c_void_p
from pathlib import Path

import numpy as np
import pytest

from .library import Library
from .places import HOPPER, KNOWN_FRAGMENTS, LARGE_GPU, VERSION_4
from .processes import output_of
from .safetensors_files import WEIGHTS, save

OUTPUT = "-o", "p.tgp"
SOURCE = (VERSION_4 / "source.mlir").read_text()
ALL = "--function=add", "--shape=1x1x96", "--function=add", "--shape=1x2x96"
ALL += ("--function=accumulate",)
W = np.arange(96, dtype=np.int32).reshape(1, 1, 96)


def report(compile, graph, *flags):
    return json.loads(compile(graph, *OUTPUT, "--report=-", *flags).stdout)


def check_functions(run, file):
    for rows in 1, 2:
        flags = "--function=add", f"--input=1x{rows}x96xi32=5", "--output=@y.npy"
        run(None, file, *flags)
        np.testing.assert_array_equal(np.load("y.npy"), W.repeat(rows, 1) + 5)
    done = run(None, file, "--function=accumulate", "--runs=2")
    assert f"=[[{96 + 2 * W.sum()}]]" in done.stdout


def test_one_file_holds_functions_and_shapes_and_their_weights_once(run, compile):
    save({"w": W})
    described = report(compile, SOURCE, WEIGHTS, *ALL)
    assert [f["function"] for f in described["functions"]] == ["add"] * 2 + [
        "accumulate"
    ]
    assert Path("p.tgp").read_bytes().count(W.tobytes()) == 1
    check_functions(run, "p.tgp")

    compile(None, "p.tgp", "-o", "q.tgp", "--function=")
    assert Path("q.tgp").read_bytes() == Path("p.tgp").read_bytes()
    compile(None, "p.tgp", "-o", "q.tgp", "--function=add(1x2x96xi32)")
    assert struct.unpack_from("<I", Path("q.tgp").read_bytes(), 8) == (1,)


@pytest.mark.parametrize("name", ["program.tgp", "external.tgp"])
def test_files_of_version_4_still_run(run, name):
    check_functions(run, VERSION_4 / name)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], r"add(1x1x96xi32); add(1x2x96xi32); accumulate()"),
        (["--function=sub"], "no function 'sub'; this program has add(1x1x96xi32);"),
        (["--function=add", "--input=random"], "do not tell which function"),
        (["--function=add", "--input=1x3x96xi32=1"], "give them the shapes of one"),
    ],
)
def test_tosa_run_needs_to_know_which_function(run, flags, message):
    assert message in run(None, VERSION_4 / "program.tgp", *flags, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([*ALL, "--function=accumulate"], "accumulate() is asked for twice"),
        ([*ALL, "--function=add"], "@add: argument 0, a tensor<1x?x96xi32>: there is"),
        ([*ALL, "--function=sub"], "no function 'sub'"),
        ([*ALL, "--external-weights", "-o", "-"], "-o must name a file"),
    ],
)
def test_wrong_requests_are_refused(compile, flags, message):
    save({"w": W})
    output = () if "-o" in flags else OUTPUT
    assert message in compile(SOURCE, WEIGHTS, *output, *flags, status=2).stderr


SHAPES = "".join(
    f"""func.func @double_{n}(%x: tensor<{n}xi32>) -> tensor<{n}xi32>
        attributes {{tosagpu.name = "double"}} {{
      %y = tosa.add %x, %x : (tensor<{n}xi32>, tensor<{n}xi32>) -> tensor<{n}xi32>
      return %y : tensor<{n}xi32>
    }}
    """
    for n in (2, 3)
)


def test_a_lowered_module_holds_a_function_at_several_shapes(binary, run, compile):
    opt = binary.with_name("tosagpu-opt")
    Path("low.mlir").write_text(output_of(opt, "--tosa-to-kernels", input=SHAPES))
    compile(None, "low.mlir", *OUTPUT)
    Path("source.mlir").write_text(SHAPES)
    for file in "source.mlir", "low.mlir", "p.tgp":
        assert "=2 4\n" in run(None, file, "--input=2xi32=1 2").stdout
        assert "=6 6 6\n" in run(None, file, "--input=3xi32=3").stdout


def test_a_function_may_call_another_that_is_compiled_too(run, compile):
    graph = """!t = tensor<?xi32>
    func.func @twice(%x: !t) -> !t {
      %y = tosa.add %x, %x : (!t, !t) -> !t
      return %y : !t
    }
    func.func @main(%x: !t) -> !t {
      %y = call @twice(%x) : (!t) -> !t
      %z = call @twice(%y) : (!t) -> !t
      return %z : !t
    }"""
    flags = "--function=twice", "--shape=2", "--function=main", "--shape=3"
    compile(graph, *OUTPUT, *flags)
    assert "=4 4 4\n" in run(None, "p.tgp", "--input=3xi32=1").stdout
    assert "=2 2\n" in run(None, "p.tgp", "--function=twice", "--input=2xi32=1").stdout


STATE = {
    "variable": (
        "tosa.variable @v = dense<1> : !t",
        "tosa.variable_write @v, %x : !t",
        "tosa.variable_read @v : !t",
    ),
    "global": (
        "ml_program.global private mutable @v(dense<1> : !t) : !t",
        "ml_program.global_store @v = %x : !t",
        "ml_program.global_load @v : !t",
    ),
}


@pytest.mark.uninstrumented("Python cannot load the library")
@pytest.mark.parametrize("kind", STATE)
def test_functions_that_were_compiled_apart_share_a_variable(build, compile, kind):
    declare, write, read = STATE[kind]
    for name, function in {
        "set": f"@set(%x: !t) {{ {write}\n return }}",
        "get": f"@get() -> !t {{ %v = {read}\n return %v : !t }}",
    }.items():
        graph = f"!t = tensor<2xi32>\n{declare}\nfunc.func {function}"
        compile(graph, "-o", f"{name}.tgp")

    api = Library(build)
    device = api.make("DeviceOpen", None)
    program = api.make("ProgramLoad", device, b"set.tgp")
    api.call("ProgramAdd", program, b"get.tgp")
    x, y = (api.make("BufferCreate", device, 8) for _ in range(2))
    api.call("BufferWrite", x, 0, np.int32([5, 6]), 8)
    api.run(program, [x], [])
    get = api.make("ProgramFind", program, b"get")
    api.call("ProgramEnqueue", program, get, None, 0, byref(c_void_p(y.value)), 1, None)
    api.call("BufferRead", y, 0, got := np.zeros(2, np.int32), 8)
    assert got.tolist() == [5, 6]
    for name, handle in ("Buffer", x), ("Buffer", y), ("Program", program):
        api.call(f"{name}Free", handle)
    api.call("DeviceFree", device)


def linear_layers(element, layers, width, transposed):
    """A chain of matmuls on any number of rows."""
    x, w = f"tensor<1x?x{width}x{element}>", f"tensor<1x{width}x{width}x{element}>"
    z = f"tensor<1x{element}>"
    body = f'%z = "tosa.const"() {{values = dense<0.0> : {z}}} : () -> {z}\n'
    for i in range(layers):
        body += f'%w{i} = "tosa.const"() {{values = dense_resource<w{i}> : {w}}}'
        body += f" : () -> {w}\n"
        perms = "0, 2, 1" if transposed else "0, 1, 2"
        body += f"%t{i} = tosa.transpose %w{i} {{perms = array<i32: {perms}>}}"
        body += f" : ({w}) -> {w}\n%x{i + 1} = tosa.matmul %x{i}, %t{i}, %z, %z"
        body += f" : ({x}, {w}, {z}, {z}) -> {x}\n"
    return f"func.func @main(%x0: {x}) -> {x} {{\n{body}return %x{layers} : {x}\n}}"


@pytest.mark.parametrize(
    "card", ["baseline", LARGE_GPU, KNOWN_FRAGMENTS, "sm_80", HOPPER]
)
@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize(("element", "dtype"), [("f16", "f2"), ("f32", "f4")])
def test_prefill_and_decode_hold_their_weights_once(
    compile, card, transposed, element, dtype
):
    rng = np.random.default_rng(0)
    weights = {f"w{i}": rng.random((1, 768, 768)).astype(dtype) for i in range(4)}
    save(weights)
    flags = [f"--target={card}", WEIGHTS]
    for rows in 1, 4, 1024:
        flags += ["--function=main", f"--shape=1x{rows}x768"]
    described = report(compile, linear_layers(element, 4, 768, transposed), *flags)
    size = sum(weight.nbytes for weight in weights.values())
    assert size <= described["device_bytes"] <= 1.1 * size + described["arena_bytes"]
    assert Path("p.tgp").stat().st_size < size + 1_000_000


def test_packed_weights_take_the_place_of_the_originals(compile):
    weights = {f"w{i}": np.full((1, 768, 768), i, "f2") for i in range(4)}
    save(weights)
    flags = f"--target={KNOWN_FRAGMENTS}", WEIGHTS, "--shape=1x1024x768"
    described = report(compile, linear_layers("f16", 4, 768, True), *flags)
    assert "rhs_fragments" in json.dumps(described)
    size = sum(weight.nbytes for weight in weights.values())
    assert described["device_bytes"] <= 1.1 * size + described["arena_bytes"]


def test_a_weight_that_only_the_setup_reads_is_not_kept(run):
    graph = """!wide = tensor<1000x1000xf32>
    !t = tensor<1000x1000xf16>
    func.func @main(%w: !wide {tosagpu.weight = "w"}) -> !t {
      %narrow = tosa.cast %w : (!wide) -> !t
      return %narrow : !t
    }"""
    w = np.random.default_rng(0).random((1000, 1000), np.float32)
    save({"w": w})
    run(graph, WEIGHTS, "--output=@y.npy", "--report=r.json")
    np.testing.assert_array_equal(np.load("y.npy"), w.astype(np.float16))
    held = json.loads(Path("r.json").read_text())["device_bytes"]
    assert 2_000_000 <= held < 2_001_000


def test_weights_stay_in_their_files_and_move_with_the_program(run, compile):
    Path("model/weights").mkdir(parents=True)
    save({"w": W}, "blob")
    # As in a hub's cache.
    Path("model/weights/w.safetensors").symlink_to("../../blob")
    flags = "--weights=model/weights", "--external-weights", "-o", "model/p.tgp"
    compile(SOURCE, *ALL, *flags)
    file = Path("model/p.tgp").read_bytes()
    assert W.tobytes() not in file
    assert os.getcwd().encode() not in file

    shutil.copytree("model", "moved")
    shutil.rmtree("model")
    check_functions(run, "moved/p.tgp")
    compile(None, "moved/p.tgp", *OUTPUT)
    weights = Path("moved/weights/w.safetensors")
    assert "replace" in compile(None, "moved/p.tgp", "-o", weights, status=2).stderr

    def refusal():
        return run(None, "moved/p.tgp", "--function=accumulate", status=2).stderr

    save({"w": W + 1}, weights)
    assert "weights/w.safetensors has changed" in refusal()
    weights.unlink()
    assert "moved/weights/w.safetensors: No such file" in refusal()
    os.mkfifo(weights)
    assert "no regular file" in refusal()
    check_functions(run, "p.tgp")


def test_ports_keep_their_names_and_scales(binary, compile):
    graph = """!q = tensor<2x!quant.uniform<i8:f32, 0.5:-3>>
    !each = tensor<1x2x!quant.uniform<i8:f32:1, {0.25:1, 2.0:4}>>
    !w = tensor<2xf32>
    func.func @main(%w: !w {tosagpu.weight = "w"}, %a: !q,
                    %b: !each {tf_saved_model.index_path = ["é \\22"]})
        -> (!each, !w {ml_program.identifier = "same"})
        attributes {tf.entry_function = {inputs = "w,a:0,b:0", outputs = "y,z"}} {
      return %b, %w : !each, !w
    }"""
    save({"w": np.float32([1, 2])})
    each = {"type": "i8", "shape": [1, 2], "quantized_axis": 1}
    each |= {"scales": [0.25, 2], "zero_points": [1, 4]}
    whole = {"type": "i8", "shape": [2], "scales": [0.5], "zero_points": [-3]}
    compile(graph, WEIGHTS, "-o", "stored.tgp")
    opt = binary.with_name("tosagpu-opt")
    Path("low.mlir").write_text(output_of(opt, "--tosa-to-kernels", input=graph))
    for source in ["stored.tgp"], ["low.mlir", WEIGHTS]:
        described = report(compile, None, *source)
        assert described["arguments"] == [
            whole | {"name": "a:0"},
            each | {"name": 'é "'},
        ]
        assert described["results"] == [
            each | {"name": "y"},
            {"name": "same", "type": "f32", "shape": [2]},
        ]
