"""What a mock driver cannot show of the CUDA runtime."""

import ctypes
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path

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


def test_queued_runs_work_on_the_callers_memory_and_stream(build, compile, device, run):
    """A GEMM, so that Hopper's tensor maps must follow the buffers too."""
    graph = """!m = tensor<1x256x256xf16>
    !z = tensor<1xf16>
    func.func @main(%a: !m, %b: !m) -> !m {
      %z = "tosa.const"() {values = dense<0.0> : !z} : () -> !z
      %c = tosa.matmul %a, %b, %z, %z : (!m, !m, !z, !z) -> !m
      return %c : !m
    }"""
    Path("card.json").write_text(
        run(None, "--list-devices", f"--device={device}").stdout
    )
    compile(graph, "--target=card.json", "-o", "p.tgp")
    rng = np.random.default_rng(0)
    matrices = np.zeros((16, 256, 256), np.float16)
    matrices[0] = np.eye(256)[rng.permutation(256)]
    matrices[1] = rng.integers(-9, 9, (256, 256))
    size, total = matrices[0].nbytes, c_size_t(matrices.nbytes)

    driver = ctypes.CDLL("libcuda.so.1")
    context, memory, streams = c_void_p(), c_void_p(), (c_void_p(), c_void_p())
    assert driver.cuInit(0) == driver.cuDevicePrimaryCtxRetain(byref(context), 0) == 0
    assert driver.cuCtxPushCurrent_v2(context) == 0
    assert driver.cuMemAlloc_v2(byref(memory), total) == 0
    assert driver.cuMemcpyHtoD_v2(memory, matrices.ctypes, total) == 0
    assert driver.cuCtxSynchronize() == 0
    assert not any(driver.cuStreamCreate(byref(stream), 1) for stream in streams)

    api = Library(build)
    card = api.make("DeviceOpen", device.encode())
    program = api.make("ProgramLoad", card, b"p.tgp")
    function = api.make("ProgramFind", program, b"main")
    starts = [c_void_p(memory.value + index * size) for index in range(16)]
    buffers = [api.make("BufferWrapCuda", card, start, size) for start in starts]
    assert "past their" in api.refusal("BufferWrapCuda", card, starts[15], 2 * size)[1]
    assert "no address" in api.refusal("BufferWrapCuda", card, c_void_p(256), 16)[1]
    # Each run takes the last one's result. The very last has no slack after it.
    for index in range(1, 15):
        api.call("DeviceSetCudaStream", card, streams[index % 2])
        arguments = (c_void_p * 2)(buffers[0], buffers[index])
        result = byref(buffers[index + 1])
        api.call("ProgramEnqueue", program, function, arguments, 2, result, 1, None)
        matrices[index + 1] = matrices[0] @ matrices[index]
    assert driver.cuStreamSynchronize(streams[0]) == 0
    got = np.zeros_like(matrices)
    assert driver.cuMemcpyDtoH_v2(got.ctypes, memory, total) == 0
    np.testing.assert_array_equal(got, matrices)

    for buffer in buffers:
        api.call("BufferFree", buffer)
    api.call("ProgramFree", program)
    api.call("DeviceFree", card)
    assert not any(map(driver.cuStreamDestroy_v2, streams))
    assert driver.cuMemFree_v2(memory) == driver.cuCtxPopCurrent_v2(byref(context)) == 0
