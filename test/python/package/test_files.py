"""TOSA's files going in, and .tgp files going out and in."""

import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import tosagpu
from numpy.testing import assert_allclose, assert_array_equal
from tool import safetensors_files, tosa_files
from tool.graphs import SQUARES, UNKNOWN_CUSTOM, identity
from tool.places import DIGITS, VERSION_1, VERSION_5
from tool.processes import output_of
from tosagpu._model import Model

from .samples import DIFFERENCE, LOOKUP, TABLE_BYTES, Scaling, indices, ones, table

TOOLS = Path(sys.executable).parent
TWO_FUNCTIONS = SQUARES.replace("main", "square") + identity("2xf32").replace(
    "main", "same"
)


def bytecode(text):
    output_of("mlir-opt-22", "--emit-bytecode", "-o", "graph.mlirbc", input=text)
    return Path("graph.mlirbc")


def test_the_digits_are_read(device):
    model = tosagpu.compile(DIGITS / "digits.mlir", device=device)
    assert model(np.load(DIGITS / "images.npy"))[0].tolist() == list(range(10))


def test_bytecode_binds_its_dimensions_at_the_call(device):
    model = tosagpu.compile(bytecode(DIFFERENCE), device=device)
    for rows in 1, 5:
        assert_array_equal(model(3 * ones(rows), b=ones(rows)), 2 * ones(rows))


def test_a_flatbuffer_runs(device):
    os.rename(tosa_files.write(tosa_files.add_and_clamp()), "model.tosa")
    model = tosagpu.compile("model.tosa", device=device)
    assert model(x=np.float32([-5, 20])).tolist() == [0, 11.5]


def test_a_file_as_windows_saves_it_runs(device):
    path = Path(os.fsdecode(b'caf\xe9 "1".mlir'))
    path.write_text(SQUARES, "utf-8-sig", newline="\r\n")
    model = tosagpu.compile(path, device=device)
    assert_allclose(model([3, 4]), [9, 16], 1e-5)
    model.save(path.with_suffix(".tgp"))
    assert_allclose(tosagpu.load(path.with_suffix(".tgp"))([3, 4]), [9, 16], 1e-5)


def test_a_model_outlives_its_file(build):
    model = build(DIFFERENCE)
    os.remove("graph.mlir")
    assert not model(ones(1), ones(1)).any()


def test_a_function_is_chosen_by_name(build):
    assert build(TWO_FUNCTIONS, function="same")([3, 4]).tolist() == [3, 4]
    with pytest.raises(tosagpu.BadInputError, match="function= with one of: square, s"):
        build(TWO_FUNCTIONS)


@pytest.mark.parametrize("form", ["mapping", "file", "list", "folder"])
def test_weights_come_from_memory_or_from_files(build, form):
    os.mkdir("checkpoint")
    file = "checkpoint/model.safetensors"
    safetensors_files.save({"table": table()}, file)
    weights = {
        "mapping": {"table": table()},
        "file": Path(file),
        "list": [file],
        "folder": "checkpoint",
    }
    model = build(LOOKUP, weights=weights[form])
    os.chdir("checkpoint")
    assert_array_equal(model(indices(5, 2)), table()[:, [5, 2]])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (None, "needs the weight 'table': .*pass weights="),
        ({"other": ones(1)}, "needs the weight 'table': there is no such tensor"),
        ({"table": ones(1)}, "expected 1x4096x256xf32, but got 1x2xf32"),
        ("absent.safetensors", "absent.safetensors"),
        (7, "weights= takes"),
    ],
)
def test_wrong_weights_are_refused(build, weights, message):
    with pytest.raises(tosagpu.BadInputError, match=message):
        build(LOOKUP, (indices(1),), weights=weights)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("2xui32", "TOSA has no ui32"),
        ("?xcomplex<f32>", "TOSA has no complex"),
        (f"{2**40}x{2**40}xf32", "as large as"),
    ],
)
def test_an_argument_that_no_device_can_hold_is_refused(build, spec, message):
    with pytest.raises(tosagpu.UnsupportedError, match=message):
        build(identity(spec))


def test_an_error_shows_the_line_that_its_location_names(build):
    Path("layers.py").write_text("def forward(x):\n    return magic(x)\n")
    graph = UNKNOWN_CUSTOM.replace(">\n  return", '> loc("layers.py":2:11)\n  return')
    with pytest.raises(tosagpu.UnsupportedError) as caught:
        build(graph)
    assert "layers.py:2:11: " in str(caught.value)
    assert "\n    return magic(x)" in str(caught.value)
    assert isinstance(caught.value, tosagpu.Error | NotImplementedError)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "the file is empty"),
        (b"func.func @main( {", "graph.mlir:1:"),
        (b"func.func \xff\xfe", "graph.mlir:1:"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "LFS"),
        (b"ML\xefR" + bytes(40), "bytecode"),
    ],
)
def test_a_bad_file_is_refused_in_silence(contents, message, capfd):
    Path("graph.mlir").write_bytes(contents)
    with pytest.raises(tosagpu.BadInputError, match=message):
        tosagpu.compile("graph.mlir")
    assert capfd.readouterr() == ("", "")


def test_bytecode_that_ends_its_reader_leaves_this_process_alive(monkeypatch):
    path = bytecode(SQUARES)
    monkeypatch.setattr(
        "tosagpu._graph._TRIAL", tosagpu._graph._TRIAL + "import os; os.abort()"
    )
    with pytest.raises(tosagpu.BadInputError, match="not valid MLIR bytecode"):
        tosagpu.compile(path)


@pytest.mark.parametrize("function", [tosagpu.compile, tosagpu.load])
@pytest.mark.parametrize("path", ["absent.mlir", "."])
def test_what_is_no_file_is_refused(function, path):
    with pytest.raises(tosagpu.BadInputError, match=r"No such file|directory|folder"):
        function(path)


@pytest.mark.parametrize(
    ("model", "extra", "module"),
    [
        ("m.onnx", "onnx", "onnx"),
        ("m.TFLite", "tflite", "tosa_converter_for_tflite"),
        (abs, "torch", "torch_mlir"),
    ],
)
def test_a_missing_importer_names_its_extra(monkeypatch, model, extra, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"{module}.*install 'tosagpu\[{extra}\]'"):
        tosagpu.compile(model)


def test_a_saved_file_has_every_shape_and_the_weights_once(build, device):
    model = build(LOOKUP, weights={"table": table()})
    calls = indices(1), indices(7, 8), indices(4, 0, 9)
    for call in calls:
        model(call)
    model.save("model.tgp")
    assert TABLE_BYTES < os.path.getsize("model.tgp") < 1.1 * TABLE_BYTES

    del model
    shutil.rmtree(os.environ["TOSAGPU_CACHE_DIR"])
    for opened in tosagpu.load("model.tgp"), tosagpu.compile("model.tgp"):
        assert opened.device.startswith(device)
        assert str(opened.signature) == "(int32[1, ?]) -> (float32[1, ?, 256])"
        for call in calls:
            assert_array_equal(opened(call), table()[:, call[0]])
    with pytest.raises(
        tosagpu.BadInputError, match=r"for \(int32\[1, 4\]\).*\n  \(int"
    ):
        opened(indices(1, 2, 3, 4))


def test_a_saved_file_keeps_names_and_can_be_saved_over(build):
    build(DIFFERENCE, (ones(2), ones(2))).save("model.tgp")
    model = tosagpu.load("model.tgp")
    model.save("model.tgp")
    for each in model, tosagpu.load("model.tgp"):
        assert_array_equal(each(b=ones(2), a=3 * ones(2)), 2 * ones(2))


def test_programs_of_equal_types_are_saved_as_functions(device):
    model = Model(Scaling([[1, 2]]), device)
    model(ones(1))
    model(ones(1), factor=3)
    model.save("model.tgp")
    assert tosagpu.load("model.tgp")(ones(1)).tolist() == [[1, 2]]
    assert tosagpu.load("model.tgp", function="main_2")(ones(1)).tolist() == [[3, 6]]
    with pytest.raises(tosagpu.BadInputError, match="one of: main, main_2"):
        tosagpu.load("model.tgp", function="other")


def test_the_tools_and_the_package_read_each_others_files(build):
    build(SQUARES).save("ours.tgp")
    assert "2xf32=1 4" in output_of(TOOLS / "tosa-run", "ours.tgp", "--input=2xf32=1 2")
    output_of(TOOLS / "tosa-compile", "graph.mlir", "-o", "theirs.tgp")
    assert tosagpu.load("theirs.tgp")([1, 2]).tolist() == [1, 4]


def test_a_file_of_version_1_runs():
    model = tosagpu.load(VERSION_1 / "program.tgp")
    model([5], [0.5, -2, 7e4])
    integers, halves = model([5], [0.5, -2, 7e4])
    assert (integers.tolist(), halves.tolist()) == ([130, 220, 310], [0.5, -2, np.inf])


def test_a_saved_file_reveals_no_folder(device):
    tosagpu.compile(DIGITS / "digits.mlir", device=device).save("model.tgp")
    contents = Path("model.tgp").read_bytes()
    assert b"digits.mlir:" in contents
    assert b"/digits.mlir" not in contents


def test_a_failed_save_loses_nothing(build):
    with pytest.raises(tosagpu.BadInputError, match="call it first"):
        build(DIFFERENCE).save("model.tgp")
    model = build(SQUARES)
    with pytest.raises(tosagpu.BadInputError, match="made from this file"):
        model.save("./graph.mlir")
    with pytest.raises(tosagpu.Error, match=r"absent/model\.tgp"):
        model.save("absent/model.tgp")
    assert os.listdir() == ["graph.mlir"]
    assert Path("graph.mlir").read_text() == SQUARES


def test_load_refuses_other_and_damaged_files(build):
    build(SQUARES).save("model.tgp")
    Path("model.tgp").write_bytes(Path("model.tgp").read_bytes()[:-9])
    for path in "model.tgp", "graph.mlir":
        with pytest.raises(tosagpu.BadInputError, match=path):
            tosagpu.load(path)


def test_a_file_for_several_targets_loads_the_one_that_fits():
    model = tosagpu.load(VERSION_5 / "program.tgp")
    assert model(np.ones((2, 2), "f4")).tolist() == [[5], [9]]
    model.save("again.tgp")
    assert Path("again.tgp").read_bytes() == (VERSION_5 / "program.tgp").read_bytes()
