import zlib

import numpy as np
import pytest

from .runner import Device

TARGETS = ("default", "baseline")


_PASSED = pytest.StashKey()


def pytest_addoption(parser):
    parser.addoption(
        "--target",
        action="append",
        help="run only for this target: default (all that the device offers), baseline",
    )
    parser.addoption(
        "--no-validation",
        action="store_true",
        help="run without the Khronos validation layer, on a machine that lacks it",
    )


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        metafunc.parametrize("target", metafunc.config.getoption("target") or TARGETS)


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
def device(request, binary, target, tmp_path):
    command = [str(binary)]
    if target != "default":
        command.append(f"--target={target}")
    if not request.config.getoption("no_validation"):
        command.append("--validate")
    device = Device(command, tmp_path)
    yield device
    # The files come to gigabytes, so only those of failures stay.
    if request.node.stash.get(_PASSED, False):
        device.remove_files()


@pytest.fixture
def rng(request):
    """Seeded by the name of the test function, so every target sees the same data."""
    return np.random.default_rng(zlib.crc32(request.node.originalname.encode()))
