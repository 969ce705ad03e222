"""Wrong, missing and stale results must never count as passed."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import summary
import support_table
from execute import execute
from judge import Outcome, judge
from manifest import Execution, Manifest, result_files
from provenance import UnknownCommitError, commit_of
from rows import ROWS
from suite import Suite

OPERATORS = ["FFT2D", "INTDIV"]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    Suite().generate(folder, OPERATORS, jobs=1)
    return folder


def outcomes(cases, results, operator, spoil, stamp=None):
    """Judges the reference's own results, rounded to their type and then spoilt."""
    manifest = Manifest.load(cases / operator)
    (results / operator).mkdir()
    for case in manifest.cases:
        source = cases / operator / case.name
        references = json.loads((source / "desc.json").read_text())["ofm_file"]
        paths = result_files(results / operator, case)
        for reference, path in zip(references, paths, strict=True):
            exact = np.load(source / reference)
            with np.errstate(all="ignore"):
                rounded = exact.astype(np.float32) if operator == "FFT2D" else exact
                np.save(path, spoil(rounded))
        Execution(stamp or manifest.stamp, 0).save(results / operator, case)
    return {verdict.outcome for verdict in judge(cases, results, [operator], jobs=1)}


def flip_last(array):
    array.flat[-1] ^= 1
    return array


@pytest.mark.parametrize("operator", OPERATORS)
def test_right_results_pass(cases, tmp_path, operator):
    assert outcomes(cases, tmp_path, operator, np.copy) == {Outcome.PASSED}


@pytest.mark.parametrize(
    "spoil", [flip_last, lambda x: x[None], lambda x: x.view(np.float32)]
)
def test_wrong_integers_fail(cases, tmp_path, spoil):
    assert outcomes(cases, tmp_path, "INTDIV", spoil) == {Outcome.FAILED}


def test_dot_products_of_half_precision_fail(cases, tmp_path):
    def truncate(array):
        return (array.view(np.int32) & ~0x1FFF).view(np.float32)

    assert Outcome.FAILED in outcomes(cases, tmp_path, "FFT2D", truncate)


def test_results_of_other_cases_do_not_count(cases, tmp_path):
    assert outcomes(cases, tmp_path, "INTDIV", np.copy, "old") == {Outcome.NOT_RUN}


@pytest.mark.parametrize("program", ["true", "false"])
def test_a_program_that_writes_nothing_fails(cases, tmp_path, program):
    outcomes(cases, tmp_path, "INTDIV", np.copy)
    execute([shutil.which(program)], cases, tmp_path, ["INTDIV"], jobs=1)
    verdicts = judge(cases, tmp_path, ["INTDIV"], jobs=1)
    assert {verdict.outcome for verdict in verdicts} == {Outcome.FAILED}


def test_a_row_without_cases_does_not_pass():
    rows = summary.by_row(Suite(), list(ROWS), [])
    assert len(rows) == 389
    assert {*map(summary.outcome, rows.values())} == {Outcome.UNJUDGED}


def test_dot_products_come_with_all_six_data_sets(cases):
    names = [case.name for case in Manifest.load(cases / "FFT2D").cases]
    graphs = [name.removesuffix("_s0") for name in names if name.endswith("_s0")]
    assert graphs
    assert {f"{graph}_s{s}" for graph in graphs for s in range(6)} <= set(names)


def test_the_table_names_rows_that_did_not_pass():
    rows = {"MUL i32": "passed: 4/4", "MUL f32": "failed: 3/4"}
    page = support_table.page({"baseline": {"rows": rows}})
    line = next(line for line in page.splitlines() if line.startswith("| MUL "))
    assert "| not run | 1/6 (7/8);" in line
    assert "`f32` failed" in line
    assert "`f16` not run" in line


def test_a_record_carries_the_commit_of_its_run(binary, cases, tmp_path, monkeypatch):
    monkeypatch.setattr(support_table, "_RECORDS", tmp_path / "records")
    monkeypatch.setattr(support_table, "_PAGE", tmp_path / "page.md")

    def record(commit):
        command = [str(binary), "--target=baseline"]
        execute(command, cases, tmp_path, ["INTDIV"], jobs=1, commit=commit)
        verdicts = judge(cases, tmp_path, ["INTDIV"], jobs=1)
        support_table.record("baseline", summary.by_row(Suite(), ["INTDIV"], verdicts))

    with pytest.raises(ValueError, match="one known commit"):
        record("")
    record("0123456789")
    facts = json.loads((tmp_path / "records/baseline.json").read_text())
    assert facts["commit"] == "0123456789"
    assert "| `0123456` |" in (tmp_path / "page.md").read_text()


def test_the_page_shows_the_records_and_each_has_a_commit():
    paths = support_table._RECORDS.iterdir()
    records = {path.stem: json.loads(path.read_text()) for path in paths}
    assert all(facts["commit"] for facts in records.values())
    assert support_table._PAGE.read_text() == support_table.page(records)


def test_only_a_current_build_of_a_clean_checkout_has_a_commit(tmp_path):
    def shell(script):
        return subprocess.check_output(script, shell=True, cwd=tmp_path, text=True)

    def refused(reason, binary=tmp_path / "build/bin/tosa-run"):
        with pytest.raises(UnknownCommitError, match=reason):
            commit_of(binary, tmp_path)

    record = "tools/scripts/conformance/records/gpu.json"
    shell(f"mkdir -p lib build $(dirname {record}) && touch lib/a {record}")
    (tmp_path / "build/build.ninja").write_text(
        "rule cp\n command = cp $in $out\nbuild bin/tosa-run: cp ../lib/a\n"
        "build tosa-run: phony bin/tosa-run\n"
    )
    shell("git init -q && git add lib tools")
    shell("git -c user.name=a -c user.email=a@example.com commit -qm a --no-gpg-sign")
    refused("older than its sources")
    shell(f"ninja -C build && echo new > {record}")
    found = commit_of(tmp_path / "build/bin/tosa-run", tmp_path)
    assert found == shell("git rev-parse HEAD").strip()
    refused("not this checkout's build", tmp_path / "tosa-run")
    shell("echo new > lib/a && ninja -C build")
    refused("uncommitted changes")
