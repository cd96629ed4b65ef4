import pytest

from tests.deal.puppeteer import Puppeteer
from tests.support.toy_group import toy_group


@pytest.fixture
def quick_arithmetic():
    with toy_group():
        yield


@pytest.fixture
def host(tmp_path):
    return Puppeteer(tmp_path)


@pytest.fixture
def drawing(host):
    host.deal()
    host.stay()
    return host
