"""TFLite files, beside LiteRT."""

import pickle
import struct

import numpy as np
import pytest
import tosagpu
from ai_edge_litert import schema_py_generated as schema
from ai_edge_quantizer import quantizer, recipe
from tflite_models import Oracle, Writer, assert_agrees, check, floats, options, rng

RELU = schema.ActivationFunctionType.RELU


def classifier(path):
    """As MLPerf Tiny's, with a batch of -1."""
    w = Writer()
    window = {"strideW": 1, "strideH": 1, "fusedActivationFunction": RELU}
    x = w.input((-1, 6, 6, 3))
    x = w.add(
        "CONV_2D", [x, floats(16, 3, 3, 3) / 5, floats(16)], options("Conv2D", **window)
    )
    depthwise = options("DepthwiseConv2D", depthMultiplier=1, **window)
    y = w.add("DEPTHWISE_CONV_2D", [x, floats(1, 3, 3, 16) / 3, floats(16)], depthwise)
    x = w.add("ADD", [x, y], options("Add"))
    pool = options("Pool2D", strideW=2, strideH=2, filterWidth=2, filterHeight=2)
    x = w.add("AVERAGE_POOL_2D", [x], pool)
    x = w.add("RESHAPE", [x, [-1, 144]])
    x = w.add(
        "FULLY_CONNECTED",
        [x, floats(12, 144) / 24, floats(12)],
        options("FullyConnected"),
    )
    return w.save(path, x, w.add("SOFTMAX", [x], options("Softmax", beta=1)))


def quantized(path, how):
    tool = quantizer.Quantizer(bytearray(path.read_bytes()), how)
    samples = {"serving_default": [{"x0": floats(1, 6, 6, 3)} for _ in range(8)]}
    ranges = tool.calibrate(samples, num_threads=1) if tool.need_calibration else None
    path.write_bytes(tool.quantize(ranges).quantized_model)
    return path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.tflite"


def test_an_open_batch_is_bound_at_each_call(path, device):
    model = tosagpu.compile(classifier(path), device=device)
    assert model.signature.arguments[0].shape == (None, 6, 6, 3)
    for batch in 1, 3:
        x = floats(batch, 6, 6, 3)
        assert_agrees(model(x), Oracle(path)(x))


def test_an_empty_batch(path, device):
    w = Writer()
    operands = [w.input((-1, 4)), floats(3, 4), -1]
    w.save(path, w.add("FULLY_CONNECTED", operands, options("FullyConnected")))
    assert tosagpu.compile(path, device=device)(floats(0, 4)).shape == (0, 3)


def test_a_quantised_model_keeps_its_scales_and_zero_points(path, device, tmp_path):
    quantized(classifier(path), recipe.static_wi8_ai8())
    x = rng.integers(-128, 128, (3, 6, 6, 3), np.int8)
    model = check(path, [x], device, steps=2)
    assert len(np.unique(model(x)[0])) > 18, "saturation would hide errors"

    lite = Oracle(path).interpreter
    details = lite.get_input_details() + lite.get_output_details()
    model.save(tmp_path / "model.tgp")
    for each in model, tosagpu.load(tmp_path / "model.tgp", device=device):
        ports = each.signature.arguments + each.signature.results
        assert [port.name for port in ports] == ["x0", "y0", "y1"]
        assert [(port.scale, port.zero_point) for port in ports] == [
            pytest.approx(port["quantization"]) for port in details
        ]


@pytest.mark.parametrize(
    ("how", "tolerance"),
    [
        (recipe.weight_only_wi8_afp32, 1e-5),
        (recipe.weight_only_wi4_afp32, 1e-5),
        # LiteRT also quantises the activations, which stay floats here.
        (recipe.dynamic_wi8_afp32, 5e-2),
    ],
)
def test_quantised_weights_with_float_activations(path, device, how, tolerance):
    quantized(classifier(path), how())
    check(path, [floats(2, 6, 6, 3)], device, tolerance=tolerance)


def test_a_model_of_uint8_throughout(path, device):
    w = Writer()
    x = w.input((1, 5, 5, 4), "uint8", (1 / 128, 128))
    kernel = w.constant(rng.integers(0, 256, (8, 3, 3, 4), np.uint8), (1 / 256, 140))
    bias = w.constant(rng.integers(-999, 999, 8, np.int32), (1 / 128 / 256, 0))
    table = options("Conv2D", strideW=1, strideH=1)
    y = w.add("CONV_2D", [x, kernel, bias], table, "uint8", (1 / 32, 120))
    image = w.input((9,), "uint8")
    results = y, w.add("DEQUANTIZE", [x]), w.add("CAST", [image])
    inputs = [rng.integers(0, 256, shape, np.uint8) for shape in [(1, 5, 5, 4), (9,)]]
    check(w.save(path, *results), inputs, device, steps=1)


def test_quantising_saturates(path, device):
    w = Writer()
    x = w.input((7,))
    results = [
        w.add("QUANTIZE", [x], None, dtype, (0.1, zero_point))
        for dtype, zero_point in [("int8", -20), ("uint8", 30), ("int16", 0)]
    ]
    absolute = w.add("ABS", [results[0]], None, "int8", (0.1, -128))
    more = w.add("GREATER", [results[0], absolute], None, "bool")
    x = np.array([-1e6, -12, -1.02, 0, 1.33, 25, 1e4], np.float32)
    path = w.save(path, *results, absolute, more)
    check(path, [x], device)


def test_arithmetic_rounds_as_in_litert(path, device):
    w = Writer()
    x = w.input((2, 40))
    whole = w.add("CAST", [x], None, "int32")
    seven = np.array([-7], np.float32)
    results = [
        whole,
        w.add("ROUND", [x]),
        w.add("FLOOR", [w.add("DIV", [x, np.float32([20.5])], options("Div"))]),
        w.add("FLOOR_DIV", [x, np.float32([20.5])]),
        w.add("FLOOR_MOD", [x, seven]),
        w.add("FLOOR_DIV", [whole, [-7]], None, "int32"),
        w.add("FLOOR_MOD", [whole, [7]], None, "int32"),
        w.add(
            "GELU",
            [w.add("MUL", [x, np.float32([0.005])], options("Mul"))],
            options("Gelu"),
        ),
        w.add("LOG_SOFTMAX", [x]),
        w.add(
            "CUMSUM", [x, np.int32(1)], options("Cumsum", exclusive=True, reverse=True)
        ),
    ]
    x = np.arange(-40, 40, dtype=np.float32).reshape(2, 40) * 20.5
    check(w.save(path, *results), [x], device)


def test_slices_and_nearest_neighbours(path, device):
    w = Writer()
    x = w.input((1, 8, 7, 3))
    results = [
        w.add(
            "RESIZE_NEAREST_NEIGHBOR",
            [x, [13, 5]],
            options("ResizeNearestNeighbor", **how),
        )
        for how in ({}, {"alignCorners": True}, {"halfPixelCenters": True})
    ]
    for *bounds, masks in [
        ([0, 6, -20, 0], [1, 0, 20, 0], [1, -2, 3, -1], {"beginMask": 8, "endMask": 8}),
        (
            [0, 0, -2],
            [0, 0, -1],
            [1, 1, 1],
            {"ellipsisMask": 1, "newAxisMask": 2, "shrinkAxisMask": 4},
        ),
    ]:
        results.append(
            w.add("STRIDED_SLICE", [x, *bounds], options("StridedSlice", **masks))
        )
    check(w.save(path, *results), [floats(1, 8, 7, 3)], device, tolerance=0)


def test_options_and_forms_that_the_converter_passes_over(path, device):
    w = Writer()
    x = w.input((3, 4, 4, 3))
    window = {"strideW": 2, "strideH": 2, "filterWidth": 2, "filterHeight": 2}
    pool = options("Pool2D", fusedActivationFunction=RELU, **window)
    rows = w.add("GREATER", [w.input((3,)), np.float32([0])], None, "bool")
    table = w.constant(rng.integers(-127, 128, (40, 3), np.int8), (0.01, 0))
    parts = [w.add("QUANTIZE", [x], None, "uint8", (s, 99)) for s in (1 / 16, 3 / 16)]
    results = [
        w.add("AVERAGE_POOL_2D", [x], pool),
        w.add("MAX_POOL_2D", [x], pool),
        w.add("SELECT", [rows, x, floats(3, 4, 4, 3)]),
        w.add("SOFTMAX", [x], options("Softmax", beta=2.5)),
        w.add("EMBEDDING_LOOKUP", [w.input((2,), "int32"), table]),
        w.add("CONCATENATION", parts, options("Concatenation"), "uint8", (1 / 16, 99)),
    ]
    inputs = floats(3, 4, 4, 3) - 1, np.float32([1, -1, -1]), np.int32([39, 2])
    check(w.save(path, *results), inputs, device)


def test_shapes_that_the_model_computes(path, device):
    w = Writer()
    x = w.input((-1, -1, 4))
    shape = w.add(
        "SHAPE", [x], options("Shape", outType=schema.TensorType.INT32), "int32"
    )
    swapped = w.add("GATHER", [shape, [1, 2, 0]], options("Gather"), "int32")
    y = w.add("RESHAPE", [x, swapped])
    check(w.save(path, y, swapped), [floats(3, 5, 4)], device)


def test_an_lstm_keeps_its_state_from_call_to_call(path, device):
    w = Writer()
    x = w.input((2, 3, 4))
    gates = [floats(*shape) for shape in [(5, 4), (5, 5), (5,)] for _ in range(4)]
    states = [w.tensor((2, 5), isVariable=True) for _ in range(2)]
    operands = [x, *gates[:8], -1, -1, -1, *gates[8:], -1, -1, *states, -1, -1, -1, -1]
    tanh = schema.ActivationFunctionType.TANH
    table = options(
        "UnidirectionalSequenceLSTM", fusedActivationFunction=tanh, cellClip=0.9
    )
    w.save(path, w.add("UNIDIRECTIONAL_SEQUENCE_LSTM", operands, table))

    model, oracle, x = (
        tosagpu.compile(path, device=device),
        Oracle(path),
        floats(2, 3, 4),
    )
    first, second = oracle(x), oracle(x)
    assert not np.allclose(first, second)
    assert_agrees(model(x), first)
    assert_agrees(model(x), second)
    model.reset()
    assert_agrees(model(x), first)


@pytest.mark.parametrize("grows", [False, True])
def test_a_loop(path, device, grows):
    w = Writer()
    condition, body = Writer(w.model), Writer(w.model)
    x = w.input((-1, 4))
    for inner in condition, body:
        count, carried = inner.input((1,), "int32"), inner.input((-1, 4))
    condition.graph.outputs = [condition.add("LESS", [count, [3]], None, "bool")]
    y = body.add("TANH", [carried])
    if grows:
        joined = options("Concatenation")
        size = body.add("CONCATENATION", [count, [4]], joined, "int32")
        y = body.add("CONCATENATION", [y, body.add("SLICE", [y, [0, 0], size])], joined)
    body.graph.outputs = [body.add("ADD", [count, [1]], options("Add"), "int32"), y]
    table = options("While", condSubgraphIndex=1, bodySubgraphIndex=2)
    w.add("WHILE", [[0], x], table, "int32")
    w.graph.operators[-1].outputs.append(y := w.tensor((-1, 4)))
    check(w.save(path, y), [floats(2, 4)], device)


def test_mediapipes_transposed_convolution(path, device):
    kernel, bias, x = floats(3, 2, 2, 4), floats(3), floats(1, 3, 5, 4)
    w = Writer()
    y = w.add("Convolution2DTransposeBias", [w.input(x.shape), kernel, bias])
    w.graph.operators[-1].customOptions = list(struct.pack("<3i", 1, 2, 2))
    w.graph.tensors[y].shape = w.graph.tensors[y].shapeSignature = [1, 6, 10, 3]
    model = tosagpu.compile(w.save(path, y, infer=False), device=device)
    expected = np.einsum("nhwi,oyxi->nhywxo", x, kernel).reshape(1, 6, 10, 3) + bias
    assert_agrees(model(x), [expected])


def test_inputs_have_two_names_and_a_copy_needs_no_file(path, device):
    w = Writer()
    y = w.add("SUB", [w.input((-1,)), w.input((-1,))], options("Sub"))
    model = tosagpu.compile(w.save(path, y), device=device)
    path.unlink()
    a, b = floats(3), floats(3)
    np.testing.assert_array_equal(model(x1=b, x0=a), a - b)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model))(a, t1=b), a - b)
    with pytest.raises(tosagpu.BadInputError, match="both of its names"):
        model(a, x1=b, t1=b)
    with pytest.raises(tosagpu.BadInputError, match=r"inputs of \[3\], \[2\]"):
        model(a, floats(2))


def test_tensors_without_names(path, device):
    w = Writer()
    y = w.add("NEG", [w.input((3,))])
    for tensor in w.graph.tensors:
        tensor.name = None
    w.graph.tensors[y].shape = w.graph.tensors[y].shapeSignature = [3]
    check(w.save(path, y, infer=False), [floats(3)], device)


def test_a_second_shape_shares_the_weights(path, device):
    w = Writer()
    matrix = floats(512, 512)
    y = w.add(
        "FULLY_CONNECTED", [w.input((-1, 512)), matrix, -1], options("FullyConnected")
    )
    model = tosagpu.compile(w.save(path, y), device=device)
    for batch in 1, 2:
        x = floats(batch, 512)
        assert_agrees(model(x), [x @ matrix.T], tolerance=1e-4)
    assert matrix.nbytes <= model.device_bytes < 1.5 * matrix.nbytes


@pytest.mark.parametrize(
    ("name", "table", "dtype", "message"),
    [
        ("Mystery", None, "float32", "custom operator Mystery 't1': .*not supported"),
        (
            "WHERE",
            None,
            "int64",
            "WHERE 't1': the shape .* depends on the inputs' values",
        ),
        (
            "LOCAL_RESPONSE_NORMALIZATION",
            options("LocalResponseNormalization", radius=1),
            "float32",
            "LOCAL_RESPONSE_NORMALIZATION 't1': .*not supported",
        ),
        ("LOGISTIC", None, "int32", "the converter .*\n.*logistic"),
    ],
)
def test_a_refusal_names_the_operator(path, device, capfd, name, table, dtype, message):
    w = Writer()
    y = w.add(name, [w.input((1, 2, 2, 2))], table, dtype)
    w.graph.tensors[y].shape = w.graph.tensors[y].shapeSignature = [1, 2, 2, 2]
    with pytest.raises(tosagpu.UnsupportedError, match=f"model.tflite: {message}"):
        tosagpu.compile(w.save(path, y, infer=False), device=device)(floats(1, 2, 2, 2))
    assert capfd.readouterr() == ("", "")


def test_a_damaged_file_is_named(path, device):
    whole = classifier(path).read_bytes()
    for contents, message in [
        (b"", "is not a TensorFlow Lite model"),
        (b"version https://git-lfs.github.com/spec/v1\n", "is a Git LFS pointer"),
        (whole[:40], "is cut short"),
        (whole[: len(whole) // 2], "is cut short"),
    ]:
        path.write_bytes(contents)
        with pytest.raises(tosagpu.BadInputError, match=f"model.tflite {message}"):
            tosagpu.compile(path, device=device)
