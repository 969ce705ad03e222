"""Fails each Vulkan call in turn, once for each chain of callers that reaches it."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from .places import ROOT, SHARED_DEVICE, STREAM, VERSION_1
from .processes import loader_variables, output_of

# A pipeline cache only saves time.
HARMLESS = "vkGetPipelineCacheData"
SHARES = 2


@pytest.fixture
def loader(build, tmp_path, monkeypatch):
    """Runs a command on the failing loader, with more of its variables."""
    monkeypatch.chdir(tmp_path)
    env = loader_variables(build, "FailingLoader") | {"CALL_LOG": "calls"}

    return lambda command, **variables: subprocess.run(
        command,
        env=os.environ | env | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )


@pytest.fixture
def failing(loader):
    """Runs a command in which `call` fails, and also returns the calls made."""

    def failing(command, call=""):
        done = loader(command, FAILING_CALL=call)
        assert done.returncode in (0, 4), (call, done.stderr)
        *calls, last = Path("calls").read_text().splitlines()
        assert last == "alive 0", call
        return done, calls

    return failing


def check_outcome(done, call):
    name = call.split()[0]
    if name == HARMLESS:
        assert done.returncode == 0, done.stderr
    else:
        assert (done.returncode, done.stdout) == (4, ""), call
        cause = "device was lost|out of memory"
        assert re.search(f"{name} failed .*({cause})", done.stderr), done.stderr


@pytest.mark.parametrize("share", range(SHARES))
def test_tosa_run_ends_cleanly(binary, failing, share):
    command = [binary, VERSION_1 / "program.tgp", "--input=1xi32=1", "--input=random"]
    command += ["--output=@old.npy", "--output=-"]
    done, calls = failing([*command, "--validate", "--profile"])
    assert done.returncode == 0, done.stderr

    sources = (ROOT / "lib/Runtime/Vulkan").glob("*.cpp")
    checked = {n for s in sources for n in re.findall(r'"(vk\w+)"', s.read_text())}
    reached = {call.split()[0] for call in calls}
    # The first cannot fail, and lavapipe lacks the second.
    assert checked - reached == {
        "vkDestroyDebugUtilsMessengerEXT",
        "vkGetPipelineExecutableStatisticsKHR",
    }

    for call in calls[share::SHARES]:
        # These two are slow, so they are given only where they make the call.
        flags = ["--validate"] * ("Messenger" in call)
        flags += ["--profile"] * (HARMLESS not in call)
        Path("old.npy").write_text("old")
        done, _ = failing([*command, *flags], call)
        check_outcome(done, call)
        assert done.returncode == 0 or Path("old.npy").read_text() == "old"
        assert {path.name for path in Path().iterdir()} == {"calls", "old.npy"}


def test_a_driver_that_refuses_the_matrix_probe_still_runs(binary, loader):
    def run(call, *flags):
        variables = {"FAILING_CALL": call, "REFUSE": "1", "TOSAGPU_CACHE_DIR": ""}
        return loader([binary, *flags], **variables)

    def units(call=""):
        done = run(call, "--list-devices", "--device=vulkan")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)[0]["matrix_units"]

    if not (offered := units()):
        pytest.skip("the device has no matrix units")
    calls = Path("calls").read_text().splitlines()
    # Opening a device ends with that probe.
    last = [call for call in calls if call.startswith("vkQueueSubmit")][-1]
    assert units(last) == offered[1:]


@pytest.fixture
def crashing(binary, loader):
    def crashing(how, call=""):
        Path("old.npy").write_text("old")
        command = [binary, VERSION_1 / "program.tgp", "--input=1xi32=1"]
        command += ["--input=random", "--output=@old.npy", "--output=-"]
        done = loader(command, FAILING_CALL=f"{call} 0", CRASH=how)
        assert Path("old.npy").read_text() == "old"
        return done

    return crashing


@pytest.mark.parametrize(
    ("how", "call", "message"),
    [
        ("store", "vkCreateInstance", r"SIGSEGV in \S*FailingLoader/libvulkan.so.1"),
        ("abort", "vkCreateComputePipelines", r"SIGABRT in \S*libvulkan.so.1"),
        ("threads", "vkQueueSubmit", r"SIGSEGV in \S*libvulkan.so.1"),
        pytest.param(
            *("jump", "vkQueueSubmit", r"SIGSEGV in \S*libvulkan.so.1"),
            marks=pytest.mark.uninstrumented("UBSan reads what is called"),
        ),
        pytest.param(
            *("generated", "vkWaitSemaphores", "SIGILL in code that it generated"),
            marks=pytest.mark.uninstrumented("UBSan reads what is called"),
        ),
    ],
)
def test_a_crash_in_the_driver_is_the_systems_failure(crashing, how, call, message):
    done = crashing(how, call)
    assert (done.returncode, done.stdout) == (4, ""), done.stderr
    assert len(re.findall(f"error: .* driver crashed with {message}", done.stderr)) == 1
    assert "fault of tosa-gpu" not in done.stderr


@pytest.mark.uninstrumented("ASan ends the tool in place of the signal")
def test_a_crash_in_our_code_is_ours_while_a_device_is_open(crashing):
    done = crashing("caller")
    assert done.returncode == -signal.SIGSEGV, done.stderr
    assert "This is a fault of tosa-gpu" in done.stderr
    assert "driver crashed" not in done.stderr


def test_the_library_ends_cleanly(example, failing):
    done, calls = failing(example)
    assert done.stdout == "1.4142 3.0000 3.1623 12.0000\n"
    # Until the program's cache is saved, it runs the same code as tosa-run.
    loaded = max(index for index, call in enumerate(calls) if HARMLESS in call)
    for call in [calls[0], *calls[loaded:]]:
        done, _ = failing(example, call)
        check_outcome(done, call)
        assert done.stderr.count("\n") == (done.returncode != 0)


@pytest.mark.parametrize("share", range(SHARES))
def test_the_stream_example_ends_cleanly(build_example, failing, share):
    functions = "--function=push", "--function=average"
    command = build_example(
        STREAM / "stream.c", STREAM / "stream.mlir", compiling=functions
    )
    done, calls = failing(command)
    assert done.stdout == "averages: 4.5 -45\nwindow: 5 6 3 4\nafter a reset: 2\n"
    loaded = max(index for index, call in enumerate(calls) if HARMLESS in call)
    for call in calls[loaded + share :: SHARES]:
        done, made = failing(command, call)
        # Where the queue polls, and so what it can reuse, depends on how far the
        # device has come.
        if call in made or not re.search("CounterValue|CommandBuffers", call):
            check_outcome(done, call)


def test_the_shared_device_example_is_valid_vulkan(build_example, tmp_path):
    shader = "--target-env", "vulkan1.2", "--vn", "kPercent"
    shader += SHARED_DEVICE / "percent.comp", "-o", tmp_path / "percent.h"
    output_of("glslangValidator", *shader)
    command = build_example(
        SHARED_DEVICE / "shared_device.c",
        SHARED_DEVICE / "softmax.mlir",
        linking=[f"-I{tmp_path}", "-lvulkan"],
    )
    # The layer prints its complaints among the results.
    layer = "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"
    assert output_of("env", layer, *command) == "3% 9% 24% 64%\n"


@pytest.fixture
def every_call(build, loader):
    """Runs EveryCall.cpp with each failure of the named functions, after its set-up."""

    def every_call(names, **variables):
        done = loader([build / "test/EveryCall"], FAILING_CALL="")
        if done.returncode == 3:
            pytest.skip(done.stderr)
        assert done.stdout == "waited\ndone\n", done.stderr
        calls = Path("calls").read_text().splitlines()
        chosen = calls[calls.index("vkCreateSemaphore 1") + 1 :]
        chosen = [call for call in chosen if call.split()[0] in names]
        assert {call.split()[0] for call in chosen} == set(names)
        for call in chosen:
            done = loader([build / "test/EveryCall"], FAILING_CALL=call, **variables)
            assert Path("calls").read_text().endswith("alive 0\n"), call
            yield call, done

    return every_call


@pytest.mark.parametrize(
    "names",
    [
        ["vkQueueSubmit"],
        ["vkWaitSemaphores", "vkAllocateMemory", "vkCreateComputePipelines"],
        ["vkAllocateCommandBuffers", "vkCreateCommandPool", "vkMapMemory"],
    ],
)
def test_a_call_that_ran_out_of_memory_can_be_repeated(every_call, names):
    for call, done in every_call(names, RECOVERABLE="1"):
        assert done.stdout == "waited\ndone\n", (call, done.returncode, done.stderr)


def test_no_call_succeeds_once_the_device_is_lost(every_call):
    lost = [done for _, done in every_call(["vkWaitSemaphores"]) if done.returncode]
    assert {done.returncode for done in lost} == {4}
    assert all("device was lost" in done.stderr for done in lost)
    # Freeing the large buffer meets the loss, and waiting for the ticket reports it.
    assert any("waited" not in done.stdout for done in lost)
