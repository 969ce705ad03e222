"""Times llama.cpp's Vulkan backend on a case, with random weights of its own.

`llama-bench` shows no logits, so these results alone are not checked.
"""

import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from language_cases import Case
from turns import Result

TYPES = {"f16": "F16", "int4": "Q4_0"}


def find() -> str | None:
    """`llama-bench`, if it is on the PATH and has a Vulkan device."""
    path = shutil.which("llama-bench")
    if not path:
        return None
    listed = subprocess.run([path, "--list-devices"], capture_output=True, text=True)
    return path if "Vulkan0" in listed.stdout else None


def write_model(case: Case, path: Path) -> None:
    import gguf

    shape, kind = case.shape, gguf.GGMLQuantizationType[TYPES[case.weights or "f16"]]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(4 * case.context)
    writer.add_embedding_length(shape.width)
    writer.add_block_count(shape.layers)
    writer.add_feed_forward_length(shape.hidden)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.key_heads)
    writer.add_layer_norm_rms_eps(1e-6)
    writer.add_vocab_size(shape.vocabulary)
    writer.add_tokenizer_model("none")

    generator = np.random.default_rng(0)
    matrices = {}

    def add_matrix(name: str, rows: int, columns: int) -> None:
        # Billions of numbers would take minutes to draw, so rows and matrices repeat.
        if (rows, columns) not in matrices:
            some = generator.normal(0, 0.02, (min(rows, 509), columns)).astype("f4")
            stored = gguf.quantize(some, kind)
            matrices[rows, columns] = np.resize(stored, (rows, stored.shape[1]))
        writer.add_tensor(f"{name}.weight", matrices[rows, columns], raw_dtype=kind)

    def add_norm(name: str) -> None:
        writer.add_tensor(f"{name}.weight", np.ones(shape.width, np.float32))

    width, keys = shape.width, shape.key_heads * shape.head
    for name in "token_embd", "output":
        add_matrix(name, shape.vocabulary, width)
    add_norm("output_norm")
    for layer in range(shape.layers):
        for name in "attn_norm", "ffn_norm":
            add_norm(f"blk.{layer}.{name}")
        for name, rows, columns in [
            ("attn_q", width, width),
            ("attn_k", keys, width),
            ("attn_v", keys, width),
            ("attn_output", width, width),
            ("ffn_gate", shape.hidden, width),
            ("ffn_up", shape.hidden, width),
            ("ffn_down", width, shape.hidden),
        ]:
            add_matrix(f"blk.{layer}.{name}", rows, columns)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def prepare(case: Case, path: Path) -> Callable[[], Result]:
    write_model(case, path)
    command = f"llama-bench -dev Vulkan0 -ngl 999 -fa 1 -r 3 -o json -ub {case.context}"

    def microseconds(flags: str) -> float:
        printed = subprocess.check_output([*f"{command} {flags} -m".split(), path])
        return float(json.loads(printed)[0]["avg_ns"]) / 1e3

    def measure() -> Result:
        decode = microseconds(f"-p 0 -n {case.tokens} -d {case.context}")
        prefill = microseconds(f"-p {case.context} -n 0")
        path.unlink()
        return {"decode": decode / case.tokens, "prefill": prefill}

    return measure
