"""One piece of work, in TOSA and in PyTorch, with its target."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from tensors import TensorType

# Takes the inputs, does whatever should not be timed, and returns the call to time.
Peer = Callable[..., Callable[[], torch.Tensor]]


@dataclass(frozen=True)
class Case:
    work: str
    size: tuple[int, ...]
    inputs: list[TensorType]
    result: TensorType
    # A TOSA operation on %arg0, %arg1, ..., without its types.
    operation: str
    # Gets the inputs in float64.
    reference: Callable[..., torch.Tensor]
    peer: Peer | None
    # A share of the copy rate or, where `flops` is set, a multiple of PyTorch's rate.
    target: float | None = None
    flops: int | None = None
    # The error allowed in a result that is not the correctly rounded one.
    tolerance: float = 0.0
    # The types and splat values of %c0, %c1, ..., the operands after the arguments.
    constants: tuple[tuple[TensorType, str], ...] = ()
    # The values of %shape, the operand between the arguments and the constants.
    shape: tuple[int, ...] = ()
    # Whether `operation` is instead several, with their types, that define %result.
    whole_body: bool = False
    # If set, the target is a multiple of tosa-run's own speed on that case.
    rival: "Case | None" = None
    # Where the target through CUDA is not the one through Vulkan.
    cuda_target: float | None = None

    def target_on(self, device: str) -> float | None:
        """sm_80 has none: it leaves a part of the card unused."""
        on_cuda = self.cuda_target if self.flops else self.target
        return {"vulkan": self.target, "cuda": on_cuda}.get(device)

    @property
    def name(self) -> str:
        return f"{self.work} {'x'.join(map(str, self.size))}"

    @property
    def bytes(self) -> int:
        return sum(tensor.bytes for tensor in [*self.inputs, self.result])

    def _body(self) -> str:
        if self.whole_body:
            return f"{self.operation}\n"
        types = [str(t) for t in self.inputs]
        lines = ""
        if self.shape:
            types.append(f"!tosa.shape<{len(self.shape)}>")
            values = f"dense<{list(self.shape)}> : tensor<{len(self.shape)}xindex>"
            lines += f"  %shape = tosa.const_shape {{values = {values}}}"
            lines += f" : () -> {types[-1]}\n"
        for i, (t, value) in enumerate(self.constants):
            types.append(str(t))
            lines += f'  %c{i} = "tosa.const"() <{{values = dense<{value}> : {t}}}>'
            lines += f" : () -> {t}\n"
        operands = ", ".join(types)
        return f"{lines}  %result = {self.operation} : ({operands}) -> {self.result}\n"

    def tosa(self) -> str:
        arguments = ", ".join(f"%arg{i}: {t}" for i, t in enumerate(self.inputs))
        return (
            f"func.func @main({arguments}) -> {self.result} {{\n{self._body()}"
            f"  return %result : {self.result}\n}}\n"
        )


def calling(function: Callable[..., torch.Tensor]) -> Peer:
    return lambda *inputs: partial(function, *inputs)


def f32(*shape: int) -> TensorType:
    return TensorType(shape, "f32")


def sum_tolerance(terms: int, element: str) -> float:
    """A fraction of the size of a sum of standard normal terms.

    Wide enough for tensor cores, which truncate. Too narrow for a lost term, for TF32
    in place of f32, or for an f16 accumulator.
    """
    return math.sqrt(terms) * {"i32": 0, "f32": 2**-12, "f16": 2**-8}[element]
