from types import SimpleNamespace

import pytest
import trio

from tests.support.web_guests import WebRoom


@pytest.fixture
async def web(room, monkeypatch):
    """The clients' own clocks run on virtual time too."""
    clock = SimpleNamespace(monotonic=trio.current_time, time=trio.current_time)
    for module in ("fifteen_client.run", "fifteen.guests.web.guest"):
        monkeypatch.setattr(f"{module}.time", clock)
    return WebRoom(room)
