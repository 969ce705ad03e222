"""Times and checks a case in tosa-run and in PyTorch, one after the other."""

import json
import math
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import tensors
import torch
from case import Case
from command_line import DEVICES
from outcome import Outcome

CALLS_PER_GRAPH = 8
# As in tosa-run. A card slows down under lasting heavy work, so a shorter
# measurement would time a faster card.
WARM_UP_MS, MEASURED_MS = 100, 170
# The card also rests while tosa-run starts.
REST_SECONDS = 0.3
COPY_BYTES = 2**30
TOSA_RUN_TIMEOUT_S = 60


@dataclass
class Measurement:
    case: Case
    device: str
    ours: Outcome
    peer: Outcome


def describe_machine() -> str:
    query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
    driver = subprocess.check_output(query, text=True).split()[0]
    return (
        f"{torch.cuda.get_device_name()}, driver {driver}, "
        f"PyTorch {torch.__version__}, CUDA {torch.version.cuda}"
    )


def use_full_precision() -> None:
    """Holds PyTorch to f32 operands and f32 accumulators, as TOSA holds us."""
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction = False


def time_us(call: Callable[[], torch.Tensor]) -> float:
    return median_and_burst_us(call)[0]


def median_and_burst_us(call: Callable[[], torch.Tensor]) -> tuple[float, float]:
    """Device times of a call, without the cost of launching it, as tosa-run's."""
    call()  # Libraries cannot initialise themselves during a capture.
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(CALLS_PER_GRAPH):
            call()

    def replay(count: int) -> list[float]:
        # Nothing waits between replays, so the host stays ahead of the device.
        events = [torch.cuda.Event(enable_timing=True) for _ in range(count + 1)]
        for event in events:
            graph.replay()
            event.record()
        torch.cuda.synchronize()
        return [start.elapsed_time(end) for start, end in pairwise(events)]

    each_ms = min(replay(2))
    warm_up, measured = (math.ceil(ms / each_ms) for ms in (WARM_UP_MS, MEASURED_MS))
    time.sleep(REST_SECONDS)
    times = [ms * 1000 / CALLS_PER_GRAPH for ms in replay(warm_up + measured)]
    return statistics.median(times[warm_up:]), min(times)


def copy_rate() -> float:
    """In GB/s, counting bytes read and bytes written."""
    source = torch.randn(COPY_BYTES // 4, device="cuda")
    destination = torch.empty_like(source)
    # Either the copy engine or a kernel that moves the same bytes may be the faster.
    fastest = min(
        time_us(lambda: destination.copy_(source)),
        time_us(lambda: torch.neg(source, out=destination)),
    )
    return 2 * COPY_BYTES / fastest / 1000


def mismatch(result: torch.Tensor, exact: torch.Tensor, tolerance: float) -> str | None:
    if result.shape != exact.shape:
        return f"shape {tuple(result.shape)} in place of {tuple(exact.shape)}"
    values = result.double()
    error = (values - exact).abs()
    right = (values == exact.to(result.dtype).double()) | (error <= tolerance)
    if right.all():
        return None
    return (
        f"{int((~right).sum())} of {right.numel()} elements are wrong, by up to "
        f"{float(error.max()):.3g}; the first is at {(~right).nonzero()[0].tolist()}"
    )


def time_tosa_run(
    command: list[str | Path],
    folder: Path,
    check: Callable[[Path], str | None],
    environment: dict[str, str] | None = None,
) -> Outcome:
    """`check` finds what is wrong with the file of the one result."""
    output = folder / "result.npy"
    report = folder / "report.json"
    output.unlink(missing_ok=True)
    command = [*command, f"--output=@{output}", "--benchmark", f"--report={report}"]

    torch.cuda.synchronize()  # tosa-run gets the card to itself.
    try:
        subprocess.run(
            command,
            env=environment,
            capture_output=True,
            text=True,
            check=True,
            timeout=TOSA_RUN_TIMEOUT_S,
        )
    except subprocess.CalledProcessError as error:
        return Outcome(problem=f"exit {error.returncode}: {error.stderr.strip()}")
    except subprocess.TimeoutExpired:
        return Outcome(problem=f"no result after {TOSA_RUN_TIMEOUT_S} s")

    facts = json.loads(report.read_text())
    return Outcome(facts["median_us"], check(output), facts)


def run_tosa(
    command: list[str | Path],
    folder: Path,
    case: Case,
    files: list[Path],
    exact: torch.Tensor,
) -> Outcome:
    graph = folder / "case.mlir"
    graph.write_text(case.tosa())
    return time_tosa_run(
        [*command, graph, *(f"--input=@{file}" for file in files)],
        folder,
        lambda output: mismatch(
            tensors.read(output, case.result), exact, case.tolerance
        ),
    )


def run_peer(case: Case, inputs: list[torch.Tensor], exact: torch.Tensor) -> Outcome:
    if case.peer is None:
        return Outcome()
    try:
        call = case.peer(*inputs)
        median, burst = median_and_burst_us(call)
        problem = mismatch(call(), exact, case.tolerance)
        return Outcome(median, problem, {"burst_us": burst})
    except (RuntimeError, TypeError) as error:
        return Outcome(problem=str(error))


def measure(
    tosa_run: Path, devices: list[str], folder: Path, case: Case, files: list[Path]
) -> list[Measurement]:
    """The devices share one measurement of PyTorch."""
    inputs = list(map(tensors.read, files, case.inputs))
    exact = case.reference(*(tensor.double() for tensor in inputs))
    ours = {
        device: run_tosa([tosa_run, *DEVICES[device]], folder, case, files, exact)
        for device in devices
    }
    peer = run_peer(case, inputs, exact)
    return [Measurement(case, device, ours[device], peer) for device in devices]


def measure_all(
    tosa_run: Path, devices: list[str], folder: Path, cases: list[Case]
) -> Iterator[Measurement]:
    """Cases share their input files, which the host writes while the card works."""
    with ThreadPoolExecutor(max_workers=4) as pool:
        files: dict[tuple[int, tensors.TensorType], Future[Path]] = {}
        for case in cases:
            for position, tensor in enumerate(case.inputs):
                if (position, tensor) not in files:
                    path = folder / f"input{len(files)}.npy"
                    files[position, tensor] = pool.submit(
                        tensors.write_random, path, tensor, seed=position
                    )
        for case in cases:
            try:
                paths = [files[key].result() for key in enumerate(case.inputs)]
                measured = measure(tosa_run, devices, folder, case, paths)
            except Exception as error:  # The other cases are still worth their time.
                failed = Outcome(problem=repr(error))
                measured = [Measurement(case, d, failed, Outcome()) for d in devices]
            yield from measured
