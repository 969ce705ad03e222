"""One loaded model, run as an application would."""

import ctypes

import numpy as np
import pytest

from .library import Library
from .places import DIGITS


class MallocInfo(ctypes.Structure):
    _fields_ = (("counts", ctypes.c_size_t * 10),)


def allocated_bytes():
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    mapped, in_use = (mallinfo().counts[i] for i in (4, 7))
    return mapped + in_use


@pytest.mark.uninstrumented("Python cannot load an instrumented library")
def test_ten_thousand_runs_give_the_same_bits_in_flat_memory(build, compile):
    compile(None, DIGITS / "digits.mlir", "-o", "p.tgp")
    images = np.load(DIGITS / "images.npy")
    rolled = [np.roll(images, shift, axis=0) for shift in range(10)]
    api = Library(build)
    device = api.make("DeviceOpen", None)
    program = api.make("ProgramLoad", device, b"p.tgp")
    sizes = images.nbytes, 40, 40
    x, *results = (api.make("BufferCreate", device, size) for size in sizes)

    def read_digits(shift):
        """The images take turns, so that a stale result would show."""
        api.call("BufferWrite", x, 0, rolled[shift], images.nbytes)
        api.run(program, [x], results)
        bits = np.empty((2, 10), np.int32)
        for buffer, row in zip(results, bits, strict=True):
            api.call("BufferRead", buffer, 0, row, row.nbytes)
        return bits

    first = [read_digits(shift) for shift in range(10)]
    for shift, (digits, _) in enumerate(first):
        np.testing.assert_array_equal(digits, np.roll(np.arange(10), shift))
    before = allocated_bytes()
    for run in range(10_000):
        assert (read_digits(run % 10) == first[run % 10]).all(), run
    # The smallest allocation in each run would come to 320,000 bytes.
    assert allocated_bytes() < before + 200_000

    for buffer in x, *results:
        api.call("BufferFree", buffer)
    api.call("ProgramFree", program)
    api.call("DeviceFree", device)
