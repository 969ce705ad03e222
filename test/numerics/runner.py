"""Runs graphs through tosa-run."""

import functools
import json
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from . import verdict
from .dtypes import BF16, FP8, I8, MXINT8, ONLY_IN_BLOCKS, bits
from .printer import to_mlir

# Only there to turn a hung device into a failure.
_TIMEOUT_SECONDS = 600

# .npy has no names for these.
_UNNAMED_TYPES = (BF16, *FP8, *ONLY_IN_BLOCKS)


@dataclass
class Run:
    command: str
    results: list
    report: dict

    @property
    def keys(self):
        """That of each dispatch, except those that zero a split-K's counters."""
        keys = (dispatch["key"] for dispatch in self.report["dispatches"])
        return [key for key in keys if 'compute = "number i32",' not in key]

    @property
    def families(self):
        """That of each key. One on warpgroups counts as its portable twin."""
        return [
            re.match(r"\w+", key)[0].removesuffix("_warpgroup") for key in self.keys
        ]

    def count(self, part):
        """How many dispatches have `part` in their key."""
        return sum(part in key for key in self.keys)

    def require(self, complaints):
        """Fails the test with every complaint that is not None."""
        __tracebackhide__ = True
        if complaints := [complaint for complaint in complaints if complaint]:
            pytest.fail("\n".join([*complaints, f"To repeat: {self.command}"]), False)


class Device:
    """tosa-run with fixed flags. Each run keeps its files in a folder of `scratch`."""

    def __init__(self, command, scratch):
        self._command = command
        self._scratch = scratch
        self._runs = 0
        self._preference = []

    def prefer(self, pattern):
        """From now on, takes a candidate with such a key wherever there is one.

        A test of one kernel then does not depend on the cost model's constants.
        """
        self._preference = [f"--prefer={pattern}"]

    def check(self, cases, *, exact=False, reaches=None, **options):
        """Runs `cases` as the results of one graph, and compares them with float64.

        `exact` asks for correctly rounded results rather than TOSA's bounds. `reaches`
        names a kernel family that selection is to prefer, and the graph must use.
        """
        cases = list(cases)
        if reaches:
            self.prefer(f"^{reaches}(_warpgroup)?<")
        run = self.run(cases, **options)
        complaints = [
            verdict.mismatch(case, got, exact)
            for case, got in zip(cases, run.results, strict=True)
        ]
        run.require(c and f"result {i}, {c}" for i, c in enumerate(complaints))
        if reaches:
            assert reaches in run.families
        return run

    def expect(self, cases, **options):
        """Runs cases that bring their own oracle.

        Each is a tensor, its wanted value and, unless that must be met bit for bit,
        the error allowed.
        """
        cases = list(cases)
        run = self.run([case[0] for case in cases], **options)
        run.require(
            verdict.deviation(f"result {i}, {tensor}", got, *expected)
            for i, ((tensor, *expected), got) in enumerate(
                zip(cases, run.results, strict=True)
            )
        )
        return run

    def run(self, results, *, guards=True, flags=()):
        assert results, "a graph without results checks nothing"
        folder = self._scratch / f"run{self._runs}"
        folder.mkdir()
        self._runs += 1

        text, inputs = to_mlir(results)
        (folder / "graph.mlir").write_text(text)
        arguments = ["graph.mlir", "--report=report.json", *self._preference, *flags]
        if guards:
            arguments.append("--check-guards")
        for i, array in enumerate(inputs):
            _save(folder / f"in{i}.npy", array)
            arguments.append(f"--input=@in{i}.npy")
        arguments += [f"--output=@out{i}.npy" for i in range(len(results))]

        command = _execute([*self._command, *arguments], folder)
        outputs = [_load(folder / f"out{i}.npy", r) for i, r in enumerate(results)]
        return Run(command, outputs, json.loads((folder / "report.json").read_text()))

    def candidates(self, results):
        """The keys of each candidate for the last choice that `results` need."""
        graph = self._scratch / "listed.mlir"
        graph.write_text(to_mlir(results)[0])
        own = self._scratch / "device.json"
        own.write_text(json.dumps(self.description()))
        targets = [flag for flag in self._command if flag.startswith("--target=")]
        lister = Path(self._command[0]).with_name("tosagpu-candidates")
        listed = subprocess.check_output(
            [lister, graph, *(targets or [f"--target={own}"])]
        )
        if not listed:
            pytest.skip("so small a target has no choice to make")
        return [
            [launch["key"] for launch in candidate["launches"]]
            for candidate in json.loads(listed.splitlines()[-1])["candidates"]
        ]

    def description(self):
        """Of the device itself, whatever the target."""
        return _describe(*self._command[:2])

    def is_cpu(self):
        return bool(re.match("llvmpipe|SwiftShader", self.description()["name"]))

    def has_few_registers(self):
        """Whether the target's budget keeps GEMVs from taking in all that they can."""
        flags = [x for x in self._command if re.match(r"--target=.*\.json", x)]
        target = (
            json.loads(Path(flags[0].split("=", 1)[1]).read_text())
            if flags
            else self.description()
        )
        return 0 < target.get("max_registers", 0) < 128

    def has_matrix_units(self):
        """Of the device itself, whatever the target."""
        return bool(self.description()["matrix_units"])

    def knows_fragments(self):
        """Of the device and the target."""
        features = self.description()["features"]
        is_known = features.get("known_fragments") or "sm" in features
        return is_known and "--target=baseline" not in self._command

    def has_warpgroups(self):
        """Of the device and the target."""
        features = self.description()["features"]
        return features.get("sm") == 90 and "--target=sm_80" not in self._command

    def with_compute_units(self, count):
        """Flags that make selection fill so many SMs. Baseline keeps its own 32."""
        if "--target=baseline" in self._command:
            return []
        described = self.description() | {"compute_units": count}
        if "--target=sm_80" in self._command:
            described["features"] = described["features"] | {"sm": 80}
            described |= {"max_shared_bytes": 99 << 10, "resident_grids": False}
        target = self._scratch / "target.json"
        target.write_text(json.dumps(described))
        return [f"--target={target}"]

    def like(self, name):
        """Flags for the device's own features, with a named target's habits."""
        lister = Path(self._command[0]).with_name("tosagpu-candidates")
        named = json.loads(
            subprocess.check_output([lister, "--describe", f"--target={name}"])
        )
        target = self._scratch / "like.json"
        target.write_text(json.dumps(with_habits(self.description(), named)))
        return [f"--target={target}"]

    def remove_files(self):
        shutil.rmtree(self._scratch)


def with_habits(device, named):
    """A description with which `device` can run the tilings of the target `named`."""
    habits = (
        "max_registers",
        "memory",
        "mixed_dots_only",
        "packed_halves",
        "compute_units",
    )
    shared = min(device["max_shared_bytes"], named["max_shared_bytes"])
    units = device["matrix_units"] if named["matrix_units"] else []
    own = {field: value for field, value in device.items() if field not in habits}
    own |= {"max_shared_bytes": shared, "matrix_units": units}
    return own | {field: named[field] for field in habits if field in named}


@functools.cache
def _describe(tosa_run, device_flag):
    listed = subprocess.check_output([tosa_run, device_flag, "--list-devices"])
    return json.loads(listed)[0]


def _execute(command, folder):
    """Runs `command` in `folder`, and returns a short command that repeats it."""
    script = folder / "run.sh"
    script.write_text(f"cd {shlex.quote(str(folder))} && {shlex.join(command)}\n")
    repeat = shlex.join(["sh", str(script)])
    done = subprocess.run(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        timeout=_TIMEOUT_SECONDS,
        check=False,
    )
    if done.returncode != 0:
        message = f"tosa-run exited with {done.returncode}:\n{done.stdout[:4000]}"
        pytest.fail(f"{message}\nTo repeat: {repeat}", False)
    return repeat


def _save(path, array):
    array = np.asarray(array, order="C")
    np.save(path, bits(array) if array.dtype in _UNNAMED_TYPES else array)


def _load(path, tensor):
    array, dtype = np.load(path), tensor.dtype
    stored = np.dtype(f"V{dtype.itemsize}") if dtype in _UNNAMED_TYPES else dtype
    stored = I8 if dtype == MXINT8 else stored
    assert (array.shape, array.dtype) == (tensor.shape, stored), tensor
    return array.view(dtype)
