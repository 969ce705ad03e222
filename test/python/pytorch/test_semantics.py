"""Places where an obvious lowering gives other results than PyTorch."""

import math

import pytest
import torch
import torch.nn.functional as F
import tosagpu
from torch import nn

from .comparison import assert_same, check

NARROW = {torch.float32: 1e-5, torch.float16: 4e-3, torch.bfloat16: 3e-2}


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


@pytest.mark.parametrize("dtype", NARROW)
def test_a_wholly_masked_row_is_as_in_pytorch(dtype, device):
    def forward(q, k, v, visible):
        additive = [
            torch.where(visible, 0, low).to(dtype)
            for low in (-math.inf, torch.finfo(dtype).min)
        ]
        fixed = torch.ones(5, 5, dtype=torch.bool).tril(-1)
        masks = visible, *additive, fixed
        return [F.scaled_dot_product_attention(q, k, v, mask) for mask in masks]

    q, k, v = (torch.randn(3, 2, 2, 5, 8) * 4).to(dtype)
    # Scores far below zero overflow f16 once its least number is added.
    visible = torch.rand(2, 1, 5, 5) > 0.3
    visible[0, 0, 1] = False
    check(
        forward,
        q.abs(),
        -k.abs(),
        v,
        visible,
        device=device,
        tolerance=NARROW[dtype] * 2,
    )


@pytest.mark.parametrize("queries", [3, 7])
def test_causal_attention_with_grouped_queries(queries, device):
    def forward(*qkv):
        return F.scaled_dot_product_attention(*qkv, is_causal=True, enable_gqa=True)

    check(
        forward,
        torch.randn(2, 6, queries, 8),
        *torch.randn(2, 2, 2, 5, 8),
        device=device,
    )


def test_pytorchs_own_transformer_layers(device):
    layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
    module = nn.TransformerEncoder(layer, 1, enable_nested_tensor=False).eval()
    padding = torch.arange(5) >= torch.tensor([[5], [3]])
    check(module, torch.randn(2, 5, 8), src_key_padding_mask=padding, device=device)


def test_integers_keep_all_their_bits(device):
    def forward(big, small, byte):
        return [
            *(
                big + big,
                big - 3,
                big * 3,
                big // 7,
                big % -7,
                big.sum(),
                big.cummin(0),
                big.cumsum(0),
            ),
            *(big.argmax(), big.argmin(), big.sort().values, big.abs(), big.int()),
            *(small.sum(), small + small, small.short().prod(), small.to(torch.uint8)),
            *(byte / 255, byte.sum(), byte + byte, byte > 100, byte.amax(), byte - 201),
        ]

    big = torch.tensor([2**40, 2**40 + 1, -(2**53) - 1, -(2**53) - 2])
    small = torch.tensor([100, 127, -100, 90], dtype=torch.int8)
    check(
        forward,
        big,
        small,
        torch.tensor([0, 200, 255], dtype=torch.uint8),
        device=device,
    )


def test_floats_round_where_pytorch_does(device):
    def forward(x, half):
        return [
            *(
                (x / 49).long(),
                (x / x).floor(),
                x // 7,
                (x / -98).round(),
                (-x / 3).int(),
            ),
            *(half == 0.1, half > 0.1, half * 1e5 < math.inf, half / 1e-5),
        ]

    x = torch.arange(1.0, 9) * 49
    check(forward, x, torch.tensor([0.1, 0.2]).half(), device=device, tolerance=0)


def test_infinities_and_nans_pass_through(device):
    def forward(x):
        return x * 0, x.relu(), x.half().relu(), x.clamp(max=1), x.cumsum(0), x.sort()

    check(forward, torch.tensor([1, -math.inf, math.inf, math.nan]), device=device)


@pytest.mark.parametrize("length", [1, 2, 37, 1025])
def test_cumulative_sums_look_only_backwards(length, device):
    def forward(x, flags):
        return x.cumsum(1), x.half().cumsum(-2), flags.cumsum(1)

    x = torch.randint(-1, 2, (2, length, 3)).float()
    x[0, -1] = math.nan
    check(forward, x, x > 0, device=device, tolerance=0)


@pytest.mark.parametrize("ceil", [False, True])
def test_pools_of_volumes(ceil, device):
    def forward(x):
        windows = [
            ((3, 2, 3), 2, (1, 0, 1)),
            ((1, 3, 3), (1, 2, 2), (0, 1, 1)),
            ((2, 1, 1), (3, 1, 1), 0),
            (1, 2, 0),
        ]
        return [
            F.max_pool3d(x[0], 2, ceil_mode=ceil),
            *(F.max_pool3d(x, *w, ceil_mode=ceil) for w in windows),
            *(F.avg_pool3d(x, *w, ceil, pad) for w in windows for pad in (False, True)),
        ]

    check(forward, torch.randn(2, 3, 6, 7, 8), device=device)


def test_the_least_f64_stays_finite(device):
    def forward(x):
        masked = x.masked_fill(x > -9, torch.finfo(torch.float64).min)
        return masked.softmax(-1), masked.isinf()

    check(forward, torch.randn(2, 3, dtype=torch.float64), device=device)


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "bilinear", "scale_factor": 2},
        {"mode": "bilinear", "scale_factor": 1.5},
        {"mode": "bilinear", "size": (3, 16), "align_corners": True},
        {"mode": "bilinear", "size": (11, 4)},
        {"mode": "nearest", "scale_factor": 3},
    ],
    ids=str,
)
def test_upsampling_is_a_resize(options, device, tmp_path):
    module, x = nn.Upsample(**options), torch.randn(2, 3, 5, 7)
    check(module, x, device=device)
    tosagpu.export(module, (x,), tmp_path)
    text = (tmp_path / "model.mlir").read_text()
    assert "tosa.resize" in text
    assert "tosa.gather" not in text


@pytest.mark.long
def test_long_sorts_and_scatters(device):
    """These take other algorithms than short ones."""

    def forward(x, index):
        total = torch.zeros(5000).index_add(0, index, x.nan_to_num(0, 0, 0))
        return (
            x.sort(stable=True, descending=True),
            x.topk(3)[0],
            x.topk(3, largest=False)[0],
            total,
            index.sort().values,
        )

    x = torch.randn(4100).round(decimals=2)
    x[[5, 9, 11]] = torch.tensor([math.nan, math.inf, -math.inf])
    check(forward, x, torch.randint(0, 300, (4100,)), device=device)


@pytest.mark.parametrize("counts", [[0, 9, 1, 3], [1, 0, 0, 0], [3, 3, 3, 3]], ids=str)
def test_experts_get_their_own_rows(counts, device):
    def forward(x, experts, choices):
        ends = choices.float().histc(4, 0, 3).cumsum(0, dtype=torch.int32)
        return F.grouped_mm(x, experts, offs=ends)

    choices = torch.arange(4).repeat_interleave(torch.tensor(counts))
    check(
        forward,
        torch.randn(sum(counts), 8),
        torch.randn(4, 8, 16),
        choices,
        device=device,
    )


def test_a_convolution_of_many_groups(device):
    check(nn.Conv2d(70, 105, 3, groups=35), torch.randn(1, 70, 4, 4), device=device)


def test_complex_numbers_within_a_graph(device):
    def forward(x, angles):
        turned = torch.view_as_complex(x.view(-1, 2)) * torch.polar(
            angles.abs(), angles
        )
        spectrum = torch.stft(x, 16, window=torch.hann_window(16), return_complex=True)
        return (
            torch.view_as_real(turned),
            spectrum.abs(),
            torch.fft.irfft(spectrum.conj(), dim=0),
        )

    check(forward, torch.randn(40), torch.randn(20), device=device)


def test_a_transformer_with_a_causal_mask_as_an_argument(device):
    module, x = nn.Transformer(4, 2, 1, 1, 8).eval(), torch.randn(3, 2, 4)
    mask = nn.Transformer.generate_square_subsequent_mask(3)
    check(module, x, x, tgt_mask=mask, device=device)


def test_cond_takes_either_branch(device):
    def forward(x):
        return torch.cond(x.sum() > 0, torch.log, torch.exp, (x,))

    x = torch.rand(3)
    model = tosagpu.compile(forward, device=device)
    assert_same([model(x), model(-x)], [x.log(), (-x).exp()])


def test_bags_of_embeddings(device):
    module = nn.EmbeddingBag(9, 4, padding_idx=2)
    check(module, torch.tensor([1, 2, 3, 4]), torch.tensor([0, 1, 1]), device=device)


@pytest.mark.parametrize("shape", [(2, 1, 3, 1), (3, 1), (2, 2, 3, 1), (1, 1, 3, 4)])
def test_an_expanded_index_gathers_and_scatters(shape, device):
    def forward(table, index, rows):
        index = index.expand(rows.shape)
        updates = table.scatter(2, index, rows), table.scatter_add(2, index, rows)
        return table.gather(2, index), *updates

    table, rows = torch.randn(2, 3, 5, 6), torch.randn(2, 2, 3, 4)
    check(forward, table, torch.randint(5, shape), rows, device=device)
