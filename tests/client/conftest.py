import time
from types import SimpleNamespace

import pytest
import trio


@pytest.fixture(autouse=True)
def client_on_virtual_time(request, monkeypatch):
    if "room" in request.fixturenames:
        began = time.time()
        virtual = SimpleNamespace(
            monotonic=lambda: trio.current_time() + 1000, time=lambda: began + trio.current_time()
        )
        monkeypatch.setattr("fifteen_client.run.time", virtual)
