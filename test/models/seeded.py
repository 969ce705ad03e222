"""Weights that follow from their names, so that no file need store them."""

import math
import re
import zlib

import numpy as np

_RESOURCE = re.compile(r'dense_resource<"?([^>"]+)"?> : tensor<((?:\d+x)*)\w+>')

_GAIN = re.compile(r"(norm\w*|ln_\w+)\.weight$|running_var$", re.IGNORECASE)


def weight(name: str, shape: tuple[int, ...]) -> np.ndarray:
    """In f32, but exact in f16. Activations stay near 1, and attention is uneven."""
    # NumPy promises to keep these bits, and not what its distributions make of them.
    bits = np.random.PCG64(zlib.crc32(name.encode())).random_raw(math.prod(shape))
    values = (bits >> np.uint64(40)).reshape(shape) / 2**23 - 1
    if _GAIN.search(name):
        values = 1 + values / 2
    elif len(shape) in (2, 4):
        values *= math.sqrt(4 / math.prod(shape[1:]))
    else:
        values /= 4
    return np.asarray(values.astype(np.float16), np.float32)


def weights_of(graph):
    """All that a graph in `data` only names, in the type that its file is named for."""
    named = _RESOURCE.findall(graph.read_text())
    stored = np.load(graph.with_name("tensors.npz")) if named else {}
    weights = {}
    for name, extents in named:
        shape = tuple(map(int, extents.split("x")[:-1]))
        tensor = stored[name] if name in stored else weight(name, shape)
        is_half = tensor.dtype.kind == "f" and graph.stem == "f16"
        weights[name] = tensor.astype(np.float16) if is_half else tensor
    return weights
