from types import SimpleNamespace

import pytest
import trio


@pytest.fixture(autouse=True)
def screen_on_virtual_time(request, monkeypatch):
    if "room" in request.fixturenames:
        virtual = SimpleNamespace(monotonic=lambda: trio.current_time() + 1000)
        monkeypatch.setattr("fifteen_client.ui.situation.time", virtual)
