"""Times what the C interface costs the host: queueing runs, and loading weights.

Reads FOLDER/mobilenet_v2-f16-b1/model.mlir, as tools/scripts/export/export.py writes
it, and makes its random weights again. Needs torchvision and safetensors, and room for
the weights to load in TMPDIR and in the page cache.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path

import numpy as np
from runtime_library import Library
from safetensors.numpy import save_file

sys.path.append(str(Path(__file__).resolve().parents[1] / "export"))
import random_models

BUILD = Path(__file__).resolve().parents[3] / "build"
RUNS = 1000
# A driver makes the host wait once its queue is full, so the host's cost is taken from
# bursts on an idle device.
BURST = 16
# More than the runtime keeps commands for, so that every change is a new one.
BUFFER_SETS = 40
# Of each square f16 layer in the model to load.
WIDTH = 8192


class Bench:
    def __init__(self, build: Path, device: str, folder: Path) -> None:
        self.tools, self.name, self.folder = build / "bin", device, folder
        self.api = Library(build / "lib/libtosagpu_runtime.so")
        self.device = self.api.make("DeviceOpen", device.encode())
        self.program = folder / "program.tgp"

    def tosa_run(self, *flags: str | Path) -> bytes:
        command = [self.tools / "tosa-run", f"--device={self.name}", *flags]
        return subprocess.check_output(command, stderr=subprocess.DEVNULL)

    def compile(self, *flags: str | Path) -> None:
        target = self.folder / "target.json"
        target.write_bytes(self.tosa_run("--list-devices"))
        command = [self.tools / "tosa-compile", f"--target={target}", *flags]
        subprocess.run([*command, "-o", self.program], check=True)

    def load(self) -> c_void_p:
        return self.api.make("ProgramLoad", self.device, bytes(self.program))


def time_runs(
    bench: Bench, program: c_void_p, sets: list[tuple[c_void_p, c_void_p]]
) -> tuple[float, float]:
    """The host's microseconds to queue a run, and those for each of many in a row."""
    api, one = bench.api, c_size_t(1)
    enqueue = api.function("ProgramEnqueue")
    function = c_void_p(api.function("ProgramSignature")(program))
    calls = [(program, function, byref(x), one, byref(y), one, None) for x, y in sets]
    queued = 0

    def burst(count: int) -> tuple[float, float]:
        nonlocal queued
        start = time.perf_counter()
        for index in range(queued, queued + count):
            api.check(enqueue(*calls[index % len(calls)]))
        host = time.perf_counter() - start
        queued += count
        api.call("DeviceFinish", bench.device)
        return host / count * 1e6, (time.perf_counter() - start) / count * 1e6

    burst(RUNS)
    return (
        statistics.median(burst(BURST)[0] for _ in range(30)),
        statistics.median(burst(RUNS)[1] for _ in range(3)),
    )


def measure_queueing(bench: Bench, graph: Path) -> dict[str, str]:
    weights, inputs = bench.folder / "w.safetensors", bench.folder / "x.npy"
    state = random_models.random_model("mobilenet_v2").half().state_dict()
    save_file({name: tensor.numpy() for name, tensor in state.items()}, weights)
    np.save(inputs, image := random_models.images(1).half().numpy())
    bench.compile(graph, f"--weights={weights}")
    output, report = bench.folder / "y.npy", bench.folder / "report.json"
    files = f"--input=@{inputs}", f"--output=@{output}", f"--report={report}"
    bench.tosa_run(bench.program, "--benchmark", *files)
    wanted, device_us = np.load(output), json.loads(report.read_text())["median_us"]

    api, program, sets = bench.api, bench.load(), []
    for _ in range(BUFFER_SETS):
        x, y = (
            api.make("BufferCreate", bench.device, a.nbytes) for a in (image, wanted)
        )
        api.call("BufferWrite", x, 0, image.ctypes, image.nbytes)
        sets.append((x, y))
    host, each = time_runs(bench, program, sets[:1])
    changing_host, changing_each = time_runs(bench, program, sets)
    for x, y in sets:
        api.call("BufferRead", y, 0, (got := np.empty_like(wanted)).ctypes, got.nbytes)
        np.testing.assert_array_equal(got, wanted)
        api.call("BufferFree", x)
        api.call("BufferFree", y)
    api.call("ProgramFree", program)
    return {
        "A run of MobileNetV2 at batch 1, on the device": f"{device_us:.1f} us",
        "Queueing it, on the host": f"{host:.1f} us",
        f"{RUNS:,} queued runs, over their device time": f"{each / device_us:.3f} x",
        "Other buffers in each run add, on the host": f"{changing_host - host:.1f} us",
        "They add, to each of those runs": f"{changing_each - each:.1f} us",
    }


def write_layers(folder: Path, layers: int) -> None:
    """A chain of linear layers on any number of rows, each in a shard of its own."""
    x, w = f"tensor<1x?x{WIDTH}xf16>", f"tensor<1x{WIDTH}x{WIDTH}xf16>"
    z = "tensor<1xf16>"
    lines = [f'%z = "tosa.const"() {{values = dense<0.0> : {z}}} : () -> {z}']
    noise = np.random.default_rng(0).standard_normal((1, WIDTH, WIDTH), np.float32)
    weight = (noise / np.sqrt(WIDTH)).astype(np.float16)
    for i in range(layers):
        save_file({f"w{i}": np.roll(weight, i)}, folder / f"w{i}.safetensors")
        values = f"{{values = dense_resource<w{i}> : {w}}}"
        perms = "{perms = array<i32: 0, 2, 1>}"
        lines += [
            f'%w{i} = "tosa.const"() {values} : () -> {w}',
            f"%t{i} = tosa.transpose %w{i} {perms} : ({w}) -> {w}",
            f"%x{i + 1} = tosa.matmul %x{i}, %t{i}, %z, %z",
            f"    : ({x}, {w}, {z}, {z}) -> {x}",
        ]
    lines = [
        f"func.func @main(%x0: {x}) -> {x} {{",
        *lines,
        f"return %x{layers} : {x} }}",
    ]
    (folder / "layers.mlir").write_text("\n".join(lines))


@contextmanager
def sampled_memory() -> Iterator[list[int]]:
    """Collects the process's anonymous bytes, every millisecond."""
    samples: list[int] = []
    done = threading.Event()

    def sample() -> None:
        status = Path("/proc/self/status").read_text()
        samples.append(1024 * int(re.findall(r"RssAnon:\s*(\d+)", status)[0]))

    def watch() -> None:
        while not done.wait(0.001):
            sample()

    sample()
    (watcher := threading.Thread(target=watch)).start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


def measure_loading(bench: Bench, layers: int) -> dict[str, str]:
    flags = [f"--weights={bench.folder}/w{i}.safetensors" for i in range(layers)]
    for rows in 1, 128:
        flags += ["--function=main", f"--shape=1x{rows}x{WIDTH}"]
    bench.compile(bench.folder / "layers.mlir", "--external-weights", *flags)
    size = layers * WIDTH * WIDTH * 2
    with sampled_memory() as samples:
        start = time.perf_counter()
        program = bench.load()
        seconds = time.perf_counter() - start
    held = bench.api.function("ProgramDeviceBytes")(program)
    bench.api.call("ProgramFree", program)
    peak = max(samples) - samples[0]
    return {
        f"Loading {size / 1e9:.1f} GB of weights": f"{size / seconds / 1e9:.1f} GB/s",
        "Its peak of host memory, without mapped pages": f"{peak / 1e6:.0f} MB",
        "Device memory for 1 and 128 rows, over the weights": f"{held / size:.3f} x",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the exported graph")
    parser.add_argument("--build", type=Path, default=BUILD, help="with bin and lib")
    parser.add_argument("--device", dest="devices", action="append", help="repeatable")
    parser.add_argument("--gigabytes", type=float, default=8, help="of weights to load")
    args = parser.parse_args()
    graph = args.folder / "mobilenet_v2-f16-b1/model.mlir"
    if not graph.is_file():
        parser.error(f"{graph} does not exist")

    layers = max(round(args.gigabytes * 1e9 / (WIDTH * WIDTH * 2)), 1)
    columns = {}
    with tempfile.TemporaryDirectory() as folder:
        write_layers(Path(folder), layers)
        for device in args.devices or ["vulkan"]:
            bench = Bench(args.build, device, Path(folder))
            columns[device] = measure_queueing(bench, graph)
            columns[device] |= measure_loading(bench, layers)
            bench.api.call("DeviceFree", bench.device)
    print("| Cost |", *(f"{device} |" for device in columns))
    print("|---|" + "--:|" * len(columns))
    for cost in next(iter(columns.values())):
        print(f"| {cost} |", *(f"{column[cost]} |" for column in columns.values()))


if __name__ == "__main__":
    main()
