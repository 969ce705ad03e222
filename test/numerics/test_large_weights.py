"""Weights past 2 GiB, the limit of a tensor that a kernel can index.

The file is sparse: only the rows that matter are written, and the rest read as zeros.
"""

import json
import struct
import subprocess

import numpy as np
import pytest

COLUMNS = 2048
# With f32, row 262,144 is the first past 2 GiB.
ROWS = 2**18 + 777
# On both sides of 2 GiB, and of every multiple of 128 MiB, where a piece may end.
PLACES = np.unique([0, ROWS - 1, *(2**14 * np.arange(1, 17)[:, None] + [-1, 0]).flat])

TIED = f"""!w = tensor<{ROWS}x{COLUMNS}xf32>
!t = tensor<{COLUMNS}x{ROWS}xf32>
!table = tensor<1x{ROWS}x{COLUMNS}xf32>
!head = tensor<1x{COLUMNS}x{ROWS}xf32>
!rows = tensor<1x?x{COLUMNS}xf32>
!x = tensor<1x1x{COLUMNS}xf32>
!logits = tensor<1x1x{ROWS}xf32>
!z = tensor<1xf32>
func.func @main(%ids: tensor<1x?xi32>, %x: !x, %w: !w MARK)
    -> (!rows, !logits, !x) {{
  %z = "tosa.const"() {{values = dense<0.0> : !z}} : () -> !z
  %table = tensor.expand_shape %w [[0, 1], [2]] output_shape [1, {ROWS}, {COLUMNS}]
      : !w into !table
  %rows = tosa.gather %table, %ids : (!table, tensor<1x?xi32>) -> !rows
  %t = tosa.transpose %w {{perms = array<i32: 1, 0>}} : (!w) -> !t
  %head = tensor.expand_shape %t [[0, 1], [2]] output_shape [1, {COLUMNS}, {ROWS}]
      : !t into !head
  %logits = tosa.matmul %x, %head, %z, %z : (!x, !head, !z, !z) -> !logits
  %back = tosa.matmul %logits, %table, %z, %z : (!logits, !table, !z, !z) -> !x
  return %rows, %logits, %back : !rows, !logits, !x
}}"""


def write_sparse(path, rows):
    shape, size = (ROWS, COLUMNS), ROWS * COLUMNS * 4
    with path.open("wb") as file:
        if path.suffix == ".npy":
            fields = {"descr": "<f4", "fortran_order": False, "shape": shape}
            np.lib.format.write_array_header_1_0(file, fields)
        else:
            entry = {"dtype": "F32", "shape": shape, "data_offsets": [0, size]}
            header = json.dumps({"w": entry}).encode()
            file.write(struct.pack("<Q", len(header)) + header)
        start = file.tell()
        file.truncate(start + size)
        for place, row in zip(PLACES, rows, strict=True):
            file.seek(start + int(place) * COLUMNS * 4)
            file.write(row.tobytes())


@pytest.mark.parametrize(
    ("mark", "flag", "file"),
    [
        ('{tosagpu.weight = "w"}', "--weights=", "w.safetensors"),
        ("", "--input=@", "w.npy"),
    ],
    ids=["weight", "argument"],
)
def test_a_table_that_is_gathered_and_multiplied_both_ways(
    tosa_run, tmp_path, rng, mark, flag, file
):
    rows = rng.integers(-3, 4, (PLACES.size, COLUMNS)).astype(np.float32)
    x = rng.integers(-2, 3, (1, 1, COLUMNS)).astype(np.float32)
    order = rng.permutation(PLACES.size)
    logits = np.zeros((1, 1, ROWS), np.float32)
    logits[..., PLACES] = x @ rows.T

    write_sparse(tmp_path / file, rows)
    (tmp_path / "graph.mlir").write_text(TIED.replace("MARK", mark))
    flags = ["graph.mlir", "--atol=0", "--rtol=0"]
    tensors = [
        ("input", PLACES[order][None].astype(np.int32)),
        ("input", x),
        ("expected_output", rows[order][None]),
        ("expected_output", logits),
        ("expected_output", logits[..., PLACES] @ rows),
    ]
    for index, (role, array) in enumerate(tensors):
        np.save(tmp_path / f"{index}.npy", array)
        flags.append(f"--{role}=@{index}.npy")
    flags.append(flag + file)
    done = subprocess.run(
        [*tosa_run, *flags], cwd=tmp_path, capture_output=True, text=True
    )
    (tmp_path / file).unlink()
    if "bytes of memory, but" in done.stderr:
        pytest.skip("the device's whole memory is smaller than this table")
    assert done.returncode == 0, done.stderr
