"""A scatter changes its table in place, wherever nothing can tell."""

import json
import subprocess

import numpy as np
import pytest

ROWS, WIDTH, RUNS = 512, 8, 3
TABLE_BYTES = 4 * ROWS * WIDTH

HEADER = f"""!t = tensor<1x{ROWS}x{WIDTH}xf32>
!row = tensor<1x1x{WIDTH}xf32>
!i = tensor<1x1xi32>
tosa.variable @cache = dense<1.0> : !t
tosa.variable @place = dense<5> : !i
func.func @main(%x: !row) -> (!row, !row) {{
  %one = arith.constant dense<1> : !i
  %v0 = tosa.variable_read @cache : !t
  %i0 = tosa.variable_read @place : !i
"""


class Script:
    """Writes a graph, and keeps the steps that do the same with NumPy."""

    def __init__(self):
        self.lines, self.steps, self.tables = [], [], 1

    def scatter(self, source, row=None):
        """Writes x to the next place, plus the maxima of the table `row`, if given."""
        n = self.tables
        self.tables += 1
        self.lines.append(f"%i{n} = arith.addi %i{n - 1}, %one : !i")
        new = "%x"
        if row is not None:
            self.lines.append(f"%m{n} = {reduce('max', row)}")
            self.lines.append(f"%n{n} = arith.addf %m{n}, %x : !row")
            new = f"%n{n}"
        self.lines.append(
            f"%v{n} = tosa.scatter %v{source}, %i{n}, {new} : (!t, !i, !row) -> !t"
        )
        self.steps.append((source, row))
        return n

    def run(self, tosa_run, folder, kept, shown):
        """Stores the table `kept`, and gives the sums of the two `shown`."""
        ending = [
            f"tosa.variable_write @cache, %v{kept} : !t",
            f"tosa.variable_write @place, %i{self.tables - 1} : !i",
            *(f"%r{i} = {reduce('sum', table)}" for i, table in enumerate(shown)),
            "return %r0, %r1 : !row, !row }",
        ]
        (folder / "graph.mlir").write_text(HEADER + "\n".join(self.lines + ending))
        x = np.arange(2, 2 + WIDTH, dtype=np.float32)
        cache, place = np.ones((ROWS, WIDTH), np.float32), 5
        for _ in range(RUNS):
            tables = [cache]
            for source, row in self.steps:
                place += 1
                tables.append(tables[source].copy())
                tables[-1][place] = x + (0 if row is None else tables[row].max(0))
            cache = tables[kept]

        def value(row):
            return f"1x1x{WIDTH}xf32={' '.join(map(str, row))}"

        flags = [f"--expected_output={value(tables[i].sum(0))}" for i in shown]
        flags += [f"--input={value(x)}", f"--runs={RUNS}", "--atol=0", "--rtol=0"]
        command = [*tosa_run, "graph.mlir", *flags, "--report=report.json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads((folder / "report.json").read_text())


def reduce(kind, table):
    return f"tosa.reduce_{kind} %v{table} {{axis = 1 : i32}} : (!t) -> !row"


@pytest.mark.parametrize("scatters", [1, 3])
def test_appending_to_a_variable_moves_only_the_new_rows(tosa_run, tmp_path, scatters):
    script = Script()
    for source in range(scatters):
        last = script.scatter(source)
    report = script.run(tosa_run, tmp_path, last, (last, last))
    large = [d for d in report["dispatches"] if d["bytes"] >= TABLE_BYTES]
    assert not [d for d in large if d["key"].startswith("move")]
    assert report["arena_bytes"] < TABLE_BYTES


def test_every_reader_sees_its_own_version(tosa_run, tmp_path, rng):
    for _ in range(25):
        script = Script()
        for _ in range(rng.integers(1, 5)):
            # Mostly the latest, so that some are in place and some cannot be.
            source = max(rng.integers(script.tables, size=2))
            script.scatter(source, rng.choice([None, rng.integers(script.tables)]))
        kept, *shown = rng.integers(script.tables, size=(2, 3)).max(0)
        script.run(tosa_run, tmp_path, kept, shown)
