import zlib

import numpy as np
import pytest

from .runner import Device

_PASSED = pytest.StashKey()


def pytest_make_parametrize_id(val):
    return val.name if isinstance(val, np.dtype) else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    # Overflows and NaNs are what many tests are about.
    with np.errstate(all="ignore"):
        result = yield
    item.stash[_PASSED] = True
    return result


@pytest.fixture
def device(request, tosa_run, tmp_path):
    device = Device(tosa_run, tmp_path)
    yield device
    # The files come to gigabytes, so only those of failures stay.
    if request.node.stash.get(_PASSED, False):
        device.remove_files()


@pytest.fixture
def rng(request):
    """Seeded by the name of the test function, so every target sees the same data."""
    return np.random.default_rng(zlib.crc32(request.node.originalname.encode()))
