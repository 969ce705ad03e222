# mypy: disable-error-code="import-not-found"
"""Cases from Arm's generator. Runs under the oracle's Python."""

import random
import re
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

import oracle
import plans
from selection import Family, Feature, select
from semver import Version
from tosa_tools.generator.tosa_tensor_gen import TosaTensorGen
from tosa_tools.generator.tosa_test_gen import TosaTestGen
from tosa_tools.generator.tosa_verif_build_tests import parseArgs

_VERSION = "1.0.2"

_EXTENSIONS = [
    f"tosa-ext-{name}"
    for names in (
        ("int4", "int16", "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable"),
        ("controlflow", "dynamic", "doubleround", "inexactround"),
    )
    for name in names
]

# The generator's names for what tells rows apart, and for what a row must cover.
_TYPES = ("out_type", "output_dtype", "acc_type")
_MODES = (
    *("nan_mode", "round", "local_bound", "inverse", "condition", "mode"),
    *("rounding_mode", "per_channel", "input_unsigned", "output_unsigned"),
)
_DETAILS = (
    *("kernel", "stride", "dilation", "pad", "scale", "offset", "border"),
    *("axis", "shift", "perms", "iterations"),
)

_GRAPHS_PER_ROW = 4
# For operators with many attributes.
_GRAPHS_PER_VARIED_ROW = 6

# The generator would give a long MATMUL one column, which reaches no matrix unit.
TosaTensorGen._getMatmulWidth = staticmethod(lambda rng, span, _: rng.randInt(*span))


def standard(operator: str, folder: Path, seed: int, sample: int | None) -> list[Path]:
    """Writes our selection, for all rows or for `sample` of them."""
    rng = random.Random(f"{seed} {operator}")
    rows = list(_candidates(operator, folder, seed).values())
    varied = re.search("CONV|POOL|RESIZE|RESCALE", operator)
    at_least = _GRAPHS_PER_VARIED_ROW if varied else _GRAPHS_PER_ROW
    used: Counter[Feature] = Counter()
    chosen = [select(families, at_least, used, rng) for families in rows]
    if sample is not None:
        chosen = rng.sample(chosen, min(sample, len(chosen)))
    for family in (family for row in chosen for family in row):
        for generator, test in family.members:
            if not generator.serializeTest(test):
                raise oracle.OracleError(f"the generator could not make {test.name()}")
    return _collect(folder)


def official(operator: str, folder: Path, seed: int, test_type: str) -> list[Path]:
    """Writes Arm's own selection of `positive` or `negative` cases."""
    oracle.call(
        "tosa_verif_conformance_generator",
        *(f"--operators={operator.lower()}", f"--tosa-version={_VERSION}"),
        *(f"--test-type={test_type}", f"--seed={seed}", "--jobs=1"),
        *(
            "--output-type=binary",
            "--output-directory=raw",
            "--extension",
            *_EXTENSIONS,
        ),
        folder=folder,
    )
    shutil.rmtree(folder / "conformance_build", ignore_errors=True)
    return _collect(folder)


def _collect(folder: Path) -> list[Path]:
    made = sorted(path.parent for path in (folder / "raw").rglob("desc.json"))
    cases = [path.rename(folder / path.name) for path in made]
    shutil.rmtree(folder / "raw", ignore_errors=True)
    return cases


def _candidates(operator: str, folder: Path, seed: int) -> dict[str, list[Family]]:
    """By combination of types."""
    library = (
        oracle.package() / "tosa_reference_model/libtosa_reference_generate_lib.so"
    )
    common = [f"--seed={seed}", f"--generate-lib-path={library}", "-o", f"{folder}/raw"]
    common += ["--extension", *_EXTENSIONS, *plans.common_arguments(operator)]
    rows: dict[str, list[Family]] = {}
    families: dict[str, Family] = {}
    names: set[str] = set()
    for number, plan in enumerate(plans.plans(operator)):
        arguments = parseArgs([*common, *plan.arguments.split()])
        generator = _generator(arguments)
        for test in _tests(generator, operator):
            facts = test.argsDict
            if plan.only and facts["td_type"].name not in plan.only:
                continue
            name = test.name()
            if name in names:
                continue
            names.add(name)
            graph = re.sub(r"_s\d+$", "", name)
            if graph not in families:
                families[graph] = _family(test, number)
                types = repr([test.dtypeOrListOnCreation, *map(facts.get, _TYPES)])
                rows.setdefault(types, []).append(families[graph])
            families[graph].members.append((generator, test))
    return rows


def _generator(arguments: Any) -> Any:
    # A generator edits its class's table of operators, which would reach the next.
    table = {name: dict(entry) for name, entry in TosaTestGen.TOSA_OP_LIST.items()}
    private = type("Generator", (TosaTestGen,), {"TOSA_OP_LIST": table})
    return private(arguments, Version.parse(_VERSION))


def _tests(generator: Any, operator: str) -> list[Any]:
    args = generator.args
    return [
        test
        for name in generator.TOSA_OP_LIST
        if generator.getOperatorNameStr(name) == operator.lower()
        for test in generator.genOpTestList(
            name, args.target_shapes, args.target_ranks, args.target_dtypes
        )
        # It offers the types of TOSA 1.1 whatever the version.
        if set(test.argsDict.get("extensions_required", ())) <= set(_EXTENSIONS)
    ]


def _family(test: Any, plan: int) -> Family:
    facts = test.argsDict
    modes = {(key, str(facts[key])) for key in _MODES if key in facts}
    modes.add((f"plan {plan}", str(facts["td_type"])))
    if isinstance(facts.get("scale"), bool):
        modes.add(("scale32", str(facts["scale"])))
    if isinstance(facts.get("shift"), int):
        modes.add(("shifted", str(facts["shift"] != 0)))
    if "offset" in facts:
        modes.add(("starts outside", str(min(facts["offset"]) < 0)))
    shapes = [tuple(shape) for shape in test.shapeList]
    if len(shapes) > 1 and len(shapes[0]) == len(shapes[1]) and "ks" not in facts:
        modes.add(("shapes differ", str(shapes[0] != shapes[1])))
    details = {(key, str(facts[key])) for key in _DETAILS if key in facts}
    details |= {("rank", str(len(test.shapeList[0]))), ("variant", test.opName)}
    return Family(modes, details)
