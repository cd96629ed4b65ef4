import inspect
import tempfile

import pytest
import trio
import trio.testing
from hypothesis import configuration, settings

from tests.support.processes import Computer
from tests.support.room import Room

_hypothesis_home = tempfile.TemporaryDirectory()
configuration.set_hypothesis_home_dir(_hypothesis_home.name)
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def run_on_virtual_time(test, clock, instruments):
    return trio.run(test, clock=trio.testing.MockClock(autojump_threshold=0))


async def run_at_once(work, *args, **options):
    """In place of a thread, which virtual time would race ahead of."""
    await trio.lowlevel.checkpoint()
    return work(*args)


def pytest_collection_modifyitems(items):
    """pytest-trio looks for a clock only in a test's own arguments, so `room` cannot bring one."""
    for item in items:
        if inspect.iscoroutinefunction(item.obj):
            run = run_on_virtual_time if "room" in item.fixturenames else trio.run
            item.add_marker(pytest.mark.trio(run=run))


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test touches the user's files, or announces anything on a real network."""
    monkeypatch.setenv("FIFTEEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FIFTEEN_NO_DISCOVERY", "1")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # or a host would ask the real system
    monkeypatch.delenv("FIFTEEN_PASSWORD", raising=False)
    monkeypatch.setenv("FIFTEEN_LANGUAGE", "")  # set, so that a choice in a menu is undone
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
async def room(nursery, monkeypatch):
    """A host in this process, on virtual time."""
    monkeypatch.setattr("fifteen_server.host_clock.GAP_SECONDS", float("inf"))
    monkeypatch.setattr(trio.to_thread, "run_sync", run_at_once)
    monkeypatch.setattr("fifteen_server.storage.journal._in_thread", run_at_once)
    return Room(nursery)


@pytest.fixture
def computer(tmp_path):
    """Runs the real command, and ends whatever it started."""
    with Computer(tmp_path / "computer") as machine:
        yield machine
