"""What exporters write beyond TOSA, as the tools show it: ports, state and notes."""

import numpy as np
import pytest

from .graphs import identity
from .processes import output_of
from .safetensors_files import WEIGHTS, save


@pytest.fixture(params=["graph.mlir", "lowered.mlir", "program.tgp"])
def stored(request, binary, compile):
    """Gives the name of a file with the graph, at each stage that users keep."""

    def store(graph, *flags):
        compile(graph, *flags, "-o", "program.tgp")
        opt = binary.with_name("tosagpu-opt")
        output_of(opt, "--tosa-to-kernels", "graph.mlir", "-o", "lowered.mlir")
        return request.param

    return store


DOUBLES = """func.func @main(%n: tensor<2xf32>,
    %x: tensor<2xf64>) -> (tensor<2xf64>, tensor<2xf32>) {
  %y = tosa.add %x, %x : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>
  %z = tosa.abs %y : (tensor<2xf64>) -> tensor<2xf64>
  return %z, %n : tensor<2xf64>, tensor<2xf32>
}"""


def test_f64_gets_one_note_with_its_first_place(run):
    np.save("x.npy", [0.25, -3.0])
    errors = run(DOUBLES, "--input=2xf32=0", "--input=@x.npy").stderr
    notes = [line for line in errors.splitlines() if not line.startswith("device")]
    assert len(notes) == 1
    assert notes[0].startswith("graph.mlir:2:5: note: f64 is computed in f32")


@pytest.mark.parametrize(
    "x", ["2xf64=0.25 -3", "2xf32=0.25 -3", "@x.npy", "2xf64=@x.bin"]
)
def test_f64_ports_take_and_give_f64(run, stored, x):
    np.save("x.npy", [0.25, -3.0])
    np.array([0.25, -3.0]).tofile("x.bin")
    flags = stored(DOUBLES), "--input=2xf32=1", f"--input={x}"
    assert run(None, *flags).stdout == "result[0]: 2xf64=0.5 6\nresult[1]: 2xf32=1 1\n"
    run(None, *flags, "--output=@z.npy", "--output=@n.npy")
    assert (np.load("z.npy").dtype, np.load("n.npy").dtype) == (np.float64, np.float32)
    assert np.load("z.npy").tolist() == [0.5, 6]


def test_an_f64_input_must_fit(run):
    np.save("x.npy", [1.0, 1e300])
    errors = run(DOUBLES, "--input=2xf32=0", "--input=@x.npy", status=2).stderr
    assert "1e+300 at [1] does not fit in f32" in errors


def test_f64_weights(run, binary):
    graph = """!t = tensor<2xf64>
    func.func @main(%a: !t {tosagpu.weight = "a"}) -> !t {
      %b = "tosa.const"() {values = dense_resource<b> : !t} : () -> !t
      %y = tosa.sub %a, %b : (!t, !t) -> !t
      return %y : !t
    }"""
    save({"a": np.array([5.0, 0.5]), "b": np.array([1.0, 2.0])})
    assert "2xf64=4 -1.5" in run(graph, WEIGHTS).stdout
    opt = binary.with_name("tosagpu-opt")
    lowered = output_of(opt, "--tosa-to-kernels", "graph.mlir")
    assert "2xf64=4 -1.5" in run(lowered, WEIGHTS).stdout


PORTS = """!wide = tensor<1x1x1x1x1x1x1x2xf32>
func.func @main(%none: tensor<2x0xi8>, %x: !wide)
    -> (tensor<2x0xi8>, tensor<0xf32>, !wide) {
  %empty = tensor.empty() : tensor<0xf32>
  %y = tosa.abs %x : (!wide) -> !wide
  return %none, %empty, %y : tensor<2x0xi8>, tensor<0xf32>, !wide
}"""


@pytest.mark.parametrize("none", ["2x0xi8=", "2x0xi8=[][]", "random", "@none.npy"])
def test_ports_may_be_empty_or_of_high_rank(run, stored, none):
    np.save("none.npy", np.zeros((2, 0), np.int8))
    flags = stored(PORTS), f"--input={none}", "--input=1x1x1x1x1x1x1x2xf32=-1 2"
    assert run(None, *flags, "--check-guards").stdout.splitlines() == [
        "result[0]: 2x0xi8=",
        "result[1]: 0xf32=",
        "result[2]: 1x1x1x1x1x1x1x2xf32=[[[[[[[1 2]]]]]]]",
    ]
    run(
        None, *flags, "--benchmark", "--profile", *(f"--output=@{n}.npy" for n in "abc")
    )
    assert [np.load(f"{n}.npy").shape for n in "ab"] == [(2, 0), (0,)]


def test_one_value_for_all_of_nothing(run):
    graph = identity("0xf32")
    run(graph, "--input=0xf32=1", "--expected_output=0xf32=")
    assert "expected 0 values" in run(graph, "--input=0xf32=1 2", status=2).stderr


def test_branches_and_loops_carry_empty_tensors(run):
    graph = """!e = tensor<?xf32>
    !t = tensor<2xf32>
    !c = tensor<i1>
    func.func @main(%c: !c, %none: !e, %x: !t) -> (!e, !t) {
      %a:2 = "tosa.cond_if"(%c, %none, %x) ({
      ^bb0(%e: !e, %t: !t):
        %j = tosa.concat %e, %t {axis = 0 : i32} : (!e, !t) -> !t
        %d = tosa.add %j, %j : (!t, !t) -> !t
        tosa.yield %e, %d : !e, !t
      }, {
      ^bb0(%e: !e, %t: !t):
        tosa.yield %none, %t : !e, !t
      }) : (!c, !e, !t) -> (!e, !t)
      %b:3 = "tosa.while_loop"(%a#0, %c, %a#1) ({
      ^bb0(%e: !e, %go: !c, %t: !t):
        tosa.yield %go : !c
      }, {
      ^bb0(%e: !e, %go: !c, %t: !t):
        %stop = tosa.logical_not %go : (!c) -> !c
        %f = tosa.exp %e : (!e) -> !e
        %u = tosa.abs %t : (!t) -> !t
        tosa.yield %f, %stop, %u : !e, !c, !t
      }) : (!e, !c, !t) -> (!e, !c, !t)
      return %b#0, %b#2 : !e, !t
    }"""
    for condition, wanted in (1, "2 6"), (0, "1 -3"):
        inputs = f"--input=i1={condition}", "--input=0xf32=", "--input=2xf32=1 -3"
        assert (
            run(graph, *inputs).stdout
            == f"result[0]: 0xf32=\nresult[1]: 2xf32={wanted}\n"
        )


@pytest.mark.parametrize(
    ("rows", "wanted"), [(0, "0x2xf32="), (1, "0x2xf32="), (2, "1x2xf32=[7 7]")]
)
def test_shapes_that_are_computed_may_be_empty(run, rows, wanted):
    """All rows but the first, by way of their count."""
    graph = """func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %rows = tensor.dim %x, %zero : tensor<?x2xf32>
      %first = arith.minsi %one, %rows : index
      %rest = arith.subi %rows, %first : index
      %s = tensor.extract_slice %x[%first, 0] [%rest, 2] [1, 1]
          : tensor<?x2xf32> to tensor<?x2xf32>
      %n = tosa.dim %s {axis = 0 : i32} : (tensor<?x2xf32>) -> !tosa.shape<1>
      %two = tosa.const_shape {values = dense<2> : tensor<1xindex>}
          : () -> !tosa.shape<1>
      %shape = tosa.concat_shape %n, %two
          : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
      %flat = tensor.collapse_shape %s [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
      %y = tosa.reshape %flat, %shape
          : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
      return %y : tensor<?x2xf32>
    }"""
    assert run(graph, f"--input={rows}x2xf32=7").stdout == f"result[0]: {wanted}\n"


@pytest.mark.parametrize(
    ("operation", "shape", "message"),
    [
        (
            "tosa.argmax %x {axis = 0 : i32} : (!x) -> !y",
            "0",
            "its result is not defined",
        ),
        ("tosa.argmax %x {axis = 1 : i32} : (!x) -> !y", "0", "axis"),
        (
            "tosa.add %x, %three : (!x, tensor<3xi32>) -> !y",
            "0",
            "broadcast-compatible|equal or 1",
        ),
    ],
)
def test_an_empty_tensor_is_still_checked(run, operation, shape, message):
    graph = f"""!x = tensor<*xi32>
    !y = tensor<*xi32>
    func.func @main(%x: !x) -> !y {{
      %three = arith.constant dense<1> : tensor<3xi32>
      %y = {operation}
      return %y : !y
    }}"""
    errors = run(graph, f"--input={shape}xi32=", status=2).stderr
    assert "graph.mlir:5:" in errors
    assert any(part in errors for part in message.split("|"))


def test_tosa_itself_has_no_extent_of_zero(run):
    graph = """func.func @main(%x: tensor<0xf32>) -> tensor<0xf32> {
      %y = tosa.abs %x : (tensor<0xf32>) -> tensor<0xf32>
      return %y : tensor<0xf32>
    }"""
    assert "'tosa.abs' op operand #0" in run(graph, "--input=0xf32=", status=2).stderr


GLOBALS = """!t = tensor<2xf32>
ml_program.global private mutable @seed(dense<0> : tensor<i64>) : tensor<i64>
ml_program.global private mutable @total(dense<[10.0, 20.0]> : !t) : !t
ml_program.global private mutable @last : !t
ml_program.global private @step(STEP) : !t
func.func private @advance() -> !t {
  %total = ml_program.global_load @total : !t
  %step = ml_program.global_load_const @step : !t
  %next = arith.addf %total, %step : !t
  ml_program.global_store @total = %next : !t
  return %next : !t
}
func.func @main() -> (!t, !t) {
  %last = ml_program.global_load @last : !t
  %first = call @advance() : () -> !t
  %second = call @advance() : () -> !t
  ml_program.global_store @last = %first : !t
  return %last, %second : !t, !t
}"""


@pytest.mark.parametrize(
    "step", ["dense<[1.0, 2.0]> : !t", "dense_resource<step> : !t"]
)
@pytest.mark.parametrize(
    ("runs", "wanted"), [(1, ("0 0", "12 24")), (3, ("13 26", "16 32"))]
)
def test_globals(run, step, runs, wanted):
    save({"step": np.float32([1, 2])})
    expected = [f"--expected_output=2xf32={each}" for each in wanted]
    run(GLOBALS.replace("STEP", step), WEIGHTS, f"--runs={runs}", *expected)


def test_an_external_global_has_no_value(run):
    errors = run(GLOBALS.replace("STEP", "#ml_program.extern<!t>"), status=3).stderr
    assert "graph.mlir:5:1: error: 'ml_program.global' op needs a value" in errors


def test_a_program_may_be_compiled_for_an_empty_input(run, compile):
    compile(identity("?x2xf32"), "--shape=0x2", "-o", "p.tgp")
    assert run(None, "p.tgp", "--input=0x2xf32=").stdout == "result[0]: 0x2xf32=\n"


def test_a_constant_global_is_stored_once(compile):
    data = np.arange(2**14, dtype=np.float32).tobytes()
    loads = "".join(
        f"%w{i} = ml_program.global_load_const @w : !t\n"
        f"%x{i + 1} = arith.mulf %x{i}, %w{i} : !t\n"
        for i in range(4)
    )
    graph = f"""!t = tensor<{2**14}xf32>
    ml_program.global private @w(dense<"0x{data.hex()}"> : !t) : !t
    func.func @main(%x0: !t) -> !t {{ {loads} return %x4 : !t }}"""
    assert compile(graph, "-o", "-", errors=None).stdout.count(data) == 1


QUANTISED = "tensor<1x1x1x!quant.uniform<i8:f32, 0.5>>"


@pytest.mark.parametrize(
    ("kind", "operation", "message"),
    [
        (
            QUANTISED,
            "tosa.matmul %x, %x, %z, %z : (!t, !t, !z, !z) -> !t",
            "on the scale",
        ),
        ("tensor<2xi128>", "math.ctpop %x : !t", "no kernels for 'i128'"),
        ("tensor<2xi4>", "arith.muli %x, %x : !t", "no kernel for it"),
    ],
)
def test_types_that_no_rewrite_suits(compile, kind, operation, message):
    graph = f"""!t = {kind}
    !z = tensor<1xi8>
    func.func @main(%x: !t) -> !t {{
      %z = "tosa.const"() {{values = dense<0> : !z}} : () -> !z
      %y = {operation}
      return %y : !t
    }}"""
    assert message in compile(graph, "-o", "p.tgp", status=3).stderr
