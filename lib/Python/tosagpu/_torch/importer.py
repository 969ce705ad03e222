"""A PyTorch module as the source of a compiled model, or of files for the tools."""

import functools
from collections.abc import Callable, Hashable, Mapping, Sequence
from importlib import metadata
from typing import Any

import numpy as np
import torch

from .._errors import BadInputError, UnsupportedError
from .._importer import Tensor, Trace
from . import checkpoint, graph, structure
from .capture import LOCK, Capture, parameter_names
from .graph import Depends, Program


@functools.cache
def toolchain() -> str:
    """The cache's key covers the package's own sources."""
    return f"{torch.__version__} {metadata.version('torch-mlir')}"


def lower(program: Program) -> bytes:
    # A cached program needs no torch-mlir, which is slow to import.
    from .mlir import to_tosa

    return to_tosa(program).encode()


def dense(weights: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {
        name: x if x.is_meta else x.detach().cpu().resolve_conj().contiguous()
        for name, x in weights.items()
    }


def same_bits(old: torch.Tensor, new: torch.Tensor) -> bool:
    if (old.shape, old.dtype) != (new.shape, new.dtype):
        return False
    if old.data_ptr() == new.data_ptr():
        return True
    return bool(torch.equal(*(x.reshape(-1).view(torch.uint8) for x in (old, new))))


class TorchImporter:
    signature = None

    def __init__(
        self, module: Callable[..., Any], weights: checkpoint.Weights | None = None
    ) -> None:
        if not callable(module):
            raise BadInputError(f"expected a torch.nn.Module, not {type(module)}")
        # What torch.compile returns wraps the user's module.
        self.module = getattr(module, "_orig_mod", module)
        self.checkpoint = None if weights is None else checkpoint.load(weights)
        self._order = {name: i for i, name in enumerate(parameter_names(self.module))}
        # The weights that the programs so far keep as variables, and as constants.
        # Whoever knows that a later program writes one may name it here first.
        self.variables: set[str] = set()
        self._constants: set[str] = set()
        # The values that those programs were given.
        self._parameters: dict[str, torch.Tensor] = {}

    def __getstate__(self) -> dict[str, Any]:
        owner: Any = getattr(self.module, "__self__", self.module)
        if self._parameters and self.checkpoint is None:
            with LOCK:
                self._check_parameters(dense(dict(owner.named_parameters())))
        return vars(self) | {"_parameters": {}}

    def _sorted(self, kwargs: Mapping[str, Any]) -> dict[str, Any]:
        last = len(self._order)
        keys = sorted(kwargs, key=lambda key: (self._order.get(key, last), key))
        return {key: kwargs[key] for key in keys}

    def flatten(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> tuple[list[Tensor], Hashable]:
        if not kwargs and all(type(x) is torch.Tensor for x in args):
            return list(args), None
        tensors: list[Tensor] = []
        keywords = self._sorted(kwargs)
        shapes = [structure.flatten(x, tensors) for x in (*args, *keywords.values())]
        if not kwargs and all(type(shape) is int for shape in shapes):
            return tensors, None
        return tensors, (*keywords, *shapes)

    def trace(self, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Trace:
        trace = self.trace_without_data(args, kwargs)
        if missing := [name for name, x in trace.weights.items() if x.is_meta]:
            more = f" and {len(missing) - 1} more" * (len(missing) > 1)
            remedy = (
                "pass a checkpoint as `weights`"
                if self.checkpoint is None
                else "the checkpoint has nothing of that name"
            )
            raise BadInputError(
                f"no data for '{missing[0]}'{more} on the meta device: {remedy}"
            )
        return trace

    def _check_state(self, program: Program) -> None:
        variables = {node.op.name for node in program.variables}
        if late := variables & self._constants:
            raise UnsupportedError(
                f"this call changes {min(late)}, which an earlier one compiled as a "
                "constant. Compile the model with a call that changes it first"
            )
        self.variables |= variables
        self._constants |= {
            node.op.name
            for node in graph.sources(program.roots())
            if node.depends == Depends.WEIGHT
        }

    def _check_parameters(self, weights: Mapping[str, torch.Tensor]) -> None:
        """The model notices a write to a weight's memory, but not a new tensor."""
        for name, old in self._parameters.items():
            new = weights.get(name, old)
            if not new.is_meta and not same_bits(old, new):
                raise BadInputError(
                    f"the weight {name!r} has changed since the model was compiled; "
                    "call tosagpu.compile again"
                )

    def trace_without_data(
        self, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Trace:
        """Its weights may be on the meta device."""
        with LOCK:
            capture = Capture(self.module, self.checkpoint)
            call = capture.call(args, self._sorted(kwargs))
            program, positions = capture.program(call, self.variables)
            weights = dense(program.weights())
            self._check_parameters(weights)
            self._check_state(program)
            for name, _ in capture.module.named_parameters():
                if name in weights and not weights[name].is_meta:
                    self._parameters.setdefault(name, weights[name])
        returned, changed, kept = call.returned, call.changed, call.kept
        names = [name for name, _ in call.arguments]
        types = [node.type for _, node in call.leaves]

        # With no argument to take its kind from, a model gives NumPy's arrays.
        convert = not call.arguments

        def leaves(results: Sequence[Tensor]) -> list[Tensor]:
            results = [*map(structure.as_torch, results)] if convert else results

            def empty(type: torch.Tensor) -> Tensor:
                tensor = torch.empty_like(type, device="cpu")
                other = results[0] if results else tensor
                if isinstance(other, torch.Tensor):
                    return tensor.to(other.device)
                return tensor.numpy()

            return [
                results[i] if i >= 0 else empty(type)
                for i, type in zip(positions, types, strict=True)
            ]

        direct = not convert and positions == list(range(len(positions)))

        def unflatten(results: Sequence[Tensor]) -> Any:
            return structure.unflatten(returned, results if direct else leaves(results))

        def write_back(
            results: Sequence[Tensor], args: Sequence[Any], kwargs: Mapping[str, Any]
        ) -> None:
            given, _ = self.flatten(args, kwargs)
            values = leaves(results)
            for leaf, (i, written) in kept.items():
                if written and any(x is given[i] for x in given[:i] + given[i + 1 :]):
                    raise UnsupportedError(
                        f"cannot compile a change to {names[i]}, which is also "
                        "another argument. Pass a copy"
                    )
                # Other libraries' arrays may be immutable, and are replaced.
                if isinstance(given[i], torch.Tensor | np.ndarray):
                    if written:
                        structure.assign(given[i], values[leaf])
                    values[leaf] = given[i]
            for key, shape in changed.items():
                target = args[key] if isinstance(key, int) else kwargs[key]
                structure.assign(target, structure.unflatten(shape, values))

        return Trace(
            fingerprint=f"{toolchain()} {program.fingerprint()}",
            weights=weights,
            lower=functools.partial(lower, program),
            unflatten=unflatten,
            write_back=write_back if changed else None,
        )
