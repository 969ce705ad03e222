"""Ctrl-C for work that cannot be stopped."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

T = TypeVar("T")


def interruptibly(work: Callable[..., T], *arguments: Any) -> T:
    """After Ctrl-C the work ends unheeded, and Python waits for that only on exit."""
    if threading.current_thread() is not threading.main_thread():
        return work(*arguments)
    outcome: Future[T] = Future()

    def perform() -> None:
        try:
            outcome.set_result(work(*arguments))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=perform).start()
    # A signal that another thread receives ends no wait.
    while not wait([outcome], timeout=0.05).done:
        pass
    return outcome.result()
