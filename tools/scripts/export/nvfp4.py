"""Quantises weights to NVFP4, and puts them into an exported graph."""

import json
import re
from dataclasses import dataclass

import torch
from torch_mlir import ir
from torch_mlir.dialects.torch import register_dialect

BLOCK = 16
MAGNITUDES = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6])
LARGEST_SCALE = torch.finfo(torch.float8_e4m3fn).max
RESOURCE = re.compile(r'dense_resource<"?([^">]+)')
REPLACED = ".replaced"


@dataclass
class Quantized:
    """An [n, k] weight, in the layout of NVIDIA's Model Optimizer."""

    packed: torch.Tensor
    scales: torch.Tensor
    tensor_scale: torch.Tensor

    def entries(self, name: str) -> dict[str, torch.Tensor]:
        """By the names that checkpoints give them."""
        return {
            name: self.packed,
            f"{name}_scale": self.scales,
            f"{name}_scale_2": self.tensor_scale,
        }

    def dequantize(self) -> torch.Tensor:
        codes = torch.stack([self.packed & 15, self.packed >> 4], -1).flatten(1)
        values = torch.cat([MAGNITUDES, -MAGNITUDES])[codes.long()]
        scales = self.scales.float() * self.tensor_scale
        return values * scales.repeat_interleave(BLOCK, 1)


def quantize(weight: torch.Tensor) -> Quantized:
    """Rounds to the nearest. The largest weight gets the largest code and scale."""
    blocks = weight.float().unflatten(1, (-1, BLOCK))
    steps = blocks.abs().amax(-1) / MAGNITUDES[-1]
    least = torch.finfo(torch.float32).tiny
    tensor_scale = (steps.max() / LARGEST_SCALE).clamp(min=least)
    scales = (steps / tensor_scale).to(torch.float8_e4m3fn)
    scaled = (blocks / (scales.float() * tensor_scale)[..., None]).nan_to_num()
    midpoints = (MAGNITUDES[:-1] + MAGNITUDES[1:]) / 2
    codes = torch.bucketize(scaled.abs(), midpoints) + 8 * (scaled < 0)
    codes = codes.to(torch.uint8).flatten(1)
    return Quantized(codes[:, ::2] | codes[:, 1::2] << 4, scales, tensor_scale)


def create(name: str, result: str, *operands: ir.Value, **attributes: str) -> ir.Value:
    return ir.Operation.create(
        f"tosa.{name}",
        results=[ir.Type.parse(result)],
        operands=list(operands),
        attributes={key: ir.Attribute.parse(text) for key, text in attributes.items()},
    ).result


def tensor_type(shape: list[int], element: str) -> str:
    return f"tensor<{'x'.join([*map(str, shape), element])}>"


def reshape(value: ir.Value, shape: list[int]) -> ir.Value:
    values = f"dense<{shape}> : tensor<{len(shape)}xindex>"
    extents = create("const_shape", f"!tosa.shape<{len(shape)}>", values=values)
    return create("reshape", tensor_type(shape, "f32"), value, extents)


def replace_matmul(matmul: ir.Operation, entries: dict[str, torch.Tensor]) -> None:
    batch, m, k = matmul.operands[0].type.shape
    n = matmul.result.type.shape[-1]
    operands = [reshape(matmul.operands[0], [batch * m, k])]
    elements = "i8", "f8E4M3FN", "f32"
    for (name, tensor), element in zip(entries.items(), elements, strict=True):
        type_ = tensor_type(list(tensor.shape) or [1], element)
        values = f"dense_resource<{json.dumps(name)}> : {type_}"
        operands.append(create("const", type_, values=values))
    quantised = create(
        "custom",
        tensor_type([batch * m, n], "f32"),
        *operands,
        domain_name='"tosagpu"',
        operator_name='"nvfp4_matmul"',
        implementation_attrs='""',
    )
    matmul.result.replace_all_uses_with(reshape(quantised, [batch, m, n]))


def path_to_matmul(constant: ir.Operation, name: str) -> list[ir.Operation]:
    """From a linear layer's weight, through what the exporter lays it out with."""
    path = [constant]
    while path[-1].name != "tosa.matmul":
        users = [use.owner.operation for use in path[-1].result.uses]
        steps = "tosa.transpose", "tosa.reshape", "tosa.tile", "tosa.matmul"
        if len(users) != 1 or users[0].name not in steps:
            raise ValueError(f"{name} does not serve just one matmul")
        path.append(users[0])
    return path


def use_quantized(graph: str, weights: dict[str, Quantized]) -> str:
    """Makes each f32 linear layer that has one of `weights` an nvfp4_matmul."""
    # The old constants give up their names, or MLIR would number the new ones.
    graph = RESOURCE.sub(lambda old: old[0] + REPLACED * (old[1] in weights), graph)
    with ir.Context() as context:
        register_dialect(context)
        module = ir.Module.parse(graph)
        body = module.body.operations[0].regions[0].blocks[0]
        constants = [op.operation for op in body if op.operation.name == "tosa.const"]
        for constant in constants:
            resource = RESOURCE.match(str(constant.attributes["values"]))
            if not resource or not resource[1].endswith(REPLACED):
                continue
            name = resource[1].removesuffix(REPLACED)
            path = path_to_matmul(constant, name)
            with path[-1].location, ir.InsertionPoint(path[-1]):
                replace_matmul(path[-1], weights[name].entries(name))
            for operation in reversed(path):
                operation.erase()
        return str(module.operation.get_asm(print_generic_op_form=True))
