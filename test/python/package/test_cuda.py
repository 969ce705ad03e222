"""Tensors in CUDA's memory. Only with --device=cuda do kernels run."""

import ctypes
import os
from pathlib import Path

import pytest
import torch
from tool.graphs import identity
from tosagpu import _calls, _native

from .samples import DIFFERENCE, TOTAL, python


def on_a_mock_card(binary, code):
    mock = f"{binary.parents[1]}/test/mock-cuda:{os.environ.get('LD_LIBRARY_PATH', '')}"
    return python(code, env=os.environ | {"LD_LIBRARY_PATH": mock})


def test_dlpack_stays_on_a_mock_card(binary):
    """The mock's memory is the host's, and an identity needs only its copies."""
    Path("graph.mlir").write_text(identity("?xbf16"))
    code = """
        import ctypes, gc, tosagpu
        from tosagpu import _native

        model = tosagpu.compile("graph.mlir", device="cuda")
        memory = _native.Session(_native.open_device("cuda")).allocate(6)
        ctypes.memmove(memory.address, b"abcdef", 6)
        result = model(_native.lend_cuda(memory, [3], (4, 16), 0))
        del model
        gc.collect()
        seen = _native.Borrowed(result.__dlpack__())
        print(result.__dlpack_device__(), seen.shape, seen.dtype)
        print(ctypes.string_at(seen.address, 6), seen.address != memory.address)"""
    printed = on_a_mock_card(binary, code)
    assert printed == "(2, 0) [3] (4, 16)\nb'abcdef' True\n"


def test_a_readback_holds_a_variable_as_it_was_on_a_mock_card(binary):
    Path("graph.mlir").write_text(TOTAL)
    code = """
        import numpy as np, tosagpu

        model = tosagpu.compile("graph.mlir", np.ones(1, "f4"), device="cuda")
        session = model._session
        readback, seen = session.make_readback("total"), np.empty(1, "f4")
        session.start_read(readback)
        session.write("total", np.float32([3]))
        for _ in range(2):
            session.finish_read(readback, seen)
            print(seen)
            session.start_read(readback)"""
    assert on_a_mock_card(binary, code) == "[10.]\n[3.]\n"


@pytest.mark.parametrize(("current", "expected"), [(0, 1), (0x1230, 0x1230)])
def test_what_pytorchs_tensors_are_queued_as(build, monkeypatch, current, expected):
    """With the host's tensors, and a session that copies its first argument."""
    queued = []

    class Session:
        def queue(self, function, arguments, results, stream):
            queued.append((arguments, stream))
            ctypes.memmove(results[0], arguments[0], 16)

    x = torch.arange(5.0)[1:].view(2, 2)
    aligned = x.clone()
    build(DIFFERENCE, (x, x)).save("model.tgp")
    [program] = _native.read_file("model.tgp", None)
    function = _calls.Function(Session(), 0, program)
    streams = {3: current}.get
    monkeypatch.setattr(torch._C, "_cuda_getCurrentRawStream", streams, raising=False)

    for given, strays in (aligned, []), (x, []), (aligned.T, []), (x.double(), [0]):
        call = _calls.on_torchs_stream(function, aligned, strays, 3)
        assert call([given, aligned])[0].tolist() == given.tolist()
        (first, second), stream = queued.pop()
        assert (first % 16, second, stream) == (0, aligned.data_ptr(), expected)
        assert (first == given.data_ptr()) == (given is aligned)


@pytest.fixture
def card(device):
    if not device.startswith("cuda"):
        pytest.skip("it needs an NVIDIA card, and --device=cuda")
    return device


@pytest.mark.parametrize("element", ["f32", "bf16"])
def test_pytorchs_tensors_stay_on_the_card(card, build, element):
    model = build(DIFFERENCE.replace("f32", element))
    dtype = {"f32": torch.float32, "bf16": torch.bfloat16}[element]
    pool = torch.randn(999, device=card, dtype=dtype)
    a, b = pool[:64].view(32, 2), pool[64:128].view(32, 2)
    unaligned, transposed = pool[1:65].view(32, 2), pool[:64].view(2, 32).T
    for x, y in (a, b), (a, a), (unaligned, transposed), (a, b.cpu()), (a[:0], b[:0]):
        result = model(x, y)
        assert result.device == a.device
        assert torch.equal(result, x - y.to(card))


def test_a_call_is_queued_on_the_current_stream(card, build):
    model = build(DIFFERENCE)
    x, zeros = torch.zeros(2, 64, 2, device=card)
    model(x, zeros)
    for value, stream in enumerate([torch.cuda.Stream(), torch.cuda.default_stream()]):
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            torch.cuda._sleep(10**9)
            result = model(x.fill_(value + 1), zeros)
            assert not stream.query()
            assert (result == value + 1).all()


def test_calls_keep_their_order_across_streams(card, build):
    model = build(TOTAL)
    x = torch.ones(4, device=card)
    model(x)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**9)
        first = model(x)
    second, third = model(x), model([1])
    torch.cuda.synchronize()
    assert [first.item(), second.item(), third.item()] == [18, 22, 23]


@pytest.mark.parametrize("library", ["cupy", "jax.numpy"])
def test_other_libraries_tensors_stay_on_the_card(card, build, library, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    xp = pytest.importorskip(library)
    model = build(DIFFERENCE)
    a = xp.arange(8, dtype=xp.float32).reshape(4, 2)
    for b in a * a, (a * a)[::-1]:
        result = model(a, b)
        assert type(result) is type(a)
        assert result.__dlpack_device__() == a.__dlpack_device__()
        assert result.tolist() == (a - b).tolist()
