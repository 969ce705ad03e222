"""ATen's operators, on the sample calls that PyTorch keeps for its own tests."""

import itertools
import random
from pathlib import Path

import pytest
import torch
import tosagpu
from torch.utils._pytree import tree_flatten, tree_leaves, tree_unflatten

NAMES = Path(__file__).with_name("operators.txt").read_text().split()
SAMPLES = 6
# These run always. The rest are marked `long`.
SPREAD = [
    "roll",
    "topk",
    "histc",
    "cumsum",
    "scatter_reduce.mean",
    "index_put",
    "nn.functional.group_norm",
    "nn.functional.instance_norm",
    "nn.functional.interpolate.nearest",
    "nn.functional.interpolate.bicubic",
    "nn.functional.conv_transpose2d",
    "nn.functional.avg_pool2d",
    "nn.functional.max_pool2d",
    "nn.functional.pad.reflect",
]


@pytest.fixture(scope="session")
def operators():
    from torch.testing._internal.common_methods_invocations import op_db

    return {op.full_name: op for op in op_db}


class Call:
    def __init__(self, op, sample):
        self.op = op
        self.leaves, self.structure = tree_flatten(
            (sample.input, sample.args, sample.kwargs),
            is_leaf=lambda x: isinstance(x, torch.Size),
        )
        self.tensors = [x.contiguous() for x in self.leaves if torch.is_tensor(x)]

    def __call__(self, tensors):
        given = (x.clone() for x in tensors)
        leaves = [next(given) if torch.is_tensor(x) else x for x in self.leaves]
        first, args, kwargs = tree_unflatten(leaves, self.structure)
        results = filter(torch.is_tensor, tree_leaves(self.op(first, *args, **kwargs)))
        return [
            torch.view_as_real(x.resolve_conj()) if x.is_complex() else x
            for x in results
        ]


@pytest.mark.parametrize(
    "name",
    [pytest.param(x, marks=() if x in SPREAD else pytest.mark.long) for x in NAMES],
)
def test_an_operator_matches_pytorch(name, operators, device):
    op = operators[name]
    torch.manual_seed(0)
    samples = list(itertools.islice(op.sample_inputs("cpu", torch.float32), 400))
    random.Random(0).shuffle(samples)
    calls = [Call(op.op, sample) for sample in samples[:SAMPLES]]
    assert calls
    arguments = [call.tensors for call in calls]

    def forward(arguments):
        return [call(tensors) for call, tensors in zip(calls, arguments, strict=True)]

    results = tosagpu.compile(forward, device=device)(arguments)
    for result, expected in zip(
        *map(tree_leaves, (results, forward(arguments))), strict=True
    ):
        tolerance = 1e-4 * expected.is_floating_point()
        torch.testing.assert_close(
            result, expected, atol=tolerance, rtol=tolerance, equal_nan=True
        )
