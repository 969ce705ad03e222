"""Judges what tosa-run left, with Arm's verifier."""

import json
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

import numpy as np
import oracle
from manifest import Case, Execution, Manifest, result_files

# As tosa-run writes them.
_DTYPES = {
    "BOOL": "b1",
    "INT4": "i1",
    "INT8": "i1",
    "INT16": "i2",
    "INT32": "i4",
    "INT48": "i8",
    "FP8E4M3": "V1",
    "FP8E5M2": "V1",
    "FP16": "f2",
    "BF16": "V2",
    "FP32": "f4",
}
_ARM_DTYPES = {"BF16": "<V2", "FP8E4M3": "<V1", "FP8E5M2": "|u1"}


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNJUDGED = "not judged"
    NOT_RUN = "not run"


@dataclass
class Verdict:
    operator: str
    case: Case
    outcome: Outcome
    reason: str
    execution: Execution | None


def judge(cases: Path, results: Path, operators: list[str], jobs: int) -> list[Verdict]:
    verdicts: list[Verdict] = []
    oracle.package()
    with ThreadPoolExecutor(jobs) as pool:
        for operator in operators:
            manifest = Manifest.load(cases / operator)
            one = partial(
                _verdict, cases / operator, results / operator, manifest.stamp
            )
            verdicts += pool.map(one, manifest.cases)
    return verdicts


def _verdict(source: Path, results: Path, stamp: str, case: Case) -> Verdict:
    end = Execution.load(results, case)
    verdict = partial(Verdict, source.name, case, execution=end)
    if case.unjudged:
        return verdict(Outcome.UNJUDGED, case.unjudged)
    if end is None or end.stamp != stamp:
        return verdict(Outcome.NOT_RUN, "no results from these cases")
    # Only a message counts as naming the cause, not a quoted line of the graph.
    named = not case.mention or re.search(f"error:.*{case.mention}", end.message)
    if end.status not in (case.statuses or [0]) or not named:
        return verdict(Outcome.FAILED, f"exit {end.status}: {end.message}")
    if case.statuses:
        return verdict(Outcome.PASSED, "")
    try:
        complaint = _complaint(source / case.name, result_files(results, case))
    except oracle.OracleError as error:
        return verdict(Outcome.UNJUDGED, str(error))
    return verdict(Outcome.FAILED if complaint else Outcome.PASSED, complaint or "")


def _complaint(folder: Path, results: list[Path]) -> str | None:
    description = json.loads((folder / "desc.json").read_text())
    names, references = description["ofm_name"], description["ofm_file"]
    for name, reference, path in zip(names, references, results, strict=True):
        rule = description["meta"]["compliance"]["tensors"][name]
        if not path.is_file():
            return f"{name} was not written"
        result = np.load(path)
        wanted = (np.dtype(_DTYPES[rule["data_type"]]), tuple(rule["shape"]))
        if (result.dtype, result.shape) != wanted:
            return f"{name} is {result.dtype} {result.shape}, not {wanted}"
        with tempfile.NamedTemporaryFile(suffix=".npy") as copy:
            Path(copy.name).write_bytes(_as_arm_writes(path, rule["data_type"]))
            if complaint := oracle.complaint(folder, name, reference, Path(copy.name)):
                return f"{name}: {complaint}"
    return None


def _as_arm_writes(path: Path, data_type: str) -> bytes:
    """The same .npy file, with the verifier's name for a type that NumPy lacks."""
    contents = path.read_bytes()
    if data_type not in _ARM_DTYPES:
        return contents
    ours, theirs = _DTYPES[data_type], _ARM_DTYPES[data_type]
    return contents.replace(f"'|{ours}'".encode(), f"'{theirs}'".encode(), 1)
