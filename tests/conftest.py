import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

# No test may read the user's own gear or touch their fights.
_home = tempfile.TemporaryDirectory()
os.environ["GAMBESON_HOME"] = _home.name

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_itemcollected(item):
    """A real browser can stall on a busy machine, so its tests get a second try, which the summary counts."""
    if {"browser", "other_browser"} & set(getattr(item, "fixturenames", ())):
        item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty config and data folder of the test's own."""
    monkeypatch.setenv("GAMBESON_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
