"""Matrix products."""

import math
from collections import Counter

from ..._errors import UnsupportedError
from .. import arithmetic as a
from ..graph import Value, is_float
from ..layout import broadcast_to, moveaxis, reshape, strided, transpose
from .table import rule

rule("MatMul")(a.matmul)


@rule("Gemm")
def gemm(
    x: Value,
    y: Value,
    addend: Value | None = None,
    *,
    alpha: float = 1,
    beta: float = 1,
    transA: int = 0,
    transB: int = 0,
) -> Value:
    if not is_float(x.dtype) and (alpha % 1 or beta % 1):
        raise UnsupportedError("it scales integers by a fraction")
    product = a.matmul(moveaxis(x, -1 - transA, -1), moveaxis(y, -1 - transB, -1))
    if alpha != 1:
        product = a.mul(product, alpha)
    if not addend or not beta:
        return product
    return a.add(product, addend if beta == 1 else a.mul(addend, beta))


def _labels(term: str, rank: int) -> list[str]:
    """The axes under an ellipsis are labelled by their distance from its end."""
    before, dots, after = term.partition("...")
    count = rank - len(before) - len(after)
    if count < 0 or (count and not dots):
        raise ValueError(f"'{term}' does not label {rank} axes")
    return [*before, *(str(-n) for n in range(count, 0, -1)), *after]


def _arrange(x: Value, labels: list[str], wanted: list[str]) -> Value:
    """Orders the axes as `wanted`, and sums over the others."""
    others = [label for label in labels if label not in wanted]
    x = transpose(x, map(labels.index, wanted + others))
    return reshape(
        a.reduce("sum", x, range(len(wanted), x.rank)), x.shape[: len(wanted)]
    )


def _diagonals(x: Value, labels: list[str]) -> tuple[Value, list[str]]:
    for label, count in Counter(labels).items():
        if count > 1:
            rest = [n for n, other in enumerate(labels) if other != label]
            same = [n for n, other in enumerate(labels) if other == label]
            extent = x.shape[same[0]]
            x = transpose(x, rest + same)
            x = reshape(x, (*x.shape[: len(rest)], extent**count))
            step = sum(extent**n for n in range(count))
            x = strided(x, len(rest), range(0, extent**count, step))
            labels = [labels[n] for n in rest] + [label]
    return x, labels


@rule("Einsum")
def einsum(*operands: Value, equation: str) -> Value:
    """Contracts from left to right, each pair as one batched matmul."""
    given, arrow, result = equation.replace(" ", "").partition("->")
    pairs = zip(given.split(","), operands, strict=True)
    terms = [_diagonals(x, _labels(term, x.rank)) for term, x in pairs]
    extents: dict[str, int] = {}
    for x, labels in terms:
        for label, extent in zip(labels, x.shape, strict=True):
            if extents.setdefault(label, extent) == 1:
                extents[label] = extent
    if not arrow:
        once = sorted(c for c in given if c.isalpha() and given.count(c) == 1)
        result = "..." + "".join(once)
    dotted = sum(not label.isalpha() for label in extents) * ("..." in result)
    wanted = _labels(result, len(result.replace("...", "")) + dotted)

    def merged(x: Value, labels: list[str], *groups: list[str]) -> Value:
        x = broadcast_to(x, [extents[label] for label in labels])
        x = _arrange(x, labels, [label for group in groups for label in group])
        return reshape(x, (math.prod(extents[c] for c in group) for group in groups))

    x, mine = terms[0]
    for n, (y, theirs) in enumerate(terms[1:], 2):
        later = {*wanted, *(label for _, labels in terms[n:] for label in labels)}
        batch = [c for c in mine if c in theirs and c in later]
        summed = [c for c in mine if c in theirs and c not in later]
        rows = [c for c in mine if c not in theirs and c in later]
        columns = [c for c in theirs if c not in mine and c in later]
        product = a.matmul(
            a.widened(merged(x, mine, batch, rows, summed)),
            a.widened(merged(y, theirs, batch, summed, columns)),
        )
        mine = batch + rows + columns
        x = reshape(a.cast(product, y.dtype), (extents[label] for label in mine))
    return _arrange(x, mine, wanted)
