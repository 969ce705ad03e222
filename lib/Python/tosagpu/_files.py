"""The files that users name."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._errors import BadInputError
from ._importer import StrPath


def name_of(path: StrPath) -> str:
    """For messages, which are UTF-8 as a path need not be."""
    return os.fsencode(path).decode(errors="replace")


def read(path: StrPath, limit: int = -1) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limit)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error


def destination(path: StrPath, sources: Sequence[StrPath]) -> str:
    """The file to replace. A link to it stays a link."""
    file = os.path.realpath(path)
    if not os.path.isdir(os.path.dirname(file)):
        raise BadInputError(f"cannot write {path}: its folder does not exist")
    if os.path.exists(file):
        if not os.path.isfile(file):
            raise BadInputError(f"cannot write {path}: it is no regular file")
        if any(os.path.exists(it) and os.path.samefile(file, it) for it in sources):
            raise BadInputError(
                f"cannot write {path}: the model was made from this file"
            )
    return file


class Checkpoints:
    """Safetensors files, indexes and folders. They pickle with their contents."""

    def __init__(self, paths: Sequence[StrPath]) -> None:
        self.paths = [Path(path).absolute() for path in paths]

    def __getstate__(self) -> Any:
        return [_pack(path) for path in self.paths]

    def __setstate__(self, state: Any) -> None:
        root = tempfile.mkdtemp(prefix="tosagpu-")
        weakref.finalize(self, _remove, root, os.getpid())
        self.paths = []
        for index, (name, files) in enumerate(state):
            folder = Path(root, str(index))
            for file, contents in files.items():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (folder / file).write_bytes(contents)
            self.paths.append(folder / name)


def _remove(folder: str, owner: int) -> None:
    """A fork that ends leaves its parent's files alone."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


def _pack(path: Path) -> tuple[str, dict[str, bytes]]:
    folder = path if path.is_dir() else path.parent
    files = _native.Weights([], [path]).files
    contents = {str(file.relative_to(folder)): read(file) for file in files}
    return str(path.relative_to(folder)), contents
