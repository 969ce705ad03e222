"""Layers whose weights are narrow, rounded to the nearest from a model's own.

An integer weight is dequantised in the graph, just before its matmul. The compiler
fuses that, and packs two to a byte if all values fit in four bits.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.pytorch_utils import Conv1D

from .._errors import BadInputError
from .._torch.decompositions.block_scaled import BLOCK, MAGNITUDES

BITS = {"int8": 8, "int4": 4}
FORMATS = [*BITS, "nvfp4"]
# So many neighbouring inputs of one output share an integer weight's scale.
GROUP = 32
# Quantising so many elements at a time bounds the f32 temporaries.
_SLAB = 1 << 22

Pair = tuple[Tensor, Tensor]


def _by_slabs(round_rows: Callable[[Tensor], Pair], weight: Tensor) -> Pair:
    """Works on the weight's own device, and leaves the results on the host."""
    slabs = weight.detach().split(max(_SLAB // weight.shape[1], 1))
    codes, scales = zip(*(round_rows(x.float()) for x in slabs), strict=True)
    return torch.cat(codes).cpu(), torch.cat(scales).cpu()


def to_integers(weight: Tensor, bits: int, dtype: torch.dtype) -> Pair:
    """Codes [n, k] and scales [n, k / GROUP].

    Scales have signs, so that a group's largest magnitude takes the negative code
    that has no positive twin.
    """
    least = -(1 << bits - 1)

    def round_rows(rows: Tensor) -> Pair:
        groups = rows.unflatten(1, (-1, GROUP))
        low, high = groups.amin(-1), groups.amax(-1)
        scales = (torch.where(high > -low, high, low) / least).to(dtype)
        codes = groups / torch.where(scales == 0, 1, scales)[..., None]
        return codes.round_().clamp_(least, ~least).to(torch.int8).flatten(1), scales

    return _by_slabs(round_rows, weight)


def from_integers(codes: Tensor, scales: Tensor) -> Tensor:
    groups = codes.unflatten(-1, (-1, GROUP))
    return (groups.to(scales.dtype) * scales[..., None]).flatten(-2)


def to_nvfp4(weight: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Packed codes, the blocks' scales and the tensor's scale."""
    magnitudes = torch.tensor(MAGNITUDES, device=weight.device)
    midpoints = (magnitudes[:-1] + magnitudes[1:]) / 2
    largest = MAGNITUDES[-1] * torch.finfo(torch.float8_e4m3fn).max
    tensor_scale = weight.detach().abs().max().float() / largest
    tensor_scale = tensor_scale.clamp(min=torch.finfo(torch.float32).tiny)

    def round_rows(rows: Tensor) -> Pair:
        blocks = rows.unflatten(1, (-1, BLOCK)) / tensor_scale
        scales = (blocks.abs().amax(-1) / magnitudes[-1]).to(torch.float8_e4m3fn)
        scaled = (blocks / scales.float()[..., None]).nan_to_num_().flatten(1)
        codes = torch.bucketize(scaled.abs().contiguous(), midpoints, out_int32=True)
        codes = codes.to(torch.int8) + 8 * (scaled < 0).to(torch.int8)
        return codes[:, ::2] | codes[:, 1::2] << 4, scales

    return *_by_slabs(round_rows, weight), tensor_scale.reshape(1).cpu()


class IntegerWeight(nn.Module):  # type: ignore[misc]
    codes: Tensor
    scales: Tensor

    def hold(self, codes: Tensor, scales: Tensor) -> None:
        self.register_buffer("codes", codes)
        self.register_buffer("scales", scales)

    @property
    def weight(self) -> Tensor:
        """Models also ask a layer's weight for its type, which costs a run nothing."""
        return from_integers(self.codes, self.scales)


class IntegerLinear(IntegerWeight):
    def __init__(self, codes: Tensor, scales: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.hold(codes, scales)
        self.bias = bias

    def forward(self, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight, self.bias)


class IntegerEmbedding(IntegerWeight, nn.Embedding):  # type: ignore[misc]
    """Dequantises only the rows that it reads."""

    def forward(self, ids: Tensor) -> Tensor:
        rows = (functional.embedding(ids, x) for x in (self.codes, self.scales))
        return from_integers(*rows)

    @staticmethod
    def adopt(layer: nn.Embedding, codes: Tensor, scales: Tensor) -> None:
        """Slips in below the layer's own class, which may scale what it looks up."""
        own = type(layer)
        bases = (IntegerEmbedding,) if own is nn.Embedding else (own, IntegerEmbedding)
        del layer.weight
        layer.__class__ = type(own.__name__, bases, {})
        layer.hold(codes, scales)


class Nvfp4Linear(nn.Module):  # type: ignore[misc]
    def __init__(self, weight: Tensor, bias: Tensor | None, dtype: torch.dtype) -> None:
        super().__init__()
        names = "codes", "scales", "tensor_scale"
        for name, tensor in zip(names, to_nvfp4(weight), strict=True):
            self.register_buffer(name, tensor)
        self.bias = bias
        # Only for models that ask it for its type.
        self.weight = torch.empty(0, dtype=dtype)

    def forward(self, x: Tensor) -> Tensor:
        rows = x.reshape(-1, x.shape[-1]).float()
        y = torch.ops.tosagpu.nvfp4_matmul(
            rows, self.codes, self.scales, self.tensor_scale
        )
        y = y if self.bias is None else y + self.bias
        return y.to(x.dtype).view(*x.shape[:-1], -1)


def _matrix_of(layer: nn.Module) -> Tensor | None:
    """As [n, k], if the layer is a plain linear one."""
    if type(layer).forward is nn.Linear.forward:
        return layer.weight
    return layer.weight.t() if type(layer).forward is Conv1D.forward else None


def quantize(model: Any, format: str, dtype: torch.dtype) -> None:
    """Replaces the model's linear layers and its token embedding.

    The embedding and the output layer take int8 in every format: they lose the most
    by four bits, and if they are tied, one table then serves both.
    """
    embedding, output = model.get_input_embeddings(), model.get_output_embeddings()
    table = None
    if isinstance(embedding, nn.Embedding) and embedding.embedding_dim % GROUP == 0:
        tied = output.weight is embedding.weight
        pair = to_integers(embedding.weight, 8, dtype)
        IntegerEmbedding.adopt(embedding, *pair)
        table = pair if tied else None

    # By name, so that each original is freed as soon as it is replaced.
    for name in [name for name, _ in model.named_modules()]:
        layer = model.get_submodule(name)
        weight = _matrix_of(layer)
        if weight is None or weight.shape[1] % GROUP:
            continue
        if layer is output:
            pair = table or to_integers(weight, 8, dtype)
            narrow = IntegerLinear(*pair, layer.bias)
        elif format in BITS:
            narrow = IntegerLinear(
                *to_integers(weight, BITS[format], dtype), layer.bias
            )
        else:
            narrow = Nvfp4Linear(weight, layer.bias, dtype)
        if not narrow.scales.float().isfinite().all():
            raise BadInputError(f"cannot quantise {name}: its weights are not finite")
        model.set_submodule(name, narrow)
