"""Compiles the exported graphs for IREE's Vulkan backend, for models.py to time.

Needs iree-base-compiler, and no GPU. No one set of flags suits every model, so each
graph is compiled by several recipes, of which models.py reports the fastest.
"""

import argparse
import re
import subprocess
from pathlib import Path

import graphs

_IM2COL = (
    "iree-global-opt-detach-elementwise-from-named-ops,"
    "iree-global-opt-convert-conv-to-im2col"
)
_PAD = "iree-preprocessing-pad-linalg-ops{pad-size=32}"
_PREPROCESS = "--iree-preprocessing-pass-pipeline=builtin.module({})".format
# sm_80 is IREE's latest target for NVIDIA. With f32 accumulators, it gives the matrix
# units f32 operands, and the driver refuses the pipeline.
_MATRIX_UNITS = ["--iree-vulkan-target=sm_80", "--iree-input-demote-f32-to-f16"]
_O3 = [
    "--iree-opt-level=O3",
    # With it, the matmul before a padding gets no matrix units.
    "--iree-dispatch-creation-enable-fuse-padding-into-linalg-consumer-ops=false",
]
_PADDED = f"util.func({_IM2COL},{_PAD})"
RECIPES = {
    "O3": [
        *_MATRIX_UNITS,
        *_O3,
        _PREPROCESS(f"{_PADDED},iree-preprocessing-pad-to-intrinsics"),
    ],
    # Higher levels take the padding off attention's matmuls again.
    "O1": [*_MATRIX_UNITS, "--iree-opt-level=O1", _PREPROCESS(_PADDED)],
    "f32-sums": ["--iree-vulkan-target=sm_60", *_O3, _PREPROCESS(_PADDED)],
    # Higher levels can ask for more shared memory than there is.
    "f32-sums-O1": [
        "--iree-vulkan-target=sm_60",
        "--iree-opt-level=O1",
        _PREPROCESS(_PADDED),
    ],
}

_WEIGHT = re.compile(
    r'"tosa.const"\(\) <\{values = dense_resource<"?([^>"]+)"?> : (tensor<\w+>)\}>.*'
)
_POOLING = re.compile(
    r'%(\w+) = "tosa.cast"\((%\w+)\)([^:]*: \((tensor<\w+xf16>))'
    r'(?=.*\n.*"tosa.reduce_sum"\(%\1\) <\{axis = 3 )'
)


def with_parameters(graph: str) -> str:
    """IREE loads parameters once, and works out what depends on them alone."""
    parameter = r'flow.tensor.constant #flow.parameter.named<"model"::"\1"> : \2'
    return _WEIGHT.sub(parameter, graph)


def with_pooling_apart(graph: str) -> str:
    """Fused with its producer, a global pooling comes out wrong on NVIDIA's driver."""
    barrier = r"%apart\1 = util.optimization_barrier \2 : \4"
    return _POOLING.sub(barrier + r'\n%\1 = "tosa.cast"(%apart\1)\3', graph)


def first_error(text: str) -> str:
    """Without the place, or the types and attributes that IREE prints after it."""
    found = re.search(r"error: ([^#(\n]*)", text)
    return (found[1] if found else text.strip().partition("\n")[0]).strip()


def compile_module(command: list[str], graph: str, seconds: float) -> str | None:
    """Returns why it failed, if it did."""
    try:
        done = subprocess.run(
            command, input=graph, capture_output=True, text=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return f"not compiled after {seconds:g} s"
    if done.returncode == 0:
        return None
    return f"not compiled: {first_error(done.stderr) or f'exit {done.returncode}'}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the exported graphs")
    parser.add_argument(
        "--only",
        type=re.compile,
        default="",
        metavar="REGEX",
        help=f"compile the graphs in whose '{graphs.NAME}' this is found",
    )
    parser.add_argument(
        "--recipe", action="append", choices=RECIPES, help="default: all of them"
    )
    parser.add_argument(
        "--time-limit", type=float, default=600, metavar="SECONDS", help="for a module"
    )
    args = parser.parse_args()
    args.graphs = graphs.find(args.folder, args.only)
    if not args.graphs:
        parser.error(f"{args.folder} has no matching {graphs.NAME}/model.mlir")
    try:
        from iree.compiler.tools.binaries import find_tool
    except ImportError:
        parser.error("iree-base-compiler is not installed")
    # The command of that name is a wrapper, whose child would outlive a time limit.
    args.compiler = find_tool("iree-compile")
    return args


def main() -> None:
    args = parse_arguments()
    compiler = [args.compiler, "-", "--iree-hal-target-device=vulkan"]
    for graph in args.graphs:
        text = with_pooling_apart(with_parameters(graph.tosa.read_text()))
        graph.iree.mkdir(exist_ok=True)
        for recipe in args.recipe or RECIPES:
            module, failed = (graph.iree / f"{recipe}.{x}" for x in ("vmfb", "failed"))
            partial = module.with_suffix(".partial")
            command = [*compiler, f"-o={partial}", *RECIPES[recipe]]
            problem = compile_module(command, text, args.time_limit)
            if problem:
                failed.write_text(problem)
                partial.unlink(missing_ok=True)
            else:
                partial.replace(module)
            (module if problem else failed).unlink(missing_ok=True)
            print(f"{graph.folder.name}, {recipe}: {problem or 'compiled'}", flush=True)


if __name__ == "__main__":
    main()
