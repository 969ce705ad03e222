"""ONNX's operators, beside ONNX Runtime, in the forms that converters get wrong."""

import ml_dtypes
import numpy as np
import pytest
from onnx import TensorProto
from onnx_models import Fixed, Nodes, check, fixed, floats, integers, rng, weights

i8, u8, i32, i64, f16, f32 = (
    np.int8,
    np.uint8,
    np.int32,
    np.int64,
    np.float16,
    np.float32,
)


@pytest.fixture
def agree(tmp_path, device):
    def run(nodes, **limits):
        check(nodes.save(tmp_path / "nodes.onnx"), nodes.feeds, device, **limits)

    return run


def test_integers_are_exact_in_every_width(agree):
    m = Nodes()
    wide, other = integers(i64, 2, 5) >> 8, integers(i64, 5) >> 40
    for op in "Add", "Sub", "Div", "Mod", "Max", "Less", "BitwiseXor":
        m.add(op, wide, other)
    m.add("Mul", other, fixed(2**33 + 1, i64))
    m.add("Mod", integers(i32, 9), fixed(-7, i32), fmod=1)
    m.add("Pow", np.arange(-4, 5), fixed(7, i64))
    m.add("Pow", np.arange(-4, 5), np.arange(9))
    m.add("Neg", wide)
    m.add("ReduceMax", wide, [1])
    m.add("ReduceSum", wide >> 12, [1])
    m.add("CumSum", wide, 1)
    m.add("ArgMin", np.array([[0, -(2**31), 5]], i32), axis=1)
    m.add("MatMul", other[None] >> 4, (other >> 4)[:, None])
    for op in "Add", "Mul", "Greater", "Min":
        m.add(op, integers(u8, 12), integers(u8, 12))
    m.add("Div", integers(u8, 12), fixed(3, u8))
    m.add("BitShift", integers(u8, 12), fixed(3, u8), direction="RIGHT")
    m.add("ArgMax", integers(u8, 3, 9), axis=1, keepdims=0)
    m.add("MaxPool", integers(u8, 1, 1, 5, 5), kernel_shape=[2, 2], pads=[1] * 4)
    m.add("Clip", integers(u8, 12), fixed(100, u8), fixed(200, u8))
    agree(m)


def test_casts_truncate_and_keep_unsigned_values(agree):
    m = Nodes()
    halves = np.array([-2.5, -1.7, -0.5, 0, 0.5, 1.5, 2.7, 100.9], f32)
    for to in TensorProto.INT8, TensorProto.INT32, TensorProto.BOOL, TensorProto.DOUBLE:
        m.add("Cast", halves, to=to)
    m.add("Cast", halves * 1e10, to=TensorProto.INT64)
    m.add("Cast", abs(halves) * 2, to=TensorProto.UINT8)
    for to in TensorProto.FLOAT, TensorProto.INT64, TensorProto.INT8, TensorProto.BOOL:
        m.add("Cast", np.array([0, 1, 127, 128, 255], u8), to=to)
    m.add("Cast", np.array([0, 2**32, -1]), to=TensorProto.BOOL)
    m.add("Cast", np.array([True, False]), to=TensorProto.FLOAT16)
    m.add("Add", floats(3, dtype=float), fixed(rng.normal(size=(30, 3)), float))
    # These fold while compiling.
    m.add("Cast", Fixed(halves), to=TensorProto.INT64)
    m.add("Div", [-7, 7, -7], [2, -2, -2])
    m.add("Mod", [-7, 7], [2, -2])
    agree(m)


def test_functions_of_floats_at_their_edges(agree):
    m = Nodes()
    x = np.array([-200, -20, -2.5, -0.5, 0, 0.5, 1.5, 20, 200], f32)
    for op in "Softplus", "Mish", "Elu", "Selu", "HardSwish", "Gelu", "Round", "Sign":
        m.add(op, x)
    special = np.array([-np.inf, -1, 0, 4, np.inf, np.nan], f32)
    for op in "Relu", "Sqrt", "IsNaN", "IsInf":
        m.add(op, special)
    m.add("Gelu", x, approximate="tanh")
    m.add("PRelu", floats(2, 3, 4), weights(3, 1))
    m.add("Pow", x, fixed(3))
    m.add("Pow", x, np.array([5], i64))
    m.add("Clip", x, None, np.array(1, f32))
    m.add("LogSoftmax", x)
    m.add("ReduceLogSumExp", x)
    m.add("Where", x[:, None] > 0, x, fixed(-np.inf))
    agree(m)


def test_whole_quotients_are_whole(agree):
    m = Nodes()
    m.add("Div", np.arange(1, 200, dtype=f32) * 41, fixed(41))
    agree(m, tolerance=0)


def test_reductions_and_normalisations(agree):
    m = Nodes()
    x = floats(2, 4, 3, 5)
    m.add("ReduceMean", x, [0, 2, 3], keepdims=0)
    m.add("ReduceL2", x, [-1])
    m.add("ReduceProd", x, [1])
    m.add("ReduceSum", x, noop_with_empty_axes=1)
    m.add("ReduceMin", x > -1, [1])
    m.add("ReduceSum", floats(2, 0), [1])
    m.add("CumSum", x, -1, exclusive=1, reverse=1)
    m.add("Softmax", x, axis=1)
    m.add("LayerNormalization", x, weights(3, 5), weights(3, 5), axis=2, results=3)
    m.add("InstanceNormalization", x, weights(4), weights(4))
    m.add("GroupNormalization", x, weights(4), weights(4), num_groups=2)
    m.add("BatchNormalization", x, *(fixed(rng.random(4) + 0.5) for _ in range(4)))
    m.add("LRN", x, size=3, alpha=0.5)
    m.add("LpNormalization", x, axis=1)
    agree(m)


def test_half_precision_is_summed_in_f32(agree):
    m = Nodes()
    large = (floats(2, 512) * 50 + 400).astype(f16)
    m.add("ReduceMean", large, [1])
    m.add("LayerNormalization", large, fixed(np.ones(512), f16))
    m.add("MatMul", floats(3, 16, dtype=f16), fixed(floats(16, 8), f16))
    m.add("Conv", floats(1, 2, 4, 4, dtype=f16), fixed(floats(5, 2, 3, 3), f16))
    agree(m, tolerance=5e-3)


def test_movement(agree):
    m = Nodes()
    x = floats(3, 7, 5)
    m.add("Slice", x, [5, -1], [-100, 0], [1, 2], [-2, -3])
    m.add("Slice", x, [1, 4], [2**63 - 1, 9], [-2, 2], [3, 2])
    m.add("Slice", x, [2], [2], [1])
    m.add("Slice", integers(u8, 7), [0], [7], [0], [4])
    for mode in "constant", "reflect", "edge", "wrap":
        m.add("Pad", x, [0, 2, 1, 1, 0, 3], mode=mode)
    m.add("Pad", x, [-1, 2], np.array(7, f32), [-1])
    m.add("Concat", floats(3, 0, 5), x, x, axis=-2)
    m.add("Split", x, axis=1, num_outputs=3, results=3)
    m.add("Expand", x[:, :1] > 0, [2, 1, 4, 1])
    m.add("Reshape", x, [0, -1])
    m.add("Trilu", x, -1, upper=0)
    m.add("Transpose", integers(u8, 2, 3, 4), perm=[2, 0, 1])
    m.add("DepthToSpace", floats(1, 8, 2, 3), blocksize=2, mode="CRD")
    m.add("Compress", x, fixed([0, 1, 1], bool), axis=0)
    m.add("Where", fixed(np.tri(13, 50), bool), floats(13, 50), fixed(0))
    m.add("Add", floats(40, 30), fixed(np.ones((1, 30)) * np.arange(40)[:, None], f32))
    agree(m)


def test_indexing(agree):
    m = Nodes()
    x = floats(3, 7, 5)
    m.add("Gather", x, np.array([[-1, 0], [6, -7]]), axis=1)
    m.add("Gather", x > 0, -2, axis=2)
    m.add("Gather", Fixed(integers(u8, 30, 4)), np.array([29, 3], i32))
    m.add("GatherElements", x, rng.integers(-7, 7, (2, 9, 4)), axis=1)
    m.add("GatherND", x, rng.integers(-5, 5, (3, 4, 2)), batch_dims=1)
    m.add("ScatterND", x, np.array([[2, -1], [0, 3]]), floats(2, 5))
    m.add("ScatterND", x, np.array([[1], [1]]), floats(2, 7, 5), reduction="add")
    rows = rng.integers(0, 3, (4, 7, 5))
    m.add("ScatterElements", x, rows, floats(4, 7, 5), reduction="max")
    m.add("OneHot", np.array([[0, -1], [9, 2]]), 4, fixed([-1, 3]), axis=1)
    ties = rng.integers(0, 4, (2, 9, 3)).astype(f32)
    ties[0, 2:] = -np.inf
    m.add("TopK", ties, [3], axis=1, results=2)
    m.add("TopK", ties, [7], axis=1, largest=0, results=2)
    m.add("ArgMax", ties, axis=1, select_last_index=1)
    m.add("ReverseSequence", x, np.array([7, 1, 4]), batch_axis=0, time_axis=1)
    agree(m)


def test_products(agree):
    m = Nodes()
    m.add("MatMul", floats(2, 1, 3, 4), floats(5, 4, 2))
    m.add("MatMul", floats(4), floats(2, 4, 3))
    m.add("MatMul", floats(2, 3, 4), floats(4))
    m.add("MatMul", floats(2, 0), floats(0, 3))
    m.add(
        "Gemm", floats(4, 3), weights(20, 4), weights(20), transA=1, transB=1, beta=0.5
    )
    m.add("Einsum", floats(2, 3, 4, 5), floats(2, 6, 4, 5), equation="bqhd,bkhd->bhqk")
    m.add("Einsum", floats(2, 3, 4), floats(4, 2), floats(2), equation="...j,jk,k")
    m.add("Einsum", floats(3, 2, 3), equation="iji->ji")
    m.add("DFT", floats(2, 6, 2), 8, 1, inverse=1)
    m.add("STFT", floats(1, 30, 1), 4, weights(10))
    agree(m)


def test_convolutions(agree):
    m = Nodes()
    x = floats(2, 4, 8, 9)
    m.add("Conv", x, weights(6, 4, 3, 3), weights(6), pads=[1] * 4, strides=[2, 3])
    m.add("Conv", x, weights(6, 4, 2, 3), auto_pad="SAME_LOWER", strides=[3, 2])
    m.add("Conv", x, weights(6, 2, 3, 3), group=2, dilations=[2, 1], pads=[0, 1, 2, 0])
    m.add("Conv", x, weights(8, 1, 3, 3), weights(8), group=4, pads=[1] * 4)
    m.add("Conv", x, weights(8, 1, 3, 3), group=4, strides=[2, 2], pads=[0, 0, 1, 1])
    m.add("Conv", floats(1, 4, 11), weights(4, 1, 5), group=4, pads=[4, 0])
    m.add("Conv", floats(1, 2, 4, 5, 3), weights(3, 2, 2, 3, 2), strides=[1, 2, 1])
    up = {"strides": [2, 3], "pads": [1, 0, 1, 1]}
    m.add(
        "ConvTranspose", x, weights(4, 3, 3, 4), weights(3), output_padding=[1, 2], **up
    )
    m.add("ConvTranspose", x, weights(4, 1, 3, 2), group=4, dilations=[2, 2], **up)
    m.add(
        "ConvTranspose", x, weights(4, 2, 3, 3), strides=[2, 2], auto_pad="SAME_UPPER"
    )
    m.add(
        "ConvTranspose", x, weights(4, 2, 3, 3), strides=[2, 2], output_shape=[16, 18]
    )
    m.add("ConvTranspose", floats(1, 4, 5), weights(4, 3, 4), group=2, strides=[2])
    agree(m)


def test_pools(agree):
    m = Nodes()
    x = floats(1, 2, 8, 7) - 3
    ragged = {
        "kernel_shape": [3, 2],
        "strides": [2, 2],
        "pads": [1] * 4,
        "ceil_mode": 1,
    }
    m.add("MaxPool", x, **ragged)
    m.add("AveragePool", x, **ragged)
    m.add("AveragePool", x, count_include_pad=1, **ragged)
    m.add("MaxPool", x, kernel_shape=[2, 2], strides=[3, 2], dilations=[2, 3])
    m.add("AveragePool", x, kernel_shape=[2, 4], auto_pad="SAME_UPPER")
    m.add("AveragePool", floats(1, 2, 9), kernel_shape=[2], strides=[2])
    m.add("AveragePool", floats(1, 1, 3, 4, 5), kernel_shape=[2, 2, 3], pads=[1] * 6)
    m.add("LpPool", x, kernel_shape=[2, 2], p=3)
    m.add("GlobalAveragePool", x)
    agree(m)


def test_resampling(agree):
    m = Nodes()
    x = floats(1, 2, 6, 10)
    for mode in "half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric":
        how = {"coordinate_transformation_mode": mode}
        m.add("Resize", x, None, None, [1, 2, 13, 4], mode="linear", **how)
        m.add("Resize", x, None, fixed([1, 1, 2, 0.7]), **how)
    m.add("Resize", integers(u8, 1, 3, 3, 2), None, fixed([1, 2, 3, 1]))
    m.add("Resize", x, None, fixed([1, 1, 1.7, 1.5]), mode="cubic", exclude_outside=1)
    m.add(
        "Resize",
        x,
        None,
        None,
        [3, 4],
        axes=[2, 3],
        mode="linear",
        antialias=1,
        exclude_outside=1,
    )
    m.add("Resize", floats(1, 2, 5), None, fixed([1, 1, 3]), mode="linear")
    grid = floats(1, 3, 4, 2)
    m.add("GridSample", x, grid)
    m.add("GridSample", x, grid, mode="nearest", padding_mode="border", align_corners=1)
    m.add("GridSample", x, grid, padding_mode="reflection")
    agree(m)


def test_recurrent_layers(agree):
    m = Nodes()
    x, lengths = floats(3, 2, 4), np.array([3, 2], i32)

    def parameters(directions, gates):
        rows = 3 * gates
        shapes = (rows, 4), (rows, 3), (2 * rows,)
        return [weights(directions, *shape) for shape in shapes]

    both = {"direction": "bidirectional", "hidden_size": 3}
    states = floats(2, 2, 3), floats(2, 2, 3), weights(2, 9)
    m.add("LSTM", x, *parameters(2, 4), lengths, *states, results=3, **both)
    m.add("GRU", x, *parameters(1, 3), hidden_size=3, results=2)
    m.add("GRU", x, *parameters(2, 3), linear_before_reset=1, results=2, **both)
    m.add("RNN", x, *parameters(1, 1), hidden_size=3, activations=["Relu"], results=2)
    agree(m)


def test_quantised_operators_are_exact(agree):
    m = Nodes()
    x = np.arange(-300, 300, 2.5, f32).reshape(2, 3, 40)
    m.add("QuantizeLinear", x, fixed(1), fixed(131, u8))
    m.add("QuantizeLinear", x, fixed([1, 2, 5]), fixed([-3, 0, 9], i8))
    m.add(
        "DequantizeLinear", integers(u8, 2, 3), fixed([1, 2, 4]), fixed([200, 0, 9], u8)
    )
    nibbles = fixed(rng.integers(-8, 8, (5, 30)), ml_dtypes.int4)
    m.add("DequantizeLinear", nibbles, weights(5, 2), block_size=16)
    m.add("DynamicQuantizeLinear", floats(4, 9), results=3)
    a = integers(u8, 2, 3, 20)
    m.add(
        "MatMulInteger",
        a,
        Fixed(integers(u8, 20, 5)),
        np.array(201, u8),
        Fixed(integers(u8, 5)),
    )
    m.add("MatMulInteger", a.view(i8), Fixed(integers(i8, 20, 5)))
    image, kernel = integers(u8, 1, 4, 5, 5), Fixed(integers(u8, 6, 2, 3, 3))
    zeros = np.array(140, u8), fixed(99, u8)
    m.add("ConvInteger", image, kernel, *zeros, group=2, pads=[1] * 4)
    agree(m, tolerance=0)


@pytest.mark.parametrize("opset", [7, 9, 10, 12])
def test_old_opsets_keep_their_meaning(agree, opset):
    m = Nodes(opset)
    x = floats(1, 2, 4, 6)
    m.add("Softmax", x)
    m.add("Hardmax", x, axis=2)
    m.add("Unsqueeze", x, axes=[0, 3])
    m.add("ReduceSum", x, axes=[1])
    m.add("Split", x, axis=3, results=2)
    m.add("Dropout", x)
    if opset < 11:
        m.add("Clip", x, min=-0.5)
        m.add("Pad", x, pads=[0, 0, 1, 0, 0, 0, 0, 2], value=3.0)
    if opset < 10:
        m.add("Slice", x, starts=[1], ends=[-1], axes=[3])
        m.add("TopK", x, k=2, results=2)
    if opset == 7:
        m.add("Upsample", x, scales=[1.0, 1.0, 2.0, 1.5], mode="linear")
    if opset == 9:
        m.add("Upsample", x, fixed([1, 1, 2, 1.5]))
    if opset == 10:
        m.add("Resize", x, fixed([1, 1, 1.5, 0.7]))
    agree(m)


def test_the_newest_operators_follow_their_functions(agree):
    m = Nodes(23)
    q, k, v = floats(2, 4, 3, 8), floats(2, 2, 3, 8), floats(2, 2, 3, 8)
    m.add("Attention", q, k, v, is_causal=1)
    m.add(
        "RotaryEmbedding",
        q,
        weights(20, 4),
        weights(20, 4),
        rng.integers(0, 20, (2, 3)),
    )
    m.add("RMSNormalization", q, weights(8))
    agree(m)


def test_onnx_runtimes_own_operators(agree):
    m = Nodes()
    x, mask = floats(2, 3, 32), np.array([[1, 1, 1], [1, 1, 0]], i32)
    m.contrib("BiasGelu", x, weights(32))
    m.contrib("QuickGelu", x, alpha=1.5)
    m.contrib("FusedMatMul", x, x, transB=1, alpha=0.25)
    m.contrib("SkipLayerNormalization", x, floats(2, 3, 32), weights(32), weights(32))
    m.contrib("SkipSimplifiedLayerNormalization", x, floats(2, 3, 32), weights(32))
    tables = weights(9, 8), weights(5, 8), weights(2, 8), weights(8), weights(8)
    m.contrib("EmbedLayerNormalization", mask * 7, mask, *tables, mask, results=2)
    m.contrib("Attention", x / 8, weights(32, 96), weights(96), mask, num_heads=2)
    past = floats(2, 2, 2, 16), floats(2, 2, 2, 16)
    how = {"num_heads": 2, "results": 3}
    m.contrib(
        "MultiHeadAttention", x, x, x, None, None, None, *past, unidirectional=1, **how
    )
    angles = weights(9, 8), weights(9, 8)
    m.contrib("RotaryEmbedding", x, np.array([4]), *angles, interleaved=1)
    new = x[:, :1], floats(2, 1, 16), floats(2, 1, 16)
    cache = (
        floats(2, 1, 4, 16),
        floats(2, 1, 4, 16),
        np.array([4, 4], i32),
        fixed(5, i32),
    )
    how |= {"kv_num_heads": 1, "do_rotary": 1}
    m.contrib("GroupQueryAttention", *new, *cache, *angles, local_window_size=3, **how)
    prompt = x, floats(2, 3, 16), floats(2, 3, 16), None, None, np.array([2, 2], i32)
    m.contrib("GroupQueryAttention", *prompt, fixed(3, i32), *angles, **how)
    packed = Fixed(integers(u8, 6, 2, 8)), weights(12), Fixed(integers(u8, 6))
    m.contrib("MatMulNBits", x, *packed, K=32, N=6, bits=4, block_size=16)
    m.contrib("DynamicQuantizeMatMul", x, Fixed(integers(i8, 32, 5) // 2), fixed(0.01))
    agree(m, tolerance=1e-4)
