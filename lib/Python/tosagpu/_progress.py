"""A line on a terminal that says what long work is doing."""

import os
import sys
import threading
import time
from collections.abc import Callable

# A shorter wait needs no explanation.
_DELAY = 0.5
_PERIOD = 0.2
_CLEAR = "\r\x1b[K"


class Progress:
    """Shows the latest `stage` and the time, and leaves nothing behind."""

    def __init__(self, subject: str) -> None:
        self._subject = os.path.basename(subject)
        self.stage: str | Callable[[], str] = "starting"
        self._done = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> "Progress":
        if sys.stderr and sys.stderr.isatty():
            self._painter.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        if self._painter.is_alive():
            self._painter.join()

    def _paint(self) -> None:
        start, terminal = time.monotonic(), sys.stderr
        if self._done.wait(_DELAY):
            return
        while not self._done.is_set():
            seconds = time.monotonic() - start
            stage = self.stage
            text = stage() if callable(stage) else stage
            # A line that wraps could not be cleared.
            line = f"tosagpu: {seconds:.0f} s, {text}: {self._subject}"[:79]
            print(_CLEAR + line, end="", file=terminal, flush=True)
            self._done.wait(_PERIOD)
        print(_CLEAR, end="", file=terminal, flush=True)
