"""The rows of the language-model benchmark: Llama's shapes, with random weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    width: int
    layers: int
    heads: int
    key_heads: int
    hidden: int
    vocabulary: int

    @property
    def head(self) -> int:
        return self.width // self.heads

    @property
    def parameters(self) -> int:
        attention = 2 * (self.heads + self.key_heads) * self.head
        layer = self.width * (attention + 3 * self.hidden)
        return self.layers * layer + 2 * self.vocabulary * self.width


@dataclass(frozen=True)
class Case:
    shape: Shape
    # LanguageModel's format. None is the stock export, in f16.
    weights: str | None
    # What is timed: "decode", "prefill" or both.
    phases: tuple[str, ...] = ("decode", "prefill")
    context: int = 1024
    # A decode is timed over so many tokens, from the context on.
    tokens: int = 128


SMALL = Shape(960, 32, 15, 5, 2560, 49152)
MEDIUM = Shape(2048, 16, 32, 8, 8192, 128256)
LARGE = Shape(4096, 32, 32, 8, 14336, 128256)
CASES = {
    "360m": Case(SMALL, "f16"),
    "1b": Case(MEDIUM, "f16"),
    "8b": Case(LARGE, "f16"),
    "8b-int4": Case(LARGE, "int4"),
    "stock-decode": Case(SMALL, None, ("decode",)),
    "stock-prefill": Case(SMALL, None, ("prefill",)),
}
DEFAULT = list(CASES)

# For trying the benchmark itself without a GPU.
TINY = Shape(32, 1, 4, 2, 64, 288)
CASES |= {
    "tiny": Case(TINY, "f16", context=6, tokens=4),
    "tiny-int4": Case(TINY, "int4", context=6, tokens=4),
    "tiny-stock": Case(TINY, None, context=6),
}

# llama.cpp's tokens a second, for machines that do not have it.
RECORDED_ON = "an H100, with build 9222"
RECORDED = {
    "360m": {"decode": 418, "prefill": 26954},
    "1b": {"decode": 513, "prefill": 17447},
    "8b": {"decode": 122, "prefill": 13651},
    "8b-int4": {"decode": 234, "prefill": 11983},
}
