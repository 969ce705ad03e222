"""A model over many calls: shapes, weights, variables and what it says of itself."""

import ast
import copy
import os
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
import tosagpu
from numpy.testing import assert_array_equal
from tool import safetensors_files
from tool.graphs import ROW_SUMS, SQUARES, identity
from tosagpu import Port, _native
from tosagpu._model import Model

from .samples import (
    DIFFERENCE,
    LOOKUP,
    TABLE_BYTES,
    TOTAL,
    Scaling,
    indices,
    ones,
    python,
    table,
)


def test_a_shape_compiles_once_for_all_kinds_of_tensors(device):
    importer = Scaling([[1, 2]])
    model = Model(importer, device)
    for x in ones(1), ones(3), torch.ones(1, 2), ones(3), ones(1):
        assert model(x).tolist() == [[1, 2]] * len(x)
    assert (importer.traced, importer.lowered) == (2, 2)


def test_prepare_needs_no_values(device):
    importer = Scaling([[1, 2]])
    model = Model(importer, device)
    model.prepare(torch.empty(4, 2, device="meta"))
    assert importer.lowered == len(model.signatures) == 1
    assert model(ones(4)).tolist() == [[1, 2]] * 4
    assert importer.traced == 1


def test_shapes_share_the_weights(build):
    model = build(LOOKUP, weights={"table": table()})
    for count in range(1, 5):
        assert_array_equal(model(indices(*range(count))), table()[:, :count])
    assert len(model.signatures) == 4
    assert TABLE_BYTES <= model.device_bytes < 1.5 * TABLE_BYTES


def test_a_changed_weight_never_mixes_with_its_old_value(device):
    importer = Scaling([[1, 2]])
    model = Model(importer, device)
    model(ones(1))
    importer.weight += 1
    assert model(ones(1)).tolist() == [[1, 2]]
    for action in lambda: model(ones(2)), lambda: model.save("model.tgp"):
        with pytest.raises(tosagpu.BadInputError, match="weight 'w' has changed"):
            action()


def test_a_changed_checkpoint_is_noticed(build):
    safetensors_files.save({"table": table()})
    model = build(LOOKUP, (indices(1),), weights="w.safetensors")
    safetensors_files.save({"table": table(1)})
    with pytest.raises(tosagpu.BadInputError, match=r"w\.safetensors has changed"):
        model(indices(1, 2))


def test_shapes_share_the_variables(build):
    model = build(TOTAL)
    assert [model([1]), model([2, 3]), model([4])] == [11, 16, 20]
    assert model.variables == {"total": 20}
    assert build(TOTAL)([1]) == 11
    model.reset()
    assert model([1, 1]) == 12


def test_the_signature_is_the_files(build):
    model = build(DIFFERENCE)
    a, b = (Port(name, (None, 2), "float32") for name in "ab")
    assert model.signature.arguments == (a, b)
    assert build(identity("*xbf16")).signature.results == (Port("", None, "bfloat16"),)
    quantised = build(identity("2x!quant.uniform<i8:f32, 0.5:-3>"))
    for signature in quantised.signature, *quantised.signatures:
        assert signature.arguments == (Port("", (2,), "int8", 0.5, -3),)


def test_the_repr_lists_the_shapes(build, device):
    model = build(DIFFERENCE)
    head = f"<tosagpu.Model graph.mlir on {device}"
    line = "(a: float32[N, 2], b: float32[N, 2]) -> (float32[N, 2])"
    assert repr(model) == f"{head}, not yet compiled: {line}>".replace("N", "?")
    model(ones(1), ones(1))
    assert repr(model) == f"{head}: {line.replace('N', '1')}>"
    model(ones(3), ones(3))
    assert repr(model).splitlines()[2] == f"  {line.replace('N', '3')}>"


def test_a_profile_has_each_dispatch(build):
    profile = build(ROW_SUMS).profile(np.ones((64, 4096), np.float32))
    assert profile.microseconds > 0
    assert sum(each.bytes for each in profile.dispatches) >= 64 * 4096 * 4
    for dispatch in profile.dispatches:
        assert dispatch.microseconds > 0
        assert "graph.mlir:2:" in dispatch.location
    assert repr(profile).splitlines()[2].split()[3] == "reduce"


def test_a_profile_leaves_the_variables_alone(build):
    model = build(TOTAL)
    model([1])
    model.profile([5])
    assert model([1]) == 12


@pytest.mark.parametrize("name", ["metal", "vulkan:99", "vulkan:x"])
def test_a_device_that_is_not_there_is_refused_at_once(build, name):
    with pytest.raises(tosagpu.Error, match=name):
        build(DIFFERENCE, device=name)


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m)), lambda m: m.to(m.device)],
    ids=["deepcopy", "pickle", "to"],
)
def test_a_copy_goes_on_from_the_same_state_by_itself(build, duplicate):
    model = build(TOTAL)
    model([5])
    other = duplicate(duplicate(model))
    assert other.variables == {"total": 15}
    assert [other([1, 2]), model([1]), other([1])] == [18, 16, 19]
    other.reset()
    assert other([1]) == 11


@pytest.mark.parametrize("source", ["checkpoint", "memory", "program"])
def test_a_pickle_needs_no_file_of_its_maker(build, source):
    os.makedirs("made/checkpoint")
    os.chdir("made")
    safetensors_files.save({"table": table()}, "checkpoint/model.safetensors")
    weights = {"table": table()} if source == "memory" else "checkpoint"
    model = build(LOOKUP, (indices(3),), weights=weights)
    if source == "program":
        model.save("model.tgp")
        model = tosagpu.load("model.tgp")
    os.chdir("..")
    Path("model.pickle").write_bytes(pickle.dumps(model))
    assert os.path.getsize("model.pickle") < 1.1 * TABLE_BYTES
    shutil.rmtree("made")

    os.mkdir("temporary")
    code = """
        import pickle, numpy
        numpy.save("y", pickle.load(open("model.pickle", "rb"))([[3]]))"""
    python(code, env=os.environ | {"TOSAGPU_CACHE_DIR": "", "TMPDIR": "temporary"})
    assert_array_equal(np.load("y.npy"), table()[:, [3]])
    assert not os.listdir("temporary")


def test_unpickling_opens_no_device(build, device):
    stored = pickle.dumps(Model(Scaling([[1, 2]]), "cuda:99"))
    assert pickle.loads(stored).to(device)(ones(1)).tolist() == [[1, 2]]


def test_an_error_pickles(build):
    with pytest.raises(tosagpu.BadInputError) as caught:
        build(SQUARES)()
    again = pickle.loads(pickle.dumps(caught.value))
    assert (type(again), str(again)) == (caught.type, str(caught.value))


def test_the_stub_has_the_names_of_the_module():
    def public(thing):
        return {name for name in vars(thing) if not name.startswith("_")}

    def declared(node):
        names = [getattr(n, "name", None) or getattr(n, "target", n) for n in node.body]
        names = [getattr(name, "id", name) for name in names]
        return {n for n in names if isinstance(n, str) and not n.startswith("_")}

    stub = ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text())
    assert declared(stub) == public(_native)
    for node in stub.body:
        if isinstance(node, ast.ClassDef):
            assert declared(node) == public(getattr(_native, node.name))
