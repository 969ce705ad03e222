"""Which cases to make, and making those that are missing or stale."""

import fcntl
import hashlib
import json
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import oracle
from manifest import Manifest

_HERE = Path(__file__).parent

# What cases depend on, besides the suite's fields.
_SOURCES = (
    *("arm_cases.py", "flat.py", "generate.py", "manifest.py", "own_cases.py"),
    *("plans.py", "requirements.txt", "rows.py", "rows.txt", "selection.py"),
)

NAMES = ("standard", "official", "errors")
DEFAULT_SEED = 42


@dataclass(frozen=True)
class Suite:
    name: str = "standard"
    seed: int = DEFAULT_SEED
    # Rows for each operator; None for all.
    sample: int | None = None

    @property
    def label(self) -> str:
        sample = "" if self.sample is None else f"-sample{self.sample}"
        return f"{self.name}-seed{self.seed}{sample}"

    def stamp(self) -> str:
        sources = b"".join((_HERE / name).read_bytes() for name in _SOURCES)
        return f"{self.label}-{hashlib.sha256(sources).hexdigest()[:12]}"

    def generate(self, root: Path, operators: list[str], jobs: int) -> None:
        root.mkdir(parents=True, exist_ok=True)
        # Runs for several targets may start at once, and share their cases.
        with (root / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self._generate_stale(root, operators, jobs)

    def _generate_stale(self, root: Path, operators: list[str], jobs: int) -> None:
        stamp = self.stamp()
        stale = [
            operator
            for operator in operators
            if not (root / operator / "manifest.json").is_file()
            or Manifest.stamp_of(root / operator) != stamp
        ]
        if not stale:
            return
        oracle.package()
        print(f"Generating cases for {len(stale)} operators", file=sys.stderr)
        arguments = [json.dumps(asdict(self)), str(root), str(jobs), *stale]
        command = [str(oracle.PYTHON), str(_HERE / "generate.py"), *arguments]
        subprocess.run(command, check=True)
