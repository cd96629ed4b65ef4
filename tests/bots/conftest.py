import pytest

from fifteen_bots import heads_up


@pytest.fixture
def hasty(monkeypatch):
    """An expert that barely solves, for tests that do not care how well it plays."""
    monkeypatch.setattr(heads_up, "ITERATIONS", 4)
    monkeypatch.setattr(heads_up, "ROUGH_ITERATIONS", 2)
