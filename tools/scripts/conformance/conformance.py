"""Checks tosa-run with Arm's test generator, reference model and verifier.

Exits with 0 only if every row passed. docs/conformance.md says more.
"""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

import summary
import support_table
from execute import execute
from judge import Outcome, judge
from provenance import UnknownCommitError, commit_of
from rows import ROWS
from suite import DEFAULT_SEED, NAMES, Suite

_ROOT = Path(__file__).resolve().parents[3]
_CACHE = _ROOT / ".cache" / "conformance"
_STEPS = ("generate", "run", "judge")


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{7,64}", text):
        raise argparse.ArgumentTypeError("must be a commit's hash")
    return text


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--suite", choices=NAMES, default="standard")
    add("--operators", nargs="+", type=str.upper, default=list(ROWS), metavar="NAME")
    add("--sample", type=_positive, metavar="N", help="only N rows of each operator")
    add(
        "--seed", type=int, default=DEFAULT_SEED, help="for data, shapes and the sample"
    )
    add("--target", default="default", help="tosa-run's --target")
    add("--device", help="tosa-run's --device")
    add("--no-validation", action="store_true", help="where the layer is missing")
    add("--jobs", type=_positive, default=len(os.sched_getaffinity(0)))
    add("--tosa-run", default=os.environ.get("TOSA_RUN", _ROOT / "build/bin/tosa-run"))
    add("--commit", type=_hash, help="what --tosa-run was built from, if elsewhere")
    add("--steps", nargs="+", choices=_STEPS, default=_STEPS)
    add("--cases", type=Path, metavar="DIR", help="default: in .cache/conformance")
    add("--results", type=Path, metavar="DIR", help="default: in .cache/conformance")
    add("--verbose", action="store_true", help="list every case that did not pass")
    add(
        "--record",
        choices=support_table.CONFIGURATIONS,
        help="put the results in this column of docs/operators.md",
    )
    args = parser.parse_args()
    args.operators = list(dict.fromkeys(args.operators))
    if unknown := set(args.operators) - ROWS.keys():
        parser.error(f"TOSA has no operator {', '.join(sorted(unknown))}")
    if args.sample and args.suite != "standard":
        parser.error("--sample is for the standard suite")
    partial = args.sample or len(args.operators) < len(ROWS) or args.suite != "standard"
    if args.record and (partial or "judge" not in args.steps):
        parser.error("--record needs the whole standard suite to be judged")
    if "run" in args.steps and not shutil.which(args.tosa_run):
        parser.error(f"{args.tosa_run} is missing: build it, or pass --tosa-run")
    if args.commit and "run" not in args.steps:
        parser.error("--commit is for the run step")
    if "run" in args.steps and not args.commit:
        try:
            args.commit = commit_of(Path(args.tosa_run), _ROOT)
        except UnknownCommitError as error:
            if args.record:
                parser.error(f"--record needs to know the commit, but {error}")
    return args


def _command(args: argparse.Namespace) -> list[str]:
    command = [str(args.tosa_run), "--check-guards"]
    if not args.no_validation:
        command.append("--validate")
    if args.target != "default":
        command.append(f"--target={args.target}")
    if args.device:
        command.append(f"--device={args.device}")
    return command


def main() -> int:
    args = _parse()
    suite = Suite(args.suite, args.seed, args.sample)
    home = _CACHE / suite.label
    cases = (args.cases or home / "cases").absolute()
    label = "-".join(filter(None, ["results", args.device, Path(args.target).stem]))
    results = (args.results or home / label).absolute()

    if "generate" in args.steps:
        suite.generate(cases, args.operators, args.jobs)
    for operator in args.operators:
        if not (cases / operator / "manifest.json").is_file():
            sys.exit(f"{cases} has no cases for {operator}: run the generate step")
    if "run" in args.steps:
        commit = args.commit or ""
        execute(_command(args), cases, results, args.operators, args.jobs, commit)
    if "judge" not in args.steps:
        return 0

    verdicts = judge(cases, results, args.operators, args.jobs)
    rows = summary.by_row(suite, args.operators, verdicts)
    print("\n".join(summary.describe(rows, args.verbose)))
    if args.record:
        try:
            support_table.record(args.record, rows)
        except ValueError as error:
            sys.exit(f"Not recorded: {error}")
    return int({*map(summary.outcome, rows.values())} != {Outcome.PASSED})


if __name__ == "__main__":
    sys.exit(main())
