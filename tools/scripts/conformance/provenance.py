"""Which commit a tosa-run was built from."""

import subprocess
from pathlib import Path

# One configuration's record must not keep the next from being made.
_SOURCES = "CMakeLists.txt", "include", "lib", "tools", ":!*/conformance/records/*"


class UnknownCommitError(Exception):
    """Says why the checkout cannot vouch for a tosa-run."""


def _output(*command: str, folder: Path) -> str:
    try:
        return subprocess.check_output(
            command, cwd=folder, text=True, stderr=subprocess.DEVNULL
        ).strip()
    except (OSError, subprocess.CalledProcessError) as error:
        raise UnknownCommitError(f"{command[0]} failed in {folder}") from error


def commit_of(tosa_run: Path, checkout: Path) -> str:
    """The checkout's HEAD, if `tosa_run` is its up-to-date build."""
    if tosa_run.resolve() != (checkout / "build/bin/tosa-run").resolve():
        raise UnknownCommitError(f"{tosa_run} is not this checkout's build")
    if _output("git", "status", "--porcelain", "--", *_SOURCES, folder=checkout):
        raise UnknownCommitError("the sources have uncommitted changes")
    plan = _output("ninja", "-n", "tosa-run", folder=checkout / "build")
    if "no work to do" not in plan:
        raise UnknownCommitError(f"{tosa_run} is older than its sources")
    return _output("git", "rev-parse", "HEAD", folder=checkout)
