"""Times whole models in tosa-run beside PyTorch and IREE, and checks all against f32.

Reads FOLDER/NAME-f16-bBATCH/model.mlir, as tools/scripts/export/export.py writes it,
with the modules that iree_compile.py puts beside it, and makes the same random weights
again. Needs PyTorch with CUDA, torchvision, safetensors and iree-base-runtime. Exits
with 1 if tosa-run or PyTorch failed or gave a wrong result; a missed target is only
reported.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import command_line
import graphs
import harness
import iree_peer
import model_table
import numpy as np
import torch
from model_table import Row, Start
from outcome import Outcome
from safetensors.torch import save_file

sys.path.append(str(Path(__file__).resolve().parents[1] / "export"))
import random_models

# For the norm of one image's error, as a share of the norm of its result.
TOLERANCE = 0.01
# The models whose time to a first result, and whose memory, have a target.
STARTED = ("resnet50", 1, "vulkan")
STARTS = 3
PROCESS_COST = Path(__file__).with_name("process_cost.py")


class Entry:
    """A graph with all that its row needs. Loading starts at once, in IREE."""

    def __init__(
        self,
        args: argparse.Namespace,
        graph: graphs.Graph,
        model: torch.nn.Module,
        weights: Path,
    ) -> None:
        self.graph, self.model, self.weights = graph, model, weights
        self.skipped: list[str] = args.skip
        self.devices: list[str] = args.devices
        self.folder = weights.parent / graph.folder.name
        self.folder.mkdir()
        self.images = random_models.images(graph.batch).half()
        inputs = self.folder / "images.npy"
        np.save(inputs, self.images.numpy())
        self.command: list[str | Path] = [args.tosa_run, graph.tosa, *args.flag]
        self.command += [f"--weights={weights}", f"--input=@{inputs}"]
        # The figures must not depend on what the user's cache holds.
        self.environment = os.environ | {
            "TOSAGPU_CACHE_DIR": str(self.folder),
            "CUDA_CACHE_PATH": str(self.folder / "cuda"),
        }
        self.iree = None
        if "iree" not in self.skipped:
            self.iree = iree_peer.Peer(graph, weights, inputs, self.folder)

    def command_for(self, device: str) -> list[str | Path]:
        return [*self.command, *command_line.DEVICES[device]]

    def start(self, device: str) -> tuple[float, int]:
        """The seconds and peak bytes of a process that writes one result."""
        output = f"--output=@{self.folder / 'first.npy'}"
        seconds, peak = subprocess.check_output(
            [sys.executable, PROCESS_COST, *self.command_for(device), output],
            env=self.environment,
            stderr=subprocess.DEVNULL,
            timeout=harness.TOSA_RUN_TIMEOUT_S,
        ).split()
        return float(seconds), int(peak)

    def warm_up(self) -> None:
        for device in self.devices:
            with suppress(subprocess.SubprocessError):  # The timed run will report it.
                self.start(device)
        if self.iree:
            self.iree.wait_until_loaded()

    def compute_reference(self) -> None:
        with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
            self.exact = self.model.cuda().float()(self.images.cuda().float())

    def mismatch(self, result: torch.Tensor) -> str | None:
        if result.shape != self.exact.shape:
            return f"shape {tuple(result.shape)} in place of {tuple(self.exact.shape)}"
        errors = (result.float() - self.exact).norm(dim=1) / self.exact.norm(dim=1)
        if (errors <= TOLERANCE).all():
            return None
        return f"image {int(errors.argmax())}'s result is off by {errors.max():.2%}"

    def check(self, output: Path) -> str | None:
        return self.mismatch(torch.from_numpy(np.load(output)).cuda())

    def time_pytorch(self) -> Outcome:
        layout = torch.channels_last
        try:
            call = partial(
                self.model.half().to(memory_format=layout),
                self.images.cuda().to(memory_format=layout),
            )
            return Outcome(harness.time_us(call), self.mismatch(call()))
        except RuntimeError as error:  # The other models are still worth their time.
            return Outcome(problem=repr(error))

    def measure(self) -> list[Row]:
        """One for each device. They share one measurement of PyTorch."""
        rows = []
        for device in self.devices:
            ours = harness.time_tosa_run(
                self.command_for(device), self.folder, self.check, self.environment
            )
            rows.append(Row(self.graph.model, self.graph.batch, ours, device=device))
            if self.iree and device == "vulkan":
                rows[-1].iree = self.iree.measure(self.check)
        if "pytorch" not in self.skipped:
            pytorch = self.time_pytorch()
            for row in rows:
                row.pytorch = pytorch
        return rows

    def measure_start(self) -> Start:
        starts = (self.start("vulkan") for _ in range(STARTS))
        seconds, peaks = zip(*starts, strict=True)
        name = f"{self.graph.model}, batch {self.graph.batch}"
        size = self.weights.stat().st_size
        return Start(name, statistics.median(seconds), max(peaks), size)


def prepare(args: argparse.Namespace, cleanup: ExitStack) -> list[Entry]:
    """Creates every side's pipelines at once. Afterwards the card is idle."""
    folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    models: dict[str, torch.nn.Module] = {}
    entries, warming = [], []
    with ThreadPoolExecutor(len(args.graphs)) as pool:
        for graph in args.graphs:
            weights = folder / f"{graph.model}.safetensors"
            if graph.model not in models:
                models[graph.model] = random_models.random_model(graph.model).half()
                save_file(models[graph.model].state_dict(), weights)
            entry = Entry(args, graph, models[graph.model], weights)
            if entry.iree:
                cleanup.callback(entry.iree.stop)
            entries.append(entry)
            warming.append(pool.submit(entry.warm_up))
        for entry in entries:
            entry.compute_reference()
        for future in warming:
            future.result()
    return entries


def parse_arguments() -> argparse.Namespace:
    parser = command_line.parser(__doc__, names=graphs.NAME)
    parser.add_argument("folder", type=Path, help="holds the exported graphs")
    parser.add_argument(
        "--skip",
        action="append",
        choices=["pytorch", "iree"],
        default=[],
        help="a peer not to time; may be repeated",
    )
    parser.add_argument(
        "--flag",
        action="append",
        default=[],
        help="one more for tosa-run, as in --flag=--profile; may be repeated",
    )
    args = parser.parse_args()
    found = graphs.find(args.folder, args.only)
    args.graphs = [graph for graph in found if graph.model in random_models.NAMES]
    if not args.graphs:
        parser.error(f"{args.folder} has no matching {graphs.NAME}/model.mlir")
    command_line.check(parser, args)
    if "vulkan" not in args.devices:
        args.skip.append("iree")
    if "iree" not in args.skip and (reason := iree_peer.unavailable(args.graphs)):
        print(f"note: IREE is left out: {reason}", file=sys.stderr)
        args.skip.append("iree")
    return args


def print_problems(name: str, row: Row) -> None:
    sides = {f"tosa-run, {row.device}": row.ours, "PyTorch": row.pytorch}
    sides |= {f"IREE, {recipe}": outcome for recipe, outcome in row.iree.items()}
    for side, outcome in sides.items():
        if outcome.problem:
            print(f"{name}: {side}: {outcome.problem}", file=sys.stderr)


def main() -> int:
    args = parse_arguments()
    harness.use_full_precision()
    torch.set_grad_enabled(False)
    record: dict[str, Any] = {"machine": harness.describe_machine()}
    print(f"{record['machine']}.\n\n{model_table.PYTORCH_HEADER}", flush=True)

    def save(**figures: object) -> None:
        """After every row, so that an interrupted run leaves its own."""
        record.update(figures)
        if args.json:
            args.json.write_text(json.dumps(record, indent=2))

    rows = []
    with ExitStack() as cleanup:
        entries = prepare(args, cleanup)
        started = []
        for entry in entries:
            for row in entry.measure():
                rows.append(row)
                print(row.beside_pytorch(), flush=True)
                print_problems(entry.graph.folder.name, row)
                save(models=list(map(asdict, rows)))
                if (row.model, row.batch, row.device) == STARTED:
                    started.append((entry, row))
        if "iree" not in args.skip:
            lines = (row.beside_iree() for row in rows if row.device == "vulkan")
            print("", model_table.IREE_HEADER, *lines, sep="\n", flush=True)
        for entry, row in started:
            if not row.ours.problem:
                start = entry.measure_start()
                print(f"\n{start.markdown()}", flush=True)
                save(start=asdict(start))
    for device in {row.ours.report["device"] for row in rows if row.ours.report}:
        print(f"\ntosa-run ran on {device}.")
    return any(row.ours.problem or row.pytorch.problem for row in rows)


if __name__ == "__main__":
    sys.exit(main())
