"""Picks a few of the generator's candidates that differ as much as they can."""

import random
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

Feature = tuple[str, str]


@dataclass(eq=False)
class Family:
    """Cases that share a graph and differ in data, as the six dot-product sets do."""

    # Each value of these must occur in every row that has it.
    modes: set[Feature]
    # The values of these are spread over an operator's rows.
    details: set[Feature]
    members: list[Any] = field(default_factory=list)


def select(
    families: list[Family], at_least: int, used: Counter[Feature], rng: random.Random
) -> list[Family]:
    """`used` counts the details that earlier rows took, and is updated."""
    left = rng.sample(families, len(families))
    missing = {mode for family in families for mode in family.modes}
    chosen: list[Family] = []
    seen: set[Feature] = set()

    def merit(family: Family) -> tuple[int, float]:
        novelty = sum(1 / (1 + used[detail]) for detail in family.details - seen)
        return len(family.modes & missing), novelty

    while left and (missing or len(chosen) < at_least):
        best = max(left, key=merit)
        left.remove(best)
        chosen.append(best)
        missing -= best.modes
        seen |= best.details
        used.update(best.details)
    return chosen
