"""Processes that prepare side by side, and are then timed one at a time.

While one is timed, the others are stopped, so it has the host and the card to itself.
"""

import contextlib
import json
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, Any, NamedTuple, TypeVar

Key = TypeVar("Key")
Result = dict[str, Any]
# For the work that stopped processes have queued on the card.
DRAIN_SECONDS = 0.2
TURN_SECONDS = 180
_READY = "ready\n"
_FEW_THREADS = {"OMP_NUM_THREADS": "4", "TORCHINDUCTOR_COMPILE_THREADS": "4"}


class Task(NamedTuple):
    command: Sequence[str]
    # Its share of the card's memory.
    share: float


def serve(prepare: Callable[[], Callable[[], Result]]) -> None:
    """What a task's command calls. `prepare` returns the timed part."""
    with os.fdopen(os.dup(1), "w", buffering=1) as channel:
        os.dup2(2, 1)
        try:
            measure = prepare()
            channel.write(_READY)
            if not sys.stdin.readline():
                return
            result = measure()
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            cause = str(error).strip().partition("\n")[0]
            result = {"problem": f"{type(error).__name__}: {cause}"}
        channel.write(json.dumps(result) + "\n")


class _Worker:
    def __init__(self, task: Task) -> None:
        self.share = task.share
        # A group of its own, so that signals reach the compilers that it starts.
        self._process = subprocess.Popen(
            task.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            process_group=0,
            env=_FEW_THREADS | os.environ,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._input: IO[str] = self._process.stdin
        self.output: IO[str] = self._process.stdout

    def send(self, number: signal.Signals) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, number)

    def end(self) -> int:
        self.send(signal.SIGKILL)
        return self._process.wait()

    def result(self, others: Sequence["_Worker"]) -> Result:
        line = self.output.readline()
        if line == _READY:
            for other in others:
                other.send(signal.SIGSTOP)
            time.sleep(DRAIN_SECONDS if others else 0)
            with contextlib.suppress(BrokenPipeError):
                print(file=self._input, flush=True)
            answered = select.select([self.output], [], [], TURN_SECONDS)[0]
            for other in others:
                other.send(signal.SIGCONT)
            if not answered:
                return {"problem": f"no result after {TURN_SECONDS} s of timing"}
            line = self.output.readline()
        return json.loads(line) if line else {"problem": f"exit {self.end()}"}


def run(
    tasks: Mapping[Key, Task], most: int, seconds: float
) -> Iterator[tuple[Key, Result]]:
    """Gives each result once it is known. A failure is a result with a `problem`.

    Tasks start in their order, as far as `most` processes and the card have room.
    """
    # The workers must end with this process, also those that it has stopped.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    waiting, running = dict(tasks), dict[Key, _Worker]()
    deadline = time.monotonic() + seconds
    try:
        while waiting or running:
            for key, task in list(waiting.items()):
                used = sum(worker.share for worker in running.values())
                if not running or (len(running) < most and used + task.share <= 1):
                    running[key] = _Worker(waiting.pop(key))
            keys = {worker.output: key for key, worker in running.items()}
            left = deadline - time.monotonic()
            ready = select.select(list(keys), [], [], left)[0] if left > 0 else []
            if not ready:
                break
            key = keys[ready[0]]
            result = running[key].result([x for k, x in running.items() if k != key])
            running.pop(key).end()
            yield key, result
        for key in [*running, *waiting]:
            yield key, {"problem": "past the time limit"}
    finally:
        for worker in running.values():
            worker.end()
