import pytest

from gambeson.plugins import registry


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_games", {})
    monkeypatch.setattr(registry, "plugin_files", [])
