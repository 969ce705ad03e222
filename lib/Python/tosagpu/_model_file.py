"""What the importers of ONNX and TFLite files share."""

import hashlib
import importlib.metadata
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from ._dtypes import DTYPES
from ._errors import BadInputError, DeviceError, Error, UnsupportedError
from ._signature import Port

Shape = tuple[int, ...]
T = TypeVar("T")

GIT_LFS_POINTER = b"version https://git-lfs"
ELEMENT_TYPES = {name: dtype.element for name, dtype in DTYPES.items()}


def read(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None
    if data.startswith(GIT_LFS_POINTER):
        raise BadInputError(f"{path} is a Git LFS pointer; run `git lfs pull`")
    return data


def check_types(path: Path, arguments: Sequence[Port]) -> None:
    for port in arguments:
        if port.dtype not in DTYPES:
            raise UnsupportedError(f"{path}: TOSA has no type for the input {port}")


def importer_digest(folder: Path, *converters: str) -> str:
    """Covers an importer's sources, and the packages that it converts with."""
    digest = hashlib.sha256()
    for source in [Path(__file__), *sorted(folder.rglob("*.py"))]:
        digest.update(source.read_bytes())
    for name in converters:
        digest.update(f"{name}=={importlib.metadata.version(name)}".encode())
    return digest.hexdigest()


def quoted(text: str) -> str:
    """As an MLIR string."""
    plain = set(range(32, 127)) - set(b'"\\')
    body = "".join(chr(c) if c in plain else f"\\{c:02X}" for c in text.encode())
    return f'"{body}"'


def tensor_type(shape: Sequence[int], element: str) -> str:
    return f"tensor<{'x'.join([*map(str, shape), element])}>"


@dataclass(frozen=True)
class Slot:
    """An argument or a result of `main`, in MLIR's terms."""

    name: str
    type: str
    # What the converter made of the type. None for an empty tensor, which it never saw.
    converted: str | None
    # A variable is read before the call as an argument, and written after as a result.
    role: Literal["name", "weight", "variable"] = "name"


def main_function(
    callee: str, arguments: Sequence[Slot], results: Sequence[Slot]
) -> str:
    """Calls the converter's function, and restores the names and types that it lost."""

    def declare(slot: Slot) -> str:
        return f"{slot.type} {{tosagpu.{slot.role} = {quoted(slot.name)}}}"

    def retype(value: str, old: str, new: str) -> str:
        if "f64>" in old + new:
            return f"tosa.cast {value} : ({old}) -> {new}"
        return f"builtin.unrealized_conversion_cast {value} : {old} to {new}"

    variables, parameters, lines = [], [], []
    passed, returned = {}, {}
    for n, slot in enumerate(arguments):
        if slot.role == "variable":
            variables.append(f"tosa.variable @{slot.name} : {slot.type}\n")
            lines.append(f"%a{n} = tosa.variable_read @{slot.name} : {slot.type}")
        else:
            parameters.append(f"%a{n}: {declare(slot)}")
        if slot.converted:
            lines.append(f"%b{n} = {retype(f'%a{n}', slot.type, slot.converted)}")
            passed[f"%b{n}"] = slot.converted
    received = {f"%c{n}": x.converted for n, x in enumerate(results) if x.converted}
    if received:
        lines.append(
            f"{', '.join(received)} = func.call @{callee}({', '.join(passed)}) : "
            f"({', '.join(passed.values())}) -> ({', '.join(received.values())})"
            # Else a fault is reported at this line, and not at the user's node.
            " loc(unknown)"
        )
    for n, slot in enumerate(results):
        if slot.converted:
            lines.append(f"%d{n} = {retype(f'%c{n}', slot.converted, slot.type)}")
        else:
            lines.append(f"%d{n} = tensor.empty() : {slot.type}")
        if slot.role == "variable":
            lines.append(f"tosa.variable_write @{slot.name}, %d{n} : {slot.type}")
        else:
            returned[f"%d{n}"] = slot
    types = ", ".join(slot.type for slot in returned.values())
    lines.append(f"return {', '.join(returned)} : {types}")
    declared = ", ".join(map(declare, returned.values()))
    header = f"func.func @main({', '.join(parameters)}) -> ({declared}) {{"
    return "".join(variables) + "\n  ".join([header, *lines]) + "\n}\n"


def in_subprocess(path: Path, function: Callable[..., T], *args: Any) -> T:
    """Converters print, and abort on what they do not expect. So they run apart.

    An error is given the name of the model's file.
    """
    search_path = os.pathsep.join(map(str, sys.path))
    with tempfile.TemporaryDirectory(prefix="tosagpu-") as folder:
        answer = Path(folder, "answer")
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"import {__name__} as m; m.serve()"],
            input=pickle.dumps((function, args, answer)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONPATH": search_path, "TMPDIR": folder},
        )
        if child.returncode == -signal.SIGKILL:
            raise DeviceError(f"{path}: the converter was killed, likely for memory")
        if child.returncode:
            last_words = child.stdout.decode(errors="replace").strip()[-1500:]
            raise UnsupportedError(
                f"{path}: the converter ended with status {child.returncode}:\n"
                f"{last_words}"
            )
        result = pickle.loads(answer.read_bytes())
    if isinstance(result, Error):
        raise type(result)(f"{path}: {result}")
    return cast(T, result)


def serve() -> None:
    """The other end of `in_subprocess`."""
    function, args, answer = pickle.load(sys.stdin.buffer)
    try:
        result = function(*args)
    except Error as error:
        result = error
    answer.write_bytes(pickle.dumps(result))
