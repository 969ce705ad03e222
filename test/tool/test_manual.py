"""The manual's commands, links and generated pages.

A page's `sh` blocks run in order, in a copy of the checkout with the tools installed.
Each line of an `output` block must be printed. A block that cannot run here follows a
line `<!-- Not run by the tests: REASON -->`.
"""

import re
import runpy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from .graphs import SQUARES
from .places import ROOT, copy_sources
from .processes import output_of

PAGES = [
    str(path.relative_to(ROOT))
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
]
FENCE = re.compile(
    r"(?:^<!-- Not run by the tests: ([^\n]+) -->\n)?^```(\w*)\n(.*?)^```", re.M | re.S
)

# The real one would build and test again, from within its own test.
TOOLS_DEV = """#!/bin/sh
command=$1
shift
case $command in
run) exec tosa-run "$@" ;;
exec) exec "$@" ;;
build | test) ;;
*) exit 2 ;;
esac
"""


@dataclass
class Block:
    excuse: str
    language: str
    text: str


def blocks(page, language=None):
    found = [Block(*parts) for parts in FENCE.findall((ROOT / page).read_text())]
    return [block for block in found if language in (None, block.language)]


def script_of(page):
    return "".join(block.text for block in blocks(page, "sh") if not block.excuse)


def coarse(text):
    """Devices differ in the last digits."""
    return re.sub(r"(\.\d{3})\d+", r"\1", text)


@pytest.mark.uninstrumented("the commands link and load the libraries as shipped")
@pytest.mark.parametrize("page", [page for page in PAGES if script_of(page)])
def test_the_commands_of_a_page_run(installed, build, page):
    copy_sources(Path())
    Path("tools/dev").write_text(TOOLS_DEV)
    Path("build").symlink_to(build)
    Path("model.mlir").write_text(SQUARES)
    np.save("x.npy", np.float32([1, 2]))

    printed = coarse(output_of("bash", "-e", "-o", "pipefail", "-c", script_of(page)))
    for block in blocks(page, "output"):
        for line in block.text.splitlines():
            assert coarse(line).removesuffix("...") in printed


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, id=f"{page}-{index}")
        for page in PAGES
        for index, block in enumerate(blocks(page))
        if block.excuse
    ],
)
def test_other_commands_are_well_formed(block):
    if block.language == "python":
        compile(block.text, "block", "exec")
    else:
        output_of("bash", "-n", input=block.text)
    for path in re.findall(r"\b(?:docs|test|tools)/[\w./-]+", block.text):
        assert (ROOT / path).exists()
    pytest.skip(f"not run: {block.excuse}")


@pytest.mark.parametrize("page", PAGES)
def test_no_command_hides_in_a_plain_block(page):
    for block in blocks(page, ""):
        assert not re.search(r"^(tosa-|tosagpu-opt|tools/|python)", block.text, re.M)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    source = ROOT / page
    text = FENCE.sub("", source.read_text())
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = source.parent / file if file else source
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    listed = set(re.findall(r"^\| \[.*?\]\((.*?)\)", readme, re.M))
    assert listed == {page for page in PAGES if page.count("/") == 1}


def test_the_generated_pages_are_current():
    for path, text in runpy.run_path(ROOT / "tools/scripts/reference.py")[
        "pages"
    ]().items():
        assert path.read_text() == text, "run tools/dev docs"
