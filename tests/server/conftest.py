import pytest

from tests.support.saving import SavingHost


@pytest.fixture
async def saving(room, tmp_path):
    host = SavingHost(room, tmp_path / "data")
    yield host
    room.running.cancel()
    if host.journal:
        host.journal.close()
