"""Cases for the operators that Arm's generator leaves out.

They are MLIR text. Arm's translator brings them to the reference model, and they are
made so that results are exact.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import flat
import ml_dtypes
import numpy as np
import oracle
from manifest import Case
from numpy.typing import NDArray
from rows import UNTYPED

Array = NDArray[Any]

_DTYPES = {"i8": np.int8, "f16": np.float16, "f32": np.float32}


@dataclass
class Graph:
    name: str
    row: str
    text: str
    inputs: list[Array]
    runs: int = 1
    # What the reference model runs instead, where it cannot run `text`.
    equivalent: str = ""
    # The name by which the graph must be refused.
    refused: str = ""


def _tensor(shape: tuple[int, ...], element: str) -> str:
    return f"tensor<{'x'.join([*map(str, shape), element])}>"


def _dense(values: Array, element: str) -> str:
    return f'dense<"0x{values.tobytes().hex()}"> : {_tensor(values.shape, element)}'


def _const(name: str, values: Array, element: str) -> str:
    operation = f'"tosa.const"() {{values = {_dense(values, element)}}}'
    return f"%{name} = {operation} : () -> {_tensor(values.shape, element)}"


def _shape(name: str, *values: int) -> str:
    dense = f"dense<{list(values) or ''}> : tensor<{len(values)}xindex>"
    operation = f"tosa.const_shape {{values = {dense}}}"
    return f"%{name} = {operation} : () -> !tosa.shape<{len(values)}>"


def _main(argument: str, results: dict[str, str], *body: str) -> str:
    types = ", ".join(results.values())
    lines = [*body, f"return {', '.join(results)} : {types}"]
    head = f"func.func @main(%x: {argument}) -> ({types}) {{"
    return "\n  ".join([head, *lines]) + "\n}\n"


def _variables(operator: str, rng: np.random.Generator) -> Iterator[Graph]:
    shape = {
        "VARIABLE": (5, 7),
        "VARIABLE_WRITE": (131,),
        "VARIABLE_READ": (3, 1, 9, 2),
    }
    for element, dtype in _DTYPES.items():
        x, a, b = rng.integers(-100, 100, (3, *shape[operator])).astype(dtype)
        t = _tensor(x.shape, element)
        combine = "tosa.bitwise_xor" if element == "i8" else "tosa.add"
        declarations = "".join(
            f"tosa.variable @{name} = {_dense(values, element)}\n"
            for name, values in (("a", a), ("b", b))
        )
        # A result that was read before a write must not see that write.
        text = declarations + _main(
            t,
            {"%a": t, "%b": t, "%sum": t},
            f"%a = tosa.variable_read @a : {t}",
            f"%b = tosa.variable_read @b : {t}",
            f"%mixed = {combine} %a, %b : ({t}, {t}) -> {t}",
            f"%turned = tosa.reverse %mixed {{axis = 0 : i32}} : ({t}) -> {t}",
            f"%sum = {combine} %turned, %x : ({t}, {t}) -> {t}",
            f"tosa.variable_write @a, %sum : {t}",
            f"tosa.variable_write @b, %mixed : {t}",
        )
        runs = {"VARIABLE": 1, "VARIABLE_WRITE": 2, "VARIABLE_READ": 4}[operator]
        yield Graph(f"{operator.lower()}_{element}", element, text, [x], runs)


def _const_shapes(rng: np.random.Generator) -> Iterator[Graph]:
    x, one, deep = "tensor<5x12xf32>", "tensor<1x1xf32>", "tensor<2x1x3x1x5x2xf32>"
    pair = "!tosa.shape<2>"
    text = _main(
        x,
        {"%scalar": "tensor<f32>", "%deep": deep, "%tiled": "tensor<15x24xf32>"},
        *(_shape("none"), _shape("six", 2, 1, 3, 1, 5, 2)),
        *(_shape("start", 3, 2), _shape("size", 1, 1)),
        f"%one = tosa.slice %x, %start, %size : ({x}, {pair}, {pair}) -> {one}",
        f"%scalar = tosa.reshape %one, %none : ({one}, !tosa.shape<0>) -> tensor<f32>",
        f"%deep = tosa.reshape %x, %six : ({x}, !tosa.shape<6>) -> {deep}",
        f"%tiled = tosa.tile %x, %start : ({x}, {pair}) -> tensor<15x24xf32>",
    )
    yield Graph("const_shape", UNTYPED, text, [rng.random((5, 12), np.float32)])


def _custom(domain: str, name: str, operands: dict[str, str], result: str) -> str:
    names = f'domain_name = "{domain}", operator_name = "{name}"'
    return (
        f'%y = tosa.custom {", ".join(operands)} {{{names}, implementation_attrs = ""}}'
        f" : ({', '.join(operands.values())}) -> {result}"
    )


def _customs(rng: np.random.Generator) -> Iterator[Graph]:
    m, n, k = 3, 37, 96
    data = rng.integers(-3, 4, (1, m, k)).astype(np.float32)
    x, y = _tensor(data.shape, "f32"), _tensor((1, m, n), "f32")
    text = _main(x, {"%y": y}, _custom("nobody", "no_such_operator", {"%x": x}, y))
    yield Graph("custom_unknown", UNTYPED, text, [data], refused="no_such_operator")

    codes = rng.integers(0, 16, (1, n, k), np.uint8)
    scales = rng.choice([0.5, 1, 1.5, 2], (1, n, k // 16))
    constants = {
        "packed": (codes[..., ::2] | codes[..., 1::2] << 4, "i8"),
        "scales": (scales.astype(ml_dtypes.float8_e4m3fn), "f8E4M3FN"),
        "scale": (np.array([0.25], np.float32), "f32"),
    }
    operands = {f"%{c}": _tensor(v.shape, t) for c, (v, t) in constants.items()}
    text = _main(
        x,
        {"%y": y},
        *(_const(name, *constant) for name, constant in constants.items()),
        _custom("tosagpu", "nvfp4_matmul", {"%x": x} | operands, y),
    )
    weights = (
        codes.view(ml_dtypes.float4_e2m1fn).astype(float) * scales.repeat(16, 2) / 4
    )
    types = f"{x}, {_tensor((1, k, n), 'f32')}, tensor<1xf32>, tensor<1xf32>"
    equivalent = _main(
        x,
        {"%y": y},
        _const("w", weights.swapaxes(1, 2).astype(np.float32), "f32"),
        _const("zero", np.zeros(1, np.float32), "f32"),
        f"%y = tosa.matmul %x, %w, %zero, %zero : ({types}) -> {y}",
    )
    yield Graph("custom_nvfp4_matmul", UNTYPED, text, [data], equivalent=equivalent)


OPERATORS: dict[str, Callable[[np.random.Generator], Iterator[Graph]]] = {
    "CUSTOM": _customs,
    "CONST_SHAPE": _const_shapes,
    "VARIABLE": partial(_variables, "VARIABLE"),
    "VARIABLE_WRITE": partial(_variables, "VARIABLE_WRITE"),
    "VARIABLE_READ": partial(_variables, "VARIABLE_READ"),
}


def write(operator: str, folder: Path, seed: int) -> list[Case]:
    graphs = OPERATORS[operator](np.random.default_rng(seed))
    return [_write(graph, folder / graph.name) for graph in graphs]


def _write(graph: Graph, folder: Path) -> Case:
    folder.mkdir()
    (folder / "test.mlir").write_text(graph.text)
    inputs = [f"input-{i}.npy" for i in range(len(graph.inputs))]
    for name, array in zip(inputs, graph.inputs, strict=True):
        np.save(folder / name, array)
    case = Case(graph.name, graph.row, "test.mlir", inputs, 1)
    if graph.runs > 1:
        case.flags = [f"--runs={graph.runs}"]
    if graph.refused:
        case.statuses, case.mention = [2, 3], graph.refused
        return case
    try:
        case.result_count = _compute_reference(graph, inputs, folder)
    except oracle.OracleError as error:
        case.unjudged = str(error)
    return case


def _compute_reference(graph: Graph, inputs: list[str], folder: Path) -> int:
    (folder / "ref.mlir").write_text(graph.equivalent or graph.text)
    # Arm's translator has a newer MLIR, which shares only the generic syntax with ours.
    generic = ("--mlir-print-op-generic", "ref.mlir", "-o", "ref-generic.mlir")
    oracle.call("mlir-opt-22", *generic, folder=folder)
    translate = oracle.binary("tosa-translate")
    oracle.call(translate, "--serialize", generic[-1], "-o", "ref.tosa", folder=folder)
    block = flat.main_block(flat.read(folder / "ref.tosa"))
    tensors = {tensor["name"]: tensor for tensor in block["tensors"]}
    variables = [name for name, tensor in tensors.items() if tensor.get("variable")]
    rules = {
        name: {"mode": "EXACT", "data_type": t["type"], "shape": t.get("shape", [])}
        for name in block["outputs"]
        for t in [tensors[name]]
    }
    description = {
        "tosa_file": "ref.tosa",
        "ifm_name": block["inputs"],
        "ifm_file": inputs,
        "ofm_name": block["outputs"],
        "ofm_file": [f"ref-{i}.npy" for i in range(len(rules))],
        "variable_name": variables,
        "variable_file": [f"ref-variable-{i}.npy" for i in range(len(variables))],
        "meta": {"compliance": {"version": "1.2", "tensors": rules}},
    }
    (folder / "desc.json").write_text(json.dumps(description))
    for run in range(graph.runs):
        resume = f"--initialize_variable_tensor_from_numpy={int(run > 0)}"
        # It cannot read back the variables that it saves in float64.
        oracle.compute_reference(folder, resume, precise=run == graph.runs - 1)
    return len(rules)
