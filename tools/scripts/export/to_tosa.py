"""Turns a PyTorch module into a small TOSA graph, and the weights that it names."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import decompositions
import torch
from safetensors.torch import save_file
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils._pytree import tree_leaves
from torch_mlir import fx, ir

Weights = dict[str, torch.Tensor]


class WeightsAsArguments(torch.nn.Module):  # type: ignore[misc]
    """Given a constant, torch-mlir folds its transpose into a new, nameless one."""

    def __init__(self, model: torch.nn.Module, names: list[str]) -> None:
        super().__init__()
        # Inside a function, the model's own parameters stay hidden from the exporter.
        self.call = partial(torch.func.functional_call, model)
        self.names = names

    def forward(
        self, weights: list[torch.Tensor], inputs: tuple[torch.Tensor, ...]
    ) -> tuple[torch.Tensor, ...]:
        named = dict(zip(self.names, weights, strict=True))
        return tuple(tree_leaves(self.call(named, inputs)))


def make_resources(function: ir.Operation, names: list[str]) -> list[str]:
    """Replaces the leading arguments by resources. Returns the names that are used."""
    body = function.regions[0].blocks[0]
    used = []
    with function.location, ir.InsertionPoint.at_block_begin(body):
        for name in names:
            argument = body.arguments[0]
            if list(argument.uses):
                text = f"dense_resource<{json.dumps(name)}> : {argument.type}"
                constant = ir.Operation.create(
                    "tosa.const",
                    results=[argument.type],
                    attributes={"values": ir.Attribute.parse(text)},
                )
                argument.replace_all_uses_with(constant.result)
                used.append(name)
            body.erase_argument(0)
    results = function.attributes["function_type"].value.results
    signature = ir.FunctionType.get(list(body.arguments.types), results)
    function.attributes["function_type"] = ir.TypeAttr.get(signature)
    return used


def to_tosa(
    model: torch.nn.Module, inputs: Sequence[torch.Tensor]
) -> tuple[str, Weights]:
    """The graph's results are the tensors in the model's, in order."""
    weights = {
        name: tensor.detach()
        for name, tensor in [*model.named_parameters(), *model.named_buffers()]
    }
    # Tracing records views of attention's result, so its strides must be ours.
    with sdpa_kernel(SDPBackend.MATH):
        module = fx.export_and_import(
            WeightsAsArguments(model, list(weights)),
            list(weights.values()),
            tuple(inputs),
            output_type="tosa",
            decomposition_table=decompositions.TABLE,
        )
    with module.context:
        used = make_resources(module.body.operations[0].operation, list(weights))
    # torch-mlir follows a newer LLVM, whose custom syntax MLIR 22 cannot parse.
    text = module.operation.get_asm(print_generic_op_form=True)
    return str(text), {name: weights[name].contiguous() for name in used}


def export(
    model: torch.nn.Module, inputs: Sequence[torch.Tensor], folder: Path
) -> None:
    """Writes model.mlir and weights.safetensors."""
    graph, weights = to_tosa(model, inputs)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.mlir").write_text(graph)
    save_file(weights, folder / "weights.safetensors")
