"""Files of other tools are named for what they are, wherever they are given."""

import io
import pickle
import struct
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

from .graphs import identity
from .library import Library
from .safetensors_files import entry, framed

GRAPH = identity("2xf32")
LFS_POINTER = (
    "version https://git-lfs.github.com/spec/v1\n"
    f"oid sha256:{'0' * 64}\nsize 548105171\n"
).encode()


def zipped(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in names:
            archive.writestr(name, pickle.dumps({}, 2))
    return file.getvalue()


def old_checkpoint(protocol):
    parts = 0x1950A86A20F9469CFC6C, 1001, {"little_endian": True}, {}, ["0"]
    return b"".join(pickle.dumps(part, protocol) for part in parts) + bytes(16)


def varint(number):
    low, rest = number & 127, number >> 7
    return bytes([low | 128]) + varint(rest) if rest else bytes([low])


def field(number, value):
    """A field of a protobuf message."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def npy():
    file = io.BytesIO()
    np.save(file, np.zeros(2, np.float32))
    return file.getvalue()


IR_VERSION, PRODUCER, OPSET = field(1, 10), field(2, b"pytorch"), field(8, field(2, 20))
TEXT, NODES = field(6, b"[{(" * 10**5), field(7, field(1, field(4, b"Relu")) * 50)
CHECKPOINT = zipped("model/data.pkl", "model/data/0")

# The contents, what they are called, and a word of the advice for a graph.
FILES = {
    "lfs": (LFS_POINTER, "a Git LFS pointer", "git lfs pull"),
    "checkpoint": (CHECKPOINT, "torch.save", "export it"),
    "old-checkpoint": (old_checkpoint(2), "torch.save", "export it"),
    "framed-checkpoint": (old_checkpoint(4), "torch.save", "export it"),
    "pickle": (pickle.dumps(np.ones(3)), "pickle", "export it"),
    "onnx": (IR_VERSION + PRODUCER + NODES + OPSET, "ONNX", "torch-mlir"),
    "onnx-text": (IR_VERSION + TEXT + NODES + OPSET, "ONNX", "torch-mlir"),
    "onnx-producer-first": (PRODUCER + TEXT + NODES + OPSET, "ONNX", "torch-mlir"),
    "onnx-graph-first": (NODES + IR_VERSION, "ONNX", "torch-mlir"),
    "onnx-cut-off": (IR_VERSION + NODES[:20], "ONNX", "torch-mlir"),
    "tflite": (b"\x1c\0\0\0TFL3" + bytes(24), "TensorFlow Lite", "tosa-converter"),
    "gguf": (b"GGUF" + struct.pack("<IQQ", 3, 0, 0), "GGUF", "export the model"),
    "hdf5": (b"\x89HDF\r\n\x1a\n" + bytes(24), "HDF5", "export the model"),
    "npz": (zipped("a.npy"), "zip archive", "export the model"),
    "safetensors": (framed({"w": entry()}, bytes(8)), "safetensors file", "--weights"),
    "npy": (npy(), ".npy file", "--input"),
}


@pytest.fixture(params=FILES)
def other(request, run):
    """Writes the file `other`, and returns its entry's name."""
    Path("other").write_bytes(FILES[request.param][0])
    return request.param


def advice_in(errors, other):
    what, advice = errors.split("this is ", 1)[1].split("; ", 1)
    assert FILES[other][1] in what
    return advice


def test_as_the_graph(run, compile, binary, other):
    opt = binary.with_name("tosagpu-opt"), "other"
    for done in (
        run(None, "other", status=2),
        compile(None, "other", "-o", "p.tgp", status=2),
        subprocess.run(opt, capture_output=True, text=True),
    ):
        assert done.stderr.startswith("error: other: this is ")
        assert FILES[other][2] in advice_in(done.stderr, other)


def test_as_weights(compile, other):
    Path("index.json").write_text('{"weight_map": {"w": "other"}}')
    if other == "safetensors":
        compile(GRAPH, "--weights=other", "-o", "p.tgp")
        return
    Path("folder").mkdir()
    Path("folder/other").symlink_to("../other")
    Path("folder/config.json").write_text("{}")
    for given in "other", "index.json", "folder":
        errors = compile(GRAPH, f"--weights={given}", "-o", "p.tgp", status=2).stderr
        assert "other: this is " in errors
        advice = advice_in(errors, other)
        assert any(word in advice for word in ("safetensors", "--weights", "git lfs"))


def test_as_a_value(run, other):
    if other == "npy":
        run(GRAPH, "--input=@other")
        return
    for flags in (
        ["--input=@other"],
        ["--input=2xf32=@other"],
        ["--input=random", "--expected_output=@other"],
    ):
        advice = advice_in(run(GRAPH, *flags, status=2).stderr, other)
        assert ("git lfs pull" if other == "lfs" else "numpy.save") in advice


@pytest.mark.uninstrumented("Python cannot load an instrumented library")
def test_as_a_compiled_program(build):
    library = Library(build)
    device = library.make("DeviceOpen", None)
    for other, (contents, *_) in FILES.items():
        arguments = device, contents, len(contents)
        kind, message = library.refusal("ProgramLoadMemory", *arguments)
        assert kind == 2
        advice = advice_in(message, other)
        assert ("git lfs pull" if other == "lfs" else "tosa-compile") in advice
    library.call("DeviceFree", device)


@pytest.mark.parametrize("start", [b"\x80\2", b"\x08\x3a", b"\xff\xfe"])
def test_a_headers_length_may_resemble_another_format(compile, start):
    header = framed({"w": entry()})[8:].ljust(int.from_bytes(start, "little"))
    Path("w").write_bytes(framed(header, b"." * 8))
    compile(GRAPH, "--weights=w", "-o", "p.tgp")


def test_raw_bytes_may_resemble_another_format(run):
    Path("raw").write_bytes(b"GGUFGGUF")
    run(GRAPH, "--input=2xf32=@raw")


def test_text_may_resemble_another_format(compile):
    compile(f"// aTFL3\n{GRAPH}", "-o", "p.tgp")
    # As protobuf, this has a field of 98 bytes, then a graph and an opset.
    start = '"builtin.module"() ({ //'.ljust(100) + ":!" + " " * 33 + "B!" + " " * 33
    compile(f"{start}\n{GRAPH}\n}}) : () -> ()", "-o", "p.tgp")
