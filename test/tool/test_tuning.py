"""--tune and --tuning. No test depends on which candidate a clock favours."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from .graphs import ROW_SUMS, matmuls
from .processes import output_of

ONE = matmuls((40, 256, 24))
TWO = matmuls((40, 256, 24), (24, 192, 40))
TUNE = "--tune=t.json", "--target=baseline"
FILE = Path("t.json")


def randoms(graph):
    return ["--input=random"] * (2 * graph.count("tosa.matmul"))


def records():
    return json.loads(FILE.read_text())["records"]


def edit(change):
    stored = json.loads(FILE.read_text())
    change(stored["records"][0])
    FILE.write_text(json.dumps(stored))


def keys():
    report = json.loads(Path("r.json").read_text())
    return [dispatch["key"] for dispatch in report["dispatches"]]


@pytest.fixture
def candidates(binary):
    def listed(*flags):
        lines = output_of(binary.with_name("tosagpu-candidates"), "graph.mlir", *flags)
        return [json.loads(line)["candidates"] for line in lines.splitlines()]

    return listed


@pytest.fixture
def outsider(run, candidates):
    """Makes the worst estimate the winner, and returns that candidate's keys."""
    run(ONE, *TUNE, *randoms(ONE))
    [listed] = candidates()
    worst = max(listed, key=lambda candidate: candidate["estimate_us"])

    def crown(record):
        [choice] = record["choices"].values()
        choice.update(winner=listed.index(worst), checked=True)

    edit(crown)
    return [launch["key"] for launch in worst["launches"]]


def test_tuning_keeps_the_results_and_records_the_times(run, candidates):
    rng = np.random.default_rng(0)
    a, b = (rng.integers(-3, 4, s).astype("f4") for s in [(1, 40, 256), (1, 256, 24)])
    np.save("a.npy", a), np.save("b.npy", b)
    done = run(ONE, *TUNE, "--input=@a.npy", "--input=@b.npy", "--output=@y.npy")
    np.testing.assert_array_equal(np.load("y.npy"), a @ b)
    assert "tuned 1 of 1 choices" in done.stderr

    [record] = records()
    [choice] = record["choices"].values()
    assert choice["checked"]
    # The fit of the cost model reads them in this form.
    [timed] = candidates("--tuning=t.json")
    totals = [sum(each["measured_us"] for each in c["launches"]) for c in timed]
    assert len(totals) > 1
    assert totals == pytest.approx([time for time in choice["times_us"] if time])


def test_all_three_tools_take_the_winner(run, compile, binary, outsider):
    compile(ONE, "-o", "m.tgp", "--report=r.json")
    assert keys() != outsider
    compile(ONE, "-o", "m.tgp", "--report=r.json", "--tuning=t.json")
    assert keys() == outsider
    run(ONE, "--tuning=t.json", "--target=baseline", "--report=r.json", *randoms(ONE))
    assert keys() == outsider
    opt = binary.with_name("tosagpu-opt")
    lowered = output_of(opt, "--tosa-to-kernels=tuning=t.json", "graph.mlir")
    run(lowered, "--report=r.json", *randoms(ONE))
    assert keys() == outsider


def test_a_file_from_an_editor_reads_the_same(compile, outsider):
    FILE.write_text(
        json.dumps(json.loads(FILE.read_text()), indent=4), "utf-8-sig", None, "\r\n"
    )
    compile(ONE, "-o", "m.tgp", "--report=r.json", "--tuning=t.json")
    assert keys() == outsider


@pytest.mark.parametrize("field", ["device", "target", "language", "release"])
def test_anothers_record_is_ignored_with_a_note_and_kept(run, outsider, field):
    edit(lambda record: record.update({field: "other"}))
    [foreign] = records()
    flags = "--target=baseline", "--report=r.json", *randoms(ONE)
    assert (
        "note: ignoring what t.json holds" in run(ONE, "--tuning=t.json", *flags).stderr
    )
    assert keys() != outsider
    run(ONE, "--tune=t.json", *flags)
    assert len(records()) == 2
    assert foreign in records()


def test_an_unchecked_winner_is_not_chosen(compile, outsider):
    edit(lambda record: [c.update(checked=False) for c in record["choices"].values()])
    compile(ONE, "-o", "m.tgp", "--report=r.json", "--tuning=t.json")
    assert keys() != outsider


def test_a_winner_that_changes_the_results_is_dropped(run, candidates):
    # The result is the low bits of a sum, which another order of additions changes.
    y = "tensor<1x40x24xf32>"
    graph = ONE.replace(
        "return %y0",
        f"""%big = "tosa.const"() {{values = dense<1.0e5> : {y}}} : () -> {y}
        %shift = "tosa.const"() {{values = dense<0> : tensor<1xi8>}}
            : () -> tensor<1xi8>
        %scaled = tosa.mul %y0, %big, %shift : ({y}, {y}, tensor<1xi8>) -> {y}
        %whole = tosa.floor %scaled : ({y}) -> {y}
        %low = tosa.sub %scaled, %whole : ({y}, {y}) -> {y}
        return %low""",
    )
    run(graph, *TUNE, *randoms(ONE))
    [listed] = candidates()
    ranked = sorted(range(len(listed)), key=lambda i: listed[i]["estimate_us"])
    # Every candidate here has a split of its own, so each would be caught.
    for winner in ranked[1:]:
        edit(
            lambda record, winner=winner: [
                c.update(winner=winner, checked=False)
                for c in record["choices"].values()
            ]
        )
        run(graph, *TUNE, *randoms(ONE))
        [choice] = records()[0]["choices"].values()
        assert choice["checked"]
        assert choice["winner"] is None
    assert len(ranked) > 1


def test_it_keeps_to_the_budget_and_goes_on(run):
    one_core = {
        "preexec_fn": lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    }
    done = run(TWO, *TUNE, "--tune-seconds=1e-6", *randoms(TWO), **one_core)
    assert "the time ran out" in done.stderr
    first = records()[0]["choices"]
    assert len(first) == 1
    assert "tuned 2 of 2 choices" in run(TWO, *TUNE, *randoms(TWO)).stderr
    assert first.items() <= records()[0]["choices"].items()


def test_a_terminal_sees_the_progress(binary, run):
    Path("graph.mlir").write_text(ONE)
    ours, theirs = os.openpty()
    command = binary, "graph.mlir", *TUNE, *randoms(ONE)
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    assert b"\rtuning: 0 of 2" in os.read(ours, 4096)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("precious", "is not JSON"),
        ('{"name": "precious"}', "has no 'records'"),
        ('{"format_version": 2}', "needs a newer tosa-gpu"),
        ('{"records": [{"device": 1}]}', "records[0].device"),
    ],
)
def test_another_file_is_refused_and_kept(run, text, message):
    FILE.write_text(text)
    for flag in "--tune=t.json", "--tuning=t.json":
        assert message in run(ROW_SUMS, flag, "--input=random", status=2).stderr
    assert FILE.read_text() == text


def test_wrong_command_lines(run, compile):
    def complaint(*flags, graph=ONE):
        return run(graph, *flags, *randoms(ONE), status=2).stderr

    assert "absent.json" in complaint("--tuning=absent.json")
    assert "graph.mlir" in complaint("--tune=graph.mlir")
    assert "exclude each other" in complaint("--tune=a", "--tuning=b")
    assert "needs --tune" in complaint("--tune-seconds=3")
    compile(ONE, "-o", "m.tgp")
    assert "needs the TOSA graph" in complaint("m.tgp", "--tune=t.json", graph=None)
