"""What a mock driver cannot show of the CUDA runtime."""

import ctypes
from ctypes import byref, c_void_p

import numpy as np
import pytest

from .library import Library
from .places import VERSION_2
from .programs import LENGTH, random_program

COUNTING = np.arange(16, dtype=np.int32).reshape(2, 8)


@pytest.fixture(autouse=True)
def device(request):
    name = request.config.getoption("device")
    if not name.startswith("cuda"):
        pytest.skip("it needs a card, and --device=cuda")
    return name


@pytest.fixture
def hopper(run, device):
    if '"sm": 90' not in run(None, "--list-devices", f"--device={device}").stdout:
        pytest.skip("the files are for sm_90a")


@pytest.mark.parametrize(
    ("seed", "flags"),
    [(0, ["--benchmark", "--profile"]), (1, ["--target=sm_80", "--check-guards"])],
)
def test_branches_loops_and_variables(run, device, seed, flags):
    graph, evaluate = random_program(seed, operations=60)
    x, y = np.random.default_rng(seed).integers(1 << 16, size=(2, LENGTH), dtype="i4")
    np.save("x.npy", x)
    np.save("y.npy", y)
    expected = evaluate(x, y, runs=3)
    outputs = [f"--output=@{i}.npy" for i in range(len(expected))]
    inputs = "--input=@x.npy", "--input=@y.npy"
    run(graph, f"--device={device}", *inputs, "--runs=3", *outputs, *flags)
    results = [np.load(f"{i}.npy") for i in range(len(expected))]
    np.testing.assert_array_equal(results, expected)


@pytest.mark.usefixtures("hopper")
@pytest.mark.parametrize("name", ["program.tgp", "lowered.mlir"])
def test_files_of_version_2_still_run(run, device, name):
    np.save("x.npy", COUNTING)
    flags = "--input=@x.npy", "--output=@a.npy", "--output=@b.npy"
    run(None, VERSION_2 / name, f"--device={device}", *flags)
    np.testing.assert_array_equal(np.load("a.npy"), COUNTING + 1)
    np.testing.assert_array_equal(np.load("b.npy"), COUNTING[:, 4:] + 2)


@pytest.mark.usefixtures("hopper")
def test_the_library_leaves_the_hosts_context_alone(build, device):
    driver = ctypes.CDLL("libcuda.so.1")
    own, current = c_void_p(), c_void_p()
    assert driver.cuInit(0) == driver.cuCtxCreate_v2(byref(own), 0, 0) == 0

    def check_context():
        assert driver.cuCtxGetCurrent(byref(current)) == 0
        assert current.value == own.value

    api = Library(build, after_each=check_context)
    card = api.make("DeviceOpen", device.encode())
    program = api.make("ProgramLoad", card, bytes(VERSION_2 / "program.tgp"))
    x, half = (api.make("BufferCreate", card, size) for size in (64, 32))
    api.call("BufferWrite", x, 0, COUNTING, 64)
    for _ in range(3):
        api.run(program, [x], [x, half])
    got = np.zeros((2, 4), np.int32)
    api.call("BufferRead", half, 0, got, 32)
    np.testing.assert_array_equal(got, COUNTING[:, 4:] + 4)

    api.call("DeviceFree", card)
    api.call("ProgramFree", program)
    api.call("BufferFree", x)
    api.call("BufferFree", half)
    assert driver.cuCtxDestroy_v2(own) == 0
