"""The table of rules. A rule spells one ONNX operator, as the latest opset defines it.

A rule takes the node's operands by position, with None for those left out, and its
attributes by name. So a node with an attribute that its rule does not know is refused.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Rule:
    spell: Callable[..., Any]
    # The operands that must be known when compiling. The rule gets them as arrays.
    static: Collection[int]


# An operator outside the default domain is known as in "com.microsoft.Gelu".
RULES: dict[str, Rule] = {}


def rule(*names: str, static: Collection[int] = ()) -> Callable[[F], F]:
    def register(spell: F) -> F:
        RULES.update(dict.fromkeys(names, Rule(spell, static)))
        return spell

    return register
