"""What is past a limit is refused cheaply, and faults of the system end cleanly."""

import fcntl
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from .graphs import SUM_AND_DIFFERENCE, identity
from .places import VERSION_1

MIB = 1 << 20
DEEP = 100_000

limits_memory = pytest.mark.uninstrumented("ASan needs more address space")


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


def function(body, results=(), kind="!t"):
    types = ", ".join([kind] * len(results))
    end = f"return {', '.join(results)} : {types}" if results else "return"
    return f"func.func @main() -> ({types}) {{\n{body}\n{end}\n}}"


def splat(name, value=1):
    return f'{name} = "tosa.const"() {{values = dense<{value}> : !t}} : () -> !t\n'


def nested_branches(depth):
    inner = "%y = tosa.abs %x : (!t) -> !t\ntosa.yield %y : !t"
    for level in range(depth):
        end = "tosa.yield" if level + 1 < depth else "return"
        inner = (
            f"%y{level} = tosa.cond_if %c : tensor<i1> -> !t {{\n{inner}\n}} else {{\n"
            f"tosa.yield %x : !t }}\n{end} %y{level} : !t"
        )
    header = "!t = tensor<f32>\nfunc.func @main(%c: tensor<i1>, %x: !t) -> !t"
    return f"{header} {{\n{inner}\n}}"


def doubling_calls(levels):
    lines = ["!t = tensor<f32>"]
    body = "%z = tosa.abs %x : (!t) -> !t"
    for level in range(levels):
        name = f"private @f{level}" if level + 1 < levels else "@main"
        lines.append(f"func.func {name}(%x: !t) -> !t {{\n{body}\nreturn %z : !t }}")
        body = f"%y = call @f{level}(%x) : (!t) -> !t\n"
        body += f"%z = call @f{level}(%y) : (!t) -> !t"
    return "\n".join(lines)


def doubling_aliases(levels):
    lines = [f"!t{i + 1} = tuple<!t{i}, !t{i}>\n" for i in range(levels)]
    return f"!t0 = f32\n{''.join(lines)}func.func @main(%x: !t{levels}) {{ return }}"


def many_splats(count):
    names = [f"%c{index}" for index in range(count)]
    body = "".join(splat(name, index) for index, name in enumerate(names))
    return "!t = tensor<250000000xi32>\n" + function(body, names)


TOO_MUCH = {
    "rank": (lambda: identity("1x" * 65 + "f32"), "limit of rank 64"),
    "tensor": (
        lambda: "!t = tensor<1000000x1000000xi8>\n" + function(splat("%c"), ["%c"]),
        "smaller than 2 GiB",
    ),
    "program": (lambda: many_splats(1000), "past the limit of 549755813888"),
    "operations": (
        lambda: function("%y = tosa.abs %x : (!t) -> !t\n" * (MIB + 1)),
        f"graph.mlir:{MIB + 2}:1: error: the graph passes the limit of {MIB}",
    ),
    "inlining": (lambda: doubling_calls(40), f"past {MIB} operations"),
    "results": (lambda: function("tosa.abs %x#2000000000"), f"limit of {MIB} results"),
    "branches": (lambda: nested_branches(65), "limit of 64 levels"),
    "modules": (lambda: "module {" * DEEP + "}" * DEEP, "limit of 1024"),
    "elements": (lambda: "#a = dense<" + "[" * DEEP, "limit of 1024"),
    "types": (lambda: "!t = " + "tuple<() -> " * DEEP, "limit of 1024"),
    "signs": (lambda: "#a = affine_map<() -> (" + "-" * DEEP, "limit of 4096"),
    "sums": (lambda: "#a = affine_set<(d) : (" + "d + " * DEEP, "limit of 4096"),
    "doubling": (lambda: doubling_aliases(50), f"limit of {MIB} others"),
    "mxint8": (
        lambda: (
            "!t = tensor<1000000000x!tosa.mxint8>\n"
            + function("".join(splat(f"%c{i}", '"0x40"') for i in range(1000)))
        ),
        "splats of mxint8",
    ),
    "aliases": (
        lambda: "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(DEEP)),
        "limit of 1024",
    ),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_too_much_is_refused_in_little_memory(compile, case):
    make, message = TOO_MUCH[case]
    tight = limited(resource.RLIMIT_DATA, 64 * MIB)
    if os.environ.get("TOSAGPU_SANITIZERS"):
        tight = {}
    errors = compile(make(), "-o", "p.tgp", status=3, **tight).stderr
    assert message in errors
    # Several of these graphs are one very long line.
    assert len(errors) < 1000


def test_the_deepest_nest_runs(run):
    done = run(nested_branches(64), "--input=i1=1", "--input=f32=-3")
    assert done.stdout == "result[0]: f32=3\n"


def test_brackets_in_strings_and_comments_do_not_count(compile):
    noise = "[<{(" * 1000
    graph = f'// {noise}\n#a = "\\"{noise}\\\\"\n#b = "{noise}"\n{identity("f32")}'
    compile(graph, "-o", "p.tgp")


def test_each_affine_map_is_measured_alone(compile):
    maps = [f"#m{i} = affine_map<(d) -> (-d + {i})>\n" for i in range(1000)]
    compile("".join(maps) + identity("f32"), "-o", "p.tgp")


def test_deep_bytecode_is_refused(binary, compile):
    Path("deep.mlir").write_text(nested_branches(65))
    convert = "deep.mlir", "--emit-bytecode", "-o", "deep.mlirbc"
    subprocess.run([binary.with_name("tosagpu-opt"), *convert], check=True)
    errors = compile(None, "deep.mlirbc", "-o", "p.tgp", status=3).stderr
    assert "limit of 64 levels" in errors


def test_bytecode_with_a_wild_size_is_refused(compile):
    # The magic number, version 6 and no producer, then the sections that are
    # required. The first says that there are 2^56 strings.
    count = b"\0" + (1 << 56).to_bytes(8, "little")
    sections = bytes([0, 2 * len(count) + 1]) + count + b"\1\1\2\1\3\1\4\1\10\1"
    Path("wild.mlirbc").write_bytes(b"ML\xefR\x0d\0" + sections)
    errors = compile(None, "wild.mlirbc", "-o", "p.tgp", status=2).stderr
    assert "not valid MLIR bytecode" in errors


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        pytest.param(b"\1\3\7\1\1", b"\1\3\5\1\1", id="an array holds itself"),
        pytest.param(b"\3\x15\x0d", b"\3\x15\x09", id="too few attributes"),
        pytest.param(b"\3\x15\x0d", b"\3\x15\x03", id="only one attribute"),
    ],
)
def test_bytecode_that_defeats_its_reader_is_refused(binary, compile, sound, damaged):
    Path("c.mlir").write_text("module attributes {a.b = [[]]} {}")
    convert = binary.with_name("tosagpu-opt"), "c.mlir", "--emit-bytecode"
    bytecode = subprocess.check_output(convert)
    assert bytecode.count(sound) == 1
    Path("c.mlirbc").write_bytes(bytecode.replace(sound, damaged))
    errors = compile(None, "c.mlirbc", "-o", "p.tgp", status=2).stderr
    assert errors.endswith("error: c.mlirbc: this is not valid MLIR bytecode\n")


@limits_memory
def test_results_that_the_host_cannot_hold_are_refused(run):
    graph = "!t = tensor<2000000000xi8>\n" + function(splat("%c"), ["%c"] * 10_000)
    errors = run(graph, status=3, **limited(resource.RLIMIT_DATA, 64 * MIB)).stderr
    assert "take 20000000000000 bytes, but the host has" in errors


def peak_bytes(*command, status):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        errors = process.stderr.read()
        _, end, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(end) == status, errors
    return usage.ru_maxrss * 1024, errors


@pytest.mark.parametrize("value", ["random", "200000000xf32=1"])
@pytest.mark.parametrize("flags", [[], ["--target=baseline"]], ids=["own", "baseline"])
def test_no_input_is_made_for_a_graph_past_a_limit(binary, run, flags, value):
    """Each tensor is within every limit, but the arena is not."""
    device = json.loads(run(None, "--list-devices").stdout)[0]
    if not flags and device["max_allocation_bytes"] > 2_400_000_000:
        pytest.skip("this device can allocate the arena")
    names = "%a", "%b", "%c"
    body = "".join(
        f"{name} = tosa.{op} %x : (!t) -> !t\n"
        for name, op in zip(names, ["abs", "ceil", "floor"], strict=True)
    )
    graph = function(body, names).replace("@main()", "@main(%x: !t)")
    Path("graph.mlir").write_text("!t = tensor<200000000xf32>\n" + graph)
    values = [f"--input={value}", *["--expected_output=200000000xf32=0"] * 3]
    peak, errors = peak_bytes(binary, "graph.mlir", *flags, *values, status=3)
    assert "in one allocation" in errors
    assert peak < 800_000_000


@pytest.fixture
def old(run):
    """An earlier output, which must stay as it is, with no other file beside it."""
    path = Path("out/old")
    path.parent.mkdir()
    path.write_text("old")
    yield path
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "old"


@limits_memory
def test_the_host_runs_out_of_memory(run, compile, old):
    tight = limited(resource.RLIMIT_DATA, 32 * MIB)
    np.lib.format.open_memmap("wide.npy", "w+", np.float32, (50_000_000,))
    flags = "--input=@wide.npy", f"--output=@{old}"
    errors = run(identity("50000000xf16"), *flags, status=4, **tight).stderr
    assert "memory" in errors
    many = f"#a = dense<[{'1,' * 4_000_000}1]> : tensor<4000001xi8>"
    errors = compile(many, "-o", old, status=4, **tight).stderr
    assert errors == "error: the host is out of memory\n"


def test_a_file_outgrows_the_space_for_it(compile, old):
    tight = limited(resource.RLIMIT_FSIZE, 1000)
    errors = compile(SUM_AND_DIFFERENCE, "-o", old, status=4, **tight).stderr
    assert f"cannot write {old}: File too large" in errors


def test_the_reader_of_a_pipe_goes_away(run, old):
    reader, writer = os.pipe()
    os.close(reader)
    flags = *["--input=random"] * 2, f"--output=@{old}", "--output=-"
    errors = run(SUM_AND_DIFFERENCE, *flags, status=4, stdout=writer).stderr
    os.close(writer)
    assert "cannot write standard output: Broken pipe" in errors


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("value", "status"), [("f32=1", 0), ("f32=x", 2)])
def test_lost_messages_change_no_exit_code(binary, run, redirection, value, status):
    Path("graph.mlir").write_text(identity("f32"))
    script = f'"$0" graph.mlir --input={value} {redirection}'
    assert subprocess.run(["sh", "-c", script, binary]).returncode == status


def start(*command):
    """A shell's background job would inherit an ignored SIGINT."""
    return subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_ctrl_c_ends_a_long_loop(binary, old):
    flags = "--input=1xi32=2000000000", "--input=random", f"--output=@{old}"
    with start(binary, VERSION_1 / "program.tgp", *flags, "--output=-") as process:
        assert process.stderr.readline().startswith(b"device")
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == -signal.SIGINT


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_removes_half_finished_files(binary, old, stop):
    Path("graph.mlir").write_text(SUM_AND_DIFFERENCE.replace("2x2", "300x300"))
    flags = *["--input=random"] * 2, f"--output=@{old}", "--output=-"
    with start(binary, "graph.mlir", *flags) as process:
        # The tool then waits for room in the pipe, with its file under another name.
        assert fcntl.fcntl(process.stdout, fcntl.F_GETPIPE_SZ) < 300 * 300 * 4
        process.stdout.read(1)
        assert len(list(old.parent.iterdir())) == 2
        process.send_signal(stop)
        assert process.wait(timeout=60) == -stop


def test_processes_share_a_cache(binary, run):
    env = os.environ | {"TOSAGPU_CACHE_DIR": "cache"}
    processes = []
    for length in range(1, 5):
        graph = Path(f"{length}.mlir")
        graph.write_text(SUM_AND_DIFFERENCE.replace("2x2", str(length)))
        inputs = [f"--input={length}xf32=2"] * 2
        command = binary, graph, *inputs, f"--output=@{length}.npy", "--output=-"
        processes.append(subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL))
    for length, process in enumerate(processes, 1):
        assert process.wait(timeout=120) == 0
        np.testing.assert_array_equal(np.load(f"{length}.npy"), [4] * length)
    assert len(list(Path("cache").glob("vulkan-*"))) == 1
    assert {file.suffix for file in Path("cache").iterdir()} == {".cache"}
