"""The parts of the model benchmark that need neither PyTorch nor a GPU."""

import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).parents[2] / "tools/scripts/benchmark"
sys.path.append(str(BENCHMARK))
import iree_compile  # noqa: E402
from model_table import Row, Start  # noqa: E402
from outcome import Outcome  # noqa: E402

OURS = Outcome(90, report={"wall_us": 100, "dispatches": []})
WRONG = Outcome(50, "off by 3%")
REFUSED = Outcome(problem="not compiled: a | b")


@pytest.mark.parametrize(
    ("recipes", "cells"),
    [
        (
            {"a": REFUSED, "b": WRONG, "c": Outcome(400), "d": Outcome(190)},
            "| 190.0 | d | 1.9 x | at least 2 x | missed |",
        ),
        ({"a": Outcome(200)}, "| 200.0 | a | 2.0 x | at least 2 x | met |"),
        (
            {"a": REFUSED, "b": WRONG},
            "| 50.0 (wrong) | b: off by 3% |  | at least 2 x |  |",
        ),
        ({"a": REFUSED}, r"| failed | a: not compiled: a \| b |  | at least 2 x |  |"),
    ],
)
def test_iree_counts_by_its_fastest_right_recipe(recipes, cells):
    assert Row("m", 1, OURS, iree=recipes).beside_iree() == f"| m | 1 | 100.0 {cells}"


def test_a_wrong_result_of_ours_meets_no_target():
    wrong = Outcome(1, "off by 3%", OURS.report)
    row = Row("resnet50", 1, wrong, Outcome(1000), {"a": Outcome(1000)})
    assert row.beside_pytorch().endswith("| failed |")
    assert row.beside_iree().endswith("| failed |")


def test_memory_is_allowed_by_the_weights():
    assert Start("m", 1, 649e6, 100e6).markdown().endswith("| under 650 MB | met |")
    assert Start("m", 1, 651e6, 100e6).markdown().endswith("| under 650 MB | missed |")


def test_peak_memory_is_the_commands_own():
    held = b"x" * 300_000_000
    command = [sys.executable, "-c", "b'x' * 100_000_000"]
    figures = subprocess.check_output(
        [sys.executable, BENCHMARK / "process_cost.py", *command]
    )
    assert 100_000_000 < int(figures.split()[1]) < len(held)


def test_every_exported_weight_becomes_a_parameter_of_iree():
    graph = (Path(__file__).parents[1] / "models/data/vit/f16.mlir").read_text()
    rewritten = iree_compile.with_parameters(graph)
    assert "dense_resource" not in rewritten
    assert rewritten.count("#flow.parameter.named") == graph.count("dense_resource")
    assert '<"model"::"classifier.bias"> : tensor<40xf16>\n' in rewritten


def test_only_a_global_pooling_is_kept_apart_for_iree():
    data = Path(__file__).parents[1] / "models/data"
    resnet, vit = ((data / name / "f16.mlir").read_text() for name in ("resnet", "vit"))
    assert iree_compile.with_pooling_apart(resnet).count("optimization_barrier") == 1
    assert iree_compile.with_pooling_apart(vit) == vit
