"""tools/NAME is a link to tools/scripts/NAME, for commands and for imports."""

import os
import sys

import pytest

from .places import ROOT
from .processes import output_of

TOOLS = ROOT / "tools"


@pytest.mark.parametrize("name", ["benchmark", "conformance", "export", "setup"])
def test_a_link_is_relative_and_leads_to_the_scripts(name):
    assert os.readlink(TOOLS / name) == f"scripts/{name}"
    assert (TOOLS / name).is_dir()


@pytest.mark.parametrize("folder", [TOOLS, TOOLS / "scripts"], ids=["link", "real"])
class TestEitherPath:
    def test_a_script_runs(self, folder):
        script = folder / "conformance/conformance.py"
        assert "--operators" in output_of(sys.executable, script, "--help")

    @pytest.mark.parametrize(
        ("name", "module", "variable", "expected"),
        [
            ("benchmark", "lowering", "BUILT", "build/bin/tosa-compile"),
            ("conformance", "oracle", "PYTHON", ".deps/oracle/bin/python"),
            ("conformance", "support_table", "_PAGE", "docs/operators.md"),
        ],
    )
    def test_an_import_finds_the_checkout(
        self, monkeypatch, folder, name, module, variable, expected
    ):
        monkeypatch.setenv("PYTHONPATH", str(folder / name))
        code = f"import {module}; print({module}.{variable})"
        printed = output_of(sys.executable, "-c", code)
        assert printed.strip() == str(ROOT.resolve() / expected)

    def test_an_exporters_module_is_imported(self, monkeypatch, folder):
        monkeypatch.setenv("PYTHONPATH", str(folder / "export"))
        output_of(sys.executable, "-c", "import tensor_files")
