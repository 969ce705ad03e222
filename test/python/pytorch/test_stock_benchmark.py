"""The stock-model benchmark, with the host in the place of a card."""

import argparse
import subprocess
import sys

import pytest
from tool.places import ROOT

BENCHMARK = ROOT / "tools/scripts/benchmark"
sys.path.append(str(BENCHMARK))
import stock_models  # noqa: E402
from stock_cases import CASES, Group  # noqa: E402


def test_a_third_of_the_models_are_set_aside():
    models = {case.model.split("_360m")[0]: case.group for case in CASES.values()}
    assert len(models) >= 16
    assert 3 * list(models.values()).count(Group.SET_ASIDE) >= len(models)


def test_the_peer_is_the_faster_right_one_and_a_failure_leaves_no_mean():
    rows = ["swin_t-b8", "bert_base-b8"]
    options = argparse.Namespace(rows=rows, peers=stock_models.PEERS, batch=None)
    wrong = {"us": 1, "problem": "off"}
    results = {
        rows[0]: {"eager": {"us": 8}, "torch.compile": {"us": 4}},
        rows[1]: {"eager": {"us": 4}, "torch.compile": wrong},
    }
    results[rows[0]] |= {"cuda": {"us": 8}, "vulkan": {"us": 4}}
    results[rows[1]] |= {"cuda": {"us": 2}, "vulkan": wrong}
    *_, first, second, mean = stock_models.table(options, ["cuda", "vulkan"], results)
    assert first.endswith("| 2.00 x, over 1.0 | 1.00 x |")
    assert second.endswith("| 1.0 (wrong) | 0.50 x |  |")
    assert mean.endswith("| 1.00 x, over 0.75 |  |")


@pytest.mark.long
def test_a_row_is_timed_and_right(device):
    flags = "--rows=shufflenet_v2_x1_0-b8", "--batch=1", f"--devices={device}"
    command = sys.executable, BENCHMARK / "stock_models.py", *flags
    assert subprocess.check_output(command, text=True).count("'error'") == 3
