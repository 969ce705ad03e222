"""Times tosa-run beside PyTorch on one card, and checks both against float64.

Needs PyTorch with CUDA, and NumPy. Prints a Markdown table; matmul sizes are MxKxN.
Tensors pass through about 6 GB of temporary files, so TMPDIR=/dev/shm saves time.
Exits with 1 if a case failed or gave a wrong result; a missed target is only reported.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import command_line
import harness
import table
from cases import every_case


def parse_arguments() -> argparse.Namespace:
    parser = command_line.parser(__doc__, names="WORK SIZE")
    parser.add_argument(
        "--sizes",
        choices=["main", "all"],
        default="all",
        help="main leaves out the neighbouring sizes",
    )
    args = parser.parse_args()
    cases = list(every_case(neighbours=args.sizes == "all"))
    chosen = [case for case in cases if args.only.search(case.name)]
    names = {case.name for case in chosen} | {c.rival.name for c in chosen if c.rival}
    args.cases = [case for case in cases if case.name in names]
    if not args.cases:
        parser.error(f"no case matches '{args.only.pattern}'")
    command_line.check(parser, args)
    return args


def print_summary(rows: list[table.Row]) -> None:
    reports = [row.measurement.ours.report for row in rows]
    devices = {str(report["device"]) for report in reports if report}
    targeted = [row for row in rows if row.target is not None]
    met = sum(row.verdict == "met" for row in targeted)
    print(f"\n{met} of {len(targeted)} targets met.")
    for device in sorted(devices):
        print(f"tosa-run ran on {device}.")


def main() -> int:
    args = parse_arguments()
    harness.use_full_precision()
    machine, copy_rate = harness.describe_machine(), harness.copy_rate()
    print(f"{machine}. Copy rate: {copy_rate:,.0f} GB/s.\n\n{table.HEADER}", flush=True)

    rows = []
    times_us: dict[tuple[str, str], float | None] = {}
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        for measured in harness.measure_all(
            args.tosa_run, args.devices, Path(folder), args.cases
        ):
            times_us[measured.case.name, measured.device] = measured.ours.time_us
            rival = measured.case.rival
            rival_us = times_us.get((rival.name, measured.device)) if rival else None
            rows.append(table.Row(measured, copy_rate, rival_us))
            print(rows[-1].markdown(), flush=True)
            for side, part in ("tosa-run", measured.ours), ("PyTorch", measured.peer):
                if part.problem:
                    status = 1
                    name = f"{measured.case.name}, {measured.device}"
                    print(f"{name}: {side}: {part.problem}", file=sys.stderr)
            if args.json:  # After every row, so that an interrupted run leaves its own.
                record = {
                    "machine": machine,
                    "copy_rate": copy_rate,
                    "cases": [row.json() for row in rows],
                }
                args.json.write_text(json.dumps(record, indent=2))
    print_summary(rows)
    return status


if __name__ == "__main__":
    sys.exit(main())
