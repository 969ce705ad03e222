"""The backend of torch.compile. A fallback that a test does not expect fails it."""

import copy
import re

import pytest
import torch
import torchvision
import tosagpu
import transformers
from torch import nn

from .architectures import padded, small_config
from .comparison import assert_same
from .test_modules import line_of

pytestmark = pytest.mark.filterwarnings("error:tosagpu leaves")


@pytest.fixture
def compiled(device):
    torch.compiler.reset()
    torch.manual_seed(0)
    return lambda x: torch.compile(x, backend="tosagpu", options={"device": device})


def network():
    return nn.Sequential(nn.Linear(4, 6), nn.BatchNorm1d(6), nn.GELU()).eval()


def test_it_runs_on_the_device_at_several_shapes(compiled, cache):
    module = network()
    model = compiled(module)
    for rows in 2, 3, 5:
        x = torch.randn(rows, 4)
        assert_same(model(x).detach(), module(x).detach())
    assert len([path for path in cache.rglob("*") if path.is_file()]) >= 3


@torch.no_grad()
def test_it_follows_the_weights(compiled):
    first, second, x = network(), network(), torch.randn(2, 4)
    models = {module: compiled(module) for module in (first, second)}
    for change in (
        lambda: None,
        lambda: first[0].weight.mul_(2),
        lambda: second[1].running_mean.add_(1),
    ):
        change()
        for module, model in models.items():
            assert_same(model(x), module(x))


def test_it_follows_a_fused_optimizer(compiled):
    module, x = network(), torch.randn(2, 4)
    model = compiled(module)
    model(x)
    module(x).sum().backward()
    torch.optim.Adam(module.parameters(), lr=0.1, fused=True).step()
    assert_same(model(x).detach(), module(x).detach())


@torch.no_grad()
def test_a_float_that_changes_is_compiled_in_for_a_few_values(compiled):
    module, x = network(), torch.randn(2, 4)
    model = compiled(module)
    for module[1].eps in 0.5, 1.5, 2.5, 1.5:
        assert_same(model(x), module(x))

    scale = compiled(lambda x, factor: x * factor)
    factors = torch.linspace(2, 3, 12).tolist()
    with pytest.warns(UserWarning, match="over 8 values"):
        results = [scale(x, factor) for factor in factors]
    assert_same(results, [x * factor for factor in factors])


@torch.no_grad()
def test_it_changes_the_modules_own_buffers(compiled):
    module = network().train()
    eager, model = copy.deepcopy(module), compiled(module)
    for x in torch.randn(3, 5, 4):
        assert_same(model(x), eager(x))
    assert_same(module.state_dict(), eager.state_dict())


def test_views_outlive_a_graph_break(compiled):
    def forward(x):
        y = x.t() + 1
        row, part = x[0], y[1]
        torch._dynamo.graph_break()
        row.add_(1)
        part.zero_()
        return x, y

    x = torch.randn(3, 2)
    assert_same(compiled(forward)(x.clone()), forward(x.clone()))


def test_an_operator_without_a_lowering_runs_in_pytorch(compiled, cache):
    def forward(x):
        return torch.linalg.inv(x @ x.T + torch.eye(3)).tanh() + x

    model = compiled(forward)
    with pytest.warns(UserWarning, match="tosagpu leaves") as caught:
        results = [(x, model(x)) for x in torch.randn(2, 3, 3)]

    [warning] = [x for x in caught if "tosagpu" in str(x.message)]
    expected = f"{line_of(forward, 'inv')}cannot compile aten.linalg_inv"
    assert re.search(expected, str(warning.message))
    for x, result in results:
        assert_same(result, forward(x))
    # What comes before it and after it still runs on the device.
    assert len([path for path in cache.rglob("*") if path.is_file()]) >= 2


def test_each_call_draws_new_random_numbers(compiled):
    model = compiled(lambda x: x + torch.rand_like(x) - torch.rand_like(x))
    with pytest.warns(UserWarning, match="aten.rand_like"):
        first, second = model(torch.zeros(8)), model(torch.zeros(8))
    assert first.all()
    assert (first != second).all()


def test_backward_is_an_error(compiled):
    result = compiled(network())(torch.randn(2, 4))
    with pytest.raises(tosagpu.UnsupportedError, match="no gradients"):
        result.sum().backward()


@torch.no_grad()
def test_a_decoder(compiled):
    module = transformers.LlamaForCausalLM(small_config("llama")).eval()
    _, kwargs = padded("left")()
    assert_same(compiled(module)(**kwargs), module(**kwargs))


@pytest.mark.long
@torch.no_grad()
def test_a_detector_whose_shapes_depend_on_its_data(compiled):
    body = nn.Sequential(nn.Conv2d(3, 8, 16, 16), nn.ReLU())
    body.out_channels = 8
    detection = torchvision.models.detection
    module = detection.FasterRCNN(
        body,
        num_classes=3,
        min_size=64,
        max_size=64,
        rpn_anchor_generator=detection.rpn.AnchorGenerator(((16, 32),), ((1.0,),)),
        box_roi_pool=torchvision.ops.MultiScaleRoIAlign(["0"], 3, 2),
    ).eval()
    images = [torch.rand(3, 64, 64)]
    expected = module(images)
    assert len(expected[0]["boxes"])
    with pytest.warns(UserWarning, match="tosagpu leaves"):
        assert_same(compiled(module)(images), expected)
