"""Operators that cannot be recorded as they come."""

import traceback
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.utils._python_dispatch import _disable_current_modes

from .graph import Depends, aten, meta
from .recorder import SPECIAL, Recorder, Traced


def special(*ops: Any) -> Callable[[Callable[..., Any]], None]:
    return lambda function: SPECIAL.update(dict.fromkeys(ops, function))


@special(aten._local_scalar_dense.default)
def item(recorder: Recorder, x: Traced) -> Any:
    if not x.node.depends & Depends.RUN:
        return NotImplemented
    # This is how torch._check_tensor_all asserts, and a graph has no assertions.
    if x.node.op is aten._is_all_true.default:
        return True
    # torch.nn's transformers ask this only to choose a faster kernel.
    hint = torch.nn.modules.transformer._detect_is_causal_mask.__code__
    if any(frame.f_code is hint for frame, _ in traceback.walk_stack(None)):
        return False
    return NotImplemented


@special(aten.view.default, aten._unsafe_view.default)
def view(recorder: Recorder, x: Traced, shape: list[int]) -> Any:
    """A kernel's strides may allow a view that those of the meta device do not."""
    try:
        with _disable_current_modes():
            return recorder.view(aten.view.default, (x, shape), {})
    except (RuntimeError, ValueError):
        dense = x.clone(memory_format=torch.contiguous_format)
    with _disable_current_modes():
        return recorder.view(aten.view.default, (dense, shape), {})


@special(aten.as_strided.default)
def as_strided(
    recorder: Recorder, x: Traced, shape: Any, strides: Any, offset: int | None = None
) -> Any:
    """Strides count in memory, so the node gets the elements in that order."""
    root = Traced(x.alias.root())
    memory = root.permute(sorted(range(root.dim()), key=lambda i: -root.stride(i)))
    if not memory.is_contiguous() or root.dtype != x.dtype:
        raise recorder.refusal("aten.as_strided of a tensor that is not dense")
    args = (
        memory.view(-1),
        shape,
        strides,
        x.storage_offset() if offset is None else offset,
    )
    with _disable_current_modes():
        return recorder.view(aten.as_strided.default, args, {})


def is_mask(index: torch.Tensor | None) -> bool:
    return index is not None and index.dtype in (torch.bool, torch.uint8)


def unmasked(indices: Sequence[Any]) -> list[Any]:
    """With positions in the place of masks, whose values must be known."""
    return [
        part
        for index in indices
        for part in (index.nonzero().unbind(1) if is_mask(index) else [index])
    ]


@special(aten.index.Tensor)
def index(recorder: Recorder, x: Traced, indices: list[Any]) -> Any:
    if not any(map(is_mask, indices)):
        return NotImplemented
    return aten.index(x, unmasked(indices))


@special(aten.one_hot.default)
def one_hot(recorder: Recorder, x: Traced, classes: int = -1) -> Any:
    """PyTorch's own reads the data, to check it."""
    count = int(x.max()) + 1 if classes == -1 else classes
    return (x[..., None] == torch.arange(count)).long()


@special(aten.native_batch_norm.default)
def native_batch_norm(
    recorder: Recorder,
    x: Traced,
    weight: Any,
    bias: Any,
    running_mean: Any,
    running_variance: Any,
    training: bool,
    momentum: float,
    epsilon: float,
) -> Any:
    """It changes the running statistics, though its schema does not say so."""
    if not training or running_mean is None:
        return NotImplemented
    variance, mean = torch.var_mean(x.float(), [0, *range(2, x.dim())])
    running_mean.copy_(running_mean.float().lerp(mean, momentum))
    running_variance.copy_(running_variance.float().lerp(variance, momentum))
    return aten.native_batch_norm(x, weight, bias, None, None, True, momentum, epsilon)


@special(aten._conj.default)
def conjugate(recorder: Recorder, x: Traced) -> Any:
    """PyTorch would only set a flag, which a node does not have."""
    return aten._conj_physical(x)


@special(aten.tensor_split.tensor_indices_or_sections)
def tensor_split(recorder: Recorder, x: Traced, cuts: Traced, dim: int = 0) -> Any:
    """PyTorch's own reads the memory of `cuts`."""
    places = [int(cut) for cut in cuts] if cuts.dim() else int(cuts)
    return x.tensor_split(places, dim)


@special(aten.linear.default, aten.matmul.default, aten.mm.default)
def product(recorder: Recorder, x: Traced, y: Traced, *rest: Any) -> Any:
    """The meta device lets factors of two types pass, and no kernel does."""
    # f64 is computed in f32, and is what NumPy's users have.
    if x.dtype != y.dtype and {x.dtype, y.dtype} != {torch.float32, torch.float64}:
        raise RuntimeError(f"cannot multiply matrices of {x.dtype} and {y.dtype}")
    return NotImplemented


@special(aten.take.default)
def take(recorder: Recorder, x: Traced, index: Traced) -> Any:
    return x.flatten()[index.flatten()].view(index.shape)


@special(aten._grouped_mm.default)
def grouped_mm(recorder: Recorder, x: Traced, experts: Traced, *rest: Any) -> Any:
    """On the meta device it takes only what CUDA's kernel does."""
    if experts.dim() != 3:
        return NotImplemented
    type = meta((*x.shape[:-1], experts.shape[-1]), x.dtype)
    with _disable_current_modes():
        return recorder.record(aten._grouped_mm.default, (x, experts, *rest), {}, type)
