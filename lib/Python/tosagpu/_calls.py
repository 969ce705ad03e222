"""The way of a call's tensors to a loaded function, and of its results back.

All that their types and places decide is settled once, when a call is planned.
"""

import math
import sys
from collections.abc import Callable, Sequence

import numpy as np

from . import _native
from ._dlpack import CUDA, DEFAULT_STREAM, Foreign
from ._dtypes import DTYPES, NARROW_BITS, Array, convert, device_dtype, dtype_of
from ._importer import Tensor
from ._ports import place_of, signature_of, static_types
from ._tensors import from_host_like, is_torch, leader, to_host, type_of

Call = Callable[[list[Tensor]], Sequence[Tensor]]
# Kernels load vectors of this many bytes.
_ALIGNMENT = 16


class Function:
    """A program in a session."""

    def __init__(
        self, session: _native.Session, index: int, program: _native.Program
    ) -> None:
        self.session, self.index = session, index
        self.signature = signature_of(program)
        self._arguments = [
            (port.element, place_of(position, port.name))
            for position, port in enumerate(program.arguments)
        ]
        self.results = static_types(self.signature.results) or ()

    def bits_of(self, position: int, tensor: Tensor) -> Array:
        element, place = self._arguments[position]
        return convert(to_host(tensor), type_of(tensor).dtype, element, place)

    def takes_as_it_is(self, position: int, tensor: Tensor) -> bool:
        element = self._arguments[position][0]
        return element not in NARROW_BITS and type_of(tensor).dtype == (
            self.argument_dtype(position)
        )

    def argument_dtype(self, position: int) -> str:
        return device_dtype(dtype_of(self._arguments[position][0]))


def plan_call(function: Function, tensors: Sequence[Tensor], cuda: int | None) -> Call:
    """For tensors like these. `cuda` is the index of the session's CUDA device."""
    first = leader(tensors)
    through_host = _through_host(function, first)
    if cuda is None or any(dtype == "float64" for _, dtype in function.results):
        return through_host
    strays = [
        position
        for position, tensor in enumerate(tensors)
        if tensor.device != first.device
        or not function.takes_as_it_is(position, tensor)
    ]
    if is_torch(first) and str(first.device) == f"cuda:{cuda}":
        return on_torchs_stream(function, first, strays, cuda)
    if isinstance(first, Foreign) and first.device[:2] == (CUDA, cuda) and not strays:
        return _on_default_stream(function, first, through_host, cuda)
    return through_host


def _through_host(function: Function, first: Tensor) -> Call:
    from_host = from_host_like(first)

    def call(tensors: list[Tensor]) -> list[Tensor]:
        arguments = [function.bits_of(*each) for each in enumerate(tensors)]
        results = [
            np.empty(shape, DTYPES[device_dtype(dtype)].storage)
            for shape, dtype in function.results
        ]
        function.session.run(function.index, arguments, results)
        return [
            from_host(bits.astype(DTYPES[dtype].storage, copy=False), dtype)
            for bits, (_, dtype) in zip(results, function.results, strict=True)
        ]

    return call


def on_torchs_stream(
    function: Function, first: Tensor, strays: Sequence[int], cuda: int
) -> Call:
    """Queues the run and returns, as PyTorch's own operators do.

    Its allocator reuses memory in the order of the stream, so a temporary may go
    before the run has read it.
    """
    torch = sys.modules["torch"]
    from_host, device = from_host_like(first), first.device
    types = [
        (shape, torch.empty(shape, device="meta").stride(), getattr(torch, dtype))
        for shape, dtype in function.results
    ]
    empty, dense = torch.empty_strided, torch.contiguous_format
    queue, index = function.session.queue, function.index
    # What Triton calls. The public function takes microseconds to wrap it.
    current_stream = torch._C._cuda_getCurrentRawStream

    def call(tensors: list[Tensor]) -> list[Tensor]:
        for position in strays:
            bits = function.bits_of(position, tensors[position]).copy()
            tensors[position] = from_host(bits, function.argument_dtype(position))
        arguments, results, places = [], [], []
        for position, tensor in enumerate(tensors):
            address = tensor.data_ptr()
            if address % _ALIGNMENT or not tensor.is_contiguous() or tensor.is_neg():
                tensors[position] = tensor.clone(memory_format=dense)
                address = tensors[position].data_ptr()
            arguments.append(address)
        for shape, strides, dtype in types:
            result = empty(shape, strides, dtype=dtype, device=device)
            results.append(result)
            places.append(result.data_ptr())
        queue(index, arguments, places, current_stream(cuda) or DEFAULT_STREAM)
        return results

    return call


def _on_default_stream(
    function: Function, first: Foreign, through_host: Call, cuda: int
) -> Call:
    """Waits for the run: DLPack does not say when a lender may reuse its memory."""
    library, session = first.library(), function.session
    types = [(shape, DTYPES[dtype].dlpack) for shape, dtype in function.results]

    def call(tensors: list[Tensor]) -> Sequence[Tensor]:
        borrowed = [tensor.memory for tensor in tensors]
        if not all(m.is_dense and m.address % _ALIGNMENT == 0 for m in borrowed):
            return through_host(tensors)
        results = [
            session.allocate(math.prod(shape) * bits // 8) for shape, (_, bits) in types
        ]
        session.queue(
            function.index,
            [memory.address for memory in borrowed],
            [memory.address for memory in results],
            DEFAULT_STREAM,
        )
        session.wait()
        return [
            library.adopt(_native.lend_cuda(memory, shape, dtype, cuda))
            for memory, (shape, dtype) in zip(results, types, strict=True)
        ]

    return call
