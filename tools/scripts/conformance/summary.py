"""From verdicts on cases to verdicts on rows, and their wording on the terminal."""

from collections import Counter

from judge import Outcome, Verdict
from rows import ROWS
from suite import Suite

# (operator, types) -> the verdicts on its cases.
Rows = dict[tuple[str, str], list[Verdict]]


def by_row(suite: Suite, operators: list[str], verdicts: list[Verdict]) -> Rows:
    """In the errors suite, a row is a kind of error."""
    rows: Rows = {}
    if suite.name != "errors" and suite.sample is None:
        rows = {(operator, row): [] for operator in operators for row in ROWS[operator]}
    for verdict in verdicts:
        rows.setdefault((verdict.operator, verdict.case.row), []).append(verdict)
    return rows


def outcome(verdicts: list[Verdict]) -> Outcome:
    """The worst among the cases. A row without cases has shown nothing."""
    found = {verdict.outcome for verdict in verdicts} or {Outcome.UNJUDGED}
    order = (Outcome.FAILED, Outcome.NOT_RUN, Outcome.UNJUDGED, Outcome.PASSED)
    return next(outcome for outcome in order if outcome in found)


def describe(rows: Rows, every_case: bool) -> list[str]:
    lines = []
    for (operator, row), verdicts in rows.items():
        if outcome(verdicts) == Outcome.PASSED:
            continue
        bad = [verdict for verdict in verdicts if verdict.outcome != Outcome.PASSED]
        count = f"{len(bad)} of {len(verdicts)} cases"
        lines.append(f"{operator} {row}: {outcome(verdicts)}, {count}")
        for verdict in bad if every_case else bad[:1]:
            reason = " ".join(verdict.reason.split())
            lines.append(
                f"  {verdict.case.name}: {reason[: 2000 if every_case else 300]}"
            )
    cases = [verdict.outcome for verdicts in rows.values() for verdict in verdicts]
    for what, outcomes in ("Cases", cases), ("Rows", [*map(outcome, rows.values())]):
        counts = Counter(outcomes)
        passed = f"{counts.pop(Outcome.PASSED, 0)} of {len(outcomes)} passed"
        others = "".join(f", {count} {outcome}" for outcome, count in counts.items())
        lines.append(f"{what}: {passed}{others}")
    return lines
