"""safetensors files, written byte by byte."""

import json
import struct
from pathlib import Path

import ml_dtypes
import numpy as np

TYPES = {
    "BOOL": (np.bool_, "i1"),
    "I8": (np.int8, "i8"),
    "I16": (np.int16, "i16"),
    "I32": (np.int32, "i32"),
    "I64": (np.int64, "i64"),
    "U8": (np.uint8, "ui8"),
    "U16": (np.uint16, "ui16"),
    "F8_E4M3": (ml_dtypes.float8_e4m3fn, "f8E4M3FN"),
    "F8_E5M2": (ml_dtypes.float8_e5m2, "f8E5M2"),
    "F16": (np.float16, "f16"),
    "BF16": (ml_dtypes.bfloat16, "bf16"),
    "F32": (np.float32, "f32"),
}
NAMES = {np.dtype(dtype): name for name, (dtype, _) in TYPES.items()}
NAMES[np.dtype(np.float64)] = "F64"
WEIGHTS = "--weights=w.safetensors"


def framed(header, data=b""):
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def save(tensors, path="w.safetensors", ties=None):
    header, data = {"__metadata__": {"note": '"' + "[" * 40} | (ties or {})}, b""
    for name, array in tensors.items():
        offsets = [len(data), len(data) + array.nbytes]
        header[name] = entry(NAMES[array.dtype], array.shape, offsets)
        data += array.tobytes()
    Path(path).write_bytes(framed(header, data))


def entry(dtype="F32", shape=(2,), offsets=(0, 8)):
    return {"dtype": dtype, "shape": shape, "data_offsets": offsets}
