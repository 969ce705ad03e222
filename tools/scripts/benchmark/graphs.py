"""The folder of exported graphs that the model benchmark reads."""

import re
from dataclasses import dataclass
from pathlib import Path

NAME = "NAME-f16-bBATCH"
_NAME = re.compile(r"(\w+)-f16-b(\d+)")


@dataclass(frozen=True)
class Graph:
    folder: Path
    model: str
    batch: int

    @property
    def tosa(self) -> Path:
        return self.folder / "model.mlir"

    @property
    def iree(self) -> Path:
        """Holds RECIPE.vmfb or, where IREE could not compile it, RECIPE.failed."""
        return self.folder / "iree"


def find(folder: Path, only: re.Pattern[str]) -> list[Graph]:
    return [
        Graph(path.parent, match[1], int(match[2]))
        for path in sorted(folder.glob("*/model.mlir"))
        if (match := _NAME.fullmatch(path.parent.name)) and only.search(match[0])
    ]
