"""A model as a guest in a process: threads, signals, forks and the terminal."""

import pty
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from numpy.testing import assert_array_equal
from tool.graphs import SQUARES
from tool.test_control import DOUBLE_WHILE
from tosagpu._model import Model

from .samples import DIFFERENCE, Scaling, ones, python


def test_threads_share_models_and_a_device(build, device):
    importer = Scaling([[1, 2]])
    scaling, difference = Model(importer, device), build(DIFFERENCE)

    def work(number):
        x = ones(1 + number % 3) * number
        assert_array_equal(difference(scaling(x), x), x * [0, 1])
        # It ends while others use the device.
        assert Model(Scaling([[1, 2]]), device)(ones(1)).tolist() == [[1, 2]]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(40)))
    assert importer.traced == 3


# The signal comes from a thread of Python's, which runs only if the GIL is free,
# and only once the main thread is in a call of `native`.
INTERRUPT = """
    import linecache, signal, sys, threading, time, tosagpu._native

    def interrupt_in(native):
        def watch():
            while True:
                time.sleep(0.01)
                frame = sys._current_frames()[threading.main_thread().ident]
                line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
                if native in line:
                    return signal.raise_signal(signal.SIGINT)

        sys.setswitchinterval(1000)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=watch, daemon=True).start()
"""


def test_ctrl_c_ends_an_endless_run(device):
    Path("graph.mlir").write_text(DOUBLE_WHILE)
    code = """
    model = tosagpu.compile("graph.mlir", device=sys.argv[1])
    interrupt_in("session.run(")
    try:
        model(True, 1)
    except KeyboardInterrupt:
        print("interrupted", model(False, 3))"""
    assert python(INTERRUPT + code, device) == "interrupted 3.0\n"


def test_ctrl_c_does_not_wait_for_a_compilation(device, cache):
    tensor, count = "tensor<4xf32>", 20_000
    body = [f"%{i + 1} = tosa.tanh %{i} : ({tensor}) -> {tensor}" for i in range(count)]
    lines = f"func.func @main(%0: {tensor}) -> {tensor} {{", *body
    Path("graph.mlir").write_text("\n".join(lines) + f" return %{count} : {tensor} }}")
    code = """
    compile = tosagpu._native.Source.compile

    def interrupted_compile(*arguments):
        signal.raise_signal(signal.SIGINT)
        compile(*arguments)
        print("compiled")

    signal.signal(signal.SIGINT, signal.default_int_handler)
    tosagpu._native.Source.compile = interrupted_compile
    try:
        tosagpu.compile("graph.mlir", device=sys.argv[1])
    except KeyboardInterrupt:
        print("interrupted")"""
    assert python(INTERRUPT + code, device) == "interrupted\ncompiled\n"
    assert not cache.exists()


def test_a_fork_refuses_its_parents_device_and_leaves_it_whole(device):
    Path("graph.mlir").write_text(SQUARES)
    code = """
        import os, sys, warnings, tosagpu
        warnings.simplefilter("ignore")
        model = tosagpu.compile("graph.mlir", device=sys.argv[1])
        if not os.fork():
            try:
                model([1, 2])
            except tosagpu.DeviceError as error:
                del model
                print("spawn" in str(error), flush=True)
            os._exit(0)
        print(os.wait()[1], model([1, 2]))"""
    assert python(code, device) == "True\n0 [1. 4.]\n"


def test_a_process_may_end_while_a_thread_runs_a_model(device):
    Path("graph.mlir").write_text(DOUBLE_WHILE)
    code = """
        import sys, threading, time, tosagpu
        model = tosagpu.compile("graph.mlir", device=sys.argv[1])
        threading.Thread(target=model, args=(True, 1), daemon=True).start()
        time.sleep(0.3)"""
    python(code, device)


def test_the_import_brings_only_numpy():
    code = """
        import sys
        before = set(sys.modules)
        from tosagpu import compile
        new = {name.split(".")[0] for name in set(sys.modules) - before}
        print(*sorted(new - sys.stdlib_module_names))"""
    assert python(code) == "numpy tosagpu\n"


class Slow(Scaling):
    def trace(self, args, kwargs):
        time.sleep(1)
        return super().trace(args, kwargs)


def test_long_work_shows_on_a_terminal_and_is_cleared(device, monkeypatch):
    reader, writer = pty.openpty()
    with open(reader, "rb", 0) as screen, open(writer, "w") as terminal:
        monkeypatch.setattr(sys, "stderr", terminal)
        Model(Slow([[1, 2]]), device, "net")(ones(1))
        print("end", file=terminal, flush=True)
        shown = b""
        while b"end" not in shown:
            shown += screen.read(4096)
    assert b" s, tracing: net" in shown
    assert shown.endswith(b"\r\x1b[Kend\r\n")


def test_long_work_shows_nowhere_else(device, capfd):
    Model(Slow([[1, 2]]), device)(ones(1))
    assert capfd.readouterr() == ("", "")
