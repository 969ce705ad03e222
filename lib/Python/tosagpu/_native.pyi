"""The compiler and the runtime. Whatever can take long releases the GIL."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

_Array = NDArray[Any]
_Path = str | os.PathLike[str]
__version__: str

class Port:
    name: str
    shape: list[int | None] | None
    # MLIR's name for the type.
    element: str
    scale: float | None
    zero_point: int | None

class Message:
    is_error: bool
    text: str
    file: str
    line: int
    column: int
    name: str
    notes: list[Message]

class Messages:
    all: list[Message]
    def __init__(self) -> None: ...

class Device:
    id: str
    # Its description, as JSON.
    target: str
    # Of the latest program to be loaded: how many are done, and of how many.
    kernels: tuple[int, int]
    # The same for the latest tuning.
    tuning_steps: tuple[int, int]

def open_device(name: str, validate: bool = False) -> Device: ...

class Weights:
    # All that the checkpoints led to.
    files: list[Path]
    def __init__(
        self,
        tensors: Sequence[tuple[str, str, Sequence[int], _Array]],
        checkpoints: Sequence[_Path],
    ) -> None: ...

class Program:
    name: str
    arguments: list[Port]
    results: list[Port]
    # Which of its file's targets it is for.
    alternative: int
    is_partly_tuned: bool
    # No two programs of a session or a file agree in it.
    signature: str
    def rename(self, name: str) -> None: ...

class Source:
    def __init__(self, graph: bytes, name: str, function: str) -> None: ...
    def declared(self, messages: Messages) -> list[tuple[list[Port], list[Port]]]: ...
    def compile(
        self,
        weights: Weights,
        shapes: Sequence[Sequence[int]],
        device: Device,
        tunes: bool,
        messages: Messages,
    ) -> Program: ...

class Memory:
    address: int

class Readback:
    # The place of its last copy in the device's queue.
    ticket: int

class Session:
    def __init__(self, device: Device) -> None: ...
    def add(self, program: Program) -> int: ...
    def run(
        self, function: int, arguments: Sequence[_Array], results: Sequence[_Array]
    ) -> None: ...
    def queue(
        self,
        function: int,
        arguments: Sequence[int],
        results: Sequence[int],
        stream: int,
    ) -> None: ...
    def wait(self) -> None: ...
    def allocate(self, size: int) -> Memory: ...
    def profile(
        self, function: int, arguments: Sequence[_Array]
    ) -> tuple[float, list[tuple[str, str, float, int, int, int]]]: ...
    def device_bytes(self) -> int: ...
    def variables(self) -> list[Port]: ...
    def read(self, variable: str, bits: _Array) -> None: ...
    def write(self, variable: str, bits: _Array) -> None: ...
    def reset(self) -> None: ...
    def make_readback(self, variable: str) -> Readback: ...
    def start_read(self, readback: Readback) -> None: ...
    def finish_read(self, readback: Readback, bits: _Array) -> None: ...

class Borrowed:
    address: int
    shape: list[int]
    # In elements.
    strides: list[int]
    is_dense: bool
    # DLPack's code, and the width.
    dtype: tuple[int, int]
    def __init__(self, capsule: object) -> None: ...

def lend(bits: _Array, shape: Sequence[int], dtype: tuple[int, int]) -> Any: ...
def lend_cuda(
    memory: Memory, shape: Sequence[int], dtype: tuple[int, int], index: int
) -> Any: ...
def checksum(contents: _Array) -> int: ...
def file_checksum(path: _Path) -> int: ...
def cache_folder() -> Path | None: ...
def needs_cuda(programs: Sequence[Program]) -> bool: ...
def best_alternative(programs: Sequence[Program], device: Device) -> int: ...
def is_program(head: bytes) -> bool: ...
def read_file(path: _Path, outside: Weights | None) -> list[Program]: ...
def read_bytes(contents: bytes) -> list[Program]: ...
def write_file(path: _Path, programs: Sequence[Program]) -> None: ...
def write_without_weights(path: _Path, program: Program) -> None: ...
def write_bytes(programs: Sequence[Program]) -> bytes: ...
