"""The backend of torch.compile.

Dynamo hands over a graph whose arguments include the weights, and may reuse it for
other shapes and for other instances of a module.
"""

import functools
import re
import warnings
import weakref
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch.optim.optimizer import register_optimizer_step_post_hook

from .._errors import BadInputError, UnsupportedError
from .._model import Model
from . import graph
from .aliases import Alias
from .capture import exporting
from .decompositions import RULES
from .graph import Depends, Place, substitute
from .partition import Partition
from .recorder import TORCH_FOLDER, Recorder, Traced, is_plain

FRAME = re.compile(r'File "(.*)", line (\d+)')
# Floats that take more values than this are not worth a program for each.
MOST_FLOATS = 8


class Interpreter(torch.fx.Interpreter):  # type: ignore[misc]
    """Tells the recorder which of the user's lines each node came from."""

    def __init__(self, module: torch.fx.GraphModule, recorder: Recorder) -> None:
        super().__init__(module)
        self.recorder = recorder
        self.extra_traceback = False

    def run_node(self, node: torch.fx.Node) -> Any:
        frames = FRAME.findall(node.stack_trace or "")
        users = [x for x in frames if not x[0].startswith(TORCH_FOLDER)] or frames
        self.recorder.place = (
            Place(users[-1][0], int(users[-1][1]), 1) if users else None
        )
        return super().run_node(node)


class WithoutGradient(torch.autograd.Function):  # type: ignore[misc]
    """Makes `backward` fail, where it would otherwise pass over the weights."""

    @staticmethod
    def forward(context: Any, run: Callable[[], Any], *sources: torch.Tensor) -> Any:
        return tuple(run())

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> Any:
        raise UnsupportedError("the tosagpu backend computes no gradients")


class Options(NamedTuple):
    """As for `tosagpu.compile`."""

    device: Any = None
    tune: bool = False


def replay(alias: Alias, roots: Mapping[int, torch.Tensor]) -> torch.Tensor:
    """The same view of a real tensor."""
    if id(alias) in roots:
        return roots[id(alias)]
    assert alias.link
    parent, view = alias.link
    result = view.op(replay(parent, roots), *view.args, **view.kwargs)
    return result if view.index is None else result[view.index]


def like(layout: torch.Tensor, tensor: torch.Tensor) -> torch.Tensor:
    """With the strides of eager PyTorch, on which later views rely."""
    if layout.is_contiguous():
        return tensor.contiguous()
    return torch.empty_like(layout, device=tensor.device).copy_(tensor)


class Specialized:
    """The graph at one set of shapes and weights."""

    def __init__(
        self,
        module: torch.fx.GraphModule,
        args: Sequence[Any],
        weights: set[int],
        constants: Sequence[int],
        options: Options,
    ) -> None:
        tensors = {
            i: x
            for i, x in enumerate(args)
            if isinstance(x, torch.Tensor) and i not in constants
        }
        sources, self.inputs = {}, {}
        for i, x in tensors.items():
            if not is_plain(x):
                raise UnsupportedError("cannot compile sparse or quantised tensors")
            depends = Depends.WEIGHT if i in weights else Depends.RUN
            value = x.detach() if i in weights else None
            sources[i] = graph.source(depends, f"argument{i}", x, value)
            layout = torch.empty_strided(
                x.shape, x.stride(), dtype=x.dtype, device="meta"
            )
            self.inputs[i] = Alias(sources[i], layout)
        recorder = Recorder(RULES)
        given = [
            Traced(self.inputs[i]) if i in tensors else x for i, x in enumerate(args)
        ]
        with exporting():
            returned = recorder.call(Interpreter(module, recorder).run, *given)
        self.returned = substitute(
            returned, torch.Tensor, lambda x: recorder.lift(x).alias
        )

        self.written = [i for i in tensors if self.inputs[i].read() != sources[i]]
        storages = Counter(x.untyped_storage().data_ptr() for x in tensors.values())
        if any(
            storages[tensors[i].untyped_storage().data_ptr()] > 1 for i in self.written
        ):
            raise UnsupportedError(
                "cannot compile a change to tensors that share memory"
            )
        # What the graph itself changes cannot stay on the device.
        moving = {
            i: graph.source(Depends.RUN, f"argument{i}", tensors[i])
            for i in self.written
        }
        self.arguments = {i: x for i, x in sources.items() if i not in weights} | moving

        # Results that share memory with an argument, or each other, must still do so.
        results: list[Alias] = []
        substitute(self.returned, Alias, results.append)
        owners = Counter(id(x.root()) for x in (*results, *self.inputs.values()))
        computed = [x.root() if owners[id(x.root())] > 1 else x for x in results]
        taken = set(map(id, self.inputs.values()))
        self.computed = list(
            {id(x): x for x in computed if id(x) not in taken}.values()
        )

        roots = [
            x.read() for x in (*self.computed, *(self.inputs[i] for i in self.written))
        ]
        roots = graph.rewired(roots, {sources[i]: x for i, x in moving.items()})
        home = next(
            (x.device for x in tensors.values() if not x.is_cpu), torch.device("cpu")
        )
        device = options.device or (home if home.type == "cuda" else None)
        self.partition = Partition(
            roots, home, lambda x: Model(x, device, "torch.compile", options.tune)
        )

    def __call__(self, *args: Any) -> Any:
        def run() -> list[torch.Tensor]:
            values = self.partition({x: args[i] for i, x in self.arguments.items()})
            for i, value in zip(
                self.written, values[len(self.computed) :], strict=True
            ):
                args[i].copy_(value)
            return [
                like(x.layout, y) for x, y in zip(self.computed, values, strict=False)
            ]

        learning = torch.is_grad_enabled()
        trained = [args[i] for i in self.inputs if learning and args[i].requires_grad]
        values = WithoutGradient.apply(run, *trained) if trained else run()
        roots = {id(alias): args[i] for i, alias in self.inputs.items()}
        roots |= zip(map(id, self.computed), values, strict=True)
        return substitute(self.returned, Alias, lambda alias: replay(alias, roots))


def is_weight(x: Any) -> bool:
    """Dynamo marks buffers. Those made in inference mode do not count their changes."""
    marked = hasattr(x, "_dynamo_static_input_type") and not x.is_inference()
    return marked or isinstance(x, torch.nn.Parameter)


def version(x: torch.Tensor) -> Hashable:
    return x.data_ptr(), 0 if x.is_inference() else x._version


@functools.cache
def watch_optimizers() -> None:
    """A fused optimizer does not count its changes to the parameters."""

    def count(optimizer: torch.optim.Optimizer, *_: Any) -> None:
        for group in optimizer.param_groups:
            if group.get("fused") and not torch.compiler.is_compiling():
                stepped = [x for x in group["params"] if x.grad is not None]
                torch.autograd.graph.increment_version(stepped)

    register_optimizer_step_post_hook(count)


def wrapped_floats(module: torch.fx.GraphModule) -> list[int]:
    """The arguments that are Python's floats, such as an `eps`, passed as tensors."""
    return [
        i
        for i, node in enumerate(module.graph.find_nodes(op="placeholder"))
        if getattr(node.meta.get("grapharg"), "pass_arg_as_tensor", False)
        and not node.meta["grapharg"].is_tensor
    ]


class Compiled:
    def __init__(
        self, module: torch.fx.GraphModule, examples: Sequence[Any], options: Options
    ) -> None:
        self.module, self.options = module, options
        self.weights = [i for i, x in enumerate(examples) if is_weight(x)]
        self.cases: dict[Hashable, tuple[list[Hashable], Callable[..., Any]]] = {}
        self.reasons: set[str] = set()
        self.floats = wrapped_floats(module)
        self.values: set[Hashable] = set()
        watch_optimizers()

    def __call__(self, *args: Any) -> Any:
        types = [
            (x.shape, x.stride(), x.dtype) if isinstance(x, torch.Tensor) else x
            for x in args
        ]
        values = tuple([repr(args[i].item()) for i in self.floats])
        if len(self.values) < MOST_FLOATS:
            self.values.add(values)
        elif values not in self.values:
            reason = f"a float of Python has taken over {MOST_FLOATS} values"
            self._warn([f"{reason}. Pass it as a tensor"], "a whole graph")
            return self.module(*args)
        key = (values, *types, *(id(args[i]) for i in self.weights))
        versions = [version(args[i]) for i in self.weights]
        if key not in self.cases:
            self.cases[key] = versions, self._specialize(args)
            for i in self.weights:
                weakref.finalize(args[i], self.cases.pop, key, None)
        elif self.cases[key][0] != versions:
            # A buffer that has changed is likely to again, unlike a loaded parameter.
            pairs = zip(self.weights, self.cases[key][0], versions, strict=True)
            changed = {i for i, old, new in pairs if old != new}
            del self.cases[key]
            if not any(isinstance(args[i], torch.nn.Parameter) for i in changed):
                self.weights = [i for i in self.weights if i not in changed]
                self.cases.clear()
            return self(*args)
        return self.cases[key][1](*args)

    def _specialize(self, args: Sequence[Any]) -> Any:
        try:
            case = Specialized(
                self.module, args, set(self.weights), self.floats, self.options
            )
        except UnsupportedError as error:
            self._warn([str(error)], "a whole graph")
            return self.module
        self._warn(list(case.partition.refusals.values()), "some operators")
        return case

    def _warn(self, reasons: list[str], what: str) -> None:
        if new := [x for x in dict.fromkeys(reasons) if x not in self.reasons]:
            self.reasons.update(new)
            warnings.warn(
                f"tosagpu leaves {what} to PyTorch:\n" + "\n".join(new), stacklevel=1
            )


def compile_graph(
    module: torch.fx.GraphModule,
    examples: Sequence[Any],
    *,
    mode: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> Callable[..., Any]:
    """The modes are Inductor's, and do nothing here."""
    options = options or {}
    if unknown := options.keys() - Options._fields:
        raise BadInputError(f"the tosagpu backend has no option '{min(unknown)}'")
    return Compiled(module, examples, Options(**options))
