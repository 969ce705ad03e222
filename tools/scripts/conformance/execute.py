"""Runs cases through tosa-run. Needs only Python's standard library."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from manifest import Case, Execution, Manifest, result_files

# Only there to turn a hung device into a failure.
_TIMEOUT_SECONDS = 900


@dataclass
class _Job:
    source: Path
    results: Path
    stamp: str
    graph: Path
    cases: list[Case]

    def alone(self, case: Case) -> "_Job":
        graph = self.source / case.name / case.graph
        return _Job(self.source, self.results, self.stamp, graph, [case])


def execute(
    command: list[str],
    cases: Path,
    results: Path,
    operators: list[str],
    jobs: int,
    commit: str = "",
) -> None:
    run = partial(_run, command, commit)
    work = [job for op in operators for job in _jobs(cases / op, results / op)]
    # The longest go first, so that none is left to run alone at the end.
    work.sort(key=lambda job: -len(job.cases))
    with ThreadPoolExecutor(jobs) as pool:
        ends = list(pool.map(run, work))
        failed = [
            (job, end)
            for job, end in zip(work, ends, strict=True)
            if end.status != 0 and len(job.cases) > 1
        ]
        for job, end in failed:
            print(f"{job.graph} failed; running its cases singly", file=sys.stderr)
            singly = pool.map(run, map(job.alone, job.cases))
            if all(single.status == 0 for single in list(singly)):
                # The batch is a valid graph too, so its failure must not be lost.
                end.message = f"only when joined in {job.graph}: {end.message}"
                for case in job.cases:
                    end.save(job.results, case)


def _jobs(source: Path, results: Path) -> list[_Job]:
    shutil.rmtree(results, ignore_errors=True)
    results.mkdir(parents=True)
    manifest = Manifest.load(source)
    left = {case.name: case for case in manifest.cases if not case.unjudged}
    jobs = [
        _Job(source, results, manifest.stamp, source / file, [*map(left.pop, names)])
        for file, names in manifest.batches.items()
    ]
    template = _Job(source, results, manifest.stamp, source, [])
    return jobs + [template.alone(case) for case in left.values()]


def _run(command: list[str], commit: str, job: _Job) -> Execution:
    report = job.results / f"{job.cases[0].name}.report"
    arguments = [str(job.graph), f"--report={report}"]
    for case in job.cases:
        arguments += case.flags
        arguments += [f"--input=@{job.source / case.name / x}" for x in case.inputs]
        arguments += [f"--output=@{y}" for y in result_files(job.results, case)]
    try:
        done = subprocess.run(
            [*command, *arguments],
            capture_output=True,
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
        message = re.sub(r"^device .*\n", "", done.stderr)[:2000]
        end = Execution(job.stamp, done.returncode, message)
    except subprocess.TimeoutExpired:
        end = Execution(job.stamp, None, f"no end after {_TIMEOUT_SECONDS} s")
    end.commit = commit
    if report.is_file():
        facts = json.loads(report.read_text())
        end.device = f"{facts['device']}, {facts['driver']}"
        end.target = facts["target"]
        report.unlink()
    for case in job.cases:
        end.save(job.results, case)
    return end
