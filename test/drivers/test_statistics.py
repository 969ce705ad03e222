"""tosa-run with drivers that execute nothing."""

import json

from tool.graphs import ROW_SUMS, matmuls

from . import mesa


def statistics(driver, binary, folder, graph):
    (folder / "graph.mlir").write_text(graph)
    flags = "--statistics", f"--report={folder}/report.json"
    done = mesa.run(driver, binary, folder / "graph.mlir", *flags)
    return mesa.pipelines_in(done.stdout), json.loads(
        (folder / "report.json").read_text()
    )


def test_the_table_and_the_report_agree(binary, tmp_path):
    graph = matmuls((512, 512, 512), (512, 512, 512), element="i8", result="i32")
    table, report = statistics(mesa.COMPILERS["rdna2"], binary, tmp_path, graph)
    assert len(table) == report["pipelines"] < len(report["dispatches"])
    for row, described in zip(table, report["statistics"], strict=True):
        assert row == tuple(described[field] for field in row._fields)
        assert row.registers == described["driver"]["VGPRs"] > 0
    assert "packing = bytes" in table[-1].key


def test_a_device_gets_its_vendors_habits(binary, tmp_path):
    graph = matmuls((512, 512, 512), element="i8", result="i32")
    table, _ = statistics(mesa.COMPILERS["adreno-740"], binary, tmp_path, graph)
    assert "packing = mixed_bytes" in table[-1].key


def test_subgroups_of_one_fixed_size_are_used(binary, tmp_path):
    table, _ = statistics(mesa.POLARIS, binary, tmp_path, ROW_SUMS)
    assert "subgroup = 64" in table[0].key


def test_bf16_takes_the_matrix_units(binary, tmp_path):
    graph = matmuls((1024, 1024, 1024), element="bf16", result="f32")
    table, _ = statistics(mesa.RDNA4, binary, tmp_path, graph)
    assert "unit_m = 16" in table[-1].key
