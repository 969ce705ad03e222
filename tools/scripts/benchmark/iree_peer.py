"""Runs the modules that iree_compile.py made of a graph, and picks IREE's best."""

import importlib.util
import select
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from graphs import Graph
from outcome import Outcome

WORKER = Path(__file__).with_name("iree_worker.py")
TIMEOUT_S = 120


def unavailable(graphs: list[Graph]) -> str | None:
    if not any(graph.iree.is_dir() for graph in graphs):
        return "iree_compile.py has not been run on these graphs"
    if not importlib.util.find_spec("iree"):
        return "iree-base-runtime is not installed"
    return None


class Worker:
    """One module in a process of its own, which starts loading it at once."""

    def __init__(self, module: Path, weights: Path, images: Path, folder: Path) -> None:
        self.output = folder / f"iree-{module.stem}.npy"
        self.log = self.output.with_suffix(".log")
        self.problem: str | None = None
        self.started = time.monotonic()
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, WORKER, module, weights, images, self.output],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
            )

    def answer(self, since: float) -> bytes:
        """Its next line. If there is none, `problem` says why."""
        assert self.process.stdout
        left = max(0, since + TIMEOUT_S - time.monotonic())
        if not select.select([self.process.stdout], [], [], left)[0]:
            self.problem = f"no result after {TIMEOUT_S} s"
        elif line := self.process.stdout.readline():
            return line
        else:
            lines = self.log.read_text(errors="replace").splitlines()
            errors = [line for line in lines if "Error" in line] or lines
            status = self.process.wait()
            self.problem = f"did not run: {errors[-1] if errors else f'exit {status}'}"
        self.stop()
        return b""

    def wait_until_loaded(self) -> None:
        self.answer(self.started)

    def measure(self, check: Callable[[Path], str | None]) -> Outcome:
        assert self.process.stdin
        if not self.problem:
            with suppress(BrokenPipeError):  # Its log will say why.
                self.process.stdin.write(b"\n")
            if line := self.answer(time.monotonic()):
                return Outcome(float(line), check(self.output))
        return Outcome(problem=self.problem)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class Peer:
    def __init__(self, graph: Graph, weights: Path, images: Path, folder: Path) -> None:
        self.not_compiled = {
            path.stem: Outcome(problem=path.read_text())
            for path in sorted(graph.iree.glob("*.failed"))
        }
        self.workers = {
            path.stem: Worker(path, weights, images, folder)
            for path in sorted(graph.iree.glob("*.vmfb"))
        }

    def wait_until_loaded(self) -> None:
        for worker in self.workers.values():
            worker.wait_until_loaded()

    def measure(self, check: Callable[[Path], str | None]) -> dict[str, Outcome]:
        """By recipe."""
        ran = {name: worker.measure(check) for name, worker in self.workers.items()}
        return ran | self.not_compiled

    def stop(self) -> None:
        for worker in self.workers.values():
            worker.stop()


def best(recipes: dict[str, Outcome]) -> str:
    """The fastest with a right result; else the fastest that ran; else the first."""

    def rank(name: str) -> tuple[bool, float]:
        return bool(recipes[name].problem), recipes[name].time_us or float("inf")

    return min(recipes, key=rank)
