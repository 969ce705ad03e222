"""What measuring one side of a row gave, and its cell in a Markdown table."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Outcome:
    """A wrong result has both a time and a problem."""

    time_us: float | None = None
    problem: str | None = None
    report: dict[str, Any] = field(default_factory=dict)

    @property
    def right_time_us(self) -> float | None:
        return None if self.problem else self.time_us


def cell(value: float | None, pattern: str) -> str:
    return "" if value is None else pattern.format(value)


def time_cell(outcome: Outcome) -> str:
    if outcome.time_us is None:
        return "failed" if outcome.problem else "no peer"
    return f"{outcome.time_us:,.1f}" + (" (wrong)" if outcome.problem else "")


def markdown_row(cells: list[str]) -> str:
    """A cell may hold another program's message."""
    plain = (" ".join(text.replace("|", r"\|").split()) for text in cells)
    return f"| {' | '.join(plain)} |"
