"""TOSA flatbuffers as JSON, through Arm's own flatc and schema."""

import json
import tempfile
from pathlib import Path
from typing import Any

import oracle

Json = dict[str, Any]

_BLOCK_ATTRIBUTES = ("then_graph", "else_graph", "cond_graph", "body_graph")


def _flatc(*arguments: str | Path, folder: Path) -> None:
    tool, schema = oracle.binary("flatc"), oracle.binary("tosa.fbs")
    oracle.call(tool, "--strict-json", schema, *arguments, folder=folder)


def read(path: Path) -> Json:
    with tempfile.TemporaryDirectory() as scratch:
        _flatc("--json", "--", path.absolute(), folder=Path(scratch))
        graph: Json = json.loads(Path(scratch, f"{path.stem}.json").read_text())
    return graph


def write(graph: Json, path: Path) -> None:
    source = path.with_suffix(".json")
    source.write_text(json.dumps(graph))
    _flatc("--binary", source.name, folder=path.parent)
    source.unlink()


def main_block(graph: Json) -> Json:
    block: Json = graph["regions"][0]["blocks"][0]
    return block


def merge(graphs: list[Json]) -> Json:
    """One graph with the arguments and results of all, in order. Consumes `graphs`."""
    lists = ("operators", "tensors", "shapes", "inputs", "outputs")
    main: Json = {"name": "main"} | {key: [] for key in lists}
    regions = [{"name": "main", "blocks": [main]}]
    for number, graph in enumerate(graphs):
        _prefix_names(graph, f"case{number}/")
        for key in lists:
            main[key] += main_block(graph).get(key, [])
        regions += graph["regions"][1:]
    return graphs[0] | {"regions": regions}


def _prefix_names(graph: Json, prefix: str) -> None:
    for region in graph["regions"]:
        region["name"] = prefix + region["name"]
        for block in region["blocks"]:
            for named in (block, *block["tensors"], *block.get("shapes", [])):
                named["name"] = prefix + named["name"]
            for user in (block, *block["operators"]):
                for key in ("inputs", "outputs"):
                    user[key] = [prefix + name for name in user.get(key, [])]
            for op in block["operators"]:
                for key in op["attribute"].keys() & _BLOCK_ATTRIBUTES:
                    op["attribute"][key] = prefix + op["attribute"][key]
