"""Each failure has its exit code, names its cause, and leaves files alone."""

import json
from pathlib import Path

import pytest

from .graphs import ROW_SUMS, SUM_AND_DIFFERENCE, UNKNOWN_CUSTOM

INPUTS = ["--input=random"] * 2
NO_DRIVER = {"VK_DRIVER_FILES": "absent.json", "VK_ADD_DRIVER_FILES": ""}


@pytest.fixture
def refuse(run):
    """Runs with an old and a new destination, and returns the messages."""

    def refuse(graph, *flags, status, outputs=2, **options):
        Path("graph.mlir").touch()
        Path("old.npy").write_text("old")
        before = set(Path().iterdir())
        destinations = ["--output=@old.npy", "--output=@new.npy"][:outputs]
        flags = *destinations, "--report=r.json", *flags
        done = run(graph, *flags, status=status, **options)
        assert Path("old.npy").read_text() == "old"
        assert set(Path().iterdir()) == before
        return done.stderr

    return refuse


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (["--input=random"], "expected 2 --input, one for each argument in (2x2xf32, "),
        (["--input=random", "--input=4xf32=1"], "argument 1: expected 2x2xf32"),
        (["--input=random", "--input=2x2xf32=1 2 x 4"], "'x' is not a value"),
        (["--input=random", "--input", "2x2xf32=1", "2", "3", "4"], "quote values"),
        (["--input", "@a.npy", "@b.npy"], "'@b.npy' needs its own --input"),
        ([*INPUTS, "--frobnicate"], "frobnicate"),
        ([*INPUTS, "--atol=-1"], "--atol"),
        ([*INPUTS, "--output=-"], "expected 2 --output"),
        ([*INPUTS, "--output=y.npy"], "@FILE.npy or -"),
        ([*INPUTS, "--expected_output=2x2xf32=1"], "expected 2 --expected_output"),
        ([*INPUTS, *["--expected_output=f32=1"] * 2], "result 0: expected 2x2xf32"),
        ([*INPUTS, "--report=absent/r.json"], "folder does not exist"),
        ([*INPUTS, "--report=new.npy"], "named twice"),
        ([*INPUTS, "--target=absent.json"], "neither 'baseline'"),
        ([*INPUTS, "--target=graph.mlir"], "not JSON"),
        ([*INPUTS, "--device=metal"], "unknown device 'metal'"),
    ],
)
def test_a_wrong_command_line_is_refused_without_a_device(refuse, flags, complaint):
    assert complaint in refuse(SUM_AND_DIFFERENCE, *flags, status=2, env=NO_DRIVER)


def test_a_wrong_graph(refuse):
    assert "no FILE" in refuse(None, status=2)
    assert "absent.mlir" in refuse(None, "absent.mlir", status=2)
    broken = SUM_AND_DIFFERENCE.replace("%sum, %b", "%sum, %c")
    assert "graph.mlir:4" in refuse(broken, *INPUTS, status=2)


def test_a_device_that_does_not_exist(refuse):
    messages = refuse(SUM_AND_DIFFERENCE, *INPUTS, "--device=vulkan:99", status=2)
    assert "no device vulkan:99" in messages


def test_an_unsupported_operation(refuse):
    messages = refuse(UNKNOWN_CUSTOM, "--input=random", status=3, outputs=1)
    assert "graph.mlir:2" in messages


def test_a_target_that_the_device_is_not(run, refuse):
    other = json.loads(run(None, "--list-devices").stdout)[0]
    features = other["features"]
    features["subgroup_size"] = 16 if features["subgroup_size"] == 32 else 32
    Path("d.json").write_text(json.dumps(other))
    flags = "--input=random", "--target=d.json"
    messages = refuse(ROW_SUMS, *flags, status=3, outputs=1)
    assert "graph.mlir:2" in messages
    assert f"subgroups of {features['subgroup_size']}" in messages


def test_no_driver(refuse):
    messages = refuse(SUM_AND_DIFFERENCE, *INPUTS, status=4, env=NO_DRIVER)
    assert "no Vulkan driver" in messages


def test_no_loader(refuse, tmp_path):
    for name in "libvulkan.so.1", "libvulkan.so":
        Path(name).touch()
    env = {"LD_LIBRARY_PATH": str(tmp_path)}
    assert "libvulkan1" in refuse(SUM_AND_DIFFERENCE, *INPUTS, status=4, env=env)


def test_no_validation_layer(refuse):
    env = {"VK_LAYER_PATH": "absent", "VK_ADD_LAYER_PATH": ""}
    messages = refuse(SUM_AND_DIFFERENCE, *INPUTS, status=4, env=env)
    assert "VK_LAYER_KHRONOS_validation" in messages


def test_a_full_standard_output(refuse):
    with open("/dev/full", "w") as full:
        flags = *INPUTS, "--output=-"
        messages = refuse(SUM_AND_DIFFERENCE, *flags, status=4, outputs=1, stdout=full)
    assert "cannot write standard output" in messages


def test_a_report_that_cannot_be_written(refuse):
    messages = refuse(SUM_AND_DIFFERENCE, *INPUTS, "--report=/dev/full", status=4)
    assert "cannot write /dev/full" in messages
