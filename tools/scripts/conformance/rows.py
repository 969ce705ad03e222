"""The rows of the support table: an operator in one combination of types."""

from pathlib import Path

from flat import Json, main_block

_NAMES = {
    "BOOL": "i1",
    "INT4": "i4",
    "INT8": "i8",
    "INT16": "i16",
    "INT32": "i32",
    "INT48": "i48",
    "FP8E4M3": "e4m3",
    "FP8E5M2": "e5m2",
    "FP16": "f16",
    "BF16": "bf16",
    "FP32": "f32",
}

UNTYPED = "any"


def _read() -> dict[str, list[str]]:
    rows: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("rows.txt").read_text().splitlines():
        if not line.startswith("#"):
            operator, *types = line.split()
            rows.setdefault(operator, []).extend(types)
    return rows


ROWS = _read()


def row_of(operator: str, graph: Json) -> str:
    """The types in which `graph` uses `operator`, read from the graph itself."""
    if ROWS[operator] == [UNTYPED]:
        return UNTYPED
    block = main_block(graph)
    types = {t["name"]: _NAMES.get(t["type"], t["type"]) for t in block["tensors"]}
    op = next(op for op in block["operators"] if op["op"] == operator)
    output = types[op["outputs"][0]]
    row = output if operator in ("CONST", "SELECT") else types[op["inputs"][0]]
    suffix = "" if row == output else f">{output}"
    if "CONV" in operator:
        row += "*" + types[op["inputs"][1]]
    accumulator = _NAMES.get(op["attribute"].get("acc_type"), output)
    return row + suffix + ("" if accumulator == output else f"@{accumulator}")
