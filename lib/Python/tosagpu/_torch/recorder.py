"""Runs PyTorch code on tensors without data, and records a graph of its operators.

That takes a fraction of torch.export's time, so a cache can be asked with the graph
itself, and it lets code read any value that follows from shapes and weights.
"""

import contextlib
import functools
import itertools
import operator
import os
import sys
from collections.abc import Callable, Container, Iterator, Sequence
from types import CodeType, FrameType
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._mode_utils import no_dispatch
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes
from torch.utils._pytree import tree_map

from .._errors import BadInputError, UnsupportedError
from . import graph
from .aliases import Alias, View, pure_form
from .graph import Depends, Node, Place, aten, substitute

COMPOSITE = torch._C.DispatchKey.CompositeImplicitAutograd
OUR_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
TORCH_FOLDER = os.path.dirname(torch.__file__) + os.sep
CPU = torch.device("cpu")
# Filled by special_cases.py. Each gets the recorder, and may give NotImplemented.
SPECIAL: dict[Any, Callable[..., Any]] = {}


class Traced(torch.Tensor):  # type: ignore[misc]
    """Stands for a tensor. It claims to be on the CPU, wherever the model is."""

    alias: Alias
    __torch_function__ = torch._C._disabled_torch_function_impl

    @staticmethod
    def __new__(cls: type["Traced"], alias: Alias) -> "Traced":
        layout = alias.layout
        tensor: Traced = torch.Tensor._make_wrapper_subclass(
            cls,
            layout.shape,
            strides=layout.stride(),
            storage_offset=layout.storage_offset(),
            dtype=layout.dtype,
            device=CPU,
        )
        tensor.alias = alias
        return tensor

    @staticmethod
    def of(node: Node) -> "Traced":
        return Traced(Alias(node, graph.meta(node.type.shape, node.type.dtype)))

    @property
    def node(self) -> Node:
        return self.alias.read()

    def __repr__(self) -> str:
        return f"tensor(..., size={tuple(self.shape)}, dtype={self.dtype})"

    @classmethod
    def __torch_dispatch__(
        cls, op: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        """One that outlives the recording, as in a memo, acts as its value."""

        def value(tensor: Traced) -> Any:
            if tensor.node.depends & Depends.RUN:
                raise BadInputError(
                    "this tensor was kept while tosagpu traced a model, and has no data"
                )
            return graph.evaluate(tensor.node, {})

        kwargs = {k: substitute(x, Traced, value) for k, x in (kwargs or {}).items()}
        return op(*substitute(args, Traced, value), **kwargs)


@functools.lru_cache(maxsize=4096)
def position(code: CodeType, instruction: int) -> tuple[int, int]:
    line, _, column, _ = next(
        itertools.islice(code.co_positions(), instruction // 2, None)
    )
    return line or 0, (column or 0) + 1


def users_frame() -> FrameType | None:
    """The innermost that is not PyTorch's; in a model of only its layers, a layer's."""
    frame: FrameType | None = sys._getframe()
    layer = None
    while frame and frame.f_code is not Recorder.call.__code__:
        file = frame.f_code.co_filename
        if not file.startswith((OUR_FOLDER, TORCH_FOLDER)):
            return frame
        if not layer and frame.f_code.co_name == "forward":
            layer = frame
        frame = frame.f_back
    return layer


def spelled_out(op: Any, args: Sequence[Any], kwargs: Any) -> dict[str, Any]:
    """Every argument of the operator's schema, in its order."""
    return {
        x.name: args[i] if i < len(args) else kwargs.get(x.name, x.default_value)
        for i, x in enumerate(op._schema.arguments)
    }


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether it is an array of numbers, and nothing more."""
    dense = tensor.layout == torch.strided and not tensor.is_nested
    own = type(tensor).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__
    return dense and not tensor.is_quantized and not own


@functools.cache
def is_composite(op: Any) -> bool:
    return bool(torch._C._dispatch_has_kernel_for_dispatch_key(op.name(), COMPOSITE))


class Reads(TorchFunctionMode):  # type: ignore[misc]
    """Catches the ways to a tensor's memory that pass by the dispatcher.

    While any such mode is on, PyTorch's layers also keep off their fused paths.
    """

    def __init__(self, recorder: "Recorder") -> None:
        super().__init__()
        self.recorder = recorder

    def __torch_function__(
        self, function: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        recorder, tensor = self.recorder, torch.Tensor
        kwargs = kwargs or {}
        if function in (tensor.tolist, tensor.numpy, tensor.__array__):
            value = recorder.value(recorder.lift(args[0]), f"{function.__name__}()")
            with _disable_current_modes():
                return function(value.clone(), *args[1:], **kwargs)
        if function is torch.ops.higher_order.cond:
            # Both branches run: a branch in TOSA would wait for the host.
            condition, first, second, operands = args
            choose = functools.partial(
                torch.where, torch.as_tensor(condition).squeeze().bool()
            )
            with self:
                return tree_map(choose, first(*operands), second(*operands))
        if function in (tensor.__repr__, tensor.__format__):
            return repr(recorder.lift(args[0]))
        if function == tensor.data.__get__:
            return args[0].detach()
        if function == tensor.data.__set__:
            if args[0].shape != args[1].shape or args[0].dtype != args[1].dtype:
                raise recorder.refusal("setting .data to a tensor of another type")
            return args[0].copy_(args[1])
        return function(*args, **kwargs)


class Recorder(TorchDispatchMode):  # type: ignore[misc]
    supports_higher_order_operators = True

    def __init__(self, whole: Container[Any]) -> None:
        """Records the operators in `whole` as they are, even if made of others."""
        super().__init__()
        self.whole = whole
        # By id: the real tensors that the code has met, or may meet.
        self.lifted: dict[int, tuple[torch.Tensor, Traced]] = {}
        # Values that Python has seen, and where.
        self.seen: dict[Node, Place] = {}
        self.values: dict[Node, Any] = {}
        # If set, it takes the place of the calling line.
        self.place: Place | None = None
        self._types: dict[str, Any] = {}
        self._draws = itertools.count()

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        # Skipping would import it, which takes a second.
        return False

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        # Autograd would take composite operators apart before we see them.
        with (
            torch.inference_mode(False),
            torch.no_grad(),
            CPU,
            torch._C._AutoDispatchBelowADInplaceOrView(),
            self,
        ):
            yield

    def call(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Runs the user's code."""
        with self.recording(), Reads(self):
            return function(*args, **kwargs)

    def here(self, name: str = "") -> Place:
        if self.place:
            return self.place._replace(operator=self.place.operator or name)
        frame = users_frame()
        if not frame:
            return Place(operator=name)
        code = frame.f_code
        return Place(code.co_filename, *position(code, frame.f_lasti), name)

    def refusal(self, what: str) -> UnsupportedError:
        return UnsupportedError(f"{self.here()}: cannot compile {what}")

    def lift(self, tensor: torch.Tensor) -> Traced:
        if isinstance(tensor, Traced):
            return tensor
        if id(tensor) not in self.lifted:
            if not is_plain(tensor):
                raise self.refusal(
                    f"a sparse, quantised or other {type(tensor).__name__}"
                )
            if tensor.is_meta:
                raise self.refusal("a tensor without data that no module holds")
            self.lifted[id(tensor)] = tensor, Traced.of(graph.constant(tensor))
        return self.lifted[id(tensor)][1]

    def value(self, tensor: Traced, reader: str) -> Any:
        node = tensor.node
        if node.depends & Depends.RUN:
            raise self.refusal(
                f"{reader}, which needs a tensor's values before the model runs. "
                "torch.compile(backend='tosagpu') leaves such code to PyTorch"
            )
        if node.depends:
            for weight in graph.sources([node]):
                if weight.op.value.is_meta:
                    raise self.refusal(f"{reader} without the data of {weight.op.name}")
            self.seen.setdefault(node, self.here())
        return graph.evaluate(node, self.values)

    def __torch_dispatch__(
        self, op: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if not isinstance(op, torch._ops.OpOverload):
            raise self.refusal(f"the operator {op.name()}")
        if op is aten.lift_fresh.default and not isinstance(args[0], Traced):
            return Traced.of(graph.constant(args[0]))
        args = substitute(args, torch.Tensor, self.lift)
        args = substitute(args, torch.device, lambda _: CPU)
        kwargs = {
            key: CPU if key == "device" else substitute(x, torch.Tensor, self.lift)
            for key, x in (kwargs or {}).items()
        }
        outer, self.place = self.place, self.here(str(op.overloadpacket))
        try:
            return self._dispatch(op, args, kwargs)
        finally:
            self.place = outer

    def _dispatch(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if op in SPECIAL:
            with self:
                result = SPECIAL[op](self, *args, **kwargs)
            if result is not NotImplemented:
                return result
        if op not in self.whole and is_composite(op):
            with self:
                return op._op_dk(COMPOSITE, *args, **kwargs)
        if op._schema.is_mutable:
            return self._mutate(op, args, kwargs)
        if op.is_view:
            return self.view(op, args, kwargs)
        if op.namespace == "aten" and not op._schema.returns:
            return None  # An assertion.
        if torch.Tag.data_dependent_output in op.tags:
            return self._run(op, args, kwargs)
        return self._compute(op, args, kwargs)

    def _type(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        def layout(x: Traced) -> torch.Tensor:
            return x.alias.layout

        def described(x: Traced) -> Any:
            return x.dtype, x.shape, x.stride(), x.storage_offset()

        key = repr((op, substitute((args, [*kwargs.items()]), Traced, described)))
        if key not in self._types:
            keywords = {k: substitute(x, Traced, layout) for k, x in kwargs.items()}
            if any(x.name == "device" and x.kwarg_only for x in op._schema.arguments):
                keywords["device"] = "meta"
                keywords.pop("pin_memory", None)
            self._types[key] = op(*substitute(args, Traced, layout), **keywords)
        return self._types[key]

    def _run(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        """For an operator whose result's shape, or Python value, depends on data."""

        def value(x: Traced) -> Any:
            return self.value(x, self.here().operator)

        keywords = {key: substitute(x, Traced, value) for key, x in kwargs.items()}
        result = op(*substitute(args, Traced, value), **keywords)
        return substitute(result, torch.Tensor, lambda x: Traced.of(graph.constant(x)))

    def _compute(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        try:
            type = self._type(op, args, kwargs)
        except RuntimeError as error:
            if (
                torch.Tag.dynamic_output_shape in op.tags
                and op is not aten.index.Tensor
            ):
                return self._run(op, args, kwargs)
            if not isinstance(error, NotImplementedError):
                raise
            # Only running it tells its result's shape.
            try:
                return self._run(op, args, kwargs)
            except UnsupportedError:
                what = f"{op.overloadpacket}: it has no lowering to TOSA"
                raise self.refusal(what) from None
        if not isinstance(type, torch.Tensor | tuple | list):
            return type
        return self.record(op, args, kwargs, type)

    def record(self, op: Any, args: Any, kwargs: dict[str, Any], type: Any) -> Any:
        def read(x: Traced) -> Node:
            return x.node

        place = self.here()
        keywords = {key: substitute(x, Traced, read) for key, x in kwargs.items()}
        draw = next(self._draws) if is_random(op, args, kwargs) else None
        node = Node(op, substitute(args, Traced, read), keywords, type, place, draw)
        if isinstance(type, torch.Tensor):
            return Traced(Alias(node, type))
        return type.__class__(
            [
                Traced(Alias(Node(operator.getitem, (node, i), {}, x, place), x))
                if isinstance(x, torch.Tensor)
                else x
                for i, x in enumerate(type)
            ]
        )

    def view(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        type = self._type(op, args, kwargs)

        def view(layout: torch.Tensor, index: int | None) -> Traced:
            step = View(op, args[1:], kwargs, type, index, self.here())
            return Traced(Alias((args[0].alias, step), layout))

        if isinstance(type, torch.Tensor):
            return view(type, None)
        return [view(layout, index) for index, layout in enumerate(type)]

    def _mutate(self, op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        pure = pure_form(op)
        outs = [x.name for x in op._schema.arguments if x.is_out]
        targets = [kwargs.pop(name) for name in outs] or [args[0]]
        if pure is None or len(pure._schema.returns) != len(targets):
            raise self.refusal(f"{op.overloadpacket}, which changes its arguments")
        # The two forms may have different defaults.
        given = spelled_out(op, args, kwargs).values()
        count = sum(not x.kwarg_only for x in op._schema.arguments)
        results = self._dispatch(pure, tuple(given)[:count], kwargs)
        if len(targets) == 1:
            results = [results]
        for target, result in zip(targets, results, strict=True):
            if not isinstance(target, Traced):
                raise self.refusal(f"{op.overloadpacket}, which changes a list")
            resized = target.shape != result.shape
            if torch.Tag.inplace_view in op.tags or (outs and resized):
                with no_dispatch():
                    target.data = result
                target.alias = result.alias
            elif resized:
                raise RuntimeError(
                    f"output with shape {list(target.shape)} doesn't match the "
                    f"broadcast shape {list(result.shape)}"
                )
            else:
                with self:
                    value = self.lift(result.to(target.dtype)).node
                try:
                    target.alias.write(value, self.here())
                except NotImplementedError as error:
                    raise self.refusal(str(error)) from None
        return targets[0] if len(targets) == 1 else tuple(targets)


def is_random(op: Any, args: Any, kwargs: dict[str, Any]) -> bool:
    if torch.Tag.nondeterministic_seeded not in op.tags:
        return False
    given = spelled_out(op, args, kwargs)
    dropout = given.get("dropout_p", given.get("dropout", 1))
    return bool(dropout and given.get("train", True))
