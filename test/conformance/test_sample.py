"""One row of every operator. The targets take turns, since each run is slow."""

import os
from pathlib import Path

import pytest
import summary
from execute import execute
from judge import Outcome, judge
from rows import ROWS
from suite import Suite

ROOT = Path(__file__).parents[2]
SUITE = Suite(sample=1)
CASES = ROOT / ".cache" / "conformance" / SUITE.label / "cases"


@pytest.fixture(scope="module", autouse=True)
def _cases():
    SUITE.generate(CASES, list(ROWS), jobs=len(os.sched_getaffinity(0)))


@pytest.mark.parametrize("operator", ROWS)
def test_a_row_conforms(binary, operator, tmp_path):
    command = [str(binary), "--validate", "--check-guards"]
    if list(ROWS).index(operator) % 2:
        command.append("--target=baseline")

    execute(command, CASES, tmp_path, [operator], jobs=1)
    rows = summary.by_row(SUITE, [operator], judge(CASES, tmp_path, [operator], jobs=1))
    if {*map(summary.outcome, rows.values())} != {Outcome.PASSED}:
        pytest.fail(
            "\n".join([*summary.describe(rows, True), " ".join(command)]), False
        )
