"""Arm's tosa-tools: its installation, its reference model and its verifier."""

import fcntl
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

REQUIREMENTS = Path(__file__).with_name("requirements.txt")

# It pins older NumPy and ml_dtypes than the project uses, so it lives apart.
_HOME = Path(__file__).resolve().parents[3] / ".deps" / "oracle"
PYTHON = _HOME / "bin" / "python"

_NONCOMPLIANT = 2


class OracleError(Exception):
    """Arm's tools could not give an answer, which says nothing about tosa-run."""


@cache
def package() -> Path:
    """The package's folder. Installs it if it is missing or stale."""
    _HOME.parent.mkdir(exist_ok=True)
    stamp, wanted = _HOME / ".stamp", f"{_HOME}\n{REQUIREMENTS.read_text()}"
    with _HOME.with_name(".oracle.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stamp.is_file() or stamp.read_text() != wanted:
            print("Installing .deps/oracle", file=sys.stderr)
            shutil.rmtree(_HOME, ignore_errors=True)
            subprocess.run([sys.executable, "-m", "venv", _HOME], check=True)
            install = ["-m", "pip", "install", "--quiet", "-r", str(REQUIREMENTS)]
            subprocess.run([str(PYTHON), *install], check=True)
            stamp.write_text(wanted)
    return next(_HOME.glob("lib/python*/site-packages/tosa_tools"))


def binary(name: str) -> Path:
    return package() / "bin" / name


def _run(*command: str | Path, folder: Path) -> tuple[int, str]:
    # Arm's scripts start each other by name. Parallelism is ours to choose.
    path = f"{PYTHON.parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path, "OMP_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=False,
    )
    lines = [x for x in done.stdout.splitlines() if "TOSA spec in flatbuffer" not in x]
    return done.returncode, "\n".join(lines)[:2000]


def call(*command: str | Path, folder: Path) -> None:
    status, text = _run(*command, folder=folder)
    if status != 0:
        raise OracleError(f"{Path(command[0]).name} exited with {status}: {text}")


def compute_reference(folder: Path, *flags: str, precise: bool = True) -> None:
    """Writes the results that desc.json names; if `precise`, in float64 with bounds."""
    flags += ("--test_desc=./desc.json", f"--precise_mode={int(precise)}")
    call(binary("tosa_reference_model"), *flags, folder=folder)


def complaint(folder: Path, name: str, reference: str, result: Path) -> str | None:
    """Why `result` breaks TOSA's accuracy rules, or None if it keeps them."""
    flags = [f"--ofm_name={name}", f"--ref_result_file={reference}"]
    flags += ["--test_desc=./desc.json", f"--imp_result_file={result}"]
    if (folder / f"bounds_{reference}").is_file():
        flags.append(f"--bnd_result_file=bounds_{reference}")
    status, text = _run(binary("tosa_verify"), *flags, folder=folder)
    if status not in (0, _NONCOMPLIANT):
        raise OracleError(f"tosa_verify exited with {status}: {text}")
    return (text or "not compliant") if status else None
