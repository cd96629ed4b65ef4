import pytest
from hypothesis import settings

from tests.support.processes import Computer
from tests.support.room import Room

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test touches the user's files, or announces anything on a real network."""
    monkeypatch.setenv("FIFTEEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FIFTEEN_NO_DISCOVERY", "1")
    monkeypatch.delenv("FIFTEEN_PASSWORD", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
async def room(nursery, autojump_clock, monkeypatch):
    """A host in this process, on virtual time."""
    monkeypatch.setattr("fifteen_server.host._SLEPT_SECONDS", float("inf"))
    return Room(nursery)


@pytest.fixture
def computer(tmp_path):
    """Runs the real command, and ends whatever it started."""
    with Computer(tmp_path / "computer") as machine:
        yield machine
