"""Writes small ONNX models, and runs them in ONNX Runtime."""

from dataclasses import dataclass

import numpy as np
import onnx
import onnxruntime
import tosagpu
from onnx import helper, numpy_helper

rng = np.random.default_rng(0)


def floats(*shape, dtype=np.float32):
    return rng.normal(size=shape).astype(dtype)


def integers(dtype, *shape):
    """Over the type's whole range."""
    limits = np.iinfo(dtype)
    return rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)


@dataclass
class Fixed:
    """An operand that is an initializer. So is a list or an int, as int64."""

    array: np.ndarray


def fixed(values, dtype=np.float32):
    return Fixed(np.asarray(values, dtype))


def weights(*shape):
    return Fixed(floats(*shape))


def declare(name, array):
    element = helper.np_dtype_to_tensor_dtype(array.dtype)
    return helper.make_tensor_value_info(name, element, array.shape)


class Nodes:
    """A model of many unrelated nodes, since each conversion takes a second."""

    def __init__(self, opset=21):
        self.opset = opset
        self.nodes, self.initializers, self.feeds = [], [], {}

    def add(self, op, *operands, results=1, domain="", **attributes):
        """An array is an input of the model, and None is an operand left out."""
        prefix = f"{len(self.nodes)} {op} {attributes}"
        inputs = []
        for n, x in enumerate(operands):
            inputs.append("" if x is None else f"{prefix} operand {n}")
            if isinstance(x, np.ndarray):
                self.feeds[inputs[-1]] = x
            elif x is not None:
                array = x.array if isinstance(x, Fixed) else np.array(x, np.int64)
                self.initializers.append(numpy_helper.from_array(array, inputs[-1]))
        outputs = [f"{prefix} result {n}" for n in range(results)]
        self.nodes.append(
            helper.make_node(op, inputs, outputs, prefix, domain=domain, **attributes)
        )

    def contrib(self, op, *operands, **attributes):
        self.add(op, *operands, domain="com.microsoft", **attributes)

    def save(self, path):
        graph = helper.make_graph(
            self.nodes,
            "nodes",
            [declare(*each) for each in self.feeds.items()],
            [onnx.ValueInfoProto(name=y) for x in self.nodes for y in x.output],
            self.initializers,
        )
        opsets = [("", self.opset), ("com.microsoft", 1)]
        imports = [helper.make_opsetid(*each) for each in opsets]
        onnx.save(helper.make_model(graph, opset_imports=imports, ir_version=10), path)
        return path


def parse(path, text, opset=21, initializers=None):
    """`text` is a graph, and maybe functions, in ONNX's textual syntax."""
    header = f'<ir_version: 10, opset_import: ["": {opset}, "local": 1]>'
    model = onnx.parser.parse_model(header + text)
    for name, array in (initializers or {}).items():
        model.graph.initializer.append(numpy_helper.from_array(array, name))
    onnx.save(model, path)
    return path


def session(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # Its fusions change how quantised operators round.
    options.graph_optimization_level = (
        onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    )
    return onnxruntime.InferenceSession(path, options)


def assert_agrees(model, path, feeds, tolerance=1e-5):
    """Floats may differ by `tolerance`, absolute and relative. Integers are equal."""
    oracle = session(path)
    results = model(**feeds)
    results = results if isinstance(results, tuple) else (results,)
    faults = []
    for port, result, expected in zip(
        oracle.get_outputs(), results, oracle.run(None, feeds), strict=True
    ):
        try:
            if expected.dtype.kind == "f":
                limits = tolerance, tolerance
                np.testing.assert_allclose(result, expected, *limits, strict=True)
            else:
                np.testing.assert_array_equal(result, expected, strict=True)
        except AssertionError as error:
            faults.append(f"{port.name}: {error}")
    assert not faults, "\n".join(faults)


def check(path, feeds, device, **limits):
    assert_agrees(tosagpu.compile(path, device=device), path, feeds, **limits)
