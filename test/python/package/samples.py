"""Small models."""

import subprocess
import sys
import textwrap

import numpy as np
from tosagpu._importer import Trace
from tosagpu._signature import one_or_tuple

DIFFERENCE = """\
!t = tensor<?x2xf32>
func.func @main(%a: !t {NAME = "a"}, %b: !t {NAME = "b"}) -> !t {
  %y = tosa.sub %a, %b : (!t, !t) -> !t
  return %y : !t
}
""".replace("NAME", "tosagpu.name")

# Adds the sum of its argument to a variable, and returns that.
TOTAL = """\
!t = tensor<1xf32>
tosa.variable @total = dense<10.0> : !t
func.func @main(%x: tensor<?xf32>) -> !t {
  %sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<?xf32>) -> !t
  %old = tosa.variable_read @total : !t
  %new = tosa.add %old, %sum : (!t, !t) -> !t
  tosa.variable_write @total, %new : !t
  return %new : !t
}
"""

ROWS, COLUMNS = 4096, 256
TABLE_BYTES = ROWS * COLUMNS * 4
# Rows of a table that the graph only names.
LOOKUP = f"""\
!table = tensor<1x{ROWS}x{COLUMNS}xf32>
!rows = tensor<1x?x{COLUMNS}xf32>
func.func @main(%i: tensor<1x?xi32>) -> !rows {{
  %t = "tosa.const"() {{values = dense_resource<table> : !table}} : () -> !table
  %y = tosa.gather %t, %i : (!table, tensor<1x?xi32>) -> !rows
  return %y : !rows
}}
"""


def table(seed=0):
    return np.random.default_rng(seed).random((1, ROWS, COLUMNS), np.float32)


def indices(*values):
    return np.int32([values])


class Scaling:
    """An importer for `x * w * factor`, which counts what is asked of it."""

    signature = None

    def __init__(self, weight):
        self.weight = np.float32(weight)
        self.traced = self.lowered = 0

    def flatten(self, args, kwargs):
        return list(args), kwargs.get("factor", 1)

    def trace(self, args, kwargs):
        self.traced += 1
        factor, x = float(kwargs.get("factor", 1)), f"tensor<{len(args[0])}x2xf32>"

        def lower():
            self.lowered += 1
            return f"""
              !w = tensor<1x2xf32>
              !s = tensor<1xi8>
              func.func @main(%x: {x}) -> {x} {{
                %w = "tosa.const"() {{values = dense_resource<w> : !w}} : () -> !w
                %f = "tosa.const"() {{values = dense<{factor}> : !w}} : () -> !w
                %s = "tosa.const"() {{values = dense<0> : !s}} : () -> !s
                %y = tosa.mul %x, %w, %s : ({x}, !w, !s) -> {x}
                %z = tosa.mul %y, %f, %s : ({x}, !w, !s) -> {x}
                return %z : {x}
              }}""".encode()

        return Trace(str(factor), {"w": self.weight}, lower, one_or_tuple)


def ones(rows):
    return np.ones((rows, 2), np.float32)


def python(code, *arguments, **options):
    """Runs `code` in a process of its own, and returns what it prints."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
