"""Writes small TFLite models, and runs them in LiteRT."""

import numpy as np
import tosagpu
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from ai_edge_litert.tools.flatbuffer_utils import convert_object_to_bytearray

rng = np.random.default_rng(0)


def floats(*shape):
    return rng.normal(size=shape).astype(np.float32)


def options(table, **fields):
    return getattr(schema, f"{table}OptionsT")(**fields)


class Writer:
    """Tensors are known by their numbers. LiteRT works out their shapes."""

    def __init__(self, model=None):
        self.graph = schema.SubGraphT(tensors=[], operators=[], inputs=[], outputs=[])
        self.model = model or schema.ModelT(
            version=3, operatorCodes=[], subgraphs=[], buffers=[schema.BufferT()]
        )
        self.index = len(self.model.subgraphs)
        self.model.subgraphs.append(self.graph)

    def tensor(self, shape=(), dtype="float32", quantization=None, **fields):
        """`quantization` is a scale and a zero point."""
        tensor = schema.TensorT(
            [abs(extent) for extent in shape],
            getattr(schema.TensorType, dtype.upper()),
            name=f"t{len(self.graph.tensors)}".encode(),
            shapeSignature=list(shape),
            hasRank=True,
            **fields,
        )
        if quantization:
            scale, zero_point = quantization
            tensor.quantization = schema.QuantizationParametersT(
                scale=[scale], zeroPoint=[zero_point]
            )
        self.graph.tensors.append(tensor)
        return len(self.graph.tensors) - 1

    def input(self, *args):
        self.graph.inputs.append(self.tensor(*args))
        return self.graph.inputs[-1]

    def constant(self, array, quantization=None):
        self.model.buffers.append(schema.BufferT(np.frombuffer(array.tobytes(), "u1")))
        buffer = len(self.model.buffers) - 1
        return self.tensor(array.shape, array.dtype.name, quantization, buffer=buffer)

    def add(self, name, inputs, table=None, dtype="float32", quantization=None):
        """An int is a tensor. An array is a constant, and so is a list, of int32."""
        operands = [
            x
            if isinstance(x, int)
            else self.constant(np.array(x, np.int32) if isinstance(x, list) else x)
            for x in inputs
        ]
        code = getattr(schema.BuiltinOperator, name, schema.BuiltinOperator.CUSTOM)
        self.model.operatorCodes.append(
            schema.OperatorCodeT(
                deprecatedBuiltinCode=min(code, 127),
                customCode=name if code == schema.BuiltinOperator.CUSTOM else None,
                builtinCode=code,
            )
        )
        result = self.tensor((), dtype, quantization)
        operator = schema.OperatorT(
            len(self.model.operatorCodes) - 1, operands, [result]
        )
        if table:
            kind = type(table).__name__.removesuffix("T")
            operator.builtinOptionsType = getattr(schema.BuiltinOptions, kind)
            operator.builtinOptions = table
        self.graph.operators.append(operator)
        return result

    def save(self, path, *results, infer=True):
        self.graph.outputs = list(results)

        def names(prefix, tensors):
            return [schema.TensorMapT(f"{prefix}{n}", x) for n, x in enumerate(tensors)]

        self.model.signatureDefs = [
            schema.SignatureDefT(
                names("x", self.graph.inputs), names("y", results), "serving_default"
            )
        ]
        path.write_bytes(convert_object_to_bytearray(self.model))
        if infer:
            self._infer_shapes(path)
            path.write_bytes(convert_object_to_bytearray(self.model))
        return path

    def _infer_shapes(self, path):
        """An extent is open if it changes with the inputs' open ones."""
        inputs = [self.graph.tensors[x] for x in self.graph.inputs]
        runs = []
        for size in 1, 2:
            runs.append(oracle := Oracle(path))
            shapes = [[size if n < 0 else n for n in x.shapeSignature] for x in inputs]
            dtypes = [x["dtype"] for x in oracle.interpreter.get_input_details()]
            oracle(*map(np.ones, shapes, dtypes))
        small, large = (
            {
                x["index"]: x["shape"].tolist()
                for x in run.interpreter.get_tensor_details()
            }
            for run in runs
        )
        for n, tensor in enumerate(self.graph.tensors):
            tensor.shape = small[n]
            pairs = zip(small[n], large[n], strict=True)
            tensor.shapeSignature = [a if a == b else -1 for a, b in pairs]


class Oracle:
    def __init__(self, path, kernels=OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES):
        self.interpreter = Interpreter(str(path), experimental_op_resolver_type=kernels)
        self.shapes = None

    def __call__(self, *inputs):
        lite = self.interpreter
        numbers = [port["index"] for port in lite.get_input_details()]
        # Allocating resets the variables.
        if self.shapes != (shapes := [x.shape for x in inputs]):
            self.shapes = shapes
            for number, shape in zip(numbers, shapes, strict=True):
                lite.resize_tensor_input(number, np.array(shape, np.int32))
            lite.allocate_tensors()
        for number, x in zip(numbers, inputs, strict=True):
            lite.set_tensor(number, x)
        lite.invoke()
        return [lite.get_tensor(port["index"]) for port in lite.get_output_details()]


def assert_agrees(results, expected, tolerance=1e-5, steps=0):
    """`tolerance` is for floats, absolute and relative. `steps` is for integers."""
    results = results if isinstance(results, tuple) else (results,)
    for n, (result, wanted) in enumerate(zip(results, expected, strict=True)):
        assert (result.shape, result.dtype) == (wanted.shape, wanted.dtype), n
        rtol, atol = (tolerance, tolerance) if wanted.dtype.kind == "f" else (0, steps)
        np.testing.assert_allclose(
            result.astype(float),
            wanted.astype(float),
            rtol,
            atol,
            err_msg=f"result {n}",
        )


def check(path, inputs, device, **limits):
    model = tosagpu.compile(path, device=device)
    assert_agrees(model(*inputs), Oracle(path)(*inputs), **limits)
    return model
