import pytest

from fifteen_bots import duel


@pytest.fixture
def hasty(monkeypatch):
    """An expert that barely solves, for tests that do not care how well it plays."""
    monkeypatch.setattr(duel, "ROUNDS", 4)
    monkeypatch.setattr(duel, "ROUGH_ROUNDS", 2)
