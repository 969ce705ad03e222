import json
from pathlib import Path

import numpy as np
import pytest

from .graphs import ROW_SUMS, SUM_AND_DIFFERENCE, identity

INPUTS = "--input=2x2xf32=[1, 2][3, 4]", "--input=2x2xf32=0.5"
SUM, DIFFERENCE = "2x2xf32=[1.5 2.5][3.5 4.5]", "2x2xf32=[1 2][3 4]"


def read_report():
    return json.loads(Path("r.json").read_text())


def test_results_are_printed_and_the_device_is_named(run):
    done = run(SUM_AND_DIFFERENCE, *INPUTS)
    assert done.stdout == f"result[0]: {SUM}\nresult[1]: {DIFFERENCE}\n"
    assert done.stderr.startswith("device vulkan:0: ")


def test_each_result_goes_its_own_way(run):
    done = run(SUM_AND_DIFFERENCE, *INPUTS, "--output=@sum.npy", "--output=-")
    assert done.stdout == f"result[1]: {DIFFERENCE}\n"
    assert np.load("sum.npy").tolist() == [[1.5, 2.5], [3.5, 4.5]]
    assert not run(SUM_AND_DIFFERENCE, *INPUTS, *["--output=@/dev/null"] * 2).stdout


def test_only_a_dash_prints_everything(run):
    x = np.random.default_rng(0).normal(size=1000).astype(np.float32)
    x.tofile("x.bin")
    arguments = identity("1000xf32"), "--input=1000xf32=@x.bin"
    assert " ... " in run(*arguments).stdout
    printed = run(*arguments, "--output=-").stdout.split("=")[1]
    np.testing.assert_array_equal(np.array(printed.split(), np.float32), x)


def test_random_repeats_and_differs_between_arguments(run):
    graph = """!t = tensor<8xf32>
    func.func @main(%a: !t, %b: !t) -> (!t, !t) { return %a, %b : !t, !t }"""
    printed = run(graph, "--input=random", "--input=random").stdout
    assert printed == run(graph, "--input=random", "--input=random").stdout
    assert len({line.split("=")[1] for line in printed.splitlines()}) == 2


def test_function_is_chosen_by_name(run):
    graph = identity("f32") + identity("i32").replace("@main", "@other")
    assert run(graph, "--input=f32=0.1").stdout == "result[0]: f32=0.1\n"
    assert "i32=7" in run(graph, "--function=other", "--input=i32=7").stdout
    assert "absent" in run(graph, "--function=absent", status=2).stderr


def test_the_graph_can_come_from_standard_input(run):
    assert "f32=2" in run(None, "-", "--input=f32=2", input=identity("f32")).stdout


def test_a_mismatch_is_located_and_outputs_are_still_written(run):
    expected = f"--expected_output={SUM}", "--expected_output=2x2xf32=1 2.1 3 5"
    outputs = "--output=@a.npy", "--output=@b.npy"
    messages = run(SUM_AND_DIFFERENCE, *INPUTS, *expected, *outputs, status=1).stderr
    assert "result[0]" not in messages
    assert "result[1]: 2 of 4 elements differ" in messages
    assert "first at [0, 1]: got 2, expected 2.1" in messages
    assert "worst at [1, 1]: got 4, expected 5" in messages
    assert np.load("b.npy").tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("expected", "flags", "status"),
    [
        ("100.001", [], 0),
        ("100.001", ["--rtol=0"], 1),
        ("101", [], 1),
        ("101", ["--atol=1"], 0),
        ("101", ["--rtol=0.01"], 0),
    ],
)
def test_tolerances(run, expected, flags, status):
    values = "--input=f32=100", f"--expected_output=f32={expected}"
    run(identity("f32"), *values, *flags, status=status)


def test_report(run):
    run(SUM_AND_DIFFERENCE, *INPUTS, "--report=r.json", "--target=baseline")
    report = read_report()
    assert report["target"] == "baseline" != report["device"]
    assert report["arena_bytes"] >= 32
    assert report["compile_ms"] > 0
    assert "median_us" not in report
    add, sub = report["dispatches"]
    assert "add" in add["key"]
    assert "graph.mlir:3" in add["location"]
    assert (add["grid"], add["barrier"], sub["barrier"]) == ([1, 1, 1], False, True)


def test_report_survives_a_location_that_is_not_utf8(run):
    graph = SUM_AND_DIFFERENCE.replace("-> !t\n", '-> !t loc("caf\\E9.py":1:2)\n')
    run(graph, *INPUTS, "--report=r.json")
    assert "caf\ufffd" in read_report()["dispatches"][0]["location"]


def test_benchmark_and_profile(run):
    flags = "--benchmark", "--profile", "--report=r.json", "--output=@y.npy"
    printed = run(ROW_SUMS, "--input=64x4096xf32=1", *flags).stdout
    report = read_report()
    assert (
        0
        < report["burst_us"]
        <= report["min_us"]
        <= report["median_us"]
        <= report["max_us"]
    )
    assert f"device time: {report['median_us']:.1f} us" in printed
    assert f"wall time:   {report['wall_us']:.1f} us" in printed
    for dispatch in report["dispatches"]:
        rate = dispatch["bytes"] / dispatch["time_us"] / 1e3
        assert dispatch["gb_per_s"] == pytest.approx(rate)
        assert dispatch["key"] in printed
        assert dispatch["location"] in printed
    assert (np.load("y.npy") == 4096).all()


FUSED_PLACES = """\
!t = tensor<64x64xf32>
func.func @main(%x: !t) -> (!t, !t, !t) {
  %a = tosa.transpose %x {perms = array<i32: 1, 0>} : (!t) -> !t loc("twice")
  %b = tosa.reverse %x {axis = 0 : i32} : (!t) -> !t loc(fused["one", "two", "three"])
  %c = tosa.reverse %x {axis = 1 : i32} : (!t) -> !t loc("twice")
  return %a, %b, %c : !t, !t, !t
}
"""


def test_the_profile_sums_by_source_operation(run):
    printed = run(FUSED_PLACES, "--input=random", "--profile", "--report=r.json").stdout
    report = read_report()
    operations = report["operations"]
    counts = {entry["location"]: entry["dispatches"] for entry in operations}
    assert counts == {"twice": 2, "one and 2 more": 1}
    assert operations[0]["time_us"] >= operations[1]["time_us"]
    rows = printed.split("source operation\n")[1].splitlines()
    for entry, row in zip(operations, rows, strict=True):
        place = entry["location"]
        times = [d["time_us"] for d in report["dispatches"] if d["location"] == place]
        assert entry["time_us"] == pytest.approx(sum(times))
        assert float(row.split()[0]) == pytest.approx(sum(times), abs=0.051)
        assert row.endswith(f"{len(times)}  {place}")


def test_a_trace_lays_the_dispatches_end_to_end(run):
    flags = "--input=random", "--trace=t.json", "--report=r.json"
    assert "time (us)" not in run(FUSED_PLACES, *flags).stdout
    events = json.loads(Path("t.json").read_text())["traceEvents"]
    slices = [event for event in events if event["ph"] == "X"]
    dispatches = read_report()["dispatches"]
    assert len(slices) == 3
    end = 0
    for event, dispatch in zip(slices, dispatches, strict=True):
        assert (event["name"], event["args"]) == (dispatch["key"], dispatch)
        assert event["ts"] == pytest.approx(end)
        assert event["dur"] == pytest.approx(dispatch["time_us"], abs=1e-3)
        end += event["dur"]


def test_a_trace_that_cannot_be_written_is_refused_first(run):
    done = run(FUSED_PLACES, "--input=random", "--trace=none/t.json", status=2)
    assert "none/t.json" in done.stderr
    assert "device vulkan" not in done.stderr


def test_a_program_without_dispatches_can_be_timed(run):
    run(identity("f32"), "--input=f32=1", "--benchmark", "--profile", "--report=r.json")
    assert read_report()["dispatches"] == []


def test_the_list_of_devices_is_a_target(run):
    listing = run(None, "--list-devices").stdout
    best = json.loads(listing)[0]
    assert json.loads(run(None, "--list-devices", "--device=vulkan:0").stdout) == [best]
    Path("d.json").write_text(listing)

    def dispatches(*flags):
        run(ROW_SUMS, "--input=random", "--report=r.json", *flags)
        return read_report()["dispatches"]

    assert dispatches("--target=d.json", f"--device={best['device']}") == dispatches()


def test_the_cache_may_be_damaged_or_impossible(run):
    arguments = SUM_AND_DIFFERENCE, *INPUTS
    wanted = run(*arguments, env={"TOSAGPU_CACHE_DIR": "a/b"}).stdout
    assert list(Path("a/b").glob("vulkan-*.cache"))
    for file in Path("a/b").iterdir():
        file.write_bytes(file.read_bytes()[:-5])
    for folder in "a/b", "graph.mlir/below":
        assert run(*arguments, env={"TOSAGPU_CACHE_DIR": folder}).stdout == wanted


def test_lavapipe_has_no_matrix_units_where_they_crash(run):
    listed = run(None, "--list-devices", env={"LP_NATIVE_VECTOR_WIDTH": "512"}).stdout
    lavapipes = [d for d in json.loads(listed) if "llvmpipe" in d["driver"]]
    if not lavapipes:
        pytest.skip("needs lavapipe")
    assert lavapipes[0]["matrix_units"] == []
