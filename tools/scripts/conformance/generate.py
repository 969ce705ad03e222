"""Writes each operator's cases, reference results and batches.

conformance.py starts this under the oracle's Python.
"""

import json
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import arm_cases
import flat
import oracle
import own_cases
from manifest import Case, Manifest
from rows import ROWS, row_of
from suite import Suite

# Enough to hide the start of tosa-run, and few enough to spread over many cores.
_BATCH_CASES = 120
_BATCH_BYTES = 8 << 20

_BAD_GRAPH = 2
_OF_ANY_RANK = {"argmax", "pad", "slice", "tile", "transpose"} | {
    f"reduce_{kind}" for kind in ("all", "any", "max", "min", "product", "sum")
}


def generate(suite: Suite, root: Path, operator: str) -> None:
    folder = root / operator
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    manifest = Manifest(suite.stamp(), [], {})
    if operator in own_cases.OPERATORS:
        if suite.name != "errors":
            manifest.cases = own_cases.write(operator, folder, suite.seed)
    elif suite.name == "errors":
        made = arm_cases.official(operator, folder, suite.seed, "negative")
        manifest.cases = [_invalid_case(path) for path in made]
    elif suite.name == "official":
        made = arm_cases.official(operator, folder, suite.seed, "positive")
        _add_valid_cases(manifest, operator, made)
    else:
        made = arm_cases.standard(operator, folder, suite.seed, suite.sample)
        _add_valid_cases(manifest, operator, made)
    manifest.save(folder)


def _case(folder: Path, row: str, graph: flat.Json) -> Case:
    description = json.loads((folder / "desc.json").read_text())
    files = dict(zip(description["ifm_name"], description["ifm_file"], strict=True))
    block = flat.main_block(graph)
    inputs = [files[name] for name in block.get("inputs", [])]
    results = len(description["ofm_name"])
    return Case(folder.name, row, description["tosa_file"], inputs, results)


def _read_graph(folder: Path) -> flat.Json:
    return flat.read(next(folder.glob("*.tosa")))


def _invalid_case(folder: Path) -> Case:
    operator, rest = folder.name.split("_ERRORIF_")
    fault = rest.split("_")[0]
    graph = _read_graph(folder)
    case = _case(folder, fault, graph)
    rank = max(len(t.get("shape", [])) for t in flat.main_block(graph)["tensors"])
    # Such a rank is only past TOSA's level, and import merges the axes.
    runs = fault == "WrongRank" and rank > 6 and operator in _OF_ANY_RANK
    case.statuses = [0 if runs else _BAD_GRAPH]
    return case


def _add_valid_cases(manifest: Manifest, operator: str, folders: list[Path]) -> None:
    batch: dict[str, flat.Json] = {}
    size = 0
    for folder in folders:
        graph = _read_graph(folder)
        case = _case(folder, row_of(operator, graph), graph)
        if case.row not in ROWS[operator]:
            raise oracle.OracleError(f"{case.name}: TOSA has no {operator} {case.row}")
        manifest.cases.append(case)
        size += sum(file.stat().st_size for file in folder.iterdir())
        try:
            oracle.compute_reference(folder)
            batch[case.name] = graph
        except oracle.OracleError as error:
            case.unjudged = str(error)
        full = len(batch) == _BATCH_CASES or size > _BATCH_BYTES
        if batch and (full or folder == folders[-1]):
            name = f"batch{len(manifest.batches)}.tosa"
            flat.write(flat.merge(list(batch.values())), folder.with_name(name))
            manifest.batches[name] = list(batch)
            batch, size = {}, 0


def main() -> None:
    fields, root, jobs, *operators = sys.argv[1:]
    work = partial(generate, Suite(**json.loads(fields)), Path(root))
    with ProcessPoolExecutor(int(jobs)) as pool:
        list(pool.map(work, operators))


if __name__ == "__main__":
    main()
