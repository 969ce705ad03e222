"""The tests of the Python package. `tools/dev python -m pytest` installs it first."""

import pytest


@pytest.fixture(scope="session")
def device(request):
    return request.config.getoption("device")


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """An empty cache for each test, so that none passes on an earlier run's work."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("TOSAGPU_CACHE_DIR", str(folder))
    return folder / "programs"
