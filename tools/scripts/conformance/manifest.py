"""What the steps hand to each other. It lies in files, so they can change machines."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass
class Case:
    """A graph with its data and reference results, in a folder of that name."""

    name: str
    row: str
    graph: str
    inputs: list[str]
    result_count: int
    flags: list[str] = field(default_factory=list)
    # If only the way it ends is judged: the exit statuses, and what to mention.
    statuses: list[int] = field(default_factory=list)
    mention: str = ""
    # Why the oracle has no answer.
    unjudged: str = ""


@dataclass
class Manifest:
    """The cases of one operator."""

    # Stands for everything that the cases were made from.
    stamp: str
    cases: list[Case]
    # Graphs that join cases, to save starts of tosa-run: file name -> case names.
    batches: dict[str, list[str]]

    def save(self, folder: Path) -> None:
        (folder / "manifest.json").write_text(json.dumps(asdict(self)))

    @staticmethod
    def stamp_of(folder: Path) -> str:
        """Reads nothing else, since a stale manifest may have other fields."""
        return str(json.loads((folder / "manifest.json").read_text())["stamp"])

    @staticmethod
    def load(folder: Path) -> "Manifest":
        fields = json.loads((folder / "manifest.json").read_text())
        return Manifest(**fields | {"cases": [Case(**c) for c in fields["cases"]]})


@dataclass
class Execution:
    """How tosa-run ended for one case."""

    stamp: str
    # None if it had to be stopped.
    status: int | None
    message: str = ""
    device: str = ""
    target: str = ""
    # What tosa-run was built from, if that is known.
    commit: str = ""

    def save(self, folder: Path, case: Case) -> None:
        (folder / f"{case.name}.json").write_text(json.dumps(asdict(self)))

    @staticmethod
    def load(folder: Path, case: Case) -> "Execution | None":
        path = folder / f"{case.name}.json"
        return Execution(**json.loads(path.read_text())) if path.is_file() else None


def result_files(folder: Path, case: Case) -> list[Path]:
    return [folder / f"{case.name}.{i}.npy" for i in range(case.result_count)]
