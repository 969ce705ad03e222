"""The command `tosagpu`."""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from . import BadInputError, Error, LanguageModel, UnsupportedError

_INTERRUPTED = 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tosagpu")
    commands = parser.add_subparsers(dest="command", required=True)
    summary = "Prints what a language model adds to a prompt."
    add = commands.add_parser(
        "generate", help=summary, description=summary
    ).add_argument
    add("model", metavar="MODEL", help="a hub name or a folder")
    add(
        "prompt",
        metavar="PROMPT",
        nargs="?",
        help="default: standard input, of which with --chat each line is a turn",
    )
    add("--chat", action="store_true", help="apply the model's chat template")
    add("--system", metavar="TEXT", help="the system message; implies --chat")
    add("--weights", help="f32, f16, bf16, int8, int4 or nvfp4; default: as stored")
    add("--activations", help="f32, f16 or bf16, for quantised weights; default: f16")
    add("--capacity", type=int, metavar="N", help="the tokens that the cache holds")
    add("--device", help="vulkan, cuda, or either with :N")
    add("--max-new-tokens", type=int, metavar="N", help="default: up to a stop token")
    add("--temperature", type=float, metavar="T", help="default: greedy")
    add("--top-k", type=int, metavar="K", help="draw from the K likeliest tokens")
    add(
        "--top-p", type=float, metavar="P", help="draw from the likeliest that sum to P"
    )
    add("--seed", type=int, metavar="N", help="default: a new one")
    add("--stop", action="append", metavar="TEXT", help="end before this; may repeat")
    return parser


def _report(error: object) -> None:
    print(f"tosagpu: error: {error}", file=sys.stderr)


def _input_lines() -> Iterator[str]:
    """Without the byte order mark that some editors write."""
    yield sys.stdin.readline().removeprefix("\N{BYTE ORDER MARK}")
    yield from sys.stdin


def _show(pieces: Iterable[str]) -> None:
    for piece in pieces:
        print(piece, end="", flush=True)
    print(flush=True)


def _generate(given: argparse.Namespace) -> int:
    def options(*names: str) -> dict[str, Any]:
        return {name: getattr(given, name) for name in names}

    model = LanguageModel(
        given.model, **options("weights", "activations", "capacity", "device")
    )
    asked = options("max_new_tokens", "temperature", "top_k", "top_p", "seed", "stop")
    if not given.chat and given.system is None:
        prompt = "".join(_input_lines()) if given.prompt is None else given.prompt
        _show(model.generate(prompt, **asked))
        return 0
    if given.system is not None:
        model.messages.append({"role": "system", "content": given.system})
    lines = (line.rstrip("\r\n") for line in _input_lines() if line.strip())
    status = 0
    for message in lines if given.prompt is None else [given.prompt]:
        try:
            _show(model.chat(message, **asked))
        except BadInputError as error:
            # The conversation is as it was, so the next line may still fit.
            _report(error)
            status = 2
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit code, which means what those of the other tools do."""
    given = _parser().parse_args(arguments)
    try:
        return _generate(given)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (BadInputError, UnicodeError) as error:
        _report(error)
        return 2
    except UnsupportedError as error:
        _report(error)
        return 3
    except (Error, ImportError, MemoryError, OSError) as error:
        _report(error)
        # Python would fail again on exit, as it flushes what a closed pipe refused.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 4


if __name__ == "__main__":
    sys.exit(main())
