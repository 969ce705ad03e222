"""RNN, GRU and LSTM, unrolled over the steps that the input has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..._errors import UnsupportedError
from .. import arithmetic as a
from ..graph import Value
from ..layout import moveaxis, reshape, split, stack, transpose, unstack
from .table import rule

Activation = Callable[[Value], Value]
# From a step's projected input and the states, to the next states. H is the first.
Step = Callable[[Value, Sequence[Value]], list[Value]]
# Makes a direction's step from its number, R's transpose, R's bias and activations.
Cell = Callable[[int, Value, Value, Sequence[Activation]], Step]


def _activation(name: str, clip: float | None, x: Value) -> Value:
    if clip is not None:
        x = a.clip(x, -clip, clip)
    if name.lower() == "relu":
        return a.maximum(x, 0)
    if name.lower() in ("sigmoid", "tanh"):
        return a.unary(name.capitalize(), x)
    raise UnsupportedError(f"it has the activation {name}")


def _unroll(
    cell: Cell,
    defaults: Sequence[str],
    operands: tuple[Value, Value, Value, Value | None, Value | None],
    initial: Sequence[Value | None],
    *,
    activations: Sequence[str] = (),
    clip: float | None = None,
    direction: str = "forward",
    hidden_size: int = 0,
    layout: int = 0,
) -> tuple[Value, ...]:
    x, w, r, bias, lengths = operands
    x = moveaxis(x, layout, 0)
    steps, batch, _ = x.shape
    directions, gates, hidden = r.shape
    zeros = x.graph.constant(np.zeros((directions, batch, hidden)), x.dtype)
    starts = [unstack(moveaxis(s, layout, 0) if s else zeros, 0) for s in initial]
    bias = bias or x.graph.constant(np.zeros((directions, 2 * gates)), x.dtype)
    names = activations or [*defaults] * directions
    outputs, finals = [], []
    for n, (w_n, r_n, b_n) in enumerate(
        zip(*(unstack(y, 0) for y in (w, r, bias)), strict=True)
    ):
        w_bias, r_bias = split(b_n, 0, 2)
        mine = names[n * len(defaults) : (n + 1) * len(defaults)]
        functions = [partial(_activation, name, clip) for name in mine]
        step = cell(n, transpose(r_n, [1, 0]), r_bias, functions)
        projected = unstack(a.add(a.matmul(x, transpose(w_n, [1, 0])), w_bias), 0)
        states = [start[n] for start in starts]
        results = {}
        for t in range(steps)[:: -1 if n or direction == "reverse" else 1]:
            new = step(projected[t], states)
            results[t] = new[0]
            if lengths:
                live = a.greater(reshape(lengths, (batch, 1)), t)
                results[t] = a.where(live, new[0], 0)
                new = [a.where(live, *pair) for pair in zip(new, states, strict=True)]
            states = new
        outputs.append(stack([results[t] for t in range(steps)], 0))
        finals.append(states)
    y = moveaxis(stack(outputs, 1), 2, 0 if layout else 2)
    return y, *(stack(each, layout) for each in zip(*finals, strict=True))


@rule("RNN")
def rnn(
    x: Value,
    w: Value,
    r: Value,
    bias: Value | None = None,
    lengths: Value | None = None,
    h: Value | None = None,
    **attributes: Any,
) -> tuple[Value, ...]:
    def cell(_: int, r: Value, bias: Value, functions: Sequence[Activation]) -> Step:
        return lambda x, states: [
            functions[0](a.add(x, a.add(a.matmul(states[0], r), bias)))
        ]

    return _unroll(cell, ["Tanh"], (x, w, r, bias, lengths), [h], **attributes)


@rule("GRU")
def gru(
    x: Value,
    w: Value,
    r: Value,
    bias: Value | None = None,
    lengths: Value | None = None,
    h: Value | None = None,
    *,
    linear_before_reset: int = 0,
    **attributes: Any,
) -> tuple[Value, ...]:
    def cell(_: int, r: Value, bias: Value, functions: Sequence[Activation]) -> Step:
        f, g = functions
        r_new, bias_new = split(r, 1, 3)[2], split(bias, 0, 3)[2]

        def step(x: Value, states: Sequence[Value]) -> list[Value]:
            (h,) = states
            given, own = split(x, 1, 3), split(a.add(a.matmul(h, r), bias), 1, 3)
            update, reset = (f(a.add(given[n], own[n])) for n in range(2))
            if linear_before_reset:
                kept = a.mul(reset, own[2])
            else:
                kept = a.add(a.matmul(a.mul(reset, h), r_new), bias_new)
            new = g(a.add(given[2], kept))
            return [a.add(a.mul(a.sub(1, update), new), a.mul(update, h))]

        return step

    operands = x, w, r, bias, lengths
    return _unroll(cell, ["Sigmoid", "Tanh"], operands, [h], **attributes)


@rule("LSTM")
def lstm(
    x: Value,
    w: Value,
    r: Value,
    bias: Value | None = None,
    lengths: Value | None = None,
    h: Value | None = None,
    c: Value | None = None,
    peepholes: Value | None = None,
    *,
    input_forget: int = 0,
    **attributes: Any,
) -> tuple[Value, ...]:
    def cell(n: int, r: Value, bias: Value, functions: Sequence[Activation]) -> Step:
        f, g, last = functions
        peep = split(unstack(peepholes, 0)[n], 0, 3) if peepholes else None

        def step(x: Value, states: Sequence[Value]) -> list[Value]:
            h, c = states
            sums = split(a.add(x, a.add(a.matmul(h, r), bias)), 1, 4)

            # ONNX orders them input, output, forget.
            def gate(k: int, c: Value) -> Value:
                return f(a.add(sums[k], a.mul(peep[k], c)) if peep else sums[k])

            admit = gate(0, c)
            keep = a.sub(1, admit) if input_forget else gate(2, c)
            c = a.add(a.mul(keep, c), a.mul(admit, g(sums[3])))
            return [a.mul(gate(1, c), last(c)), c]

        return step

    if "clip" in attributes:
        raise UnsupportedError("runtimes disagree on whether it clips the cell")
    operands = x, w, r, bias, lengths
    return _unroll(cell, ["Sigmoid", "Tanh", "Tanh"], operands, [h, c], **attributes)
