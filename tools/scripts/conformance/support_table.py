"""Keeps the results of full runs, and writes docs/operators.md from them."""

import json
from pathlib import Path

import oracle
from flat import Json
from judge import Outcome
from rows import ROWS
from summary import Rows, outcome

_RECORDS = Path(__file__).with_name("records")
_PAGE = Path(__file__).resolve().parents[3] / "docs" / "operators.md"

CONFIGURATIONS = {
    "lavapipe": "lavapipe",
    "baseline": "baseline",
    "gpu": "GPU",
    "cuda": "CUDA",
    "sm_80": "sm_80",
}

_INTRODUCTION = """\
# Operators

<!-- Written by tools/scripts/conformance/conformance.py --record. Do not edit. -->

TOSA 1.0.2 has {operators} operators in {rows} combinations of types, over both profiles
and all extensions. A combination passes if every case of it ran and passed: see
[conformance](conformance.md) for the cases, the judge, the commit and the commands.
"""

_LEGEND = """\
Types read `INPUT*WEIGHT>OUTPUT@ACCUMULATOR`, without the parts that say nothing new.
`e4m3` and `e5m2` are the fp8 formats. Counts are of combinations, then of cases.
"""


def _configuration(device: str, target: str) -> str:
    if target in ("baseline", "sm_80"):
        return target
    if ", CUDA " in device:
        return "cuda"
    return "lavapipe" if "llvmpipe" in device else "gpu"


def record(configuration: str, rows: Rows) -> None:
    ends = [v.execution for verdicts in rows.values() for v in verdicts if v.execution]
    devices = sorted({end.device for end in ends if end.device})
    targets = {end.target for end in ends if end.device}
    if len(devices) != 1:
        raise ValueError(f"the results must come from one device, not {devices}")
    if {_configuration(devices[0], target) for target in targets} != {configuration}:
        raise ValueError(f"{devices[0]} with target {targets} is not {configuration}")
    commits = {end.commit for end in ends}
    if len(commits) != 1 or "" in commits:
        raise ValueError("the results must come from one known commit; see --commit")
    counts = {
        f"{operator} {row}": f"{outcome(verdicts)}: {passed}/{len(verdicts)}"
        for (operator, row), verdicts in rows.items()
        for passed in [sum(v.outcome == Outcome.PASSED for v in verdicts)]
    }
    version = oracle.REQUIREMENTS.read_text().strip().replace("==", " ")
    facts: Json = {"device": devices[0], "oracle": version, "commit": commits.pop()}
    facts["rows"] = counts
    _RECORDS.mkdir(exist_ok=True)
    (_RECORDS / f"{configuration}.json").write_text(json.dumps(facts, indent=1) + "\n")
    records = {path.stem: json.loads(path.read_text()) for path in _RECORDS.iterdir()}
    _PAGE.write_text(page(records))


def page(records: dict[str, Json]) -> str:
    every_row = [f"{operator} {row}" for operator in ROWS for row in ROWS[operator]]
    lines = [_INTRODUCTION.format(operators=len(ROWS), rows=len(every_row))]
    titles = "Configuration", "Device", "Judge", "Commit", "Combinations (cases) passed"
    lines += _head(*titles)
    for key, title in CONFIGURATIONS.items():
        facts = records.get(key, {})
        origin = facts.get("device", ""), facts.get("oracle", ""), _commit(facts)
        lines.append(_line(title, *origin, _count(facts, every_row)))
    lines += ["", _LEGEND, *_head("Operator", "Types", *CONFIGURATIONS.values())]
    for operator, types in ROWS.items():
        names = [f"{operator} {row}" for row in types]
        cells = [
            _count(facts, names) + _exceptions(facts, names)
            for facts in (records.get(key, {}) for key in CONFIGURATIONS)
        ]
        lines.append(_line(operator, " ".join(f"`{row}`" for row in types), *cells))
    return "\n".join(lines) + "\n"


def _commit(facts: Json) -> str:
    if "commit" not in facts:
        return ""
    return f"`{facts['commit'][:7]}`" + " (inferred)" * ("commit_inferred" in facts)


def _entry(facts: Json, name: str) -> tuple[str, int, int]:
    outcome, counts = facts["rows"].get(name, f"{Outcome.NOT_RUN}: 0/0").split(": ")
    passed, cases = counts.split("/")
    return outcome, int(passed), int(cases)


def _count(facts: Json, names: list[str]) -> str:
    if not facts:
        return Outcome.NOT_RUN
    outcomes, passed, cases = zip(*(_entry(facts, name) for name in names), strict=True)
    return f"{outcomes.count(Outcome.PASSED)}/{len(names)} ({sum(passed)}/{sum(cases)})"


def _exceptions(facts: Json, names: list[str]) -> str:
    outcomes = {name: _entry(facts, name)[0] for name in names if facts}
    return "".join(
        f"; `{name.split()[1]}` {outcome}"
        for name, outcome in outcomes.items()
        if outcome != Outcome.PASSED
    )


def _head(*titles: str) -> list[str]:
    return [_line(*titles), "|---" * len(titles) + "|"]


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
