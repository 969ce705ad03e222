"""Compiled programs on disk. A cache only saves time, so nothing here fails."""

import contextlib
import functools
import hashlib
import os
from pathlib import Path

from . import _native
from ._errors import Error

MAX_BYTES = 4 << 30


def _folder() -> Path | None:
    """Beside the runtime's cache of pipelines."""
    root = _native.cache_folder()
    return Path(root, "programs") if root else None


@functools.cache
def _release() -> list[int]:
    """Covers the compiler and the importers, also between two version numbers."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return [_native.file_checksum(path) for path in [Path(_native.__file__), *sources]]


def key_of(*parts: object) -> str:
    """`parts` are made of strings, numbers, lists and tuples."""
    return hashlib.sha256(ascii((_release(), parts)).encode()).hexdigest()


def read(key: str, weights: _native.Weights) -> _native.Program | None:
    if folder := _folder():
        with contextlib.suppress(Error, OSError):
            path = folder / f"{key}.tgp"
            programs = _native.read_file(path, weights)
            with contextlib.suppress(OSError):
                os.utime(path)
            return programs[0]
    return None


def write(key: str, program: _native.Program) -> None:
    """Leaves out the weights, which whoever has the key also has."""
    if folder := _folder():
        with contextlib.suppress(Error, OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _native.write_without_weights(folder / f"{key}.tgp", program)
            _trim(folder)


def _trim(folder: Path) -> None:
    """Removes what was used longest ago."""
    files = [(path.stat(), path) for path in folder.glob("*.tgp")]
    total = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        if total + status.st_size > MAX_BYTES:
            path.unlink(missing_ok=True)
        else:
            total += status.st_size
