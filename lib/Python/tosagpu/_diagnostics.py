"""The compiler's findings, as Python's errors and warnings."""

import contextlib
import inspect
import linecache
import warnings
from collections.abc import Iterator
from pathlib import Path

from . import _native
from ._errors import Error

# A line that holds a weight may have megabytes.
_LONGEST_LINE = 200
_MOST_ERRORS = 20
# The compiler's advice speaks of the tools' flags.
_PARAMETERS = {"pass --function": "pass function=", "pass --weights=": "pass weights="}


def _describe(message: _native.Message) -> str:
    place = message.file
    if message.line:
        place += f":{message.line}:{message.column}"
    elif message.name:
        place += f": {message.name}"
    lines = [f"{place}: {message.text}"]
    linecache.checkcache(message.file)
    source = linecache.getline(message.file, message.line).strip()
    if 0 < len(source) <= _LONGEST_LINE:
        lines.append(f"    {source}")
    return "\n".join([*lines, *map(_describe, message.notes)])


def _warn(text: str) -> None:
    """At the line of the user's call, however deep ours are."""
    package, level = str(Path(__file__).parent), 1
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename.startswith((package, contextlib.__file__)):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, stacklevel=level)


@contextlib.contextmanager
def diagnosed() -> Iterator[_native.Messages]:
    """Adds the errors that are gathered to the exception that sums them up."""
    messages = _native.Messages()
    try:
        yield messages
    except Error as error:
        found = [each for each in messages.all if each.is_error]
        lines = [str(error), *map(_describe, found[:_MOST_ERRORS])]
        if len(found) > _MOST_ERRORS:
            lines.append(f"and {len(found) - _MOST_ERRORS} more")
        text = "\n".join(lines)
        for flag, parameter in _PARAMETERS.items():
            text = text.replace(flag, parameter)
        raise type(error)(text) from None
    for message in messages.all:
        _warn(_describe(message))
