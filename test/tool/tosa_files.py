""".tosa files, written from JSON by flatc."""

import json
import subprocess
from pathlib import Path

import numpy as np

from .places import ROOT

SCHEMA = (ROOT / "lib/Import/Flatbuffer/Tosa.fbs").read_text()
KINDS = [
    line.split(":")[0].split()[-1]
    for line in SCHEMA.split("union Kind {")[1].split("}")[0].split(",")
    if ":" in line
]


def tensor(name, shape=(2,), type="FP32", data=b"", **fields):
    return {"name": name, "shape": shape, "type": type, "data": list(data)} | fields


def operator(kind, inputs, outputs, **attributes):
    return {
        "code": KINDS.index(kind) + 1,
        "attributes_type": kind,
        "attributes": attributes,
        "inputs": inputs.split(),
        "outputs": outputs.split(),
    }


def block(operators, tensors, inputs="x", outputs="y", name="main", **fields):
    names = {"name": name, "inputs": inputs.split(), "outputs": outputs.split()}
    return names | {"operators": operators, "tensors": tensors} | fields


def write(*blocks, version=(1, 0), schema=SCHEMA, **fields):
    """Gives each block a region, and returns the file's name."""
    regions = [{"name": each["name"], "blocks": [each]} for each in blocks]
    header = {"version": {"first": version[0], "second": version[1]}}
    Path("model.json").write_text(json.dumps(header | {"regions": regions} | fields))
    Path("model.fbs").write_text(schema)
    subprocess.run(
        ["flatc", "--no-warnings", "-b", "model.fbs", "model.json"], check=True
    )
    return "model.bin"


def floats(*values):
    return np.float32(values).tobytes()


def add_and_clamp(**constant):
    """The operators are out of order, which the format allows."""
    return block(
        [
            operator("CLAMP", "s", "y", min_val=[0] * 4, max_val=[*floats(11.5, 0)]),
            operator("ADD", "x c", "s"),
            operator("CONST", "", "c"),
        ],
        [*map(tensor, "xsy"), tensor("c", **constant or {"data": floats(1, 2)})],
    )


def branch(then, name="main"):
    return block(
        [operator("COND_IF", "c x", "y", first=then, second="same")],
        [tensor("c", [], "BOOL"), *map(tensor, "xy")],
        "c x",
        name=name,
    )


SAME = block([], [tensor("x")], outputs="x", name="same")
