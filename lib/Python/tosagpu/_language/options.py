"""What a caller asks of one generation, checked."""

import math
import numbers
import secrets
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._dtypes import Array
from .._errors import BadInputError


def whole_number(name: str, value: Any, least: int) -> int:
    if not isinstance(value, numbers.Integral) or int(value) < least:
        raise BadInputError(f"{name} is a whole number from {least} on, not {value!r}")
    return int(value)


def token_ids(name: str, values: Any, vocabulary: int) -> list[int]:
    values = values.tolist() if hasattr(values, "tolist") else values
    if not isinstance(values, list | tuple | range | set):
        raise BadInputError(f"{name} is a {type(values).__name__}, not a list of ids")
    for index, value in enumerate(values):
        if not isinstance(value, int | np.integer) or not 0 <= value < vocabulary:
            raise BadInputError(
                f"{name} has {value!r} at {index}, but ids are whole numbers from 0 "
                f"to {vocabulary - 1}"
            )
    return [int(value) for value in values]


def stop_strings(stop: Any) -> list[str]:
    strings = [] if stop is None else [stop] if isinstance(stop, str) else stop
    if not isinstance(strings, list | tuple | set) or not all(
        isinstance(x, str) and x for x in strings
    ):
        raise BadInputError(
            f"stop takes strings with some text, not {stop!r}; ids go in stop_tokens"
        )
    return list(strings)


@dataclass(frozen=True)
class Sampling:
    temperature: float
    top_k: int | None
    top_p: float | None
    seed: int

    @staticmethod
    def of(temperature: Any, top_k: Any, top_p: Any, seed: Any) -> "Sampling | None":
        """None for greedy decoding, which no filter changes."""
        if temperature is not None and not (
            isinstance(temperature, numbers.Real) and 0 <= float(temperature) < math.inf
        ):
            raise BadInputError(f"temperature is 0 or more, not {temperature!r}")
        if top_p is not None and not (
            isinstance(top_p, numbers.Real) and 0 < float(top_p) <= 1
        ):
            raise BadInputError(f"top_p is above 0 and at most 1, not {top_p!r}")
        top_k = None if top_k is None else whole_number("top_k", top_k, 0)
        seed = secrets.randbits(64) if seed is None else whole_number("seed", seed, 0)
        if not temperature:
            return None
        # Beyond these bounds its reciprocal would leave f32, and nothing changes.
        temperature = min(max(float(temperature), 1e-30), 1e30)
        share = None if top_p is None or top_p == 1 else float(top_p)
        return Sampling(temperature, top_k or None, share, seed)

    @property
    def filters(self) -> tuple[bool, bool]:
        return self.top_k is not None, self.top_p is not None

    def settings(self) -> Array:
        top_k = min(self.top_k or 0, 1 << 31)
        return np.array([self.temperature, top_k, self.top_p or 1], np.float32)

    def seeds(self, rows: int) -> Array:
        """A row's is the same in a batch of any size."""
        words = np.random.SeedSequence(self.seed).generate_state(rows)
        return words.view(np.int32)[:, None]
