"""ONNX files as a whole: their inputs, control flow, weights and faults."""

import pickle
import subprocess
import sys

import ml_dtypes
import numpy as np
import onnx
import pytest
import tosagpu
from onnx_models import assert_agrees, check, floats, parse

LINEAR = "g (float[n, 512] x) => (float[n, 512] y) { y = MatMul(x, w) }"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.onnx"


def with_external_data(path, matrix):
    parse(path, LINEAR, initializers={"w": matrix})
    onnx.save(onnx.load(path), path, save_as_external_data=True, location="model.data")
    return path


def test_inputs_go_by_name_or_position_and_results_make_a_tuple(path, device):
    text = """g (float[n] "a:0", float[n] "b \\"é\\"")
    => (float[n] d, float[n] "a:0", int64[1] s)
    { d = Sub("a:0", "b \\"é\\"")  s = Shape(d) }"""
    model = tosagpu.compile(str(parse(path, text)), device=device)
    a, b = floats(3), floats(3)
    for results in model(a, b), model(**{'b "é"': b, "a:0": a}):
        assert isinstance(results, tuple)
        np.testing.assert_equal(results, (a - b, a, np.array([3])))
    with pytest.raises(tosagpu.BadInputError, match="no argument 'c'"):
        model(a, c=b)
    with pytest.raises(
        tosagpu.BadInputError, match=r"Sub node that gives 'd'.*broadcast"
    ):
        model(a, floats(2))


def test_a_second_shape_shares_the_weights_of_an_external_file(path, device):
    matrix = floats(512, 512)
    model = tosagpu.compile(with_external_data(path, matrix), device=device)
    for rows in 1, 2:
        assert_agrees(model, path, {"x": floats(rows, 512)}, tolerance=1e-4)
    assert matrix.nbytes <= model.device_bytes < 1.5 * matrix.nbytes


def test_the_cache_follows_the_graph_and_its_data_but_not_a_loaded_model(path, device):
    x, first, second = floats(1, 512), floats(512, 512), floats(512, 512)
    old = tosagpu.compile(with_external_data(path, first), device=device)
    old(x)
    (path.parent / "model.data").write_bytes(second.tobytes())
    np.testing.assert_allclose(
        tosagpu.compile(path, device=device)(x), x @ second, atol=1e-3
    )
    parse(
        path, LINEAR.replace("MatMul", "Gemm<transB = 1>"), initializers={"w": second}
    )
    np.testing.assert_allclose(
        tosagpu.compile(path, device=device)(x), x @ second.T, atol=1e-3
    )
    (path.parent / "model.data").unlink()
    np.testing.assert_allclose(pickle.loads(pickle.dumps(old))(x), x @ first, atol=1e-3)


def test_files_may_be_links_as_in_the_hubs_cache(path, device, tmp_path):
    matrix, x = floats(512, 512), floats(1, 512)
    with_external_data(path, matrix)
    snapshot = tmp_path / "snapshot"
    snapshot.mkdir()
    for n, name in enumerate(["model.onnx", "model.data"]):
        (snapshot / name).symlink_to((tmp_path / name).rename(tmp_path / f"blob{n}"))
    model = tosagpu.compile(snapshot / "model.onnx", device=device)
    np.testing.assert_allclose(model(x), x @ matrix, atol=1e-3)


def test_branches_loops_sequences_and_functions(path, device):
    text = """g (float[n, 4] x)
    => (float[n, 4] z, float[n, 4] sums, float[?, 4] all, float[n, 4] w) {
      zero = Constant<value_float = 0.0>()
      total = ReduceSum<keepdims = 0>(x)
      positive = Greater(total, zero)
      z = If(positive) <
        then_branch = a () => (float[n, 4] r) { r = Exp(x) },
        else_branch = b () => (float[n, 4] r) { r = Neg(x) }>
      start = Constant<value_floats = [0.0, 0.0, 0.0, 0.0]>()
      last, sums = Scan(start, x) <num_scan_inputs = 1, scan_input_directions = [1],
        body = c (float[4] s, float[4] row) => (float[4] t, float[4] u)
        { t = Add(s, row)  u = Identity(t) }>
      rows = Shape<end = 1>(x)
      trips = Squeeze(rows)
      none = SequenceEmpty()
      items = Loop(trips, "", none) <
        body = d (int64 i, bool go, seq(float) old) => (bool on, seq(float) new)
        { f = Cast<to = 1>(i)  y = Mul(x, f)  new = SequenceInsert(old, y)
          on = Identity(go) }>
      all = ConcatFromSequence<axis = 0>(items)
      w = local.Leaky<slope = 0.25>(x)
    }
    <domain: "local", opset_import: ["": 21]>
    Leaky<slope>(x) => (y) { y = LeakyRelu<alpha: float = @slope>(x) }"""
    model = tosagpu.compile(parse(path, text), device=device)
    x = floats(3, 4)
    for sign in 1, -1:
        assert_agrees(model, path, {"x": x * sign})


def test_an_input_that_decides_a_shape_is_compiled_in(path, device):
    text = """g (float[n] x, int64[1] k, bool twice) => (float[?] z) {
      y, i = TopK(x, k)
      z = If(twice) <
        then_branch = a () => (float[?] r) { r = Concat<axis = 0>(y, y) },
        else_branch = b () => (float[?] r) { r = Identity(y) }> }"""
    model = tosagpu.compile(parse(path, text), device=device)
    for k, twice in (2, True), (3, False), (2, True):
        feeds = {"x": floats(6), "k": np.array([k]), "twice": np.array(twice)}
        assert_agrees(model, path, feeds)


def test_an_empty_cache_and_an_unused_input(path, device):
    text = """g (float[2, n] past, float[2, 1] x, float[1] unused)
    => (float[2, ?] y, float[2, n] z)
    { y = Concat<axis = 1>(past, x)  z = Relu(past) }"""
    feeds = {"past": floats(2, 0), "x": floats(2, 1), "unused": floats(1)}
    check(parse(path, text), feeds, device)


def test_a_file_as_old_tools_and_graph_editors_leave_it(path, device):
    """Weights among the inputs, an extent of -1, nodes out of order, a dead one."""
    text = """g (float[1, 80] x, float[80] w) => (float[1, 80] z)
    { z = Relu(y)  dead = NonZero(x)  y = Add(x, w) }"""
    w, x = floats(80), floats(3, 80)
    model = onnx.load(parse(path, text, 9, {"w": w}))
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_value = -1
    onnx.save(model, path)
    np.testing.assert_array_equal(
        tosagpu.compile(path, device=device)(x), (x + w).clip(0)
    )


def test_bfloat16(path, device):
    text = "g (bfloat16[n, 80] x) => (bfloat16[n, 80] y) { y = Mul(x, w) }"
    w, x = floats(80, dtype=ml_dtypes.bfloat16), floats(2, 80, dtype=ml_dtypes.bfloat16)
    model = tosagpu.compile(parse(path, text, initializers={"w": w}), device=device)
    np.testing.assert_array_equal(model(x), x * w, strict=True)


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ("y = Det(x)", "Det node 'mine': the operator is not supported"),
        (
            "y = local.Fancy(x)",
            "local.Fancy node 'mine': the operator is not supported",
        ),
        (
            "y = NonZero(x)",
            "NonZero node 'mine': the shape .* depends on the inputs' values",
        ),
        ("y = Softmax<warm = 1>(x)", "Softmax node 'mine': its attribute 'warm'"),
        (
            "v, y = MaxPool<kernel_shape = [1]>(x)",
            "MaxPool node 'mine': its result 'y'",
        ),
    ],
)
def test_a_refusal_names_the_node(path, device, capfd, node, message):
    parse(path, f"g (float[n, 3, 3] x) => (float[?] y) {{ [mine] {node} }}")
    with pytest.raises(tosagpu.UnsupportedError, match=f"model.onnx: {message}"):
        tosagpu.compile(path, device=device)(floats(1, 3, 3))
    assert capfd.readouterr() == ("", "")


def test_the_compilers_own_refusal_names_the_node(path, device):
    text = "g (float[n, 1] x, float[n] z) => (float[n, n] y) { [outer] y = Add(x, z) }"
    model = tosagpu.compile(parse(path, text), device=device)
    with pytest.raises(tosagpu.UnsupportedError, match=r"Add node 'outer'.* 2 GiB"):
        model(floats(40_000, 1), floats(40_000))


def test_a_damaged_file_is_named(path, device):
    def fails(message, kind=tosagpu.BadInputError):
        with pytest.raises(kind, match=message):
            tosagpu.compile(path, device=device)

    fails("model.onnx: No such file")
    whole = with_external_data(path, floats(512, 512)).read_bytes()
    data = path.with_name("model.data")
    data.write_bytes(data.read_bytes()[:-1])
    fails("the tensor 'w': its data file .*model.data is cut short")
    data.unlink()
    fails("the tensor 'w': cannot read its data file .*model.data")
    path.write_bytes(whole.replace(b"model.data", b"../el.data"))
    fails("lies outside the model's folder")
    for contents in b"", whole[:-9], b"<!DOCTYPE html>":
        path.write_bytes(contents)
        fails("model.onnx is not an ONNX model")
    path.write_text("version https://git-lfs.github.com/spec/v1\n")
    fails("Git LFS pointer")
    parse(path, "g (float[n] x) => (float[n] y) { y = Add(x, z)  z = Relu(y) }")
    fails("depends on itself")
    parse(path, "g (string[1] x) => (string[1] y) { y = Identity(x) }")
    fails(r"no type for the input x: string\[1\]", tosagpu.UnsupportedError)
    parse(path, LINEAR, opset=99)
    fails("has opset 99", tosagpu.UnsupportedError)


def test_onnx_needs_no_pytorch_and_no_converter_enters_the_process(
    path, device, tmp_path
):
    (tmp_path / "torch.py").write_text("raise ImportError('PyTorch is not installed')")
    script = """if True:
        import sys, numpy, tosagpu
        print(tosagpu.compile("model.onnx", device=sys.argv[1])(numpy.float32([-1, 2])))
        assert "torch_mlir" not in sys.modules"""
    parse(path, "g (float[n] x) => (float[n] y) { y = Relu(x) }")
    printed = subprocess.check_output(
        [sys.executable, "-c", script, device], cwd=tmp_path
    )
    assert printed == b"[0. 2.]\n"
