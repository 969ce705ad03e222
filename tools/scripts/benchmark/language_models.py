"""Times language models of Llama's shapes, beside torch.compile and llama.cpp.

Needs the package with its `torch` extra. The weights are random, so nothing is
downloaded. For llama.cpp, put a Vulkan build's `llama-bench` on the PATH and install
`gguf`. Each figure is from a process of its own. They compile side by side, and one
that is timed runs alone.
"""

import argparse
import dataclasses
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import llama_cpp_peer
import turns
from language_cases import CASES, DEFAULT, RECORDED, RECORDED_ON, Case
from turns import Result

TORCH, LLAMA = "torch.compile", "llama.cpp"
# What a process takes of the card beside its weights, in GB.
OVERHEAD = 1.5
# A row, a device or a peer, and a phase, or "" for all that the row has.
Job = tuple[str, str, str]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--rows", nargs="+", choices=CASES, default=DEFAULT)
    add("--devices", nargs="*", default=["cuda", "vulkan"])
    add("--peers", nargs="*", choices=[TORCH, LLAMA], default=[TORCH, LLAMA])
    add(
        "--peer-phases",
        nargs="+",
        choices=["decode", "prefill"],
        default=["decode", "prefill"],
        help="what torch.compile compiles beside LanguageModel",
    )
    add("--layers", type=int, help="in place of each shape's own number")
    add("--profile", action="store_true", help="print our dispatches, by kernel")
    add("--export", type=Path, metavar="DIR", help="write our graphs and weights there")
    add("--jobs", type=int, default=os.cpu_count(), help="processes at a time")
    add("--memory", type=float, default=76, help="GB of the card that they may fill")
    add("--time-limit", type=float, default=3600, help="seconds, for the whole run")
    add("--job", nargs=4, help=argparse.SUPPRESS)
    return parser.parse_args()


def case_of(row: str, layers: int | None) -> Case:
    case = CASES[row]
    shape = dataclasses.replace(case.shape, layers=layers or case.shape.layers)
    return dataclasses.replace(case, shape=shape)


def prepare(options: argparse.Namespace) -> Callable[[], Result]:
    row, runner, phase, scratch = options.job
    case = case_of(row, options.layers)
    if runner == LLAMA:
        return llama_cpp_peer.prepare(case, Path(scratch, f"{row}.gguf"))
    import language_runs as runs
    import torch

    torch.set_grad_enabled(False)
    if runner == TORCH:
        is_static = case.weights and phase == "decode"
        return (
            runs.compiled_decode(case)
            if is_static
            else runs.compiled_stock(case, phase)
        )
    ours = runs.language_model if case.weights else runs.stock_export
    exports = options.export and runner == options.devices[0]
    return ours(
        case, runner, options.profile, options.export / row if exports else None
    )


def jobs_of(options: argparse.Namespace, has_llama: bool) -> Iterator[Job]:
    """Ours first, so that a time limit costs only the peers' figures."""
    for row in options.rows:
        yield from ((row, device, "") for device in options.devices)
    for row in options.rows:
        case = CASES[row]
        # PyTorch has no narrow weights of its own.
        if TORCH in options.peers and case.weights in (None, "f16"):
            phases = options.peer_phases if case.weights else case.phases
            yield from ((row, TORCH, phase) for phase in phases)
        if has_llama and case.weights:
            yield row, LLAMA, ""


def figure(case: Case, phase: str, microseconds: float) -> str:
    """Tokens a second through LanguageModel, and microseconds for the stock export."""
    tokens = case.context if phase == "prefill" else 1
    return f"{tokens * 1e6 / microseconds if case.weights else microseconds:,.0f}"


def describe(job: Job, result: Result) -> str:
    row, runner, _ = job
    case = CASES[row]
    unit = "tokens/s" if case.weights else "us"
    parts = [
        f"{phase} {figure(case, phase, result[phase])} {unit}"
        for phase in case.phases
        if phase in result
    ]
    if "error" in result:
        parts.append(f"logits within {result['error']:.2%}")
    if "problem" in result:
        parts.append(f"FAILED: {result['problem']}")
    return "\n".join(
        [f"{row}, {runner}: {', '.join(parts)}", *result.get("profiles", [])]
    )


def table(options: argparse.Namespace, results: dict[Job, Result]) -> Iterator[str]:
    def result_of(row: str, runner: str, phase: str) -> Result:
        return results.get((row, runner, phase)) or results.get((row, runner, ""), {})

    def cell(row: str, runner: str, phase: str) -> str:
        case, result = CASES[row], result_of(row, runner, phase)
        if not result and runner == LLAMA and row in RECORDED and not options.layers:
            return f"{RECORDED[row][phase]:,} (another run)"
        if phase not in result:
            return "failed" if result else ""
        text = figure(case, phase, result[phase])
        if "problem" in result:
            return f"{text} (wrong)"
        peer = result_of(row, TORCH, phase)
        if not case.weights and runner != TORCH and peer and "problem" not in peer:
            text += f" ({result[phase] / peer[phase]:.2f} x)"
        return text

    runners = [*options.devices, *options.peers]
    yield f"| Row | Unit | {' | '.join(runners)} |"
    yield "|---|---|" + "--:|" * len(runners)
    cells = []
    for row in options.rows:
        for phase in CASES[row].phases:
            unit = "tokens/s" if CASES[row].weights else "us"
            cells += (line := [cell(row, runner, phase) for runner in runners])
            yield f"| {row}, {phase} | {unit} | {' | '.join(line)} |"
    if any("another run" in text for text in cells):
        yield f"\nAnother run: on {RECORDED_ON}, as no Vulkan build is installed."


def main() -> int:
    options = parse_arguments()
    if options.job:
        turns.serve(lambda: prepare(options))
        return 0
    has_llama = LLAMA in options.peers and bool(llama_cpp_peer.find())
    results, start = {}, time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        tasks = {}
        for job in jobs_of(options, has_llama):
            # Every process makes its weights on the card, in f16.
            size = case_of(job[0], options.layers).shape.parameters * 2e-9 + OVERHEAD
            command = [sys.executable, *sys.argv, "--job", *job, scratch]
            tasks[job] = turns.Task(command, size / options.memory)
        for job, result in turns.run(tasks, options.jobs, options.time_limit):
            results[job] = result
            print(
                f"[{time.monotonic() - start:3.0f} s]",
                describe(job, result),
                flush=True,
            )
    print("", *table(options, results), sep="\n")
    return int(any("problem" in result for result in results.values()))


if __name__ == "__main__":
    sys.exit(main())
