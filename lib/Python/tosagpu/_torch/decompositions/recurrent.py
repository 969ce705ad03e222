"""Recurrent layers, unrolled: a loop in TOSA would wait for the host at each step."""

import functools
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from .primitives import aten, rule, widened

# From the products of the input and of the hidden state, and the states, to new states.
Cell = Callable[[Tensor, Tensor, list[Tensor]], list[Tensor]]


def lstm_cell(x: Tensor, h: Tensor, states: list[Tensor]) -> list[Tensor]:
    admit, forget, candidate, output = (x + h).chunk(4, -1)
    memory = forget.sigmoid() * states[1] + admit.sigmoid() * candidate.tanh()
    return [output.sigmoid() * memory.tanh(), memory]


def gru_cell(x: Tensor, h: Tensor, states: list[Tensor]) -> list[Tensor]:
    (x_reset, x_keep, x_new), (h_reset, h_keep, h_new) = x.chunk(3, -1), h.chunk(3, -1)
    new = (x_new + (x_reset + h_reset).sigmoid() * h_new).tanh()
    return [new + (x_keep + h_keep).sigmoid() * (states[0] - new)]


def one_direction(
    cell: Cell, x: Tensor, states: list[Tensor], weights: list[Any], reverse: bool
) -> tuple[Tensor, list[Tensor]]:
    projection = weights.pop() if len(weights) % 2 else None
    from_input, from_hidden, input_bias, hidden_bias = (*weights, None, None)[:4]
    steps = F.linear(x, from_input, input_bias).unbind()
    outputs = []
    for step in steps[::-1] if reverse else steps:
        hidden = F.linear(states[0], from_hidden, hidden_bias)
        states = cell(widened(step), widened(hidden), [*map(widened, states)])
        states = [state.to(x.dtype) for state in states]
        if projection is not None:
            states[0] = F.linear(states[0], projection)
        outputs.append(states[0])
    return torch.stack(outputs[::-1] if reverse else outputs), states


def recurrent(
    cell: Cell, outs: Any, x: Tensor, initial: Any, weights: list[Tensor], *options: Any
) -> list[Tensor]:
    _, layers, dropout, train, bidirectional, batch_first = options
    if dropout and train:
        raise NotImplementedError
    initial = [initial] if isinstance(initial, Tensor) else initial
    directions = 2 if bidirectional else 1
    each = len(weights) // (layers * directions)
    x = x.transpose(0, 1) if batch_first else x
    finals = []
    for layer in range(layers):
        outputs = []
        for direction in range(directions):
            index = layer * directions + direction
            own = list(weights[index * each :][:each])
            states = [state[index] for state in initial]
            output, states = one_direction(cell, x, states, own, bool(direction))
            outputs.append(output)
            finals.append(states)
        x = torch.cat(outputs, -1)
    x = x.transpose(0, 1) if batch_first else x
    return [x, *map(torch.stack, zip(*finals, strict=True))]


CELLS: dict[Any, Cell] = {
    aten.lstm.input: lstm_cell,
    aten.gru.input: gru_cell,
    aten.rnn_tanh.input: lambda x, h, _: [(x + h).tanh()],
    aten.rnn_relu.input: lambda x, h, _: [(x + h).relu()],
}
for op, cell in CELLS.items():
    rule(op)(functools.partial(recurrent, cell))
