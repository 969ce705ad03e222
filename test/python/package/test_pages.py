"""The Python blocks of the README and of the package's pages run in order."""

import os
from pathlib import Path

import pytest
from tool.places import ROOT
from tool.test_manual import blocks, coarse

from .samples import python


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/pytorch.md"])
def test_the_python_of_a_page_runs(page):
    os.symlink(ROOT / "docs", Path("docs"))
    code = "".join(block.text for block in blocks(page, "python") if not block.excuse)
    assert code
    printed = coarse(python(code))
    for block in blocks(page, "text"):
        assert coarse(block.text) in printed
