"""Times stock models beside the faster of eager PyTorch and torch.compile.

Needs the package with its `torch` extra, and torchvision. The weights are random, so
nothing is downloaded. The peers run on a CUDA card, or else on the host. Each figure
is from a process of its own. They compile side by side, and one that is timed runs
alone. Exits with 1 if a side failed or was wrong; a missed target is only reported.
"""

import argparse
import json
import os
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import turns
from outcome import Outcome, markdown_row, time_cell
from stock_cases import CASES, MEAN_TARGETS, Case, Group, target_of
from turns import Result

PEERS = ["eager", "torch.compile"]
TUNED = " tuned"
# By row, and then by device or peer.
Results = dict[str, dict[str, Result]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--rows",
        nargs="+",
        choices=CASES,
        default=list(CASES),
        metavar="ROW",
        help=", ".join(CASES),
    )
    add("--devices", nargs="*", default=["cuda", "vulkan"])
    add("--peers", nargs="*", choices=PEERS, default=PEERS)
    add("--type", choices=["f16", "bf16"], default="f16")
    add("--batch", type=int, help="in place of each row's own")
    add("--tune", action="store_true", help="also time each device with tune=True")
    add("--profile", action="store_true", help="print our dispatches, by kernel")
    add("--json", type=Path, metavar="FILE", help="also write every figure here")
    add("--jobs", type=int, default=os.cpu_count(), help="processes at a time")
    add("--time-limit", type=float, default=3600, help="seconds, for the whole run")
    add("--job", nargs=2, help=argparse.SUPPRESS)
    return parser.parse_args()


def case_of(row: str, options: argparse.Namespace) -> Case:
    return CASES[row]._replace(batch=options.batch or CASES[row].batch)


def prepare(options: argparse.Namespace) -> Callable[[], Result]:
    import stock_runs
    import torch

    torch.set_grad_enabled(False)
    row, runner = options.job
    case = case_of(row, options)
    if runner in PEERS:
        return stock_runs.pytorch(case, options.type, compiles=runner != "eager")
    device, tune = runner.removesuffix(TUNED), runner.endswith(TUNED)
    return stock_runs.ours(case, options.type, device, tune, options.profile)


def outcome_of(result: Result) -> Outcome:
    return Outcome(result.get("us"), result.get("problem"))


def multiple_of(sides: dict[str, Result], runner: str) -> float | None:
    """Our time over that of the faster peer, where both are right."""
    ours = outcome_of(sides[runner]).right_time_us
    peers = (outcome_of(sides.get(peer, {})).right_time_us for peer in PEERS)
    fastest = min(filter(None, peers), default=None)
    return ours / fastest if ours and fastest else None


def judged(multiple: float | None, target: float | None) -> str:
    if not multiple:
        return ""
    return f"{multiple:.2f} x" + (
        f", over {target}" if target and multiple > target else ""
    )


def table(
    options: argparse.Namespace, runners: list[str], results: Results
) -> Iterator[str]:
    heads = [f"{side}, us" for side in [*options.peers, *runners]]
    heads += [f"{runner} / peer" for runner in runners]
    yield markdown_row(["Model", "Group", *heads])
    yield "|---|---|" + "--:|" * len(heads)
    for group in Group:
        rows = [row for row in options.rows if CASES[row].group == group]
        for row in rows:
            case, sides = case_of(row, options), results[row]
            cells = [
                time_cell(outcome_of(sides[x])) for x in [*options.peers, *runners]
            ]
            cells += [
                judged(multiple_of(sides, x), target_of(case, x)) for x in runners
            ]
            yield markdown_row([case.name, group.value, *cells])
        if len(rows) < 2:
            continue
        cells = [""] * (len(heads) - len(runners))
        for runner in runners:
            # A mean without a row that failed would flatter us.
            multiples = [multiple_of(results[row], runner) or 0 for row in rows]
            mean = statistics.geometric_mean(multiples) if all(multiples) else None
            cells.append(judged(mean, MEAN_TARGETS.get(group, {}).get(runner)))
        yield markdown_row([f"Geometric mean of {len(rows)}", group.value, *cells])


def main() -> int:
    options = parse_arguments()
    if options.job:
        turns.serve(lambda: prepare(options))
        return 0
    runners = options.devices + [x + TUNED for x in options.devices if options.tune]
    # Ours first, so that a time limit costs only the peers' figures.
    tasks = {
        (row, runner): turns.Task([sys.executable, *sys.argv, "--job", row, runner], 0)
        for runner in [*runners, *options.peers]
        for row in options.rows
    }
    results: Results = {row: {} for row in options.rows}
    for (row, runner), result in turns.run(tasks, options.jobs, options.time_limit):
        profile = result.pop("profile", "")
        print(f"{row}, {runner}: {result}\n{profile}".strip(), flush=True)
        results[row][runner] = result
        # After every figure, so that an interrupted run leaves its own.
        if options.json:
            options.json.write_text(json.dumps(results, indent=2))
    print("", *table(options, runners, results), sep="\n")
    return any("problem" in x for sides in results.values() for x in sides.values())


if __name__ == "__main__":
    sys.exit(main())
