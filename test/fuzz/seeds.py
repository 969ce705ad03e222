"""Small, valid files of each format, for the fuzzers to start from."""

import io
import itertools
import json
import re
import struct
import subprocess
from pathlib import Path

import ml_dtypes
import numpy as np
from tool import tosa_files
from tool.graphs import ROW_SUMS, SUM_AND_DIFFERENCE, identity
from tool.places import LARGE_GPU, VERSION_1, VERSION_2, VERSION_3, VERSION_4
from tool.tosa_files import block, operator, tensor


def npy():
    types = "?", "i1", "u1", ">i2", "u2", "i4", ">i8", "f2", ">f4", "f8"
    types += ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2
    forms = ((), "C", (1, 0)), ((2, 3), "F", (2, 0)), ((3, 1, 2), "C", (3, 0))
    for dtype, (shape, order, version) in itertools.product(types, forms):
        file = io.BytesIO()
        np.lib.format.write_array(file, np.ones(shape, dtype, order), version)
        yield file.getvalue()


def values():
    yield from (b"2xi1=true 0", b"2xi4=-8 7", b"i48=+5", b"2x2xui16=[[1,2],[3,65535]]")
    yield from (b"2xi64=-9223372036854775808 1", b"3xi32=1", b"1x2xui8=[0 255]")
    for element in "f32", "f16", "bf16", "f8E4M3FN", "f8E5M2":
        yield f"2x3x{element}=[1.5 -0 nan][-inf 1e-7 0x1p3]".encode()


def safetensors():
    for name, size in ("F32", 4), ("BF16", 2), ("BOOL", 1), ("U8", 1), ("F8_E4M3", 1):
        end = 6 * size
        header = {
            "__metadata__": {"format": 'é"[{'},
            "w": {"dtype": name, "shape": [2, 3], "data_offsets": [0, end]},
            "b": {"dtype": "I64", "shape": [], "data_offsets": [end, end + 8]},
        }
        text = json.dumps(header).encode()
        yield struct.pack("<Q", len(text)) + text + bytes(range(end + 8))
    yield json.dumps({"metadata": {"w": "b"}, "weight_map": {"b": "shard"}}).encode()


def tgp():
    for folder in VERSION_1, VERSION_2, VERSION_3, VERSION_4:
        yield (folder / "program.tgp").read_bytes()
    command = "tosa-compile", "-", "-o", "-", f"--target={LARGE_GPU}"
    for graph in identity("2xi4"), SUM_AND_DIFFERENCE, ROW_SUMS:
        yield subprocess.check_output(command, input=graph.encode())


def _attributes(kind):
    """A plausible value for each field that the schema gives the operator."""
    table = re.search(rf"\b{kind}: (\w+)", tosa_files.SCHEMA)[1]
    body = re.search(rf"table {table} {{(.*?)}}", tosa_files.SCHEMA, re.DOTALL)[1]
    by_type = {"[int32]": [1, 1], "[uint8]": [0] * 4, "string": "same", "DataType": 7}
    by_name = {"pad": [0] * 4, "out_pad": [0] * 4, "perms": [0, 2, 1, 3]}
    fields = re.findall(r"(\w+): ([\[\]\w]+);", body)
    return {name: by_name.get(name, by_type.get(kind, 1)) for name, kind in fields}


def _graphs():
    add = tosa_files.add_and_clamp()
    yield tosa_files.branch("then"), add | {"name": "then"}, tosa_files.SAME
    for name in "BOOL", "INT4", "INT8", "INT48", "FP16", "FP8E4M3", "SHAPE":
        yield (
            block([operator("CONST", "", "y")], [tensor("y", [1], name, bytes(8))], ""),
        )

    sources = [operator("CONST", "", "c"), operator("CONST_SHAPE", "", "s")]
    tensors = [tensor(name, [1, 2, 2, 1]) for name in "xy"]
    tensors += [tensor("c", [1], data=bytes(4)), tensor("v", is_variable=True)]
    shapes = [{"name": "s", "length": 4, "data": [*struct.pack("<4q", 1, 2, 2, 1)]}]
    operands = "x", "x x", "x s", "x c c", "x s s", "x x c c", "x x c c c"
    for kind, inputs in itertools.product(tosa_files.KINDS, operands):
        main = operator(kind, inputs, "y", **_attributes(kind))
        yield block([*sources, main], tensors, shapes=shapes), tosa_files.SAME


def tosa():
    for blocks in _graphs():
        yield Path(tosa_files.write(*blocks)).read_bytes()
