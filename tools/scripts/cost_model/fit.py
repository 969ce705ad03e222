"""Fits the cost model's constants to measured candidates, and writes Costs.inc.

Reads what tosagpu-candidates printed, plain or as .xz. Graphs in a folder named
`models` do not shape the constants, and are reported apart. Needs NumPy and SciPy.
"""

import argparse
import json
import lzma
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped]

Floats = NDArray[np.float64]
HERE = Path(__file__).resolve().parent
COSTS = HERE.parents[2] / "lib/Launch/Costs.inc"
# As in lib/Launch/CostModel.h.
ENGINES = ["copy", "reduce", "gemv", "simt", "mma", "mma_async", "mma_decode", "wgmma"]
ENGINES += ["stream"] + [f"attention_{e}" for e in ("simt", "mma", "async", "wgmma")]
ENGINES += ["wgmma_decode", "stream_mma"]
ENGINES += ["fragments", "attention_fragments", "depthwise", "direct"]
BOTTLENECKS = ["overhead", "dram", "compute", "loads", "latency"]
NORM = 4
# The fit sees a choice as soft: a candidate estimated so much slower than another is
# taken e times less often.
SOFTNESS = 0.03
# How much the estimates' own errors count beside wrong choices.
ACCURACY_WEIGHT = 0.3
# A weak pull towards the start keeps in place the terms that little data bears on.
DRIFT_WEIGHT = 1e-5
# The benchmark's rows, the layers and the transformers are few, but stand for the
# largest problems.
BENCHMARK_WEIGHT = 3


@dataclass
class Data:
    """Launches on the critical path, in order of candidates, in order of choices."""

    graphs: list[str]
    names: list[str]
    counts: Floats
    engines: NDArray[np.intp]
    candidate_of: NDArray[np.intp]
    choice_of: NDArray[np.intp]
    # For each candidate.
    measured: Floats

    @property
    def firsts(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.choice_of, prepend=-1))

    @property
    def slowdowns(self) -> Floats:
        """Each candidate's time, as a multiple of the best in its choice."""
        best = np.minimum.reduceat(self.measured, self.firsts)
        return np.asarray(self.measured / best[self.choice_of])


def read(paths: list[Path]) -> list[dict[str, Any]]:
    texts = (
        lzma.decompress(path.read_bytes())
        if path.suffix == ".xz"
        else path.read_bytes()
        for path in paths
    )
    return [json.loads(line) for text in texts for line in text.splitlines()]


def tabulate(choices: list[dict[str, Any]], names: list[str]) -> Data:
    candidates = [
        (i, c) for i, choice in enumerate(choices) for c in choice["candidates"]
    ]
    launches = [
        (i, launch)
        for i, (_, candidate) in enumerate(candidates)
        for launch in candidate["launches"]
        if launch["on_critical_path"]
    ]
    candidate_of = np.array([i for i, _ in launches])
    measured = [launch["measured_us"] for _, launch in launches]
    return Data(
        [choice["graph"] for choice in choices],
        names,
        np.array([[x["terms"].get(name, 0) for name in names] for _, x in launches]),
        np.array([ENGINES.index(launch["engine"]) for _, launch in launches]),
        candidate_of,
        np.array([i for i, _ in candidates]),
        np.bincount(candidate_of, measured).astype(float),
    )


def estimate(data: Data, costs: Floats) -> tuple[Floats, Floats]:
    """Each candidate's time, and each launch's derivatives by the costs' logarithms."""
    member = np.array(
        [[n.startswith(b) for b in BOTTLENECKS] for n in data.names], float
    )
    terms = data.counts * costs.T[data.engines]
    times = terms @ member
    paced = (times[:, 1:] ** NORM).sum(1) ** (1 / NORM)
    slopes = (times / paced[:, None]) ** (NORM - 1)
    slopes[:, 0] = 1
    total = np.bincount(data.candidate_of, times[:, 0] + paced)
    return total.astype(float), terms * (slopes @ member.T)


def loss(
    logs: Floats, data: Data, weights: Floats, start: Floats, softness: float
) -> tuple[float, Floats]:
    """The expected slowdown of the choices, plus the estimates' squared log error."""
    times, slopes = estimate(data, np.exp(logs).reshape(start.shape))
    choice, firsts, log_times = data.choice_of, data.firsts, np.log(times)
    odds = np.exp(
        (np.minimum.reduceat(log_times, firsts)[choice] - log_times) / softness
    )
    chances = odds / np.add.reduceat(odds, firsts)[choice]
    regrets = np.log(data.slowdowns)
    expected = np.add.reduceat(chances * regrets, firsts)
    errors = log_times - np.log(data.measured)
    shares = ACCURACY_WEIGHT * (weights / np.bincount(choice))[choice]
    drift = DRIFT_WEIGHT * (logs - start.ravel())

    by_log_time = weights[choice] * chances * (expected[choice] - regrets) / softness
    by_time = (by_log_time + 2 * shares * errors) / times
    by_launch = slopes * by_time[data.candidate_of, None]
    gradient = by_launch.T @ np.eye(len(ENGINES))[data.engines]
    value = weights @ expected + shares @ errors**2 + drift @ (logs - start.ravel())
    return float(value), gradient.ravel() + 2 * drift


def fit(data: Data, weights: Floats, old: Floats, free: NDArray[np.bool_]) -> Floats:
    """Starts with every term worth a microsecond or so, and sharpens the choices.

    Only the constants that are `free` change.
    """
    start = np.zeros((len(data.names), len(ENGINES)))
    used = np.zeros(start.shape, bool)
    for term, engine in np.ndindex(*start.shape):
        counts = data.counts[data.engines == engine, term]
        if counts.any():
            used[term, engine] = True
            start[term, engine] = -np.log(np.median(counts[counts > 0])) - 1
    start = np.where(free, start, np.log(old + 1e-300))
    logs = start.ravel()
    bounds = [
        (None, None) if f else (x, x) for f, x in zip(free.flat, logs, strict=True)
    ]
    for softness in (1, 0.2, 0.07, SOFTNESS):
        arguments = (data, weights / weights.sum(), start, softness)
        options = {"bounds": bounds, "options": {"maxiter": 600}}
        logs = minimize(loss, logs, arguments, "L-BFGS-B", True, **options).x
    return np.where(free, used * np.exp(logs).reshape(start.shape), old)


def report(label: str, data: Data, costs: Floats) -> None:
    times, _ = estimate(data, costs)
    chosen = np.lexsort((times, data.choice_of))[data.firsts]
    slowdowns = data.slowdowns[chosen]
    mean = np.exp(np.log(slowdowns).mean())
    error = np.median(np.abs(times / data.measured - 1))
    print(
        f"{label}: {len(chosen)} choices among {len(times)} candidates. "
        f"The chosen take {mean:.3f} x the best's time (geometric mean), and "
        f"{np.quantile(slowdowns, 0.9):.2f} x at the 90th percentile. "
        f"The median estimate is off by {error:.0%}."
    )


def read_costs() -> tuple[list[str], Floats]:
    rows = re.findall(r"^\{(.*)\}, +// (\S+)$", COSTS.read_text(), re.M)
    costs = [[float(cost) for cost in row.split(",")] for row, _ in rows]
    return [name for _, name in rows], np.array(costs)


def write_costs(names: list[str], costs: Floats) -> None:
    lines = [f"// Written by tools/scripts/cost_model/fit.py: {', '.join(ENGINES)}."]
    for name, row in zip(names, costs, strict=True):
        lines.append(f"{{{', '.join(f'{cost:8.3g}' for cost in row)}}}, // {name}")
    COSTS.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "measurements", type=Path, nargs="*", default=[HERE / "measurements.jsonl.xz"]
    )
    parser.add_argument(
        "--report-only", action="store_true", help="judge the constants as they are"
    )
    parser.add_argument(
        "--engines",
        nargs="+",
        choices=ENGINES,
        default=ENGINES,
        help="fit only these columns",
    )
    parser.add_argument("--terms", default="", help="and only rows that match this")
    args = parser.parse_args()
    choices, (names, costs) = read(args.measurements), read_costs()
    # Other choices would only thin out the weights of those that can change.
    choices = [
        choice
        for choice in choices
        if any(
            launch["engine"] in args.engines
            for candidate in choice["candidates"]
            for launch in candidate["launches"]
        )
    ]
    fitted = tabulate([c for c in choices if "models/" not in c["graph"]], names)
    if not args.report_only:
        is_row = np.array(
            [
                bool(re.search("(benchmark|layers|transformers)/", graph))
                for graph in fitted.graphs
            ]
        )
        weights = np.where(is_row, BENCHMARK_WEIGHT, 1.0)
        rows = [bool(re.search(args.terms, name)) for name in names]
        free = np.outer(rows, np.isin(ENGINES, args.engines))
        write_costs(names, fit(fitted, weights, costs, free))
        costs = read_costs()[1]
    report("Fitted", fitted, costs)
    if others := [c for c in choices if "models/" in c["graph"]]:
        report("Held out", tabulate(others, names), costs)


if __name__ == "__main__":
    main()
