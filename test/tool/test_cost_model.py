"""The cost model's formula is written in C++ and in its fit. The two must agree."""

import json
import runpy
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from .graphs import SQUARES
from .places import KNOWN_FRAGMENTS, LARGE_GPU, ROOT
from .processes import output_of

SCRIPTS = ROOT / "tools/scripts/cost_model"


def script(name):
    return SimpleNamespace(**runpy.run_path(str(SCRIPTS / name)))


@pytest.fixture(scope="module")
def fit():
    return script("fit.py")


@pytest.fixture(scope="module")
def graphs(tmp_path_factory):
    """Enough of the training graphs to reach every engine and term."""
    folder, training = tmp_path_factory.mktemp("graphs"), script("training_graphs.py")
    for name, text in training.graphs(60):
        (folder / f"{name}.mlir").write_text(text)
    sys.path.insert(0, str(SCRIPTS))
    for index, text in enumerate(script("language_graphs.py").drawn(12)):
        (folder / f"{index}-language.mlir").write_text(text)
    sys.path.pop(0)
    return sorted(folder.iterdir())


@pytest.fixture(scope="module")
def choices(binary, graphs):
    """The tool compiles each graph, and fails if one is refused."""
    tool = binary.with_name("tosagpu-candidates")
    return [
        json.loads(line)
        for target in ("sm_90a", LARGE_GPU, KNOWN_FRAGMENTS)
        for line in output_of(tool, f"--target={target}", *graphs).splitlines()
    ]


def launches_of(choices):
    candidates = (each for choice in choices for each in choice["candidates"])
    return [launch for each in candidates for launch in each["launches"]]


def test_every_kind_of_training_graph_offers_a_choice(graphs, choices):
    def kinds(paths):
        return {str(path).rpartition("-")[2] for path in paths}

    assert kinds(choice["graph"] for choice in choices) == kinds(graphs)


def test_the_constants_have_every_engine_and_term(fit, choices):
    names, costs = fit.read_costs()
    launches = launches_of(choices)
    assert fit.COSTS.read_text().splitlines()[0].endswith(f"{', '.join(fit.ENGINES)}.")
    assert costs.shape == (len(set(names)), len(fit.ENGINES))
    assert {launch["engine"] for launch in launches} == set(fit.ENGINES)
    assert {name for launch in launches for name in launch["terms"]} == set(names)
    assert {name.partition(".")[0] for name in names} == set(fit.BOTTLENECKS)


def test_the_fit_estimates_as_the_compiler_does(fit, choices):
    # C++ takes the constants by position and the fit by name, so this also checks the
    # order of the rows and columns of Costs.inc.
    launches = launches_of(choices)
    alone = [
        {"launches": [launch | {"on_critical_path": True, "measured_us": 1}]}
        for launch in launches
    ]
    names, costs = fit.read_costs()
    data = fit.tabulate([{"graph": "", "candidates": alone}], names)
    times, _ = fit.estimate(data, costs)
    np.testing.assert_allclose(times, [x["alone_us"] for x in launches], rtol=1e-9)


def test_the_stored_measurements_have_the_same_terms(fit):
    launches = launches_of(fit.read([SCRIPTS / "measurements.jsonl.xz"]))
    names, _ = fit.read_costs()
    assert {name for launch in launches for name in launch["terms"]} == set(names)


def test_a_preference_must_be_a_regex(run, compile):
    for tool, *flags in [run], [compile, "-o", "out.tgp"]:
        done = tool(SQUARES, "--prefer=(", *flags, status=2)
        assert "--prefer=(: parentheses not balanced" in done.stderr
