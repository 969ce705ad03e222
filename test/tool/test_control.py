"""Branches, loops, variables, and runs of several submissions."""

import json
from pathlib import Path

import numpy as np
import pytest

from .programs import LENGTH, random_program

# Takes Fibonacci steps while the last number is under a limit, going on from where
# the previous run stopped. The limit grows by the argument in every run.
FIBONACCI = """\
!t = tensor<i32>
!b = tensor<i1>
tosa.variable @limit : !t
tosa.variable @low = dense<1> : !t
tosa.variable @high = dense<1> : !t
func.func @main(%more: !t) -> (!t, !t) {
  %old = tosa.variable_read @limit : !t
  %limit = tosa.add %old, %more : (!t, !t) -> !t
  tosa.variable_write @limit, %limit : !t
  %low = tosa.variable_read @low : !t
  %high = tosa.variable_read @high : !t
  %start = tosa.greater %limit, %high : (!t, !t) -> !b
  %r:3 = tosa.while_loop (%a = %low, %b = %high, %go = %start)
      : (!t, !t, !b) -> (!t, !t, !b) {
    tosa.yield %go : !b
  } do {
  ^bb0(%a: !t, %b: !t, %go: !b):
    %sum = tosa.add %a, %b : (!t, !t) -> !t
    %again = tosa.greater %limit, %sum : (!t, !t) -> !b
    tosa.yield %b, %sum, %again : !t, !t, !b
  }
  tosa.variable_write @low, %r#0 : !t
  tosa.variable_write @high, %r#1 : !t
  return %high, %r#1 : !t, !t
}
"""

DOUBLE_WHILE = """\
!t = tensor<f32>
func.func @main(%go: tensor<i1>, %x: !t) -> !t {
  %r = tosa.while_loop (%a = %x) : (!t) -> !t {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: !t):
    %b = tosa.add %a, %a : (!t, !t) -> !t
    tosa.yield %b : !t
  }
  return %r : !t
}
"""

# The temporaries after %first would fit where %step lies.
CAPTURE = """\
!t = tensor<f32>
func.func @main(%x: !t, %floor: !t) -> !t {
  %twice = tosa.add %x, %x : (!t, !t) -> !t
  %step = tosa.sub %x, %twice : (!t, !t) -> !t
  %r = tosa.while_loop (%a = %x) : (!t) -> !t {
    %go = tosa.greater %a, %floor : (!t, !t) -> tensor<i1>
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: !t):
    %first = tosa.add %a, %step : (!t, !t) -> !t
    %second = tosa.add %first, %first : (!t, !t) -> !t
    %third = tosa.add %second, %first : (!t, !t) -> !t
    %fourth = tosa.add %third, %first : (!t, !t) -> !t
    tosa.yield %fourth : !t
  }
  return %r : !t
}
"""

# The matmul is constant, and so long that it uses split-K with an arrival counter. The
# loop changes it in place, so every run must compute it anew.
CONSTANT_START = """\
!t = tensor<1x16x16xf32>
!a = tensor<1x16x1024xf32>
!b = tensor<1x1024x16xf32>
!zero = tensor<1xf32>
func.func @main(%x: !t, %once: tensor<i1>) -> !t {
  %a = "tosa.const"() {values = dense<1.0> : !a} : () -> !a
  %b = "tosa.const"() {values = dense<1.0> : !b} : () -> !b
  %zero = "tosa.const"() {values = dense<0.0> : !zero} : () -> !zero
  %p = tosa.matmul %a, %b, %zero, %zero : (!a, !b, !zero, !zero) -> !t
  %r:2 = tosa.while_loop (%s = %p, %go = %once) : (!t, tensor<i1>) -> (!t, tensor<i1>) {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%s: !t, %go: tensor<i1>):
    %sum = tosa.add %s, %x : (!t, !t) -> !t
    %stop = tosa.logical_not %go : (tensor<i1>) -> tensor<i1>
    tosa.yield %sum, %stop : !t, tensor<i1>
  }
  return %r#0 : !t
}
"""

COUNT_DOWN = """\
!t = tensor<i32>
func.func @main(%from: !t, %step: !t) -> !t {
  %r = tosa.while_loop (%a = %from) : (!t) -> !t {
    %go = tosa.greater %a, %step : (!t, !t) -> tensor<i1>
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: !t):
    %b = tosa.sub %a, %step : (!t, !t) -> !t
    tosa.yield %b : !t
  }
  return %r : !t
}
"""


@pytest.mark.parametrize(
    ("seed", "flags"),
    [
        (0, []),
        (0, ["--full-barriers"]),
        (0, ["--check-guards"]),
        (1, ["--target=baseline"]),
        (2, ["--benchmark", "--profile"]),
    ],
)
def test_random_nests_agree_with_python(run, seed, flags):
    graph, evaluate = random_program(seed, operations=120)
    x, y = np.random.default_rng(seed).integers(1 << 16, size=(2, LENGTH), dtype="i4")
    np.save("x.npy", x)
    np.save("y.npy", y)
    expected = evaluate(x, y, runs=3)
    outputs = [f"--output=@{i}.npy" for i in range(len(expected))]
    run(graph, "--input=@x.npy", "--input=@y.npy", "--runs=3", *outputs, *flags)
    results = [np.load(f"{i}.npy") for i in range(len(expected))]
    np.testing.assert_array_equal(results, expected)


@pytest.mark.parametrize(
    ("flags", "before", "after"),
    [
        (["--target=baseline", "--check-guards"], 1, 144),
        (["--runs=2", "--benchmark", "--profile"], 144, 233),
        (["--runs=5"], 610, 610),
    ],
)
def test_variables_last_from_run_to_run(run, flags, before, after):
    printed = run(FIBONACCI, "--input=i32=100", *flags).stdout
    assert printed.startswith(f"result[0]: i32={before}\nresult[1]: i32={after}\n")


def test_a_captured_value_outlives_its_last_use_in_a_loop(run):
    # Each iteration adds -3 and quadruples: 3, 0, -12, -60, -252.
    printed = run(CAPTURE, "--input=f32=3", "--input=f32=-100").stdout
    assert printed == "result[0]: f32=-252\n"


def test_a_constant_that_a_loop_changes_is_made_in_every_run(run):
    inputs = "--input=1x16x16xf32=1", "--input=i1=true"
    run(CONSTANT_START, *inputs, "--runs=3", "--output=@y.npy")
    assert (np.load("y.npy") == 1025).all()


def test_a_profile_counts_iterations(run):
    flags = "--profile", "--benchmark", "--report=r.json"
    printed = run(COUNT_DOWN, "--input=i32=72", "--input=i32=10", *flags).stdout
    assert printed.startswith("result[0]: i32=2\n")
    assert "(7 times)" in printed
    report = json.loads(Path("r.json").read_text())
    assert [d["executions"] for d in report["dispatches"]] == [1, 8, 7, 7]
    assert report["submissions"] == 3
    assert report["median_us"] > 0


def test_a_time_limit_stops_only_an_endless_loop(run):
    flags = "--input=f32=3", "--output=@y.npy"
    done = run(DOUBLE_WHILE, "--input=i1=1", *flags, "--time-limit=0.05", status=3)
    assert "graph.mlir:3:8: the run was stopped here" in done.stderr
    assert "0.05 s" in done.stderr
    assert not Path("y.npy").exists()
    run(DOUBLE_WHILE, "--input=i1=0", *flags, "--time-limit=60")
    assert np.load("y.npy") == 3


@pytest.mark.parametrize("flag", ["--runs=0", "--time-limit=0", "--time-limit=nan"])
def test_counts_and_limits_are_positive(run, flag):
    assert flag.split("=")[0] + " must" in run(COUNT_DOWN, flag, status=2).stderr


@pytest.mark.parametrize(
    ("access", "message"),
    [
        ('"tosa.variable_write"(%x) {name = "other"} : (!t) -> ()', 'named "other"'),
        ('%y = "tosa.variable_read"() {name = "v"} : () -> tensor<3xf32>', "shape [2]"),
        ('%y = "tosa.variable_read"() {name = "v"} : () -> f32', "must be tosa"),
        ('%y = "tosa.variable_read"() : () -> !t', "requires attribute 'name'"),
        (
            '"tosa.variable_write"() {name = "v"} : () -> ()',
            "requires a single operand",
        ),
    ],
)
def test_a_faulty_access_to_a_variable(run, access, message):
    graph = f"""!t = tensor<2xf32>
    tosa.variable @v = dense<1.0> : !t
    func.func @main(%x: !t) {{
      {access}
      return
    }}"""
    errors = run(graph, "--input=random", status=2).stderr
    assert "graph.mlir:4:" in errors
    assert message in errors
